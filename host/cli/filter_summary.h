/* What `adaline filter` prints when it has run. */
#ifndef ADALINE_CLI_FILTER_SUMMARY_H
#define ADALINE_CLI_FILTER_SUMMARY_H

#include "host/cli/cost.h"
#include "host/filter/filter.h"

/* A saved filter that was only applied to an input has no error. */
void cli_filter_summary(const adaline_filter *filter, const adaline_backend *backend,
                        bool has_error);

#endif
