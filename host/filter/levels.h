/* What a filter has measured of its signals, in their own units. */
#ifndef ADALINE_FILTER_LEVELS_H
#define ADALINE_FILTER_LEVELS_H

#include "host/filter/design.h"

/* A sample's values: its inputs', then its desired signal's. The names suit one real input. */
enum { FILTER_INPUT, FILTER_DESIRED, FILTER_SIGNALS = ADALINE_MAX_WIDTH + 2 };

/* A model file keeps each by name. */
#define FILTER_LEVELS(X)                                                                           \
    X(input_peak)                                                                                  \
    X(desired_peak)                                                                                \
    X(given_gain) /* the norm of starting taps that were not learned here */                       \
    X(heard)      /* samples whose inputs are not all zero */                                      \
    X(input_energy)                                                                                \
    X(desired_energy)                                                                              \
    X(error_energy)                                                                                \
    X(line_energy) /* of the inputs now in the delay line */                                       \
    X(line_peak)   /* the most that has been */                                                    \
    X(recent_desired)                                                                              \
    X(recent_error) /* energies since a plain rule's taps were last read */                        \
    X(recent_count)                                                                                \
    X(age) /* samples from the last change of format to that reading */

typedef struct {
#define FIELD(name) double name;
    FILTER_LEVELS(FIELD)
#undef FIELD
    double output_peak;  /* of filtered-x */
    double last_desired; /* for the governor's emphasis, which counts towards desired_peak */
} adaline_filter_levels;

enum { FILTER_MOST_BOOST_BITS = 20 };

typedef struct {
    double boosts[ADALINE_MAX_SAMPLE_INPUTS]; /* what each reference is multiplied by */
    double energies[ADALINE_MAX_WIDTH], peaks[ADALINE_MAX_WIDTH]; /* of each value, before that */
} adaline_filter_balance;

typedef struct {
    bool removed;
    double measured; /* samples since the opening silence, up to the means' memory */
    double means[FILTER_SIGNALS];
    double spreads[FILTER_SIGNALS]; /* the usual distance from those */
    double strays[FILTER_SIGNALS];  /* samples in a row far above those, or if negative, below */
    /* After a new offset, one more than the samples until its step leaves the core. */
    double flushing;
    double lasts[FILTER_SIGNALS];
    double roughnesses[FILTER_SIGNALS]; /* the usual distance from the sample before */
} adaline_filter_offsets;

#endif
