/* The filters' limits that the manual states. Each test shows that a filter does as well as the
 * manual says, or that the way round works. None requires a weakness to remain. */
#include "tests/support/cli.h"
#include "tests/support/links.h"

#include <math.h>

enum { FIRST_SEED = 100, CHANNELS = 10, TAPS = 31, TRAINING = 50 * TAPS, COUNT = 30000 };

/* An equaliser that has lost its lock has an error vector of -4 dB or more. */
static bool is_locked(link_score score) {
    return score.error_db < -13;
}

static void fifty_symbols_a_tap_train_16_qam(void **state) {
    (void)state;
    for (uint32_t seed = FIRST_SEED; seed < FIRST_SEED + CHANNELS; seed++) {
        g_auto(radio_link) link = closed_link(seed, ADALINE_SYMBOLS_QAM16, COUNT);
        for (size_t taps = TAPS; taps < 64; taps += 32)
            assert_int_equal(equalise(&link, equaliser_for(&link, taps, 0), 50 * taps).wrong, 0);
    }
}

static size_t locked_with_offset(double cycles_a_symbol, double rate) {
    size_t locked = 0;
    for (uint32_t seed = FIRST_SEED; seed < FIRST_SEED + CHANNELS; seed++) {
        g_auto(radio_link) link = closed_link(seed, ADALINE_SYMBOLS_QAM16, 50000);
        double complex *received = (double complex *)link.received;
        for (size_t i = 0; i < link.count; i++)
            received[i] *= cexp(2 * G_PI * I * cycles_a_symbol * (double)i);
        adaline_filter_design design = equaliser_for(&link, 15, 0);
        design.rate = rate;
        locked += is_locked(equalise(&link, design, 1000));
    }
    print_message("%zu hold %g cycles a symbol at --rate %g\n", locked, cycles_a_symbol, rate);
    return locked;
}

static void the_taps_follow_a_slowly_turning_carrier(void **state) {
    (void)state;
    assert_true(locked_with_offset(1e-5, 0) == CHANNELS);
    assert_true(locked_with_offset(5e-5, 0) >= 5);
    assert_true(locked_with_offset(5e-5, 0.3) >= 9);
}

static radio_link link_whose_gain_jumps(uint32_t seed, double db) {
    radio_link link = closed_link(seed, ADALINE_SYMBOLS_QAM16, COUNT);
    const size_t before = link.parts * COUNT / 3;
    amplify(link.received + before, link.parts * COUNT - before, pow(10, db / 20));
    return link;
}

static void decisions_survive_a_rise_of_6_db_and_a_fall_of_3(void **state) {
    (void)state;
    for (uint32_t seed = FIRST_SEED; seed < FIRST_SEED + CHANNELS; seed++) {
        for (int db = -3; db <= 6; db += 9) {
            g_auto(radio_link) link = link_whose_gain_jumps(seed, db);
            assert_true(is_locked(equalise(&link, equaliser_for(&link, TAPS, 0), TRAINING)));
        }
    }
}

static void new_training_recovers_from_a_greater_fall(void **state) {
    (void)state;
    enum { AGAIN = 2 * COUNT / 3, STAGES = 4 };
    static const size_t starts[STAGES + 1] = {0, TRAINING, AGAIN, AGAIN + TRAINING, COUNT};
    for (uint32_t seed = FIRST_SEED; seed < FIRST_SEED + CHANNELS; seed++) {
        g_auto(radio_link) link = link_whose_gain_jumps(seed, -6);
        const adaline_filter_design design = equaliser_for(&link, TAPS, 0);
        g_auto(trial) run = trial_on("ref", design);
        g_autofree double *outputs = g_new(double, link.parts *COUNT),
                          *errors = g_new(double, link.parts *COUNT);
        for (size_t stage = 0; stage < STAGES; stage++) {
            const size_t at = starts[stage] * link.parts;
            assert_works(adaline_filter_decide(run.filter, stage % 2, &error));
            assert_works(adaline_filter_run(run.filter, link.received + at, link.sent + at,
                                            starts[stage + 1] - starts[stage], outputs + at, errors,
                                            &error));
        }
        assert_true(is_locked(score_link(&link, outputs, design.delay, AGAIN + TRAINING)));
    }
}

static void training_opens_64_qam(void **state) {
    (void)state;
    for (uint32_t seed = FIRST_SEED; seed < FIRST_SEED + CHANNELS; seed++) {
        g_auto(radio_link) link = closed_link(seed, ADALINE_SYMBOLS_QAM64, COUNT);
        assert_true(equalise(&link, equaliser_for(&link, TAPS, 0), 3000).error_db < -18);
    }
}

/* Near half the sample rate, where the path is weakest, the estimate's phase is opposite to it. */
static void a_leak_bounds_the_taps_of_filtered_x(void **state) {
    (void)state;
    enum { SAMPLES = 2000000, LAST = SAMPLES * 3 / 4, PATH = 4, LOOP_TAPS = 32 };
    static const double path[PATH] = {0, 0, 0.5, 0.38}, estimate[PATH] = {0, 0, 0.38, 0.5};
    g_autofree double *x = white_noise(SAMPLES, 0.1, 1), *wanted = random_path(8, 10, 2);
    g_autofree double *sound = convolve(x, SAMPLES, wanted, 8);
    g_autofree double *d = convolve(sound, SAMPLES, path, PATH);
    add_noise(d, SAMPLES, 1e-3, 3);
    adaline_filter_design design = plain_design(LOOP_TAPS);
    design.secondary = PATH;
    design.leak = 1e-4;
    adaline_filter *filter = adaline_filter_create(&design, NULL);
    adaline_filter_set_paths(filter, path, estimate);
    g_auto(trial) run = trial_start(filter, &(adaline_backend_options){0});
    trial_run(&run, x, d, SAMPLES, 0);
    assert_true(energy(adaline_filter_taps(filter), LOOP_TAPS) < 1.2 * energy(wanted, 8));
    assert_true(energy(run.errors + LAST, SAMPLES - LAST) < energy(d + LAST, SAMPLES - LAST) / 100);
}

/* The `t` of docs/noise-control.md, from the rate with which the run ends. */
static double tonality(const double *x, size_t count) {
    enum { DELAY = 20 };
    static const double path[DELAY + 1] = {[DELAY] = 0.9};
    g_autofree double *d = convolve(x, count, path, DELAY + 1);
    adaline_filter_design design = plain_design(64);
    design.secondary = DELAY + 1;
    adaline_filter *filter = adaline_filter_create(&design, NULL);
    adaline_filter_set_paths(filter, path, path);
    g_auto(trial) run = trial_start(filter, &(adaline_backend_options){0});
    trial_run(&run, x, d, count, 0);
    const double t = (1 / trial_tally(&run)->rate - 1) / (DELAY + 1);
    print_message("t is %.2f\n", t);
    return t;
}

static void filtered_x_slows_down_no_more_than_its_noise_needs(void **state) {
    (void)state;
    enum { SAMPLES = 4000 };
    g_autofree double *x = white_noise(SAMPLES, 0.1, 1);
    assert_true(tonality(x, SAMPLES) < 0.28);
    for (int tone = 1; tone <= 5; tone++) {
        for (size_t i = 0; i < SAMPLES; i++)
            x[i] = 0.1 * sin(0.5 * tone * (double)i);
        assert_true(tonality(x, SAMPLES) < 0.7);
    }
}

/* The simulator runs the opening alone, and its time is charged to that many rescalings. */
static void a_recording_is_rescaled_a_few_dozen_times_in_under_2_seconds(void **state) {
    (void)state;
    enum { LONG_TAPS = 1024, SAMPLES = 100000, OPENING = 3000, RECORDINGS = 8 };
    uint64_t most = 0;
    double each = 0;
    for (uint32_t first = 0; first < RECORDINGS; first++) {
        g_autofree double *x = speech(SAMPLES, 0.1, first),
                          *path = random_path(LONG_TAPS, 30, first);
        g_autofree double *d = convolve(x, SAMPLES, path, LONG_TAPS);
        g_auto(trial) run = trial_on("ref", default_design(LONG_TAPS));
        trial_run(&run, x, d, SAMPLES, 0);
        most = MAX(most, trial_tally(&run)->reloads);
        if (first == 0) {
            g_auto(trial) board = trial_on("sim", default_design(LONG_TAPS));
            trial_run(&board, x, d, OPENING, 0);
            const adaline_filter_tally *tally = trial_tally(&board);
            each = (double)tally->link_us / 1e6 / (double)MAX(tally->reloads, 1);
        }
    }
    print_message("At most %ju rescalings, of %.0f ms each\n", (uintmax_t)most, 1000 * each);
    assert_true(most > 0 && each > 0);
    assert_true(most <= 48 && (double)most * each < 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fifty_symbols_a_tap_train_16_qam),
        cmocka_unit_test(the_taps_follow_a_slowly_turning_carrier),
        cmocka_unit_test(decisions_survive_a_rise_of_6_db_and_a_fall_of_3),
        cmocka_unit_test(new_training_recovers_from_a_greater_fall),
        cmocka_unit_test(training_opens_64_qam),
        cmocka_unit_test(a_leak_bounds_the_taps_of_filtered_x),
        cmocka_unit_test(filtered_x_slows_down_no_more_than_its_noise_needs),
        cmocka_unit_test(a_recording_is_rescaled_a_few_dozen_times_in_under_2_seconds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
