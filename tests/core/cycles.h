/* What a sample costs a core whose stream port is kept fed. */
#ifndef TESTS_CORE_CYCLES_H
#define TESTS_CORE_CYCLES_H

#include "tests/core/rig.h"

/* In the steady state, by the rig's clock, when every row that can take a step does. The rig fails
 * if the core's own count disagrees. The governor's cycles depend on its signals, so they are a
 * mean over noise. */
uint32_t cycles_a_sample(core_rig *rig, const adaline_settings *settings, bool learn);
/* The same for samples of zeros, with the settings and weights that the core has. */
uint32_t running_cycles(core_rig *rig, size_t width, int16_t target, bool learn);
/* The manual gives the counts of typical jobs, and one more cycle fails. */
void check_job_cycles(core_rig *rig);
void check_vector_cycles(core_rig *rig);
/* Jobs in which no row takes a step, with and without a decay after each sample. */
void check_skipped_cycles(core_rig *rig);
/* A bus request to an idle core, and the wait that a restart adds to the next one. */
void check_bus_cycles(core_rig *rig);
/* Weights that cycles_a_sample updates in each sample. */
size_t updates_a_sample(const adaline_settings *settings);
/* Holds LMS and NLMS to the manual's formula. */
void check_filter_cycles(core_rig *rig);
/* Holds the iCEBreaker's longest governed filter to its counts. Their mean is within the 1,000
 * cycles that a sample has at 48 kHz. */
void check_governed_cycles(core_rig *rig);
/* Only those that the algorithm needs: no padding, and none of the scalar unit's. */
size_t multiplications_a_sample(const adaline_settings *settings, bool learn);

#endif
