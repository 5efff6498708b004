/* Naming the board and the baud rate, and lines that are off their rate or overrun. */
#include "tests/support/device_case.h"
#include "tests/support/virtual_board.h"

#include <string.h>

#define GATE "adaline train examples/gates/and-bipolar.csv --epochs 1 "

static void a_rate_that_the_board_cannot_follow_is_refused(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"serial --baud 921600", "the nearest rates are 857142 and 1000000"},
        {"serial --baud 2000000 --board ulx3s-12f", "the nearest rates are 1500000 and 3000000"},
        {"serial --baud 6130000", "the highest rate is 6000000"},
        {"serial --baud 38400 --board icesugar", "the lowest rate is 47244"},
        {"serial --board arty", "unknown board 'arty'"},
        {"sim --baud 9600", "the icebreaker cannot follow --baud 9600"},
        {"usb --board icesugar", "needs --backend serial"},
        {"ref --baud 115200", "--baud needs --backend"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        run_fails(2, cases[i][1], VIRTUAL "--absent -- " GATE "--backend %s", cases[i][0]);
    /* On USB the board is known without being named. */
    run_fails(2, "the ulx3s-12f cannot follow",
              VIRTUAL "--board ulx3s-12f --bitstream silent -- adaline read --baud 6000000");
}

static void an_unrecognised_ft2232h_takes_the_named_board_and_rate(void **state) {
    (void)state;
    /* An early ECPIX-5 is wired as an iCEBreaker is. The rate is 1.6 % from 2,000,000. */
    assert_contains(run_ok(VIRTUAL "--product 'Dual RS232-HS' -- " GATE
                                   "--backend usb --compare --board ecpix5-85f --baud 2032000")
                        .out,
                    "ecpix5-85f (simulated)");
    assert_int_equal(line_figure(NULL, "baud"), 2000000);
}

static void a_board_with_no_ftdi_chip_is_a_port_at_the_common_rate(void **state) {
    (void)state;
    run_ok(VIRTUAL "--board icesugar -- adaline read");
    assert_int_equal(line_figure(NULL, "baud"), 115200);
}

static void the_rate_is_found_again_after_a_change_of_image(void **state) {
    (void)state;
    assert_contains(run_ok(VIRTUAL "--port -- adaline filter --input examples/filters/sunspots.csv "
                                   "--ahead 1 --taps 4 --backend serial --baud 1500000 --compare")
                        .out,
                    "bit for bit");
    assert_int_equal(line_figure(NULL, "baud"), 1500000);
}

static void the_rate_is_found_when_the_last_program_left_its_neighbour(void **state) {
    (void)state;
    run_ok(VIRTUAL "-- sh -c 'adaline read --baud 315789 && adaline read --baud 300000'");
    assert_int_equal(line_figure(NULL, "baud"), 300000);
}

static void a_baud_error_of_six_percent_is_called_garbled(void **state) {
    (void)state;
    const run_result result = run(VIRTUAL "--baud-error=6 -- adaline read");
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "the line is garbled at 6000000 baud");
    assert_null(strstr(result.err, "make flash"));
}

/* Runs as the virtual board's command. Few inputs bring many outputs, which go on coming while
 * the PC is paused. */
static void a_wide_layer_matches_the_reference(void **state) {
    (void)state;
    adaline_device *device;
    assert_works(adaline_device_open(&device, "usb", &error));
    random_case made = plain_case(2, 32, 40);
    random_dice dice = dice_seeded(1);
    check_case(device, &made, false, &dice, 4);
    random_case_destroy(&made);
    adaline_device_close(device);
}

static void a_pause_that_overruns_the_ft231x_changes_no_weight(void **state) {
    (void)state;
    skip_without_simulator("ulx3s-12f");
    run_ok(VIRTUAL "--board ulx3s-12f --pause-every 1500 -- %s layer", this_program());
    print_message("%.0f bytes overran\n", line_figure(NULL, "overruns"));
    assert_true(line_figure(NULL, "overruns") > 100);
}

int main(int argc, char **argv) {
    (void)argv;
    const struct CMUnitTest layer[] = {cmocka_unit_test(a_wide_layer_matches_the_reference)};
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rate_that_the_board_cannot_follow_is_refused),
        cmocka_unit_test(an_unrecognised_ft2232h_takes_the_named_board_and_rate),
        cmocka_unit_test(a_board_with_no_ftdi_chip_is_a_port_at_the_common_rate),
        cmocka_unit_test(the_rate_is_found_again_after_a_change_of_image),
        cmocka_unit_test(the_rate_is_found_when_the_last_program_left_its_neighbour),
        cmocka_unit_test(a_baud_error_of_six_percent_is_called_garbled),
        cmocka_unit_test(a_pause_that_overruns_the_ft231x_changes_no_weight),
    };
    if (argc > 1)
        return cmocka_run_group_tests(layer, NULL, NULL);
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
