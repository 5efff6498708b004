/* From a caller's design to a filter. */
#ifndef ADALINE_LIBRARY_FIR_DESIGN_H
#define ADALINE_LIBRARY_FIR_DESIGN_H

#include "adaline/fir.h"
#include "host/filter/filter.h"

int adaline_filter_for(adaline_filter **filter, const adaline_fir_design *design,
                       adaline_error *error);
/* Refuses a NULL array, and a number that this filter cannot take. */
int adaline_check_signal(const adaline_filter *filter, const char *name, const double *samples,
                         size_t count, adaline_error *error);

#endif
