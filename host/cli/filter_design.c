#include "host/cli/filter_design.h"
#include "host/cli/filter_options.h"
#include "host/cli/filter_paths.h"
#include "host/filter/findings.h"
#include "host/train/names.h"
#include "host/train/train.h"

#include <limits.h>

static const cli_filter_options *const given = &cli_filter_given;

enum { EQUALISER_SYMBOLS = 31 }; /* that its taps span, unless they are given */

bool cli_only_applies(const adaline_filter_design *design) {
    return !design->ahead && !design->equalise && !cli_signals.desired;
}

static int read_delay(adaline_filter_design *design, adaline_error *error) {
    long delay = adaline_signed_delay(design);
    int status =
        cli_integer("--delay", given->delay, -ADALINE_MAX_LAG, ADALINE_MAX_LAG, &delay, error);
    adaline_set_signed_delay(design, delay);
    return status;
}

/* The governor always keeps offsets from its learning. */
static bool suits_governor(const adaline_filter_design *design) {
    return adaline_can_govern(design) && !(given->offsets && design->offsets == ADALINE_NO);
}

static bool is_governed(const adaline_filter_design *design) {
    return adaline_filter_gain(design) == ADALINE_GAIN_GOVERNED;
}

static int read_rule(adaline_filter_design *design, adaline_error *error) {
    int chosen = design->rule;
    if (given->rule && adaline_choose_rule(given->rule, true, &chosen, error))
        return ADALINE_EUSAGE;
    if (chosen == design->rule)
        return ADALINE_OK;
    design->rule = chosen;
    design->rate = 0; /* one rule's rate means nothing to another */
    if (is_governed(design)) {
        design->guard = -1;
        design->textbook = false;
    }
    return ADALINE_OK;
}

/* The taps are rounded up to whole symbols. */
static int read_equaliser(adaline_filter_design *design, adaline_error *error) {
    design->equalise |= given->equalise || given->training || given->symbols || given->per_symbol ||
                        given->feedback || given->blind;
    if (cli_choice("--symbols", given->symbols, adaline_symbol_names, &design->symbols, error) ||
        cli_count("--samples-per-symbol", given->per_symbol, 1, ADALINE_MAX_SAMPLE_INPUTS,
                  &design->per_symbol, error) ||
        cli_count("--feedback-taps", given->feedback, 0, ADALINE_MAX_TAPS, &design->feedback,
                  error))
        return ADALINE_EUSAGE;
    if (design->equalise && design->taps == 0)
        design->taps = EQUALISER_SYMBOLS * design->per_symbol;
    design->taps =
        (design->taps + design->per_symbol - 1) / design->per_symbol * design->per_symbol;
    if (given->resume)
        return (design->blind ? given->training != NULL : given->blind)
                   ? cli_misuse(error, "a blind start and its length are for a new equaliser")
                   : ADALINE_OK;
    if (design->equalise)
        design->delay = adaline_equaliser_delay(design);
    design->blind = given->blind ? adaline_blind_symbols(design) : 0;
    return given->blind
               ? cli_count("--training", given->training, 1, LONG_MAX / 2, &design->blind, error)
               : ADALINE_OK;
}

/* What the design's own check cannot know: the options that were given, and the files. */
static int check_options(const adaline_filter_design *design, adaline_error *error) {
    if (cli_signals.desired && (design->ahead || design->blind))
        return adaline_fail(error, ADALINE_EUSAGE, "%s takes no --desired",
                            design->ahead ? "a predictor (--ahead)" : "a blind equaliser");
    if (!design->ahead && !design->blind && !cli_signals.desired && !given->resume)
        return cli_misuse(
            error, "give --desired; or --ahead to predict the input, or --blind to equalise it");
    if (cli_only_applies(design) && (!given->output || given->error || given->report ||
                                     given->model || given->freeze || given->reset))
        return cli_misuse(error,
                          "give --desired; or only --output, to apply the saved taps as they are");
    if (given->changes && (!design->ahead || given->resume))
        return cli_misuse(error, "--changes is for a new predictor (--ahead)");
    if (given->offsets && (design->ahead || given->resume))
        return cli_misuse(error, "--offsets is for a new filter with --desired");
    if (is_governed(design) && adaline_can_govern(design) && !suits_governor(design))
        return cli_misuse(error, "--rule governed takes no --offsets keep");
    if (design->taps == 0)
        return cli_misuse(error, "--taps is missing");
    if (adaline_filter_check_design(design, error))
        return ADALINE_EUSAGE;
    return given->guard && adaline_filter_gain(design) != ADALINE_GAIN_NORMALISED
               ? cli_misuse(error, "--guard is for --rule nlms")
               : ADALINE_OK;
}

/* Lays the options that were given over `design`. */
static int read_design(adaline_filter_design *design, adaline_error *error) {
    if (read_rule(design, error) ||
        cli_choice("--changes", given->changes, (const char *const[]){"no", "yes", NULL},
                   &design->changes, error) ||
        cli_choice("--offsets", given->offsets, (const char *const[]){"keep", "remove", NULL},
                   &design->offsets, error))
        return ADALINE_EUSAGE;
    design->textbook |= given->textbook;
    if (cli_count("--taps", given->taps, 1, ADALINE_MAX_TAPS, &design->taps, error) ||
        read_equaliser(design, error) || read_delay(design, error) ||
        cli_count("--update-delay", given->update_delay, 0, ADALINE_MAX_UPDATE_DELAY,
                  &design->update_delay, error) ||
        cli_count("--ahead", given->ahead, 1, ADALINE_MAX_LAG, &design->ahead, error) ||
        cli_real("--rate", given->rate, 1e-60, 1e60, &design->rate, error) ||
        cli_real("--guard", given->guard, 0, 65536, &design->guard, error) ||
        cli_real("--leak", given->leak, 0, ADALINE_MAX_LEAK, &design->leak, error))
        return ADALINE_EUSAGE;
    design->secondary = MAX(design->secondary, cli_path_taps());
    if (!given->rule && is_governed(design) && !suits_governor(design))
        design->rule = ADALINE_RULE_NLMS;
    return check_options(design, error);
}

static int create_filter(adaline_filter **filter, const adaline_pair *signals,
                         adaline_error *error) {
    g_auto(GStrv) words = g_strsplit(given->init ? given->init : "", ",", -1);
    size_t count = g_strv_length(words);
    adaline_filter_design design = adaline_filter_default_design(count);
    design.references = signals->references;
    design.is_complex = signals->format.is_complex;
    if (read_design(&design, error))
        return ADALINE_EUSAGE;
    if (design.equalise && !given->symbols &&
        adaline_reader_info_of(signals->desired ? signals->desired : signals->input)
            ->format.is_complex)
        design.symbols = ADALINE_SYMBOLS_QPSK;
    if (given->init && (design.is_complex || design.references > 1))
        return cli_misuse(error, "--init is for one real reference");
    if (given->init && count != design.taps)
        return adaline_fail(error, ADALINE_EUSAGE, "--init has %zu taps, and the filter has %zu",
                            count, design.taps);
    g_autofree double *taps = g_new(double, count);
    for (size_t i = 0; i < count; i++)
        if (cli_real("each tap of --init", g_strstrip(words[i]), -ADALINE_MAX_SAMPLE,
                     ADALINE_MAX_SAMPLE, &taps[i], error))
            return ADALINE_EUSAGE;
    *filter = adaline_filter_create(&design, taps);
    cli_give_paths(*filter);
    return ADALINE_OK;
}

static int resume_filter(adaline_filter **filter, adaline_error *error) {
    int status = adaline_filter_load(filter, given->resume, error);
    if (status)
        return status;
    adaline_filter *saved = *filter;
    adaline_filter_design old = *adaline_filter_design_of(saved), design = old;
    double headroom_db;
    if (read_design(&design, error) || cli_read_headroom(&headroom_db, error))
        return ADALINE_EUSAGE;
    g_autofree char *size = adaline_filter_size_words(&old);
    if (design.taps != old.taps || design.delay != old.delay ||
        design.input_delay != old.input_delay || design.ahead != old.ahead ||
        design.equalise != old.equalise || design.symbols != old.symbols ||
        design.per_symbol != old.per_symbol || design.feedback != old.feedback ||
        design.update_delay != old.update_delay || design.secondary != old.secondary)
        return adaline_fail(
            error, ADALINE_EINPUT,
            "%s is %s%s of %s with a delay of %ld, --ahead %zu and %zu secondary taps; "
            "--resume cannot change that",
            given->resume, old.equalise ? "an equaliser for " : "a plain filter",
            old.equalise ? adaline_symbol_names[old.symbols] : "", size, adaline_signed_delay(&old),
            old.ahead, old.secondary);
    cli_give_paths(saved);
    adaline_filter_redesign(saved, &design);
    if (cli_only_applies(&design))
        adaline_filter_only_apply(saved);
    if (given->fixed)
        adaline_filter_fix(saved, headroom_db);
    else if (given->new_stream || cli_only_applies(&design)) {
        *filter = adaline_filter_renewed(saved);
        adaline_filter_destroy(saved);
    }
    return ADALINE_OK;
}

int cli_make_filter(adaline_filter **filter, const adaline_pair *signals, adaline_error *error) {
    return given->resume ? resume_filter(filter, error) : create_filter(filter, signals, error);
}
