/* What the two halves of a filter's export share. */
#ifndef ADALINE_EXPORT_FILTER_H
#define ADALINE_EXPORT_FILTER_H

#include "host/export/design.h"

/* The fraction bits with which a reading can stand for any sample. */
int adaline_finest_reading(const adaline_filter *filter);
/* Whether its output is the core's plus an offset or an earlier sample, and so passes 16 bits. */
bool adaline_has_wide_output(const adaline_filter *filter);
/* Runs the filter, which must be fixed and not yet started, through the job. */
int adaline_filter_vectors(adaline_design *design, adaline_filter *filter,
                           const adaline_filter_job *job, int fraction_bits, adaline_error *error);

#endif
