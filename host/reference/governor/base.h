/* The governor's constants and helpers. */
#ifndef ADALINE_REFERENCE_GOVERNOR_BASE_H
#define ADALINE_REFERENCE_GOVERNOR_BASE_H

#include "host/reference/governor/variables.h"
#include "host/reference/rule/operations.h"

enum { GOVERNOR_STEADY, GOVERNOR_BOLD };
enum {
    GOVERNOR_FRACTION = 13,
    GOVERNOR_SAMPLE = 1 << GOVERNOR_FRACTION,
    GOVERNOR_OCTAVE = 128, /* a doubling, as a logarithm */
    GOVERNOR_FULL_FADE = 32,
    GOVERNOR_REVIEW_PERIOD = 128,
    GOVERNOR_OLDEST = 16384 + GOVERNOR_REVIEW_PERIOD,
    GOVERNOR_VERDICT_STREAK = 5, /* reviews in a row */
    GOVERNOR_LONG_STREAK = 13,   /* to replace a steady row worth keeping */
    GOVERNOR_OVERFLOW = 64,      /* reviews for which one is remembered */
    GOVERNOR_MOST_UNREST = 256,  /* reviews for which a change of level is remembered */
};
/* An emphasis of n takes 1 - 2^-n of the sample before from each sample. */
enum { GOVERNOR_MILD_EMPHASIS = 2, GOVERNOR_FULL_EMPHASIS = 3 };
/* Stages of the caution, in octaves. */
enum {
    GOVERNOR_SETTLING_CAUTION = 8,
    GOVERNOR_AMPLE_CAUTION = 12,
    GOVERNOR_SETTLED_CAUTION = 14,
    GOVERNOR_NOISE_CAUTION = 16,
    GOVERNOR_FINE_CAUTION = 18,
    GOVERNOR_MOST_CAUTION = 24,
};

/* What the includer supplies: the passes over its two rows. */
static inline int64_t governor_tap_count(const void *core);
static inline int64_t governor_line_energy(const void *core);
static inline int64_t governor_row_sum(const void *core, int row);
/* Returns whether any weight saturated. */
static inline int governor_row_update(void *core, int row, int16_t error, int mantissa, int shift);
static inline void governor_row_copy(void *core, int to, int from);
static inline void governor_row_halve(void *core, int row);

static inline int64_t governor_size(int64_t value) {
    return value < 0 ? -value : value;
}

static inline int64_t governor_smaller(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static inline int64_t governor_larger(int64_t a, int64_t b) {
    return a > b ? a : b;
}

/* Base 2, along straight lines between the powers. */
static inline int governor_log(int64_t value) {
    int octave = rule_octave(value);
    return value > 0 ? GOVERNOR_OCTAVE * (octave - 1) + (int)(value << 7 >> octave) : 0;
}

/* A logarithm in the caution's finer steps. */
static inline int64_t governor_as_caution(int64_t logarithm) {
    return logarithm * 65536;
}

static inline int64_t governor_caution_octaves(const governor_variables *g) {
    return g->caution / governor_as_caution(GOVERNOR_OCTAVE);
}

/* The logarithm of what is added to the line's energy, for a row with no caution. */
static inline int governor_least_guard(const governor_variables *g, const void *core,
                                       int64_t level) {
    int range = GOVERNOR_OCTAVE * (15 + GOVERNOR_FRACTION - (int)g->shift);
    return governor_log(governor_tap_count(core)) + 2 * (governor_log(level) - range) -
           GOVERNOR_OCTAVE;
}

static inline int governor_is_settling(const governor_variables *g) {
    return governor_caution_octaves(g) >= GOVERNOR_SETTLING_CAUTION;
}

static inline int governor_is_settled(const governor_variables *g) {
    return governor_caution_octaves(g) >= GOVERNOR_SETTLED_CAUTION;
}

/* The input has long kept its level, as a fan's or an engine's noise does and clean speech does
 * not. It then has no rare sounds, and seldom resembles a voice for long. */
static inline int governor_input_is_stationary(const governor_variables *g) {
    return g->unrest < 0;
}

static inline int governor_does_harm(const governor_variables *g) {
    return g->steady_level > g->white_level + (g->white_level >> 3);
}

/* With a stationary input, a new path is the likely cause of harm. */
static inline int governor_path_is_new(const governor_variables *g) {
    return governor_input_is_stationary(g) && governor_does_harm(g);
}

/* The error's level past which the estimate fades. A vowel can cancel much of the echo for a
 * moment, so that good taps seem to, and a settled row is therefore allowed more. */
static inline int64_t governor_bearable(const governor_variables *g) {
    return g->white_level + (g->white_level >> 1) * (governor_is_settled(g) ? 2 : 1);
}

/* The taps can then stand in for the target's offset, and the two would chase each other. */
static inline int governor_input_is_level(const governor_variables *g) {
    return g->roughness < g->spread >> 6;
}

#endif
