/* Kohonen's map and ART in double precision. */
#ifndef ADALINE_FLOAT_MAP_H
#define ADALINE_FLOAT_MAP_H

#include "host/float/float.h"

/* Runs the sample in layers[0].inputs, which it changes, and returns the verdict. The distance is
 * left in the layer's first output. */
int adaline_float_map_step(adaline_float *core, bool learn);

#endif
