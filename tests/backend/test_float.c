/* Double precision against calculus, and the reference against double precision. */
#include "tests/support/learning.h"

#include <math.h>
#include <stdlib.h>

#define SET(name) setup.settings.reg[ADALINE_REG_##name]

enum { MOST_WEIGHTS = 512 };

static void start(adaline_backend *backend, const adaline_setup *setup, double *weights) {
    for (size_t i = 0; i < adaline_weight_count(&setup->settings); i++)
        weights[i] = seeded_noise(0, i, 4) / 4096.0;
    assert_int_equal(backend->configure(backend, setup, NULL), ADALINE_OK);
    assert_int_equal(backend->write_weights(backend, weights, NULL), ADALINE_OK);
}

/* The squared error, or else the loss whose gradient at an output's net is output - target. The
 * first row's class is 0. */
static double loss(adaline_backend *backend, const adaline_data *data, const double *weights,
                   int activation, bool squared) {
    double outputs[3], sum = 0;
    backend->write_weights(backend, weights, NULL);
    backend->run(backend, data, &(adaline_pass){0, 1, 1, false},
                 &(adaline_answers){.outputs = outputs}, NULL);
    for (int n = 0; n < 3; n++) {
        double y = outputs[n], t = n == 0 ? 1 : activation == ADALINE_ACTIVATION_SIGMOID ? 0 : -1;
        if (squared || activation == ADALINE_ACTIVATION_LINEAR)
            sum += (t - y) * (t - y) / 2;
        else if (activation == ADALINE_ACTIVATION_SIGMOID)
            sum -= log(n == 0 ? y : 1 - y);
        else
            sum -= (activation == ADALINE_ACTIVATION_BIPOLAR ? 2 : 1) * log(1 + t * y);
    }
    return sum;
}

static void check_gradient(int hidden, int output, bool squared) {
    adaline_dataset rows = cloud_rows(1, 37, 3);
    adaline_data data = {.raw = {rows.inputs, rows.targets, 1}};
    adaline_setup setup = {busy_settings(ADALINE_RULE_BACKPROP), {12, 12, 12}, .rate = 1};
    SET(RULE) = squared ? ADALINE_RULE_SLOPED_BACKPROP : ADALINE_RULE_BACKPROP;
    SET(LAYERS) = 4;
    SET(NEURONS2) = 4;
    SET(NEURONS3) = 3;
    SET(HIDDEN_ACTIVATION) = (uint16_t)hidden;
    SET(OUTPUT_ACTIVATION) = (uint16_t)output;
    adaline_backend *backend = adaline_backend_float();
    double weights[MOST_WEIGHTS] = {0}, updated[MOST_WEIGHTS];
    start(backend, &setup, weights);
    backend->run(backend, &data, &(adaline_pass){0, 1, 1, true}, NULL, NULL);
    backend->read_weights(backend, updated, NULL);
    for (size_t i = 0; i < adaline_weight_count(&setup.settings); i++) {
        const double h = 1e-6, weight = weights[i];
        weights[i] = weight + h;
        double above = loss(backend, &data, weights, output, squared);
        weights[i] = weight - h;
        double below = loss(backend, &data, weights, output, squared);
        weights[i] = weight;
        assert_true(fabs(updated[i] - weight + (above - below) / (2 * h)) < 1e-8);
    }
    adaline_backend_close(backend);
    free(rows.inputs);
}

static void backpropagation_follows_the_finite_difference_gradient(void **state) {
    (void)state;
    check_gradient(ADALINE_ACTIVATION_LINEAR, ADALINE_ACTIVATION_LINEAR, false);
    check_gradient(ADALINE_ACTIVATION_RAMP, ADALINE_ACTIVATION_LINEAR, false);
    for (int curve = ADALINE_ACTIVATION_TANH; curve <= ADALINE_ACTIVATION_SIGMOID; curve++) {
        check_gradient(curve, ADALINE_ACTIVATION_LINEAR, false);
        check_gradient(curve, curve, false);
        check_gradient(curve, curve, true);
    }
}

/* The binary points differ, so that a wrong exponent in the rate or the guard shows. */
static adaline_setup setup_for(int rule) {
    const adaline_rule_traits *traits = adaline_rule_numbered((unsigned)rule);
    bool network = adaline_rule_has_pass(traits, ADALINE_PASS_BACK);
    int like = network                                ? ADALINE_RULE_BACKPROP
               : traits->error == ADALINE_ERROR_RIVAL ? ADALINE_RULE_PERCEPTRON
               : traits->input == ADALINE_INPUT_LINES ? ADALINE_RULE_NLMS
                                                      : rule;
    adaline_setup setup = {.settings = busy_settings(like)};
    SET(RULE) = (uint16_t)rule;
    if (traits->input == ADALINE_INPUT_LINES) {
        SET(LAYERS) = 2;
        SET(SECOND_INPUTS) = 6;
    }
    if (traits->linear)
        SET(OUTPUT_ACTIVATION) = ADALINE_ACTIVATION_LINEAR;
    adaline_setup_format(&setup,
                         network ? (adaline_format){12, 12, 12} : (adaline_format){12, 13, 11});
    adaline_setup_rate(&setup, traits->gain == ADALINE_GAIN_NORMALISED ? 0.3 : 0.02);
    adaline_setup_threshold(&setup, 0.3);
    SET(EPSILON_SHIFT) = 27; /* so that no step saturates while a line fills */
    return setup;
}

static void assert_alike(const adaline_setup *setup, const adaline_data *data) {
    adaline_backend *backends[] = {adaline_backend_ref(), adaline_backend_float()};
    double first[MOST_WEIGHTS] = {0}, last[2][MOST_WEIGHTS], moved = 0, apart = 0;
    for (size_t b = 0; b < 2; b++) {
        start(backends[b], setup, first);
        backends[b]->run(backends[b], data, &(adaline_pass){5, 7, data->raw.count, true}, NULL,
                         NULL);
        backends[b]->run(backends[b], data, &(adaline_pass){0, 1, data->raw.count, false}, NULL,
                         NULL);
        backends[b]->read_weights(backends[b], last[b], NULL);
        adaline_backend_close(backends[b]);
    }
    for (size_t i = 0; i < adaline_weight_count(&setup->settings); i++) {
        moved += fabs(last[1][i] - first[i]);
        apart += fabs(last[1][i] - last[0][i]);
    }
    if (!(apart < 0.01 * moved))
        fail_msg("%s: %g apart, after moving %g", adaline_rule_of(&setup->settings)->name, apart,
                 moved);
}

static void the_reference_learns_what_double_precision_does(void **state) {
    (void)state;
    adaline_dataset rows = cloud_rows(60, 37, 3);
    for (int rule = 0; rule < ADALINE_RULE_COUNT; rule++) {
        /* Its gains are rough logarithms, so tests/filter/test_governor.c compares its results. */
        if (rule == ADALINE_RULE_GOVERNED)
            continue;
        if (adaline_rule_numbered((unsigned)rule)->input == ADALINE_INPUT_UNITS)
            continue; /* see test_unsupervised.c */
        adaline_setup setup = setup_for(rule);
        bool filter = adaline_is_filter(&setup.settings);
        adaline_data data = {.raw = {rows.inputs, filter ? rows.inputs + 100 : rows.targets, 60},
                             .epoch_start = 1001};
        assert_alike(&setup, &data);
        setup.decay = 0.001 / setup.rate;
        adaline_setup_decay(&setup, false);
        assert_int_equal(SET(DECAY_GAP), 6);
        assert_alike(&setup, &data);
    }
    free(rows.inputs);
}

static void so_it_does_with_balance_and_with_several_targets(void **state) {
    (void)state;
    adaline_dataset rows = cloud_rows(60, 40, 3);
    adaline_data data = {.raw = {rows.inputs, rows.targets, rows.count}};
    for (size_t row = 0; row < rows.count; row++)
        rows.targets[row] = (int16_t)(rows.targets[row] | (int)(row % 4) << ADALINE_CLASS_BITS);
    adaline_setup setup = setup_for(ADALINE_RULE_ADALINE);
    SET(BALANCE) = 1;
    assert_alike(&setup, &data);
    SET(BALANCE) = 0;
    SET(TARGETS) = ADALINE_TARGETS_VALUES;
    assert_alike(&setup, &data);
    free(rows.inputs);
}

static void so_it_does_with_complex_symbols_and_late_updates(void **state) {
    (void)state;
    adaline_dataset rows = cloud_rows(60, 40, 3);
    adaline_data data = {.raw = {rows.inputs, rows.inputs + 400, 60}};
    for (int symbols = -1; symbols <= ADALINE_SYMBOLS_MODULUS; symbols++)
        for (uint16_t complex = 0; complex < 2; complex++) {
            adaline_setup setup =
                setup_for(complex ? ADALINE_RULE_VECTOR_NLMS : ADALINE_RULE_VECTOR_LMS);
            SET(INPUTS) = 12;
            SET(EXTRA_INPUTS) = 1;
            SET(COMPLEX) = complex;
            SET(UPDATE_DELAY) = (uint16_t)(symbols + 1) / 2;
            SET(TARGETS) = symbols < 0 ? ADALINE_TARGETS_VALUE : ADALINE_TARGETS_DECISION;
            SET(SYMBOLS) = (uint16_t)(symbols < 0 ? 0 : symbols);
            SET(THRESHOLD) = 6000;
            assert_alike(&setup, &data);
        }
    free(rows.inputs);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(backpropagation_follows_the_finite_difference_gradient),
        cmocka_unit_test(the_reference_learns_what_double_precision_does),
        cmocka_unit_test(so_it_does_with_balance_and_with_several_targets),
        cmocka_unit_test(so_it_does_with_complex_symbols_and_late_updates),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
