/* All that errors.h, gains.h and the governor may use. An exported header has operations of the
 * same names, and a number in the place of each setting.
 *
 * The first two have a function for each error and gain that a filter has in spec/rules.toml,
 * under its name in lower case. An export copies only the functions that its rule calls. */
#ifndef ADALINE_REFERENCE_RULE_OPERATIONS_H
#define ADALINE_REFERENCE_RULE_OPERATIONS_H

#include "adaline/registers.h"
#include "host/reference/scalar.h"

#define RULE_SETTING(name) ((int32_t)state->settings[ADALINE_REG_##name])

static inline int64_t rule_limit(int64_t value, int64_t least, int64_t most) {
    return value < least ? least : value > most ? most : value;
}

static inline int64_t rule_round(int64_t value, int shift) {
    return round_shift(value, shift);
}

static inline int16_t rule_narrow(int64_t value, int shift) {
    return (int16_t)clamp(round_shift(value, shift), 16);
}

/* The place of the highest set bit, or 0. */
static inline int rule_octave(int64_t value) {
    return value > 0 ? 63 - __builtin_clzll((uint64_t)value) : 0;
}

#endif
