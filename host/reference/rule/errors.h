/* A filter's error for one part of a sample, before it is clamped to 16 bits. */
#ifndef ADALINE_REFERENCE_RULE_ERRORS_H
#define ADALINE_REFERENCE_RULE_ERRORS_H

#include "host/reference/rule/operations.h"

static inline int32_t rule_delta_error(const rule_state *state, int part) {
    return (int32_t)state->wanted[part] - state->outputs[part];
}

/* What is wanted is the symbol, whether it was given or decided. */
static inline int32_t rule_symbol_error(const rule_state *state, int part) {
    return rule_delta_error(state, part);
}

/* The target is what the error microphone heard, once the output before had been played. */
static inline int32_t rule_measured_error(const rule_state *state, int part) {
    return state->wanted[part];
}

/* An output as decisions and the modulus take it. */
static inline int32_t rule_limited_output(const rule_state *state, int part) {
    return (int32_t)rule_limit(state->outputs[part], -8192, 8191);
}

/* How far the output's power falls short of the modulus that a blind start wants. */
static inline int32_t rule_shortfall(const rule_state *state) {
    int64_t shortfall = RULE_SETTING(THRESHOLD);
    for (int part = 0; part <= RULE_SETTING(COMPLEX); part++) {
        int64_t output = rule_limited_output(state, part);
        shortfall -= rule_round(output * output, 12);
    }
    return (int32_t)rule_limit(shortfall, -8192, 8191);
}

/* It takes the place of a vector filter's own error during a blind start. */
static inline int32_t rule_modulus_error(const rule_state *state, int part, int64_t shortfall) {
    return (int32_t)rule_round(rule_limited_output(state, part) * shortfall, 12);
}

/* What a filter with one line wants when it has no target. */
static inline int16_t rule_sign_decision(const rule_state *state) {
    return (int16_t)(RULE_SETTING(UNIT) * (state->outputs[0] >= 0 ? 1 : -1));
}

/* What a vector filter wants when it has no target: the nearest odd multiple of `unit`. */
static inline int16_t rule_level_decision(const rule_state *state, int part, int32_t unit) {
    return (int16_t)((rule_limited_output(state, part) & -2 * unit) + unit);
}

#endif
