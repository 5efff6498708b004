/* The GOVERNED rule: docs/arithmetic.md, "The governor". */
#ifndef ADALINE_REFERENCE_GOVERNOR_H
#define ADALINE_REFERENCE_GOVERNOR_H

#include "host/reference/state.h"

void adaline_governor_restart(adaline_ref *ref);
/* Begins a sample, and returns what enters the delay line in place of the input. */
int16_t adaline_governor_whiten(adaline_ref *ref, int16_t input);
/* Ends it, and returns the output. */
int16_t adaline_governor_step(adaline_ref *ref, int16_t target, bool learn);

#endif
