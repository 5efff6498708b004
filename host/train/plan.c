#include "host/train/plan.h"
#include "host/train/defaults.h"
#include "host/train/formats.h"
#include "host/train/horizon.h"
#include "host/train/order.h"
#include "host/train/resume.h"
#include "host/train/samples.h"
#include "host/train/shape.h"
#include "host/train/units/plan.h"
#include "host/train/units/shape.h"
#include "host/train/weights.h"

/* Finds the rows' energies, and returns their checksum. */
static uint32_t survey_rows(adaline_job *job) {
    const adaline_dataset *rows = job->rows;
    bool unscaled = job->learned->method.unscaled;
    uint32_t checksum = 0;
    job->mean_energy = job->peak_energy = 0;
    for (size_t row = 0; row < rows->count; row++) {
        union {
            double real;
            uint64_t bits;
        } energy = {1 + adaline_row_energy(rows, row, unscaled)};
        job->mean_energy += energy.real / (double)rows->count;
        job->peak_energy = fmax(job->peak_energy, energy.real);
        uint16_t target = unscaled && !rows->classes
                              ? 0
                              : (uint16_t)rows->targets[row * adaline_target_count(rows)];
        checksum = (uint32_t)adaline_random(checksum, energy.bits, target);
    }
    return checksum;
}

static uint32_t automatic_epochs(const adaline_job *job) {
    if (job->learned->method.stops_when_settled)
        return adaline_unscaled_epochs(job);
    uint32_t usual = adaline_default_epochs(job);
    uint32_t needed =
        SETTING(LAYERS) == 1 && !job->rows->classes ? adaline_linear_fit_epochs(job) : 0;
    return MAX(usual, needed);
}

static int bits_above(double ratio) {
    return ratio > 1 ? (int)fmin(ceil(log2(ratio)), 32) : 0;
}

/* Weights reach 8, unless a large rate, threshold or start calls for more. */
static adaline_format scaled_format(const adaline_job *job) {
    const adaline_setup *setup = &job->learned->setup;
    const int one = ADALINE_SCALED_BITS;
    bool hard = adaline_is_hard(SETTING(HIDDEN_ACTIVATION));
    if (SETTING(LAYERS) > 1 && !hard)
        return (adaline_format){one, one, one};

    double start =
        adaline_largest_magnitude(job->learned->weights, adaline_weight_count(&setup->settings));
    int extra = bits_above(fmax(start / 4, setup->rate * 8));
    int net_extra = 0;
    if (adaline_has_margin(job)) {
        /* Its weights have no natural size: they grow with the rate and the margin. */
        int scale =
            bits_above(fmax(fmax(setup->rate / job->safe_rate, setup->threshold), start / 4));
        extra = scale + 2;
        net_extra = scale + 3;
    }
    return (adaline_format){one, extra < one ? one - extra : 0,
                            net_extra < one ? one - net_extra : 0};
}

static int plan_new(adaline_job *job) {
    const adaline_train_options *options = job->options;
    adaline_learned *learned = job->learned;
    adaline_setup *setup = &learned->setup;
    bool margin = adaline_has_margin(job);
    bool plain = margin && !adaline_backpropagates(job) && learned->method.plain_rules;
    setup->rate = adaline_given_or(options->rate, plain ? 1 : adaline_default_rate(job));
    setup->threshold =
        adaline_given_or(options->threshold, margin && !plain ? adaline_default_margin(job) : 0);
    setup->decay = adaline_given_or(options->decay, adaline_default_decay(job));
    learned->epochs_planned = options->epochs ? options->epochs : automatic_epochs(job);
    if (learned->method.unscaled)
        return adaline_plan_unscaled_format(job);
    adaline_setup_format(setup, scaled_format(job));
    return ADALINE_OK;
}

int adaline_check_decay(const adaline_setup *setup, adaline_error *error) {
    if (setup->rate * setup->decay > 1.0 / 32)
        return adaline_fail(error, ADALINE_EINPUT,
                            "a sample can take at most 1/32 of a weight away, so at a rate of %.3g "
                            "`decay` must be below %.2g",
                            setup->rate, 1 / (32 * setup->rate));
    return ADALINE_OK;
}

static int set_decay(adaline_job *job) {
    adaline_setup *setup = &job->learned->setup;
    double decay = adaline_setup_decay(setup, job->learned->method.plain_rules);
    if (job->options->decay == ADALINE_AUTOMATIC || fabs(decay - setup->decay) <= setup->decay / 16)
        return ADALINE_OK;
    if (adaline_check_decay(setup, job->error))
        return ADALINE_EINPUT;
    if (!job->backend->is_float)
        adaline_note(job->options->notes, "the decay %g was rounded to %.3g", setup->decay, decay);
    return ADALINE_OK;
}

static int set_rate_and_threshold(adaline_job *job) {
    adaline_setup *setup = &job->learned->setup;
    double rate = adaline_setup_rate(setup, setup->rate);
    double threshold = adaline_setup_threshold(setup, setup->threshold);
    if (job->backend->is_float)
        return ADALINE_OK;
    if (setup->rate > 1.01 * rate && setup->rate > job->safe_rate)
        return adaline_fail_diverged(job);
    double most = ldexp(1, setup->format.input - setup->format.weight - 1);
    if (job->nets_may_clamp && adaline_has_margin(job) && job->learned->method.unscaled &&
        setup->rate >= most)
        return adaline_fail(job->error, ADALINE_EINPUT,
                            "this model's format holds only rates below %g", most);
    /* Below this, an error of 1.0 rounds to no step at all. */
    double least = ldexp(1, setup->format.input - setup->format.weight - 24);
    if (job->options->rate != ADALINE_AUTOMATIC && setup->rate < least)
        return adaline_fail(
            job->error, ADALINE_EINPUT,
            "a rate of %g is too small to move a fixed-point weight; try `rate` %.2g", setup->rate,
            job->safe_rate);
    if (setup->threshold - threshold >= ldexp(1, -setup->format.net))
        return adaline_fail(job->error, ADALINE_EINPUT,
                            "a threshold of %g is more than the nets' format holds (%g)",
                            setup->threshold, threshold);
    if (job->learned->method.unscaled && rate != setup->rate)
        adaline_note(job->options->notes, "the rate %g was rounded to %.9g", setup->rate, rate);
    if (job->learned->method.unscaled && threshold != setup->threshold)
        adaline_note(job->options->notes, "the threshold %g was rounded to %.9g", setup->threshold,
                     threshold);
    return ADALINE_OK;
}

int adaline_check_job(const adaline_job *job) {
    const adaline_train_options *options = job->options;
    double rate = adaline_given_or(options->rate, 1);
    double threshold = adaline_given_or(options->threshold, 0);
    double decay = adaline_given_or(options->decay, 0);
    if (!(rate > 0 && isfinite(rate)))
        return adaline_fail(job->error, ADALINE_EUSAGE, "`rate` must be above 0");
    if (!(threshold >= 0 && isfinite(threshold)))
        return adaline_fail(job->error, ADALINE_EUSAGE, "`threshold` must be 0 or more");
    if (!(decay >= 0 && isfinite(decay)))
        return adaline_fail(job->error, ADALINE_EUSAGE, "`decay` must be 0 or more");
    if (job->rows->count == 0)
        return adaline_fail(job->error, ADALINE_EINPUT, "there are no rows to learn from");
    if (options->holdout && options->holdout->count == 0)
        return adaline_fail(job->error, ADALINE_EINPUT, "there are too few rows to hold any out");
    return adaline_check_unit_options(options, job->error);
}

int adaline_plan(adaline_job *job, adaline_choice choice) {
    const adaline_train_options *options = job->options;
    adaline_learned *learned = job->learned;
    *learned =
        (adaline_learned){.method = options->method, .choice = choice, .seed = options->seed};
    int status = options->resume ? adaline_take_up_saved(job) : adaline_plan_shape(job);
    if (status)
        return status;

    uint32_t checksum = survey_rows(job);
    bool same_rows = checksum == learned->rows_checksum;
    learned->rows_checksum = checksum;
    if (adaline_has_no_teacher(job))
        return adaline_plan_units(job, choice, same_rows);
    job->safe_rate = learned->plain_rate = adaline_safe_rate(job);
    if ((status = adaline_plan_weights(job)))
        return status;
    if (options->resume)
        adaline_plan_resumed(job, same_rows);
    SETTING(BALANCE) |= options->balance;
    if (SETTING(BALANCE))
        learned->class_weights = adaline_balancing_weights(job->rows);
    if (!options->resume)
        status = plan_new(job);
    if (!status)
        status = set_rate_and_threshold(job);
    return status ? status : set_decay(job);
}
