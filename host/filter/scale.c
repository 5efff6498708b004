/* Changes of scale in the middle of a stream. Each falls at a position that the samples
 * alone fix. */
#include "host/filter/state.h"

#include <glib.h>
#include <math.h>

#define UNSTABLE_STEP 2.0 /* an LMS rate times the line's energy */
#define NO_GAIN 0.98      /* the error's energy over the desired signal's */
#define RUNAWAY 10.0      /* the same, past which filtered-x has diverged */
#define NEW_SIGNAL 2.0    /* a rise in the peak, at which a blind start begins again */
#define WELL_KNOWN 6.0    /* octaves of caution */

enum { FORECAST_STALENESS = 256, TONE_WATCH = 256 };

/* A blind equaliser may have started on silence or noise. Once its eye is open, a peak is
 * a click. */
static bool hears_new_signal(const adaline_filter *filter, double old_peak) {
    const adaline_filter_levels *levels = &filter->levels;
    const adaline_energies recent = {levels->recent_desired, levels->recent_error};
    const bool has_signal =
        filter->frozen || (filter->deciding && adaline_eye_is_open(filter->design.symbols, recent));
    return levels->given_gain == 0 && levels->input_peak > NEW_SIGNAL * old_peak &&
           (old_peak == 0 || !has_signal);
}

int adaline_filter_widen(adaline_filter *filter, adaline_filter_limits needed,
                         adaline_error *error) {
    adaline_filter_levels *levels = &filter->levels;
    int status = adaline_filter_fetch(filter, error);
    if (status)
        return status;
    /* The sample is then tried again, and may need a wider scale as well. */
    if (adaline_filter_rebalance(filter, &AT(filter, inputs, filter->position)))
        return adaline_filter_reload(filter, adaline_filter_suited_setup(filter), error);
    const double old_peak = levels->input_peak;
    const bool given = filter->frozen || !filter->method.doubts_taps || levels->given_gain > 0;
    const bool trusted =
        given || (!is_blind(filter) && levels->error_energy < NO_GAIN * levels->desired_energy);
    /* Taps that have never lowered the error are fitted to noise. Were they learned on a
     * near-silent input, they would turn a loud one into a blast. */
    const size_t doubted = filter->shape.first_row * (filter->shape.is_vector ? 1 : 2);
    for (size_t i = 0; !trusted && needed.input > old_peak && i < doubted; i++)
        filter->taps[i] *= old_peak / needed.input;

    levels->input_peak = fmax(old_peak, needed.input);
    if (filter->design.blind && hears_new_signal(filter, old_peak))
        adaline_filter_clear_taps(filter);
    levels->desired_peak = fmax(levels->desired_peak, needed.desired);
    levels->line_peak = fmax(levels->line_peak, needed.line_energy);
    /* A predictor's target is soon its input, or the sum of `ahead` inputs. */
    size_t terms = filter->design.changes == ADALINE_YES ? filter->design.ahead : 1;
    if (filter->design.ahead)
        levels->input_peak = fmax(levels->input_peak, levels->desired_peak / (double)terms);

    adaline_setup setup = adaline_filter_suited_setup(filter);
    /* The caution is relative to the taps' range, and good taps are as well known as before. */
    double caution =
        VARIABLE(filter, CAUTION) + 2 * (filter->setup.format.weight - setup.format.weight);
    if (trusted && VARIABLE(filter, CAUTION) >= WELL_KNOWN)
        VARIABLE(filter, CAUTION) = CLAMP(caution, 0, ADALINE_MOST_CAUTION_OCTAVES);
    VARIABLE(filter, OVERFLOWS) = 0; /* they were of the old scale */
    return adaline_filter_reload(filter, setup, error);
}

void adaline_filter_measure_line(adaline_filter *filter) {
    const adaline_filter_shape shape = filter->shape;
    adaline_filter_levels *levels = &filter->levels;
    levels->line_energy = 0;
    for (size_t i = 0; i < shape.first_row; i++) {
        double input = adaline_filter_past_inputs(filter, 1 + i / shape.width)[i % shape.width];
        levels->input_peak = fmax(levels->input_peak, fabs(input));
        levels->line_energy += input * input;
    }
}

void adaline_filter_forget_levels(adaline_filter *filter) {
    const size_t parts = filter->shape.parts;
    adaline_filter_levels *levels = &filter->levels;
    *levels = (adaline_filter_levels){.desired_peak = levels->desired_peak};
    if (!filter->design.equalise)
        levels->desired_peak = 0;
    for (size_t i = 0; !filter->design.equalise && i < filter->design.delay * parts; i++) {
        const double *desired = &AT(filter, desired, filter->position - 1 - i / parts);
        levels->desired_peak = fmax(levels->desired_peak, fabs(desired[i % parts]));
    }
    adaline_filter_measure_line(filter);
    levels->line_peak = levels->line_energy;
    for (size_t k = 0; k < filter->shape.width; k++)
        filter->balance.energies[k] = filter->balance.peaks[k] = 0;
    filter->remembered = filter->waiting = 0;
}

/* The governor widens its own taps; a plain rule cannot, so the host reads them. It does so often
 * while they move fast, then so rarely that this takes 3 % of the link or less. Forecasts are made
 * with the taps last read, and need fresher ones. The rate of filtered-x must fall as soon as a
 * tone begins. */
size_t adaline_filter_until_reading(const adaline_filter *filter) {
    if (is_governed(filter))
        return FILTER_CHUNK;
    double taps = (double)filter->shape.first_row, age = filter->levels.age;
    double interval = filter->design.ahead > 1
                          ? CLAMP(floor(age / 32), 1, fmax(FORECAST_STALENESS, 4 * taps))
                          : CLAMP(floor(age / 4), taps, fmax(FILTER_CHUNK, 32 * taps));
    if (filter->design.secondary && filter->design.rate == 0 && !filter->fixed)
        interval = fmin(interval, TONE_WATCH);
    return (size_t)fmax(interval - filter->levels.recent_count, 0);
}

/* The error must be loud too: in a pause, good taps can give more error than there is signal. */
void adaline_filter_notice_divergence(adaline_filter *filter, size_t to_come) {
    const adaline_filter_levels *levels = &filter->levels;
    const adaline_filter_design *design = &filter->design;
    double rate = filter->fixed ? filter->setup.rate : filter->design.rate;
    double span = levels->recent_count + (double)to_come;
    double usual = span * levels->desired_energy / fmax(levels->heard, 1);
    /* Normalised LMS below a rate of 2 is stable, unless its error is late. Whatever the rule,
     * an error that is no number has overflowed double precision. */
    const bool normalises = is_normalised(filter) || is_governed(filter);
    double lateness = 1 + filter->method.tonality * (double)design->update_delay;
    double step = !normalises ? rate * levels->line_peak : design->update_delay ? rate : 0;
    double excess = design->secondary ? RUNAWAY : step * lateness > UNSTABLE_STEP ? 2 : INFINITY;
    if (!filter->diverged_at && filter->tally.learned && levels->desired_energy > 0 &&
        (!isfinite(levels->recent_error) ||
         levels->recent_error > excess * fmax(levels->recent_desired, usual)))
        filter->diverged_at = filter->tally.samples;
}

int adaline_filter_read_taps(adaline_filter *filter, adaline_error *error) {
    adaline_filter_levels *levels = &filter->levels;
    adaline_filter_notice_divergence(filter, 0);
    levels->age += levels->recent_count;
    levels->recent_count = levels->recent_desired = levels->recent_error = 0;
    int status = filter->diverged_at ? ADALINE_OK : adaline_filter_renew_forecaster(filter, error);
    if (status || filter->diverged_at)
        return status;
    const bool rebalanced = adaline_filter_rebalance(filter, NULL);
    return (rebalanced ? adaline_filter_reload
                       : adaline_filter_retune)(filter, adaline_filter_suited_setup(filter), error);
}
