/* How well the defaults learn. Each test prints its figures, which docs/figures.md quotes. */
#include "tests/support/cli.h"
#include "tests/support/trial.h"

#include <math.h>
#include <string.h>

enum { LONG_RUN = 364000 };

/* Over the last quarter of a run. */
static double reduction_db(const double *before, const double *after, size_t count) {
    size_t tail = count / 4;
    return decibels(energy(before + count - tail, tail) / energy(after + count - tail, tail));
}

static double identify(trial run, const double *x, const double *d) {
    trial_run(&run, x, d, LONG_RUN, 0);
    double depth = reduction_db(d, run.errors, LONG_RUN);
    trial_end(&run);
    return depth;
}

/* Both signals are 16-bit recordings, and the desired one has noise 60 dB down. Taken as audio, the
 * output is rounded to their step; scaled, it is finer. */
static void identification_ends_within_1_db_of_float(void **state) {
    (void)state;
    static const size_t lengths[] = {32, 256, 1024};
    /* As audio and scaled, from loud noise, quiet noise, loud speech and quiet speech. */
    static const double least_db[][4][2] = {{{59.5, 59.2}, {55.8, 57}, {59.7, 59.5}, {54.6, 57.6}},
                                            {{59.5, 59.5}, {55.8, 57}, {59.6, 59.5}, {55.3, 57.2}},
                                            {{59, 59.1}, {55.5, 56.8}, {57.5, 57}, {51.5, 55}}};
    for (size_t i = 0; i < 4 * G_N_ELEMENTS(lengths); i++) {
        size_t taps = lengths[i / 4];
        bool spoken = i & 2, quiet = i & 1;
        double rms = quiet ? 0.01 : 0.1;
        g_autofree double *x = spoken ? speech(LONG_RUN, rms, 0) : white_noise(LONG_RUN, rms, 1);
        g_autofree double *path = random_path(taps, 30, 2);
        round_to_16_bits(x, LONG_RUN);
        g_autofree double *d = convolve(x, LONG_RUN, path, taps);
        add_noise(d, LONG_RUN, sqrt(energy(d, LONG_RUN) / LONG_RUN) / 1000, 3);
        round_to_16_bits(d, LONG_RUN);
        double audio = identify(trial_on_audio("ref", default_design(taps)), x, d);
        double scaled = identify(trial_on("ref", default_design(taps)), x, d);
        double plain = identify(trial_on("ref", plain_design(taps)), x, d);
        double exact = identify(trial_on("float", plain_design(taps)), x, d);
        double governed = identify(trial_on("float", default_design(taps)), x, d);
        print_message("%4zu taps, %s at %.0f dBFS: %.1f dB as audio, %.1f scaled, float %.1f; "
                      "nlms %.1f, float %.1f\n",
                      taps, spoken ? "speech" : "noise", decibels(rms * rms), audio, scaled,
                      governed, plain, exact);
        assert_true(scaled > governed - 1 && plain > exact - 1);
        assert_true(audio > least_db[i / 4][i % 4][0] && scaled > least_db[i / 4][i % 4][1]);
        assert_true(plain > (spoken ? 49 : 56));
    }
}

static void quiet_noise_identifies_256_taps_to_69_db(void **state) {
    (void)state;
    enum { COUNT = 20000, TAPS = 256, SCENES = 16 };
    double audio = 0, scaled = 0;
    for (uint32_t seed = 4; seed < 4 + SCENES; seed++) {
        g_autofree double *x = white_noise(COUNT, 0.05, seed),
                          *path = random_path(TAPS, 0, seed + 1);
        round_to_16_bits(x, COUNT);
        g_autofree double *d = convolve(x, COUNT, path, TAPS);
        round_to_16_bits(d, COUNT);
        g_auto(trial) run = trial_on_audio("ref", default_design(TAPS));
        g_auto(trial) finer = trial_on("ref", default_design(TAPS));
        trial_run(&run, x, d, COUNT, 0);
        trial_run(&finer, x, d, COUNT, 0);
        audio += reduction_db(d, run.errors, COUNT) / SCENES;
        scaled += reduction_db(d, finer.errors, COUNT) / SCENES;
        assert_true(distance_squared(path, adaline_filter_taps(run.filter), TAPS) < 1e-6);
    }
    print_message("%.1f dB as audio, %.1f scaled\n", audio, scaled);
    assert_true(audio >= 69 && scaled >= 70.4);
}

static void a_leak_sets_a_floor_of_twice_the_leak_times_the_taps(void **state) {
    (void)state;
    enum { TAPS = 256 };
    g_autofree double *path = random_path(TAPS, 30, 2);
    for (int spoken = 0; spoken < 2; spoken++) {
        g_autofree double *x = spoken ? speech(LONG_RUN, 0.1, 0) : white_noise(LONG_RUN, 0.1, 1);
        g_autofree double *d = convolve(x, LONG_RUN, path, TAPS);
        adaline_filter_design governor = default_design(TAPS), nlms = plain_design(TAPS);
        governor.leak = nlms.leak = 1e-4;
        const double governed = identify(trial_on("ref", governor), x, d),
                     plain = identify(trial_on("ref", nlms), x, d);
        print_message("%s: %.1f dB; nlms %.1f\n", spoken ? "speech" : "noise", governed, plain);
        assert_true(governed > (spoken ? 22 : 21));
    }
}

/* The path turns from one response to another, at 0.02 and 0.2 radians in 8,000 samples. */
static void a_drifting_path_is_followed(void **state) {
    (void)state;
    enum { TAPS = 128 };
    g_autofree double *x = white_noise(LONG_RUN, 0.05, 1), *d = g_new(double, LONG_RUN);
    g_autofree double *one = random_path(TAPS, 30, 1), *other = random_path(TAPS, 30, 2);
    round_to_16_bits(x, LONG_RUN);
    g_autofree double *a = convolve(x, LONG_RUN, one, TAPS),
                      *b = convolve(x, LONG_RUN, other, TAPS);
    for (int fast = 0; fast < 2; fast++) {
        for (size_t i = 0; i < LONG_RUN; i++) {
            double angle = (fast ? 0.2 : 0.02) * (double)i / 8000;
            d[i] = a[i] * cos(angle) + b[i] * sin(angle);
        }
        round_to_16_bits(d, LONG_RUN);
        const double governed = identify(trial_on_audio("ref", default_design(TAPS)), x, d),
                     plain = identify(trial_on_audio("ref", plain_design(TAPS)), x, d);
        print_message("%s drift: %.1f dB; nlms %.1f\n", fast ? "fast" : "slow", governed, plain);
        assert_true(governed > (fast ? 33.5 : 63.5) && plain > (fast ? 42 : 61));
    }
}

/* A binary probe swings from peak to peak in one sample. */
static void a_binary_probe_identifies_at_any_level(void **state) {
    (void)state;
    enum { COUNT = 8000, TAPS = 8 };
    static const double path[] = {0.8, -0.4, 0.2, 0.1}, levels[] = {1, 1.2, 3.3, 5};
    for (uint32_t i = 0; i < 2 * G_N_ELEMENTS(levels); i++) {
        g_autofree double *x = random_symbols(COUNT, i);
        amplify(x, COUNT, levels[i / 2]);
        g_autofree double *d = convolve(x, COUNT, path, G_N_ELEMENTS(path));
        g_auto(trial) run = trial_on("ref", default_design(TAPS));
        trial_run(&run, x, d, COUNT, 0);
        print_message("%.1f dB\n", reduction_db(d, run.errors, COUNT));
        assert_true(reduction_db(d, run.errors, COUNT) > 78);
    }
}

static double *probe_for(size_t kind, size_t count) {
    double *x = kind < 3 ? random_symbols(count, 1) : white_noise(count, 0.02, 7);
    for (size_t i = count; kind < 3 && i-- > 0;)
        x[i] = 0.95 * x[i / (size_t[]){1, 8, 300}[kind]];
    for (size_t i = 1; kind == 3 && i < count; i++)
        x[i] += 0.98 * x[i - 1];
    for (size_t i = 0; kind > 3 && i < count; i++) {
        double n = (double)i;
        x[i] = kind == 4 ? 0.4 * sin(n / 600) : 0.9 * sin(M_PI * n * n / (2.0 * (double)count));
    }
    round_to_16_bits(x, count);
    return x;
}

/* The emphasis would overflow, or would not help; or the offsets would wander with the signal. */
static void awkward_16_bit_probes_identify_too(void **state) {
    (void)state;
    enum { COUNT = 40000, TAPS = 8 };
    static const double path[] = {0.5, -0.25, 0.12, 0.06};
    static const struct {
        const char *name;
        double offset, least_db;
    } probes[] = {
        {"full-scale bits", 0, 75}, {"slower bits", 0, 70},      {"steps", 0, 70},
        {"a rumble", 0.3, 67},      {"a very slow sine", 0, 71}, {"a full-scale sweep", 0, 55}};
    for (size_t kind = 0; kind < G_N_ELEMENTS(probes); kind++) {
        g_autofree double *x = probe_for(kind, COUNT);
        g_autofree double *d = convolve(x, COUNT, path, G_N_ELEMENTS(path));
        for (size_t i = 0; i < COUNT; i++)
            x[i] += probes[kind].offset, d[i] -= probes[kind].offset;
        round_to_16_bits(x, COUNT);
        round_to_16_bits(d, COUNT);
        g_auto(trial) run = trial_on_audio("ref", default_design(TAPS));
        trial_run(&run, x, d, COUNT, 0);
        double depth = adaline_curve_final_db(&trial_tally(&run)->curve);
        print_message("%s: %.1f dB\n", probes[kind].name, depth);
        assert_true(depth >= probes[kind].least_db);
        assert_true(kind > 3 || distance_squared(path, adaline_filter_taps(run.filter), 4) < 1e-6);
    }
}

/* The noise that is left in the speech, against what there was, from the very first sample. */
static double cleaning_db(adaline_filter_design design, uint32_t seed, double reference_gain) {
    g_autofree double *voice = speech(LONG_RUN, 0.05, seed);
    g_autofree double *x = white_noise(LONG_RUN, 0.05, seed),
                      *path = random_path(128, 30, seed + 9);
    g_autofree double *d = convolve(x, LONG_RUN, path, 128);
    double noise = energy(d, LONG_RUN);
    for (size_t i = 0; i < LONG_RUN; i++)
        d[i] += voice[i];
    amplify(x, LONG_RUN, reference_gain);
    g_auto(trial) run = trial_on("ref", design);
    trial_run(&run, x, d, LONG_RUN, 0);
    return decibels(noise / distance_squared(run.errors, voice, LONG_RUN));
}

static void speech_in_noise_comes_out_30_db_cleaner(void **state) {
    (void)state;
    static const double gains[] = {1, 0.3, 0.013, 7};
    for (uint32_t i = 0; i < G_N_ELEMENTS(gains); i++) {
        double cleaner = cleaning_db(default_design(128), i, gains[i]);
        print_message("reference at %+.0f dB: %.1f dB cleaner\n", 2 * decibels(gains[i]), cleaner);
        assert_true(cleaner >= 30.5);
    }
}

/* Noise in the speech's own band. Learning from it takes longer, so this is the second half. At
 * 48 kHz a vowel can resemble the noise for many reviews, in some scenes only, so there are many.
 */
static void speech_in_recorded_pink_noise_comes_out_42_db_cleaner(void **state) {
    (void)state;
    enum { HALF = LONG_RUN / 2, SCENES = 32 };
    g_autofree double *x = pink_noise(LONG_RUN, 0.03);
    double mean = 0, worst = INFINITY;
    for (uint32_t seed = 0; seed < SCENES; seed++) {
        g_autofree double *voice = speech(LONG_RUN, 0.05, 2 * seed);
        g_autofree double *path = random_path(128, seed & 1 ? 0 : 30, seed);
        g_autofree double *d = convolve(x, LONG_RUN, path, 128);
        amplify(d, LONG_RUN, sqrt(energy(voice, LONG_RUN) / energy(d, LONG_RUN)));
        double noise = energy(d + HALF, HALF);
        for (size_t i = seed & 2 ? HALF / 4 : 0; i < LONG_RUN; i++)
            d[i] += voice[i];
        g_auto(trial) run = trial_on("ref", default_design(128));
        trial_run(&run, x, d, LONG_RUN, 0);
        double cleaner = decibels(noise / distance_squared(run.errors + HALF, voice + HALF, HALF));
        mean += cleaner / SCENES;
        worst = fmin(worst, cleaner);
    }
    print_message("%.1f dB cleaner by the mean, and %.1f at worst\n", mean, worst);
    assert_true(mean >= 48.5 && worst >= 42);
}

/* At 48 kHz a short line sees so little of these that a fast row can follow a vowel with them. */
static void speech_in_a_rumble_or_a_hum_comes_out_cleaner(void **state) {
    (void)state;
    enum { HALF = LONG_RUN / 2, SCENES = 6, HARMONICS = 7 };
    for (int hums = 0; hums < 2; hums++) {
        double mean = 0;
        for (uint32_t seed = 0; seed < SCENES; seed++) {
            g_autofree double *x = white_noise(LONG_RUN, 0.0004, seed);
            for (int pole = 0; !hums && pole < 2; pole++)
                for (size_t i = 1; i < LONG_RUN; i++)
                    x[i] += 0.93 * x[i - 1];
            for (size_t i = 0; hums && i < LONG_RUN; i++)
                for (int n = 1; n <= HARMONICS; n++)
                    x[i] += 0.04 * sin(2 * M_PI * 120 * n * (double)i / 48000 + n * n) / n;
            g_autofree double *voice = speech(LONG_RUN, 0.05, seed);
            g_autofree double *path = random_path(128, 30, seed);
            g_autofree double *d = convolve(x, LONG_RUN, path, 128);
            amplify(d, LONG_RUN, sqrt(energy(voice, LONG_RUN) / energy(d, LONG_RUN)));
            double noise = energy(d + HALF, HALF);
            for (size_t i = 0; i < LONG_RUN; i++)
                d[i] += voice[i];
            g_auto(trial) run = trial_on("ref", default_design(128));
            trial_run(&run, x, d, LONG_RUN, 0);
            mean +=
                decibels(noise / distance_squared(run.errors + HALF, voice + HALF, HALF)) / SCENES;
        }
        print_message("%s: %.1f dB cleaner\n", hums ? "a hum" : "a rumble", mean);
        assert_true(mean >= (hums ? 15 : 29));
    }
}

/* The burst of error must not be taken for a wanted signal, which would stop the learning. */
static void an_echo_path_that_changes_is_learned_again(void **state) {
    (void)state;
    enum { CHANGE = LONG_RUN / 4, SOON = 48000 };
    for (uint32_t seed = 0; seed < 6; seed++) {
        g_autofree double *x = speech(LONG_RUN, 0.1, seed);
        g_autofree double *old = random_path(128, 30, seed), *new = random_path(128, 30, seed + 20);
        g_autofree double *before = convolve(x, CHANGE, old, 128),
                          *d = convolve(x, LONG_RUN, new, 128);
        memcpy(d, before, CHANGE * sizeof *d);
        double soon[2], again[2];
        for (int weak = 0; weak < 2; weak++) {
            adaline_filter_design design = weak ? plain_design(128) : default_design(128);
            design.guard = weak ? 4 : design.guard;
            g_auto(trial) run = trial_on("ref", design);
            trial_run(&run, x, d, LONG_RUN, 0);
            soon[weak] = decibels(energy(d + CHANGE + SOON, SOON) /
                                  energy(run.errors + CHANGE + SOON, SOON));
            again[weak] = reduction_db(d, run.errors, LONG_RUN);
        }
        print_message(
            "the second after next %.1f dB, at the end %.1f; with --guard 4, %.1f and %.1f\n",
            soon[0], again[0], soon[1], again[1]);
        assert_true(soon[0] > 44 && soon[1] > 31 && again[0] > 58 && again[1] > 42);
    }
}

static void echo_of_speech_falls_42_db(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 4; seed++) {
        g_autofree double *x = speech(LONG_RUN, 0.1, 2 * seed), *path = random_path(128, 30, seed);
        amplify(path, 128, 0.3);
        g_autofree double *d = convolve(x, LONG_RUN, path, 128);
        g_auto(trial) run = trial_on("ref", default_design(128));
        trial_run(&run, x, d, LONG_RUN, 0);
        double whole = adaline_curve_whole_db(&trial_tally(&run)->curve);
        print_message("%.1f dB over the whole run, %.1f dB at its end\n", whole,
                      reduction_db(d, run.errors, LONG_RUN));
        assert_true(whole >= 42 && reduction_db(d, run.errors, LONG_RUN) >= 54);
    }
}

static void equaliser_opens_a_closed_channel(void **state) {
    (void)state;
    enum { TAPS = 21, DELAY = 11, TRAINING = 500, DECIDED = 100000, COUNT = TRAINING + DECIDED };
    static const double channel[] = {0.45, 1, -0.55, 0.3};
    for (uint32_t seed = 0; seed < 3; seed++) {
        g_autofree double *sent = random_symbols(COUNT, seed);
        g_autofree double *x = convolve(sent, COUNT, channel, G_N_ELEMENTS(channel));
        add_noise(x, COUNT, sqrt(energy(x, COUNT) / COUNT * pow(10, -2.5)), seed + 9);
        size_t unequalised = 0, equalised = 0;
        for (size_t i = 1; i < COUNT; i++)
            unequalised += (x[i] >= 0) != (sent[i - 1] > 0);

        adaline_filter_design design = plain_design(TAPS);
        design.equalise = true;
        design.delay = DELAY;
        g_auto(trial) run = trial_on("ref", design);
        g_autofree double *unknown = g_new0(double, DECIDED);
        trial_run(&run, x, sent, TRAINING, 0);
        assert_int_equal(adaline_filter_decide(run.filter, true, NULL), 0);
        trial_run(&run, x + TRAINING, unknown, DECIDED, 0);
        for (size_t i = 0; i < DECIDED; i++)
            equalised += (run.outputs[i] >= 0) != (sent[TRAINING + i - DELAY] > 0);
        print_message("%.1f %% errors before, %zu after; error %.1f dB down\n",
                      100.0 * (double)unequalised / COUNT, equalised,
                      adaline_curve_final_db(&trial_tally(&run)->curve));
        assert_true(unequalised > COUNT * 12 / 100);
        assert_int_equal(equalised, 0);
    }
}

static void automatic_lms_converges_at_any_level(void **state) {
    (void)state;
    enum { COUNT = 60000, TAPS = 32 };
    static const double levels[] = {1e-9, 0.1, 3000};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(levels); i++) {
        double rms = levels[i / 2];
        g_autofree double *x = i & 1 ? speech(COUNT, rms, 0) : white_noise(COUNT, rms, 1);
        g_autofree double *path = random_path(TAPS, 30, 2), *d = convolve(x, COUNT, path, TAPS);
        adaline_filter_design design = default_design(TAPS);
        design.rule = ADALINE_RULE_LMS;
        g_auto(trial) run = trial_on("ref", design);
        trial_run(&run, x, d, COUNT, 0);
        print_message("%.1f dB\n", reduction_db(d, run.errors, COUNT));
        assert_true(reduction_db(d, run.errors, COUNT) > (i & 1 ? 20 : 65));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(identification_ends_within_1_db_of_float),
        cmocka_unit_test(quiet_noise_identifies_256_taps_to_69_db),
        cmocka_unit_test(a_leak_sets_a_floor_of_twice_the_leak_times_the_taps),
        cmocka_unit_test(a_drifting_path_is_followed),
        cmocka_unit_test(a_binary_probe_identifies_at_any_level),
        cmocka_unit_test(awkward_16_bit_probes_identify_too),
        cmocka_unit_test(speech_in_noise_comes_out_30_db_cleaner),
        cmocka_unit_test(speech_in_recorded_pink_noise_comes_out_42_db_cleaner),
        cmocka_unit_test(speech_in_a_rumble_or_a_hum_comes_out_cleaner),
        cmocka_unit_test(an_echo_path_that_changes_is_learned_again),
        cmocka_unit_test(echo_of_speech_falls_42_db),
        cmocka_unit_test(equaliser_opens_a_closed_channel),
        cmocka_unit_test(automatic_lms_converges_at_any_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
