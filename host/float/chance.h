/* When a mean is an offset: the one test that the governor and the host's scaling share. */
#ifndef ADALINE_FLOAT_CHANCE_H
#define ADALINE_FLOAT_CHANCE_H

#include "model/governor.h"

#include <math.h>

/* The most by which the mean of `count` samples strays from the true one by chance, from their mean
 * distance from it and from each other. A smooth signal counts as fewer samples. */
static inline double adaline_chance_mean(double spread, double roughness, double count) {
    double smoothness = 16 * roughness > spread ? spread / roughness : 16;
    return spread * smoothness * sqrt(ADALINE_REVIEW_PERIOD / count);
}

#endif
