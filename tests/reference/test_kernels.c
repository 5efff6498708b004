/* Every kernel, in every instruction set that this CPU has, against the manual's definitions. */
#include "host/reference/kernels.h"
#include "host/selftest/random_case.h"
#include "tests/support/cli.h"

#include <glib.h>

enum { MOST_BLOCKS = 70, LONGEST = MOST_BLOCKS * ADALINE_BLOCK, TRIALS = 1500, TURNS = 12 };

/* The first three are the constants that strain the split sums most. */
enum { GREATEST, LEAST, LEAST_WITH_LOW_BITS, ANY, NEAR_FULL, NEAR_HALF, SMALL, STYLES = SMALL + 5 };

/* A row in the kernels' form, and the weights that the definitions give it. */
typedef struct {
    adaline_row row;
    int16_t top[LONGEST], low[LONGEST];
    int32_t weights[LONGEST];
} twin;

static const adaline_kernels *kernels;
static random_dice dice;
static int16_t inputs[LONGEST], turned[LONGEST];

/* A row keeps its headroom from call to call, and only those that start near a limit spend it. */
static int32_t operand(int bits, int style) {
    const int32_t largest = (1 << (bits - 1)) - 1;
    if (style < ANY)
        return style == GREATEST ? largest
               : style == LEAST  ? ~largest
                                 : ~largest + (31 << (bits > 16 ? 8 : 0));
    if (style == NEAR_FULL || style == NEAR_HALF) {
        int32_t near = (largest >> (style == NEAR_HALF)) - roll(&dice, largest >> 9, largest >> 8);
        return one_in(&dice, 2) ? near : ~near;
    }
    return roll(&dice, ~largest, largest) >> (style == ANY ? 0 : 1 + 3 * (style - SMALL));
}

static int any_style(void) {
    return roll(&dice, 0, STYLES - 1);
}

static size_t any_length(void) {
    static const int32_t limits[] = {6, 2 * ADALINE_BLOCK, 4 * ADALINE_BLOCK, LONGEST};
    return (size_t)roll(&dice, 1, limits[roll(&dice, 0, 3)]);
}

static size_t padded(const twin *it) {
    return it->row.blocks * ADALINE_BLOCK;
}

static void draw_row(twin *it, size_t length, int bits, int style) {
    it->row = (adaline_row){.top = it->top,
                            .low = it->low,
                            .length = length,
                            .blocks = (length + ADALINE_BLOCK - 1) / ADALINE_BLOCK};
    for (size_t i = 0; i < padded(it); i++) {
        it->weights[i] = i < length ? operand(bits, style) : 128;
        it->top[i] = (int16_t)(it->weights[i] >> 8);
        it->low[i] = (int16_t)(it->weights[i] & 255);
    }
}

static void draw_inputs(int16_t *values, const twin *it, int bits) {
    const int style = any_style();
    for (size_t i = 0; i < padded(it); i++)
        values[i] = (int16_t)(i < it->row.length ? operand(bits, style) : 0);
}

static adaline_step any_step(void) {
    const int16_t size = (int16_t)operand(15, any_style());
    return (adaline_step){size, one_in(&dice, 2) ? FINE : COARSE};
}

static int32_t top_of(const twin *it, size_t i) {
    return it->weights[i] >> 8;
}

static int64_t difference(const twin *it, size_t i) {
    return (int16_t)(top_of(it, i) - inputs[i]);
}

/* Returns whether the weight saturated. */
static bool move(twin *it, size_t i, int64_t product, int shift, int bits) {
    const int64_t moved = it->weights[i] + round_shift(product, shift);
    it->weights[i] = (int32_t)clamp(moved, bits);
    return !fits(moved, bits);
}

static bool take_step(twin *it, const int16_t *values, adaline_step step, int bits) {
    bool saturated = false;
    for (size_t i = 0; i < padded(it); i++)
        saturated |= move(it, i, (int64_t)step.size * values[i], step.position, bits);
    return saturated;
}

static void assert_weights(const twin *it) {
    for (size_t i = 0; i < padded(it); i++) {
        const int32_t top = top_of(it, i);
        if (it->top[i] != top || it->low[i] != (it->weights[i] & 255))
            fail_msg("weight %zu is %d * 256 + %d, not %d", i, it->top[i], it->low[i],
                     it->weights[i]);
        if (MAX(top, ~top) + it->row.headroom > INT16_MAX)
            fail_msg("a top of %d has no headroom of %d", top, it->row.headroom);
    }
}

static void check_dot(twin *it) {
    int64_t sum = 0;
    for (size_t i = 0; i < padded(it); i++)
        sum += (int64_t)top_of(it, i) * inputs[i];
    assert_int_equal(kernels->dot(&it->row, inputs), sum);
}

static void check_update(twin *it) {
    const adaline_step step = any_step();
    const bool saturated = take_step(it, inputs, step, 24);
    assert_int_equal(kernels->update(&it->row, inputs, step), saturated);
}

static void check_update_complex(twin *it) {
    adaline_step steps[2];
    for (size_t part = 0; part < 2; part++)
        steps[part] = any_step();
    draw_inputs(turned, it, 16);
    const unsigned first = take_step(it, inputs, steps[0], 24);
    const unsigned second = take_step(it, turned, steps[1], 23);
    assert_int_equal(kernels->update_complex(&it->row, inputs, turned, steps), first | second << 1);
}

static void check_add_backward(twin *it) {
    static int32_t sums[LONGEST], wanted[LONGEST];
    const int16_t error = (int16_t)operand(16, any_style());
    const int style = any_style();
    for (size_t i = 0; i < padded(it); i++) {
        sums[i] = operand(24, style);
        wanted[i] = (int32_t)clamp(sums[i] + round_shift((int64_t)error * top_of(it, i), 7), 24);
    }
    kernels->add_backward(&it->row, error, sums);
    assert_memory_equal(sums, wanted, padded(it) * sizeof *sums);
}

static void decay_by(twin *it, int16_t amount) {
    for (size_t i = 0; i < padded(it); i++)
        assert_false(move(it, i, -(int64_t)amount * top_of(it, i), 7, 24));
    kernels->decay(&it->row, amount);
}

/* The governor halves a row by the most. */
static void check_decay(twin *it) {
    decay_by(it, (int16_t)(one_in(&dice, 4) ? 16384 : roll(&dice, 0, 1023)));
}

static void check_pull(twin *it) {
    const int32_t rate = one_in(&dice, 4) ? 32768 : roll(&dice, 1, 1 << roll(&dice, 0, 15));
    bool saturated = false;
    for (size_t i = 0; i < padded(it); i++)
        saturated |= move(it, i, -rate * difference(it, i), 7, 24);
    assert_int_equal(kernels->pull(&it->row, inputs, (int16_t)-rate), saturated);
}

static void one_row_through_the_kernels_in_any_order(void) {
    static void (*const checks[])(twin *) = {check_dot,          check_update, check_update_complex,
                                             check_add_backward, check_decay,  check_pull};
    static twin it;
    const size_t length = any_length();
    draw_row(&it, length, 24, any_style());
    for (int turn = 0; turn < TURNS; turn++) {
        draw_inputs(inputs, &it, 16);
        checks[roll(&dice, 0, G_N_ELEMENTS(checks) - 1)](&it);
        assert_weights(&it);
    }
}

/* ART's normaliser also decays by negative amounts, but only a row that has room to grow. */
static void one_row_grows_or_shrinks(void) {
    static twin it;
    const size_t length = any_length();
    draw_row(&it, length, 23, any_style());
    decay_by(&it, (int16_t)roll(&dice, -16383, 16384));
    assert_weights(&it);
}

/* Rows of a constant style tie. */
static void the_nearest_of_a_few_rows(void) {
    static twin units[5];
    adaline_row rows[G_N_ELEMENTS(units)];
    const size_t length = any_length(), count = (size_t)roll(&dice, 1, G_N_ELEMENTS(units));
    for (size_t n = 0; n < count; n++) {
        draw_row(&units[n], length, 24, any_style());
        rows[n] = units[n].row;
    }
    draw_inputs(inputs, units, 15);
    size_t first = 0;
    int64_t least = INT64_MAX, got;
    for (size_t n = 0; n < count; n++) {
        int64_t sum = 0;
        for (size_t i = 0; i < padded(units); i++)
            sum += difference(&units[n], i) * difference(&units[n], i);
        if (sum < least)
            first = n, least = sum;
    }
    assert_int_equal(kernels->nearest(rows, count, inputs, &got), first);
    assert_int_equal(got, least);
}

static void on_every_instruction_set(void (*trial)(void)) {
    for (size_t rank = 0; adaline_kernels_available(rank); rank++) {
        kernels = adaline_kernels_available(rank);
        dice = dice_seeded(7);
        for (int i = 0; i < TRIALS; i++)
            trial();
    }
    assert_ptr_equal(kernels, adaline_kernels_portable());
}

static void sums_and_updates_equal_their_definitions(void **state) {
    (void)state;
    on_every_instruction_set(one_row_through_the_kernels_in_any_order);
}

static void a_decay_of_either_sign_equals_its_definition(void **state) {
    (void)state;
    on_every_instruction_set(one_row_grows_or_shrinks);
}

static void the_first_of_the_nearest_rows_wins(void **state) {
    (void)state;
    on_every_instruction_set(the_nearest_of_a_few_rows);
}

static void the_longest_rows_sum_exactly(void **state) {
    (void)state;
    enum { COUNT = 65536 };
    static int16_t top[COUNT], values[COUNT];
    static const int16_t pairs[][2] = {
        {INT16_MIN, INT16_MIN}, {INT16_MIN, INT16_MAX}, {INT16_MIN, 0}, {0, 0}, {-1, 1}};
    const adaline_row row = {.top = top, .length = COUNT, .blocks = COUNT / ADALINE_BLOCK};
    for (size_t pair = 0; pair < G_N_ELEMENTS(pairs); pair++) {
        for (size_t i = 0; i < COUNT; i++)
            top[i] = pairs[pair][0], values[i] = pairs[pair][1];
        const int64_t apart = (int16_t)(top[0] - values[0]);
        for (size_t rank = 0; (kernels = adaline_kernels_available(rank)); rank++) {
            int64_t distance;
            assert_int_equal(kernels->dot(&row, values), (int64_t)COUNT * top[0] * values[0]);
            kernels->nearest(&row, 1, values, &distance);
            assert_int_equal(distance, COUNT * apart * apart);
        }
    }
}

int main(void) {
    _Static_assert(sizeof(adaline_kernels) == 7 * sizeof(void (*)(void)),
                   "a new kernel needs its definition here");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sums_and_updates_equal_their_definitions),
        cmocka_unit_test(a_decay_of_either_sign_equals_its_definition),
        cmocka_unit_test(the_first_of_the_nearest_rows_wins),
        cmocka_unit_test(the_longest_rows_sum_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
