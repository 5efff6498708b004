/* A filter's input and desired signals, read in step from one reader or two. */
#ifndef ADALINE_PAIR_H
#define ADALINE_PAIR_H

#include "host/signal/signal.h"

enum { ADALINE_MAX_REFERENCES = 8 };

typedef struct {
    const char *input, *desired; /* `desired` may be NULL */
    /* Each is a number from 1, a name, or NULL. The first may be a list. */
    const char *input_channel, *desired_channel;
    enum adaline_encoding encoding; /* of names that do not say */
    int sample_rate;                /* of readers that do not say, or 0 */
    double limit;                   /* of a sample's magnitude */
    adaline_read_options table;
} adaline_pair_options;

typedef struct {
    adaline_reader *input, *desired; /* may be one reader; `desired` may be NULL */
    const char *input_name, *desired_name;
    int input_channels[ADALINE_MAX_REFERENCES], desired_channel; /* as the readers number them */
    size_t references, frames;    /* the input's channels, and its frames in one sample */
    adaline_signal_format format; /* that outputs should have */
    bool has_pipe;
    double limit;
    GPtrArray *notes; /* from opening and reading; take them out once they are said */
} adaline_pair;

/* Refuses a channel that is missing or was not chosen. The pair is complex if either signal is. */
int adaline_pair_open(adaline_pair *pair, const adaline_pair_options *options,
                      adaline_error *error);
/* Before reading: takes `frames` of the input to each desired sample, and both as complex if that
 * is asked. Refuses sample rates that do not agree with this. */
int adaline_pair_match(adaline_pair *pair, size_t frames, bool as_complex, adaline_error *error);
/* The inputs are [count][frames][references][parts], and the desired signal is [count][parts].
 * Each count is below `wanted` only at that signal's end. Missing desired samples are zeros.
 * After a failure, the counts are those of the good samples before it. */
int adaline_pair_read(adaline_pair *pair, size_t wanted, double *inputs, size_t *input_count,
                      double *desired, size_t *desired_count, adaline_error *error);
/* Those of integer audio, 0 for tables of whole numbers so far, and -1 for a mixture or
 * all else. */
int adaline_pair_fraction_bits(const adaline_pair *pair);
/* Harmless on a zeroed pair, and after a failed open. */
void adaline_pair_close(adaline_pair *pair);

#endif
