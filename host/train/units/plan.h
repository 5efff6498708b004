/* The settings and starting weights of a run of a map or of ART. */
#ifndef ADALINE_UNITS_PLAN_H
#define ADALINE_UNITS_PLAN_H

#include "host/train/job.h"

/* The job has its shape, or has taken up the model that it resumes. */
int adaline_plan_units(adaline_job *job, adaline_choice choice, bool same_rows);
/* Of a run that is not told how many. */
uint32_t adaline_unit_epochs(const adaline_job *job);

#endif
