/* The vector filters of docs/vector-arithmetic.md, in complex double precision. */
#ifndef ADALINE_FLOAT_VECTOR_FILTER_H
#define ADALINE_FLOAT_VECTOR_FILTER_H

#include "host/float/float.h"

/* The empty history of a filter with these settings, for free(); NULL without memory. */
struct adaline_float_vector *adaline_float_vector_create(const adaline_settings *settings);

/* The inputs, the target and the outputs have their parts side by side. Returns the last part's
 * error. */
double adaline_float_vector_step(adaline_float *core, const double *inputs, const double *target,
                                 bool learn, double *outputs);

#endif
