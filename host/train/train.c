/* Training as a whole: choose, run, and account for the work. */
#include "host/train/choose.h"
#include "host/train/loop.h"
#include "host/train/plan.h"
#include "host/train/units/choose.h"
#include "host/train/units/conclude.h"

adaline_train_options adaline_train_defaults(void) {
    return (adaline_train_options){.rule = ADALINE_AUTOMATIC,
                                   .activation = ADALINE_AUTOMATIC,
                                   .rate = ADALINE_AUTOMATIC,
                                   .threshold = ADALINE_AUTOMATIC,
                                   .decay = ADALINE_AUTOMATIC,
                                   .seed = 1,
                                   .units = {.radius = ADALINE_AUTOMATIC,
                                             .vigilance = ADALINE_AUTOMATIC,
                                             .noise_floor = ADALINE_AUTOMATIC}};
}

const adaline_rule_traits *adaline_rule_asked(const adaline_train_options *options) {
    return options->resume ? adaline_rule_of(&options->resume->setup.settings)
                           : adaline_rule_numbered((unsigned)options->rule);
}

void adaline_learned_free(adaline_learned *learned) {
    g_clear_pointer(&learned->weights, g_free);
    g_clear_pointer(&learned->class_weights, g_free);
    g_clear_pointer(&learned->unit_labels, g_free);
}

/* Every weight makes a net. A weight that is updated takes one multiplication more, and above the
 * first layer that learns, another to pass its error back. */
static uint64_t multiplications(const adaline_job *job) {
    const adaline_settings *settings = &job->learned->setup.settings;
    const adaline_train_report *report = job->report;
    double learning = 0, passing_back = 0;
    for (size_t first = adaline_first_learning_layer(settings), l = first; l < SETTING(LAYERS);
         l++) {
        size_t neurons = adaline_layer_neurons(settings, l);
        learning += (double)(neurons * adaline_row_length(settings, l));
        if (l > first)
            passing_back += (double)(neurons * adaline_layer_neurons(settings, l - 1));
    }
    return report->samples * adaline_weight_count(settings) + report->counters.updates +
           (uint64_t)((double)report->counters.updates * passing_back / learning);
}

int adaline_train(adaline_backend *backend, adaline_dataset *rows,
                  const adaline_train_options *options, adaline_learned *learned,
                  adaline_train_report *report, adaline_error *error) {
    *learned = (adaline_learned){0};
    *report = (adaline_train_report){0};
    adaline_job job = {backend, rows, options, learned, report, .error = error};
    adaline_choice choice = options->choice ? *options->choice : (adaline_choice){0};
    int status = adaline_check_job(&job);
    bool unsupervised = adaline_asks_unsupervised(options);
    if (!status && unsupervised && !options->choice)
        status = adaline_choose_for_units(&job, &choice);
    else if (!status && !options->resume && !options->choice)
        status = adaline_choose(&job, rows, &choice);
    if (status == ADALINE_EINTERRUPTED)
        status = adaline_fail(error, status, "interrupted before the first epoch");
    if (!status)
        status = adaline_run_job(&job, rows, choice);
    report->samples = (uint64_t)report->epochs * rows->count;
    if (!status && unsupervised)
        status = adaline_conclude_units(&job);
    if (!status)
        report->multiplications = multiplications(&job);
    bool cut_short = status == ADALINE_EINTERRUPTED || status == ADALINE_EDEVICE;
    if (status && !(cut_short && report->epochs > 0))
        adaline_learned_free(learned);
    return status;
}
