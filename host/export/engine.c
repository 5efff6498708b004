#include "host/export/engine.h"

#include "model/layout.h"
#include "model/vector.h"

#define SETTING(name) ((uint32_t)filter->settings.reg[ADALINE_REG_##name])

enum {
    SCALING_CLOCKS = 2,
    DECAY_CLOCKS = 12,
    MOST_UPDATE_DELAY = 63,
    BPSK_UNIT = 4096,
    COMPLEX_REACH = 1 << 22
};

static const char *beyond_lms(const adaline_lms *filter, bool changes) {
    const adaline_settings *settings = &filter->settings;
    const adaline_rule_traits *rule = adaline_rule_of(settings);
    if (rule->gain != ADALINE_GAIN_FIXED ||
        (rule->error != ADALINE_ERROR_DELTA && rule->error != ADALINE_ERROR_SYMBOL))
        return "this rule, only --rule lms";
    if (SETTING(LAYERS) > 1 || SETTING(EXTRA_INPUTS))
        return "several references, fractional spacing or feedback taps";
    if (filter->blind && SETTING(SYMBOLS) > ADALINE_SYMBOLS_QPSK)
        return "a blind start for qam16 or qam64, which has a stage as qpsk";
    if (SETTING(DECAY) || changes)
        return changes ? "a predictor of changes" : "a leak";
    if (SETTING(INPUTS) > ADALINE_LMS_MOST_WEIGHTS)
        return "more than 2048 real or 1024 complex taps";
    if (filter->decisions && !adaline_is_vector_filter(settings) && SETTING(UNIT) != BPSK_UNIT)
        return "a real BPSK equaliser with no update delay";
    for (size_t i = 0; SETTING(COMPLEX) && i < SETTING(INPUTS); i++)
        if (filter->weights[i] < -COMPLEX_REACH || filter->weights[i] >= COMPLEX_REACH)
            return "complex weights of more than 23 bits";
    return NULL;
}

static double lms_clocks(const adaline_lms *filter) {
    adaline_folding folding = adaline_lms_fold(filter);
    return (double)folding.clocks / folding.samples;
}

/* Sets the fewest multipliers that serve, or else returns false with those that are fastest. */
static bool fold_within(adaline_lms *filter, double clocks) {
    adaline_lms trial = *filter;
    filter->multipliers = 1;
    for (trial.multipliers = 1; trial.multipliers <= 4 * SETTING(INPUTS); trial.multipliers++) {
        if (lms_clocks(&trial) < lms_clocks(filter))
            *filter = trial;
        if (lms_clocks(filter) <= clocks)
            return true;
    }
    return false;
}

static int choose_lms(adaline_engine *engine, adaline_lms chosen, double clocks,
                      adaline_error *error) {
    const adaline_lms *filter = &chosen;
    if (!fold_within(&chosen, clocks)) {
        const double least = lms_clocks(&chosen);
        chosen.settings.reg[ADALINE_REG_RATE] =
            UINT8_MAX; /* the next run's may be as slow to apply */
        while (SETTING(UPDATE_DELAY) < MOST_UPDATE_DELAY && !fold_within(&chosen, clocks))
            chosen.settings.reg[ADALINE_REG_UPDATE_DELAY]++;
        return adaline_fail(error, ADALINE_ENOFIT,
                            "this filter takes %.4g clocks a sample, not %.4g, because it waits "
                            "for its own error; run the filter again with --update-delay %u",
                            least, clocks, SETTING(UPDATE_DELAY));
    }
    adaline_folding folding = adaline_lms_fold(filter);
    /* A complex tap's line has a third value, and a late update has a line of its own. */
    uint64_t line_bits = (SETTING(COMPLEX) ? 24U : 16U) * (SETTING(UPDATE_DELAY) ? 2U : 1U);
    *engine = (adaline_engine){.is_lms = true,
                               .size = chosen.multipliers,
                               .multipliers = folding.multipliers,
                               .clocks = lms_clocks(filter),
                               .latency = folding.latency + SCALING_CLOCKS,
                               .memory_bits = SETTING(INPUTS) * (24 + line_bits)};
    return ADALINE_OK;
}

/* These give the most that a sample takes on the core. tests/export/test_vectors.c times some. */
static uint32_t plain_clocks(const adaline_lms *filter, uint32_t words) {
    enum adaline_gain_kind gain = adaline_rule_of(&filter->settings)->gain;
    if (gain == ADALINE_GAIN_GOVERNED)
        return MAX(930, 4 * words + 480) + (SETTING(DECAY) ? 4 * words + 20 : 0);
    return words + (gain == ADALINE_GAIN_NORMALISED ? MAX(words, 53) : words) +
           (words < 4 ? 23 : 20) + (SETTING(DECAY) ? 2 * words + DECAY_CLOCKS : 0);
}

static uint32_t vector_clocks(const adaline_lms *filter, uint32_t words, uint32_t second_words) {
    /* Clocks beside those of the words. The normaliser takes its time for each value
     * that enters. */
    enum { SAMPLE = 12, VALUE = 2, PART = 26, FETCH = 4, PASS = 4, MODULUS = 38, NORMALISER = 54 };
    const adaline_rule_traits *rule = adaline_rule_of(&filter->settings);
    const uint32_t parts = 1 + SETTING(COMPLEX), shifts = parts * parts;
    const uint32_t inputs = 1 + SETTING(EXTRA_INPUTS), values = inputs * parts;
    const uint32_t banks = SETTING(UPDATE_DELAY) || rule->error == ADALINE_ERROR_MEASURED ? 2 : 1;
    uint32_t entering = inputs * (FETCH + shifts * (words + PASS));
    if (second_words)
        entering += FETCH + shifts * (second_words + PASS);
    uint32_t clocks = SAMPLE + (values + parts - 1) * VALUE + banks * entering +
                      parts * (2 * (words + second_words) + PART + (filter->blind ? MODULUS : 0));
    if (rule->gain == ADALINE_GAIN_NORMALISED && words < NORMALISER)
        clocks += values * (NORMALISER - words);
    return clocks + (SETTING(DECAY) ? 2 * words + DECAY_CLOCKS : 0);
}

static uint32_t core_clocks(const adaline_lms *filter, bool changes, uint32_t lanes) {
    enum { AROUND_CHANGES = 12 };
    const uint32_t words = (SETTING(INPUTS) + lanes - 1) / lanes;
    const uint32_t levels = lanes > 1 ? g_bit_storage(lanes - 1) : 0;
    if (!adaline_is_vector_filter(&filter->settings))
        return plain_clocks(filter, words) + levels + (changes ? AROUND_CHANGES : 0);
    return vector_clocks(filter, words, (SETTING(SECOND_INPUTS) + lanes - 1) / lanes) + 2 * levels;
}

static bool fits_core(const adaline_lms *filter, uint32_t lanes) {
    adaline_capacity core = adaline_largest_core(&filter->settings, lanes);
    return adaline_check_fit(&core, &filter->settings, NULL) == ADALINE_OK;
}

int adaline_choose_engine(adaline_engine *engine, const adaline_lms *filter, bool changes,
                          double clocks, adaline_error *error) {
    if (clocks < 1)
        return adaline_fail(error, ADALINE_ENOFIT, "the clock is slower than the samples");
    const char *why = beyond_lms(filter, changes);
    if (!why)
        return choose_lms(engine, *filter, clocks, error);
    uint32_t least = UINT32_MAX;
    for (uint32_t lanes = 1; lanes <= ADALINE_MOST_LANES; lanes++) {
        least = MIN(least, core_clocks(filter, changes, lanes));
        /* If no size holds the filter, sizing the largest says why. */
        if (core_clocks(filter, changes, lanes) <= clocks &&
            (fits_core(filter, lanes) || lanes == ADALINE_MOST_LANES)) {
            *engine = (adaline_engine){.why_core = why,
                                       .size = lanes,
                                       .multipliers = lanes,
                                       .clocks = core_clocks(filter, changes, lanes)};
            return ADALINE_OK;
        }
    }
    return adaline_fail(
        error, ADALINE_ENOFIT,
        "a sample has %.4g clocks, and the core needs up to %u; adaline_lms is faster, "
        "but does not take %s",
        clocks, least, why);
}

adaline_capacity adaline_largest_core(const adaline_settings *settings, uint32_t lanes) {
    return (adaline_capacity){.rules = adaline_rules_needed(settings),
                              .features = adaline_features_needed(settings),
                              .lanes = lanes,
                              .weight_words = ADALINE_MOST_WORDS,
                              .input_words = ADALINE_MOST_WORDS,
                              .max_delay = UINT16_MAX};
}
