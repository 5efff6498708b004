#include "host/selftest/selftest.h"

#include "model/unsupervised.h"
#include "model/vector.h"

#include <glib.h>
#include <math.h>

enum { FRACTION_BITS = 12, ONE = 1 << FRACTION_BITS, CLASSES = 3, LAYER_SAMPLES = 13 };

/* Between them, the rules use every line, the late update and both kinds of decision. */
static void shape_vector_filter(const adaline_rule_traits *traits, uint16_t *reg) {
    reg[ADALINE_REG_LAYERS] = 2;
    reg[ADALINE_REG_SECOND_INPUTS] = 4;
    if (traits->error == ADALINE_ERROR_MEASURED)
        return;
    bool blind = traits->gain == ADALINE_GAIN_FIXED;
    reg[ADALINE_REG_INPUTS] = (uint16_t)(reg[ADALINE_REG_INPUTS] / 4 * 4 + 4);
    reg[ADALINE_REG_COMPLEX] = reg[ADALINE_REG_EXTRA_INPUTS] = 1;
    reg[ADALINE_REG_DELAY] /= 2;
    reg[ADALINE_REG_UPDATE_DELAY] = blind ? 2 : 0;
    reg[ADALINE_REG_TARGETS] = ADALINE_TARGETS_DECISION;
    reg[ADALINE_REG_SYMBOLS] = blind ? ADALINE_SYMBOLS_MODULUS : ADALINE_SYMBOLS_QAM16;
}

/* A map's neighbourhood meets every edge, and ART fills its units. */
static void shape_unsupervised(adaline_setup *setup) {
    uint16_t *reg = setup->settings.reg;
    if (adaline_is_art(&setup->settings)) {
        adaline_setup_format(
            setup, (adaline_format){ADALINE_ART_BITS, ADALINE_ART_BITS, ADALINE_ART_BITS});
        adaline_setup_vigilance(setup, 0.8);
        adaline_setup_noise_floor(setup, 0.2 / sqrt(reg[ADALINE_REG_INPUTS]));
    } else {
        reg[ADALINE_REG_NEURONS0] = 6;
        reg[ADALINE_REG_GROUP] = reg[ADALINE_REG_RADIUS] = 2;
        reg[ADALINE_REG_NEIGHBOUR_SHIFT] = 1;
    }
    adaline_setup_rate(setup, 0.3);
}

/* ART starts with one cluster, which its first sample matches and changes in every lane. */
static void seed_art(const adaline_settings *settings, double *weights, int16_t *first_sample) {
    const size_t inputs = settings->reg[ADALINE_REG_INPUTS];
    const bool binary = adaline_rule_of(settings)->error == ADALINE_ERROR_OVERLAP;
    for (size_t i = 0; i < adaline_weight_count(settings); i++)
        weights[i] = i >= inputs ? 0 : binary ? 1 : 0.9 / sqrt((double)inputs);
    for (size_t i = 0; i < inputs; i++)
        first_sample[i] = binary && i + 2 < inputs ? 0 : ONE;
}

static adaline_setup case_setup(enum adaline_rule rule, const adaline_capacity *capacity) {
    const uint32_t lanes = capacity->lanes;
    adaline_setup setup = {.settings = adaline_settings_default()};
    uint16_t *reg = setup.settings.reg;
    reg[ADALINE_REG_RULE] = (uint16_t)rule;
    /* Each row fills one word and starts another, so that all lanes and some padding take part. */
    reg[ADALINE_REG_INPUTS] = (uint16_t)(lanes + 2);
    reg[ADALINE_REG_NEURONS0] = CLASSES;
    const adaline_rule_traits *traits = adaline_rule_numbered(rule);
    if (traits->error == ADALINE_ERROR_MADALINE) {
        reg[ADALINE_REG_GROUP] = 2;
        reg[ADALINE_REG_NEURONS0] = 2 * CLASSES;
    } else if (adaline_rule_has_pass(traits, ADALINE_PASS_BACK)) {
        reg[ADALINE_REG_LAYERS] = 2;
        reg[ADALINE_REG_NEURONS0] = 4;
        reg[ADALINE_REG_NEURONS1] = CLASSES;
        reg[ADALINE_REG_HIDDEN_ACTIVATION] = ADALINE_ACTIVATION_TANH;
        reg[ADALINE_REG_OUTPUT_ACTIVATION] =
            traits->linear ? ADALINE_ACTIVATION_LINEAR : ADALINE_ACTIVATION_SIGMOID;
    } else if (adaline_is_filter(&setup.settings)) {
        reg[ADALINE_REG_NEURONS0] = traits->gain == ADALINE_GAIN_GOVERNED ? 2 : 1;
        reg[ADALINE_REG_TARGETS] = ADALINE_TARGETS_VALUE;
        reg[ADALINE_REG_DELAY] = (uint16_t)MIN(3, capacity->max_delay);
        reg[ADALINE_REG_EPSILON_SHIFT] = 16;
        reg[ADALINE_REG_GUARD] = 2;
    }
    if (adaline_is_vector_filter(&setup.settings))
        shape_vector_filter(traits, reg);
    if (capacity->features >> ADALINE_FEATURE_DECAY & 1) {
        reg[ADALINE_REG_DECAY] = 100;
        reg[ADALINE_REG_DECAY_GAP] = 4;
    }
    adaline_setup_format(&setup, (adaline_format){FRACTION_BITS, FRACTION_BITS, FRACTION_BITS});
    adaline_setup_rate(&setup, traits->gain == ADALINE_GAIN_NORMALISED ? 0.3 : 0.7 / (lanes + 2));
    if (adaline_is_unsupervised(&setup.settings))
        shape_unsupervised(&setup);
    adaline_setup_threshold(&setup, 0.2);
    return setup;
}

static int16_t *draw(GRand *random, size_t count, int least, int end, int step) {
    int16_t *values = g_new(int16_t, count);
    for (size_t i = 0; i < count; i++)
        values[i] = (int16_t)(step * g_rand_int_range(random, least / step, end / step));
    return values;
}

/* Learns from the stream, learns from the store in another order, then only predicts. */
static int run_passes(adaline_backend *backend, const adaline_data *data, adaline_error *error) {
    const size_t count = data->raw.count;
    int status = backend->run(backend, data, &(adaline_pass){0, 1, count, true}, NULL, error);
    if (!status)
        status = backend->keep(backend, &data->raw, error);
    if (!status)
        status =
            backend->run(backend, data, &(adaline_pass){2, count - 1, count, true}, NULL, error);
    if (!status)
        status = backend->run(backend, data, &(adaline_pass){1, 1, count / 2, false}, NULL, error);
    const int forgotten = backend->keep(backend, NULL, status ? NULL : error);
    return status ? status : forgotten;
}

int adaline_selftest(adaline_backend *comparing, const adaline_capacity *capacity,
                     enum adaline_rule rule, uint32_t seed, adaline_error *error) {
    const adaline_setup setup = case_setup(rule, capacity);
    const adaline_settings *settings = &setup.settings;
    const bool filter = adaline_is_filter(settings);
    /* A filter's two passes of learning fill its line, and reach the governor's first review. */
    const size_t samples = filter ? capacity->lanes + 64 : LAYER_SAMPLES;
    g_autoptr(GRand) random = g_rand_new_with_seed_array((guint32[]){seed, rule}, 2);
    /* Inputs that are whole bytes take another way through the link and the store. */
    const int step = adaline_rule_of(settings)->error == ADALINE_ERROR_MADALINE ? ONE / 128 : 1;
    g_autofree int16_t *inputs =
        draw(random, samples * adaline_sample_width(settings), -ONE, ONE, step);
    g_autofree int16_t *targets =
        draw(random, samples, filter ? -ONE : 0, filter ? ONE : CLASSES, 1);
    g_autofree double *weights = g_new(double, adaline_weight_count(settings));
    for (size_t i = 0; i < adaline_weight_count(settings); i++)
        weights[i] = g_rand_double_range(random, -0.25, 0.25);
    if (adaline_is_art(settings))
        seed_art(settings, weights, inputs);

    int status = comparing->configure(comparing, &setup, error);
    if (!status)
        status = comparing->write_weights(comparing, weights, error);
    const adaline_data data = {.raw = {inputs, targets, samples}};
    return status ? status : run_passes(comparing, &data, error);
}
