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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(streamed_samples_fill_the_line),
        cmocka_unit_test(a_filter_fills_the_line_both_ways),
        cmocka_unit_test(resident_digits_run_at_the_cores_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
