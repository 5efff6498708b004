/* What `filter` and `export` share: naming the signals, and running a filter with
 * fixed registers. */
#ifndef ADALINE_CLI_SIGNALS_H
#define ADALINE_CLI_SIGNALS_H

#include "host/cli/cli.h"
#include "host/filter/filter.h"
#include "host/signal/pair.h"

/* A string is NULL unless it was given. */
typedef struct {
    char *input, *desired, *input_channel, *desired_channel, *format, *sample_rate, *headroom;
} cli_signal_options;
extern cli_signal_options cli_signals;
extern struct poptOption cli_signal_table[];
#define CLI_SIGNAL_OPTIONS CLI_TABLE(cli_signal_table, "A filter's signals:")

/* Close the pair even if this fails. */
int cli_open_signals(adaline_pair *signals, adaline_error *error);
/* Makes the open signals ready for the filter. Refuses any of another shape or sample rate. */
int cli_match_signals(adaline_pair *signals, const adaline_filter *filter, adaline_error *error);
int cli_read_headroom(double *db, adaline_error *error);
/* Prints the notes on a finished run. */
void cli_note_filter(const adaline_filter *filter);

#endif
