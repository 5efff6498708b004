#include "host/library/fir_design.h"
#include "host/library/arguments.h"
#include "host/train/names.h"
#include "host/train/train.h"

#define HIGHEST_RATE 1e60

static int read_rule(adaline_filter_design *design, const char *name, adaline_error *error) {
    if (!name)
        name = adaline_can_govern(design) ? "governed" : "nlms";
    return adaline_choose_rule(name, true, &design->rule, error);
}

static int read_equaliser(adaline_filter_design *design, const adaline_fir_design *given,
                          adaline_error *error) {
    design->equalise = given->equalise || given->symbols || given->samples_per_symbol ||
                       given->feedback_taps || given->blind;
    if (!design->equalise)
        return ADALINE_OK;
    const char *symbols = given->symbols ? given->symbols : given->is_complex ? "qpsk" : "bpsk";
    while (adaline_symbol_names[design->symbols] &&
           !g_str_equal(adaline_symbol_names[design->symbols], symbols))
        design->symbols++;
    if (!adaline_symbol_names[design->symbols])
        return adaline_fail(error, ADALINE_EUSAGE, "there are no `symbols` '%s'", symbols);
    design->per_symbol = MAX(given->samples_per_symbol, 1);
    design->feedback = given->feedback_taps;
    design->delay = adaline_equaliser_delay(design);
    design->blind = given->blind ? adaline_blind_symbols(design) : 0;
    return ADALINE_OK;
}

static int read_design(adaline_filter_design *design, const adaline_fir_design *given,
                       adaline_error *error) {
    *design = adaline_filter_default_design(given->taps);
    design->references = MAX(given->references, 1);
    design->is_complex = given->is_complex;
    design->ahead = given->ahead;
    design->rate = given->rate;
    design->leak = given->leak;
    design->update_delay = given->update_delay;
    design->secondary = given->secondary_taps;
    if (read_equaliser(design, given, error))
        return ADALINE_EUSAGE;
    if (given->delay || given->no_delay)
        adaline_set_signed_delay(design, given->delay);
    if (given->rate > HIGHEST_RATE)
        return adaline_fail(error, ADALINE_EUSAGE, "`rate` is too large");
    if (!given->secondary != !given->secondary_taps)
        return adaline_fail(error, ADALINE_EUSAGE, "`secondary` and `secondary_taps` go together");
    return read_rule(design, given->rule, error) ? ADALINE_EUSAGE
                                                 : adaline_filter_check_design(design, error);
}

static int check_samples(const char *name, const double *samples, size_t count,
                         adaline_error *error) {
    return adaline_check_numbers((adaline_numbers){name, samples, count, ADALINE_MAX_SAMPLE, false},
                                 error);
}

int adaline_check_signal(const adaline_filter *filter, const char *name, const double *samples,
                         size_t count, adaline_error *error) {
    const adaline_filter_source source = adaline_filter_source_of(filter);
    int status = check_samples(name, samples, count, error);
    if (!status && source.is_audio && source.fraction_bits == FILTER_AUDIO_BITS &&
        adaline_largest_magnitude(samples, count) > 1)
        return adaline_fail(
            error, ADALINE_EINPUT,
            "`%s` passes 1, which is full scale for `audio`: divide 16-bit samples by 32768", name);
    return status;
}

int adaline_filter_for(adaline_filter **filter, const adaline_fir_design *design,
                       adaline_error *error) {
    adaline_filter_design own = {0};
    if (adaline_require(design, "design", error) || read_design(&own, design, error))
        return ADALINE_EUSAGE;
    if (design->init && (own.is_complex || own.references > 1))
        return adaline_fail(error, ADALINE_EUSAGE, "`init` is for one real reference");
    if ((design->init && check_samples("init", design->init, own.taps, error)) ||
        (own.secondary && check_samples("secondary", design->secondary, own.secondary, error)))
        return ADALINE_EINPUT;
    if (own.secondary && adaline_largest_magnitude(design->secondary, own.secondary) == 0)
        return adaline_fail(error, ADALINE_EINPUT, "`secondary` is all zeros");
    *filter = adaline_filter_create(&own, design->init);
    if (own.secondary)
        adaline_filter_set_paths(*filter, design->secondary, design->secondary);
    if (design->audio)
        adaline_filter_set_source(
            *filter, (adaline_filter_source){.fraction_bits = FILTER_AUDIO_BITS, .is_audio = true});
    return ADALINE_OK;
}
