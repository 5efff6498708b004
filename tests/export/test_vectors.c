/* Exports of vector filters, and of any filter sized by --clock: each header and design gives what
 * `adaline filter --fixed` gives, in no more clocks than the export says. */
#include "tests/support/exported.h"
#include "tests/support/links.h"
#include "tests/support/signals.h"

#include <math.h>

enum { COUNT = 3000, SIMULATED = 16 };

typedef struct {
    const char *design;  /* for `adaline filter`, after the signals */
    const char *signals; /* for it and for the export */
    const char *module;  /* that --clock should choose */
    double clocks;
    size_t parts;
    bool is_plain; /* its header is that of one real input */
} filter_case;

static double *read_floats(const char *path, size_t count) {
    g_autofree char *bytes = NULL;
    size_t size = 0;
    assert_true(g_file_get_contents(path, &bytes, &size, NULL));
    assert_true(size >= count * sizeof(float));
    double *values = g_new(double, count);
    for (size_t i = 0; i < count; i++)
        values[i] = ((float *)bytes)[i];
    return values;
}

/* Only outputs are compared here. The testbench holds the errors to the reference's. */
static void check_header(const filter_case *with) {
    const char *output = with->parts == 2 ? "y.cf32" : "y.f32";
    run_ok("adaline filter --resume model.json --fixed %s --output %s", with->signals, output);
    run_ok("adaline export model.json -o out %s", with->signals);
    compile_exported(with->is_plain ? "run_filter" : "run_vector");
    char *rest = (char *)run_ok("./run < out/model_readings.hex").out;
    g_autofree double *wanted = read_floats(output, COUNT * with->parts);
    assert_true(energy(wanted, COUNT) > 0);
    for (size_t i = 0; i < COUNT * with->parts; i++) {
        assert_true((float)strtod(rest, &rest) == (float)wanted[i]);
        strtod(rest, &rest);
    }
}

/* Simulates the start of the vectors, with and without stalls. */
static void check_design(const filter_case *with) {
    run_ok("cp out/model_expected.hex unsized.hex");
    json_t *design = json_object_get(
        run_json("adaline export model.json -o out --json %s --clock %g --sample-rate 1000",
                 with->signals, 1000 * with->clocks),
        "design");
    assert_string_equal(json_string_value(json_object_get(design, "module")), with->module);
    run_ok("cmp out/model_expected.hex unsized.hex");
    /* Late updates must have begun to show. */
    const int simulated = with->clocks < SIMULATED ? 5 * SIMULATED : SIMULATED;
    run_ok("cd out && sed -i 's/BEATS = %d, RESULTS = [0-9]*/BEATS = %d, RESULTS = %zu/; "
           "s|2.0 / %d|2.0 / %d|' model_testbench.v",
           COUNT, simulated, (size_t)simulated * with->parts, COUNT, simulated);
    simulate_exported();
    const char *printed = run_ok("cd out && vvp -n simulation +flat_out | grep clocks").out;
    double promised = number_at(design, "clocks_a_sample"), taken = strtod(printed, NULL);
    print_message("%s promised %g clocks, and took %g\n", with->module, promised, taken);
    assert_true(taken <= promised + 0.1 && taken > 0.6 * promised);
}

static void check(filter_case with) {
    run_ok("adaline filter %s %s -o model.json", with.signals, with.design);
    check_header(&with);
    check_design(&with);
}

/* x.cf32 and d.cf32, or x.f32 and d.f32, with `offset` added to the first. */
static void write_link(int symbols, size_t per_symbol, double offset) {
    const double complex channel[] = {0.2 * I, 0.9, 0.3 - 0.1 * I, 0.1};
    g_auto(radio_link) link =
        link_through(channel, G_N_ELEMENTS(channel), per_symbol, symbols, COUNT, 30, 1);
    for (size_t i = 0; i < COUNT * per_symbol * link.parts; i++)
        link.received[i] += offset * (double)(1 + i % link.parts);
    write_f32(link.parts == 2 ? "x.cf32" : "x.f32", link.received, COUNT * per_symbol * link.parts);
    write_f32(link.parts == 2 ? "d.cf32" : "d.f32", link.sent, COUNT * link.parts);
}

static void a_pipelined_equaliser_takes_one_sample_a_clock(void **state) {
    (void)state;
    write_link(ADALINE_SYMBOLS_QAM16, 1, 0);
    const char *design =
        "--desired d.cf32 --equalise --symbols qam16 --taps 3 --delay 2 --rule lms";
    run_ok("adaline filter --input x.cf32 %s -o prompt.json", design);
    run_fails(1, "--update-delay 23",
              "adaline export prompt.json -o none --clock 1e8 --sample-rate 1e8");
    g_autofree char *late = g_strdup_printf("%s --update-delay 23", design);
    check((filter_case){late, "--input x.cf32", "adaline_lms", 1, 2, false});
}

static void a_blind_start_ends_on_the_same_sample_in_both(void **state) {
    (void)state;
    write_link(ADALINE_SYMBOLS_QPSK, 1, 0);
    check((filter_case){"--equalise --blind --training 5 --taps 3 --rule lms --update-delay 2",
                        "--input x.cf32", "adaline_lms", 30, 2, false});
    write_link(ADALINE_SYMBOLS_QAM16, 1, 0);
    check((filter_case){"--symbols qam16 --blind --training 7 --taps 3", "--input x.cf32",
                        "adaline_core", 300, 2, false});
    run_ok(
        "adaline filter --input x.cf32 --symbols qam16 --blind --taps 3 --rule lms -o many.json");
    run_fails(1, "a stage as qpsk", "adaline export many.json -o none --clock 4 --sample-rate 1");
}

static void fractional_spacing_and_feedback_take_the_core(void **state) {
    (void)state;
    write_link(ADALINE_SYMBOLS_PAM4, 2, 0);
    check((filter_case){"--desired d.f32 --equalise --symbols pam4 --samples-per-symbol 2 --taps 6 "
                        "--delay 1 --feedback-taps 2 --update-delay 1",
                        "--input x.f32", "adaline_core", 110, 1, false});
}

static void complex_offsets_come_off_and_go_back_on(void **state) {
    (void)state;
    write_link(ADALINE_SYMBOLS_QPSK, 1, 20);
    const char *signals = "--input x.cf32 --desired x.cf32";
    check((filter_case){"--taps 2 --delay -1 --offsets remove --rule lms", signals, "adaline_lms",
                        40, 2, false});
    assert_contains(read_text("out/model_top.v"), "m_axis_tuser[64*part+:64] = ");
    check((filter_case){"--taps 5 --delay 2 --offsets remove --rule lms --leak 1e-2", signals,
                        "adaline_core", 150, 2, false});
}

static void write_noises(void) {
    g_autofree double *a = white_noise(COUNT, 0.1, 1), *b = white_noise(COUNT, 0.1, 2);
    g_autofree double *d = convolve(a, COUNT, (double[]){0, 0, 0, 0.5, -0.3}, 5);
    g_autoptr(GString) table = g_string_new("a,b,d\n");
    for (size_t i = 0; i < COUNT; i++)
        g_string_append_printf(table, "%.17g,%.17g,%.17g\n", a[i], (b[i] + 3) / 100,
                               d[i] + 0.1 * b[i]);
    write_text("x.csv", table->str);
}

#define NOISES "--input x.csv --desired x.csv --desired-channel d --input-channel "

static void two_references_and_filtered_x_take_the_core(void **state) {
    (void)state;
    write_noises();
    check((filter_case){"--taps 12", NOISES "a,b", "adaline_core", 200, 1, false});
    run_ok("awk -F, 'NR > 1 {print $1, $2, $3}' x.csv | ./run real > real.txt && "
           "./run < out/model_readings.hex | cmp - real.txt");
    write_text("path.csv", "0\n0.5\n0.2\n");
    check(
        (filter_case){"--taps 12 --secondary path.csv", NOISES "a", "adaline_core", 200, 1, false});
}

static void plain_filters_are_sized_too(void **state) {
    (void)state;
    write_noises();
    check((filter_case){"--taps 12 --delay 1 --rule lms", NOISES "a", "adaline_lms", 24, 1, true});
    check((filter_case){"--taps 70 --rule nlms", NOISES "a", "adaline_core", 100, 1, true});
    run_fails(1, "the core needs",
              "adaline export model.json -o none --clock 48e6 --sample-rate 1e6");
    run_fails(1, "slower than the samples",
              "adaline export model.json -o none --clock 1 --sample-rate 2");
    run_fails(2, "needs --sample-rate", "adaline export model.json -o none --clock 48e6");
    run_fails(2, "no --lanes", "adaline export model.json -o none --clock 48e6 --lanes 2");
}

/* The governor's clocks vary with the signals, so the promise is for their mean. They grow for
 * its first 16,384 samples. */
static void a_governor_takes_no_more_clocks_than_promised(void **state) {
    (void)state;
    write_noises();
    run_ok("adaline filter " NOISES "a --taps 8 -o model.json");
    for (int seen = COUNT; seen < 16384; seen += COUNT)
        run_ok("adaline filter " NOISES "a --resume model.json -o model.json");
    const json_t *run =
        run_json("adaline filter " NOISES "a --resume model.json --backend sim --json");
    const int clocks = (int)(number_at(run, "cycles") / number_at(run, "samples"));
    assert_true(clocks > 800);
    run_fails(1, "the core needs", "adaline export model.json -o none --clock %d --sample-rate 1",
              clocks);
    run_ok("adaline export model.json -o out --clock 1000 --sample-rate 1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pipelined_equaliser_takes_one_sample_a_clock),
        cmocka_unit_test(a_blind_start_ends_on_the_same_sample_in_both),
        cmocka_unit_test(fractional_spacing_and_feedback_take_the_core),
        cmocka_unit_test(complex_offsets_come_off_and_go_back_on),
        cmocka_unit_test(two_references_and_filtered_x_take_the_core),
        cmocka_unit_test(plain_filters_are_sized_too),
        cmocka_unit_test(a_governor_takes_no_more_clocks_than_promised),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
