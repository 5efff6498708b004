/* All that is chosen before the first sample: rate, decay, epochs and number formats. */
#ifndef ADALINE_TRAIN_PLAN_H
#define ADALINE_TRAIN_PLAN_H

#include "host/train/job.h"

/* Refuses numbers and rows that no model could use. */
int adaline_check_job(const adaline_job *job);
/* Refuses a decay that is too strong for the core at this rate. */
int adaline_check_decay(const adaline_setup *setup, adaline_error *error);
/* Fills `learned` with the settings, schedule and starting weights. A new model
 * follows `choice`. */
int adaline_plan(adaline_job *job, adaline_choice choice);

#endif
