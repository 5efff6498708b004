/* A noisy line, a killed host and garbage, against the real link. */
#include "driver/frame.h"
#include "tests/support/device_case.h"
#include "tests/support/faulty_line.h"

/* A device on the default board, behind a line that has no faults until the test gives it some. */
static adaline_device *open_behind(faulty_line *line) {
    *line = faulty_line_around(open_simulator(NULL), 2);
    return open_device(&line->transport);
}

static void close_behind(faulty_line *line, adaline_device *device) {
    adaline_device_close(device);
    line->inner->close(line->inner);
}

static void faults_never_reach_the_weights(void **state) {
    adaline_transport *board = open_simulator(*state);
    size_t enough = *state ? 20 : 150, least = 0, total = 0;
    faulty_line line = faulty_line_around(board, 1);
    for (uint32_t seed = 0; least < enough; seed++) {
        line.bytes_a_fault = 300 << seed % 4;
        adaline_device *device = open_device(&line.transport);
        check_random_case(device, seed, 3000);
        adaline_device_close(device);
        least = SIZE_MAX, total = 0;
        for (size_t i = 0; i < 2 * FAULT_KINDS; i++) {
            size_t count = line.faults[i % 2][i / 2];
            least = count < least ? count : least;
            total += count;
        }
    }
    print_message("%zu faults, at least %zu of each kind each way\n", total, least);
    board->close(board);
}

/* Long enough for every offset to wrap, with both rings full. */
static void a_long_noisy_stream_stays_exact(void **state) {
    (void)state;
    faulty_line line;
    adaline_device *device = open_behind(&line);
    line.bytes_a_fault = 3000;
    random_case made = plain_case(5, 6, 4000);
    random_dice dice = dice_seeded(2);
    check_case(device, &made, false, &dice, 4);
    assert_true(line.sent > 1 << 16 && line.received > 1 << 16);
    random_case_destroy(&made);
    close_behind(&line, device);
}

static int train_until_killed(adaline_transport *transport, const random_case *made, bool keep) {
    adaline_device *device;
    int status = adaline_device_attach(&device, transport, NULL);
    if (status)
        return status;
    static int16_t outputs[3 * 200];
    adaline_device_configure(device, &made->settings, NULL);
    adaline_device_keep(device, keep ? &made->samples : NULL, NULL);
    while (!status)
        status = adaline_device_run(device, &made->samples, &(adaline_pass){0, 1, 200, true},
                                    &(adaline_results){.outputs = outputs}, NULL);
    adaline_device_close(device);
    return status;
}

static void the_next_host_recovers_from_a_killed_one(void **state) {
    (void)state;
    adaline_transport *board = open_simulator(NULL);
    random_case made = plain_case(21, 3, 20);
    for (uint32_t seed = 0; seed < 40; seed++) {
        faulty_line line = faulty_line_around(board, seed);
        bool keep = seed % 2;
        line.kill_after = (size_t)roll(&line.dice, 1, seed < 8 ? 30 : keep ? 2000 : 12000);
        assert_int_equal(train_until_killed(&line.transport, &made, keep), ADALINE_EINTERRUPTED);
        line = faulty_line_around(board, seed);
        adaline_device *device = open_device(&line.transport);
        check_random_case(device, seed, 300);
        adaline_device_close(device);
    }
    random_case_destroy(&made);
    board->close(board);
}

static void send_noise(adaline_transport *board, random_dice *dice) {
    for (int i = 0; i < 3000; i++) {
        /* Rich in marks, so that it reaches every state of the parser. */
        uint8_t byte = (uint8_t)(one_in(dice, 4)   ? ADALINE_LINK_ESCAPE
                                 : one_in(dice, 4) ? ADALINE_LINK_ESCAPE + roll(dice, 1, 7)
                                                   : roll(dice, 0, 255));
        board->send(board, &byte, 1, NULL);
    }
}

/* Intact frames of random commands, which can leave the core with any settings at all. */
static void send_nonsense(adaline_transport *board, random_dice *dice) {
    uint8_t bytes[ADALINE_FRAME_BYTES];
    uint16_t words[ADALINE_FRAME_WORDS] = {ADALINE_LINK_REWIND | ADALINE_LINK_OPEN};
    board->send(board, bytes, adaline_frame_encode(bytes, words, 1), NULL);
    words[0] = 0;
    for (size_t i = 1; i <= 200; i++)
        words[i] = (uint16_t)roll(dice, 0, i % 2 == 0 || i > 100 ? 0xffff : 0x7fff);
    board->send(board, bytes, adaline_frame_encode(bytes, words, 201), NULL);
}

static void garbage_never_wedges_the_link(void **state) {
    (void)state;
    adaline_transport *board = open_simulator(NULL);
    for (uint32_t seed = 0; seed < 24; seed++) {
        faulty_line line = faulty_line_around(board, seed);
        (seed % 2 ? send_nonsense : send_noise)(board, &line.dice);
        adaline_device *device = open_device(&line.transport);
        send_noise(board, &line.dice);
        check_random_case(device, seed, 300);
        adaline_device_close(device);
    }
    board->close(board);
}

static void a_board_that_falls_silent_is_reported(void **state) {
    (void)state;
    faulty_line line;
    adaline_device *device = open_behind(&line);
    adaline_settings settings;
    adaline_error error;
    line.deaf = true;
    assert_int_equal(adaline_device_read_settings(device, &settings, &error), ADALINE_EDEVICE);
    assert_contains(error.message, "check the cable");
    assert_in_range(adaline_device_time_us(device), 3000000, 3100000);
    close_behind(&line, device);
}

static void a_host_that_was_suspended_carries_on(void **state) {
    (void)state;
    faulty_line line;
    adaline_device *device = open_behind(&line);
    line.nap_us = 60000000;
    check_random_case(device, 0, 300);
    assert_int_equal(line.napped_us, 60000000);
    close_behind(&line, device);
}

static void a_failure_with_a_full_ring_of_replies_is_repeated(void **state) {
    (void)state;
    faulty_line line;
    adaline_device *device = open_behind(&line);
    random_case made = plain_case(200, 8, 1);
    assert_works(adaline_device_configure(device, &made.settings, &error));
    static int32_t weights[201 * 8];
    line.deaf = true;
    assert_int_equal(adaline_device_read_weights(device, weights, NULL), ADALINE_EDEVICE);
    assert_int_equal(adaline_device_read_settings(device, &made.settings, NULL), ADALINE_EDEVICE);
    random_case_destroy(&made);
    close_behind(&line, device);
}

static void a_board_that_was_reset_is_reported(void **state) {
    (void)state;
    adaline_transport *before = open_simulator(NULL), *after = open_simulator(NULL);
    faulty_line line = faulty_line_around(before, 0);
    adaline_device *device = open_device(&line.transport);
    adaline_settings settings;
    adaline_error error;
    line.inner = after;
    assert_int_equal(adaline_device_read_settings(device, &settings, &error), ADALINE_EDEVICE);
    assert_contains(error.message, "was reset");
    adaline_device_close(device);
    before->close(before);
    after->close(after);
}

static int send_to_misreading_chip(adaline_transport *self, const uint8_t *bytes, size_t count,
                                   adaline_error *error) {
    faulty_line *line = (faulty_line *)self;
    line->deaf &= count > 1;
    return line->inner->send(line->inner, bytes, count, error);
}

/* As a chip just off the host's rate: it answers every frame, so it never measures the rate, and
 * its answers are lost until it has been sent something that is no frame. */
static void a_chip_that_answers_unreadably_is_made_to_measure(void **state) {
    (void)state;
    adaline_transport *sim = open_simulator(NULL);
    faulty_line line = faulty_line_around(sim, 1);
    line.transport.send = send_to_misreading_chip;
    line.deaf = true;
    adaline_device_close(open_device(&line.transport));
    assert_false(line.deaf);
    sim->close(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(faults_never_reach_the_weights),
        ON_BOARD(faults_never_reach_the_weights, "ulx3s-12f"),
        cmocka_unit_test(a_long_noisy_stream_stays_exact),
        cmocka_unit_test(the_next_host_recovers_from_a_killed_one),
        cmocka_unit_test(garbage_never_wedges_the_link),
        cmocka_unit_test(a_board_that_falls_silent_is_reported),
        cmocka_unit_test(a_host_that_was_suspended_carries_on),
        cmocka_unit_test(a_failure_with_a_full_ring_of_replies_is_repeated),
        cmocka_unit_test(a_board_that_was_reset_is_reported),
        cmocka_unit_test(a_chip_that_answers_unreadably_is_made_to_measure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
