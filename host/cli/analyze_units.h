/* What `adaline analyze` says of a map or ART. */
#ifndef ADALINE_CLI_ANALYZE_UNITS_H
#define ADALINE_CLI_ANALYZE_UNITS_H

#include "host/analysis/units.h"
#include "host/cli/cli.h"

/* `trials` is of adaline_unit_trial. */
json_t *cli_unit_trials_json(const GArray *trials, bool art);
void cli_print_unit_trials(const GArray *trials, bool art);

#endif
