/* A filter's taps: in the signals' units, and as the core holds them. */
#include "host/filter/state.h"

#include <complex.h>
#include <math.h>
#include <string.h>

const double *adaline_filter_taps(const adaline_filter *filter) {
    return filter->taps;
}

size_t adaline_filter_tap_place(const adaline_filter *filter, size_t reference, size_t age) {
    const size_t references = filter->design.references, parts = filter->shape.parts;
    return reference < references ? ((age + 1) * references - 1 - reference) * parts
                                  : filter->shape.first_row + age * parts;
}

/* The core multiplies by its taps' conjugates. */
double complex adaline_filter_tap(const adaline_filter *filter, size_t reference, size_t age) {
    const double *tap = filter->taps + adaline_filter_tap_place(filter, reference, age);
    return (tap[0] + I * (filter->design.is_complex ? 0 - tap[1] : 0)) *
           (reference < filter->design.references ? filter->balance.boosts[reference] : 1);
}

double adaline_filter_tap_norm(const adaline_filter *filter) {
    double norm = 0;
    for (size_t i = 0; i < filter->shape.first_row; i++)
        norm = hypot(norm, filter->taps[i]);
    return norm;
}

/* Symbols are scaled to the core's levels, and filtered-x works on a path with a gain near 1. What
 * the second row takes or gives is a net, whose bits enter a line as those of an input. */
double adaline_filter_row_gain(const adaline_filter *filter, size_t row, adaline_format format) {
    if (row == 1 && filter->shape.is_vector)
        return ldexp(1 / filter->loop.gain, format.input - format.net);
    if (!has_levels(filter) || filter->levels.desired_peak == 0)
        return filter->loop.gain;
    return ldexp(adaline_symbol_unit((unsigned)filter->design.symbols), -format.net) /
           adaline_filter_symbol_unit(filter);
}

double adaline_filter_net_scale(const adaline_filter *filter) {
    const adaline_format format = filter->setup.format;
    return ldexp(adaline_filter_row_gain(filter, 0, format) / filter->loop.gain, format.net);
}

double adaline_filter_output_step(const adaline_filter *filter) {
    const adaline_format format = filter->setup.format;
    return ldexp(1, -format.net) / adaline_filter_row_gain(filter, 0, format);
}

void adaline_filter_core_taps(const adaline_filter *filter, double *weights) {
    const adaline_format format = filter->setup.format;
    const double gains[] = {adaline_filter_row_gain(filter, 0, format),
                            adaline_filter_row_gain(filter, 1, format)};
    for (size_t i = 0, count = adaline_weight_count(&filter->setup.settings); i < count; i++)
        weights[i] = filter->taps[i] * gains[i >= filter->shape.first_row];
}

void adaline_filter_clear_taps(adaline_filter *filter) {
    const adaline_filter_design *design = &filter->design;
    const adaline_filter_shape shape = filter->shape;
    memset(filter->taps, 0,
           (shape.first_row + shape.second_row - design->secondary) * sizeof(double));
    /* A predictor starts by repeating the last value, so that an offset costs it no learning. */
    filter->taps[0] = design->ahead && filter->method.primes_line && design->changes != ADALINE_YES;
    memcpy(filter->predictor.taps, filter->taps, shape.first_row * sizeof(double));
    filter->levels.given_gain = filter->taps[0];
    filter->taps_stale = filter->governor.known = false;
    VARIABLE(filter, CAUTION) = 0;
    if (design->blind)
        adaline_filter_begin_blind(filter);
}

void adaline_filter_match_rows(adaline_filter *filter) {
    size_t taps = filter->shape.first_row;
    if (!filter->shape.is_vector)
        memcpy(filter->taps + taps, filter->taps, taps * sizeof *filter->taps);
}
