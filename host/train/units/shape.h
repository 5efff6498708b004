/* The size of a map or of ART, and which options suit them. */
#ifndef ADALINE_UNITS_SHAPE_H
#define ADALINE_UNITS_SHAPE_H

#include "host/train/job.h"

/* Refuses options that mean nothing to the job's rule, whether or not that is one of these. */
int adaline_check_unit_options(const adaline_train_options *options, adaline_error *error);
/* For adaline_plan_shape: a new model's registers, but for its formats, rate and thresholds. */
int adaline_plan_unit_shape(adaline_job *job);

#endif
