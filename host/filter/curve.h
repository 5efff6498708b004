/* The error's reduction over time, in constant memory: when the bins run out, pairs merge. */
#ifndef ADALINE_CURVE_H
#define ADALINE_CURVE_H

#include <stddef.h>
#include <stdint.h>

enum { ADALINE_CURVE_BINS = 256 };

typedef struct {
    double desired, error; /* sums of squares */
} adaline_energies;

typedef struct {
    adaline_energies squares, sums;
} adaline_bin;

/* Starts as zeros. */
typedef struct {
    adaline_bin bins[ADALINE_CURVE_BINS];
    double offset; /* of the desired signal and the error alike, which every score leaves out */
    unsigned width_bits; /* a bin spans 2 to this power samples */
    uint64_t samples;
} adaline_curve;

/* The desired signal is the sum of the two. Each of `count` samples has `parts` values. */
void adaline_curve_add(adaline_curve *curve, const double *outputs, const double *errors,
                       size_t count, size_t parts);
size_t adaline_curve_bins(const adaline_curve *curve);
/* The number of samples before the bin, which may be one past the last. */
uint64_t adaline_curve_start(const adaline_curve *curve, size_t bin);
/* Of the bins from `first` up to `end`. */
adaline_energies adaline_curve_sum(const adaline_curve *curve, size_t first, size_t end);
/* Desired over error in dB: 0 for silence, and within 200 dB either way. */
double adaline_reduction_db(adaline_energies energies);
double adaline_curve_mse(const adaline_curve *curve);
/* Over the whole run, and over its last eighth. */
double adaline_curve_whole_db(const adaline_curve *curve);
double adaline_curve_final_db(const adaline_curve *curve);

#endif
