/* adaline predict MODEL DATA: answers rows as they come, a batch at a time. */
#include "host/cli/stream.h"

cli_command cli_predict;

static int answer(cli_stream *stream, adaline_error *error) {
    return cli_stream_stretch(stream, (cli_stretch){.count = stream->run.data.view.rows->len},
                              error);
}

int cli_predict(int argc, const char **argv, adaline_error *error) {
    g_auto(cli_stream) stream = {.answer = answer};
    int status = cli_applied_open(&stream.run, argc, argv, cli_scores_table, NULL, error);
    if (!status)
        status = cli_stream_rows(&stream, error);
    cli_stream_conclude(&stream, status, json_object());
    return cli_conclude(status, error);
}
