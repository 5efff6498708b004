/* Seeded random models and samples that fit a given core, from tame to extreme. */
#ifndef ADALINE_SELFTEST_RANDOM_CASE_H
#define ADALINE_SELFTEST_RANDOM_CASE_H

#include "driver/device.h"
#include "model/governor.h"

enum { WEIGHT_MAX = (1 << 23) - 1, WEIGHT_MIN = -(1 << 23) };

typedef struct {
    unsigned short state[3];
} random_dice;

random_dice dice_seeded(uint32_t seed);
/* From `least` to `most`, both included. */
int32_t roll(random_dice *dice, int32_t least, int32_t most);
bool one_in(random_dice *dice, int32_t count);

/* The default settings with this rule and shape. `sizes` holds the inputs, then each layer's
 * neurons, then 0. */
adaline_settings shaped_settings(enum adaline_rule rule, const uint16_t *sizes);
/* A vector filter with so many inputs a sample, and `taps` for each. */
adaline_settings vector_settings(enum adaline_rule rule, uint16_t inputs, uint16_t parts,
                                 uint16_t taps, uint16_t second_taps);

typedef struct {
    adaline_settings settings;
    int32_t *weights;
    adaline_samples samples;
    bool has_governor; /* to be written in place of the variables that a restart gives */
    int32_t governor[ADALINE_GOVERNOR_VARIABLES];
    /* For the self-test. */
    size_t unlearned; /* samples at the start whose learn bit is clear */
    bool kept;        /* the samples run from the store */
} random_case;

/* A state of the governor that is likely to be close to a review, and to one of its thresholds. */
void roll_governor(random_dice *dice, int32_t *variables);

/* The case takes about `clocks` of the core to learn. */
random_case random_case_of_rule(random_dice *dice, const adaline_capacity *capacity, unsigned rule,
                                size_t clocks);
/* One of `capacity->rules`. */
unsigned random_rule(random_dice *dice, const adaline_capacity *capacity);
/* Of the rule that random_rule would give. */
random_case random_case_create(random_dice *dice, const adaline_capacity *capacity, size_t clocks);
/* Puts half of the operands at an end of their range, and takes the largest steps. */
void push_to_extremes(random_dice *dice, random_case *made);
void random_case_destroy(random_case *made);

#endif
