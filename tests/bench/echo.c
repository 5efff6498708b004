/* The governed canceller beside SpeexDSP's linear one, on the same 16-bit samples. These rooms had
 * no part in choosing the governor's constants. */
#include "tests/support/governed.h"
#include "tests/support/rooms.h"
#include "tests/support/signals.h"

#include <math.h>
#include <speex/speex_echo.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#define SPHINX "/usr/share/pocketsphinx/test/data"

#ifdef LATER_SPEEX
static const bool speex_sets_goals = false;
#else
static const bool speex_sets_goals = true;
#endif

enum { ROOMS = 24, FIRST_SEED = 5000, FRAMES_A_SECOND = 100, TIMINGS = 5 };
/* Seconds into a scene. */
enum { UNMUTED = 6, SETTLED = 8, TALK = 10, TALK_ENDS = 14, MOVED = 15, END = 24 };
enum canceller { OURS, SPEEX, CANCELLERS };
enum measure { START, DEPTH, DOUBLE_TALK, MOVE, UNMUTE, NOISE_DEPTH, NOISE_MOVE, MEASURES };

typedef double scores[MEASURES][CANCELLERS][ROOMS];

typedef struct {
    int rate;
    size_t taps, count;
    const double *x, *echo, *wanted;
} scene;

static const char *const voices[] = {SPHINX "/librivox/*.wav", SPEECH_FOLDER "/*_*.wav",
                                     SPHINX "/librivox/*.wav", SPHINX "/cards/*.wav"};
static int missed;

static const char *verdict(bool met) {
    missed += !met;
    return met ? "" : ": MISSED";
}

static double *cancel_with_speex(int rate, size_t taps, const double *x, const double *d,
                                 size_t count) {
    size_t frame = (size_t)rate / FRAMES_A_SECOND;
    g_autofree int16_t *inputs = as_16_bits(x, count), *targets = as_16_bits(d, count);
    g_autofree int16_t *out = g_new(int16_t, frame);
    double *errors = g_new0(double, count);
    SpeexEchoState *speex = speex_echo_state_init((int)frame, (int)taps);
    speex_echo_ctl(speex, SPEEX_ECHO_SET_SAMPLING_RATE, &rate);
    for (size_t first = 0; first + frame <= count; first += frame) {
        speex_echo_cancellation(speex, targets + first, inputs + first, out);
        for (size_t i = 0; i < frame; i++)
            errors[first + i] = out[i] / 32768.0;
    }
    speex_echo_state_destroy(speex);
    return errors;
}

/* What a canceller makes of a signal while the loudspeaker is silent. SpeexDSP takes the lowest
 * frequencies out, which is not counted against it. */
static double *passed_through(enum canceller who, const scene *heard, const double *signal) {
    g_autofree double *silence = g_new0(double, heard->count);
    return who == SPEEX ? cancel_with_speex(heard->rate, 1, silence, signal, heard->count)
                        : g_memdup2(signal, heard->count * sizeof *signal);
}

static cancelled play(enum canceller who, const scene *heard) {
    g_autofree double *d = g_new(double, heard->count);
    for (size_t i = 0; i < heard->count; i++)
        d[i] = heard->echo[i] + heard->wanted[i];
    double *left = who == SPEEX
                       ? cancel_with_speex(heard->rate, heard->taps, heard->x, d, heard->count)
                       : cancel(heard->taps, heard->x, d, heard->count);
    g_autofree double *wanted = passed_through(who, heard, heard->wanted);
    for (size_t i = 0; i < heard->count; i++)
        left[i] -= wanted[i];
    return (cancelled){passed_through(who, heard, heard->echo), left, heard->rate};
}

static void forget(cancelled result) {
    g_free((double *)result.echo);
    g_free((double *)result.left);
}

/* Through one path until MOVED, and then another. It frees both. */
static double *moving_echo(const double *x, int rate, double *before, double *after, size_t taps) {
    size_t moved = (size_t)rate * MOVED, count = (size_t)rate * END;
    double *echo = g_new(double, count);
    g_autofree double *early = convolve(x, moved, before, taps);
    g_autofree double *late = convolve(x + moved - taps, count - moved + taps, after, taps);
    memcpy(echo, early, moved * sizeof *echo);
    memcpy(echo + moved, late + taps, (count - moved) * sizeof *echo);
    g_free(before);
    g_free(after);
    return echo;
}

static void score_room(scores into, uint32_t room, int rate) {
    uint32_t seed = FIRST_SEED + (uint32_t)rate + room;
    size_t second = (size_t)rate, count = END * second, talk = (TALK_ENDS - TALK) * second;
    g_autofree double *x =
        recorded_voice(voices[room % 4], rate, 5 + 1.7 * room, count, 0.02 * (1 + room % 3));
    round_to_16_bits(x, count);
    g_autofree double *echo = moving_echo(x, rate, room_response(seed, rate, 0),
                                          room_response(seed, rate, 0.22), room_taps(rate));
    amplify(echo, count, 0.2 * (1 + room % 5));
    double level = sqrt(energy(echo, count) / (double)count);
    g_autofree double *noise = white_noise(count, level / 100, seed);
    g_autofree double *near = g_memdup2(noise, count * sizeof *noise);
    g_autofree double *voice = recorded_voice(voices[(room + 1) % 4], rate, 3 + room, talk, level);
    for (size_t i = 0; i < talk; i++)
        near[TALK * second + i] += voice[i];
    g_autofree double *muted = g_memdup2(echo, count * sizeof *echo);
    memset(muted, 0, UNMUTED * second * sizeof *muted);

    size_t taps = second * 128 / 1000;
    for (enum canceller who = OURS; who < CANCELLERS; who++) {
        cancelled result = play(who, &(scene){rate, taps, count, x, echo, near});
        into[START][who][room] = seconds_to_20_db(result, 0, TALK);
        into[DEPTH][who][room] = depth_db(result, SETTLED, TALK);
        into[DOUBLE_TALK][who][room] = depth_db(result, TALK, TALK_ENDS);
        into[MOVE][who][room] = seconds_to_20_db(result, MOVED, END);
        forget(result);
        result = play(who, &(scene){rate, taps, MOVED * second, x, muted, noise});
        into[UNMUTE][who][room] = seconds_to_20_db(result, UNMUTED, MOVED);
        forget(result);
    }
}

typedef struct {
    double depth, seconds;
} noise_score;

/* White noise, low-pass noise and recorded pink noise in turn, under speech of the same power. */
static noise_score score_noise(enum canceller who, uint32_t room, int rate) {
    enum { TAPS = 128 };
    uint32_t seed = FIRST_SEED + (uint32_t)rate + 3 * room;
    size_t count = END * (size_t)rate;
    g_autofree double *x = room % 3 == 2
                               ? recorded_voice(SPEECH_FOLDER "/Noise.wav", rate, 0, count, 1)
                               : white_noise(count, 1, seed);
    for (size_t i = 1; room % 3 == 1 && i < count; i++)
        x[i] += 0.9 * x[i - 1];
    amplify(x, count, 0.05 / sqrt(energy(x, count) / (double)count));
    round_to_16_bits(x, count);
    g_autofree double *noise = moving_echo(x, rate, random_path(TAPS, 30, seed + 1),
                                           random_path(TAPS, 30, seed + 2), TAPS);
    g_autofree double *voice = recorded_voice(voices[room % 4], rate, 5 + 1.7 * room, count, 0.05);
    cancelled result = play(who, &(scene){rate, TAPS, count, x, noise, voice});
    noise_score score = {depth_db(result, SETTLED, MOVED), seconds_to_20_db(result, MOVED, END)};
    forget(result);
    return score;
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double print_median(double *values) {
    qsort(values, ROOMS, sizeof *values, ascending);
    double median = (values[(ROOMS - 1) / 2] + values[ROOMS / 2]) / 2;
    printf(" %.2f (%.1f to %.1f) |", median, values[0], values[ROOMS - 1]);
    return median;
}

static void compare_at(int rate) {
    /* The goal is a bound on our median: `share` of SpeexDSP's, plus `more`. `held` is
     * another, just short of the published figures at 8 and 16 kHz. */
    static const struct {
        const char *name, *goal;
        bool is_time;
        double share, more, held[2];
    } measures[MEASURES] = {
        [START] = {"From nothing to 20 dB, seconds", "sooner", true, 1, -0.01, {1.25, 1.25}},
        [DEPTH] = {"Settled, dB", "as deep", false, 1, 0, {32.9, 30.1}},
        [DOUBLE_TALK] = {"During double talk, dB", "3 dB deeper", false, 1, 3, {31.8, 27.2}},
        [MOVE] =
            {"The microphone moves 22 cm, seconds", "0.6 of its time", true, 0.6, 0, {1.8, 1.8}},
        [UNMUTE] =
            {"The loudspeaker is unmuted, seconds", "0.6 of its time", true, 0.6, 0, {1.85, 1.45}},
        [NOISE_DEPTH] = {"Noise under speech, 128 taps, dB", "25", false, 0, 25, {45, 50}},
        [NOISE_MOVE] = {"The noise takes a new path, seconds", "2", true, 0, 2, {0.95, 0.8}},
    };
    scores all;
    for (uint32_t room = 0; room < ROOMS; room++) {
        score_room(all, room, rate);
        for (enum canceller who = OURS; who < CANCELLERS; who++) {
            noise_score score = score_noise(who, room, rate);
            all[NOISE_DEPTH][who][room] = score.depth;
            all[NOISE_MOVE][who][room] = score.seconds;
        }
    }
    printf("\nCancelling at %d kHz: the median of %d rooms, and the range\n\n", rate / 1000, ROOMS);
    printf("| Measure | Ours | SpeexDSP | Goal |\n| --- | --- | --- | --- |\n");
    for (enum measure m = START; m < MEASURES; m++) {
        printf("| %s |", measures[m].name);
        double ours = print_median(all[m][OURS]);
        double bound = print_median(all[m][SPEEX]) * measures[m].share + measures[m].more;
        double held = measures[m].held[rate > 8000];
        bound = speex_sets_goals ? bound : held;
        bool met = measures[m].is_time ? ours <= fmin(bound, held) : ours >= fmax(bound, held);
        printf(" %s; %g%s |\n", measures[m].goal, held, verdict(met));
    }
}

/* A few scenes in a hundred miss the aim of 2 s, so it takes many to count them. */
static void survey_noise(void) {
    enum { SCENES = 480, MOST_SLOW = 12 };
    int slow = 0;
    noise_score worst = {INFINITY, 0};
    for (uint32_t room = 0; room < SCENES; room++) {
        noise_score score = score_noise(OURS, room, 8000);
        slow += score.seconds > 2;
        worst = (noise_score){fmin(worst.depth, score.depth), fmax(worst.seconds, score.seconds)};
    }
    printf("\nOf %d noises at 8 kHz, the worst is %.1f dB down%s.\n", SCENES, worst.depth,
           verdict(worst.depth >= 27));
    printf("%d take over 2 s on a new path, the slowest %.2f%s.\n", slow, worst.seconds,
           verdict(slow <= MOST_SLOW && worst.seconds < 4));
}

static void compare_speed(void) {
    enum { RATE = 16000, TAPS = 2048, COUNT = 20 * RATE };
    g_autofree double *x = recorded_voice(voices[0], RATE, 0, COUNT, 0.05);
    g_autofree double *response = room_response(FIRST_SEED, RATE, 0);
    g_autofree double *d = convolve(x, COUNT, response, room_taps(RATE));
    add_noise(d, COUNT, 0.0005, FIRST_SEED);
    double best[CANCELLERS] = {INFINITY, INFINITY};
    for (int run = 0; run < TIMINGS * CANCELLERS; run++) {
        int who = run % CANCELLERS;
        clock_t start = clock();
        g_free(who == SPEEX ? cancel_with_speex(RATE, TAPS, x, d, COUNT)
                            : cancel(TAPS, x, d, COUNT));
        best[who] = fmin(best[who], (double)(clock() - start) / CLOCKS_PER_SEC);
    }
    double ratio = best[SPEEX] / best[OURS];
    printf("\nAt %d taps the reference takes %.0f ns a sample, and SpeexDSP %.0f: "
           "%.2f times its speed (goal 0.5%s)\n",
           TAPS, best[OURS] / COUNT * 1e9, best[SPEEX] / COUNT * 1e9, ratio,
           verdict(ratio >= 0.5 || !speex_sets_goals));
}

int main(void) {
    compare_at(8000);
    compare_at(16000);
    survey_noise();
    compare_speed();
    return missed > 0;
}
