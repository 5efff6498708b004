/* The GOVERNED rule's arithmetic and state. tests/filter/test_governor.c judges its results. */
#include "host/reference/kernels.h"
#include "tests/support/cli.h"
#include "tests/support/governed.h"
#include "tests/support/reference.h"
#include "tests/support/signals.h"

#include <string.h>

enum { TAPS = 37, WEIGHTS = 2 * TAPS, DELAY = 5, COUNT = 12000 };

static int32_t variable(const adaline_ref *ref, enum adaline_governor which) {
    int32_t variables[ADALINE_GOVERNOR_VARIABLES];
    adaline_ref_read_governor(ref, variables);
    return variables[which];
}

static void the_manuals_example_comes_out(void **state) {
    (void)state;
    const adaline_settings settings = governed_settings(1);
    adaline_ref *ref = reference_with(&settings, NULL);
    int16_t input = 16000, output, line;
    assert_int_equal(adaline_ref_step(ref, &input, 100, true, &output), 100);
    int32_t weights[2];
    adaline_ref_read_weights(ref, weights);
    assert_int_equal(weights[0], 54878);
    assert_int_equal(weights[1], 54878);
    assert_int_equal(variable(ref, ADALINE_GOVERNOR_CAUTION), 3670016);
    assert_int_equal(adaline_ref_step(ref, &input, 100, true, &output), 87);
    adaline_ref_read_line(ref, &line);
    assert_int_equal(line, 2000);
    assert_int_equal(output, 13);
    adaline_ref_destroy(ref);
}

/* Coloured noise with an offset, through a path that outgrows the taps and then turns over. */
static void eventful_signals(int16_t **inputs, int16_t **targets) {
    g_autofree double *x = white_noise(COUNT, 0.01, 1), *path = random_path(TAPS - DELAY, 30, 2);
    for (size_t i = 1; i < COUNT; i++)
        x[i] += 0.8 * x[i - 1];
    g_autofree double *d = convolve(x, COUNT, path, TAPS - DELAY);
    for (size_t i = 0; i < COUNT; i++) {
        d[i] = d[i] * (i < COUNT / 2 ? 4 : -4) - 0.1;
        x[i] += 0.2;
    }
    add_noise(d, COUNT, 0.001, 3);
    *inputs = as_16_bits(x, COUNT);
    *targets = as_16_bits(d, COUNT);
}

static adaline_ref *delayed_reference(void) {
    adaline_settings settings = governed_settings(TAPS);
    settings.reg[ADALINE_REG_DELAY] = DELAY;
    settings.reg[ADALINE_REG_DECAY] = 1;
    return reference_with(&settings, NULL);
}

/* These runs are too short for an input to become stationary by itself. */
static void shorten_unrest(adaline_ref *ref) {
    int32_t variables[ADALINE_GOVERNOR_VARIABLES];
    adaline_ref_read_governor(ref, variables);
    variables[ADALINE_GOVERNOR_UNREST] = 8;
    assert_int_equal(adaline_ref_write_governor(ref, variables, NULL), ADALINE_OK);
}

/* As docs/arithmetic.md says to, under "Carrying on". */
static adaline_ref *carried_over(const adaline_ref *from, const int16_t *next_target) {
    adaline_ref *to = delayed_reference();
    int32_t variables[ADALINE_GOVERNOR_VARIABLES], weights[WEIGHTS];
    adaline_ref_read_governor(to, variables);
    variables[ADALINE_GOVERNOR_EMPHASIS] = 0;
    assert_int_equal(adaline_ref_write_governor(to, variables, NULL), ADALINE_OK);
    int16_t line[TAPS];
    adaline_ref_read_line(from, line);
    for (int age = TAPS - 1; age >= 0; age--)
        adaline_ref_step(to, line + age, next_target[-1 - age], false, NULL);
    adaline_ref_read_governor(from, variables);
    assert_int_equal(adaline_ref_write_governor(to, variables, NULL), ADALINE_OK);
    adaline_ref_read_weights(from, weights);
    adaline_ref_write_weights(to, weights);
    return to;
}

static void a_run_can_be_cut_anywhere_and_carried_on_with_any_kernels(void **state) {
    (void)state;
    g_autofree int16_t *inputs = NULL, *targets = NULL;
    eventful_signals(&inputs, &targets);
    adaline_ref *whole = delayed_reference(), *cut = delayed_reference();
    int32_t longest_streak = 0;
    for (size_t i = 0; i < COUNT; i++) {
        if (i == COUNT / 4) {
            shorten_unrest(whole);
            shorten_unrest(cut);
        }
        if (i % 101 == 100) {
            adaline_ref *next = carried_over(cut, targets + i);
            adaline_ref_destroy(cut);
            cut = next;
            adaline_ref_use_kernels(cut, adaline_kernels_portable());
        }
        bool learn = i % 1000 < 950;
        assert_int_equal(adaline_ref_step(cut, inputs + i, targets[i], learn, NULL),
                         adaline_ref_step(whole, inputs + i, targets[i], learn, NULL));
        longest_streak = MAX(longest_streak, variable(whole, ADALINE_GOVERNOR_STREAK));
    }
    assert_in_range(longest_streak, 4, 8);
    assert_int_equal(variable(whole, ADALINE_GOVERNOR_UNREST), -1);
    assert_true(variable(whole, ADALINE_GOVERNOR_SHIFT) < 15);
    assert_true(variable(whole, ADALINE_GOVERNOR_INPUT_OFFSET) > 0);
    adaline_ref_destroy(whole);
    adaline_ref_destroy(cut);
}

static void neither_silence_nor_a_frozen_sample_teaches_anything(void **state) {
    (void)state;
    const adaline_settings settings = governed_settings(TAPS);
    adaline_ref *ref = reference_with(&settings, NULL);
    for (int i = 0; i < COUNT; i++) {
        bool silent = i < COUNT / 2;
        int16_t input = (int16_t)(silent ? 0 : i), target = (int16_t)(i % 3000 < 100 ? i : 0);
        assert_int_equal(adaline_ref_step(ref, &input, target, silent, NULL), target);
    }
    assert_int_equal(variable(ref, ADALINE_GOVERNOR_CAUTION), 0);
    adaline_ref_destroy(ref);
}

/* A variable that had wrapped would be far outside these. */
static void full_scale_signals_keep_every_variable_within_31_bits(void **state) {
    (void)state;
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    for (uint16_t shift = 8; shift <= 15; shift++) {
        adaline_settings settings = governed_settings(TAPS);
        settings.reg[ADALINE_REG_NET_SHIFT] = shift;
        settings.reg[ADALINE_REG_GUARD] = shift % 2 * 12;
        adaline_ref *ref = reference_with(&settings, NULL);
        assert_int_equal(adaline_ref_write(ref, ADALINE_REG_WEIGHT_FILL, 1 << 23, NULL), 0);
        int16_t signals[2] = {INT16_MIN, INT16_MIN};
        for (int i = 0; i < COUNT; i++) {
            for (int s = 0; s < 2; s++)
                if (g_rand_int_range(random, 0, 1 << (i / 1000 + s) % 4 * 3) == 0)
                    signals[s] = (int16_t)~signals[s];
            if (i % 4000 == 0)
                shorten_unrest(ref);
            adaline_ref_step(ref, signals, signals[1], true, NULL);
            for (unsigned v = 0; v < ADALINE_GOVERNOR_VARIABLES; v++)
                assert_in_range(llabs(variable(ref, v)), 0, 1 << 30);
        }
        assert_in_range(variable(ref, ADALINE_GOVERNOR_SHIFT), 8, shift);
        adaline_ref_destroy(ref);
    }
}

static void undefined_settings_and_states_are_refused(void **state) {
    (void)state;
    adaline_error error;
    adaline_settings settings = governed_settings(TAPS);
    adaline_ref *ref = reference_with(&settings, NULL);
    int32_t variables[ADALINE_GOVERNOR_VARIABLES];
    adaline_ref_read_governor(ref, variables);
    variables[ADALINE_GOVERNOR_SHIFT] = 7;
    assert_int_equal(adaline_ref_write_governor(ref, variables, &error), ADALINE_EINPUT);
    assert_non_null(strstr(error.message, "must be 8 to 15"));
    settings.reg[ADALINE_REG_NET_SHIFT] = 7;
    assert_int_equal(adaline_ref_configure(ref, &settings, &error), ADALINE_EINPUT);
    assert_non_null(strstr(error.message, "NET_SHIFT"));
    settings.reg[ADALINE_REG_NEURONS0] = 1;
    assert_int_equal(adaline_ref_configure(ref, &settings, &error), ADALINE_EINPUT);
    assert_non_null(strstr(error.message, "two neurons"));
    adaline_ref_destroy(ref);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_manuals_example_comes_out),
        cmocka_unit_test(a_run_can_be_cut_anywhere_and_carried_on_with_any_kernels),
        cmocka_unit_test(neither_silence_nor_a_frozen_sample_teaches_anything),
        cmocka_unit_test(full_scale_signals_keep_every_variable_within_31_bits),
        cmocka_unit_test(undefined_settings_and_states_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
