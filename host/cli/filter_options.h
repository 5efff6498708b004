/* The options of `adaline filter`, and the job that they describe. */
#ifndef ADALINE_CLI_FILTER_OPTIONS_H
#define ADALINE_CLI_FILTER_OPTIONS_H

#include "host/cli/signals.h"
#include "host/filter/job.h"

#include <glib.h>

/* A string is NULL unless it was given. */
typedef struct {
    char *ahead, *changes, *offsets, *training, *taps, *delay, *rule, *rate, *guard, *leak;
    char *symbols, *per_symbol, *feedback, *update_delay, *secondary, *secondary_estimate;
    char *init, *resume, *freeze, *reset, *block;
    char *error, *output, *model, *report;
    int equalise, blind, textbook, new_stream, fixed;
} cli_filter_options;
extern cli_filter_options cli_filter_given;

/* Parses, and refuses options that contradict one another. */
int cli_parse_filter(int argc, const char **argv, adaline_error *error);
/* Fills in the job from the options, once its signals are open. It points into `events`. */
int cli_read_filter_job(adaline_filter_job *job, GArray *events, adaline_error *error);

static inline int cli_misuse(adaline_error *error, const char *message) {
    return adaline_fail(error, ADALINE_EUSAGE, "%s", message);
}

#endif
