#include "host/filter/keeper.h"
#include "host/files/atomic.h"

#include <glib.h>
#include <inttypes.h>
#include <unistd.h>

enum { CHECKPOINT_US = 10 * G_USEC_PER_SEC };

#define NOTE(keeper, ...) ((keeper)->note ? (keeper)->note(__VA_ARGS__) : (void)0)

int adaline_keeper_open(adaline_keeper *keeper, const adaline_signal_format *format,
                        adaline_error *error) {
    int status = ADALINE_OK;
    for (int i = 0; !status && i < ADALINE_RECORDINGS; i++)
        if (keeper->recordings[i])
            status = adaline_writer_open(&keeper->writers[i], keeper->recordings[i], format, error);
    return status;
}

int adaline_keeper_write(adaline_keeper *keeper, double *const values[ADALINE_RECORDINGS],
                         size_t count, adaline_error *error) {
    int status = ADALINE_OK;
    for (int i = 0; count > 0 && i < ADALINE_RECORDINGS; i++) {
        if (!keeper->writers[i])
            continue;
        adaline_error *cause = status ? NULL : error;
        int outcome = adaline_writer_write(keeper->writers[i], values[i], count, cause);
        if (!outcome && keeper->live)
            outcome = adaline_writer_publish(keeper->writers[i], cause);
        keeper->published[i] |= !outcome && keeper->live;
        status = status ? status : outcome;
    }
    keeper->has_samples |= count > 0;
    return status;
}

/* A checkpoint that fails is no reason to end the stream, and the last save reports the cause. */
void adaline_keeper_checkpoint(adaline_keeper *keeper, adaline_filter *filter) {
    if (!keeper->live || !keeper->model || g_get_monotonic_time() < keeper->next_checkpoint_us)
        return;
    keeper->next_checkpoint_us = g_get_monotonic_time() + CHECKPOINT_US;
    g_autofree char *path = adaline_unfinished_path(keeper->model);
    if (path && !adaline_filter_catch_up(filter, NULL) &&
        !adaline_filter_save(filter, path, NULL) && !keeper->checkpoint)
        keeper->checkpoint = g_steal_pointer(&path);
}

/* The first failure is the run's result, and later ones are notes. */
static int add_failure(const adaline_keeper *keeper, int status, int outcome,
                       const adaline_error *cause, adaline_error *error) {
    if (!status)
        return adaline_fail(error, outcome, "%s", cause->message);
    NOTE(keeper, "%s", cause->message);
    return status;
}

static int commit_recording(adaline_keeper *keeper, int which, int status, adaline_error *error) {
    adaline_writer *writer = keeper->writers[which];
    const char *path = keeper->recordings[which];
    adaline_error cause;
    int outcome = adaline_writer_commit(writer, &cause);
    if (outcome)
        return add_failure(keeper, status, outcome, &cause, error);
    if (adaline_writer_clipped(writer))
        NOTE(keeper, "%" PRIu64 " samples of %s were clipped at its format's full scale",
             adaline_writer_clipped(writer), path);
    if (status && adaline_would_replace(path))
        NOTE(keeper, "Kept the recording so far in %s", path);
    return status;
}

static int save_model(adaline_keeper *keeper, const adaline_filter *filter, int status,
                      adaline_error *error) {
    adaline_error cause;
    int outcome = adaline_filter_save(filter, keeper->model, &cause);
    if (outcome)
        return add_failure(keeper, status, outcome, &cause, error);
    if (keeper->checkpoint)
        unlink(keeper->checkpoint);
    g_clear_pointer(&keeper->checkpoint, g_free);
    if (status)
        NOTE(keeper, "Kept the filter so far in %s", keeper->model);
    return status;
}

int adaline_keeper_close(adaline_keeper *keeper, const adaline_filter *filter, int status,
                         adaline_error *error) {
    for (int i = 0; i < ADALINE_RECORDINGS; i++) {
        if (keeper->writers[i] && (!status || keeper->published[i]))
            status = commit_recording(keeper, i, status, error);
        g_clear_pointer(&keeper->writers[i], adaline_writer_close);
    }
    if (keeper->model && filter && (!status || (keeper->live && keeper->has_samples)))
        status = save_model(keeper, filter, status, error);
    if (keeper->checkpoint)
        NOTE(keeper, "The filter as it was a little earlier is in %s", keeper->checkpoint);
    g_clear_pointer(&keeper->checkpoint, g_free);
    return status;
}
