/* The reference core through its public interface. */
#include "host/reference/kernels.h"
#include "host/selftest/random_case.h"
#include "host/train/order.h"
#include "tests/support/learning.h"
#include "tests/support/reference.h"

#define SET(name) settings.reg[ADALINE_REG_##name]

enum { MOST = 65536 };
static int16_t inputs[MOST];
static int32_t weights[MOST];

/* A hash of every result, weight and saturation of a fixed run. Some samples are overdriven. */
static uint32_t digest(adaline_ref *ref, const adaline_settings *settings, size_t samples) {
    assert_int_equal(adaline_ref_configure(ref, settings, NULL), ADALINE_OK);
    size_t count = adaline_weight_count(settings);
    uint32_t hash = 0;
    for (size_t i = 0; i < count; i++)
        weights[i] = seeded_noise(0, i, 0) * 8;
    adaline_ref_write_weights(ref, weights);
    uint64_t saturations = adaline_ref_saturations(ref);
    for (size_t k = 0; k < samples; k++) {
        int16_t outputs[8] = {0};
        for (size_t i = 0; i < adaline_sample_width(settings); i++)
            inputs[i] = seeded_noise(1, k * 64 + i, k % 97 ? 3 : 0);
        int16_t target = (int16_t)(adaline_is_filter(settings) ? seeded_noise(2, k, k % 89 ? 3 : 0)
                                                               : (int)(k % 3));
        int16_t verdict = adaline_ref_step(ref, inputs, target, k % 11 != 10, outputs);
        for (size_t n = 0; n < adaline_output_count(settings); n++)
            hash = (uint32_t)adaline_random(hash, (uint16_t)verdict, (uint16_t)outputs[n]);
    }
    adaline_ref_read_weights(ref, weights);
    for (size_t i = 0; i < count; i++)
        hash = (uint32_t)adaline_random(hash, (uint32_t)weights[i],
                                        adaline_ref_saturations(ref) - saturations);
    return hash;
}

/* A change to any of these is a new version of the arithmetic. */
static const uint32_t frozen[] = {0x427e42fb, 0xed3245fd, 0x9566ead0,
                                  0xf35a5296, 0xa3fd195e, 0x808b26b9};
_Static_assert(ADALINE_ARITHMETIC_VERSION == 1, "the frozen vectors are those of version 1");

/* One core runs them all in turn, so nothing of one model may remain for the next. */
static void the_released_rules_give_their_frozen_bits_on_every_kernel(void **state) {
    (void)state;
    adaline_ref *ref = adaline_ref_create();
    for (size_t rank = 0; adaline_kernels_available(rank); rank++)
        for (int rule = 0; rule <= ADALINE_RULE_NLMS; rule++) {
            adaline_settings settings = busy_settings(rule);
            adaline_ref_use_kernels(ref, adaline_kernels_available(rank));
            assert_int_equal(digest(ref, &settings, 3000), frozen[rule]);
        }
    adaline_ref_destroy(ref);
}

/* Under UBSan, this also shows that no setting shifts or overflows illegally. */
static void every_shift_and_rate_is_defined(void **state) {
    (void)state;
    static const uint16_t rates[] = {0, 1, 128, 255};
    adaline_ref *vector = adaline_ref_create(), *portable = adaline_ref_create();
    adaline_ref_use_kernels(portable, adaline_kernels_portable());
    for (int rule = 0; rule <= ADALINE_RULE_NLMS; rule++)
        for (unsigned i = 0; i < 64 * 16 * 4; i++) {
            adaline_settings settings = busy_settings(rule);
            SET(INPUTS) = 3;
            SET(RATE_SHIFT) = i % 64;
            SET(NET_SHIFT) = i / 64 % 16;
            SET(RATE) = rates[i / 1024];
            SET(EPSILON_SHIFT) = (uint16_t)(i % 46);
            SET(GUARD) = (uint16_t)(i % 13);
            assert_int_equal(digest(vector, &settings, 5), digest(portable, &settings, 5));
        }
    adaline_ref_destroy(vector);
    adaline_ref_destroy(portable);
}

static void the_longest_and_most_negative_vector_does_not_wrap(void **state) {
    (void)state;
    adaline_settings settings = adaline_settings_default();
    SET(INPUTS) = MOST - 1;
    SET(BIAS) = 0;
    adaline_ref *ref = reference_with(&settings, NULL);
    assert_int_equal(adaline_ref_write(ref, ADALINE_REG_WEIGHT_FILL, 0x800000, NULL), ADALINE_OK);
    for (size_t i = 0; i < MOST; i++)
        inputs[i] = INT16_MIN;
    int16_t output;
    adaline_ref_step(ref, inputs, 0, false, &output);
    assert_int_equal(output, INT16_MAX);
    assert_int_equal(adaline_ref_saturations(ref), 1);
    adaline_ref_destroy(ref);
}

static void each_overdriven_quantity_clamps_and_counts_once(void **state) {
    (void)state;
    static const struct {
        int32_t weight;
        int16_t input;
        uint16_t rate, rate_shift;
        int16_t output;
        int32_t updated;
    } cases[] = {
        {1 << 22, 16384, 0, 0, 32767, 1 << 22},               /* the net */
        {-(1 << 20), 4096, 1, 12, -8192, -(1 << 20) + 32768}, /* the error */
        {0, 128, 255, 0, 0, 16383},                           /* the step */
        {8388600, 256, 1, 8, 4096, 8388607},                  /* both weights */
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        adaline_settings settings = adaline_settings_default();
        SET(TARGETS) = ADALINE_TARGETS_VALUE;
        SET(INPUTS) = 2;
        SET(BIAS) = 0;
        SET(RATE) = cases[i].rate;
        SET(RATE_SHIFT) = cases[i].rate_shift;
        adaline_ref *ref = reference_with(&settings, NULL);
        adaline_ref_write_weights(ref, (int32_t[]){cases[i].weight, cases[i].weight, 0});
        int16_t output;
        adaline_ref_step(ref, (int16_t[]){cases[i].input, cases[i].input}, INT16_MAX, true,
                         &output);
        adaline_ref_read_weights(ref, weights);
        assert_int_equal(output, cases[i].output);
        assert_int_equal(weights[1], cases[i].updated);
        assert_int_equal(adaline_ref_saturations(ref), 1);
        adaline_ref_destroy(ref);
    }
}

static void a_restart_keeps_the_weights_and_a_bad_setting_changes_nothing(void **state) {
    (void)state;
    adaline_settings settings = adaline_settings_default();
    adaline_ref *ref = reference_with(&settings, NULL);
    adaline_ref_write_weights(ref, (int32_t[]){-5, 77});
    assert_int_equal(adaline_ref_write(ref, ADALINE_REG_RESTART, 1, NULL), ADALINE_OK);
    assert_int_equal(adaline_ref_write(ref, ADALINE_REG_NET_SHIFT, 16, NULL), ADALINE_EINPUT);
    assert_int_equal(adaline_ref_write(ref, ADALINE_REG_LANES, 1, NULL), ADALINE_EINPUT);
    SET(INPUTS) = 0;
    assert_int_equal(adaline_ref_configure(ref, &settings, NULL), ADALINE_EINPUT);
    adaline_ref_read_weights(ref, weights);
    assert_memory_equal(weights, ((int32_t[]){-5, 77}), 2 * sizeof *weights);

    assert_int_equal(adaline_ref_write(ref, ADALINE_REG_INPUTS, 2, NULL), ADALINE_OK);
    assert_int_equal(adaline_ref_write(ref, ADALINE_REG_RESTART, 1, NULL), ADALINE_OK);
    adaline_ref_read_weights(ref, weights);
    assert_memory_equal(weights, ((int32_t[]){128, 128, 128}), 3 * sizeof *weights);
    adaline_ref_destroy(ref);
}

static void the_delay_line_holds_its_taps_however_far_it_slides(void **state) {
    (void)state;
    adaline_settings settings = busy_settings(ADALINE_RULE_LMS);
    adaline_ref *ref = reference_with(&settings, NULL);
    for (size_t i = 0; i < 37; i++)
        weights[i] = i == 36 ? 1 << 20 : 0;
    adaline_ref_write_weights(ref, weights);
    for (int k = 1; k < 5000; k++) {
        int16_t output,
            error = adaline_ref_step(ref, &(int16_t){(int16_t)k}, (int16_t)(2 * k), false, &output);
        assert_int_equal(output, k > 36 ? k - 36 : 0);
        assert_int_equal(error, (k > 3 ? 2 * (k - 3) : 0) - output);
    }
    adaline_ref_destroy(ref);
}

/* A caller may write the next model's settings while this one still runs. Under the sanitizers,
 * this also shows that no mixture of the two reaches outside the reference's memory. */
static void any_accepted_write_leaves_a_core_that_runs(void **state) {
    (void)state;
    const adaline_capacity core = {.rules = (1 << ADALINE_RULE_COUNT) - 1,
                                   .features = UINT16_MAX,
                                   .max_delay = 8,
                                   .lanes = 4,
                                   .port_lanes = 1,
                                   .weight_words = 64,
                                   .input_words = 32};
    for (uint32_t seed = 0; seed < 40 * ADALINE_RULE_COUNT; seed++) {
        random_dice dice = dice_seeded(seed);
        random_case made = random_case_of_rule(&dice, &core, seed % ADALINE_RULE_COUNT, 200);
        adaline_ref *ref = reference_with(&made.settings, made.weights);
        size_t width = adaline_sample_width(&made.settings);
        for (int turn = 0; turn < 200; turn++) {
            enum adaline_register address =
                ADALINE_REG_FIRST_SETTING + (unsigned)roll(&dice, 0, 31);
            int value = roll(&dice, 0, (1 << roll(&dice, 1, 16)) - 1);
            if (adaline_ref_write(ref, address, (uint32_t)value, NULL))
                continue;
            assert_int_equal(adaline_sample_width(adaline_ref_settings(ref)), width);
            adaline_ref_step(ref, made.samples.inputs, (int16_t)roll(&dice, 0, 3), true, inputs);
        }
        adaline_ref_destroy(ref);
        random_case_destroy(&made);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_released_rules_give_their_frozen_bits_on_every_kernel),
        cmocka_unit_test(every_shift_and_rate_is_defined),
        cmocka_unit_test(the_longest_and_most_negative_vector_does_not_wrap),
        cmocka_unit_test(each_overdriven_quantity_clamps_and_counts_once),
        cmocka_unit_test(a_restart_keeps_the_weights_and_a_bad_setting_changes_nothing),
        cmocka_unit_test(the_delay_line_holds_its_taps_however_far_it_slides),
        cmocka_unit_test(any_accepted_write_leaves_a_core_that_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
