/* Signals with offsets, such as an ADC's unsigned counts, filter as well as centred ones. */
#include "tests/support/cli.h"
#include "tests/support/trial.h"

#include <math.h>

enum { COUNT = 60000, HALF = COUNT / 2, TAPS = 32 };

static void raise_by(double *signal, double offset) {
    for (size_t i = 0; i < COUNT; i++)
        signal[i] += offset;
}

/* Speech in noise of the same power. Gives how much cleaner its second half comes out. */
static double cleaning_db(double input_offset, double desired_offset, size_t delay, int offsets,
                          double *reported_db) {
    g_autofree double *voice = speech(COUNT, 100, 0), *x = white_noise(COUNT, 100, 1);
    g_autofree double *path = random_path(TAPS / 2, 30, 2), *d = convolve(x, COUNT, path, TAPS / 2);
    for (size_t i = 0; i < COUNT; i++)
        d[i] += voice[i];
    raise_by(x, input_offset);
    raise_by(d, desired_offset);
    adaline_filter_design design = default_design(TAPS);
    design.delay = delay;
    design.offsets = offsets;
    design.rule = offsets == ADALINE_NO ? ADALINE_RULE_NLMS : design.rule;
    g_auto(trial) run = trial_on("ref", design);
    trial_run(&run, x, d, COUNT, 0);
    for (size_t i = delay; i < COUNT; i++)
        assert_true(fabs(run.outputs[i] + run.errors[i] - d[i - delay]) <= 1e-9 * (1 + fabs(d[i])));
    *reported_db = adaline_curve_final_db(&trial_tally(&run)->curve);
    double offset = 0;
    for (size_t i = HALF; i < COUNT; i++)
        offset += (run.errors[i] - voice[i - delay]) / HALF;
    double removed[2];
    assert_false(offsets == ADALINE_NO &&
                 adaline_filter_offsets_of(run.filter, removed, removed + 1));
    /* The desired signal's offset stays in the error, unless the user has it removed. */
    assert_true(offsets == ADALINE_NO ||
                fabs(offset - (offsets == ADALINE_YES ? 0 : desired_offset)) < 5);
    raise_by(run.errors, -offset);
    return decibels(HALF * 100.0 * 100 /
                    distance_squared(run.errors + HALF, voice + HALF - delay, HALF));
}

static void a_canceller_ignores_offsets(void **state) {
    (void)state;
    static const double offsets[][2] = {{2048, 2048}, {0, 70}, {-50, 0}, {8388608, -1e9}};
    for (size_t delay = 0; delay <= 5; delay += 5) {
        double clean_db, reported_db, centred = cleaning_db(0, 0, delay, ADALINE_OPEN, &clean_db);
        assert_true(centred > 65.5);
        for (size_t i = 0; i < G_N_ELEMENTS(offsets); i++) {
            double cleaner =
                cleaning_db(offsets[i][0], offsets[i][1], delay, ADALINE_OPEN, &reported_db);
            print_message("offsets %g and %g: %.1f dB cleaner, against %.1f\n", offsets[i][0],
                          offsets[i][1], cleaner, centred);
            assert_true(cleaner > centred - 1.5 && fabs(reported_db - clean_db) < 0.3);
        }
        assert_true(cleaning_db(2048, 2048, delay, ADALINE_YES, &reported_db) > 25);
        cleaning_db(2048, 2048, delay, ADALINE_NO, &reported_db);
    }
}

/* Writes x.f64, and d.f64 at half its size. Both gain offsets from the given sample on. */
static double *write_pair(size_t from) {
    g_autofree double *x = white_noise(COUNT, 10, 1);
    double *d = convolve(x, COUNT, (double[]){0.5}, 1);
    for (size_t i = from; i < COUNT; i++) {
        x[i] += 2000;
        d[i] += 1500;
    }
    write_f64("x.f64", x, COUNT);
    write_f64("d.f64", d, COUNT);
    return d;
}

static void saved_taps_keep_their_offsets(void **state) {
    (void)state;
    g_autofree double *d = write_pair(0);
    json_t *result =
        run_json("adaline filter --input x.f64 --desired d.f64 --taps 4 -o m.json --json");
    assert_true(number_at(result, "reduction_db") > 30);
    static const char *const ways[] = {"", "--fixed"};
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        result = run_json("adaline filter --resume m.json --input x.f64 --output y.f64 --json %s",
                          ways[i]);
        g_autofree double *y = read_f64("y.f64", COUNT);
        assert_true(distance_squared(y, d, COUNT) < 1e-4 * COUNT &&
                    number_at(result, "clamped") == 0);
    }
}

static void an_offset_that_comes_late_is_removed(void **state) {
    (void)state;
    g_free(write_pair(33000));
    static const char *const rules[] = {"governed", "nlms"};
    for (size_t i = 0; i < G_N_ELEMENTS(rules); i++) {
        json_t *result = run_json(
            "adaline filter --input x.f64 --desired d.f64 --taps 4 --rule %s --json", rules[i]);
        print_message("%s: %.1f dB\n", rules[i], number_at(result, "final_reduction_db"));
        assert_non_null(json_object_get(result, "offsets"));
        assert_true(number_at(result, "final_reduction_db") > 60);
    }
}

static void centred_signals_are_left_as_they_are(void **state) {
    (void)state;
    g_autofree double *tone = g_new(double, COUNT), *noise = pink_noise(COUNT, 0.1);
    g_autofree double *voice = speech(COUNT, 0.1, 3);
    for (size_t i = 0; i < COUNT; i++)
        tone[i] = cos((double)i / 150); /* hum, which starts out level and far from zero */
    const double *signals[] = {tone, noise, voice};
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
        g_auto(trial) run = trial_on("ref", default_design(4));
        trial_run(&run, signals[i], signals[i], COUNT, 0);
        double input, desired;
        assert_false(adaline_filter_offsets_of(run.filter, &input, &desired));
    }
}

static void an_equaliser_ignores_its_inputs_offset(void **state) {
    (void)state;
    static const double channel[] = {0.45, 1, -0.55, 0.3};
    g_autofree double *sent = random_symbols(COUNT, 1), *x = convolve(sent, COUNT, channel, 4);
    const char *command =
        "adaline filter --input x.f64 --desired sent.f64 --training 500 --taps 21";
    add_noise(x, COUNT, 0.05, 2);
    write_f64("sent.f64", sent, COUNT);
    for (int step = 0; step < 3; step++) {
        raise_by(x, (double[]){0.3, 2, 2000}[step]);
        write_f64("x.f64", x, COUNT);
        assert_true(number_at(run_json("%s --json", command), "wrong_decisions") == 0);
    }
    assert_contains(run_ok("%s --offsets keep --report lost.html", command).err, "lost the signal");
    assert_contains(read_text("lost.html"), "Wrong decisions");
}

static void a_wandering_input_is_not_taken_for_an_offset(void **state) {
    (void)state;
    static const double poles[] = {0.98, 0.995, 0.999}, path[] = {0.6, -0.3, 0, 0.2};
    static const int rules[] = {ADALINE_RULE_GOVERNED, ADALINE_RULE_NLMS};
    for (size_t p = 0; p < G_N_ELEMENTS(poles); p++) {
        g_autofree double *x = white_noise(COUNT, sqrt(1 - poles[p] * poles[p]), 7);
        for (size_t i = 1; i < COUNT; i++)
            x[i] += poles[p] * x[i - 1];
        g_autofree double *d = convolve(x, COUNT, path, G_N_ELEMENTS(path));
        for (size_t r = 0; r < G_N_ELEMENTS(rules); r++) {
            adaline_filter_design design = default_design(8);
            design.rule = rules[r];
            g_auto(trial) run = trial_on("ref", design);
            trial_run(&run, x, d, COUNT, 0);
            assert_true(decibels(energy(d + HALF, HALF) / energy(run.errors + HALF, HALF)) > 55);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_canceller_ignores_offsets),
        cmocka_unit_test(centred_signals_are_left_as_they_are),
        cmocka_unit_test(a_wandering_input_is_not_taken_for_an_offset),
        cmocka_unit_test(an_equaliser_ignores_its_inputs_offset),
        cmocka_unit_test(saved_taps_keep_their_offsets),
        cmocka_unit_test(an_offset_that_comes_late_is_removed),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
