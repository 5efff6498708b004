/* The driver, the link and the core together, against the reference, on a clean line. */
#include "tests/support/device_case.h"
#include "tests/support/fake_chip.h"
#include "tests/support/faulty_line.h"
#include "tests/support/reference.h"

static void random_models_match(void **state) {
    const char *board = *state;
    adaline_device *device = open_device(open_simulator(board));
    const adaline_capacity listed = adaline_find_board(board, NULL)->images[0].core;
    assert_memory_equal(&listed, adaline_device_capacity(device), sizeof listed);
    for (uint32_t seed = 0; seed < 1200 / listed.lanes; seed++)
        check_random_case(device, seed, 1500);
    adaline_device_close(device);
}

static void check_kept(adaline_device *device, random_case made, bool held) {
    random_dice dice = dice_seeded(1);
    check_case(device, &made, true, &dice, 1);
    assert_int_equal(adaline_device_holds(device, &made.samples), held);
    random_case_destroy(&made);
}

static void the_store_fills_to_its_last_word(void **state) {
    adaline_device *device = open_device(open_simulator(*state));
    size_t samples = adaline_device_capacity(device)->store_bytes / 2 / 128;
    check_kept(device, plain_case(127, 2, samples), true);
    if (!*state)
        check_kept(device, plain_case(127, 2, samples + 1), false);
    adaline_device_close(device);
}

static void only_whole_bytes_travel_as_bytes(void **state) {
    (void)state;
    adaline_device *device = open_device(open_simulator(NULL));
    static const int16_t last_inputs[] = {-4096, 4064, 4096, -4128, 33};
    for (size_t i = 0; i < sizeof last_inputs / sizeof *last_inputs; i++) {
        random_case made = plain_case(999, 1, 60);
        round_to_bytes(&made);
        ((int16_t *)made.samples.inputs)[999 * 60 - 1] = last_inputs[i];
        check_kept(device, made, i < 2);
    }
    adaline_device_close(device);
}

static void a_pass_longer_than_one_command(void **state) {
    (void)state;
    static int16_t got[34000], wanted[34000];
    const adaline_pass pass = {5, 3, 34000, true};
    adaline_device *device = open_device(open_simulator(NULL));
    random_case made = plain_case(3, 0, 101);
    adaline_ref *ref = reference_with(&made.settings, made.weights);
    adaline_ref_run(ref, &made.samples, &pass, &(adaline_results){.verdicts = wanted});
    for (int keep = 0; keep < 2; keep++) {
        assert_works(adaline_device_configure(device, &made.settings, &error));
        assert_works(adaline_device_write_weights(device, made.weights, &error));
        assert_works(adaline_device_keep(device, keep ? &made.samples : NULL, &error));
        assert_works(adaline_device_run(device, &made.samples, &pass,
                                        &(adaline_results){.verdicts = got}, &error));
        assert_memory_equal(got, wanted, sizeof got);
    }
    adaline_ref_destroy(ref);
    random_case_destroy(&made);
    adaline_device_close(device);
}

static void the_largest_results_fit_the_ring(void **state) {
    (void)state;
    adaline_device *device = open_device(open_simulator(NULL));
    random_case made = plain_case(2, adaline_device_capacity(device)->weight_words, 30);
    random_dice dice = dice_seeded(3);
    check_case(device, &made, true, &dice, 6);
    random_case_destroy(&made);
    adaline_device_close(device);
}

static void skipping_idle_clocks_changes_nothing(void **state) {
    (void)state;
    adaline_counters counters[2];
    uint64_t times[2];
    for (int every_clock = 0; every_clock < 2; every_clock++) {
        adaline_transport *line;
        adaline_sim_options options = {.baud = 12000000, .every_clock = every_clock};
        assert_works(adaline_sim_open(&line, &options, &error));
        adaline_device *device = open_device(line);
        for (uint32_t seed = 0; seed < 3; seed++)
            check_random_case(device, seed, 1500);
        assert_works(adaline_device_counters(device, &counters[every_clock], &error));
        times[every_clock] = adaline_device_time_us(device);
        adaline_device_close(device);
    }
    assert_int_equal(counters[0].cycles, counters[1].cycles);
    assert_int_equal(times[0], times[1]);
}

static void settings_and_weights_outlive_a_session(void **state) {
    (void)state;
    adaline_transport *board = open_simulator(NULL);
    faulty_line line = faulty_line_around(board, 0);
    random_case made = plain_case(2, 1, 1);
    const int32_t weights[] = {-8388608, 8388607, -1};
    adaline_device *device = open_device(&line.transport);
    assert_works(adaline_device_configure(device, &made.settings, &error));
    assert_works(adaline_device_write_weights(device, weights, &error));
    adaline_device_close(device);

    adaline_settings settings;
    int32_t read[3];
    device = open_device(board);
    assert_works(adaline_device_read_settings(device, &settings, &error));
    assert_works(adaline_device_read_weights(device, read, &error));
    assert_memory_equal(&settings, &made.settings, sizeof settings);
    assert_memory_equal(read, weights, sizeof read);
    adaline_device_close(device);
    random_case_destroy(&made);
}

static void counters_carry_past_32_bits(void **state) {
    (void)state;
    fake_chip chip;
    fake_chip_init(&chip);
    adaline_device *device = open_device(&chip.transport);
    for (uint64_t i = 1; i <= 5; i++) {
        adaline_counters totals;
        chip.registers[ADALINE_REG_CYCLES] += 3000000000;
        chip.registers[ADALINE_REG_SATURATIONS] += 2000000000;
        assert_works(adaline_device_write(device, ADALINE_REG_RESTART, 0, &error));
        assert_works(adaline_device_counters(device, &totals, &error));
        assert_int_equal(totals.cycles, i * 3000000000);
        assert_int_equal(totals.saturations, i * 2000000000);
    }
    adaline_device_close(device);
}

static void waves_are_written_or_refused(void **state) {
    (void)state;
    adaline_transport *line;
    adaline_error refusal;
    assert_int_equal(adaline_sim_open(&line, &(adaline_sim_options){.board = "ulx"}, &refusal),
                     ADALINE_EUSAGE);
    assert_contains(refusal.message, "icebreaker, icesugar, ulx3s-12f");

    adaline_waves waves = {.file = fopen("w.fst", "w")};
    assert_works(adaline_sim_open(&line, &(adaline_sim_options){.waves = &waves}, &error));
    adaline_device *device = open_device(line);
    check_random_case(device, 0, 200);
    adaline_device_close(device);
    assert_int_equal(waves.fault | fclose(waves.file), 0);
    /* An FST file names its writer in its header. */
    run_ok("head -c 330 w.fst | grep -qa fstWriter && test $(wc -c < w.fst) -gt 10000");
    run_ok("for n in 100 3000; do adaline train examples/gates/and-bipolar.csv --epochs 200 "
           "--backend sim --waves $n.fst --wave-clocks $n || exit; done; "
           "test $(wc -c < 3000.fst) -gt $((2 * $(wc -c < 100.fst)))");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOARD(random_models_match, "icebreaker"),
        ON_BOARD(random_models_match, "ulx3s-12f"),
        ON_BOARD(random_models_match, "ulx3s-25f"),
        ON_BOARD(random_models_match, "ulx3s-45f"),
        ON_BOARD(random_models_match, "ulx3s-85f"),
        ON_BOARD(random_models_match, "ecpix5-85f"),
        cmocka_unit_test(the_store_fills_to_its_last_word),
        ON_BOARD(the_store_fills_to_its_last_word, "ecpix5-85f"),
        cmocka_unit_test(only_whole_bytes_travel_as_bytes),
        cmocka_unit_test(a_pass_longer_than_one_command),
        cmocka_unit_test(the_largest_results_fit_the_ring),
        cmocka_unit_test(skipping_idle_clocks_changes_nothing),
        cmocka_unit_test(settings_and_weights_outlive_a_session),
        cmocka_unit_test(counters_carry_past_32_bits),
        cmocka_unit_test_setup_teardown(waves_are_written_or_refused, scratch_enter, scratch_leave),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
