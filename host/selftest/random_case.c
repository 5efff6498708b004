#include "host/selftest/random_case.h"

#include "model/unsupervised.h"
#include "model/vector.h"

#include <glib.h>
#include <stdlib.h>
#include <sys/param.h>

#define SET(name, value) (settings->reg[ADALINE_REG_##name] = (uint16_t)(value))
#define GET(name) (settings->reg[ADALINE_REG_##name])

random_dice dice_seeded(uint32_t seed) {
    uint64_t mixed = (seed + 1ULL) * 0x9E3779B97F4A7C15ULL;
    return (random_dice){
        {(uint16_t)(mixed >> 16), (uint16_t)(mixed >> 32), (uint16_t)(mixed >> 48)}};
}

int32_t roll(random_dice *dice, int32_t least, int32_t most) {
    return least + (int32_t)(erand48(dice->state) * ((double)most - least + 1));
}

bool one_in(random_dice *dice, int32_t count) {
    return roll(dice, 1, count) == 1;
}

void roll_governor(random_dice *dice, int32_t *variables) {
#define VARIABLE(name) variables[ADALINE_GOVERNOR_##name]
    int32_t usual_bits = roll(dice, 3, 28);
    for (size_t i = 0; i < ADALINE_GOVERNOR_VARIABLES; i++) {
        int32_t bits = one_in(dice, 4) ? roll(dice, 0, 28) : usual_bits - roll(dice, 0, 2);
        variables[i] = roll(dice, 0, 1 << bits);
    }
    int32_t *signals[] = {&VARIABLE(INPUT_MEAN),   &VARIABLE(LAST_INPUT), &VARIABLE(REBUILT_INPUT),
                          &VARIABLE(LAST_TARGET),  &VARIABLE(ESTIMATE),   &VARIABLE(TARGET_OFFSET),
                          &VARIABLE(INPUT_OFFSET), &VARIABLE(TARGET_MEAN)};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++)
        *signals[i] *= roll(dice, -1, 1);
    VARIABLE(AGE) = 1 << roll(dice, 2, 14);
    VARIABLE(AGE) += one_in(dice, 2) * ADALINE_REVIEW_PERIOD;
    VARIABLE(AGE) -= roll(dice, 0, 3);
    VARIABLE(OVERFLOWS) = roll(dice, 0, 2) * ADALINE_MOST_OVERFLOWS / 2;
    VARIABLE(UNREST) = one_in(dice, 2) ? -1 : roll(dice, 0, 1) * ADALINE_MOST_UNREST;
    VARIABLE(FADE) = roll(dice, 0, ADALINE_FULL_FADE);
    VARIABLE(CAUTION) = roll(dice, 0, ADALINE_MOST_CAUTION);
    VARIABLE(CAUTION) >>= roll(dice, 0, 4);
    VARIABLE(CLAMPED) = one_in(dice, 3);
    VARIABLE(PHASE) = ADALINE_REVIEW_PERIOD - roll(dice, 1, 3);
    int32_t streak = roll(dice, -8, 8);
    VARIABLE(STREAK) = MAX(1 - ADALINE_VERDICT_STREAK, MIN(streak, ADALINE_LONG_STREAK - 1));
    VARIABLE(SHIFT) = roll(dice, ADALINE_LEAST_GOVERNED_SHIFT, 15);
    VARIABLE(EMPHASIS) = roll(dice, 0, ADALINE_FULL_EMPHASIS);
#undef VARIABLE
}

/* One roll to an expression, or the compiler would choose their order and so a seed's case. */
static int32_t roll_near_words(random_dice *dice, int32_t lanes) {
    int32_t words = roll(dice, 1, 3);
    return words * lanes + roll(dice, -2, 1);
}

/* Mostly small, often beside a word's end, and sometimes as large as can be. */
static int32_t roll_size(random_dice *dice, int32_t lanes, int32_t most) {
    int32_t kind = roll(dice, 0, 15);
    int32_t size = kind < 5    ? roll(dice, 1, 4)
                   : kind < 9  ? roll_near_words(dice, lanes)
                   : kind < 13 ? roll(dice, 1, 6 * lanes + 8)
                   : kind < 15 ? roll(dice, 1, most)
                               : most;
    return MAX(1, MIN(size, most));
}

static void roll_vector_filter(random_dice *dice, int32_t lanes, adaline_settings *settings) {
    bool filtered_x = adaline_rule_of(settings)->error == ADALINE_ERROR_MEASURED;
    SET(LAYERS, filtered_x || one_in(dice, 2) ? 2 : 1);
    SET(NEURONS1, 1);
    SET(COMPLEX, !filtered_x && one_in(dice, 2));
    SET(EXTRA_INPUTS, filtered_x || one_in(dice, 2) ? 0 : roll_size(dice, 1, 7));
    SET(UPDATE_DELAY, filtered_x || one_in(dice, 2) ? 0 : roll_size(dice, 1, 63));
    SET(SYMBOLS, one_in(dice, 3) ? ADALINE_SYMBOLS_MODULUS : roll(dice, 0, ADALINE_SYMBOLS_QAM64));
    SET(INPUTS, roundup(GET(INPUTS), adaline_entering_values(settings)));
    size_t second = (size_t)roll_size(dice, lanes, 16 * lanes);
    SET(SECOND_INPUTS, roundup(second, adaline_parts(settings)));
    if (GET(DELAY) > 1 && one_in(dice, 2))
        GET(DELAY) /= 2;
}

static void roll_shape(random_dice *dice, const adaline_capacity *capacity,
                       adaline_settings *settings) {
    int32_t lanes = (int32_t)capacity->lanes;
    const adaline_rule_traits *rule = adaline_rule_of(settings);
    bool filter = adaline_is_filter(settings);
    bool networks = rule->input == ADALINE_INPUT_LAYERS &&
                    (capacity->rules & adaline_rules_with_pass(ADALINE_PASS_BACK));
    bool layered = networks && (adaline_rule_has_pass(rule, ADALINE_PASS_BACK) ? !one_in(dice, 8)
                                                                               : one_in(dice, 4));
    int32_t layers = layered ? roll(dice, 2, 4) : 1;

    SET(LAYERS, layers);
    SET(INPUTS, roll_size(dice, lanes,
                          MIN(ADALINE_MAX_INPUTS, (int32_t)capacity->input_words * lanes -
                                                      (rule->input == ADALINE_INPUT_LAYERS))));
    for (int32_t layer = 0; layer < 4; layer++)
        settings->reg[ADALINE_REG_NEURONS0 + layer] =
            (uint16_t)roll_size(dice, lanes, (int32_t)capacity->weight_words);
    if (filter)
        SET(NEURONS0, 1 + adaline_is_governed(settings));
    if (adaline_is_vector_filter(settings))
        roll_vector_filter(dice, lanes, settings);

    uint16_t *outputs = &settings->reg[ADALINE_REG_NEURONS0 + layers - 1];
    int32_t group = rule->error == ADALINE_ERROR_MADALINE ? roll(dice, 1, *outputs) : 1;
    if (rule->gain == ADALINE_GAIN_NEIGHBOURLY) {
        group = roll_size(dice, 2, *outputs);
        *outputs = (uint16_t)(one_in(dice, 2) ? *outputs : group * roll(dice, 1, 6));
    }
    SET(GROUP, group);
    do
        SET(TARGETS, roll(dice, 0, ADALINE_TARGETS_VALUES));
    while (!(rule->targets >> GET(TARGETS) & 1));
    SET(BALANCE, adaline_has_classes(settings) && one_in(dice, 3));
    bool binary = GET(TARGETS) == ADALINE_TARGETS_BINARY;
    *outputs = (uint16_t)(binary ? group : *outputs / group * group);
    SET(FIRST_CLASS, binary ? 1 : one_in(dice, 2) ? 0 : roll(dice, 0, 4096 - *outputs / group));
    SET(HIDDEN_ACTIVATION, roll(dice, 0, ADALINE_ACTIVATION_SIGMOID));
    SET(OUTPUT_ACTIVATION,
        networks && !rule->linear ? roll(dice, 0, ADALINE_ACTIVATION_SIGMOID) : 0);
}

/* How the values of one array are drawn. */
typedef struct {
    int32_t bits, size_bits, extremes_one_in;
    bool coarse; /* few distinct values, so that nets tie and meet thresholds exactly */
} spread;

static int32_t roll_value(random_dice *dice, const spread *how) {
    int32_t top = (1 << (how->bits - 1)) - 1, size = 1 << (how->size_bits - 1);
    if (how->extremes_one_in && one_in(dice, how->extremes_one_in))
        return how->extremes_one_in == 1 || one_in(dice, 2) ? -top - 1 : top;
    return how->coarse ? roll(dice, -2, 1) * (size / 2) : roll(dice, -size, size - 1);
}

static spread roll_spread(random_dice *dice, int32_t bits, bool wild, bool coarse) {
    int32_t size_bits = wild ? roll(dice, 2, bits) : bits - roll(dice, 3, 5);
    return (spread){bits, size_bits, wild && one_in(dice, 2) ? roll(dice, 1, 6) : 0, coarse};
}

static void roll_numbers(random_dice *dice, const adaline_capacity *capacity, bool wild,
                         adaline_settings *settings) {
    bool nlms = adaline_rule_of(settings)->gain == ADALINE_GAIN_NORMALISED;
    SET(BIAS, wild ? roll(dice, 0, 32767) : 4096);
    SET(UNIT, wild ? roll(dice, 0, 32767) : 4096);
    int32_t threshold = wild ? roll(dice, 0, 32767) : roll(dice, 0, 4) * 1024;
    SET(THRESHOLD, wild ? threshold >> roll(dice, 0, 12) : threshold);
    int32_t least_shift = adaline_is_governed(settings) ? ADALINE_LEAST_GOVERNED_SHIFT : 0;
    SET(NET_SHIFT, wild ? roll(dice, least_shift, 15) : roll(dice, 12, 15));
    SET(RATE, roll(dice, wild ? 0 : 128, 255));
    SET(RATE_SHIFT, wild ? roll(dice, 0, 63) : nlms ? roll(dice, 0, 8) : roll(dice, 12, 24));
    SET(DELAY, one_in(dice, 2) ? 0 : roll_size(dice, 2, (int32_t)capacity->max_delay + 1) - 1);
    SET(EPSILON_SHIFT, roll(dice, 0, wild ? 45 : 24));
    SET(GUARD, roll(dice, 0, 12));
    bool decays = capacity->features >> ADALINE_FEATURE_DECAY & 1 && one_in(dice, 3);
    SET(DECAY, decays ? roll_size(dice, 64, 1023) : 0);
    SET(DECAY_GAP, one_in(dice, 4) ? roll(dice, 0, 255) : roll(dice, 0, 3));
}

static void roll_unsupervised_numbers(random_dice *dice, bool wild, adaline_settings *settings) {
    bool art = adaline_is_art(settings);
    SET(NET_SHIFT, one_in(dice, 2) ? 0 : roll(dice, 0, wild ? 15 : 2));
    SET(RATE_SHIFT, one_in(dice, 8) ? roll(dice, 0, 63) : roll(dice, 0, wild ? 15 : 4));
    int32_t radius = one_in(dice, 8) ? roll(dice, 0, 32767) : roll(dice, 0, art ? 16384 : 4);
    SET(RADIUS, art && one_in(dice, 3) ? MAX(radius / 2048 * 2048 - 1, 0) : radius);
    SET(NEIGHBOUR_SHIFT, roll(dice, 0, 7));
    int32_t noise = roll(dice, 0, 16383);
    SET(NOISE_FLOOR, noise >> roll(dice, wild ? 0 : 3, 8));
}

/* ART starts with some of its units in use, and most of its samples resemble an earlier one. */
static void suit_art(random_dice *dice, random_case *made) {
    const adaline_settings *settings = &made->settings;
    size_t width = GET(INPUTS), used = (size_t)roll(dice, 0, MIN(GET(NEURONS0), 6)) * width;
    if (one_in(dice, 4))
        used = (GET(NEURONS0) - (size_t)one_in(dice, 2)) * width;
    for (size_t i = 0; i < adaline_weight_count(settings); i++)
        if (i >= used || adaline_rule_of(settings)->error == ADALINE_ERROR_OVERLAP)
            made->weights[i] = (made->weights[i] & 255) +
                               (i < used && made->weights[i] > 0 ? 256 * ADALINE_ART_ONE : 0);
    int16_t *inputs = (int16_t *)made->samples.inputs;
    for (size_t k = 1; k < made->samples.count; k++) {
        size_t like = (size_t)roll(dice, 0, (int32_t)k);
        for (size_t i = 0; i < width; i++)
            if (!one_in(dice, 6))
                inputs[k * width + i] = inputs[like * width + i];
    }
}

static int16_t roll_target(random_dice *dice, const adaline_settings *settings,
                           const spread *values) {
    if (!adaline_has_classes(settings) || adaline_is_unsupervised(settings))
        return (int16_t)roll_value(dice, values);
    int32_t classes = (int32_t)adaline_output_count(settings) / GET(GROUP);
    int32_t target = GET(FIRST_CLASS) + roll(dice, -1, classes - 1);
    if (GET(BALANCE))
        target ^= roll(dice, 0, one_in(dice, 4) ? 15 : 2) << 12;
    return (int16_t)(one_in(dice, 8) ? target ^ 1 << roll(dice, 0, 15) : target);
}

adaline_settings shaped_settings(enum adaline_rule rule, const uint16_t *sizes) {
    adaline_settings settings = adaline_settings_default();
    settings.reg[ADALINE_REG_RULE] = (uint16_t)rule;
    settings.reg[ADALINE_REG_TARGETS] =
        adaline_is_filter(&settings) ? ADALINE_TARGETS_VALUE : ADALINE_TARGETS_CLASS;
    settings.reg[ADALINE_REG_INPUTS] = sizes[0];
    for (uint16_t layer = 0; sizes[layer + 1]; layer++) {
        settings.reg[ADALINE_REG_NEURONS0 + layer] = sizes[layer + 1];
        settings.reg[ADALINE_REG_LAYERS] = layer + 1;
    }
    return settings;
}

adaline_settings vector_settings(enum adaline_rule rule, uint16_t inputs, uint16_t parts,
                                 uint16_t taps, uint16_t second_taps) {
    uint16_t sizes[] = {(uint16_t)(inputs * parts * taps), 1, second_taps != 0, 0};
    adaline_settings settings = shaped_settings(rule, sizes);
    settings.reg[ADALINE_REG_EXTRA_INPUTS] = inputs - 1;
    settings.reg[ADALINE_REG_COMPLEX] = parts == 2;
    settings.reg[ADALINE_REG_SECOND_INPUTS] = (uint16_t)(parts * second_taps);
    return settings;
}

random_case random_case_of_rule(random_dice *dice, const adaline_capacity *capacity, unsigned rule,
                                size_t clocks) {
    random_case made = {.settings = adaline_settings_default()};
    adaline_settings *settings = &made.settings;
    SET(RULE, rule);
    bool wild = one_in(dice, 2), coarse = one_in(dice, 5);
    roll_numbers(dice, capacity, wild, settings);
    if (adaline_is_unsupervised(settings))
        roll_unsupervised_numbers(dice, wild, settings);
    do
        roll_shape(dice, capacity, settings);
    while (adaline_check_fit(capacity, settings, NULL));

    size_t weights = adaline_weight_count(settings), width = adaline_sample_width(settings);
    spread weight_spread = roll_spread(dice, 24, wild, coarse);
    made.weights = g_new(int32_t, weights);
    for (size_t i = 0; i < weights; i++)
        made.weights[i] = roll_value(dice, &weight_spread);

    size_t each = 2 * weights / capacity->lanes + width + 40, count = clocks / each + 3;
    if (adaline_is_vector_filter(settings))
        count = clocks / (2 * each + 60 * width) + GET(UPDATE_DELAY) + 6;
    if (adaline_is_art(settings))
        count = clocks / (each + 500) + 6;
    if (adaline_is_governed(settings)) {
        count = clocks / (each + 400) + 6;
        made.has_governor = !one_in(dice, 4);
        roll_governor(dice, made.governor);
    }
    int16_t *inputs = g_new(int16_t, count * width);
    int16_t *targets = g_new(int16_t, count);
    spread input_spread = roll_spread(dice, 16, wild, coarse);
    spread target_spread = roll_spread(dice, 16, wild, coarse);
    for (size_t i = 0; i < count * width; i++)
        inputs[i] = (int16_t)roll_value(dice, &input_spread);
    for (size_t i = 0; i < count; i++)
        targets[i] = roll_target(dice, settings, &target_spread);
    made.samples = (adaline_samples){inputs, targets, count};
    if (adaline_is_art(settings))
        suit_art(dice, &made);
    return made;
}

unsigned random_rule(random_dice *dice, const adaline_capacity *capacity) {
    unsigned rule;
    do
        rule = (unsigned)roll(dice, 0, ADALINE_RULE_COUNT - 1);
    while (!(capacity->rules >> rule & 1));
    return rule;
}

random_case random_case_create(random_dice *dice, const adaline_capacity *capacity, size_t clocks) {
    return random_case_of_rule(dice, capacity, random_rule(dice, capacity), clocks);
}

void push_to_extremes(random_dice *dice, random_case *made) {
    const spread word = {16, 16, 2, true}, weight = {24, 24, 2, true};
    adaline_settings *settings = &made->settings;
    SET(BIAS, 32767);
    SET(UNIT, 32767);
    SET(RATE, 255);
    SET(RATE_SHIFT, roll(dice, 0, 12));
    for (size_t i = 0; i < adaline_weight_count(settings); i++)
        made->weights[i] = roll_value(dice, &weight);
    for (size_t i = 0; i < made->samples.count * adaline_sample_width(settings); i++)
        ((int16_t *)made->samples.inputs)[i] = (int16_t)roll_value(dice, &word);
    for (size_t i = 0; i < made->samples.count; i++)
        ((int16_t *)made->samples.targets)[i] = roll_target(dice, settings, &word);
    if (adaline_is_art(settings))
        suit_art(dice, made);
}

void random_case_destroy(random_case *made) {
    free(made->weights);
    free((void *)made->samples.inputs);
    free((void *)made->samples.targets);
}
