/* The limits in docs/governor.md that no quick test holds. None requires a weakness to remain. */
#include "tests/support/cli.h"
#include "tests/support/governed.h"
#include "tests/support/rooms.h"
#include "tests/support/signals.h"

#include <math.h>

#define VOICES SPEECH_FOLDER "/*_*.wav"

enum { RATE = 8000, SCENES = 24 };

static void a_weak_echo_under_a_voice_leaves_pauses_at_most_8_db_louder(void **state) {
    (void)state;
    enum { COUNT = 16 * RATE, QUARTER = RATE / 4 };
    double loudest = 0, beside_voice = 0;
    for (uint32_t scene = 0; scene < 2 * SCENES; scene++) {
        const uint32_t seed = scene / 2, taps = scene % 2 ? 1024 : 128;
        g_autofree double *x = recorded_voice(VOICES, RATE, 2.5 + 0.7 * seed, COUNT, 0.05);
        g_autofree double *path = random_path(taps, 30, seed);
        amplify(path, taps, 0.04);
        g_autofree double *voice = recorded_voice(VOICES, RATE, 8 + seed, COUNT, 0.05);
        g_autofree double *d = convolve(x, COUNT, path, taps);
        for (size_t i = 0; i < COUNT; i++)
            d[i] += voice[i];
        add_noise(d, COUNT, 0.0001, seed);
        g_autofree double *errors = cancel(taps, x, d, COUNT);
        for (size_t at = 0; at < COUNT; at += QUARTER) {
            const double heard = energy(d + at, QUARTER), out = energy(errors + at, QUARTER);
            loudest = fmax(loudest, out / heard);
            if (out > 2 * heard)
                beside_voice = fmax(beside_voice, out / (energy(voice, COUNT) * QUARTER / COUNT));
        }
    }
    print_message("%.1f dB louder, and %.1f dB beside the voice\n", decibels(loudest),
                  decibels(beside_voice));
    assert_true(decibels(loudest) <= 8 && decibels(beside_voice) <= -15);
}

static void a_short_filter_learns_white_noise_in_a_few_hundred_samples(void **state) {
    (void)state;
    enum { LEARNED = 400, COUNT = 500, TAPS = 4 };
    for (uint32_t seed = 0; seed < SCENES; seed++) {
        g_autofree double *x = white_noise(COUNT, 0.05, seed), *path = random_path(TAPS, 30, seed);
        round_to_16_bits(x, COUNT);
        g_autofree double *d = convolve(x, COUNT, path, TAPS), *errors = cancel(TAPS, x, d, COUNT);
        const double depth = decibels(energy(d + LEARNED, COUNT - LEARNED) /
                                      energy(errors + LEARNED, COUNT - LEARNED));
        assert_true(depth >= 30);
    }
}

/* The only noise is the recording's own rounding, whose power is a twelfth of its step squared. */
static void the_error_ends_5_db_above_the_rounding_or_12_on_speech(void **state) {
    (void)state;
    enum { COUNT = 200000, LAST = COUNT / 4 };
    static const size_t lengths[] = {8, 32, 256};
    for (uint32_t seed = 0; seed < 2 * G_N_ELEMENTS(lengths); seed++) {
        const size_t taps = lengths[seed / 2];
        const bool spoken = seed % 2;
        g_autofree double *x = spoken ? speech(COUNT, 0.05, seed) : white_noise(COUNT, 0.05, seed);
        g_autofree double *path = random_path(taps, 30, seed);
        round_to_16_bits(x, COUNT);
        g_autofree double *d = convolve(x, COUNT, path, taps), *errors = cancel(taps, x, d, COUNT);
        const double above = decibels(energy(errors + COUNT - LAST, LAST) / LAST * 12 * 0x1p30);
        print_message("%zu taps, %s: %.1f dB\n", taps, spoken ? "speech" : "noise", above);
        assert_true(above <= (spoken ? 12.5 : 5.5));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_weak_echo_under_a_voice_leaves_pauses_at_most_8_db_louder),
        cmocka_unit_test(a_short_filter_learns_white_noise_in_a_few_hundred_samples),
        cmocka_unit_test(the_error_ends_5_db_above_the_rounding_or_12_on_speech),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
