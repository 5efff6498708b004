/* The reference's vector filters, against docs/vector-arithmetic.md. */
#include "host/reference/kernels.h"
#include "host/selftest/random_case.h"
#include "model/vector.h"
#include "tests/support/cli.h"
#include "tests/support/reference.h"

#include <glib.h>

#define SET(name) settings.reg[ADALINE_REG_##name]

static void the_manuals_example_holds(void **state) {
    (void)state;
    adaline_settings settings = vector_settings(ADALINE_RULE_VECTOR_LMS, 1, 2, 1, 0);
    SET(TARGETS) = ADALINE_TARGETS_DECISION;
    SET(SYMBOLS) = ADALINE_SYMBOLS_QAM16;
    SET(RATE) = 128;
    SET(RATE_SHIFT) = 13;
    int32_t tap[2] = {128, (1 << 20) + 128};
    int16_t y[2];
    adaline_ref *ref = reference_with(&settings, tap);
    assert_true(adaline_ref_step(ref, (int16_t[]){3000, -5000, 0}, 0, true, y) == 952);
    adaline_ref_read_weights(ref, tap);
    assert_true(y[0] == -5000 && y[1] == -3000 && tap[0] == -127872 && tap[1] == 1093454);
    adaline_ref_destroy(ref);
}

/* All that a run leaves, as one string of bytes. A `block` of 0 takes the samples one by one. */
static GBytes *outcome(const random_case *made, const adaline_kernels *kernels, size_t block) {
    const adaline_settings *settings = &made->settings;
    size_t count = made->samples.count, parts = adaline_parts(settings);
    size_t weights = adaline_weight_count(settings), width = adaline_sample_width(settings);
    size_t size = 2 * sizeof(uint64_t) + weights * sizeof(int32_t) + 3 * count * sizeof(int16_t);
    uint64_t *counters = g_malloc0(size);
    int32_t *learned = (int32_t *)(counters + 2);
    int16_t *errors = (int16_t *)(learned + weights), *outputs = errors + count;

    adaline_ref *ref = reference_with(settings, made->weights);
    adaline_ref_use_kernels(ref, kernels);
    for (size_t k = 0; k < count; k += MAX(block, 1))
        if (block == 0)
            errors[k] = adaline_ref_step(ref, made->samples.inputs + k * width,
                                         made->samples.targets[k], true, outputs + k * parts);
        else
            adaline_ref_run(ref, &made->samples, &(adaline_pass){k, 1, MIN(block, count - k), true},
                            &(adaline_results){outputs + k * parts, errors + k});
    adaline_ref_read_weights(ref, learned);
    counters[0] = adaline_ref_saturations(ref);
    counters[1] = adaline_ref_updates(ref);
    adaline_ref_destroy(ref);
    return g_bytes_new_take(counters, size);
}

static random_case case_of(uint32_t rules, uint32_t seed, size_t clocks) {
    random_dice dice = dice_seeded(seed);
    const adaline_capacity capacity = {rules, 16, 32, 32, 15, .features = 15, .port_lanes = 1};
    return random_case_create(&dice, &capacity, clocks);
}

static void one_real_input_gives_the_bits_of_the_plain_filters(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 100; seed++) {
        random_case made = case_of(1U << ADALINE_RULE_LMS | 1U << ADALINE_RULE_NLMS, seed, 3000);
        uint16_t *reg = made.settings.reg;
        reg[ADALINE_REG_UNIT] = 4096;
        g_autoptr(GBytes) plain = outcome(&made, adaline_kernels_available(0), 0);
        reg[ADALINE_REG_RULE] += ADALINE_RULE_VECTOR_LMS - ADALINE_RULE_LMS;
        g_autoptr(GBytes) vector = outcome(&made, adaline_kernels_available(0), 0);
        assert_true(g_bytes_equal(plain, vector));
        random_case_destroy(&made);
    }
}

/* Long enough for every line to reach the end of its buffer. */
static void no_block_size_or_instruction_set_changes_a_bit(void **state) {
    (void)state;
    static const size_t blocks[] = {1, 7, 128, 100000};
    for (uint32_t seed = 0; seed < 150; seed++) {
        random_case made =
            case_of(adaline_rules_with_pass(ADALINE_PASS_SHIFT), seed, seed % 8 ? 20000 : 500000);
        g_autoptr(GBytes) wanted = outcome(&made, adaline_kernels_portable(), 0);
        for (size_t rank = 0; adaline_kernels_available(rank); rank++) {
            g_autoptr(GBytes) got = outcome(&made, adaline_kernels_available(rank),
                                            blocks[(seed / 8 + seed + rank) % 4]);
            if (!g_bytes_equal(wanted, got))
                fail_msg("seed %u differs with kernels %zu", seed, rank);
        }
        random_case_destroy(&made);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_manuals_example_holds),
        cmocka_unit_test(one_real_input_gives_the_bits_of_the_plain_filters),
        cmocka_unit_test(no_block_size_or_instruction_set_changes_a_bit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
