/* The governed canceller from power-up, on signals whose full scale is 1. Arrays are for g_free. */
#ifndef TESTS_SUPPORT_GOVERNED_H
#define TESTS_SUPPORT_GOVERNED_H

#include "adaline/reference.h"

#include <glib.h>

adaline_settings governed_settings(size_t taps);
int16_t *as_16_bits(const double *signal, size_t count);
/* The errors that the reference gives as it learns. */
double *cancel(size_t taps, const double *x, const double *d, size_t count);

/* What a canceller should remove, and what it left of that. */
typedef struct {
    const double *echo, *left;
    int rate;
} cancelled;

/* The microphone hears `echo`, which the input `x` explains, and `wanted`. */
typedef struct {
    double *x, *echo, *wanted, *left;
} echo_scene;

void echo_scene_clear(echo_scene *old);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(echo_scene, echo_scene_clear)
double *microphone(const echo_scene *heard, size_t count);
/* The scene keeps a canceller's `errors`, less what is wanted, as `left`. */
cancelled outcome(echo_scene *heard, double *errors, size_t count, int rate);

double depth_db(cancelled result, double from_second, double to_second);
/* From `from_second` to the end of the first half second that is 20 dB down, or to `to_second` if
 * none is. A pause, with a tenth of the echo's mean power, does not count. */
double seconds_to_20_db(cancelled result, double from_second, double to_second);

#endif
