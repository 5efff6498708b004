/* adaline/fir.h, against the command line and on bad input. */
#include "adaline.h"
#include "tests/support/cli.h"

#include <complex.h>
#include <glib.h>
#include <math.h>

enum { COUNT = 5000, TAPS = 8 };
static double symbols[COUNT], received[COUNT], outputs[COUNT], errors[COUNT];

static int make_signals(void **state) {
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    for (size_t i = 0; i < COUNT; i++) {
        symbols[i] = g_rand_boolean(dice) ? 3 : -3;
        received[i] =
            symbols[i] + (i ? 0.4 * symbols[i - 1] : 0) + g_rand_double_range(dice, -0.1, 0.1);
    }
    if (scratch_enter(state))
        return -1;
    write_bytes("sent.f64", symbols, sizeof symbols);
    write_bytes("received.f64", received, sizeof received);
    return 0;
}

static adaline_fir *opened(adaline_fir_design design) {
    adaline_fir *fir;
    assert_works(adaline_fir_open(&fir, "ref", &design, &error));
    return fir;
}

static void reload(adaline_fir **fir) {
    assert_works(adaline_fir_save(*fir, "saved.json", &error));
    adaline_fir_close(*fir);
    assert_works(adaline_fir_load(fir, "ref", "saved.json", &error));
}

static void assert_command_gives(const double *wanted, const char *options) {
    write_bytes("wanted.f64", wanted, sizeof outputs);
    run_ok("adaline filter --taps 8 %s got.f64 && cmp got.f64 wanted.f64", options);
}

static void any_blocks_and_a_reload_give_the_commands_bits(void **state) {
    (void)state;
    adaline_fir *fir = opened((adaline_fir_design){.taps = TAPS});
    for (size_t done = 0, block = 1; done < COUNT;
         done += block, block = MIN(9 * block, COUNT - done)) {
        assert_works(adaline_fir_run(fir, symbols + done, received + done, block, NULL,
                                     errors + done, &error));
        reload(&fir);
    }
    assert_command_gives(errors, "--input sent.f64 --desired received.f64 --error");
    double taps[TAPS];
    assert_works(adaline_fir_taps(fir, taps, &error));
    assert_true(fabs(taps[0] - 1) < 0.01 && fabs(taps[1] - 0.4) < 0.01);

    adaline_fir_freeze(fir, true);
    assert_works(adaline_fir_reset(fir, &error));
    assert_works(adaline_fir_run(fir, symbols, received, 100, NULL, NULL, &error));
    assert_works(adaline_fir_taps(fir, taps, &error));
    assert_true(taps[0] == 0);
    adaline_fir_close(fir);

    fir = opened((adaline_fir_design){.taps = TAPS, .ahead = 1});
    assert_works(adaline_fir_run(fir, received, NULL, COUNT, outputs, NULL, &error));
    assert_command_gives(outputs, "--input received.f64 --ahead 1 --output");
    adaline_fir_close(fir);

    fir = opened((adaline_fir_design){.taps = TAPS, .equalise = true});
    assert_works(adaline_fir_run(fir, received, symbols, 300, outputs, NULL, &error));
    for (size_t done = 300, block = 2; done < COUNT; done += block, block = COUNT - done) {
        reload(&fir);
        assert_works(
            adaline_fir_run(fir, received + done, NULL, block, outputs + done, NULL, &error));
    }
    assert_command_gives(outputs,
                         "--input received.f64 --desired sent.f64 --training 300 --output");
    adaline_fir_close(fir);
}

/* The spike makes the rate suspect, and each inverted sample then looks like divergence to whoever
 * judges it alone. */
static void reading_the_taps_changes_no_later_output(void **state) {
    (void)state;
    static double inputs[COUNT], desired[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        inputs[i] = i % 64 == 32 ? 10 : symbols[i];
        desired[i] = i % 64 == 0 ? -inputs[i] : inputs[i];
    }
    const adaline_fir_design design = {.taps = TAPS, .rule = "lms", .rate = 0.014};
    adaline_fir *unwatched = opened(design), *watched = opened(design);
    assert_works(adaline_fir_run(unwatched, inputs, desired, COUNT, outputs, NULL, &error));
    for (size_t i = 0; i < COUNT; i++) {
        double output, taps[TAPS];
        assert_works(adaline_fir_run(watched, inputs + i, desired + i, 1, &output, NULL, &error));
        assert_true(output == outputs[i]);
        assert_works(adaline_fir_taps(watched, taps, &error));
    }
    adaline_fir_close(unwatched);
    adaline_fir_close(watched);
}

/* Two complex references, of which the first counts now and the second one sample late. */
static void several_complex_references_have_their_own_taps(void **state) {
    (void)state;
    enum { SAMPLES = COUNT / 4 };
    static double desired[2 * SAMPLES];
    for (size_t i = 1; i < SAMPLES; i++) {
        const double *now = symbols + 4 * i, *before = now - 2;
        double complex sum = 0.5 * I * (now[0] + I * now[1]) - 0.25 * (before[0] + I * before[1]);
        desired[2 * i] = creal(sum);
        desired[2 * i + 1] = cimag(sum);
    }
    adaline_fir *fir = opened((adaline_fir_design){.taps = 2, .references = 2, .is_complex = true});
    const double wanted[] = {0, 0.5, 0, 0, 0, 0, -0.25, 0};
    double taps[G_N_ELEMENTS(wanted)];
    assert_int_equal(adaline_fir_sizes_of(fir).taps, G_N_ELEMENTS(wanted));
    assert_works(adaline_fir_run(fir, symbols, desired, SAMPLES, outputs, errors, &error));
    assert_works(adaline_fir_taps(fir, taps, &error));
    for (size_t i = 0; i < G_N_ELEMENTS(wanted); i++)
        assert_true(fabs(taps[i] - wanted[i]) < 0.01);
    adaline_fir_close(fir);
}

static void feedback_blind_and_filtered_x_give_the_commands_bits(void **state) {
    (void)state;
    adaline_fir *fir = opened((adaline_fir_design){.taps = TAPS, .feedback_taps = 9});
    adaline_error error;
    assert_int_equal(adaline_fir_run(fir, received, (double[]){1, 0}, 2, NULL, NULL, &error),
                     ADALINE_EINPUT);
    assert_contains(error.message, "symbol 1 of `desired` is 0");
    assert_int_equal(adaline_fir_run(fir, received, symbols, 300, outputs, NULL, NULL), 0);
    assert_int_equal(
        adaline_fir_run(fir, received + 300, NULL, COUNT - 300, outputs + 300, NULL, NULL), 0);
    assert_command_gives(
        outputs,
        "--input received.f64 --desired sent.f64 --training 300 --feedback-taps 9 --output");
    double taps[TAPS + 9];
    assert_int_equal(adaline_fir_taps(fir, taps, NULL), 0);
    assert_true(taps[TAPS] < -0.1);
    adaline_fir_close(fir);

    fir = opened((adaline_fir_design){.taps = TAPS, .blind = true});
    assert_int_equal(adaline_fir_run(fir, received, NULL, COUNT, outputs, NULL, NULL), 0);
    assert_command_gives(outputs, "--input received.f64 --blind --output");
    adaline_fir_close(fir);

    const double path[] = {0.8, 0.1};
    write_bytes("path.f64", path, sizeof path);
    fir = opened((adaline_fir_design){.taps = TAPS, .secondary = path, .secondary_taps = 2});
    assert_int_equal(adaline_fir_run(fir, symbols, received, COUNT, NULL, errors, NULL), 0);
    assert_command_gives(errors,
                         "--input sent.f64 --desired received.f64 --secondary path.f64 --error");
    adaline_fir_close(fir);
}

static void bad_designs_and_samples_are_named(void **state) {
    (void)state;
    static const struct {
        adaline_fir_design design;
        const char *message;
    } cases[] = {{{.taps = 0}, "`taps`"},
                 {{.taps = 2, .rule = "rls"}, "not 'rls'"},
                 {{.taps = 2, .rule = "governed", .rate = 0.1}, "`rate`"},
                 {{.taps = 2, .rate = NAN}, "`rate`"},
                 {{.taps = 2, .rate = 2}, "diverges"},
                 {{.taps = 2, .leak = 1}, "`leak`"},
                 {{.taps = 2, .ahead = 1, .delay = 1}, "`delay`"}};
    adaline_fir *fir;
    adaline_error error;
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_true(adaline_fir_open(&fir, "ref", &cases[i].design, &error) < 0);
        assert_null(fir);
        assert_contains(error.message, cases[i].message);
    }
    assert_int_equal(adaline_fir_run(fir, symbols, received, 1, NULL, NULL, NULL), ADALINE_EUSAGE);
    fir = opened((adaline_fir_design){.taps = TAPS, .rule = "lms", .rate = 1});
    assert_int_equal(adaline_fir_run(fir, symbols, NULL, 1, NULL, NULL, NULL), ADALINE_EUSAGE);
    assert_int_equal(adaline_fir_run(fir, (double[]){0, NAN}, received, 2, NULL, NULL, &error),
                     ADALINE_EINPUT);
    assert_string_equal(error.message, "`inputs`[1] is NaN");
    assert_int_equal(adaline_fir_run(fir, symbols, received, COUNT, NULL, NULL, &error),
                     ADALINE_EINPUT);
    assert_contains(error.message, "too high for this input; try `rate`");
    adaline_fir_close(fir);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_blocks_and_a_reload_give_the_commands_bits),
        cmocka_unit_test(reading_the_taps_changes_no_later_output),
        cmocka_unit_test(several_complex_references_have_their_own_taps),
        cmocka_unit_test(feedback_blind_and_filtered_x_give_the_commands_bits),
        cmocka_unit_test(bad_designs_and_samples_are_named),
    };
    return cmocka_run_group_tests(tests, make_signals, scratch_leave);
}
