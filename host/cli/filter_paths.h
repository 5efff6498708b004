/* The files of --secondary and --secondary-estimate. Each is read once, as it may be a pipe. */
#ifndef ADALINE_CLI_FILTER_PATHS_H
#define ADALINE_CLI_FILTER_PATHS_H

#include "host/filter/filter.h"

int cli_read_paths(adaline_error *error);
/* Those of the longer one, or 0 if neither was given. */
size_t cli_path_taps(void);
/* Refuses a path that was measured at another sample rate. */
int cli_check_path_rates(int sample_rate, adaline_error *error);
/* Does nothing if they were not given. */
void cli_give_paths(adaline_filter *filter);
void cli_forget_paths(void);

#endif
