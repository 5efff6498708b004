/* How a map's neighbourhood and rate shrink over a run. ART's run is one stage. */
#ifndef ADALINE_UNITS_SCHEDULE_H
#define ADALINE_UNITS_SCHEDULE_H

#include "host/train/train.h"

#define ADALINE_MAP_RATE 0.5 /* the first, by default */

/* Gives a map the first rate and radius that unfold it from any start. A model whose run is one
 * stage stays as it is. */
void adaline_schedule_afresh(adaline_learned *learned);

size_t adaline_unit_stages(const adaline_learned *learned);
/* The first sample of a stage, in a run of `samples`. One past the last stage gives the end. */
uint64_t adaline_unit_stage_start(const adaline_learned *learned, size_t stage, uint64_t samples);
adaline_setup adaline_unit_stage(const adaline_learned *learned, size_t stage);

/* What a finished model goes on learning with: its last stage. */
static inline adaline_setup adaline_settled_setup(const adaline_learned *learned) {
    return learned->online ? learned->setup
                           : adaline_unit_stage(learned, adaline_unit_stages(learned) - 1);
}

#endif
