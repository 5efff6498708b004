/* Rates in simulated time, with USB's delays modelled. They are exact, so none is a timed test. */
#include "tests/support/device_case.h"
#include "tests/support/faulty_line.h"

#include <stdlib.h>

typedef struct {
    double seconds, core_seconds;
    size_t sent, received;
} cost;

static cost measure(uint32_t baud, random_case *made, bool keep, int epochs, bool with_results) {
    adaline_transport *board;
    assert_works(adaline_sim_open(&board, &(adaline_sim_options){.baud = baud}, &error));
    faulty_line line = faulty_line_around(board, 0);
    adaline_device *device = open_device(&line.transport);
    adaline_counters counters;
    assert_works(adaline_device_configure(device, &made->settings, &error));
    assert_works(adaline_device_write(device, ADALINE_REG_WEIGHT_FILL, 128, &error));
    assert_works(adaline_device_keep(device, keep ? &made->samples : NULL, &error));
    assert_int_equal(adaline_device_holds(device, &made->samples), keep);
    assert_works(adaline_device_counters(device, &counters, &error));

    size_t count = made->samples.count;
    int16_t *values = calloc(count * (adaline_output_count(&made->settings) + 1), sizeof *values);
    adaline_results results = {values + count, values};
    uint64_t start = adaline_device_time_us(device);
    line.sent = line.received = 0;
    for (int epoch = 0; epoch < epochs; epoch++) {
        adaline_pass pass = {(size_t)epoch, 7, count, true};
        assert_works(
            adaline_device_write(device, ADALINE_REG_RATE, 200U - (unsigned)epoch, &error));
        assert_works(adaline_device_run(device, &made->samples, &pass,
                                        with_results ? &results : NULL, &error));
    }
    assert_works(adaline_device_counters(device, &counters, &error));
    cost spent = {(double)(adaline_device_time_us(device) - start) / 1e6,
                  (double)counters.cycles / adaline_device_capacity(device)->clock_hz, line.sent,
                  line.received};
    free(values);
    random_case_destroy(made);
    adaline_device_close(device);
    board->close(board);
    return spent;
}

static void assert_share(const char *what, double share) {
    print_message("%s: %.1f %%\n", what, 100 * share);
    assert_true(share >= 0.95 && share <= 1);
}

/* Only the samples' own bytes count as filling the line. */
static void streamed_samples_fill_the_line(void **state) {
    (void)state;
    for (uint32_t baud = 6000000; baud <= 12000000; baud *= 2) {
        random_case made = plain_case(784, 2, 160);
        round_to_bytes(&made);
        cost spent = measure(baud, &made, false, 1, false);
        assert_share(baud == 6000000 ? "images at 6 Mbaud" : "images at 12 Mbaud",
                     160 * (784 + 2) / spent.seconds / (baud / 10.0));
    }
}

static void a_filter_fills_the_line_both_ways(void **state) {
    (void)state;
    random_case made = plain_case(32, 0, 32768);
    cost spent = measure(0, &made, false, 1, true);
    assert_share("a filter at 6 Mbaud", 32768 * 4 / spent.seconds / 600000);
}

static void resident_digits_run_at_the_cores_rate(void **state) {
    (void)state;
    random_case made = plain_case(64, 10, 1797);
    round_to_bytes(&made);
    cost spent = measure(0, &made, true, 5, false);
    assert_share("five resident epochs", spent.core_seconds / spent.seconds);
    /* With each epoch's new rate, and one reading of the counters. */
    assert_in_range(spent.sent, 1, 5 * 75);
    assert_in_range(spent.received, 1, 5 * 80);
}

/* Samples that fill the command ring twice, whose outputs fill the reply ring twice, and then a
 * change of image. Returns the bytes sent for the samples. */
static size_t fill_both_rings(uint32_t baud, int32_t bytes_a_fault) {
    adaline_transport *sim;
    assert_works(adaline_sim_open(&sim, &(adaline_sim_options){.baud = baud}, &error));
    faulty_line line = faulty_line_around(sim, 1);
    line.bytes_a_fault = bytes_a_fault;
    adaline_device *device = open_device(&line.transport);
    random_case table = plain_case(15, 8, 512), filter = plain_case(4, 0, 8);
    static int16_t outputs[512 * 8];
    random_dice dice = dice_seeded(1);
    check_case(device, &table, false, &dice, 1);
    assert_works(adaline_device_run(device, &table.samples, &(adaline_pass){0, 1, 512, false},
                                    &(adaline_results){.outputs = outputs}, &error));
    const size_t sent = line.sent;
    check_case(device, &filter, false, &dice, 1);
    adaline_device_close(device);
    sim->close(sim);
    random_case_destroy(&table);
    random_case_destroy(&filter);
    return sent;
}

static void slow_lines_send_nothing_twice_and_outlast_faults(void **state) {
    (void)state;
    const size_t needed = fill_both_rings(6000000, 0);
    static const uint32_t rates[] = {115200, 6000000 / 127};
    for (size_t i = 0; i < 2; i++) {
        /* Only the frames' lengths and the escapes in their offsets differ. */
        assert_true(fill_both_rings(rates[i], 0) < needed + needed / 50);
        assert_true(fill_both_rings(rates[i], 2000) > needed + needed / 50);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(streamed_samples_fill_the_line),
        cmocka_unit_test(a_filter_fills_the_line_both_ways),
        cmocka_unit_test(resident_digits_run_at_the_cores_rate),
        cmocka_unit_test(slow_lines_send_nothing_twice_and_outlast_faults),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
