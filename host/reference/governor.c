/* Runs the governor's portable text on the reference's rows. */
#include "host/reference/governor.h"

#include "host/reference/governor/sample.h"
#include "model/governor.h"

#include <string.h>

enum { HALVING_DECAY = 16384 };

_Static_assert(sizeof(governor_variables) == sizeof(int64_t[ADALINE_GOVERNOR_VARIABLES]) &&
                   (int)GOVERNOR_OLDEST == ADALINE_OLDEST &&
                   (int)GOVERNOR_FULL_FADE == ADALINE_FULL_FADE &&
                   (int)GOVERNOR_FULL_EMPHASIS == ADALINE_FULL_EMPHASIS &&
                   (int)GOVERNOR_REVIEW_PERIOD == ADALINE_REVIEW_PERIOD &&
                   (int)GOVERNOR_VERDICT_STREAK == ADALINE_VERDICT_STREAK &&
                   (int)GOVERNOR_LONG_STREAK == ADALINE_LONG_STREAK &&
                   (int)GOVERNOR_MOST_UNREST == ADALINE_MOST_UNREST &&
                   8 * GOVERNOR_OVERFLOW == ADALINE_MOST_OVERFLOWS &&
                   GOVERNOR_MOST_CAUTION << 23 == ADALINE_MOST_CAUTION,
               "the variables are those that model/governor.c checks");

static const int16_t *line_of(const adaline_ref *ref) {
    return line_values(&ref->history.lines[0][0]);
}

static inline int64_t governor_tap_count(const void *core) {
    const adaline_ref *ref = core;
    return SETTING(INPUTS);
}

static inline int64_t governor_line_energy(const void *core) {
    const adaline_ref *ref = core;
    return ref->history.rule.energy;
}

static inline int64_t governor_row_sum(const void *core, int row) {
    const adaline_ref *ref = core;
    return ref->kernels->dot(&ref->layers[0].rows[row], line_of(ref));
}

static inline int governor_row_update(void *core, int row, int16_t error, int mantissa, int shift) {
    adaline_ref *ref = core;
    return take_step(ref, &ref->layers[0].rows[row], line_of(ref),
                     step_from(error, (rule_gain){mantissa, shift}, &ref->saturations));
}

static inline void governor_row_copy(void *core, int to, int from) {
    adaline_row *rows = ((adaline_ref *)core)->layers[0].rows;
    memcpy(rows[to].top, rows[from].top, rows[to].length * sizeof *rows->top);
    memcpy(rows[to].low, rows[from].low, rows[to].length * sizeof *rows->low);
    rows[to].headroom = rows[from].headroom;
}

static inline void governor_row_halve(void *core, int row) {
    adaline_ref *ref = core;
    ref->kernels->decay(&ref->layers[0].rows[row], HALVING_DECAY);
}

void adaline_governor_restart(adaline_ref *ref) {
    ref->governor = (governor_variables){0};
    governor_restart(&ref->governor, SETTING(NET_SHIFT), SETTING(GUARD));
}

int16_t adaline_governor_whiten(adaline_ref *ref, int16_t input) {
    return governor_whiten(&ref->governor, input);
}

int16_t adaline_governor_step(adaline_ref *ref, int16_t target, bool learn) {
    return governor_govern(&ref->governor, ref, target, learn);
}

void adaline_ref_read_governor(const adaline_ref *ref, int32_t *variables) {
    int64_t wide[ADALINE_GOVERNOR_VARIABLES];
    memcpy(wide, &ref->governor, sizeof wide);
    for (size_t i = 0; i < ADALINE_GOVERNOR_VARIABLES; i++)
        variables[i] = (int32_t)wide[i];
}

int adaline_ref_write_governor(adaline_ref *ref, const int32_t *variables, adaline_error *error) {
    int status = adaline_check_governor(variables, error);
    if (status)
        return status;
    int64_t wide[ADALINE_GOVERNOR_VARIABLES];
    for (size_t i = 0; i < ADALINE_GOVERNOR_VARIABLES; i++)
        wide[i] = variables[i];
    memcpy(&ref->governor, wide, sizeof wide);
    return ADALINE_OK;
}
