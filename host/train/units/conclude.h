/* What is left to do once a map or ART has learned. */
#ifndef ADALINE_UNITS_CONCLUDE_H
#define ADALINE_UNITS_CONCLUDE_H

#include "host/train/job.h"

/* Labels the units, if the rows have classes, and adds to the notes. */
int adaline_conclude_units(const adaline_job *job);

#endif
