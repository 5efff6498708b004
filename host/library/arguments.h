/* Checks of what a caller passes to the library. */
#ifndef ADALINE_LIBRARY_ARGUMENTS_H
#define ADALINE_LIBRARY_ARGUMENTS_H

#include "driver/require.h"

typedef struct {
    const char *name;
    const double *values;
    size_t count;
    double largest;
    bool gaps; /* NaN is allowed */
} adaline_numbers;

/* Refuses a NULL array, and names the first number that is out of range. */
int adaline_check_numbers(adaline_numbers numbers, adaline_error *error);
/* The same for a table's values, which may be missing. */
int adaline_check_values(const char *name, const double *values, size_t count,
                         adaline_error *error);
/* Turns a field's 0 into ADALINE_AUTOMATIC, and ADALINE_NONE into 0. */
int adaline_read_amount(const char *name, double given, double *amount, adaline_error *error);
/* The same for a rate, which cannot be none. */
int adaline_read_rate(double given, double *rate, adaline_error *error);

#endif
