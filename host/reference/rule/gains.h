/* A filter's gain, which is asked for once in every sample, learned or not. */
#ifndef ADALINE_REFERENCE_RULE_GAINS_H
#define ADALINE_REFERENCE_RULE_GAINS_H

#include "host/reference/rule/operations.h"

static inline rule_gain rule_fixed_gain(rule_state *state) {
    (void)state; /* an exported header's settings are numbers */
    rule_gain gain = {RULE_SETTING(RATE), RULE_SETTING(RATE_SHIFT)};
    return gain;
}

/* The rate over the line's energy, plus a guard that follows the error's power. */
static inline rule_gain rule_normalised_gain(rule_state *state) {
    int64_t power = (int64_t)state->last_error * state->last_error;
    for (int i = 0; i < state->entering; i++)
        state->guard += power * ((int64_t)1 << RULE_SETTING(GUARD) >> 1) - (state->guard >> 6);
    int64_t norm = state->energy + ((int64_t)1 << RULE_SETTING(EPSILON_SHIFT)) + state->guard;
    int octave = rule_octave(norm);
    rule_gain gain = {(int)(128 * RULE_SETTING(RATE) / (int32_t)(norm << 7 >> octave)),
                      (int)rule_limit(octave + RULE_SETTING(RATE_SHIFT) - 16, 0, 63)};
    return gain;
}

#endif
