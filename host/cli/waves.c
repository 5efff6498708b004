#include "host/cli/waves.h"
#include "host/cli/cli.h"
#include "host/files/atomic.h"

#include <errno.h>
#include <string.h>

static adaline_atomic output;
static adaline_waves trace;

static int fail(int cause, adaline_error *error) {
    return adaline_fail(error, ADALINE_EINPUT, "cannot write %s: %s", cli_shared.waves,
                        strerror(cause));
}

int cli_open_waves(adaline_waves **waves, adaline_error *error) {
    *waves = NULL;
    if (!cli_shared.waves)
        return ADALINE_OK;
    int status = adaline_atomic_open(&output, cli_shared.waves, error);
    if (status)
        return status;
    /* A trace is not written in order, so one for a pipe or a device is copied there at the end. */
    trace.file = output.path ? output.stream : tmpfile();
    *waves = &trace;
    return trace.file ? ADALINE_OK : fail(errno, error);
}

static int put_in_place(adaline_error *error) {
    if (trace.fault)
        return fail(trace.fault, error);
    if (trace.file != output.stream && !cli_copy_back(trace.file, output.stream))
        return fail(errno, error);
    return adaline_atomic_commit(&output, error);
}

int cli_close_waves(int status, adaline_error *error) {
    FILE *copy = trace.file == output.stream ? NULL : trace.file;
    /* The trace of a core that went wrong is the one that is most wanted. */
    bool ran = !status || status == ADALINE_EMISMATCH || status == ADALINE_EDEVICE ||
               status == ADALINE_EINTERRUPTED;
    int outcome = trace.begun && ran ? put_in_place(status ? NULL : error) : ADALINE_OK;
    if (copy)
        fclose(copy);
    adaline_atomic_discard(&output);
    return status ? status : outcome;
}
