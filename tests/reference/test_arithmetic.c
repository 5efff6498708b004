/* The scalar operations and the kernels, against values worked out from docs/arithmetic.md. */
#include "host/reference/activation.h"
#include "host/reference/kernels.h"
#include "host/train/order.h"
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

enum { MOST_BLOCKS = 70, LONGEST = MOST_BLOCKS * ADALINE_BLOCK };

static uint64_t draws;

static int32_t below(int32_t limit) {
    return (int32_t)(adaline_random(7, 0, draws++) % (uint64_t)limit);
}

/* Styles 0 to 2 are the constants that strain the split sum most. */
static int32_t operand(int bits, int style) {
    int32_t largest = (1 << (bits - 1)) - 1;
    if (style < 3)
        return style == 0   ? largest
               : style == 1 ? ~largest
                            : ~largest + (31 << (bits > 16 ? 8 : 0));
    return (below(2 * largest + 2) + ~largest) >> (style == 3 ? 0 : 2 * style - 7);
}

static void check_row(const adaline_kernels *kernels) {
    static int16_t top[LONGEST], low[LONGEST], inputs[LONGEST];
    static int32_t weights[LONGEST], sums[LONGEST], wanted_sums[LONGEST];
    adaline_row row = {.top = top, .low = low, .blocks = (size_t)below(MOST_BLOCKS) + 1};
    size_t count = row.length = row.blocks * ADALINE_BLOCK;
    int weight_style = below(7), input_style = below(7), step_style = below(9);
    for (size_t i = 0; i < count; i++) {
        weights[i] = operand(24, weight_style);
        top[i] = (int16_t)(weights[i] >> 8);
        low[i] = (int16_t)(weights[i] & 255);
        inputs[i] = (int16_t)operand(16, input_style);
        sums[i] = wanted_sums[i] = 16;
    }
    for (int turn = 0; turn < 6; turn++) {
        adaline_step step = {(int16_t)operand(15, step_style), COARSE};
        step.position = below(2) ? FINE : COARSE;
        int16_t error = (int16_t)operand(16, step_style);
        int64_t sum = 0;
        bool saturated = false;
        for (size_t i = 0; i < count; i++) {
            int64_t moved = weights[i] + round_shift((int64_t)step.size * inputs[i], step.position);
            sum += (int64_t)(weights[i] >> 8) * inputs[i];
            wanted_sums[i] = (int32_t)clamp(
                wanted_sums[i] + round_shift((int64_t)error * (weights[i] >> 8), 7), 24);
            saturated |= !fits(moved, 24);
            weights[i] = (int32_t)clamp(moved, 24);
        }
        assert_int_equal(kernels->dot(&row, inputs), sum);
        kernels->add_backward(&row, error, sums);
        assert_memory_equal(sums, wanted_sums, count * sizeof *sums);
        assert_int_equal(kernels->update(&row, inputs, step), saturated);
        for (size_t i = 0; i < count; i++)
            assert_true(top[i] * 256 + low[i] == weights[i]);
    }
}

static void the_longest_rows_sum_exactly(void **state) {
    (void)state;
    enum { COUNT = 65536 };
    static int16_t top[COUNT], inputs[COUNT];
    static const int16_t pairs[][2] = {
        {INT16_MIN, INT16_MIN}, {INT16_MIN, INT16_MAX}, {0, 0}, {-1, 1}};
    const adaline_row row = {.top = top, .length = COUNT, .blocks = COUNT / ADALINE_BLOCK};
    for (size_t pair = 0; pair < sizeof pairs / sizeof *pairs; pair++) {
        for (size_t i = 0; i < COUNT; i++)
            top[i] = pairs[pair][0], inputs[i] = pairs[pair][1];
        for (size_t rank = 0; adaline_kernels_available(rank); rank++)
            assert_int_equal(adaline_kernels_available(rank)->dot(&row, inputs),
                             (int64_t)COUNT * top[0] * inputs[0]);
    }
}

static void vector_and_portable_kernels_equal_the_definition(void **state) {
    (void)state;
    const adaline_kernels *kernels = NULL;
    for (size_t rank = 0; adaline_kernels_available(rank); rank++) {
        kernels = adaline_kernels_available(rank);
        draws = 0;
        for (int trial = 0; trial < 1500; trial++)
            check_row(kernels);
    }
    assert_ptr_equal(kernels, adaline_kernels_portable());
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(narrowing_rounds_half_up_and_counts_only_true_overflow),
        cmocka_unit_test(a_step_takes_the_fine_position_while_it_fits),
        cmocka_unit_test(activations_follow_their_curves),
        cmocka_unit_test(the_longest_rows_sum_exactly),
        cmocka_unit_test(vector_and_portable_kernels_equal_the_definition),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
