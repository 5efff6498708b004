/* How well the vector filters learn with their defaults. `make bench-modem` runs more channels. */
#include "tests/support/cli.h"
#include "tests/support/links.h"

#include <math.h>

enum { TAPS = 31, TRAINING = 1000, SEEDS = 3 };

static link_score trained(const radio_link *link, size_t taps, size_t feedback) {
    return equalise(link, equaliser_for(link, taps, feedback), TRAINING);
}

static void closed_eyes_open_with_no_error_in_100000_decisions(void **state) {
    (void)state;
    for (int symbols = ADALINE_SYMBOLS_PAM4; symbols <= ADALINE_SYMBOLS_QAM16; symbols++)
        for (uint32_t seed = 100; seed < 100 + SEEDS; seed++) {
            g_auto(radio_link) link = closed_link(seed, symbols, TRAINING + TAPS / 2 + 100000);
            assert_true(score_link(&link, link.received, 1, 0).wrong > 1000);
            assert_int_equal(trained(&link, TAPS, 0).wrong, 0);
        }
}

static void qam64_opens_in_less_noise(void **state) {
    (void)state;
    const double complex channel[] = {0.2 * I, 0.8 + 0.6 * I, -0.4, 0.2 - 0.1 * I};
    g_auto(radio_link) link =
        link_through(channel, G_N_ELEMENTS(channel), 1, ADALINE_SYMBOLS_QAM64, 20000, 36, 1);
    assert_int_equal(trained(&link, TAPS, 0).wrong, 0);
}

static void a_blind_start_opens_them_too(void **state) {
    (void)state;
    for (int symbols = ADALINE_SYMBOLS_PAM4; symbols <= ADALINE_SYMBOLS_QAM16; symbols++)
        for (uint32_t seed = 100; seed < 100 + SEEDS; seed++) {
            g_auto(radio_link) link = closed_link(seed, symbols, 30000);
            adaline_filter_design design = equaliser_for(&link, TAPS, 0);
            design.blind = adaline_blind_symbols(&design);
            amplify(link.received, 3000 * link.parts * (seed % 2), 1e-3); /* a faint start */
            assert_int_equal(equalise(&link, design, 8000).wrong, 0);
        }
}

static void a_click_does_not_restart_a_blind_equaliser(void **state) {
    (void)state;
    g_auto(radio_link) link = closed_link(100, ADALINE_SYMBOLS_QPSK, 20000);
    adaline_filter_design design = equaliser_for(&link, TAPS, 0);
    design.blind = adaline_blind_symbols(&design);
    link.received[30000] = 20;
    assert_true(equalise(&link, design, TRAINING).wrong <= TAPS);
}

static void feedback_equalises_a_null(void **state) {
    (void)state;
    const double complex channel[] = {1, 0.98 * cexp(0.7 * I)};
    g_auto(radio_link) link = link_through(channel, 2, 1, ADALINE_SYMBOLS_QAM16, 100000, 30, 1);
    const link_score fed_back = trained(&link, TAPS - 4, 4);
    print_message("%.1f dB, %zu wrong\n", fed_back.error_db, fed_back.wrong);
    assert_true(fed_back.wrong == 0 && fed_back.error_db < -26);
}

/* Sampled once a symbol, half way between two symbols, this pulse has a null. */
static void fractional_spacing_needs_no_timing(void **state) {
    (void)state;
    const double complex pulse[] = {0.5, 1, 0.5};
    g_auto(radio_link) twice = link_through(pulse, 3, 2, ADALINE_SYMBOLS_QAM16, 20000, 30, 1);
    assert_int_equal(trained(&twice, 16, 0).wrong, 0);
}

static void late_updates_converge_at_any_delay(void **state) {
    (void)state;
    g_auto(radio_link) link = closed_link(100, ADALINE_SYMBOLS_QPSK, 20000);
    const double prompt_db = -16; /* what these taps reach with no delay */
    for (size_t delay = 1; delay <= 40; delay += 13) {
        adaline_filter_design design = equaliser_for(&link, 7, 0);
        design.update_delay = delay;
        design.rule = delay % 2 ? ADALINE_RULE_LMS : ADALINE_RULE_NLMS;
        assert_true(equalise(&link, design, 3 * (size_t)TRAINING).error_db < prompt_db + 0.5);
    }
}

static void three_references_remove_three_noises_from_speech(void **state) {
    (void)state;
    enum { COUNT = 180000, HALF = COUNT / 2, REFERENCES = 3, PATH = 48 };
    for (uint32_t seed = 3; seed < 3 + SEEDS; seed++) {
        g_autofree double *voice = speech(COUNT, 0.1, seed),
                          *d = g_memdup2(voice, COUNT * sizeof *d);
        g_autofree double *x = g_new(double, (size_t)REFERENCES *COUNT);
        for (uint32_t r = 0; r < REFERENCES; r++) {
            g_autofree double *noise = white_noise(COUNT, 0.1 / sqrt(REFERENCES), 10 * seed + r);
            g_autofree double *path = random_path(PATH, 20, 100 * seed + r);
            g_autofree double *heard = convolve(noise, COUNT, path, PATH);
            /* Each sensor has its own units, but for the first seed. */
            const double gain = pow(0.07, (double)(r * (seed - 3)));
            for (size_t i = 0; i < COUNT; i++) {
                x[i * REFERENCES + r] = gain * noise[i];
                d[i] += heard[i];
            }
        }
        adaline_filter_design design = plain_design(PATH);
        design.references = REFERENCES;
        g_auto(trial) run = trial_on("ref", design);
        trial_run(&run, x, d, COUNT, 0);
        const double db = decibels(distance_squared(d + HALF, voice + HALF, HALF) /
                                   distance_squared(run.errors + HALF, voice + HALF, HALF));
        print_message("%.1f dB cleaner in the second half\n", db);
        assert_true(db > 23);
    }
}

static void a_reference_that_wakes_gives_no_blast(void **state) {
    (void)state;
    enum { COUNT = 20000, WAKES = 12000, LAST = COUNT - 2000 };
    g_autofree double *x = white_noise(2 * (size_t)COUNT, 1, 1), *d = white_noise(COUNT, 0.1, 2);
    for (size_t i = 0; i < COUNT; i++) {
        x[2 * i + 1] *= i < WAKES ? 1e-4 : 1;
        d[i] += x[2 * i] + x[2 * i + 1];
    }
    adaline_filter_design design = plain_design(16);
    design.references = 2;
    g_auto(trial) run = trial_on("ref", design);
    trial_run(&run, x, d, COUNT, 0);
    assert_true(energy(run.errors + WAKES, 100) < energy(d + WAKES, 100));
    assert_true(decibels(energy(d + LAST, 2000) / energy(run.errors + LAST, 2000)) > 22);
}

enum { LOOP_COUNT = 64000, LOOP_TAPS = 64, LOOP_DELAY = 12, LOOP_PATH = LOOP_DELAY + 12 };

/* The noise's path is the secondary one after another. Returns the last quarter's reduction. */
static double quietened_db(const double *x, double wrongness, uint32_t seed) {
    enum { LAST = LOOP_COUNT * 3 / 4, RESPONSE = LOOP_PATH - LOOP_DELAY };
    g_autofree double *response = random_path(RESPONSE, 30, seed),
                      *fault = random_path(RESPONSE, 0, seed + 50);
    g_autofree double *before = random_path(LOOP_TAPS / 2, 20, seed + 100);
    double path[LOOP_PATH] = {0}, estimate[LOOP_PATH] = {0};
    for (size_t k = 0; k < RESPONSE; k++) {
        path[LOOP_DELAY + k] = response[k];
        estimate[LOOP_DELAY + k] = response[k] + wrongness * fault[k];
    }
    g_autofree double *sound = convolve(x, LOOP_COUNT, before, LOOP_TAPS / 2);
    g_autofree double *d = convolve(sound, LOOP_COUNT, path, LOOP_PATH);
    add_noise(d, LOOP_COUNT, 1e-3 * sqrt(energy(d, LOOP_COUNT) / LOOP_COUNT), seed + 150);
    adaline_filter_design design = plain_design(LOOP_TAPS);
    design.secondary = LOOP_PATH;
    adaline_filter *filter = adaline_filter_create(&design, NULL);
    adaline_filter_set_paths(filter, path, estimate);
    g_auto(trial) run = trial_start(filter, &(adaline_backend_options){0});
    trial_run(&run, x, d, LOOP_COUNT, 0);

    g_autofree double *heard = convolve(run.outputs, LOOP_COUNT, path, LOOP_PATH);
    for (size_t i = 0; i < LOOP_COUNT; i++)
        assert_true(fabs(d[i] - heard[i] - run.errors[i]) < 1e-9);
    return decibels(energy(d + LAST, LOOP_COUNT - LAST) /
                    energy(run.errors + LAST, LOOP_COUNT - LAST));
}

static void filtered_x_removes_noise_and_tones(void **state) {
    (void)state;
    for (uint32_t seed = 20; seed < 20 + SEEDS; seed++) {
        g_autofree double *x = white_noise(LOOP_COUNT, 0.1, seed);
        const double known = quietened_db(x, 0, seed), guessed = quietened_db(x, 0.1, seed);
        for (size_t i = 0; i < LOOP_COUNT; i++)
            x[i] = sin((double)i * (0.1 + 0.5 * (seed % 5)));
        const double tone = quietened_db(x, 0.1, seed);
        print_message("noise %.1f dB down; with the path 10 %% off, %.1f dB, and a tone %.1f dB\n",
                      known, guessed, tone);
        assert_true(known > 54 && guessed > 41 && tone > 35);
    }
}

/* Through a delay alone. Returns the reduction over the last 1,000 samples. */
static double delayed_loop_db(const double *x, size_t count, size_t taps, size_t delay) {
    g_autofree double *path = g_new0(double, delay + 1);
    path[delay] = 0.9;
    g_autofree double *d = convolve(x, count, path, delay + 1);
    adaline_filter_design design = plain_design(taps);
    design.secondary = delay + 1;
    adaline_filter *filter = adaline_filter_create(&design, NULL);
    adaline_filter_set_paths(filter, path, path);
    g_auto(trial) run = trial_start(filter, &(adaline_backend_options){0});
    trial_run(&run, x, d, count, 0);
    return decibels(energy(d + count - 1000, 1000) / energy(run.errors + count - 1000, 1000));
}

static void the_rate_of_filtered_x_follows_the_noise(void **state) {
    (void)state;
    enum { COUNT = 16000, TONE_STARTS = 10000 };
    g_autofree double *x = white_noise(COUNT, 0.1, 1);
    assert_true(delayed_loop_db(x, TONE_STARTS, 128, 30) > 35);
    for (size_t i = TONE_STARTS; i < COUNT; i++)
        x[i] = 0.14 * sin(0.7 * (double)i);
    assert_true(delayed_loop_db(x, COUNT, 128, 30) > 35);
    for (size_t i = 0; i < COUNT; i++) /* a hum whose period is longer than the taps */
        x[i] = sin(0.04 * (double)i);
    assert_true(delayed_loop_db(x, COUNT, 32, 6) > 35);
}

#define EXAMPLE(name) "examples/filters/" name ".sh --json"

static void the_examples_do_what_they_say(void **state) {
    (void)state;
    const json_t *results[] = {run_json(EXAMPLE("qam")), run_json(EXAMPLE("pipelined")),
                               run_json(EXAMPLE("feedback"))};
    for (size_t i = 0; i < G_N_ELEMENTS(results); i++)
        assert_true(number_at(results[i], "checked_decisions") > 17000 &&
                    number_at(results[i], "wrong_decisions") == 0);
    assert_contains(read_text("qam.html"), "Quadrature against In phase");
    assert_true(number_at(run_json(EXAMPLE("blind")), "final_reduction_db") > 25);
    run_ok("head -c 320 /dev/zero | cat - received.cf32 > late.cf32; head -c 8000 sent.cf32 > "
           "training.cf32");
    assert_contains(
        run_ok("adaline filter --input late.cf32 --desired training.cf32 --equalise --taps 15").err,
        "Give --delay 49.");
    assert_true(number_at(run_json(EXAMPLE("quieten")), "final_reduction_db") > 35);
    run_ok("awk '{ print -$1 }' duct.csv > backwards.csv");
    run_fails(1, "estimate is too far off",
              "adaline filter --input fan.wav --desired noise.wav --taps 64 --secondary duct.csv "
              "--secondary-estimate backwards.csv");

    const size_t count = (size_t)number_at(run_json(EXAMPLE("references")), "samples");
    assert_true(cleaned_db(count / 2, count) > 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(closed_eyes_open_with_no_error_in_100000_decisions),
        cmocka_unit_test(qam64_opens_in_less_noise),
        cmocka_unit_test(a_blind_start_opens_them_too),
        cmocka_unit_test(a_click_does_not_restart_a_blind_equaliser),
        cmocka_unit_test(feedback_equalises_a_null),
        cmocka_unit_test(fractional_spacing_needs_no_timing),
        cmocka_unit_test(late_updates_converge_at_any_delay),
        cmocka_unit_test(three_references_remove_three_noises_from_speech),
        cmocka_unit_test(a_reference_that_wakes_gives_no_blast),
        cmocka_unit_test(filtered_x_removes_noise_and_tones),
        cmocka_unit_test(the_rate_of_filtered_x_follows_the_noise),
        cmocka_unit_test(the_examples_do_what_they_say),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
