/* Seeded radio links, and an equaliser run over one. */
#ifndef TESTS_SUPPORT_LINKS_H
#define TESTS_SUPPORT_LINKS_H

#include "tests/support/trial.h"

#include <complex.h>

enum { CHANNEL_TAPS = 5 };

typedef struct {
    int symbols;
    size_t count, per_symbol, parts;
    double *sent,
        *received; /* [count][parts] with a mean power of 1, and [count][per_symbol][parts] */
} radio_link;

/* Random echoes that together outweigh the main tap, which is the second, and so close any eye.
 * Undoing them raises the noise by 5 dB at most, so a linear equaliser can open it again. */
void closing_channel(uint32_t seed, bool is_complex, double complex channel[CHANNEL_TAPS]);
/* The channel's taps are `per_symbol` to a symbol. PAM-4 and BPSK are real. */
radio_link link_through(const double complex *channel, size_t taps, size_t per_symbol, int symbols,
                        size_t count, double snr_db, uint32_t seed);
/* Through a closing channel, at 30 dB. */
radio_link closed_link(uint32_t seed, int symbols, size_t count);
void link_free(radio_link *link);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(radio_link, link_free)

/* As `adaline filter` makes it from --taps and --feedback-taps. */
adaline_filter_design equaliser_for(const radio_link *link, size_t taps, size_t feedback);

typedef struct {
    size_t wrong;    /* of the decisions that follow the training */
    double error_db; /* the error vector against what was sent, over the last eighth */
} link_score;

/* Each output is for the symbol `delay` before it. */
link_score score_link(const radio_link *link, const double *outputs, size_t delay, size_t training);
/* A blind equaliser is scored at its best delay and quarter turn, as it can know neither. */
link_score equalise(const radio_link *link, adaline_filter_design design, size_t training);

#endif
