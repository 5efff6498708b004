#include "host/signal/pair.h"

#include <math.h>
#include <string.h>

enum { MOST_RAW_CHANNELS = 64 };

static int highest_channel(const char *list) {
    g_auto(GStrv) words = g_strsplit(list ? list : "", ",", -1);
    guint64 highest = 0, number;
    for (char **word = words; *word; word++)
        if (g_ascii_string_to_unsigned(g_strstrip(*word), 10, 1, MOST_RAW_CHANNELS, &number, NULL))
            highest = MAX(highest, number);
    return (int)highest;
}

/* Raw samples do not say how many channels they have. A list of references, or one pipe for both
 * signals, is taken to name the last. */
static int open_readers(adaline_pair *pair, const adaline_pair_options *options, bool interleaved,
                        adaline_error *error) {
    const bool shared = options->desired && strcmp(options->input, options->desired) == 0;
    const bool several = options->input_channel && strchr(options->input_channel, ',');
    const int highest = MAX(highest_channel(options->input_channel),
                            shared ? highest_channel(options->desired_channel) : 0);
    adaline_reader_options reading = {
        .encoding = options->encoding,
        .raw_channels = MAX(several ? highest : 0, 1 + interleaved),
        .has_columns = options->input_channel || (shared && options->desired_channel),
        .table = options->table,
        .notes = pair->notes,
    };
    int status = adaline_reader_open(&pair->input, options->input, reading, error);
    reading.has_columns = options->desired_channel;
    reading.raw_channels = 1;
    if (shared)
        pair->desired = pair->input;
    else if (!status && options->desired)
        status = adaline_reader_open(&pair->desired, options->desired, reading, error);
    return status;
}

static int choose_references(adaline_pair *pair, const char *list, adaline_error *error) {
    g_auto(GStrv) names = list && *list ? adaline_reader_split(pair->input, list) : NULL;
    pair->references = names ? g_strv_length(names) : 1;
    if (pair->references > ADALINE_MAX_REFERENCES)
        return adaline_fail(error, ADALINE_EUSAGE, "--input-channel takes at most %d channels",
                            ADALINE_MAX_REFERENCES);
    int status = ADALINE_OK;
    for (size_t i = 0; !status && i < pair->references; i++)
        status = adaline_reader_choose(pair->input, names && names[1] ? g_strstrip(names[i]) : list,
                                       "--input-channel", &pair->input_channels[i], error);
    return status;
}

int adaline_pair_open(adaline_pair *pair, const adaline_pair_options *given, adaline_error *error) {
    adaline_pair_options options = *given;
    const bool interleaved =
        g_strcmp0(options.desired, "-") == 0 && strcmp(options.input, "-") == 0;
    if (interleaved && !options.input_channel && !options.desired_channel) {
        options.input_channel = "1";
        options.desired_channel = "2";
    }
    *pair = (adaline_pair){
        .limit = options.limit, .frames = 1, .notes = g_ptr_array_new_with_free_func(g_free)};
    int status = open_readers(pair, &options, interleaved, error);
    if (status)
        return status;

    /* The outputs are in the desired signal's units, so they follow its format. */
    const adaline_reader_info *input = adaline_reader_info_of(pair->input);
    const adaline_reader_info *desired =
        pair->desired ? adaline_reader_info_of(pair->desired) : input;
    pair->input_name = input->name;
    pair->desired_name = desired->name;
    pair->has_pipe = input->is_pipe || desired->is_pipe;
    pair->format = desired->format;
    if (options.encoding != ADALINE_ENCODING_AUDIO)
        pair->format.encoding = options.encoding;
    pair->format.sample_rate = options.sample_rate;
    pair->format.is_complex |= input->format.is_complex;
    status = choose_references(pair, options.input_channel, error);
    if (!status && pair->desired)
        status = adaline_reader_choose(pair->desired, options.desired_channel, "--desired-channel",
                                       &pair->desired_channel, error);
    return status;
}

/* The pair's rate is that of its samples. A file of symbols may bear the input's rate instead. */
int adaline_pair_match(adaline_pair *pair, size_t frames, bool as_complex, adaline_error *error) {
    if (frames > 1 && pair->desired == pair->input)
        return adaline_fail(
            error, ADALINE_EUSAGE,
            "with several samples to a symbol, --desired must be a file of its own");
    pair->frames = frames;
    pair->format.is_complex |= as_complex;
    const adaline_reader *const readers[] = {pair->input, pair->desired};
    const char *witness = "--sample-rate";
    int rate = pair->format.sample_rate;
    for (size_t i = 0; i < G_N_ELEMENTS(readers) && readers[i]; i++) {
        const adaline_reader_info *info = adaline_reader_info_of(readers[i]);
        const double own = info->format.sample_rate;
        if (own == 0 || (i > 0 && fabs(rate / (double)frames - own) < 1))
            continue;
        if (rate && rate != own)
            return adaline_fail(error, ADALINE_EINPUT,
                                "the sample rates differ: %s is %d Hz and %s is %.0f Hz", witness,
                                rate, info->name, own);
        rate = (int)fmin(rate || i == 0 ? own : own * (double)frames, INT_MAX);
        witness = info->name;
    }
    pair->format.sample_rate = (int)lround(rate / (double)frames);
    return ADALINE_OK;
}

int adaline_pair_read(adaline_pair *pair, size_t wanted, double *inputs, size_t *input_count,
                      double *desired, size_t *desired_count, adaline_error *error) {
    const size_t parts = 1 + (size_t)pair->format.is_complex;
    int status =
        adaline_reader_read(pair->input, wanted * pair->frames, pair->limit, input_count, error);
    *input_count /= pair->frames;
    *desired_count = pair->desired ? *input_count : 0;
    size_t matching = status ? *input_count : wanted;
    if (pair->desired && pair->desired != pair->input && matching > 0 &&
        adaline_reader_read(pair->desired, matching, pair->limit, desired_count, error)) {
        status = ADALINE_EINPUT;
        *input_count = MIN(*input_count, *desired_count);
    }
    for (size_t i = 0; i < pair->references; i++)
        adaline_reader_take(pair->input, pair->input_channels[i], *input_count * pair->frames,
                            parts, pair->references * parts, inputs + i * parts);
    if (pair->desired)
        adaline_reader_take(pair->desired, pair->desired_channel, *desired_count, parts, parts,
                            desired);
    memset(desired + *desired_count * parts, 0,
           (wanted - *desired_count) * parts * sizeof *desired);
    return status;
}

int adaline_pair_fraction_bits(const adaline_pair *pair) {
    int input = adaline_reader_info_of(pair->input)->fraction_bits;
    int desired = pair->desired ? adaline_reader_info_of(pair->desired)->fraction_bits : input;
    return (input > 0) == (desired > 0) && MIN(input, desired) >= 0 ? MAX(input, desired) : -1;
}

void adaline_pair_close(adaline_pair *pair) {
    if (pair->desired != pair->input)
        adaline_reader_close(pair->desired);
    adaline_reader_close(pair->input);
    g_clear_pointer(&pair->notes, g_ptr_array_unref);
    *pair = (adaline_pair){0};
}
