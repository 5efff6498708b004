/* The command's complex files, its lists of references, and what it refuses of them. */
#include "tests/support/links.h"
#include "tests/support/signals.h"
#include "tests/support/virtual_board.h"

#include <math.h>

enum { COUNT = 600 };
#define COMPLEX_PAIR "adaline filter --input x.cf32 --desired d.cf32 --taps 2 "
#define LINK "adaline filter --input received.cf32 --desired sent.cf32 --taps 9 "

/* d[n] = (0.5 + 0.25j) x[n] - 0.125j x[n - 1], in values that 8 bits hold. */
static int make_signals(void **state) {
    if (scratch_enter(state))
        return -1;
    g_autofree double *x = white_noise(2 * (size_t)COUNT, 0.2, 1);
    double complex d[COUNT], last = 0;
    for (size_t i = 0; i < COUNT; i++) {
        for (size_t part = 2 * i; part < 2 * i + 2; part++)
            x[part] = round(x[part] * 128) / 128;
        d[i] = (0.5 + 0.25 * I) * (x[2 * i] + I * x[2 * i + 1]) - 0.125 * I * last;
        last = x[2 * i] + I * x[2 * i + 1];
    }
    write_f32("x.cf32", x, 2 * (size_t)COUNT);
    write_f32("d.cf32", (double *)d, 2 * (size_t)COUNT);
    g_auto(radio_link) link = closed_link(0, ADALINE_SYMBOLS_QAM16, COUNT);
    write_f32("received.cf32", link.received, 2 * (size_t)COUNT);
    write_f32("sent.cf32", link.sent, 2 * (size_t)COUNT);
    write_text("path.csv", "0\n0\n0.5\n0.2\n");
    return 0;
}

static const json_t *weight(const json_t *result, size_t layer, size_t row, size_t tap) {
    return json_array_get(
        json_array_get(json_array_get(json_object_get(result, "weights"), layer), row), tap);
}

static void assert_near(const json_t *number, double expected) {
    assert_true(json_is_number(number) && fabs(json_number_value(number) - expected) < 2e-3);
}

static void complex_taps_are_those_of_the_system(void **state) {
    (void)state;
    const json_t *results[] = {run_json(COMPLEX_PAIR "--json -o model.json"),
                               run_json("cat model.json")};
    for (size_t i = 0; i < G_N_ELEMENTS(results); i++)
        for (size_t k = 0; k < 4; k++)
            assert_near(json_array_get(weight(results[i], 0, 0, k / 2), k % 2),
                        (double[]){0.5, 0.25, 0, -0.125}[k]);
    run_ok("adaline filter --input x.cf32 --resume model.json --output applied.csv");
    assert_contains(run_ok("awk -F, '{ n += NF } END { print n }' applied.csv").out, "1200");
}

static void every_complex_format_gives_the_same_result(void **state) {
    (void)state;
    static const char *const types[][2] = {{"cf32_le", "f32 -L"}, {"cf64_be", "f64 -B"},
                                           {"ci32_le", "s32 -L"}, {"ci16_be", "s16 -B"},
                                           {"ci8", "s8"},         {"cu8", "u8"}};
    const char *rest = "--desired d.cf32 --taps 2 --output y.cf32 && cmp y.cf32 expected.cf32";
    run_ok(COMPLEX_PAIR "--output expected.cf32");
    run_ok("sox -D -r 1 -t f32 x.cf32 -t s16 x.cs16 && adaline filter --input x.cs16 %s", rest);
    run_ok("cat x.cs16 | adaline filter --input - --format cs16 --block 7 %s", rest);
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++) {
        g_autofree char *metadata = g_strdup_printf(
            "{\"global\": {\"core:datatype\": \"%s\", \"core:sample_rate\": 2e6}}", types[i][0]);
        write_text("x.sigmf-meta", metadata);
        run_ok(
            "sox -D -r 1 -t f32 x.cf32 -t %s x.sigmf-data && adaline filter --input x.sigmf-%s %s",
            types[i][1], i % 2 ? "data" : "meta", rest);
    }
    run_ok("adaline filter --input x.sigmf-meta --desired d.cf32 --taps 2 --output y.sigmf-meta && "
           "cmp y.sigmf-data expected.cf32");
    const json_t *global = json_object_get(run_json("cat y.sigmf-meta"), "global");
    assert_string_equal(json_string_value(json_object_get(global, "core:datatype")), "cf32_le");
    assert_true(number_at(global, "core:sample_rate") == 2e6);
    run_fails(
        2, "would overwrite",
        "adaline filter --input x.sigmf-meta --desired d.cf32 --taps 2 --output x.sigmf-data");
}

static void bad_metadata_is_named(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"[1", "is no SigMF metadata"},
        {"{\"global\": {}}", "core:datatype"},
        {"{\"global\": {\"core:datatype\": \"cu16_le\"}}", "datatype 'cu16_le'"},
        {"{\"global\": {\"core:datatype\": \"cf32\"}}", "as in cf32_le"},
        {"{\"global\": {\"core:datatype\": \"cf32_le\", \"core:num_channels\": 0}}",
         "num_channels"},
        {"{\"global\": {\"core:datatype\": \"cf32_le\", \"core:num_channels\": 7}}", "is cut off"},
        {"{\"global\": {\"core:datatype\": \"ci8\"}, \"captures\": [{\"core:header_bytes\": 4}]}",
         "has headers"},
    };
    run_ok("cp x.cf32 bad.sigmf-data");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_text("bad.sigmf-meta", cases[i][0]);
        run_fails(1, cases[i][1], "adaline filter --input bad.sigmf-data --blind --taps 3");
    }
}

static void each_reference_has_its_row(void **state) {
    (void)state;
    run_ok("awk 'BEGIN { print \"a,b,\\\"c, d\\\",sum\"; for (n = 0; n < 2000; n++) { last = b; "
           "a = rand() - 0.5; b = rand() - 0.5; print a \",\" b \",\" a \",\" 2 * a - last } }' > "
           "three.csv");
    const char *command = "adaline filter --input three.csv --desired three.csv --desired-channel "
                          "sum --taps 2 --json --input-channel";
    const json_t *result = run_json("%s 'b, 1' -o two.json", command);
    for (size_t k = 0; k < 4; k++)
        assert_near(weight(result, 0, k / 2, k % 2), (double[]){0, -1, 2, 0}[k]);
    assert_null(weight(run_json("%s 'c, d'", command), 0, 1, 0));
    run_fails(1, "has 2 references, and --input-channel gives 1", "%s a --resume two.json",
              command);
    run_fails(2, "at most 8", "%s 1,1,1,1,1,1,1,1,1", command);
}

static void files_are_taken_as_people_write_them(void **state) {
    (void)state;
    write_text("rounded.csv", "0.32\n-0.95\n0.95\n-0.32\n");
    const char *equaliser =
        "adaline filter --input rounded.csv --desired rounded.csv --symbols pam4";
    assert_true(number_at(run_json("%s --json", equaliser), "taps") == 31);
    assert_contains(run_ok("%s --sample-rate 2400000", equaliser).out, "up to 4 samples");
    write_text("row.csv", "0,0,0.5,0.3\n");
    run_fails(
        1, "row.csv must be one column",
        "adaline filter --input rounded.csv --desired rounded.csv --taps 2 --secondary row.csv");
}

static void bad_usage_is_named(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"--blind", "takes no --desired"},
        {"--symbols psk8", "qam16"},
        {"--rule governed", "only one real reference"},
        {"--secondary path.csv", "one real reference"},
        {"--samples-per-symbol 8 --update-delay 30", "--update-delay must be at most"},
        {"--feedback-taps 2 --textbook --rate 0.1", "--textbook takes no"},
        {"--secondary-estimate path.csv", "needs --secondary"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        run_fails(2, cases[i][1], LINK "%s", cases[i][0]);
    run_fails(1, "but qpsk symbols must be", LINK "--equalise");
    const char *real = "adaline filter --input x.f32 --desired x.f32 --taps 4";
    run_ok("cp x.cf32 x.f32; echo 0 > zero.csv; echo 1 > one.csv");
    run_fails(2, "need a complex signal", "%s --symbols qpsk", real);
    run_fails(2, "the signals are real", "%s --output y.cf32", real);
    run_fails(1, "not all zero", "%s --secondary zero.csv", real);
    run_fails(2, "filtered-x form", "%s --secondary one.csv --rule governed", real);
    run_ok(LINK "--symbols qam16 -o qam.json");
    run_fails(1, "cannot change that", LINK "--resume qam.json --symbols qam64");
}

static void a_saved_equaliser_takes_a_new_stream(void **state) {
    (void)state;
    static const char *const ways[] = {"--new-stream", "--fixed", "--fixed --headroom 18",
                                       "--new-stream --rule lms"};
    const double learned_db = number_at(
        run_json(LINK "--symbols qam16 --feedback-taps 3 --training 400 -o saved.json --json"),
        "final_reduction_db");
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        const json_t *result = run_json(LINK "--resume saved.json --training 1 --json %s", ways[i]);
        assert_true(number_at(result, "wrong_decisions") == 0 && number_at(result, "clamped") == 0);
        assert_true(number_at(result, "final_reduction_db") > learned_db - 1);
    }
}

static void feedback_that_outlives_the_signal_is_pointed_out(void **state) {
    (void)state;
    const char *options =
        "--desired sent.cf32 --taps 9 --symbols qam16 --feedback-taps 3 --training 400";
    run_ok("head -c 800 /dev/zero | cat received.cf32 - > ended.cf32");
    assert_contains(run_ok("adaline filter --input ended.cf32 %s", options).err,
                    "feedback taps alone");
    assert_string_equal(run_ok("adaline filter --input received.cf32 %s", options).err, "");
}

static void the_virtual_board_equalises_and_controls_noise(void **state) {
    (void)state;
    run_ok("head -c 600 x.cf32 > short.f32");
    const char *const jobs[] = {
        LINK "--symbols qam16 --feedback-taps 2 --update-delay 3 --training 400",
        "adaline filter --input short.f32 --desired short.f32 --taps 4 --secondary path.csv"};
    for (size_t i = 0; i < G_N_ELEMENTS(jobs); i++)
        assert_true(json_is_true(json_object_get(
            run_json(VIRTUAL "-- %s --backend usb --compare --json", jobs[i]), "match")));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(complex_taps_are_those_of_the_system),
        cmocka_unit_test(every_complex_format_gives_the_same_result),
        cmocka_unit_test(bad_metadata_is_named),
        cmocka_unit_test(each_reference_has_its_row),
        cmocka_unit_test(files_are_taken_as_people_write_them),
        cmocka_unit_test(bad_usage_is_named),
        cmocka_unit_test(a_saved_equaliser_takes_a_new_stream),
        cmocka_unit_test(feedback_that_outlives_the_signal_is_pointed_out),
        cmocka_unit_test(the_virtual_board_equalises_and_controls_noise),
    };
    return cmocka_run_group_tests(tests, make_signals, scratch_leave);
}
