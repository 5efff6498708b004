/* Each rule's default rate, length and decay.
 *
 * How closely a model should fit its rows is the one thing that they do not show at a glance, so it
 * is one choice: a rung of a ladder. Each rung up has a quarter of the decay, and the top one has
 * none. Above the standard rung each doubles the run, and a margin rule's rate doubles at every
 * rung, which narrows its margin. */
#ifndef ADALINE_TRAIN_DEFAULTS_H
#define ADALINE_TRAIN_DEFAULTS_H

#include "host/train/job.h"

enum { ADALINE_LOWEST_RUNG = -2, ADALINE_HIGHEST_RUNG = 3 };

bool adaline_has_ladder(const adaline_job *job);
/* The rate halves from one stage of a run to the next. */
uint64_t adaline_stage_count(const adaline_job *job);
/* Needs the rows' energies. */
double adaline_safe_rate(const adaline_job *job);

/* These follow `learned->choice`. The epochs are those of scaled rows. */
double adaline_default_rate(const adaline_job *job);
double adaline_default_margin(const adaline_job *job);
double adaline_default_decay(const adaline_job *job);
uint32_t adaline_default_epochs(const adaline_job *job);

#endif
