/* How well the GOVERNED rule cancels, from power-up with no host. Each test prints its figures. */
#include "host/float/float.h"
#include "tests/support/cli.h"
#include "tests/support/governed.h"
#include "tests/support/rooms.h"
#include "tests/support/signals.h"

#include <math.h>
#include <string.h>

#define VOICES SPEECH_FOLDER "/*_*.wav"

enum { RATE = 8000, SECONDS = 16, COUNT = SECONDS * RATE, HALF = COUNT / 2, TAPS = 128 };
enum colour { WHITE, RUMBLE, PINK };

static cancelled play(echo_scene *heard, size_t taps) {
    g_autofree double *d = microphone(heard, COUNT);
    return outcome(heard, cancel(taps, heard->x, d, COUNT), COUNT, RATE);
}

static double *through_path(double *x, size_t taps, uint32_t seed) {
    g_autofree double *path = random_path(taps, 30, seed);
    round_to_16_bits(x, COUNT);
    return convolve(x, COUNT, path, taps);
}

static echo_scene noise_under_speech(enum colour colour, size_t taps, uint32_t seed) {
    double *x = colour == PINK ? recorded_voice(SPEECH_FOLDER "/Noise.wav", RATE, 0, COUNT, 1)
                               : white_noise(COUNT, 1, seed);
    for (size_t i = 1; colour == RUMBLE && i < COUNT; i++)
        x[i] += 0.9 * x[i - 1];
    amplify(x, COUNT, 0.05 / sqrt(energy(x, COUNT) / COUNT));
    double *voice = recorded_voice(VOICES, RATE, seed, COUNT, 0.05);
    return (echo_scene){x, through_path(x, taps, seed + 100), voice, NULL};
}

static echo_scene speech_in_a_room(uint32_t seed) {
    g_autofree double *response = room_response(seed, RATE, 0);
    double *x = recorded_voice(VOICES, RATE, seed, COUNT, 0.05);
    round_to_16_bits(x, COUNT);
    return (echo_scene){x, convolve(x, COUNT, response, room_taps(RATE)),
                        white_noise(COUNT, 0.0005, seed), NULL};
}

static echo_scene echo_28_db_below_the_voice(uint32_t seed) {
    double *x = recorded_voice(VOICES, RATE, 2.5 + 0.7 * seed, COUNT, 0.05);
    echo_scene heard = {x, through_path(x, TAPS, seed),
                        recorded_voice(VOICES, RATE, 8, COUNT, 0.05), NULL};
    amplify(heard.echo, COUNT, 0.04);
    add_noise(heard.wanted, COUNT, 0.0001, seed);
    return heard;
}

static void noise_under_speech_falls_32_db_and_a_new_path_is_soon_learned(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 9; seed++) {
        g_auto(echo_scene) heard = noise_under_speech(seed % 3, TAPS, seed);
        g_autofree double *moved = through_path(heard.x, TAPS, seed + 200);
        memcpy(heard.echo + HALF, moved + HALF, HALF * sizeof *moved);
        cancelled result = play(&heard, TAPS);
        double settled = depth_db(result, 4, 8), again = seconds_to_20_db(result, 8, SECONDS);
        print_message("colour %u: %.1f dB, and 20 dB again in %.2f s\n", seed % 3, settled, again);
        assert_true(settled >= 32 && again <= 1.2);
    }
}

static void short_filters_cancel_too(void **state) {
    (void)state;
    for (uint32_t i = 0; i < 12; i++) {
        size_t taps = (size_t[]){1, 3, 8, 33}[i / 3];
        g_auto(echo_scene) heard = noise_under_speech(i % 3, taps, i);
        double settled = depth_db(play(&heard, taps), 4, SECONDS);
        print_message("%zu taps, colour %u: %.1f dB\n", taps, i % 3, settled);
        assert_true(settled >= 25);
    }
}

static void levels_and_offsets_need_no_settings(void **state) {
    (void)state;
    static const struct {
        const char *name;
        double input_gain, echo_gain, input_offset, wanted_offset, least_db;
    } cases[] = {
        {"speech 28 dB above the noise", 1, 0.04, 0, 0, 15},
        {"the same, with a quiet reference", 0.04, 0.04, 0, 0, 15},
        {"a reference 18 dB quieter", 0.125, 1, 0, 0, 25},
        {"a reference 38 dB quieter", 0.0125, 1, 0, 0, 25},
        {"a reference 12 dB louder", 4, 1, 0, 0, 25},
        {"offsets in both", 1, 1, 0.6, -0.3, 25},
        {"a small offset", 1, 1, 0.01, 0, 25},
    };
    for (uint32_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(echo_scene) heard = noise_under_speech(WHITE, TAPS, i);
        for (size_t n = 0; n < COUNT; n++) {
            heard.x[n] = heard.x[n] * cases[i].input_gain + cases[i].input_offset;
            heard.echo[n] *= cases[i].echo_gain;
            heard.wanted[n] += cases[i].wanted_offset;
        }
        double settled = depth_db(play(&heard, TAPS), 12, SECONDS);
        print_message("%s: %.1f dB\n", cases[i].name, settled);
        assert_true(settled >= cases[i].least_db);
    }
}

/* Such an echo can be learned only in the voice's pauses, so scenes differ widely. */
static void an_echo_28_db_below_the_voice_falls_in_its_pauses(void **state) {
    (void)state;
    enum { SCENES = 6 };
    double mean = 0;
    for (uint32_t seed = 0; seed < SCENES; seed++) {
        g_auto(echo_scene) heard = echo_28_db_below_the_voice(seed);
        double depth = depth_db(play(&heard, TAPS), 8, SECONDS);
        print_message("%.1f dB\n", depth);
        assert_true(depth >= 12);
        mean += depth / SCENES;
    }
    assert_true(mean >= 17.5);
}

/* At 500 samples a second. What is left counts any change to the beats or their baseline. */
static void hum_leaves_a_heartbeat_and_its_baseline_alone(void **state) {
    (void)state;
    g_auto(echo_scene) heard = {white_noise(COUNT, 0.0001, 1), g_new(double, COUNT),
                                white_noise(COUNT, 0.0005, 2), NULL};
    for (size_t i = 0; i < COUNT; i++) {
        double second = (double)i / 500, beat = fmod(second, 0.83);
        heard.x[i] += 0.3 * sin(2 * M_PI * 50.02 * second);
        heard.echo[i] = 0.1 * sin(2 * M_PI * 50.02 * second + 1);
        heard.wanted[i] += 0.25 + 0.03 * sin(second) + 0.3 * exp(-pow((beat - 0.2) / 0.012, 2)) +
                           0.06 * exp(-pow((beat - 0.45) / 0.05, 2));
    }
    cancelled result = play(&heard, 16);
    result.rate = 500;
    print_message("%.1f dB in seconds 2 to 10, then %.1f dB\n", depth_db(result, 2, 10),
                  depth_db(result, 10, 250));
    assert_true(depth_db(result, 2, 10) >= 30 && depth_db(result, 10, 250) >= 40);
}

static void an_echo_that_begins_late_is_learned_in_about_2_seconds(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 3; seed++) {
        g_auto(echo_scene) heard = speech_in_a_room(seed);
        memset(heard.echo, 0, sizeof(double) * 6 * RATE);
        double seconds = seconds_to_20_db(play(&heard, 1024), 6, SECONDS);
        print_message("%.2f s\n", seconds);
        assert_true(seconds <= 2.5);
    }
}

static void taps_outlast_a_voice_in_a_long_pause(void **state) {
    (void)state;
    g_auto(echo_scene) heard = speech_in_a_room(3);
    g_autofree double *voice = recorded_voice(VOICES, RATE, 5, COUNT, 0.1);
    g_autofree double *hiss = white_noise(COUNT, 0.0001, 4), *room = room_response(3, RATE, 0);
    for (size_t i = (size_t)5 * RATE; i < (size_t)15 * RATE; i++) {
        heard.x[i] = hiss[i];
        heard.wanted[i] += voice[i];
    }
    g_free(heard.echo);
    heard.echo = convolve(heard.x, COUNT, room, room_taps(RATE));
    cancelled result = play(&heard, 1024);
    print_message("%.1f dB before, %.1f after\n", depth_db(result, 4, 5), depth_db(result, 15, 16));
    assert_true(depth_db(result, 15, 16) >= 25);
}

static void assert_never_long_louder(const echo_scene *heard, size_t taps) {
    g_autofree double *d = microphone(heard, COUNT), *errors = cancel(taps, heard->x, d, COUNT);
    bool was_louder = false;
    for (int quarter = 0; quarter < 4 * SECONDS; quarter++) {
        cancelled result = {d, errors, RATE};
        bool louder = depth_db(result, quarter / 4.0, (quarter + 1) / 4.0) < -3;
        assert_false(louder && was_louder);
        was_louder = louder;
    }
}

static void the_output_is_never_3_db_louder_for_two_quarter_seconds(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 4; seed++) {
        /* A loud echo stops, turns over, or was never there under a voice. */
        g_auto(echo_scene) heard = speech_in_a_room(seed);
        amplify(heard.echo + HALF, HALF, seed == 1 ? -1 : 0);
        if (seed >= 2) {
            amplify(heard.echo, HALF, 0);
            amplify(heard.x, HALF, seed == 2 ? 0.002 : 1);
            g_free(heard.wanted);
            heard.wanted = recorded_voice(VOICES, RATE, 7, COUNT, 0.05);
            add_noise(heard.wanted, COUNT, 0.0005, seed);
        }
        assert_never_long_louder(&heard, 1024);
    }
}

/* A hiss hides a rumble's harm from the emphasised levels, so only the residue shows it. */
static void nor_when_a_noise_stops_or_turns_over(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 24; seed++) {
        g_auto(echo_scene) heard = noise_under_speech(seed % 3, TAPS, seed);
        amplify(heard.echo + HALF, HALF, seed & 1 ? -1 : 0);
        if (seed & 4) {
            g_free(heard.wanted);
            heard.wanted = white_noise(COUNT, 0.05, seed + 50);
        }
        assert_never_long_louder(&heard, TAPS);
    }
}

/* The old taps' estimate drifts, and that drift must not become an offset in the output. */
static void a_deep_rumble_that_stops_leaves_nothing_after_half_a_second(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 8; seed++) {
        double *x = white_noise(COUNT, 0.007, seed);
        for (size_t i = 1; i < COUNT; i++)
            x[i] += 0.99 * x[i - 1];
        g_auto(echo_scene) heard = {x, through_path(x, TAPS, seed + 7),
                                    white_noise(COUNT, 0.0007, seed + 50), NULL};
        amplify(heard.echo + HALF, HALF, 0);
        g_autofree double *d = microphone(&heard, COUNT), *errors = cancel(1024, x, d, COUNT);
        for (int quarter = 2 * SECONDS + 2; quarter < 4 * SECONDS; quarter++) {
            cancelled result = {d, errors, RATE};
            assert_true(depth_db(result, quarter / 4.0, (quarter + 1) / 4.0) > -3);
        }
    }
}

static double *cancel_in_float(size_t taps, const double *x, const double *d) {
    adaline_float core = {0};
    adaline_setup setup = {.settings = governed_settings(taps), .format = {15, 15, 15}};
    assert_int_equal(adaline_float_configure(&core, &setup, NULL), ADALINE_OK);
    double *errors = g_new(double, COUNT);
    for (size_t i = 0; i < COUNT; i++)
        errors[i] = adaline_float_filter_step(&core, x[i], d[i], true);
    adaline_float_free(&core);
    return errors;
}

typedef struct {
    double fixed, exact;
} depths;

static depths in_both_precisions(echo_scene *heard, size_t taps, double from) {
    g_autofree double *d = microphone(heard, COUNT);
    cancelled exact = outcome(heard, cancel_in_float(taps, heard->x, d), COUNT, RATE);
    depths db = {depth_db(play(heard, taps), from, SECONDS), depth_db(exact, from, SECONDS)};
    print_message("%.1f dB, float %.1f dB\n", db.fixed, db.exact);
    return db;
}

static void double_precision_ends_as_deep(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 4; seed++) {
        g_auto(echo_scene) heard =
            seed ? noise_under_speech(seed % 3, TAPS, seed) : speech_in_a_room(4);
        add_noise(heard.wanted, COUNT, 0.002, seed + 300);
        amplify(heard.echo + HALF, HALF, -3);
        for (size_t i = 0; i < COUNT; i++)
            heard.x[i] += seed == 3 ? 0.2 : 0;
        depths db = in_both_precisions(&heard, seed ? TAPS : 512, 12);
        assert_true(db.fixed > 15 && db.fixed > db.exact - 1.5 && db.exact > db.fixed - 2);
    }
}

static void both_precisions_follow_an_offset_that_appears(void **state) {
    (void)state;
    g_auto(echo_scene) heard = noise_under_speech(WHITE, TAPS, 5);
    add_noise(heard.wanted, COUNT, 0.002, 305);
    for (size_t i = HALF; i < COUNT; i++)
        heard.x[i] += 0.2;
    depths db = in_both_precisions(&heard, TAPS, 12);
    assert_true(db.fixed > 50 && db.exact > 50);
}

static void both_precisions_learn_an_echo_far_below_the_voice(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 6; seed++) {
        g_auto(echo_scene) heard = echo_28_db_below_the_voice(seed);
        depths db = in_both_precisions(&heard, TAPS, 8);
        assert_true(fabs(db.fixed - db.exact) < 2.5);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(noise_under_speech_falls_32_db_and_a_new_path_is_soon_learned),
        cmocka_unit_test(short_filters_cancel_too),
        cmocka_unit_test(levels_and_offsets_need_no_settings),
        cmocka_unit_test(an_echo_28_db_below_the_voice_falls_in_its_pauses),
        cmocka_unit_test(hum_leaves_a_heartbeat_and_its_baseline_alone),
        cmocka_unit_test(an_echo_that_begins_late_is_learned_in_about_2_seconds),
        cmocka_unit_test(taps_outlast_a_voice_in_a_long_pause),
        cmocka_unit_test(the_output_is_never_3_db_louder_for_two_quarter_seconds),
        cmocka_unit_test(nor_when_a_noise_stops_or_turns_over),
        cmocka_unit_test(a_deep_rumble_that_stops_leaves_nothing_after_half_a_second),
        cmocka_unit_test(double_precision_ends_as_deep),
        cmocka_unit_test(both_precisions_follow_an_offset_that_appears),
        cmocka_unit_test(both_precisions_learn_an_echo_far_below_the_voice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
