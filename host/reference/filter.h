/* What all of the reference's filters share. */
#ifndef ADALINE_REFERENCE_FILTER_H
#define ADALINE_REFERENCE_FILTER_H

#include "host/reference/rule/errors.h"
#include "host/reference/rule/gains.h"
#include "host/reference/state.h"

static inline void exchange_energy(adaline_ref *ref, int16_t entering, int16_t leaving) {
    ref->history.rule.energy += entering * entering - leaving * leaving;
}

/* Puts a value in the line whose energy sets the gain. */
static inline void enter_measured(adaline_ref *ref, adaline_line *line, int16_t value) {
    exchange_energy(ref, value, line_enter(line, value));
}

static inline int16_t filter_error(adaline_ref *ref, int part) {
    int32_t error = 0;
#define IF_CHOSEN(KIND, name)                                                                      \
    if (ref->rule->error == ADALINE_ERROR_##KIND)                                                  \
        error = rule_##name##_error(&ref->history.rule, part);
    ADALINE_FILTER_ERRORS(IF_CHOSEN)
#undef IF_CHOSEN
    return narrow(error, 0, 16, &ref->saturations);
}

static inline rule_gain filter_gain(adaline_ref *ref) {
    rule_gain gain = {0};
#define IF_CHOSEN(KIND, name)                                                                      \
    if (ref->rule->gain == ADALINE_GAIN_##KIND)                                                    \
        gain = rule_##name##_gain(&ref->history.rule);
    ADALINE_FILTER_GAINS(IF_CHOSEN)
#undef IF_CHOSEN
    return gain;
}

#endif
