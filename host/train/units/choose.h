/* Chooses ART's vigilance and the novelty threshold, by rehearsing on the reference. */
#ifndef ADALINE_UNITS_CHOOSE_H
#define ADALINE_UNITS_CHOOSE_H

#include "host/train/job.h"

int adaline_choose_for_units(adaline_job *job, adaline_choice *choice);

#endif
