/* Finds how late the desired signal follows the input, for a filter whose taps do not reach it. */
#ifndef ADALINE_LATENESS_H
#define ADALINE_LATENESS_H

#include <stdbool.h>
#include <stddef.h>

enum { ADALINE_OPENING_SAMPLES = 1 << 17 };

/* Both signals from the input's first sound on. Starts as zeros, but for its shape. */
typedef struct {
    size_t count;
    /* The first input's parts, and the desired signal's real one, which may follow either. */
    float inputs[2][ADALINE_OPENING_SAMPLES], desired[ADALINE_OPENING_SAMPLES];
    size_t width, parts; /* of the samples that are added */
} adaline_opening;

void adaline_opening_add(adaline_opening *opening, const double *inputs, const double *desired,
                         size_t count);
/* The samples by which the strongest echo is late, or negative if it is early; false if there is
 * no clear echo within `most` of either. */
bool adaline_opening_lateness(const adaline_opening *opening, long most, long *lateness);

#endif
