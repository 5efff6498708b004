/* The governor's work on every sample. */
#ifndef ADALINE_REFERENCE_GOVERNOR_SAMPLE_H
#define ADALINE_REFERENCE_GOVERNOR_SAMPLE_H

#include "host/reference/governor/review.h"

/* Each average follows about 2 to this power of samples. */
enum { GOVERNOR_RESIDUE_MEMORY = 5, GOVERNOR_ERROR_MEMORY = 6 };
enum { GOVERNOR_LOUDNESS_MEMORY = 10, GOVERNOR_OFFSET_MEMORY = 10 };
/* A row's share is the logarithm of the part of its error that one step removes. */
enum { GOVERNOR_SMALL_SHARE = -3 * GOVERNOR_OCTAVE };

static inline void governor_follow(int64_t *average, int64_t value, int memory) {
    *average += rule_round(value - *average, memory);
}

static inline void governor_follow_error(int64_t *level, int64_t error) {
    governor_follow(level, governor_size(error) + GOVERNOR_SAMPLE / 2, GOVERNOR_ERROR_MEMORY);
}

/* What the emphasis takes from a sample, given the one before. */
static inline int64_t governor_carry(const governor_variables *g, int64_t last) {
    return last - rule_round(last, (int)g->emphasis);
}

/* The variables must be zero. */
static inline void governor_restart(governor_variables *g, int net_shift, int guard) {
    g->emphasis = GOVERNOR_FULL_EMPHASIS;
    g->fade = GOVERNOR_FULL_FADE;
    g->unrest = GOVERNOR_MOST_UNREST;
    g->shift = net_shift;
    g->caution = governor_as_caution((int64_t)2 * guard * GOVERNOR_OCTAVE);
}

/* A signal that changes by 7/8 of full scale in one sample may not fit once it is emphasised. */
static inline void governor_count_overflow(governor_variables *g, int64_t change) {
    if (governor_size(change) >= (int64_t)7 << 25)
        g->overflows = governor_smaller(g->overflows + GOVERNOR_OVERFLOW, 8 * GOVERNOR_OVERFLOW);
}

/* Begins a sample, and returns what enters the delay line in place of the input. */
static inline int16_t governor_whiten(governor_variables *g, int16_t input) {
    int64_t x = (int64_t)input * GOVERNOR_SAMPLE;
    /* A young average follows all the samples so far, so it needs no time to settle. */
    g->age = governor_smaller(g->age + 1, GOVERNOR_OLDEST);
    int memory = rule_octave(g->age);
    governor_follow(&g->input_mean, x, memory);
    governor_follow(&g->spread, governor_size(x - g->input_mean), memory);
    governor_follow(&g->roughness, governor_size(x - g->last_input), memory);
    governor_count_overflow(g, x - g->last_input);
    g->last_input = x;

    /* Predicting from the rebuilt input keeps the de-emphasis from amplifying this rounding. */
    int64_t predicted = governor_carry(g, g->rebuilt_input);
    int16_t white = rule_narrow(x - g->input_offset - predicted, GOVERNOR_FRACTION);
    g->rebuilt_input = predicted + (int64_t)white * GOVERNOR_SAMPLE;
    return white;
}

static inline int64_t governor_net(const governor_variables *g, const void *core, int row) {
    return 32 * rule_limit(governor_row_sum(core, row) >> (g->shift - 8), -8388608, 8388607);
}

/* The estimate, faded out for as long as subtracting it makes the target louder. */
static inline int16_t governor_faded_output(governor_variables *g, int64_t centred_target) {
    int64_t residue = centred_target - g->estimate;
    governor_follow(&g->residue_level, governor_size(residue), GOVERNOR_RESIDUE_MEMORY);
    /* The target's level is kept as a margin: 5/4 of it, less the residue's. */
    int64_t size = governor_size(centred_target);
    int64_t margin = size + rule_round(size, 2) - governor_size(residue);
    g->target_level -= rule_round(g->target_level - margin, GOVERNOR_LOUDNESS_MEMORY);
    /* A vowel can cancel a hum for as long as this lasts, so a settled row gets an eighth more. */
    if (governor_is_settled(g))
        g->target_level += rule_round(size, GOVERNOR_LOUDNESS_MEMORY + 3);
    int louder = g->steady_level > governor_bearable(g) || g->target_level < 0;
    g->fade = rule_limit(g->fade + (louder ? -1 : 1), 0, GOVERNOR_FULL_FADE);
    return (int16_t)rule_round(rule_narrow(g->estimate, GOVERNOR_FRACTION) * g->fade, 5);
}

/* The offset follows what is heard. If it took up the drift of an estimate that has faded out, the
 * taps would learn to match it, and the two would keep each other wrong. */
static inline void governor_follow_offset(governor_variables *g, int64_t heard) {
    int memory = (int)governor_smaller(rule_octave(g->age), GOVERNOR_OFFSET_MEMORY);
    if (!governor_input_is_level(g))
        g->target_offset += rule_round(heard, memory);
}

/* Nearly the logarithm of the sum of two numbers, from theirs. */
static inline int governor_logsum(int a, int b) {
    return (int)(governor_larger(a, b) +
                 governor_larger(0, GOVERNOR_OCTAVE - governor_size(a - b) / 4));
}

static inline int governor_mantissa(int logarithm) {
    return GOVERNOR_OCTAVE + (logarithm & (GOVERNOR_OCTAVE - 1));
}

/* Returns whether any weight saturated. */
static inline int governor_learn_from(const governor_variables *g, void *core, int row,
                                      int64_t error, int divisor) {
    int gain = GOVERNOR_OCTAVE * ((int)g->shift + 8) - divisor;
    return governor_row_update(core, row, rule_narrow(error, GOVERNOR_FRACTION),
                               governor_mantissa(gain), (int)rule_limit(7 - (gain >> 7), 0, 63));
}

/* The emphasis hides errors at low frequencies if it is stronger than the input needs, or if the
 * emphasised error is no more than rounding; and each new sound of a very smooth input is such an
 * error. The residue shows them. It holds past errors too, so it suits only small steps; and it
 * holds any voice or wandering baseline, so a settled row takes it only while it is small. */
static inline int governor_learns_from_residue(const governor_variables *g, int share) {
    int too_strong = g->roughness > g->spread >> 1 && !governor_is_settled(g);
    int is_rounding = g->steady_level < 2 * (int64_t)GOVERNOR_SAMPLE;
    int smooth_and_clean = g->roughness < g->spread >> 3 && g->residue_level < g->white_level >> 4;
    return share < GOVERNOR_SMALL_SHARE && governor_is_settling(g) &&
           (too_strong || is_rounding || smooth_and_clean);
}

/* While the residue is too small to be a voice, more learning is safe. It is needed if the bold row
 * does better, though on a rough input at full gain the rows differ only by chance. A smooth input
 * needs it whenever the steps grow small, since its weak frequencies are still unlearned. */
static inline int governor_lags(const governor_variables *g, int share) {
    int smooth = g->roughness < g->spread, behind = g->bold_level < g->steady_level;
    return g->residue_level < g->white_level >> 5 &&
           (behind ? smooth || share < 0 : smooth && share < GOVERNOR_SMALL_SHARE);
}

/* A residue under 3/4 of an LSB is the rounding of the recordings and of the fully emphasised
 * input. Large steps would only put that into the taps. A stationary input has little need of them,
 * and its row must still be settled when the next voice begins. */
static inline int governor_ample_caution(const governor_variables *g) {
    if (g->residue_level < g->emphasis * GOVERNOR_SAMPLE / 4)
        return GOVERNOR_FINE_CAUTION;
    return governor_input_is_stationary(g) ? GOVERNOR_NOISE_CAUTION : GOVERNOR_AMPLE_CAUTION;
}

/* Caution grows by what the steady row has just learned, as in a Kalman filter. Large steps on a
 * coloured input partly undo each other, so the gain is discounted. On a stationary input they
 * count almost in full, until only its weak frequencies are left to learn. */
static inline void governor_move_caution(governor_variables *g, const void *core, int share) {
    const int64_t octave = governor_as_caution(GOVERNOR_OCTAVE);
    int in_full = governor_input_is_stationary(g) && !governor_is_settling(g);
    int credit = in_full ? share + 152 : share - (share >> 2) - 32;
    int size = (int)governor_smaller(credit - governor_log(governor_tap_count(core)) +
                                         22 * GOVERNOR_OCTAVE,
                                     23 * GOVERNOR_OCTAVE - 1);
    int64_t learned =
        size < 0 ? 0 : (int64_t)governor_mantissa(size) << size / GOVERNOR_OCTAVE >> 7;
    if (governor_lags(g, share) && g->caution > governor_ample_caution(g) * octave)
        g->caution -= 2 * learned;
    else
        g->caution = governor_smaller(g->caution + learned, GOVERNOR_MOST_CAUTION * octave);
}

static inline void governor_learn(governor_variables *g, void *core, int64_t steady_error,
                                  int64_t bold_error) {
    int energy = governor_log(governor_line_energy(core));
    /* The residue shows a voice at its full size, and this sample's error shows its onset. */
    int64_t noise =
        g->residue_level + ((g->steady_level + (governor_size(steady_error) >> 1)) >> 1);
    int divisor =
        governor_logsum(energy, governor_least_guard(g, core, noise) + (int)(g->caution >> 16));
    if (governor_learns_from_residue(g, energy - divisor))
        steady_error = g->last_target - g->estimate;
    g->clamped |= governor_learn_from(g, core, GOVERNOR_STEADY, steady_error, divisor);
    if (g->streak <= 0 || governor_path_is_new(g))
        governor_learn_from(g, core, GOVERNOR_BOLD, bold_error,
                            governor_logsum(energy, governor_least_guard(g, core, g->bold_level)));
    int64_t bearable = governor_bearable(g); /* as it was for the fade */
    if (energy > 0)
        governor_move_caution(g, core, energy - divisor);
    g->phase = (g->phase + 1) % GOVERNOR_REVIEW_PERIOD;
    if (g->phase == 0)
        governor_review(g, core, energy, bearable);
}

/* Ends a sample, once the line has moved, and returns the output. */
static inline int16_t governor_govern(governor_variables *g, void *core, int16_t target,
                                      int learn) {
    int64_t t = (int64_t)target * GOVERNOR_SAMPLE, centred = t - g->target_offset;
    governor_follow(&g->target_mean, t, rule_octave(g->age));
    int64_t white = centred - governor_carry(g, g->last_target);
    g->last_target = centred;

    int64_t net = governor_net(g, core, GOVERNOR_STEADY);
    int64_t steady_error = white - net, bold_error = white - governor_net(g, core, GOVERNOR_BOLD);
    governor_follow_error(&g->steady_level, steady_error);
    governor_follow_error(&g->bold_level, bold_error);
    governor_follow_error(&g->white_level, white);
    int64_t estimate = rule_limit(net + governor_carry(g, g->estimate), -268435456, 268435455);
    governor_count_overflow(g, estimate - g->estimate);
    g->estimate = estimate;
    int16_t output = governor_faded_output(g, centred);
    governor_follow_offset(g, centred - (int64_t)output * GOVERNOR_SAMPLE);
    if (learn)
        governor_learn(g, core, steady_error, bold_error);
    return output;
}

#endif
