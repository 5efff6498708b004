#include "host/train/resume.h"
#include "host/train/formats.h"
#include "host/train/names.h"
#include "host/train/predict.h"
#include "host/train/shape.h"

/* New rows are learned briefly and slowly; more slowly if they lack a class, which they would
 * erase. */
enum { GENTLE_EPOCHS = 5, GENTLE_DIVISOR = 4, PARTIAL_DIVISOR = 64 };

static bool lacks_a_class(const adaline_dataset *rows) {
    g_autofree size_t *sizes = adaline_class_sizes(rows);
    for (size_t k = 0; k < rows->classes; k++)
        if (sizes[k] == 0)
            return true;
    return false;
}

static double gentle_rate(const adaline_job *job) {
    if (!lacks_a_class(job->rows))
        return job->safe_rate / GENTLE_DIVISOR;
    /* Without a margin, nets shrink to the size of the last steps, so new steps must be smaller. */
    bool marginless = adaline_learns_from_mistakes(job) && job->learned->setup.threshold == 0;
    return job->safe_rate / PARTIAL_DIVISOR / (marginless ? 32 : 1);
}

/* A new input's weight starts from nothing, and a regression needs it exactly. */
static uint32_t gentle_epochs(const adaline_job *job) {
    return GENTLE_EPOCHS *
           (job->options->has_new_inputs && !job->rows->classes ? GENTLE_DIVISOR : 1);
}

/* Whether an option leaves a saved model's setting as it is. */
static bool keeps(double given, double saved) {
    return given == ADALINE_AUTOMATIC || given == saved;
}

static bool keeps_schedule(const adaline_train_options *options) {
    const adaline_learned *saved = options->resume;
    const adaline_setup *setup = &saved->setup;
    return (options->epochs == 0 || options->epochs == saved->epochs_planned) &&
           keeps(options->rate, setup->rate) && keeps(options->threshold, setup->threshold) &&
           keeps(options->decay, setup->decay) &&
           (!options->balance || setup->settings.reg[ADALINE_REG_BALANCE]) &&
           keeps(options->units.radius, setup->settings.reg[ADALINE_REG_RADIUS]) &&
           keeps(options->units.vigilance, saved->vigilance) &&
           options->units.noise_floor == ADALINE_AUTOMATIC;
}

bool adaline_finishes_saved_run(const adaline_job *job, bool same_rows) {
    const adaline_learned *saved = job->options->resume;
    if (!same_rows || saved->epochs_done >= saved->epochs_planned || !keeps_schedule(job->options))
        return false;
    adaline_note(job->options->notes, "finishing the interrupted run, from epoch %u of %u",
                 saved->epochs_done + 1, saved->epochs_planned);
    return true;
}

void adaline_plan_resumed(adaline_job *job, bool same_rows) {
    const adaline_train_options *options = job->options;
    adaline_learned *learned = job->learned;
    adaline_setup *setup = &learned->setup;
    job->nets_may_clamp = adaline_tolerates_clamped_nets(job);
    if (adaline_finishes_saved_run(job, same_rows))
        return;
    setup->rate = adaline_given_or(options->rate,
                                   learned->method.constant_rate ? setup->rate : gentle_rate(job));
    setup->threshold = adaline_given_or(options->threshold, setup->threshold);
    setup->decay = adaline_given_or(options->decay, setup->decay);
    learned->seed = options->seed;
    learned->epochs_done = 0;
    learned->epochs_planned = options->epochs                      ? options->epochs
                              : learned->method.stops_when_settled ? adaline_unscaled_epochs(job)
                                                                   : gentle_epochs(job);
    adaline_note(job->options->notes, "going on from the saved weights at a rate of %.3g",
                 setup->rate);
}

static bool keeps_rule(const adaline_job *job) {
    const adaline_train_options *options = job->options;
    const int saved = adaline_rule_of_form(SETTING(RULE));
    return options->rule == ADALINE_AUTOMATIC || adaline_rule_of_form(options->rule) == saved ||
           adaline_rule_of_form(adaline_usual_rule(options, job->rows->classes)) == saved;
}

int adaline_take_up_saved(adaline_job *job) {
    const adaline_train_options *options = job->options;
    *job->learned = *options->resume;
    job->learned->weights = job->learned->class_weights = NULL;
    job->learned->unit_labels = NULL;
    job->learned->online = false;
    bool madaline = adaline_error_of(job) == ADALINE_ERROR_MADALINE;
    bool reshaped =
        options->association && (SETTING(LAYERS) != 2 || options->association != SETTING(NEURONS0));
    for (size_t l = 0; options->hidden[0] && l < ADALINE_MAX_HIDDEN; l++) {
        size_t saved =
            l + 1 < SETTING(LAYERS) ? adaline_layer_neurons(&job->learned->setup.settings, l) : 0;
        reshaped |= options->hidden[l] != (madaline && l == 0 ? SETTING(GROUP) : saved);
    }
    const char *changed =
        !keeps_rule(job) ? "rule"
        : reshaped       ? "layers"
        : SETTING(LAYERS) > 1 && !keeps(options->activation, SETTING(HIDDEN_ACTIVATION))
            ? "activation"
        : options->method.unscaled && !job->learned->method.unscaled ? "scaling"
        : options->init                                              ? "weights"
                                                                     : NULL;
    if (changed)
        return adaline_fail(job->error, ADALINE_EUSAGE,
                            "`resume` keeps the model's %s, which the options would change",
                            changed);
    if (options->balance && !job->rows->classes)
        return adaline_fail(job->error, ADALINE_EUSAGE,
                            "`balance` is for classes, and the model predicts measurements");
    return adaline_check_width(job->learned, job->rows, job->error);
}
