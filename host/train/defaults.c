#include "host/train/defaults.h"

/* However few the rows of the smallest class, balance lengthens a run at most this many times. */
enum { LONGEST_BALANCED_RUN = 16 };

typedef struct {
    double plain_samples; /* that a run sees off the ladder, within the epochs below */
    uint32_t least_epochs, most_epochs;
    uint64_t stages;
    /* On the standard rung; all 0 without a ladder. The decay is divided by the number of rows, as
     * a fixed prior would be, and the rate is a multiple of the safe one, or 0 if it stays that. */
    double samples, decay, rate;
} family;

static const family *family_of(const adaline_job *job) {
    static const family delta = {45000, 3, 2000, .stages = 8};
    static const family margin = {18000, 3, 2000, 8, 18000, 0.05, 2};
    static const family class_network = {90000, 5, 2000, 4, 60000, 0.1, 0};
    static const family value_network = {200000, 5, 10000, 4, 30000, 0.25, 0};
    if (adaline_backpropagates(job))
        return job->rows->classes ? &class_network : &value_network;
    return adaline_has_margin(job) ? &margin : &delta;
}

bool adaline_has_ladder(const adaline_job *job) {
    return family_of(job)->samples > 0;
}

uint64_t adaline_stage_count(const adaline_job *job) {
    return job->learned->method.constant_rate ? 1 : family_of(job)->stages;
}

/* A network's nets stop at 8, and grow to many times the margin. */
double adaline_default_margin(const adaline_job *job) {
    return adaline_backpropagates(job) ? 0.5 : 1;
}

static double network_rate(const adaline_job *job, double last_inputs) {
    int output = SETTING(OUTPUT_ACTIVATION);
    /* The most that a step moves an output's net, for each unit of its error. */
    double stride = output == ADALINE_ACTIVATION_LINEAR ? 1 : 2;
    if (adaline_has_margin(job))
        stride = adaline_default_margin(job);
    double rate = fmin(fmin(1.0 / 16, 1 / job->mean_energy), stride / last_inputs);
    rate /= SETTING(LAYERS) - 1;
    if (SETTING(HIDDEN_ACTIVATION) == ADALINE_ACTIVATION_LINEAR)
        return fmin(rate, 1 / job->peak_energy) / 4;
    /* A sigmoid's slope is at most a quarter, and a sloped error meets it once more. */
    if (output == ADALINE_ACTIVATION_SIGMOID)
        return (adaline_error_of(job) == ADALINE_ERROR_SLOPED ? 16 : 4) * rate;
    return rate;
}

/* The delta rule is stable well under 2 / (a row's energy). A margin rule is stable at any rate,
 * and at this one a step moves its row's net by about the margin. */
double adaline_safe_rate(const adaline_job *job) {
    const adaline_settings *settings = &job->learned->setup.settings;
    double last_inputs = (double)adaline_row_length(settings, SETTING(LAYERS) - 1U);
    if (adaline_backpropagates(job))
        return network_rate(job, last_inputs);
    double mean = SETTING(LAYERS) > 1 ? last_inputs : job->mean_energy;
    double peak = SETTING(LAYERS) > 1 ? last_inputs : job->peak_energy;
    return adaline_has_margin(job) ? 1 / mean : fmin(0.25 / mean, 1 / peak);
}

double adaline_default_rate(const adaline_job *job) {
    const adaline_choice *choice = &job->learned->choice;
    double multiple = choice->on_ladder ? ldexp(family_of(job)->rate, choice->rung) : 0;
    return job->safe_rate * (multiple > 0 ? multiple : 1);
}

double adaline_default_decay(const adaline_job *job) {
    const adaline_choice *choice = &job->learned->choice;
    if (!choice->on_ladder || choice->rung == ADALINE_HIGHEST_RUNG)
        return 0;
    return ldexp(family_of(job)->decay, -2 * choice->rung) / (double)job->rows->count;
}

/* Balanced rows count for less, so an epoch is worth fewer samples. */
static double samples_an_epoch(const adaline_job *job) {
    const adaline_dataset *rows = job->rows;
    const double *weights = job->learned->class_weights;
    if (!weights)
        return (double)rows->count;
    double total = 0;
    for (size_t row = 0; row < rows->count; row++)
        total += weights[rows->targets[row]];
    return fmax(total, (double)rows->count / LONGEST_BALANCED_RUN);
}

uint32_t adaline_default_epochs(const adaline_job *job) {
    const family *usual = family_of(job);
    const adaline_choice *choice = &job->learned->choice;
    double samples = choice->on_ladder ? usual->samples : usual->plain_samples;
    double epochs = fmin(samples / samples_an_epoch(job), usual->most_epochs);
    return (uint32_t)fmax(ldexp(epochs, MAX(choice->rung, 0)), usual->least_epochs);
}
