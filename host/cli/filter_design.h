/* The filter that the options of `adaline filter` describe. */
#ifndef ADALINE_CLI_FILTER_DESIGN_H
#define ADALINE_CLI_FILTER_DESIGN_H

#include "host/filter/filter.h"
#include "host/signal/pair.h"

/* Each call makes another, for these open signals. Destroy it even if this fails. */
int cli_make_filter(adaline_filter **filter, const adaline_pair *signals, adaline_error *error);
/* Whether the run has no desired signal, and so only applies saved taps to its input. */
bool cli_only_applies(const adaline_filter_design *design);

#endif
