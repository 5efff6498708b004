/* Going on from a saved model. */
#ifndef ADALINE_TRAIN_RESUME_H
#define ADALINE_TRAIN_RESUME_H

#include "host/train/job.h"

/* Copies the model but for its weights, and refuses options or rows that would change it. */
int adaline_take_up_saved(adaline_job *job);
/* Whether the job takes up an interrupted run with nothing changed. If so, it says so in a note. */
bool adaline_finishes_saved_run(const adaline_job *job, bool same_rows);
/* Keeps the rest of an interrupted schedule, or plans a new, gentle one. */
void adaline_plan_resumed(adaline_job *job, bool same_rows);

#endif
