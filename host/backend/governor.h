/* The governor's variables as real numbers, which mean the same in every format: signals and levels
 * in their own units, the caution in octaves, and the emphasis as a share of the full one. */
#ifndef ADALINE_BACKEND_GOVERNOR_H
#define ADALINE_BACKEND_GOVERNOR_H

#include "host/backend/format.h"
#include "model/governor.h"

#define ADALINE_FULL_CARRY (7.0 / 8) /* of the sample before, which the full emphasis takes */

enum {
    ADALINE_CAUTION_FRACTION_BITS = 23,
    ADALINE_MOST_CAUTION_OCTAVES = ADALINE_MOST_CAUTION >> ADALINE_CAUTION_FRACTION_BITS,
};

/* As docs/arithmetic.md writes it. */
const char *adaline_governor_name(enum adaline_governor variable);
/* The core's emphasis of n takes 1 - 2^-n of the sample before. These convert it to a share of the
 * full one, and a share to the nearest n. */
double adaline_emphasis_share(int32_t raw);
int32_t adaline_emphasis_raw(double share);
void adaline_governor_to_raw(adaline_format format, const double *variables, int32_t *raw);
void adaline_governor_from_raw(adaline_format format, const int32_t *raw, double *variables);
/* Gives the setup the taps' format that the governor's `shift` stands for. */
void adaline_setup_shift(adaline_setup *setup, int shift);

#endif
