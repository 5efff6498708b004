/* Equalisers on seeded channels, beside liquid-dsp's. Usage: modem [FIRST_SEED]
 * The defaults were chosen on seeds from 1000 up, and never on those that it runs by itself. */
#include "tests/support/links.h"

#include <liquid/liquid.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

/* liquid.h 1.5 puts the mark that is meant for another function on eqlms_cccf_push. */
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

enum {
    CHANNELS = 20,
    FIRST_SEED = 40,
    TAPS = 63,
    TRAINING = 3000,
    DECISIONS = 100000,
    REPEATS = 5
};
enum { COUNT = TRAINING + TAPS / 2 + DECISIONS };
#define MOST_BEHIND_DB 0.5
#define MOST_ERROR_DB (-26.0)

static uint32_t first_seed;
static bool missed;

static const char *verdict(bool met) {
    missed |= !met;
    return met ? "" : ": MISSED";
}

/* A later version of liquid-dsp may be better, which is no fault of ours. */
static const char *verdict_beside_liquid(bool met) {
    return liquid_libversion_number() / 1000 == 1005 ? verdict(met) : ": not judged";
}

static float nearest_level(float value, float unit, int levels) {
    float half = (float)levels / 2;
    return unit * (2 * fmaxf(fminf(floorf(value / (2 * unit)), half - 1), -half) + 1);
}

/* With the same taps, delay, start and training as ours. */
static link_score liquid_at(const radio_link *link, float rate, double *outputs) {
    const int levels = adaline_symbol_levels(link->symbols);
    const size_t parts = link->parts;
    const float unit = sqrtf(3 / (float)(levels * levels - 1) / (float)parts);
    float complex zeros[TAPS] = {0};
    eqlms_cccf peer = eqlms_cccf_create(zeros, TAPS);
    eqlms_cccf_set_bw(peer, rate);
    for (size_t i = 0; i < link->count; i++) {
        const double *x = link->received + i * parts;
        float complex output, wanted = 0;
        eqlms_cccf_push(peer, (float complex)(x[0] + I * (parts == 2 ? x[1] : 0)));
        eqlms_cccf_execute(peer, &output);
        for (size_t part = 0; part < parts; part++) {
            float value = part ? cimagf(output) : crealf(output);
            outputs[i * parts + part] = value;
            value = i >= TRAINING + TAPS / 2 ? nearest_level(value, unit, levels)
                    : i >= TAPS / 2          ? (float)link->sent[(i - TAPS / 2) * parts + part]
                                             : 0;
            wanted += part ? value * I : value;
        }
        eqlms_cccf_step(peer, wanted, output);
    }
    eqlms_cccf_destroy(peer);
    return score_link(link, outputs, TAPS / 2, TRAINING);
}

/* The rate is chosen for each channel, once its final error is known. */
static link_score liquid_at_its_best(const radio_link *link) {
    g_autofree double *outputs = g_new(double, link->count * link->parts);
    link_score best = {0, INFINITY};
    for (int halvings = 1; halvings <= 7; halvings++) {
        link_score score = liquid_at(link, ldexpf(1, -halvings), outputs);
        best = score.error_db < best.error_db ? score : best;
    }
    return best;
}

static void trained(int symbols) {
    size_t wrong[2] = {0, 0};
    double mean[2] = {0, 0}, behind = -INFINITY;
    for (uint32_t seed = first_seed; seed < first_seed + CHANNELS; seed++) {
        g_auto(radio_link) link = closed_link(seed, symbols, COUNT);
        const link_score scores[] = {equalise(&link, equaliser_for(&link, TAPS, 0), TRAINING),
                                     liquid_at_its_best(&link)};
        for (size_t i = 0; i < 2; i++) {
            wrong[i] += scores[i].wrong;
            mean[i] += scores[i].error_db / CHANNELS;
        }
        behind = fmax(behind, scores[0].error_db - scores[1].error_db);
    }
    printf("| %s | %zu%s | %.2f%s | %zu | %.2f | %.2f%s |\n", adaline_symbol_names[symbols],
           wrong[0], verdict(wrong[0] == 0), mean[0], verdict(mean[0] <= MOST_ERROR_DB), wrong[1],
           mean[1], behind, verdict_beside_liquid(behind <= MOST_BEHIND_DB));
}

static void variant(const char *name, int symbols, size_t taps, size_t update_delay, bool blind,
                    size_t least) {
    size_t opened = 0;
    double mean = 0;
    for (uint32_t seed = first_seed; seed < first_seed + CHANNELS; seed++) {
        g_auto(radio_link) link = closed_link(seed, symbols, COUNT);
        adaline_filter_design design = equaliser_for(&link, taps, 0);
        design.update_delay = update_delay;
        design.blind = blind ? adaline_blind_symbols(&design) : 0;
        link_score score = equalise(&link, design, TRAINING);
        opened += score.wrong == 0;
        mean += score.error_db / CHANNELS;
    }
    printf("| %s | %zu%s | %.2f%s |\n", name, opened, verdict(opened >= least), mean,
           verdict(mean <= MOST_ERROR_DB));
}

static double cpu_seconds(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

static double time_liquid(const radio_link *link, size_t taps) {
    g_autofree float complex *x = g_new(float complex, link->count),
                             *d = g_new(float complex, link->count);
    for (size_t i = 0; i < link->count; i++) {
        x[i] = (float complex)(link->received[2 * i] + I * link->received[2 * i + 1]);
        d[i] = (float complex)(link->sent[2 * i] + I * link->sent[2 * i + 1]);
    }
    eqlms_cccf peer = eqlms_cccf_create(NULL, (unsigned)taps);
    const double start = cpu_seconds();
    for (size_t i = taps / 2; i < link->count; i++) {
        float complex output;
        eqlms_cccf_push(peer, x[i]);
        eqlms_cccf_execute(peer, &output);
        eqlms_cccf_step(peer, d[i - taps / 2], output);
    }
    const double seconds = cpu_seconds() - start;
    eqlms_cccf_destroy(peer);
    return seconds;
}

/* The whole filter, with its scaling and scores; then the reference alone, with its registers. */
static void time_ours(const radio_link *link, size_t taps, double *whole, double *alone) {
    g_auto(trial) run = trial_on("ref", equaliser_for(link, taps, 0));
    double start = cpu_seconds();
    trial_run(&run, link->received, link->sent, link->count, 0);
    *whole = fmin(*whole, cpu_seconds() - start);

    const adaline_setup *setup = adaline_filter_setup(run.filter);
    const double scale = adaline_filter_net_scale(run.filter);
    g_autofree int16_t *values = g_new(int16_t, 6 * link->count);
    int16_t *targets = values + 3 * link->count, *outputs = targets + link->count;
    for (size_t i = 0; i < link->count; i++)
        for (size_t part = 0; part < 2; part++) {
            values[3 * i + part] =
                adaline_quantise(link->received[2 * i + part], setup->format.input);
            *(part ? &values[3 * i + 2] : &targets[i]) =
                adaline_quantise(link->sent[2 * i + part] * scale, 0);
        }
    start = cpu_seconds();
    if (run.backend->run(run.backend, &(adaline_data){.raw = {values, targets, link->count}},
                         &(adaline_pass){.stride = 1, .count = link->count, .learn = true},
                         &(adaline_answers){.raw = {outputs, NULL}}, NULL))
        abort();
    *alone = fmin(*alone, cpu_seconds() - start);
}

static void speed(size_t taps, double goal, double whole_goal) {
    g_auto(radio_link) link = closed_link(first_seed, ADALINE_SYMBOLS_QPSK, 4 * (size_t)DECISIONS);
    double whole = INFINITY, alone = INFINITY, theirs = INFINITY;
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        time_ours(&link, taps, &whole, &alone);
        theirs = fmin(theirs, time_liquid(&link, taps));
    }
    const double millions = (double)link.count / 1e6;
    printf("| %zu | %.1f | %.1f%s | %.1f | %.1f (%g)%s |\n", taps, millions / alone,
           millions / whole, verdict_beside_liquid(theirs / whole >= whole_goal), millions / theirs,
           theirs / alone, goal, verdict_beside_liquid(theirs / alone >= goal));
}

int main(int argc, char **argv) {
    first_seed = argc > 1 ? (uint32_t)g_ascii_strtoull(argv[1], NULL, 10) : FIRST_SEED;
    setvbuf(stdout, NULL, _IOLBF, 0);
    printf(
        "\n%d channels that close the eye, at 30 dB: %d taps, %d training symbols, %d decisions\n\n"
        "| Symbols | Wrong | Error vector, dB | liquid-dsp: wrong | Error vector, dB | Most "
        "behind, dB |\n"
        "|---|--:|--:|--:|--:|--:|\n",
        CHANNELS, TAPS, TRAINING, DECISIONS);
    trained(ADALINE_SYMBOLS_QPSK);
    trained(ADALINE_SYMBOLS_QAM16);
    trained(ADALINE_SYMBOLS_PAM4);
    printf("\n| The same channels | With no wrong decision | Error vector, dB |\n|---|--:|--:|\n");
    variant("QPSK, blind", ADALINE_SYMBOLS_QPSK, TAPS, 0, true, CHANNELS);
    variant("16-QAM, blind", ADALINE_SYMBOLS_QAM16, TAPS, 0, true, 17);
    variant("QPSK, updates 16 late", ADALINE_SYMBOLS_QPSK, TAPS, 16, false, CHANNELS);
    printf("\n| Complex taps | Reference, M samples/s | With the host's scaling | liquid-dsp | "
           "Times as fast (goal) |\n"
           "|--:|--:|--:|--:|--:|\n");
    speed(8, 1, 0.4);
    speed(64, 4, 2.5);
    return missed;
}
