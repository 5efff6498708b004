/* The governor's review, every 128 learning samples. */
#ifndef ADALINE_REFERENCE_GOVERNOR_REVIEW_H
#define ADALINE_REFERENCE_GOVERNOR_REVIEW_H

#include "host/reference/governor/base.h"

/* A voice adds to both rows' errors, and so hides a lead. Taps that make the target louder are
 * worse than none, so then any lead counts. */
static inline int governor_lead_needed(const governor_variables *g) {
    if (governor_does_harm(g))
        return 0;
    return g->streak > 0 ? GOVERNOR_OCTAVE / 2 : GOVERNOR_OCTAVE;
}

/* A row that learns fast also predicts a little of any voice, and so looks better than it is. The
 * bold row therefore stops learning while it leads, and must keep its lead without. */
static inline void governor_judge_rows(governor_variables *g, void *core, int energy) {
    int lead = governor_log(g->steady_level) - governor_log(g->bold_level);
    if (lead > governor_lead_needed(g)) {
        g->streak = governor_larger(g->streak, 0) + 1;
        /* A held vowel gives a lead too, which must not wear down a settled row's caution. Beside
         * a hum every vowel does, so that the row would never settle. */
        int is_wary = governor_is_settled(g) || governor_input_is_stationary(g);
        if (!is_wary || g->residue_level < g->white_level >> 1)
            g->caution = governor_larger(g->caution - governor_as_caution(GOVERNOR_OCTAVE / 4), 0);
    } else {
        g->streak = lead < -GOVERNOR_OCTAVE ? governor_smaller(g->streak, 0) - 1 : 0;
    }

    /* A held sound can keep up a false lead, so a row that has learned much gets a longer trial if
     * it still helps, or if a loud voice could be hiding that it does. */
    int worth_keeping =
        governor_is_settling(g) && (g->steady_level < g->white_level - (g->white_level >> 4) ||
                                    g->residue_level >> 2 > g->white_level);
    if (g->streak >= (worth_keeping ? GOVERNOR_LONG_STREAK : GOVERNOR_VERDICT_STREAK)) {
        governor_row_copy(core, GOVERNOR_STEADY, GOVERNOR_BOLD);
        /* The new taps can be no further off than their error shows. */
        int earned = energy - governor_least_guard(g, core, g->bold_level) - 3 * GOVERNOR_OCTAVE;
        g->caution = rule_limit(governor_as_caution(earned), 0, g->caution);
        g->streak = 0;
    } else if (g->streak <= -GOVERNOR_VERDICT_STREAK) {
        governor_row_copy(core, GOVERNOR_BOLD, GOVERNOR_STEADY);
        g->streak = 0;
    }
}

static inline void governor_widen_if_clamped(governor_variables *g, void *core) {
    if (g->clamped && g->shift > 8) {
        governor_row_halve(core, GOVERNOR_STEADY);
        governor_row_halve(core, GOVERNOR_BOLD);
        g->shift--;
    }
    g->clamped = 0;
}

/* The line's long-run level is near the geometric mean of the spread and the roughness, for any
 * colour of input. A narrow band of noise strays far from it in so short a time. */
static inline void governor_judge_unrest(governor_variables *g, const void *core, int energy) {
    int power = energy - governor_log(governor_tap_count(core)) + 2 * governor_log(GOVERNOR_SAMPLE);
    int change = (power - governor_log(g->spread) - governor_log(g->roughness)) >> 1;
    int is_usual = governor_size(change) < 2 * GOVERNOR_OCTAVE;
    g->unrest = is_usual ? governor_larger(g->unrest, 0) - 1 : GOVERNOR_MOST_UNREST;
}

/* The full emphasis would leave the low frequencies of a rather rough input too weak to learn from.
 * Speech is now rough and now smooth, so a strength is kept once there is much to lose. */
static inline int64_t governor_emphasis_strength(const governor_variables *g, int smoothness) {
    if (g->emphasis && governor_is_settling(g))
        return g->emphasis;
    return smoothness < GOVERNOR_OCTAVE ? GOVERNOR_MILD_EMPHASIS : GOVERNOR_FULL_EMPHASIS;
}

/* The emphasis must fit 16 bits, and must help: a rough input is white already, and a nearly level
 * one only gets quieter. A change upsets the output until it has passed through the line. So each
 * choice but the first favours the last one, and the hiss in a pause has no say. */
static inline void governor_judge_emphasis(governor_variables *g, int smoothness) {
    g->peak_spread = governor_larger(g->peak_spread, g->spread);
    g->overflows = governor_larger(g->overflows - 1, 0);
    int is_favoured = g->emphasis >= GOVERNOR_MILD_EMPHASIS && g->age >= 2 * GOVERNOR_REVIEW_PERIOD;
    int helps = governor_size(smoothness - 3 * GOVERNOR_OCTAVE) <
                11 * GOVERNOR_OCTAVE / 4 + is_favoured * GOVERNOR_OCTAVE / 2;
    if (g->overflows > 4 * (int64_t)GOVERNOR_OVERFLOW)
        g->emphasis = 0;
    else if (g->overflows == 0 && g->spread > g->peak_spread >> 1)
        g->emphasis = helps ? governor_emphasis_strength(g, smoothness) : 0;
}

/* The offsets are the two means at one moment, so the path takes the one to the other. Moving them
 * puts a step in the output. They move each time that the means have twice as many samples, and
 * then stay until the input's mean leaves its offset, which starts the means afresh. */
static inline void governor_judge_offsets(governor_variables *g, int smoothness) {
    /* With no offset at all, the mean of n samples strays by about spread^2 / roughness
     * / sqrt(n). */
    int memory = rule_octave(g->age);
    int64_t chance = governor_log(g->spread) + governor_smaller(smoothness, 4 * GOVERNOR_OCTAVE) -
                     GOVERNOR_OCTAVE / 2 * (memory - 7);
    chance = governor_larger(chance, governor_log(GOVERNOR_SAMPLE));
    if (governor_log(g->age - GOVERNOR_REVIEW_PERIOD) >= GOVERNOR_OCTAVE * memory) {
        if (governor_log(governor_size(g->input_mean - g->input_offset)) > chance + GOVERNOR_OCTAVE)
            g->age = 0;
    } else if (governor_log(governor_size(g->input_mean)) > chance) {
        g->input_offset = g->input_mean;
        g->target_offset = g->target_mean;
    } else if (g->input_offset != 0 || governor_input_is_level(g)) {
        g->input_offset = g->target_offset = 0;
    }
}

/* Taps that do harm are more noise than path, as when a weak echo is learned under a voice. Had the
 * path changed, the bold row would be ahead. A short row is soon learned again, so less harm is
 * enough: less by 1/4 of the target's level below 256 taps, and by half as much for each
 * 256 more. */
static inline int governor_fits_noise(const governor_variables *g, const void *core,
                                      int64_t bearable) {
    int64_t allowance = g->white_level >> governor_smaller(2 + governor_tap_count(core) / 256, 31);
    return g->steady_level > bearable - allowance && g->bold_level > g->steady_level;
}

static inline void governor_review(governor_variables *g, void *core, int energy,
                                   int64_t bearable) {
    if (governor_fits_noise(g, core, bearable))
        governor_row_halve(core, GOVERNOR_STEADY);
    /* Learning would take far longer to rid the bold row of the old path's weak frequencies. */
    if (governor_path_is_new(g))
        governor_row_halve(core, GOVERNOR_BOLD);
    governor_judge_rows(g, core, energy);
    governor_widen_if_clamped(g, core);
    governor_judge_unrest(g, core, energy);
    int smoothness = governor_log(g->spread) - governor_log(g->roughness);
    governor_judge_emphasis(g, smoothness);
    governor_judge_offsets(g, smoothness);
}

#endif
