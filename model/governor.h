/* The ranges of the governor's variables, which every core that runs it shares. */
#ifndef ADALINE_MODEL_GOVERNOR_H
#define ADALINE_MODEL_GOVERNOR_H

#include "model/rules.h"

enum {
    ADALINE_LEAST_GOVERNED_SHIFT = 8,
    ADALINE_FULL_FADE = 32,
    ADALINE_FULL_EMPHASIS = 3,
    ADALINE_MOST_CAUTION = 24 << 23,
    ADALINE_REVIEW_PERIOD = 128,
    ADALINE_OLDEST = 16384 + ADALINE_REVIEW_PERIOD, /* where the age stops */
    ADALINE_MOST_OVERFLOWS = 512,
    ADALINE_MOST_UNREST = 256,
    ADALINE_VERDICT_STREAK = 5, /* reviews in a row */
    ADALINE_LONG_STREAK = 13,   /* to replace a steady row worth keeping */
};

static inline bool adaline_is_governed(const adaline_settings *settings) {
    return adaline_rule_of(settings)->gain == ADALINE_GAIN_GOVERNED;
}

/* Fails if a count or a switch among the ADALINE_GOVERNOR_VARIABLES is outside its range. */
int adaline_check_governor(const int32_t *variables, adaline_error *error);

#endif
