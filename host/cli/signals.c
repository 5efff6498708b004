#include "host/cli/signals.h"
#include "host/cli/data.h"
#include "host/filter/findings.h"

#include <limits.h>

enum { DEFAULT_HEADROOM_DB = 6, MOST_HEADROOM_DB = 60 };

cli_signal_options cli_signals;

struct poptOption cli_signal_table[] = {
    CLI_TEXT("input", cli_signals.input, "the signal to filter; - is standard input", "X"),
    CLI_TEXT("desired", cli_signals.desired, "the signal that the output should match", "D"),
    CLI_TEXT("input-channel", cli_signals.input_channel,
             "X's channel or column: a number from 1, or a name; list several references", "C,..."),
    CLI_TEXT("desired-channel", cli_signals.desired_channel, "D's channel or column", "C"),
    CLI_TEXT("format", cli_signals.format,
             "of pipes and unknown names: audio, table, s16, f32, f64, cs16 or cf32", "NAME"),
    CLI_TEXT("sample-rate", cli_signals.sample_rate, "of tables and raw samples", "HZ"),
    CLI_TEXT("headroom", cli_signals.headroom,
             "a fixed or exported filter's room above the peaks that it has seen (default 6)",
             "DB"),
    POPT_TABLEEND,
};

static int read_options(adaline_pair_options *signals, adaline_error *error) {
    const cli_signal_options *given = &cli_signals;
    long sample_rate = 0;
    int encoding = ADALINE_ENCODING_AUDIO;
    if (cli_integer("--sample-rate", given->sample_rate, 1, INT_MAX, &sample_rate, error) ||
        cli_choice("--format", given->format, adaline_encoding_names, &encoding, error))
        return ADALINE_EUSAGE;
    *signals = (adaline_pair_options){.input = given->input,
                                      .desired = given->desired,
                                      .input_channel = given->input_channel,
                                      .desired_channel = given->desired_channel,
                                      .encoding = (enum adaline_encoding)encoding,
                                      .sample_rate = (int)sample_rate,
                                      .limit = ADALINE_MAX_SAMPLE};
    if (given->desired_channel && !given->desired)
        return adaline_fail(error, ADALINE_EUSAGE, "--desired-channel needs --desired");
    return cli_read_table_options(&signals->table, error);
}

int cli_open_signals(adaline_pair *signals, adaline_error *error) {
    adaline_pair_options options;
    int status = read_options(&options, error);
    return status ? status : adaline_pair_open(signals, &options, error);
}

int cli_match_signals(adaline_pair *signals, const adaline_filter *filter, adaline_error *error) {
    const adaline_filter_design *design = adaline_filter_design_of(filter);
    if (signals->format.is_complex && !design->is_complex)
        return adaline_fail(error, ADALINE_EINPUT,
                            "the filter is real, and the signals are complex");
    if (signals->references != design->references)
        return adaline_fail(error, ADALINE_EINPUT,
                            "the filter has %zu references, and --input-channel gives %zu",
                            design->references, signals->references);
    int status = adaline_pair_match(signals, design->per_symbol, design->is_complex, error);
    int learned = adaline_filter_source_of(filter).sample_rate, rate = signals->format.sample_rate;
    if (!status && learned && rate && learned != rate)
        return adaline_fail(error, ADALINE_EINPUT,
                            "the sample rates differ: the filter learned at %d Hz and %s is %d Hz",
                            learned, signals->input_name, rate);
    return status;
}

int cli_read_headroom(double *db, adaline_error *error) {
    *db = DEFAULT_HEADROOM_DB;
    return cli_real("--headroom", cli_signals.headroom, 0, MOST_HEADROOM_DB, db, error);
}

void cli_note_filter(const adaline_filter *filter) {
    g_autoptr(GPtrArray) notes = adaline_filter_notes(filter);
    for (size_t i = 0; i < notes->len; i++)
        cli_say("%s", (char *)notes->pdata[i]);
}
