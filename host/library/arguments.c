#include "host/library/arguments.h"
#include "adaline.h"
#include "host/files/limits.h"
#include "host/train/train.h"

#include <math.h>

int adaline_check_numbers(adaline_numbers numbers, adaline_error *error) {
    if (adaline_require(numbers.values, numbers.name, error))
        return ADALINE_EUSAGE;
    for (size_t i = 0; i < numbers.count; i++) {
        double size = fabs(numbers.values[i]);
        if (!(size <= numbers.largest) && !(numbers.gaps && isnan(size)))
            return adaline_fail(error, ADALINE_EINPUT, "`%s`[%zu] is %s", numbers.name, i,
                                isnan(size) ? "NaN" : "infinite, or too large");
    }
    return ADALINE_OK;
}

int adaline_check_values(const char *name, const double *values, size_t count,
                         adaline_error *error) {
    return adaline_check_numbers(
        (adaline_numbers){name, values, count, ADALINE_LARGEST_NUMBER, .gaps = true}, error);
}

int adaline_read_amount(const char *name, double given, double *amount, adaline_error *error) {
    if (given != ADALINE_NONE && !(given >= 0 && isfinite(given)))
        return adaline_fail(error, ADALINE_EUSAGE, "`%s` cannot be %g", name, given);
    *amount = given == ADALINE_NONE ? 0 : given == 0 ? ADALINE_AUTOMATIC : given;
    return ADALINE_OK;
}

int adaline_read_rate(double given, double *rate, adaline_error *error) {
    return given < 0 ? adaline_fail(error, ADALINE_EUSAGE, "`rate` cannot be %g", given)
                     : adaline_read_amount("rate", given, rate, error);
}
