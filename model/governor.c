#include "model/governor.h"

int adaline_check_governor(const int32_t *variables, adaline_error *error) {
    static const struct {
        enum adaline_governor variable;
        int32_t least, greatest;
    } limits[] = {
        {ADALINE_GOVERNOR_AGE, 0, ADALINE_OLDEST},
        {ADALINE_GOVERNOR_OVERFLOWS, 0, ADALINE_MOST_OVERFLOWS},
        {ADALINE_GOVERNOR_UNREST, -1, ADALINE_MOST_UNREST},
        {ADALINE_GOVERNOR_EMPHASIS, 0, ADALINE_FULL_EMPHASIS},
        {ADALINE_GOVERNOR_FADE, 0, ADALINE_FULL_FADE},
        {ADALINE_GOVERNOR_CAUTION, 0, ADALINE_MOST_CAUTION},
        {ADALINE_GOVERNOR_SHIFT, ADALINE_LEAST_GOVERNED_SHIFT, 15},
        {ADALINE_GOVERNOR_CLAMPED, 0, 1},
        {ADALINE_GOVERNOR_PHASE, 0, ADALINE_REVIEW_PERIOD - 1},
        {ADALINE_GOVERNOR_STREAK, 1 - ADALINE_VERDICT_STREAK, ADALINE_LONG_STREAK - 1},
    };
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++) {
        int32_t value = variables[limits[i].variable];
        if (value < limits[i].least || value > limits[i].greatest)
            return adaline_fail(error, ADALINE_EINPUT,
                                "governor variable %d is %d, but must be %d to %d",
                                limits[i].variable, value, limits[i].least, limits[i].greatest);
    }
    return ADALINE_OK;
}
