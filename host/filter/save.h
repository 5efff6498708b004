/* The parts of a filter's model file that a summary shows too. */
#ifndef ADALINE_FILTER_SAVE_H
#define ADALINE_FILTER_SAVE_H

#include "host/filter/filter.h"

#include <jansson.h>

/* A row for each reference, and then as a second layer any feedback taps or secondary path. */
json_t *adaline_filter_weights_json(const adaline_filter *filter);

#endif
