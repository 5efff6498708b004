/* A filter's exported header and design give exactly what `adaline filter --fixed` gives. */
#include "tests/support/exported.h"
#include "tests/support/signals.h"

#include <math.h>

enum { TRAINING = 3000, COUNT = 2000, SIMULATED = 60 };

/* Each line of `printed` is an output and an error, in steps of 2^-bits. */
static void assert_results(const char *printed, size_t count, size_t written, int bits) {
    g_autofree double *outputs = read_f64("y.f64", written), *errors = read_f64("e.f64", written);
    char *rest = (char *)printed;
    assert_true(energy(outputs, count) > 0 && energy(errors, count) > 0);
    for (size_t i = 0; i < count; i++) {
        assert_true(ldexp(strtod(rest, &rest), -bits) == outputs[i]);
        assert_true(ldexp(strtod(rest, &rest), -bits) == errors[i]);
    }
}

/* Learns from the first samples of x and d, and runs on the next. They grow loud enough
 * to clamp. */
static void check(double *x, double *d, const char *design, bool takes_desired,
                  const char *options) {
    write_f64("x.f64", x, TRAINING);
    write_f64("d.f64", d, TRAINING);
    run_ok("adaline filter --input x.f64 %s -o model.json", design);
    x += TRAINING;
    d += TRAINING;
    for (size_t i = SIMULATED - 10; i < SIMULATED + 190; i++) {
        x[i] = x[0] + 16 * (x[i] - x[0]);
        d[i] = d[0] - 16 * (d[i] - d[0]);
    }
    g_autoptr(GString) pairs = g_string_new("");
    for (size_t i = 0; i < COUNT; i++)
        g_string_append_printf(pairs, "%.17g %.17g\n", x[i], d[i]);
    write_text("pairs.txt", pairs->str);
    write_f64("x.f64", x, COUNT);
    write_f64("d.f64", d, COUNT);
    const char *signals = takes_desired ? "--input x.f64 --desired d.f64" : "--input x.f64";
    const char *filter = "adaline filter --resume model.json --fixed --output y.f64 --error e.f64";

    run_ok("adaline export model.json -o out %s %s", signals, options);
    compile_exported("run_filter");
    run_ok("%s %s --freeze 500", filter, signals);
    assert_results(run_ok("./run 500 < pairs.txt").out, COUNT, COUNT, 0);
    assert_contains(run_ok("%s %s -o fixed.json", filter, signals).err, "were clamped");
    assert_results(run_ok("./run < out/model_readings.hex").out, COUNT, COUNT, 0);

    write_f64("x.f64", x, SIMULATED);
    run_ok("adaline export model.json -o out %s %s", signals, options);
    json_t *bits = json_object_get(run_json("cat fixed.json"), "fraction_bits");
    if (SIMULATES)
        assert_results(simulate_exported(), SIMULATED, COUNT, (int)number_at(bits, "net"));
}

static void check_echo(double level, bool audio, const char *design, const char *options) {
    g_autofree double *x = white_noise(TRAINING + COUNT, level, 1), *path = random_path(9, 20, 2);
    g_autofree double *d = convolve(x, TRAINING + COUNT, path, 9);
    add_noise(d, TRAINING + COUNT, level / 30, 3);
    if (audio) {
        round_to_16_bits(x, TRAINING + COUNT);
        round_to_16_bits(d, TRAINING + COUNT);
    }
    check(x, d, design, strstr(design, "--desired"), options);
}

static void a_canceller_takes_16_bit_audio(void **state) {
    (void)state;
    check_echo(0.05, true, "--desired d.f64 --taps 13 --delay 2", "--lanes 3 --fraction-bits 15");
}

static void a_plain_canceller_leaks(void **state) {
    (void)state;
    check_echo(0.05, true, "--desired d.f64 --taps 13 --guard 4 --leak 1e-3", "--lanes 2");
}

/* Low-pitched noise gains an offset and turns white; its path turns over, grows, and stops. */
static void write_eventful_audio(size_t count) {
    g_autofree double *x = white_noise(count, 0.02, 1), *path = random_path(9, 20, 2);
    for (size_t i = 1; i < count / 2; i++)
        x[i] += 0.9 * x[i - 1];
    g_autofree double *d = convolve(x, count, path, 9);
    for (size_t i = 0; i < count; i++) {
        d[i] *= (double[]){1, -1, 5, 5, 0, 40, 1, 1}[8 * i / count];
        x[i] += i > count / 4 ? 0.02 : 0;
    }
    add_noise(d, count, 0.0005, 3);
    write_f64("x.f64", x, count);
    write_f64("d.f64", d, count);
    run_ok("for s in x d; do sox -V1 -D -r 8000 -c 1 $s.f64 -b 16 $s.wav; done");
}

/* An export of a filter that has learned nothing is the plain run; of any other, a new stream. */
static void a_plain_run_on_audio_is_the_export_from_power_up(void **state) {
    (void)state;
    enum { LONG = 40000, SHORT = 132 };
    static const char *const runs[][2] = {
        {"--taps 13 --delay 2 --freeze 0", "--taps 13 --delay 2"},
        {"--taps 9 --delay -1 --leak 1e-5 --freeze 0", "--taps 9 --delay -1 --leak 1e-5"},
        {"--taps 10 --freeze 14000", "--resume model.json --new-stream"}};
    const char *signals = "--input x.wav --desired d.wav";
    write_eventful_audio(LONG);
    run_ok("sox x.wav short.wav trim 0 %ds", SHORT);
    for (size_t i = 0; i < G_N_ELEMENTS(runs); i++) {
        run_ok("adaline filter %s %s -o model.json", signals, runs[i][0]);
        run_ok("adaline filter %s %s --output y.f64 --error e.f64", signals, runs[i][1]);
        run_ok("adaline export model.json -o out %s", signals);
        compile_exported("run_filter");
        assert_results(run_ok("./run < out/model_readings.hex").out, LONG, LONG, 0);
        run_ok("adaline export model.json -o out --input short.wav --desired d.wav --lanes %zu",
               1 + 2 * i);
        if (SIMULATES)
            assert_results(simulate_exported(), SHORT, LONG, 15);
    }
}

static void readings_are_the_recordings_own_integers(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"sox -R -n -b 16 x.wav synth 100s whitenoise vol 0.1", "2^15,"},
        {"sox -R -n -b 24 x.wav synth 100s whitenoise vol 0.1", "2^23,"},
        {"seq 100 | awk '{print $1 * $1 % 37 - 18}' > x.csv", "2^0,"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *input = strstr(cases[i][0], "sox") ? "x.wav" : "x.csv";
        run_ok("%s && adaline filter --input %s --ahead 1 --taps 3 -o own.json && "
               "adaline export own.json -o own --input %s",
               cases[i][0], input, input);
        assert_contains(read_text("own/model.h"), cases[i][1]);
    }
    run_ok("adaline filter --input x.wav --ahead 1 --taps 3 -o own.json && adaline export own.json "
           "-o own --headroom 60");
    assert_contains(read_text("own/model.h"), "The input is clamped at 0 +/-1,");
}

static void check_offsets(double input, double desired, const char *options) {
    g_autofree double *x = white_noise(TRAINING + COUNT, 20, 1), *path = random_path(5, 20, 2);
    g_autofree double *d = convolve(x, TRAINING + COUNT, path, 5);
    for (size_t i = 0; i < TRAINING + COUNT; i++) {
        x[i] = round(x[i] + input);
        d[i] = round(d[i] + desired);
    }
    check(x, d,
          input > 1e6 ? "--desired d.f64 --taps 8 --delay 2"
                      : "--desired d.f64 --taps 8 --delay -2",
          true, options);
    assert_contains(read_text("out/model_top.v"), "assign m_axis_tuser");
}

static void offsets_are_taken_off_raw_counts(void **state) {
    (void)state;
    check_offsets(2048, -512, "--lanes 2 --fraction-bits 0");
    check_offsets(3e9, 1e8, "--lanes 1");
}

static void lms_on_large_numbers(void **state) {
    (void)state;
    check_echo(7e6, false, "--desired d.f64 --taps 10 --rule lms", "--board icebreaker");
    /* Of the reference's source, the header has only what this rule calls. */
    run_ok("grep -q model_fixed_gain out/model.h && "
           "! grep -E 'model_(normalised_gain|octave|limited_output)' out/model.h");
}

static void counts_in_and_volts_out(void **state) {
    (void)state;
    g_autofree double *x = white_noise(TRAINING + COUNT, 2e6, 1);
    g_autofree double *d = convolve(x, TRAINING + COUNT, (double[]){4e-7, -2e-7}, 2);
    check(x, d, "--desired d.f64 --taps 4", true, "--lanes 1");
    write_text("zero.csv", "0\n0\n");
    run_ok("adaline filter --input zero.csv --ahead 1 --taps 2 -o zero.json");
    run_fails(1, "only silence", "adaline export zero.json -o none");
    assert_contains(run_ok("adaline export model.json -o out").err, "from an earlier export");
}

static void a_predictor_on_small_numbers(void **state) {
    (void)state;
    check_echo(1e-7, false, "--ahead 3 --taps 4", "--lanes 1");
}

static void check_changes(double offset, double step, const char *design, const char *options) {
    g_autofree double *x = white_noise(TRAINING + COUNT, 20, 5),
                      *d = g_new0(double, TRAINING + COUNT);
    for (size_t i = 0; i < TRAINING + COUNT; i++)
        x[i] = offset + step * round(x[i] + 60 * sin(0.2 * (double)i));
    check(x, d, design, false, options);
    assert_contains(read_text("out/model_top.v"), "adaline_changes");
}

static void predictors_on_changes(void **state) {
    (void)state;
    check_changes(1013.25, 0.01, "--ahead 1 --taps 6", "--lanes 2");
    check_changes(-4e6, 1, "--ahead 3 --taps 5 --rule lms", "--lanes 1 --fraction-bits 0");
    assert_contains(read_text("out/model.h"), "typedef int32_t model_reading");
    check_changes(1e7, 0.001, "--ahead 2 --taps 3", "--lanes 1");
    assert_contains(read_text("out/model.h"), "typedef int64_t model_reading");
}

static double fixed_run(const char *key, double gain, const char *options) {
    g_autofree double *x = white_noise(TRAINING, 0.01, 1), *path = random_path(9, 20, 2);
    amplify(x, TRAINING, gain);
    g_autofree double *d = convolve(x, TRAINING, path, 9);
    write_f64("x.f64", x, TRAINING);
    write_f64("d.f64", d, TRAINING);
    return number_at(run_json("adaline filter --input x.f64 --desired d.f64 --json %s", options),
                     key);
}

static void headroom_holds_louder_signals(void **state) {
    (void)state;
    fixed_run("clamped", 1, "--taps 9 -o model.json");
    assert_true(fixed_run("clamped", 1.99, "--resume model.json --fixed") == 0);
    assert_true(fixed_run("clamped", 10, "--resume model.json --fixed") > 100);
    assert_true(fixed_run("clamped", 10, "--resume model.json --fixed --headroom 20") == 0);
    assert_true(fixed_run("final_reduction_db", 10, "--resume model.json --fixed --headroom 20") >
                60);
    assert_true(fixed_run("final_reduction_db", 1,
                          "--resume model.json --fixed --headroom 20 --reset 0") > 40);
    fixed_run("clamped", 1, "--taps 32 --rule lms -o lms.json");
    assert_true(fixed_run("reduction_db", 4, "--resume lms.json --fixed --headroom 12") > 50);
    run_fails(1, "diverged",
              "adaline filter --input x.f64 --desired d.f64 --resume lms.json --fixed --rate 1000");
    assert_contains(run_ok("adaline export model.json -o out --headroom 20").err,
                    "--fixed --headroom 20");
    run_fails(2, "--headroom needs --fixed",
              "adaline filter --input x.f64 --ahead 1 --taps 2 --headroom 1");
}

static void an_equaliser_decides(void **state) {
    (void)state;
    g_autofree double *d = random_symbols(TRAINING + COUNT, 4);
    g_autofree double *x = convolve(d, TRAINING + COUNT, (double[]){0.3, 1, 0.3}, 3);
    check(x, d, "--desired d.f64 --equalise --taps 7", false, "--lanes 2");
    run_fails(2, "no --desired", "adaline export model.json -o none --input x.f64 --desired d.f64");
    run_fails(1, "try --fraction-bits",
              "adaline export model.json -o none --input x.f64 --fraction-bits 0");
    run_fails(2, "--fixed needs --resume",
              "adaline filter --input x.f64 --ahead 1 --taps 2 --fixed");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_canceller_takes_16_bit_audio),
        cmocka_unit_test(a_plain_run_on_audio_is_the_export_from_power_up),
        cmocka_unit_test(a_plain_canceller_leaks),
        cmocka_unit_test(lms_on_large_numbers),
        cmocka_unit_test(a_predictor_on_small_numbers),
        cmocka_unit_test(predictors_on_changes),
        cmocka_unit_test(headroom_holds_louder_signals),
        cmocka_unit_test(an_equaliser_decides),
        cmocka_unit_test(readings_are_the_recordings_own_integers),
        cmocka_unit_test(offsets_are_taken_off_raw_counts),
        cmocka_unit_test(counts_in_and_volts_out),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
