#include "host/filter/job.h"
#include "host/filter/keeper.h"
#include "host/filter/training.h"

#include <glib.h>
#include <inttypes.h>
#include <math.h>

#define NEVER UINT64_MAX

typedef struct {
    const adaline_filter_job *job;
    const adaline_filter_design *design;
    adaline_filter_shape shape;
    adaline_filter *filter;
    adaline_filter *all[4]; /* the filter, then any standby and twin, then NULL */
    adaline_filter *saved;  /* the standby, or else the filter */
    adaline_keeper keeper;
    double *inputs, *desired, *results[ADALINE_RECORDINGS], *unused[ADALINE_RECORDINGS];
    uint64_t position, decide_at;
    size_t block, next_event;
    int toggles, resets;
    bool frozen, ended;
    adaline_training_check training;
} running;

#define NOTE(run, ...) ((run)->job->note ? (run)->job->note(__VA_ARGS__) : (void)0)

#define FOR_EACH_FILTER for (adaline_filter **each = run->all; !status && *each; each++)

static int act(running *run, int action, adaline_error *error) {
    int status = ADALINE_OK;
    if (action != ADALINE_RESET)
        run->frozen = action == ADALINE_FREEZE;
    FOR_EACH_FILTER {
        adaline_filter_freeze(*each, run->frozen);
        if (action == ADALINE_RESET)
            status = adaline_filter_reset(*each, error);
    }
    return status;
}

static int obey_requests(running *run, adaline_error *error) {
    const adaline_filter_job *job = run->job;
    for (; job->toggles && run->toggles != *job->toggles; run->toggles++) {
        act(run, run->frozen ? ADALINE_THAW : ADALINE_FREEZE, error);
        NOTE(run, "%s from sample %" PRIu64, run->frozen ? "Frozen" : "Learning", run->position);
    }
    if (!job->resets || run->resets == *job->resets)
        return ADALINE_OK;
    run->resets = *job->resets;
    NOTE(run, "Reset at sample %" PRIu64, run->position);
    return act(run, ADALINE_RESET, error);
}

/* Does what is due at this position, and gives the position of the next event. */
static int obey_events(running *run, uint64_t *next, adaline_error *error) {
    const adaline_filter_job *job = run->job;
    int status = ADALINE_OK;
    while (!status && run->next_event < job->event_count &&
           job->events[run->next_event].position == run->position)
        status = act(run, (int)job->events[run->next_event++].action, error);
    FOR_EACH_FILTER {
        if (run->decide_at == run->position)
            status = adaline_filter_decide(*each, true, error);
    }
    *next = run->next_event < job->event_count ? job->events[run->next_event].position : NEVER;
    if (run->decide_at > run->position)
        *next = MIN(*next, run->decide_at);
    return status;
}

/* Lowers *count to the place of a wrong symbol. */
static int check_symbols(running *run, size_t symbols, size_t *count, adaline_error *error) {
    adaline_error cause;
    size_t good =
        adaline_check_training(&run->training, run->design, run->desired, symbols, &cause);
    if (good == symbols)
        return ADALINE_OK;
    *count = MIN(*count, good);
    return adaline_fail(error, ADALINE_EINPUT, "%s: sample %" PRIu64 " %s",
                        run->job->signals->desired_name, run->position + good, cause.message);
}

/* Reads a block, and settles what the end of either signal means. After a failure, *count is that
 * of the good samples before it. */
static int read_block(running *run, size_t *count, adaline_error *error) {
    adaline_pair *pair = run->job->signals;
    size_t desired;
    int status =
        adaline_pair_read(pair, run->block, run->inputs, count, run->desired, &desired, error);
    for (size_t i = 0; i < pair->notes->len; i++)
        NOTE(run, "%s", (char *)pair->notes->pdata[i]);
    g_ptr_array_set_size(pair->notes, 0);
    run->ended = *count < run->block;
    if (run->design->equalise) {
        if (desired < *count && pair->desired)
            run->decide_at = MIN(run->decide_at, run->position + desired + run->design->delay);
        return check_symbols(run, desired, count, error) ? ADALINE_EINPUT : status;
    }
    if (status) {
        *count = pair->desired ? MIN(*count, desired) : *count;
        return status;
    }
    if (pair->desired && desired != *count) {
        bool input_ended = *count < desired;
        *count = MIN(*count, desired);
        run->ended = true;
        NOTE(run,
             "The lengths differ: %s ends after %" PRIu64 " samples, so the rest of %s is "
             "left out",
             input_ended ? pair->input_name : pair->desired_name, run->position + *count,
             input_ended ? pair->desired_name : pair->input_name);
    }
    return ADALINE_OK;
}

static bool is_audio_reader(const adaline_reader *reader) {
    return reader && adaline_reader_info_of(reader)->format.encoding == ADALINE_ENCODING_AUDIO;
}

void adaline_filter_note_source(adaline_filter *filter, const adaline_pair *signals) {
    int rate = signals->format.sample_rate;
    /* A deciding equaliser reads only its input. */
    int bits = adaline_filter_design_of(filter)->equalise
                   ? adaline_reader_info_of(signals->input)->fraction_bits
                   : adaline_pair_fraction_bits(signals);
    bool is_audio = is_audio_reader(signals->input) && is_audio_reader(signals->desired);
    adaline_filter_set_source(
        filter, (adaline_filter_source){rate ? rate : adaline_filter_source_of(filter).sample_rate,
                                        bits, is_audio});
}

static int filter_block(running *run, size_t count, adaline_error *error) {
    int status = obey_requests(run, error);
    size_t done = 0;
    while (!status && done < count) {
        uint64_t next;
        status = obey_events(run, &next, error);
        size_t span = MIN(count - done, next - run->position), at = done * run->shape.parts;
        FOR_EACH_FILTER {
            double **results = *each == run->filter ? run->results : run->unused;
            status = adaline_filter_run(*each, run->inputs + done * run->shape.width,
                                        run->desired + at, span, results[ADALINE_OUTPUT] + at,
                                        results[ADALINE_ERROR] + at, error);
        }
        done += status ? 0 : span;
        run->position += status ? 0 : span;
    }
    size_t good = adaline_filter_diverged(run->filter) ? 0 : done;
    int written = adaline_keeper_write(&run->keeper, run->results, good, status ? NULL : error);
    if (status || written)
        return status ? status : written;
    adaline_filter_block block = {run->inputs, run->desired, run->results[ADALINE_OUTPUT], count};
    return run->job->observe ? run->job->observe(run->job->context, &block, error) : ADALINE_OK;
}

static int stream(running *run, adaline_error *error) {
    const adaline_filter_job *job = run->job;
    while (!run->ended) {
        size_t count;
        int fault = read_block(run, &count, error);
        int status = filter_block(run, count, fault ? NULL : error);
        if (fault || status)
            return fault ? fault : status;
        if (job->progress)
            job->progress(adaline_filter_tally_of(run->filter));
        bool stop = job->stop && *job->stop;
        /* A file is read to its end after divergence, to suggest a rate that suits all of it. */
        if (job->signals->has_pipe && (stop || adaline_filter_diverged(run->filter)))
            break;
        if (stop)
            return adaline_fail(error, ADALINE_EINTERRUPTED, "interrupted; no file was changed");
        if (!run->ended)
            adaline_keeper_checkpoint(&run->keeper, run->saved);
    }
    return ADALINE_OK;
}

static int conclude(running *run, int status, adaline_error *error) {
    if (!status)
        status = adaline_filter_finish(run->filter, error);
    bool finished =
        (!status && run->saved == run->filter) || !adaline_filter_finish(run->saved, NULL);
    /* A table's samples have now been seen. */
    for (adaline_filter **each = run->all; *each; each++)
        adaline_filter_note_source(*each, run->job->signals);
    return adaline_keeper_close(&run->keeper, finished ? run->saved : NULL, status, error);
}

int adaline_filter_job_run(const adaline_filter_job *job, adaline_filter *filter,
                           adaline_error *error) {
    running run = {.job = job, .design = adaline_filter_design_of(filter), .filter = filter};
    run.shape = adaline_filter_shape_of(run.design);
    run.saved = job->standby ? job->standby : filter;
    run.all[0] = filter;
    run.all[1] = job->standby;
    run.all[job->standby ? 2 : 1] = job->twin;
    run.keeper = (adaline_keeper){.recordings = {job->output, job->error},
                                  .model = job->model,
                                  .live = job->signals->has_pipe,
                                  .note = job->note};
    /* A blind equaliser counts its own start. */
    const bool trains = run.design->equalise && !run.design->blind;
    run.decide_at = !trains                  ? NEVER
                    : !job->signals->desired ? 0
                    : job->training          ? job->training + run.design->delay
                                             : NEVER;
    int status = adaline_keeper_open(&run.keeper, &job->signals->format, error);
    for (adaline_filter **each = run.all; !status && trains && job->training && *each; each++)
        status = adaline_filter_decide(*each, false, error);
    run.block = job->block               ? job->block
                : job->signals->has_pipe ? ADALINE_PIPE_BLOCK
                                         : ADALINE_FILE_BLOCK;
    const size_t values = run.block * run.shape.parts;
    g_autofree double *buffers =
        g_new(double, (1 + 2 * ADALINE_RECORDINGS) * values + run.block * run.shape.width);
    for (size_t i = 0; i < ADALINE_RECORDINGS; i++) {
        run.results[i] = buffers + 2 * i * values;
        run.unused[i] = run.results[i] + values;
    }
    run.desired = buffers + 2 * ADALINE_RECORDINGS * values;
    run.inputs = run.desired + values;

    if (!status)
        status = stream(&run, error);
    if (!status && job->event_count && run.next_event == 0)
        NOTE(&run, "The signals ended after %" PRIu64 " samples, before any --freeze or --reset",
             run.position);
    return conclude(&run, status, error);
}
