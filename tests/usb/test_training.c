/* Training through libusb and the board tops' UART pins, on good lines and bad. */
#include "tests/support/virtual_board.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

#define WINE "adaline train examples/data/wine.csv --json "
#define DIGITS "adaline train examples/data/digits-train.csv --json "

static void assert_same_weights(const json_t *run, const json_t *reference) {
    assert_true(json_array_size(json_object_get(reference, "weights")) > 0);
    assert_true(json_equal(json_object_get(run, "weights"), json_object_get(reference, "weights")));
}

static void every_board_passes_its_selftest_and_trains_exactly(void **state) {
    (void)state;
    const json_t *reference = run_json(WINE "--epochs 2");
    const char *board;
    for (size_t i = 0; (board = simulated_board(i)); i++) {
        const json_t *test =
            run_json(VIRTUAL "--board %s -- adaline selftest --part lanes --json", board);
        assert_true(json_is_true(json_object_get(test, "match")));
        const json_t *run =
            run_json(VIRTUAL "--board %s -- " WINE "--epochs 2 --backend usb", board);
        assert_same_weights(run, reference);
        assert_true(json_is_true(json_object_get(run, "simulated")));
        assert_int_equal(line_figure(NULL, "overruns") + line_figure(NULL, "other_writes"), 0);
    }
}

static void textbook_backpropagation_learns_xor(void **state) {
    (void)state;
    const json_t *run =
        run_json(VIRTUAL "-- adaline train examples/gates/xor-binary.csv --textbook "
                         "--hidden 2 --activation sigmoid --backend usb --compare --json");
    assert_true(json_is_true(json_object_get(run, "match")) && number_at(run, "accuracy") == 1);
}

static void a_baud_error_of_two_percent_costs_nothing(void **state) {
    (void)state;
    const json_t *reference = run_json(WINE "--epochs 1");
    const char *board;
    for (size_t i = 0; (board = simulated_board(i)); i++) {
        double sent[2];
        for (int fast = 0; fast < 2; fast++) {
            assert_same_weights(run_json(VIRTUAL "--board %s --baud-error=%d -- " WINE
                                                 "--epochs 1 --backend usb",
                                         board, fast ? 2 : -2),
                                reference);
            sent[fast] = line_figure("to_board", "bytes");
        }
        /* Nothing was sent twice; only the escapes in the session's random number differ. */
        assert_in_range(sent[0], sent[1] - 16, sent[1] + 16);
    }
}

static void a_thousand_faults_change_no_weight(void **state) {
    (void)state;
    static const char *const directions[] = {"to_board", "to_host"};
    static const char *const kinds[] = {"flipped", "dropped", "repeated"};
    const json_t *reference = run_json(WINE "--hidden 6 --epochs 3");
    double faults[2][3] = {{0}}, total = 0;
    for (int seed = 1; total < 1000; seed++) {
        assert_true(seed < 30);
        const char *board = simulated_board((size_t)seed % 2);
        const json_t *noisy =
            run_json(VIRTUAL "--board %s --faults 250 --seed %d --baud-error=%d -- " WINE
                             "--hidden 6 --epochs 3 --backend usb --compare",
                     board ? board : simulated_board(0), seed, seed % 3 * 2 - 2);
        assert_true(json_is_true(json_object_get(noisy, "match")));
        assert_same_weights(noisy, reference);
        for (size_t i = 0; i < 6; i++) {
            const double count = line_figure(directions[i / 3], kinds[i % 3]);
            faults[i / 3][i % 3] += count;
            total += count;
        }
    }
    for (size_t i = 0; i < 6; i++)
        assert_true(faults[i / 3][i % 3] >= 30);
    print_message("%.0f faults\n", total);
}

/* Runs `interrupted` until the board's clock reaches `microseconds`, signals it twice as `timeout`
 * does, then runs `next` on the same board. */
static json_t *after_signal(const char *signal, int microseconds, const char *interrupted,
                            const char *next) {
    g_autofree char *script =
        g_strdup_printf("env --default-signal=INT %s >/dev/null &\n"
                        "while [ $(od -An -tu8 \"$ADALINE_CLOCK_FILE\") -lt "
                        "%d ] && kill -0 $!; do sleep 0.02; done\n"
                        "kill -%s $!; kill -%s $!; wait $!; echo $? > status\n%s\n",
                        interrupted, microseconds, signal, signal, next);
    write_text("interrupt.sh", script);
    return run_json(VIRTUAL "-- sh interrupt.sh");
}

static void the_next_run_works_after_a_killed_host(void **state) {
    (void)state;
    const json_t *reference = run_json(WINE "--epochs 1");
    /* While samples cross the line, and while the core learns from its store. */
    assert_same_weights(
        after_signal("KILL", 20000, DIGITS "--backend usb", WINE "--epochs 1 --backend usb"),
        reference);
    assert_string_equal(read_text("status"), "137\n");
    assert_same_weights(after_signal("KILL", 40000, WINE "--hidden 32 --epochs 500 --backend usb",
                                     WINE "--epochs 1 --backend usb"),
                        reference);
    assert_string_equal(read_text("status"), "137\n");
}

static void assert_cut_short(const char *model, int epochs) {
    const char *done = strstr(read_text(model), "\"epochs_done\":");
    assert_non_null(done);
    assert_in_range(atoi(strchr(done, ':') + 1), 1, epochs - 1);
}

static void ctrl_c_keeps_the_last_whole_epoch(void **state) {
    (void)state;
    /* More epochs than the link's buffer holds commands for. */
    const json_t *next =
        after_signal("INT", 30000, WINE "--epochs 3000 --backend usb -o stopped.json",
                     WINE "--epochs 1 --backend usb");
    assert_string_equal(read_text("status"), "130\n");
    assert_same_weights(next, run_json(WINE "--epochs 1"));
    assert_cut_short("stopped.json", 3000);
    assert_same_weights(run_json(WINE "--resume stopped.json"), run_json(WINE "--epochs 3000"));
}

#define LONG_RUN WINE "--epochs 20 --compare "

static void a_pulled_cable_keeps_the_last_whole_epoch(void **state) {
    (void)state;
    const json_t *whole = run_json(VIRTUAL "-- " LONG_RUN "--backend usb");
    run_fails(1, "unplugged",
              VIRTUAL "--unplug-after %.0f -- " LONG_RUN "--backend usb -o cut.json",
              line_figure("to_board", "bytes") * 0.95);
    assert_cut_short("cut.json", 20);
    assert_same_weights(run_json(VIRTUAL "-- " WINE "--resume cut.json --backend usb"), whole);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_board_passes_its_selftest_and_trains_exactly),
        cmocka_unit_test(textbook_backpropagation_learns_xor),
        cmocka_unit_test(a_baud_error_of_two_percent_costs_nothing),
        cmocka_unit_test(a_thousand_faults_change_no_weight),
        cmocka_unit_test(the_next_run_works_after_a_killed_host),
        cmocka_unit_test(ctrl_c_keeps_the_last_whole_epoch),
        cmocka_unit_test(a_pulled_cable_keeps_the_last_whole_epoch),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
