/* An adaptive filter on real numbers, on any backend. It chooses the signals' scale from past
 * samples alone, so no result depends on how the stream is cut. */
#ifndef ADALINE_FILTER_H
#define ADALINE_FILTER_H

#include "host/backend/backend.h"
#include "host/filter/curve.h"
#include "host/filter/design.h"

#include <math.h>

enum { ADALINE_RECENT = 2048 };
enum { FILTER_AUDIO_BITS = 15 };
#define ADALINE_MAX_SAMPLE 1e30

/* The recordings that it last ran on. */
typedef struct {
    int sample_rate;   /* or 0 */
    int fraction_bits; /* that held their samples exactly, or -1 */
    bool is_audio;     /* both were, and so have the same units */
} adaline_filter_source;

/* Totals since the filter was made or loaded. */
typedef struct {
    uint64_t samples, learned;
    uint64_t reloads; /* changes of scale */
    uint64_t dwarfed; /* inputs that an earlier peak left under 4 steps of the 16 bits */
    uint64_t clamped; /* samples beyond a fixed filter's formats */
    uint64_t decisions, checked_decisions, wrong_decisions;
    double trained_db;       /* the error's reduction when training gave way to decisions */
    uint64_t like_decisions; /* the latest ones of one symbol */
    /* A predictor's squared error over its true forecasts, and that of repeating the last value. */
    uint64_t forecasts;
    double forecast_error, repeat_error;
    struct {
        double output[2], error; /* the real part of the error */
    } recent[ADALINE_RECENT];    /* indexed by a sample's number, modulo its size */
    double rate;                 /* a plain rule's last */
    uint64_t link_us; /* from start to finish by a device's clock, reloads included; or 0 */
    adaline_counters counters; /* without the samples that refill the line */
    adaline_curve curve;
} adaline_filter_tally;

typedef struct adaline_filter adaline_filter;

/* The design must pass its check. `taps` start the first row, as in adaline_filter_taps, or are
 * NULL. */
adaline_filter *adaline_filter_create(const adaline_filter_design *design, const double *taps);
/* One with the same design and taps, for a new stream. */
adaline_filter *adaline_filter_renewed(const adaline_filter *filter);
void adaline_filter_destroy(adaline_filter *filter);
const adaline_filter_design *adaline_filter_design_of(const adaline_filter *filter);
adaline_filter_source adaline_filter_source_of(const adaline_filter *filter);
/* Set it before starting: the governor takes 16-bit audio as it is. */
void adaline_filter_set_source(adaline_filter *filter, adaline_filter_source source);
/* Before starting a filtered-x filter: the path that is simulated from its output to its error, and
 * what the core is told of that. Each has the design's `secondary` taps. */
void adaline_filter_set_paths(adaline_filter *filter, const double *path, const double *estimate);
/* Before starting, replaces the rule, rate, guard, leak and textbook mode with those
 * of `design`. */
void adaline_filter_redesign(adaline_filter *filter, const adaline_filter_design *design);

/* Before starting, empties the delay line, makes room for signals that much louder than any so far,
 * and keeps the registers as they are from then on. Samples and errors are then the core's own:
 * rounded to its formats, and clamped. */
void adaline_filter_fix(adaline_filter *filter, double headroom_db);
const adaline_setup *adaline_filter_setup(const adaline_filter *filter);
/* The fraction bits of one of a sample's input values, and the most that any has. A weak reference
 * has more than the setup's format gives. */
int adaline_filter_input_bits(const adaline_filter *filter, size_t value);
int adaline_filter_finest_input_bits(const adaline_filter *filter);
/* What the desired signal is multiplied by to give the core's targets. */
double adaline_filter_net_scale(const adaline_filter *filter);
/* What the core's outputs are multiplied by to give the filter's. */
double adaline_filter_output_step(const adaline_filter *filter);
/* The weights as the backend takes them with that setup: adaline_weight_count of them. */
void adaline_filter_core_taps(const adaline_filter *filter, double *weights);
/* The largest magnitude that either signal is known to have had. Ask before fixing. */
double adaline_filter_peak(const adaline_filter *filter);
/* The nearest multiple of 2^-fraction_bits. */
static inline double adaline_nearest_step(double value, int fraction_bits) {
    return ldexp(floor(ldexp(value, fraction_bits) + 0.5), -fraction_bits);
}

/* Loads the core. The backend must outlive the filter's last call, other than destroy. */
int adaline_filter_start(adaline_filter *filter, adaline_backend *backend, adaline_error *error);
/* The inputs are [count][width] and the rest [count][parts], by the shape of the design.
 * Samples must be within ADALINE_MAX_SAMPLE. A predictor ignores `desired`. An equaliser that is
 * deciding only checks its decisions against it, and takes 0 for an unknown symbol. */
int adaline_filter_run(adaline_filter *filter, const double *inputs, const double *desired,
                       size_t count, double *outputs, double *errors, adaline_error *error);
void adaline_filter_freeze(adaline_filter *filter, bool frozen);
/* Before starting: there is no desired signal, so the taps and offsets stay as they are. */
void adaline_filter_only_apply(adaline_filter *filter);
/* Makes an equaliser learn from its own decisions, or from the desired signal again. */
int adaline_filter_decide(adaline_filter *filter, bool deciding, adaline_error *error);
/* The samples until an equaliser's delay has brought its last training symbol to the output. */
size_t adaline_filter_symbols_due(const adaline_filter *filter);
/* Forgets the taps and the levels. A plain rule keeps its delay line. */
int adaline_filter_reset(adaline_filter *filter, adaline_error *error);
/* From then on outputs are zero, and further samples only improve the rate that finish suggests. */
bool adaline_filter_diverged(const adaline_filter *filter);
/* Brings the taps and the counts up to date, and fails if the filter diverged. It may run on. */
int adaline_filter_catch_up(adaline_filter *filter, adaline_error *error);
/* The same at the signal's end, where it also completes the tally. */
int adaline_filter_finish(adaline_filter *filter, adaline_error *error);

/* Whether offsets are kept from the learning, and what they now are: those that are removed before
 * the core, and their sums with those that its governor has found. Each fills one sample's
 * values. */
bool adaline_filter_offsets_of(const adaline_filter *filter, double *input, double *desired);
bool adaline_filter_all_offsets(const adaline_filter *filter, double *input, double *desired);
/* Whether it is a governor on 16-bit audio, for which the host chooses nothing. */
bool adaline_filter_takes_audio(const adaline_filter *filter);
/* With no host to make them, forecasts further than one ahead need taps that do not learn. */
bool adaline_filter_keeps_taps(const adaline_filter *filter);
/* What a finished predictor expects `ahead` samples after the last. */
double adaline_filter_forecast(const adaline_filter *filter);
/* Both rows in the core's order: see docs/vector-arithmetic.md. They are in the signals' units, but
 * that a weak reference's taps and past inputs are those of its raised signal. */
const double *adaline_filter_taps(const adaline_filter *filter);
/* What multiplies a reference's input of `age` inputs ago. The second row's taps stand as those of
 * one more reference. */
double _Complex adaline_filter_tap(const adaline_filter *filter, size_t reference, size_t age);
/* The inputs of one of the last ADALINE_RECENT samples, less their offsets; the last has age 1. */
const double *adaline_filter_past_inputs(const adaline_filter *filter, size_t age);
const adaline_filter_tally *adaline_filter_tally_of(const adaline_filter *filter);

/* A loaded filter carries on from the very sample at which it was finished and saved. */
int adaline_filter_save(const adaline_filter *filter, const char *path, adaline_error *error);
int adaline_filter_load(adaline_filter **filter, const char *path, adaline_error *error);

#endif
