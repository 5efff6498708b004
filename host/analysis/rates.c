/* The least-squares optimum, and how near to it gradient descent and LMS come at several rates. */
#include "host/analysis/analysis.h"
#include "host/train/predict.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_EPOCHS = 10000 }; /* the most that training chooses by itself */

/* Of the limit of gradient descent, and of the default rate of LMS. */
static const double batch_shares[ADALINE_BATCH_TRIALS] = {0.05, 0.5, 0.95, 1.05};
static const double lms_factors[] = {1.0 / 16, 1.0 / 4, 4, 16};

typedef struct {
    adaline_analysis *analysis;
    adaline_dataset *rows;
    adaline_backend *host;
    adaline_train_options options;
    double unit; /* of a squared error */
    adaline_trial *trial;
} study;

static double accuracy_of(const study *s, const adaline_learned *learned) {
    double wrong;
    return !s->rows->classes || adaline_loss(s->host, learned, s->rows, &wrong, NULL) ? NAN
                                                                                      : 1 - wrong;
}

static void record_epoch(const adaline_progress *progress, void *context) {
    const study *s = context;
    if (!progress->judged || !s->options.judge_every_epoch)
        return;
    double mse = s->unit * adaline_surface_mse(&s->analysis->surface, progress->weights);
    g_array_append_val(s->trial->curve, mse);
}

static int try_lms(study *s, double rate, adaline_learned *learned, adaline_error *error) {
    adaline_train_report report;
    adaline_trial *trial = s->trial = &s->analysis->lms[s->analysis->lms_count++];
    *trial = (adaline_trial){rate, NAN, NAN, g_array_new(FALSE, FALSE, sizeof(double)), false};
    s->options.rate = rate;
    int status = adaline_train(s->host, s->rows, &s->options, learned, &report, error);
    if (status) {
        trial->diverges = true;
        return status;
    }
    trial->rate = learned->setup.rate;
    trial->mse = s->unit * adaline_surface_mse(&s->analysis->surface, learned->weights);
    trial->accuracy = accuracy_of(s, learned);
    return ADALINE_OK;
}

static void try_batch(const study *s, adaline_trial *trial, double share) {
    const adaline_analysis *analysis = s->analysis;
    *trial = (adaline_trial){share * analysis->batch_limit, NAN, NAN,
                             g_array_new(FALSE, FALSE, sizeof(double)), share > 1};
    for (uint32_t epoch = 1; !trial->diverges && epoch <= analysis->epochs; epoch++) {
        trial->mse = s->unit * adaline_surface_descent_mse(&analysis->surface, trial->rate, epoch);
        g_array_append_val(trial->curve, trial->mse);
    }
}

static void take_limits(adaline_analysis *analysis) {
    const adaline_surface *surface = &analysis->surface;
    double largest = surface->eigenvalues[surface->size - 1];
    analysis->batch_limit = 2 / largest;
    analysis->lms_limit = 2 / (surface->trace + 2 * largest);
    analysis->step_limit = 2 / surface->peak_energy;
}

/* The default run comes first: it settles the epochs, and lends its settings to the optimum. */
static int try_default(study *s, adaline_error *error) {
    adaline_analysis *analysis = s->analysis;
    g_auto(adaline_learned) learned = {0};
    int status = try_lms(s, ADALINE_AUTOMATIC, &learned, error);
    if (!status) {
        analysis->default_rate = learned.setup.rate;
        analysis->epochs = s->options.epochs = learned.epochs_done;
        analysis->optimum = g_new(double, adaline_weight_count(&learned.setup.settings));
        adaline_surface_optimum(&analysis->surface, analysis->optimum);
        adaline_learned best = learned;
        best.weights = analysis->optimum;
        analysis->optimum_mse = s->unit * analysis->surface.floor;
        analysis->optimum_accuracy = accuracy_of(s, &best);
    }
    return status;
}

static int lower_rate(const void *a, const void *b) {
    double first = ((const adaline_trial *)a)->rate, second = ((const adaline_trial *)b)->rate;
    return (first > second) - (first < second);
}

int adaline_analyse(adaline_analysis *analysis, adaline_dataset *rows, double spread,
                    const adaline_train_options *options, adaline_error *error) {
    *analysis = (adaline_analysis){0};
    study s = {analysis, rows, NULL, adaline_train_defaults(), spread * spread, NULL};
    if (options->epochs > MOST_EPOCHS)
        return adaline_fail(error, ADALINE_EUSAGE, "`epochs` is at most %d here", MOST_EPOCHS);
    s.options.rule = ADALINE_RULE_ADALINE;
    s.options.epochs = options->epochs;
    s.options.seed = options->seed;
    s.options.method = options->method;
    s.options.judge_every_epoch = options->judge_every_epoch;
    s.options.progress = record_epoch;
    s.options.context = &s;
    int status = adaline_surface_measure(&analysis->surface, rows, error);
    if (!status)
        status = adaline_backend_open_host(&s.host, true, error);
    if (!status) {
        take_limits(analysis);
        status = try_default(&s, error);
    }
    for (size_t i = 0; !status && i <= G_N_ELEMENTS(lms_factors); i++) {
        double rate =
            i < G_N_ELEMENTS(lms_factors) ? lms_factors[i] * analysis->default_rate : options->rate;
        g_auto(adaline_learned) learned = {0};
        if (rate > 0 && try_lms(&s, rate, &learned, error) == ADALINE_ENOMEM)
            status = ADALINE_ENOMEM;
    }
    for (size_t i = 0; !status && i < ADALINE_BATCH_TRIALS; i++)
        try_batch(&s, &analysis->batch[i], batch_shares[i]);
    qsort(analysis->lms, analysis->lms_count, sizeof *analysis->lms, lower_rate);
    adaline_backend_close(s.host);
    return status;
}

static void free_trials(adaline_trial *trials, size_t count) {
    for (size_t i = 0; i < count; i++)
        g_clear_pointer(&trials[i].curve, g_array_unref);
}

void adaline_analysis_free(adaline_analysis *analysis) {
    adaline_surface_free(&analysis->surface);
    g_free(analysis->optimum);
    free_trials(analysis->batch, ADALINE_BATCH_TRIALS);
    free_trials(analysis->lms, analysis->lms_count);
}
