/* A run is a few stages, in each of which the settings stay as they are. */
#ifndef ADALINE_TRAIN_STAGES_H
#define ADALINE_TRAIN_STAGES_H

#include "host/train/job.h"

/* The stage of one of a run's `samples`, and how many of that stage are left, this one included. */
uint64_t adaline_stage_at(const adaline_job *job, uint64_t sample, uint64_t samples,
                          uint64_t *left);
adaline_setup adaline_stage_setup(const adaline_job *job, uint64_t stage);

#endif
