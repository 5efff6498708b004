/* adaline filter: checks its files, runs the job, and reports. */
#include "host/cli/data.h"
#include "host/cli/filter_design.h"
#include "host/cli/filter_options.h"
#include "host/cli/filter_paths.h"
#include "host/cli/filter_summary.h"
#include "host/cli/interrupt.h"
#include "host/cli/outputs.h"
#include "host/files/atomic.h"
#include "host/report/report.h"
#include "host/signal/sigmf.h"

#include <inttypes.h>

cli_command cli_filter;

static const cli_filter_options *const given = &cli_filter_given;
static volatile sig_atomic_t toggles, resets;

static void note_request(int signal_number) {
    if (signal_number == SIGUSR1)
        toggles++;
    else
        resets++;
}

static int check_files(adaline_error *error) {
    g_autofree char *checkpoint = adaline_unfinished_path(given->model);
    const cli_file named[] = {
        {CLI_INPUT, "--input", cli_signals.input},
        {CLI_INPUT, "--desired", cli_signals.desired},
        {CLI_INPUT, "--secondary", given->secondary},
        {CLI_INPUT, "--secondary-estimate", given->secondary_estimate},
        {CLI_OLD_MODEL, "--resume", given->resume},
        {CLI_MODEL, "-o", given->model},
        {CLI_MODEL, "a live filter's checkpoint", checkpoint},
        {CLI_REPORT, "--report", given->report},
        {CLI_STREAM, "--output", given->output},
        {CLI_STREAM, "--error", given->error},
    };
    /* A SigMF recording is two files, whichever of them names it. */
    cli_file files[2 * G_N_ELEMENTS(named)];
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        files[i] = named[i / 2];
        g_ptr_array_add(paths,
                        (i % 2 ? adaline_metadata_path : adaline_samples_path)(files[i].path));
        files[i].path = paths->pdata[i];
    }
    return cli_check_files(files, G_N_ELEMENTS(files), CLI_PRINTS_SUMMARY, error);
}

static void show_progress(const adaline_filter_tally *tally) {
    static gint64 last;
    gint64 now = g_get_monotonic_time();
    if (last && now - last < 5 * G_USEC_PER_SEC)
        return;
    if (last)
        cli_say("%" PRIu64 " samples so far; the error is %.1f dB down", tally->samples,
                adaline_curve_final_db(&tally->curve));
    last = now;
}

static int start(adaline_filter *filter, const adaline_pair *signals, adaline_backend *backend,
                 adaline_error *error) {
    adaline_filter_note_source(filter, signals);
    return adaline_filter_start(filter, backend, error);
}

static int start_on_host(adaline_filter **twin, const adaline_pair *signals, adaline_backend **host,
                         bool is_float, adaline_error *error) {
    int status = cli_make_filter(twin, signals, error);
    if (!status)
        status = adaline_backend_open_host(host, is_float, error);
    return status ? status : start(*twin, signals, *host, error);
}

static void catch_signals(void) {
    struct sigaction request = {.sa_handler = note_request, .sa_flags = SA_RESTART};
    sigaction(SIGUSR1, &request, NULL);
    sigaction(SIGUSR2, &request, NULL);
    cli_catch_interrupt();
    signal(SIGPIPE, SIG_IGN); /* a closed output is reported, and a closed log ends nothing */
    cli_end_input_on_interrupt(cli_signals.input);
    cli_end_input_on_interrupt(cli_signals.desired);
}

static int run(adaline_filter_job *job, adaline_filter *filter, adaline_error *error) {
    g_autoptr(adaline_backend) backend = NULL;
    g_autoptr(adaline_backend) host = NULL;
    g_autoptr(adaline_backend) reference = NULL;
    catch_signals();
    int status = cli_open_backend(&backend, error);
    /* A report shows fixed point beside double precision, so a twin runs in the other one. */
    if (!status && given->report)
        status = start_on_host(&job->twin, job->signals, &host, !backend->is_float, error);
    if (!status && given->model && backend->device && job->signals->has_pipe)
        status = start_on_host(&job->standby, job->signals, &reference, false, error);
    if (!status)
        status = start(filter, job->signals, backend, error);
    if (!status)
        status = adaline_filter_job_run(job, filter, error);
    if (!status && given->report)
        status = adaline_report_filter(&(adaline_filter_story){job->signals->input_name, filter,
                                                               job->twin, backend->is_float,
                                                               job->signals->format.sample_rate},
                                       given->report, error);
    if (!status && cli_interrupted == SIGHUP)
        status =
            adaline_fail(error, ADALINE_EINTERRUPTED,
                         "a hang-up ended the stream after %" PRIu64 " samples, which were kept",
                         adaline_filter_tally_of(filter)->samples);
    if (status)
        return status;
    cli_filter_summary(filter, backend, !cli_only_applies(adaline_filter_design_of(filter)));
    return ADALINE_OK;
}

int cli_filter(int argc, const char **argv, adaline_error *error) {
    g_autoptr(GArray) events = g_array_new(FALSE, FALSE, sizeof(adaline_filter_event));
    adaline_pair signals = {0};
    adaline_filter *filter = NULL;
    adaline_filter_job job = {.signals = &signals,
                              .stop = &cli_interrupted,
                              .toggles = &toggles,
                              .resets = &resets,
                              .note = cli_say,
                              .progress = show_progress};
    int status = cli_parse_filter(argc, argv, error);
    if (!status)
        status = check_files(error);
    if (!status)
        status = cli_read_paths(error);
    if (!status)
        status = cli_open_signals(&signals, error);
    if (!status)
        status = cli_make_filter(&filter, &signals, error);
    if (!status)
        status = cli_match_signals(&signals, filter, error);
    if (!status)
        status = cli_check_path_rates(signals.format.sample_rate, error);
    if (!status)
        status = cli_read_filter_job(&job, events, error);
    if (!status)
        status = run(&job, filter, error);
    adaline_pair_close(&signals);
    cli_forget_paths();
    adaline_filter_destroy(filter);
    adaline_filter_destroy(job.twin);
    adaline_filter_destroy(job.standby);
    return cli_conclude(status, error);
}
