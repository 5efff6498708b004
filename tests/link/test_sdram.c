/* The ULX3S's store, on a simulated SDRAM that stops the run at any breach of its data sheets. */
#include "tests/support/device_case.h"
#include "tests/support/reference.h"

enum { WORDS = 1 << 24 };

static adaline_device *open_board(uint16_t dead_data, uint16_t dead_address) {
    return open_device(open_simulator_with((adaline_sim_options){
        .board = "ulx3s-12f", .dead_sdram_data = dead_data, .dead_sdram_address = dead_address}));
}

static void a_sound_memory_passes_through_many_rows_and_refreshes(void **state) {
    (void)state;
    adaline_device *device = open_board(0, 0);
    assert_null(adaline_device_store_fault(device));
    assert_int_equal(adaline_device_capacity(device)->store_bytes, 2 * WORDS);
    assert_works(adaline_device_check_store(device, 20000, &error));
    adaline_device_close(device);
}

static void check_streams(uint16_t dead_data, uint16_t dead_address) {
    adaline_device *device = open_board(dead_data, dead_address);
    assert_non_null(adaline_device_store_fault(device));
    assert_int_equal(adaline_device_capacity(device)->store_bytes, 0);
    random_case made = plain_case(9, 2, 20);
    random_dice dice = dice_seeded(1);
    check_case(device, &made, true, &dice, 1);
    assert_false(adaline_device_holds(device, &made.samples));
    random_case_destroy(&made);
    adaline_device_close(device);
}

static void with_a_dead_line_the_samples_are_streamed(void **state) {
    (void)state;
    check_streams(1 << 0, 0);
    check_streams(1 << 15, 0);
    check_streams(0, 1 << 0);
    check_streams(0, 1 << 9); /* these two reach only rows */
    check_streams(0, 1 << 12);
}

/* Only the samples that the pass visits are sent. They include the first and the last. */
static void samples_that_fill_every_word_are_shuffled(void **state) {
    (void)state;
    enum { INPUTS = 127, SAMPLES = WORDS / (INPUTS + 1), VISITS = 60 };
    const adaline_pass pass = {SAMPLES - 1, 48271, VISITS, true};
    const adaline_pass over_the_end = {SAMPLES - 2, 1, 4, true};
    random_case made = plain_case(INPUTS, 3, SAMPLES);
    adaline_device *device = open_board(0, 0);
    adaline_ref *ref = reference_with(&made.settings, made.weights);
    assert_works(adaline_device_configure(device, &made.settings, &error));
    assert_works(adaline_device_write_weights(device, made.weights, &error));

    for (int i = 0; i < 2; i++) {
        const adaline_pass *visits = i ? &over_the_end : &pass;
        int16_t got[3 * VISITS] = {0}, wanted[3 * VISITS] = {0};
        assert_works(adaline_device_keep_part(device, &made.samples, visits, &error));
        assert_true(adaline_device_holds(device, &made.samples));
        assert_works(adaline_device_run(device, &made.samples, visits,
                                        &(adaline_results){.outputs = got}, &error));
        adaline_ref_run(ref, &made.samples, visits, &(adaline_results){.outputs = wanted});
        assert_memory_equal(got, wanted, sizeof got);
    }
    adaline_ref_destroy(ref);
    random_case_destroy(&made);
    adaline_device_close(device);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sound_memory_passes_through_many_rows_and_refreshes),
        cmocka_unit_test(with_a_dead_line_the_samples_are_streamed),
        cmocka_unit_test(samples_that_fill_every_word_are_shuffled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
