#include "host/float/governor.h"
#include "host/backend/governor.h"
#include "host/float/chance.h"
#include "host/float/operations.h"
#include "model/governor.h"

#include <math.h>
#include <string.h>

#define VARIABLE(name) (core->governor[ADALINE_GOVERNOR_##name])

#define FULL_GAIN (16.0 / 17) /* as near 1 as the core tells apart */
#define SMALL_GAIN (1.0 / 8)
#define MILD_EMPHASIS (0.75 / ADALINE_FULL_CARRY)

enum { STEADY, BOLD };
enum { OFFSET_MEMORY = 1024, LOUDNESS_MEMORY = 1024, ERROR_MEMORY = 64, RESIDUE_MEMORY = 32 };
enum { SETTLING_CAUTION = 8, AMPLE_CAUTION = 12, SETTLED_CAUTION = 14 };
enum { NOISE_CAUTION = 16, FINE_CAUTION = 18 };
enum { OVERFLOW_REVIEWS = 64 };

static void follow(double *average, double value, double memory) {
    *average += (value - *average) / memory;
}

static double young_memory(const adaline_float *core) {
    return ldexp(1, ilogb(VARIABLE(AGE)));
}

static double carried(const adaline_float *core, double last) {
    return VARIABLE(EMPHASIS) * ADALINE_FULL_CARRY * last;
}

static double *row_of(const adaline_float *core, size_t row) {
    return core->weights + row * SETTING(INPUTS);
}

/* The largest tap that the core could hold now. */
static double tap_range(const adaline_float *core) {
    adaline_format format = core->setup.format;
    return ldexp(1, 15 - (int)VARIABLE(SHIFT) + format.input - format.net);
}

/* Nothing overflows here either, but the emphasis follows the core's. */
static void count_overflow(adaline_float *core, double change, int fraction_bits) {
    if (ldexp(fabs(change), fraction_bits - 15) >= 7.0 / 8)
        VARIABLE(OVERFLOWS) = fmin(VARIABLE(OVERFLOWS) + OVERFLOW_REVIEWS, ADALINE_MOST_OVERFLOWS);
}

static bool input_is_level(const adaline_float *core) {
    return VARIABLE(ROUGHNESS) < VARIABLE(SPREAD) / 64;
}

static bool is_settled(const adaline_float *core) {
    return VARIABLE(CAUTION) >= SETTLED_CAUTION;
}

static bool input_is_stationary(const adaline_float *core) {
    return VARIABLE(UNREST) < 0;
}

static bool does_harm(const adaline_float *core) {
    return VARIABLE(STEADY_LEVEL) > VARIABLE(WHITE_LEVEL) * 9 / 8;
}

static bool path_is_new(const adaline_float *core) {
    return input_is_stationary(core) && does_harm(core);
}

static double bearable_ratio(const adaline_float *core) {
    return is_settled(core) ? 2 : 1.5;
}

double adaline_float_whiten(adaline_float *core, double input) {
    VARIABLE(AGE) = fmin(VARIABLE(AGE) + 1, ADALINE_OLDEST);
    double memory = young_memory(core);
    follow(&VARIABLE(INPUT_MEAN), input, memory);
    follow(&VARIABLE(SPREAD), fabs(input - VARIABLE(INPUT_MEAN)), memory);
    follow(&VARIABLE(ROUGHNESS), fabs(input - VARIABLE(LAST_INPUT)), memory);
    count_overflow(core, input - VARIABLE(LAST_INPUT), core->setup.format.input);
    VARIABLE(LAST_INPUT) = input;
    double predicted = carried(core, VARIABLE(REBUILT_INPUT));
    VARIABLE(REBUILT_INPUT) = input - VARIABLE(INPUT_OFFSET);
    return VARIABLE(REBUILT_INPUT) - predicted;
}

static double faded_output(adaline_float *core, double centred_target) {
    double residue = centred_target - VARIABLE(ESTIMATE);
    follow(&VARIABLE(RESIDUE_LEVEL), fabs(residue), RESIDUE_MEMORY);
    double allowed = (is_settled(core) ? 1.375 : 1.25) * fabs(centred_target);
    follow(&VARIABLE(TARGET_LEVEL), allowed - fabs(residue), LOUDNESS_MEMORY);
    bool louder = VARIABLE(STEADY_LEVEL) > bearable_ratio(core) * VARIABLE(WHITE_LEVEL) ||
                  VARIABLE(TARGET_LEVEL) < 0;
    VARIABLE(FADE) =
        louder ? fmax(VARIABLE(FADE) - 1, 0) : fmin(VARIABLE(FADE) + 1, ADALINE_FULL_FADE);
    return VARIABLE(ESTIMATE) * VARIABLE(FADE) / ADALINE_FULL_FADE;
}

static double least_guard(const adaline_float *core, double level) {
    double relative = level / tap_range(core);
    return SETTING(INPUTS) * relative * relative / 2;
}

static void judge_rows(adaline_float *core, double energy) {
    double lead = VARIABLE(STEADY_LEVEL) / VARIABLE(BOLD_LEVEL);
    if (lead > (does_harm(core) ? 1 : VARIABLE(STREAK) > 0 ? M_SQRT2 : 2)) {
        VARIABLE(STREAK) = fmax(VARIABLE(STREAK), 0) + 1;
        bool is_wary = is_settled(core) || input_is_stationary(core);
        if (!is_wary || VARIABLE(RESIDUE_LEVEL) < VARIABLE(WHITE_LEVEL) / 2)
            VARIABLE(CAUTION) = fmax(VARIABLE(CAUTION) - 0.25, 0);
    } else {
        VARIABLE(STREAK) = lead < 0.5 ? fmin(VARIABLE(STREAK), 0) - 1 : 0;
    }
    bool worth_keeping = VARIABLE(CAUTION) >= SETTLING_CAUTION &&
                         (VARIABLE(STEADY_LEVEL) < VARIABLE(WHITE_LEVEL) * 15 / 16 ||
                          VARIABLE(RESIDUE_LEVEL) > 4 * VARIABLE(WHITE_LEVEL));
    if (VARIABLE(STREAK) > -ADALINE_VERDICT_STREAK &&
        VARIABLE(STREAK) < (worth_keeping ? ADALINE_LONG_STREAK : ADALINE_VERDICT_STREAK))
        return;
    bool bold_won = VARIABLE(STREAK) > 0;
    memcpy(row_of(core, bold_won ? STEADY : BOLD), row_of(core, bold_won ? BOLD : STEADY),
           SETTING(INPUTS) * sizeof(double));
    double earned = log2(energy / least_guard(core, VARIABLE(BOLD_LEVEL))) - 3;
    if (bold_won)
        VARIABLE(CAUTION) = fmin(VARIABLE(CAUTION), fmax(earned, 0));
    VARIABLE(STREAK) = 0;
}

/* Nothing clamps here, but the guard follows the range that the core's taps would need. */
static void widen_if_needed(adaline_float *core) {
    double largest = 0;
    for (size_t i = 0; i < SETTING(INPUTS); i++)
        largest = fmax(largest, fabs(row_of(core, STEADY)[i]));
    if (largest >= tap_range(core) && VARIABLE(SHIFT) > ADALINE_LEAST_GOVERNED_SHIFT)
        VARIABLE(SHIFT)--;
}

static void judge_unrest(adaline_float *core, double energy) {
    double level = sqrt(energy / SETTING(INPUTS));
    double usual = sqrt(VARIABLE(SPREAD) * VARIABLE(ROUGHNESS));
    bool is_usual = level > usual / 4 && level < 4 * usual;
    VARIABLE(UNREST) = is_usual ? fmax(VARIABLE(UNREST), 0) - 1 : ADALINE_MOST_UNREST;
}

static double emphasis_strength(const adaline_float *core) {
    if (VARIABLE(EMPHASIS) > 0 && VARIABLE(CAUTION) >= SETTLING_CAUTION)
        return VARIABLE(EMPHASIS);
    return VARIABLE(ROUGHNESS) > VARIABLE(SPREAD) / 2 ? MILD_EMPHASIS : 1;
}

static void judge_emphasis(adaline_float *core) {
    VARIABLE(PEAK_SPREAD) = fmax(VARIABLE(PEAK_SPREAD), VARIABLE(SPREAD));
    VARIABLE(OVERFLOWS) = fmax(VARIABLE(OVERFLOWS) - 1, 0);
    bool is_favoured =
        VARIABLE(EMPHASIS) >= MILD_EMPHASIS && VARIABLE(AGE) >= 2 * ADALINE_REVIEW_PERIOD;
    bool helps =
        fabs(log2(VARIABLE(SPREAD) / VARIABLE(ROUGHNESS)) - 3) < (is_favoured ? 3.25 : 2.75);
    if (VARIABLE(OVERFLOWS) > 4 * OVERFLOW_REVIEWS)
        VARIABLE(EMPHASIS) = 0;
    else if (VARIABLE(OVERFLOWS) == 0 && VARIABLE(SPREAD) > VARIABLE(PEAK_SPREAD) / 2)
        VARIABLE(EMPHASIS) = helps ? emphasis_strength(core) : 0;
}

static void judge_offsets(adaline_float *core) {
    double chance =
        fmax(adaline_chance_mean(VARIABLE(SPREAD), VARIABLE(ROUGHNESS), young_memory(core)),
             ldexp(1, -core->setup.format.input));
    if (VARIABLE(AGE) - ADALINE_REVIEW_PERIOD >= young_memory(core)) {
        if (fabs(VARIABLE(INPUT_MEAN) - VARIABLE(INPUT_OFFSET)) > 2 * chance)
            VARIABLE(AGE) = 0;
    } else if (fabs(VARIABLE(INPUT_MEAN)) > chance) {
        VARIABLE(INPUT_OFFSET) = VARIABLE(INPUT_MEAN);
        VARIABLE(TARGET_OFFSET) = VARIABLE(TARGET_MEAN);
    } else if (VARIABLE(INPUT_OFFSET) != 0 || input_is_level(core)) {
        VARIABLE(INPUT_OFFSET) = VARIABLE(TARGET_OFFSET) = 0;
    }
}

static void halve(adaline_float *core, size_t row) {
    for (size_t i = 0; i < SETTING(INPUTS); i++)
        row_of(core, row)[i] /= 2;
}

static void review(adaline_float *core, double energy) {
    double too_loud = bearable_ratio(core) - ldexp(0.25, -(SETTING(INPUTS) >> 8));
    if (VARIABLE(STEADY_LEVEL) > too_loud * VARIABLE(WHITE_LEVEL) &&
        VARIABLE(BOLD_LEVEL) > VARIABLE(STEADY_LEVEL))
        halve(core, STEADY);
    if (path_is_new(core))
        halve(core, BOLD);
    judge_rows(core, energy);
    widen_if_needed(core);
    judge_unrest(core, energy);
    judge_emphasis(core);
    judge_offsets(core);
}

static double ample_caution(const adaline_float *core) {
    double rounding = adaline_emphasis_raw(VARIABLE(EMPHASIS)) / 4.0;
    if (VARIABLE(RESIDUE_LEVEL) < ldexp(rounding, -core->setup.format.net))
        return FINE_CAUTION;
    return input_is_stationary(core) ? NOISE_CAUTION : AMPLE_CAUTION;
}

static void move_caution(adaline_float *core, double share) {
    bool smooth = VARIABLE(ROUGHNESS) < VARIABLE(SPREAD);
    bool behind = VARIABLE(BOLD_LEVEL) < VARIABLE(STEADY_LEVEL);
    bool lags = VARIABLE(RESIDUE_LEVEL) < VARIABLE(WHITE_LEVEL) / 32 &&
                (behind ? smooth || share < FULL_GAIN : smooth && share < SMALL_GAIN) &&
                VARIABLE(CAUTION) > ample_caution(core);
    bool in_full = input_is_stationary(core) && VARIABLE(CAUTION) < SETTLING_CAUTION;
    double learned = (in_full ? 1.17 * share : 0.43 * pow(share, 0.75)) / SETTING(INPUTS);
    VARIABLE(CAUTION) =
        fmin(VARIABLE(CAUTION) + (lags ? -2 : 1) * learned, ADALINE_MOST_CAUTION_OCTAVES);
}

static bool learns_from_residue(const adaline_float *core, double share) {
    double rounding = ldexp(2, -core->setup.format.net);
    bool too_strong = VARIABLE(ROUGHNESS) > VARIABLE(SPREAD) / 2 && !is_settled(core);
    bool smooth_and_clean = VARIABLE(ROUGHNESS) < VARIABLE(SPREAD) / 8 &&
                            VARIABLE(RESIDUE_LEVEL) < VARIABLE(WHITE_LEVEL) / 16;
    return share < SMALL_GAIN && VARIABLE(CAUTION) >= SETTLING_CAUTION &&
           (too_strong || VARIABLE(STEADY_LEVEL) < rounding || smooth_and_clean);
}

static void learn_from(adaline_float *core, size_t row, double step) {
    add_scaled(row_of(core, row), step, core->layers->inputs, core->layers->length);
}

static void learn_and_review(adaline_float *core) {
    const adaline_float_layer *layer = core->layers;
    double energy = dot(layer->inputs, layer->inputs, layer->length);
    double error = layer->errors[STEADY];
    double noise = VARIABLE(RESIDUE_LEVEL) + VARIABLE(STEADY_LEVEL) / 2 + fabs(error) / 4;
    double divisor = energy + least_guard(core, noise) * exp2(VARIABLE(CAUTION));
    if (learns_from_residue(core, energy / divisor))
        error = VARIABLE(LAST_TARGET) - VARIABLE(ESTIMATE);
    learn_from(core, STEADY, error / divisor);
    if (VARIABLE(STREAK) <= 0 || path_is_new(core))
        learn_from(core, BOLD,
                   layer->errors[BOLD] / (energy + least_guard(core, VARIABLE(BOLD_LEVEL))));
    if (energy > 0)
        move_caution(core, energy / divisor);

    VARIABLE(PHASE) = fmod(VARIABLE(PHASE) + 1, ADALINE_REVIEW_PERIOD);
    if (VARIABLE(PHASE) == 0)
        review(core, energy);
}

double adaline_float_govern(adaline_float *core, double target, bool learn) {
    const adaline_float_layer *layer = core->layers;
    double centred = target - VARIABLE(TARGET_OFFSET);
    follow(&VARIABLE(TARGET_MEAN), target, young_memory(core));
    double white = centred - carried(core, VARIABLE(LAST_TARGET));
    VARIABLE(LAST_TARGET) = centred;

    for (size_t row = STEADY; row <= BOLD; row++) {
        layer->nets[row] = dot(row_of(core, row), layer->inputs, layer->length);
        layer->errors[row] = white - layer->nets[row];
    }
    double half_a_bit = ldexp(0.5, -core->setup.format.net);
    follow(&VARIABLE(STEADY_LEVEL), fabs(layer->errors[STEADY]) + half_a_bit, ERROR_MEMORY);
    follow(&VARIABLE(BOLD_LEVEL), fabs(layer->errors[BOLD]) + half_a_bit, ERROR_MEMORY);
    follow(&VARIABLE(WHITE_LEVEL), fabs(white) + half_a_bit, ERROR_MEMORY);
    double estimate = layer->nets[STEADY] + carried(core, VARIABLE(ESTIMATE));
    count_overflow(core, estimate - VARIABLE(ESTIMATE), core->setup.format.net);
    VARIABLE(ESTIMATE) = estimate;
    double output = faded_output(core, centred);
    if (!input_is_level(core))
        VARIABLE(TARGET_OFFSET) += (centred - output) / fmin(young_memory(core), OFFSET_MEMORY);
    if (learn)
        learn_and_review(core);
    return output;
}
