/* The scalar operations and the activations, against values from docs/arithmetic.md. */
#include "adaline/core.h"
#include "host/reference/activation.h"
#include "host/reference/scalar.h"
#include "tests/support/cli.h"

#include <math.h>

static void narrowing_rounds_half_up_and_counts_only_true_overflow(void **state) {
    (void)state;
    static const struct {
        int value, shift, result, saturations;
    } cases[] = {
        {5, 1, 3, 0},         {-5, 1, -2, 0},       {-7, 2, -2, 0},         {3, -4, 48, 0},
        {65535, 1, 32767, 0}, {65536, 1, 32767, 1}, {-65536, 1, -32768, 0}, {-65537, 1, -32768, 1},
        {-1, 56, 0, 0},       {1, -15, 32767, 1},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        uint64_t saturations = 0;
        assert_int_equal(narrow(cases[i].value, cases[i].shift, 16, &saturations), cases[i].result);
        assert_int_equal(saturations, cases[i].saturations);
    }
}

static void a_step_takes_the_fine_position_while_it_fits(void **state) {
    (void)state;
    static const struct {
        int16_t error;
        rule_gain gain;
        adaline_step step;
        int saturations;
    } cases[] = {
        {16383, {1, 15}, {16383, FINE}, 0},   {16384, {1, 15}, {64, COARSE}, 0},
        {-16384, {1, 15}, {-16384, FINE}, 0}, {-16385, {1, 15}, {-64, COARSE}, 0},
        {32767, {1, 16}, {16383, FINE}, 0},   {-32768, {255, 0}, {-16384, COARSE}, 1},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        uint64_t saturations = 0;
        adaline_step step = step_from(cases[i].error, cases[i].gain, &saturations);
        assert_int_equal(step.size, cases[i].step.size);
        assert_int_equal(step.position, cases[i].step.position);
        assert_int_equal(saturations, cases[i].saturations);
    }
}

static void activations_follow_their_curves(void **state) {
    (void)state;
    adaline_tanh_table table;
    adaline_tanh_table_fill(&table);
    for (int i = 0; i < ADALINE_TANH_ENTRIES; i++) {
        double h = tanh((i + 0.5) / 64);
        assert_int_equal(table.entry[i].output, 2 * (int)floor(512 * h) + 1);
        assert_int_equal(table.entry[i].slope, 2 * (int)floor(128 * (1 - h * h)) + 1);
    }
    for (int net = INT16_MIN; net <= INT16_MAX; net++) {
        double z = net / 4096.0, half = tanh(z / 2), sigmoid = 1 / (1 + exp(-z));
        const double curves[][2] = {
            [ADALINE_ACTIVATION_LINEAR] = {z, 1},
            [ADALINE_ACTIVATION_RAMP] = {fmax(-1, fmin(z, 1)), z >= -1 && z < 1},
            [ADALINE_ACTIVATION_STEP] = {z >= 0, 0},
            [ADALINE_ACTIVATION_LIMITER] = {z >= 0 ? 1 : -1, 0},
            [ADALINE_ACTIVATION_TANH] = {tanh(z), 1 - tanh(z) * tanh(z)},
            [ADALINE_ACTIVATION_BIPOLAR] = {half, (1 - half * half) / 2},
            [ADALINE_ACTIVATION_SIGMOID] = {sigmoid, sigmoid * (1 - sigmoid)},
        };
        for (int kind = 0; kind <= ADALINE_ACTIVATION_SIGMOID; kind++) {
            adaline_response response = adaline_activate(&table, kind, (int16_t)net);
            double allowed = kind >= ADALINE_ACTIVATION_TANH ? 0.011 : 0;
            assert_true(fabs(response.output / 4096.0 - curves[kind][0]) <= allowed);
            assert_true(fabs(response.slope / 4096.0 - curves[kind][1]) <= allowed);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(narrowing_rounds_half_up_and_counts_only_true_overflow),
        cmocka_unit_test(a_step_takes_the_fine_position_while_it_fits),
        cmocka_unit_test(activations_follow_their_curves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
