/* The reference's maps and ART, whose kernels differ with the CPU and with the rows' length. */
#include "host/reference/kernels.h"
#include "host/selftest/random_case.h"
#include "model/rules.h"
#include "tests/support/cli.h"
#include "tests/support/reference.h"

#include <math.h>
#include <stdlib.h>

static void check_kernels(const random_case *made, const adaline_kernels *kernels) {
    adaline_ref *tested = reference_with(&made->settings, made->weights);
    adaline_ref *plain = reference_with(&made->settings, made->weights);
    adaline_ref_use_kernels(tested, kernels);
    adaline_ref_use_kernels(plain, adaline_kernels_portable());
    size_t width = adaline_sample_width(&made->settings);
    for (size_t k = 0; k < made->samples.count; k++) {
        int16_t got, wanted;
        const int16_t *inputs = made->samples.inputs + k * width;
        assert_int_equal(adaline_ref_step(tested, inputs, 0, true, &got),
                         adaline_ref_step(plain, inputs, 0, true, &wanted));
        assert_int_equal(got, wanted);
    }
    size_t count = adaline_weight_count(&made->settings);
    int32_t *weights = calloc(2 * count, sizeof *weights);
    adaline_ref_read_weights(tested, weights);
    adaline_ref_read_weights(plain, weights + count);
    assert_memory_equal(weights, weights + count, count * sizeof *weights);
    free(weights);
    adaline_ref_destroy(tested);
    adaline_ref_destroy(plain);
}

static void every_instruction_set_gives_the_same_bits(void **state) {
    (void)state;
    const adaline_capacity core = {.rules = adaline_rules_with_pass(ADALINE_PASS_PULL),
                                   .lanes = 8,
                                   .port_lanes = 1,
                                   .weight_words = 256,
                                   .input_words = 32};
    for (uint32_t seed = 0; seed < 100; seed++) {
        random_dice dice = dice_seeded(seed);
        random_case made = random_case_create(&dice, &core, 2000);
        for (size_t rank = 0; adaline_kernels_available(rank); rank++)
            check_kernels(&made, adaline_kernels_available(rank));
        random_case_destroy(&made);
    }
}

/* Every difference is 32767, so the distance is that times the root of the length. */
static void the_greatest_distance_does_not_wrap_at_any_length(void **state) {
    (void)state;
    static const uint16_t lengths[] = {1, 4, 5, 32, 33, 1024, 1025, UINT16_MAX};
    static int16_t inputs[UINT16_MAX];
    for (size_t i = 0; i < UINT16_MAX; i++)
        inputs[i] = INT16_MIN;
    adaline_ref *ref = adaline_ref_create();
    for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++) {
        adaline_settings settings =
            shaped_settings(ADALINE_RULE_KOHONEN, (uint16_t[]){lengths[i], 1, 0});
        settings.reg[ADALINE_REG_NET_SHIFT] = 8;
        assert_int_equal(adaline_ref_configure(ref, &settings, NULL), ADALINE_OK);
        adaline_ref_write(ref, ADALINE_REG_WEIGHT_FILL, 16383 * 256, NULL);
        int16_t distance;
        adaline_ref_step(ref, inputs, 0, false, &distance);
        assert_int_equal(distance, (int)(32767 * sqrt(lengths[i]) / 256));
    }
    adaline_ref_destroy(ref);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_instruction_set_gives_the_same_bits),
        cmocka_unit_test(the_greatest_distance_does_not_wrap_at_any_length),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
