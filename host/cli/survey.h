/* Saying how a map or ART did on some rows. */
#ifndef ADALINE_CLI_SURVEY_H
#define ADALINE_CLI_SURVEY_H

#include "host/cli/data.h"
#include "host/train/units/survey.h"

/* Scales the file's rows, and notes any clamping. Free the survey even if this fails. */
int cli_survey(adaline_survey *survey, cli_data *data, adaline_backend *backend,
               const adaline_learned *learned, adaline_error *error);
/* `part` is "Test", "Training" or the like. */
void cli_print_survey(const char *part, const adaline_survey *survey);
/* Adds its keys, each after `prefix`. */
void cli_add_survey(json_t *result, const char *prefix, const adaline_survey *survey);

#endif
