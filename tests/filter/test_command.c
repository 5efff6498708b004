/* `adaline filter`: its options, its reports, its examples and the manual's trace. */
#include "tests/support/cli.h"
#include "tests/support/signals.h"

#include <math.h>
#include <string.h>

#define PAIR "adaline filter --input x.f64 --desired d.f64 "

enum { COUNT = 6000 };

static const double path[] = {0.5, -0.25, 4, 0};

static int make_signals(void **state) {
    if (scratch_enter(state))
        return -1;
    g_autofree double *x = white_noise(COUNT, 2, 1);
    amplify(x, COUNT / 2, 0.25);
    g_autofree double *d = convolve(x, COUNT, path, 4);
    add_noise(d, COUNT, 1e-3, 2);
    write_f64("x.f64", x, COUNT);
    write_f64("d.f64", d, COUNT);
    return 0;
}

static json_t *taps_of(const json_t *result) {
    return json_array_get(json_array_get(json_object_get(result, "weights"), 0), 0);
}

static double tap(const json_t *result, size_t i) {
    assert_true(json_is_number(json_array_get(taps_of(result), i)));
    return json_number_value(json_array_get(taps_of(result), i));
}

static void the_manuals_trace_holds_on_every_backend(void **state) {
    (void)state;
    static const char *const backends[] = {"ref", "float", "sim"};
    g_auto(GStrv) lines = g_strsplit(read_text("tests/../docs/filters.md"), "\n", -1);
    double x[8], d[8];
    size_t rows = 0;
    for (char **line = lines; *line && rows < G_N_ELEMENTS(x); line++) {
        g_auto(GStrv) cells = g_strsplit(*line, "|", -1);
        if (g_strv_length(cells) != 10 || !g_ascii_isdigit(g_strstrip(cells[1])[0]))
            continue;
        double row[7]; /* x, d, y, e and the three taps */
        for (size_t i = 0; i < G_N_ELEMENTS(row); i++)
            row[i] = g_ascii_strtod(cells[i + 2], NULL);
        x[rows] = row[0];
        d[rows++] = row[1];
        write_f64("tx.f64", x, rows);
        write_f64("td.f64", d, rows);
        for (size_t b = 0; b < G_N_ELEMENTS(backends); b++) {
            json_t *result = run_json("adaline filter --input tx.f64 --desired td.f64 --taps 3 "
                                      "--textbook --rule lms --rate 0.125 --output ty.f64 "
                                      "--error te.f64 --json --backend %s",
                                      backends[b]);
            g_autofree double *y = read_f64("ty.f64", rows), *e = read_f64("te.f64", rows);
            double got[] = {y[rows - 1], e[rows - 1], tap(result, 0), tap(result, 1),
                            tap(result, 2)};
            for (size_t i = 0; i < G_N_ELEMENTS(got); i++)
                assert_true(got[i] == row[i + 2]);
        }
    }
    assert_int_equal(rows, 4);
}

static void json_gives_the_taps_and_the_curve(void **state) {
    (void)state;
    json_t *result = run_json(PAIR "--taps 4 --json --error e.f64");
    for (size_t i = 0; i < 4; i++)
        assert_true(fabs(tap(result, i) - path[i]) < 0.01);
    g_autofree double *d = read_f64("d.f64", COUNT), *e = read_f64("e.f64", COUNT);
    assert_true(fabs(number_at(result, "mse") * COUNT / energy(e, COUNT) - 1) < 1e-9);
    size_t index, start = 0;
    json_t *point;
    json_array_foreach(json_object_get(result, "curve"), index, point) {
        size_t length = (size_t)number_at(point, "samples") - start;
        double db = decibels(energy(d + start, length) / energy(e + start, length));
        assert_true(fabs(number_at(point, "db") - db) < 1e-6);
        start += length;
    }
    assert_int_equal(start, COUNT);
    assert_true(number_at(result, "final_reduction_db") > 60);
    assert_true(fabs(tap(run_json(PAIR "--taps 8 --delay 3 --json"), 5) - 4) < 0.01);
}

static void divergence_is_reported_with_a_rate_that_works(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"--rule lms", "0.6"},
                                           {"--rule lms", "1e9"},
                                           {"--rule lms --backend float", "0.6"},
                                           {"--rule nlms", "20"}};
    write_text("good.json", "kept");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        run_result result = run(PAIR "--taps 8 %s --rate %s -o good.json --error bad.f64",
                                cases[i][0], cases[i][1]);
        assert_int_equal(result.status, 1);
        assert_contains(result.err, "diverge");
        assert_contains(result.err, "try --rate ");
        assert_string_equal(run_ok("test ! -e bad.f64 && cat good.json").out, "kept");
        json_t *retried =
            run_json(PAIR "--taps 8 --json %s %s", cases[i][0], strstr(result.err, "--rate"));
        assert_true(number_at(retried, "final_reduction_db") > 55);
    }
}

static void freezing_holds_the_taps_and_resetting_clears_them(void **state) {
    (void)state;
    run_ok("head -c 80 x.f64 > x10.f64; head -c 80 d.f64 > d10.f64");
    json_t *ten = run_json("adaline filter --input x10.f64 --desired d10.f64 --taps 4 --json");
    assert_true(json_equal(taps_of(ten), taps_of(run_json(PAIR "--taps 4 --freeze 10 --json"))));
    assert_true(json_equal(
        taps_of(ten), taps_of(run_json(PAIR "--taps 4 --freeze 2.5s --sample-rate 4 --json"))));
    assert_true(fabs(tap(ten, 2) - 4) > 0.01);
    assert_true(fabs(tap(run_json(PAIR "--taps 4 --freeze 0:5,10:5000 --json"), 2) - 4) < 0.01);

    run_ok(PAIR "--taps 4 --reset 4000 --freeze 4000:4100 --output y.f64 --error e.f64");
    g_autofree double *y = read_f64("y.f64", COUNT), *e = read_f64("e.f64", COUNT);
    assert_true(y[3999] != 0 && energy(y + 4000, 101) == 0 && y[4101] != 0);
    assert_true(energy(e + COUNT - 100, 100) < 1e-5 * energy(y + COUNT - 100, 100));
}

/* Each answer shows that the filter is waiting for the next sample, so the signals come between. */
static void signals_freeze_reset_and_end_a_live_stream(void **state) {
    (void)state;
    run_result result = run_ok(
        "mkfifo in out; adaline filter --taps 1 --ahead 1 --format table --block 1 --input - "
        "--output - -o live.json <in >out & exec 3>in 4<out; "
        "ask() { echo $1 >&3; read answer <&4; echo $answer; }; "
        "ask 8; kill -USR1 $!; ask 2; ask 6; ask 4; kill -USR2 $!; ask 1; kill -TERM $!; "
        "(echo 1 >&3); exec 3>&-; wait $! && test -s live.json");
    assert_string_equal(result.out, "0\n8\n2\n6\n4\n");
    assert_contains(result.err, "Frozen from sample 1\nReset at sample 4\n");
}

static void resume_carries_on_or_starts_a_new_stream(void **state) {
    (void)state;
    run_ok("for s in x d; do head -c 808 $s.f64 > ${s}1.f64; tail -c +809 $s.f64 > ${s}2.f64; "
           "done;" PAIR "--taps 6 --delay 2 --error e.f64 -o whole.json &&"
           "adaline filter --input x1.f64 --desired d1.f64 --taps 6 --delay 2 --error e1.f64 "
           "-o m.json && adaline filter --input x2.f64 --desired d2.f64 --resume m.json "
           "--error e2.f64 -o m.json && cat e1.f64 e2.f64 | cmp - e.f64 && cmp whole.json m.json");
    json_t *fresh = run_json(PAIR "--resume m.json --new-stream --freeze 0 --json");
    assert_true(number_at(fresh, "reduction_db") > 55);
    run_fails(1, "6 taps", PAIR "--resume m.json --taps 7");
    run_fails(1, "stream key is missing or damaged",
              "sed 's/\"input_peak\": /&-/' m.json > broken.json && " PAIR "--resume broken.json");
    run_fails(1, "cut off", "head -c 300 m.json > cut.json && " PAIR "--resume cut.json");
}

static void an_outlier_that_takes_all_the_bits_is_pointed_out(void **state) {
    (void)state;
    g_autofree double *x = read_f64("x.f64", COUNT);
    x[5] = 1e9;
    write_f64("spike.f64", x, COUNT);
    const char *command = "adaline filter --input spike.f64 --desired d.f64 --taps 4";
    assert_contains(run_ok("%s", command).err, "give --reset after it");
    assert_true(number_at(run_json("%s --reset 20 --json", command), "final_reduction_db") > 60);

    write_f64("few.f64", (double[]){1, -1, 1e-9, 1, -1, 1}, 6);
    assert_null(strstr(run_ok("adaline filter --input few.f64 --desired few.f64 --taps 1").err,
                       "Most of the input"));
}

static void a_negative_delay_reaches_a_late_desired_signal(void **state) {
    (void)state;
    const char *late = "adaline filter --input x.f64 --desired late.f64 --taps 4";
    run_ok("(head -c 800 /dev/zero; head -c -800 d.f64) > late.f64");
    assert_contains(run_ok("%s", late).err, "Give --delay -102.");
    json_t *result = run_json("%s --delay -100 --json", late);
    assert_true(fabs(tap(result, 2) - 4) < 0.01 && number_at(result, "delay") == -100);
}

static void saved_taps_apply_to_an_input_alone(void **state) {
    (void)state;
    run_ok(PAIR "--taps 4 --sample-rate 1000 -o m.json");
    json_t *result = run_json("adaline filter --resume m.json --input x.f64 --output y.f64 --json");
    g_autofree double *y = read_f64("y.f64", COUNT), *d = read_f64("d.f64", COUNT);
    assert_true(distance_squared(y, d, COUNT) < 1e-6 * energy(d, COUNT));
    assert_null(json_object_get(result, "mse"));
    run_fails(2, "give --desired", "adaline filter --resume m.json --input x.f64 --error e.f64");
    run_fails(1, "learned at 1000 Hz and x.f64 is 48000 Hz",
              PAIR "--resume m.json --sample-rate 48000");
}

static void a_leak_shrinks_the_taps_of_every_rule(void **state) {
    (void)state;
    static const char *const ways[] = {"", "--guard 0", "--rule lms", "--backend float"};
    run_ok("head -c 40000 /dev/zero > silence.f64");
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        double learned = tap(run_json(PAIR "--taps 4 -o m.json --json %s", ways[i]), 2);
        json_t *result =
            run_json("adaline filter --input silence.f64 --desired silence.f64 --resume "
                     "m.json --leak 2e-4 --freeze 0:1000 --json %s",
                     ways[i]);
        assert_true(fabs(tap(result, 2) / learned - exp(-2e-4 * 4000)) < 0.01);
    }
}

static void options_choose_between_the_governor_and_a_plain_rule(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"--taps 4 -o m.json", "governed"},
                                           {"--taps 4 --guard 0", "nlms"},
                                           {"--taps 4 --rate 1", "nlms"},
                                           {"--taps 4 --offsets keep", "nlms"},
                                           {"--resume m.json --guard 4 -o m.json", "nlms"},
                                           {"--resume m.json", "nlms"},
                                           {"--resume m.json --rule governed", "governed"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        json_t *result = run_json(PAIR "%s --json", cases[i][0]);
        assert_string_equal(json_string_value(json_object_get(result, "rule")), cases[i][1]);
        assert_true(fabs(tap(result, 2) - 4) < 0.01);
    }
}

static void bad_usage_is_named(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"", "--taps is missing"},
        {"--taps 0", "--taps must be"},
        {"--taps 65536", "from 1 to 65535"},
        {"--taps 4 --ahead 1", "takes no --desired"},
        {"--taps 4 --rule rls", "lms, nlms"},
        {"--taps 4 --error E.CSV.GZ", "pipe to gzip"},
        {"--taps 4 --rule governed --guard 1", "--rule governed takes no"},
        {"--taps 4 --leak 1e-9", "--leak must be"},
        {"--taps 4 --rate 0", "--rate must be"},
        {"--taps 4 --textbook", "needs --rate"},
        {"--taps 4 --init 1,2", "--init has 2 taps"},
        {"--init 1,x", "not 'x'"},
        {"--taps 4 --freeze 9:3", "--freeze must be"},
        {"--taps 4 --freeze 2s", "needs --sample-rate"},
        {"--taps 4 -o clean.WAV", "give --error or --output"},
        {"--taps 4 --new-stream", "needs --resume"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        run_fails(2, cases[i][1], PAIR "%s", cases[i][0]);
    run_fails(2, "give --desired", "adaline filter --input x.f64 --taps 4");
    run_fails(1, "plus or minus one amplitude", PAIR "--taps 4 --equalise");
}

static void the_examples_do_what_they_say(void **state) {
    (void)state;
    json_t *system = run_json("examples/filters/identify.sh --json");
    assert_true(fabs(tap(system, 0) - 0.5) + fabs(tap(system, 3) - 0.1) + fabs(tap(system, 7)) <
                1e-3);

    json_t *predictor = run_json("examples/filters/predict.sh --json");
    assert_true(number_at(predictor, "mse") < 0.6 * number_at(predictor, "last_value_mse"));

    json_t *equaliser = run_json("examples/filters/equalise.sh --json -o equaliser.json");
    assert_true(number_at(equaliser, "checked_decisions") == 19490);
    assert_true(number_at(equaliser, "wrong_decisions") == 0);
    run_ok("head -n 500 sent.csv > training.csv && adaline filter --input received.csv --desired "
           "training.csv --equalise --taps 21 --output blind.csv && cmp blind.csv equalised.csv");
    json_t *resumed =
        run_json("adaline filter --input received.csv --resume equaliser.json --json");
    assert_true(number_at(resumed, "decisions") == 20000 &&
                number_at(resumed, "reduction_db") > 20);

    assert_true(
        number_at(
            run_json(
                "adaline filter --input received.csv --resume equaliser.json --new-stream --json"),
            "reduction_db") > 20);
    run_ok("for s in received sent; do head -n 1000 $s.csv > ${s}1.csv; tail -n +1001 $s.csv > "
           "${s}2.csv; done;"
           "adaline filter --input received1.csv --desired sent1.csv --training 500 --taps 21 "
           "--output y1.csv -o cut.json &&"
           "adaline filter --input received2.csv --desired sent2.csv --resume cut.json --output "
           "y2.csv && cat y1.csv y2.csv | cmp - equalised.csv");

    size_t count = (size_t)number_at(run_json("examples/filters/cancel.sh --json"), "samples");
    assert_true(cleaned_db(0, count) > 18);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_manuals_trace_holds_on_every_backend),
        cmocka_unit_test(json_gives_the_taps_and_the_curve),
        cmocka_unit_test(divergence_is_reported_with_a_rate_that_works),
        cmocka_unit_test(freezing_holds_the_taps_and_resetting_clears_them),
        cmocka_unit_test(signals_freeze_reset_and_end_a_live_stream),
        cmocka_unit_test(resume_carries_on_or_starts_a_new_stream),
        cmocka_unit_test(an_outlier_that_takes_all_the_bits_is_pointed_out),
        cmocka_unit_test(bad_usage_is_named),
        cmocka_unit_test(the_examples_do_what_they_say),
        cmocka_unit_test(a_negative_delay_reaches_a_late_desired_signal),
        cmocka_unit_test(saved_taps_apply_to_an_input_alone),
        cmocka_unit_test(a_leak_shrinks_the_taps_of_every_rule),
        cmocka_unit_test(options_choose_between_the_governor_and_a_plain_rule),
    };
    return cmocka_run_group_tests(tests, make_signals, scratch_leave);
}
