#include "host/cli/filter_paths.h"
#include "host/cli/filter_options.h"

enum { ACTUAL, ESTIMATE, PATHS };

typedef struct {
    const char *name;
    double *taps; /* with zeros after them, up to ADALINE_MAX_TAPS */
    size_t count;
    int sample_rate;
} secondary_path;

static secondary_path paths[PATHS];

/* A saved filter's delay moves its taps; any that it puts before the output are left out. */
static int read_saved_filter(secondary_path *path, adaline_error *error) {
    adaline_filter *filter;
    int status = adaline_filter_load(&filter, path->name, error);
    if (status)
        return status;
    const adaline_filter_design design = *adaline_filter_design_of(filter);
    for (size_t tap = 0; tap < design.taps; tap++) {
        size_t lag = tap + design.input_delay - design.delay;
        if (tap + design.input_delay >= design.delay && lag <= ADALINE_MAX_TAPS) {
            path->taps[lag] = adaline_filter_taps(filter)[tap];
            path->count = lag + 1;
        }
    }
    path->sample_rate = adaline_filter_source_of(filter).sample_rate;
    adaline_filter_destroy(filter);
    if (design.ahead || design.equalise || design.secondary ||
        adaline_filter_shape_of(&design).width > 1)
        return adaline_fail(error, ADALINE_EINPUT,
                            "%s is no path: give a filter that identified one from one real input",
                            path->name);
    return ADALINE_OK;
}

static int read_signal(secondary_path *path, const char *option, adaline_error *error) {
    adaline_reader *reader;
    int channel = 0;
    int status = adaline_reader_open(
        &reader, path->name,
        (adaline_reader_options){.encoding = ADALINE_ENCODING_TABLE, .raw_channels = 1}, error);
    if (status)
        return status;
    const adaline_signal_format format = adaline_reader_info_of(reader)->format;
    adaline_error cause;
    if (format.is_complex || adaline_reader_choose(reader, NULL, option, &channel, &cause))
        status = adaline_fail(error, ADALINE_EINPUT,
                              "%s must be one column or channel of real taps, for %s", path->name,
                              option);
    if (!status)
        status = adaline_reader_read(reader, ADALINE_MAX_TAPS + 1, ADALINE_MAX_SAMPLE, &path->count,
                                     error);
    if (!status)
        adaline_reader_take(reader, channel, path->count, 1, 1, path->taps);
    path->sample_rate = format.sample_rate;
    adaline_reader_close(reader);
    return status;
}

static int read_path(secondary_path *path, const char *name, const char *option,
                     adaline_error *error) {
    if (!name)
        return ADALINE_OK;
    *path = (secondary_path){.name = name, .taps = g_new0(double, ADALINE_MAX_TAPS + 1)};
    bool is_model = !adaline_names_a_signal(name) && g_file_test(name, G_FILE_TEST_IS_REGULAR);
    int status = is_model ? read_saved_filter(path, error) : read_signal(path, option, error);
    while (path->count > 0 && path->taps[path->count - 1] == 0)
        path->count--;
    if (!status && (path->count == 0 || path->count > ADALINE_MAX_TAPS))
        return adaline_fail(error, ADALINE_EINPUT,
                            "%s: a path needs from 1 to %d taps, not all zero", name,
                            ADALINE_MAX_TAPS);
    return status;
}

int cli_read_paths(adaline_error *error) {
    const cli_filter_options *given = &cli_filter_given;
    int status = read_path(&paths[ACTUAL], given->secondary, "--secondary", error);
    return status ? status
                  : read_path(&paths[ESTIMATE], given->secondary_estimate, "--secondary-estimate",
                              error);
}

size_t cli_path_taps(void) {
    return MAX(paths[ACTUAL].count, paths[ESTIMATE].count);
}

int cli_check_path_rates(int sample_rate, adaline_error *error) {
    for (const secondary_path *path = paths; path < paths + PATHS; path++)
        if (sample_rate && path->sample_rate && path->sample_rate != sample_rate)
            return adaline_fail(error, ADALINE_EINPUT,
                                "the sample rates differ: %s is %d Hz and the signals are %d Hz",
                                path->name, path->sample_rate, sample_rate);
    return ADALINE_OK;
}

void cli_give_paths(adaline_filter *filter) {
    if (paths[ACTUAL].taps)
        adaline_filter_set_paths(filter, paths[ACTUAL].taps,
                                 paths[paths[ESTIMATE].taps ? ESTIMATE : ACTUAL].taps);
}

void cli_forget_paths(void) {
    for (size_t i = 0; i < PATHS; i++)
        g_clear_pointer(&paths[i].taps, g_free);
}
