#include "host/filter/curve.h"

#include <glib.h>
#include <math.h>

#define LARGEST_DB 200.0

static adaline_bin total_of(const adaline_curve *curve, size_t first, size_t end) {
    adaline_bin total = {{0, 0}, {0, 0}};
    for (const adaline_bin *bin = curve->bins + first; bin < curve->bins + end; bin++) {
        total.squares.desired += bin->squares.desired;
        total.squares.error += bin->squares.error;
        total.sums.desired += bin->sums.desired;
        total.sums.error += bin->sums.error;
    }
    return total;
}

static void merge_pairs(adaline_curve *curve) {
    for (size_t i = 0; i < ADALINE_CURVE_BINS; i++)
        curve->bins[i] = i < ADALINE_CURVE_BINS / 2 ? total_of(curve, 2 * i, 2 * i + 2)
                                                    : (adaline_bin){{0, 0}, {0, 0}};
    curve->width_bits++;
}

void adaline_curve_add(adaline_curve *curve, const double *outputs, const double *errors,
                       size_t count, size_t parts) {
    for (size_t i = 0; i < count * parts;) {
        if (curve->samples >> curve->width_bits == ADALINE_CURVE_BINS)
            merge_pairs(curve);
        uint64_t bin = curve->samples >> curve->width_bits;
        uint64_t span = MIN(((bin + 1) << curve->width_bits) - curve->samples, count - i / parts);
        adaline_bin sum = curve->bins[bin];
        for (size_t end = i + span * parts; i < end; i++) {
            double desired = outputs[i] + errors[i];
            sum.squares.desired += desired * desired;
            sum.squares.error += errors[i] * errors[i];
            sum.sums.desired += desired;
            sum.sums.error += errors[i];
        }
        curve->bins[bin] = sum;
        curve->samples += span;
    }
}

size_t adaline_curve_bins(const adaline_curve *curve) {
    return curve->samples ? ((curve->samples - 1) >> curve->width_bits) + 1 : 0;
}

uint64_t adaline_curve_start(const adaline_curve *curve, size_t bin) {
    return MIN((uint64_t)bin << curve->width_bits, curve->samples);
}

adaline_energies adaline_curve_sum(const adaline_curve *curve, size_t first, size_t end) {
    adaline_bin total = total_of(curve, first, end);
    double offset = curve->offset;
    double level =
        offset * (double)(adaline_curve_start(curve, end) - adaline_curve_start(curve, first));
    return (adaline_energies){
        fmax(total.squares.desired - offset * (2 * total.sums.desired - level), 0),
        fmax(total.squares.error - offset * (2 * total.sums.error - level), 0)};
}

double adaline_reduction_db(adaline_energies energies) {
    if (energies.desired == energies.error)
        return 0;
    return fmax(-LARGEST_DB, fmin(LARGEST_DB, 10 * log10(energies.desired / energies.error)));
}

double adaline_curve_mse(const adaline_curve *curve) {
    return adaline_curve_sum(curve, 0, ADALINE_CURVE_BINS).error / (double)MAX(curve->samples, 1);
}

double adaline_curve_whole_db(const adaline_curve *curve) {
    return adaline_reduction_db(adaline_curve_sum(curve, 0, adaline_curve_bins(curve)));
}

double adaline_curve_final_db(const adaline_curve *curve) {
    size_t bins = adaline_curve_bins(curve);
    return adaline_reduction_db(adaline_curve_sum(curve, bins * 7 / 8, bins));
}
