/* What predict and learn share: rows are read as they come, and each gets a line of answer. */
#ifndef ADALINE_CLI_STREAM_H
#define ADALINE_CLI_STREAM_H

#include "host/cli/apply.h"

extern struct poptOption cli_scores_table[];
#define CLI_SCORES_OPTION CLI_TABLE(cli_scores_table, NULL)

typedef struct cli_stream cli_stream;
struct cli_stream {
    cli_applied run;
    /* Answers the view's rows, which have just come. */
    int (*answer)(cli_stream *stream, adaline_error *error);
    void *context;

    GPtrArray *notes;
    GPtrArray *labels; /* as they are printed */
    FILE *held_scores; /* for --json, until the predictions have ended */
    bool any_answer;
};

/* Reads the data to its end, or to a fault. */
int cli_stream_rows(cli_stream *stream, adaline_error *error);
/* Runs a stretch, with scores if they were asked for, and prints what it answered. */
int cli_stream_stretch(cli_stream *stream, cli_stretch stretch, adaline_error *error);
/* With --json, closes the object with the keys of `result`, which it releases. */
void cli_stream_conclude(cli_stream *stream, int status, json_t *result);
void cli_stream_free(cli_stream *stream);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(cli_stream, cli_stream_free)

#endif
