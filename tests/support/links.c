#include "tests/support/links.h"
#include "tests/support/cli.h"

#include <math.h>

#define MOST_NOISE_GAIN 3.16

enum { FREQUENCIES = 256, ALIGNING_SYMBOLS = 500 };

static double power(double complex value) {
    return creal(value) * creal(value) + cimag(value) * cimag(value);
}

static double complex normal(GRand *random, bool is_complex) {
    double real = random_normal(random);
    return is_complex ? (real + I * random_normal(random)) * M_SQRT1_2 : real;
}

static double noise_gain(const double complex *channel) {
    double direct = 0, inverse = 0;
    for (int k = 0; k < FREQUENCIES; k++) {
        double complex response = 0;
        for (int i = 0; i < CHANNEL_TAPS; i++)
            response += channel[i] * cexp(-2 * M_PI * I * k * i / FREQUENCIES);
        direct += power(response) / FREQUENCIES;
        inverse += 1 / power(response) / FREQUENCIES;
    }
    return direct * inverse;
}

void closing_channel(uint32_t seed, bool is_complex, double complex channel[CHANNEL_TAPS]) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    double echoes, loudest;
    do {
        echoes = loudest = 0;
        for (int i = 0; i < CHANNEL_TAPS; i++) {
            channel[i] = 0.35 * normal(random, is_complex);
            echoes += i == 1 ? 0 : cabs(channel[i]);
            loudest = fmax(loudest, cabs(channel[i]));
        }
        channel[1] /= cabs(channel[1]);
    } while (echoes <= 1 || loudest >= 1 || noise_gain(channel) > MOST_NOISE_GAIN);
}

static double unit_of(int symbols) {
    const int levels = adaline_symbol_levels(symbols);
    return sqrt(3.0 / (levels * levels - 1) / (1 + adaline_symbols_are_complex((unsigned)symbols)));
}

static double complex sample_at(const double *values, size_t parts, size_t index) {
    return values[index * parts] + I * (parts == 2 ? values[index * parts + 1] : 0);
}

radio_link link_through(const double complex *channel, size_t taps, size_t per_symbol, int symbols,
                        size_t count, double snr_db, uint32_t seed) {
    g_autoptr(GRand) random = g_rand_new_with_seed(~seed);
    const size_t parts = 1 + (size_t)adaline_symbols_are_complex((unsigned)symbols);
    const int levels = adaline_symbol_levels(symbols);
    radio_link link = {symbols,
                       count,
                       per_symbol,
                       parts,
                       g_new0(double, count *parts),
                       g_new0(double, count *per_symbol *parts)};
    for (size_t i = 0; i < count * parts; i++)
        link.sent[i] = unit_of(symbols) * (2 * g_rand_int_range(random, 0, levels) + 1 - levels);
    double noise = 0;
    for (size_t k = 0; k < taps; k++)
        noise += power(channel[k]) / (double)per_symbol * pow(10, -snr_db / 10);
    for (size_t n = 0; n < count * per_symbol; n++) {
        double complex sample = sqrt(noise) * normal(random, parts == 2);
        for (size_t k = n % per_symbol; k < taps && k <= n; k += per_symbol)
            sample += channel[k] * sample_at(link.sent, parts, (n - k) / per_symbol);
        link.received[n * parts + parts - 1] = cimag(sample);
        link.received[n * parts] = creal(sample);
    }
    return link;
}

radio_link closed_link(uint32_t seed, int symbols, size_t count) {
    double complex channel[CHANNEL_TAPS];
    closing_channel(seed, adaline_symbols_are_complex((unsigned)symbols), channel);
    return link_through(channel, CHANNEL_TAPS, 1, symbols, count, 30, seed);
}

void link_free(radio_link *link) {
    g_free(link->sent);
    g_free(link->received);
}

adaline_filter_design equaliser_for(const radio_link *link, size_t taps, size_t feedback) {
    adaline_filter_design design = plain_design(taps);
    design.equalise = true;
    design.is_complex = link->parts == 2;
    design.symbols = link->symbols;
    design.per_symbol = link->per_symbol;
    design.feedback = feedback;
    design.delay = adaline_equaliser_delay(&design);
    return design;
}

static link_score score_turned(const radio_link *link, const double *outputs, size_t delay,
                               size_t first, double complex turn) {
    const double unit = unit_of(link->symbols);
    const double outermost = unit * (adaline_symbol_levels(link->symbols) - 1);
    const size_t last_eighth = MAX(link->count - link->count / 8, first);
    link_score score = {0, 0};
    for (size_t i = first; i < link->count; i++) {
        double complex output = turn * sample_at(outputs, link->parts, i);
        double complex sent = sample_at(link->sent, link->parts, i - delay);
        score.wrong += !(fabs(CLAMP(creal(output), -outermost, outermost) - creal(sent)) < unit &&
                         fabs(CLAMP(cimag(output), -outermost, outermost) - cimag(sent)) < unit);
        score.error_db += i >= last_eighth ? power(output - sent) : 0;
    }
    score.error_db = decibels(score.error_db / (double)(link->count - last_eighth));
    return score;
}

link_score score_link(const radio_link *link, const double *outputs, size_t delay,
                      size_t training) {
    return score_turned(link, outputs, delay, training + delay, 1);
}

static link_score score_blind(const radio_link *link, const double *outputs, size_t span,
                              size_t first) {
    static const double complex turns[] = {1, I, -1, -I};
    size_t best = 0;
    double least = INFINITY;
    for (size_t guess = 0; guess < 4 * (span + CHANNEL_TAPS); guess++) {
        double db =
            score_turned(link, outputs, guess / 4, link->count - ALIGNING_SYMBOLS, turns[guess % 4])
                .error_db;
        best = db < least ? guess : best;
        least = fmin(least, db);
    }
    return score_turned(link, outputs, best / 4, first, turns[best % 4]);
}

link_score equalise(const radio_link *link, adaline_filter_design design, size_t training) {
    const adaline_filter_shape shape = adaline_filter_shape_of(&design);
    const size_t trained = design.blind ? 0 : training + design.delay;
    g_autofree double *outputs = g_new(double, 2 * link->count * shape.parts);
    double *errors = outputs + link->count * shape.parts;
    g_autofree double *unknown = g_new0(double, link->count *shape.parts);
    g_auto(trial) run = trial_on("ref", design);
    assert_works(adaline_filter_run(run.filter, link->received, link->sent, trained, outputs,
                                    errors, &error));
    if (!design.blind)
        assert_works(adaline_filter_decide(run.filter, true, &error));
    assert_works(adaline_filter_run(run.filter, link->received + trained * shape.width, unknown,
                                    link->count - trained, outputs + trained * shape.parts, errors,
                                    &error));
    return design.blind ? score_blind(link, outputs, shape.span, design.blind + training)
                        : score_link(link, outputs, design.delay, training);
}
