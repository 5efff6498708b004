/* What the reference says that an adaline_lms must do, as files for tests/lms/bench.v. */
#ifndef TESTS_LMS_SCRIPT_H
#define TESTS_LMS_SCRIPT_H

#include "adaline/reference.h"
#include "host/export/folding.h"

/* The bits of s_axis_tuser. */
enum { LEARN = 1, DECIDE = 2, BLIND = 4 };

/* The reference, with the filter's settings and starting taps. */
adaline_ref *lms_reference(const adaline_lms *lms);
/* One sample. `beat` and `result` are the ports' data in 16-bit words, the lowest first. */
void lms_step(adaline_ref *ref, const adaline_lms *lms, unsigned mode, const int16_t *beat,
              int16_t *result);

/* Weights of every size, a few of them at the ends of their range. */
int32_t *lms_random_weights(const adaline_lms *lms, GRand *dice);
/* Writes lms_size.vh and script.txt in the current folder, with stretches of `samples` samples. */
void lms_write_script(const adaline_lms *lms, GRand *dice, uint32_t samples);

#endif
