/* An equaliser's symbols. The largest training symbol so far is taken as the outermost level. */
#include "host/filter/state.h"

#include <glib.h>
#include <math.h>

/* An output that the core had exactly on a boundary stays on it, however its scale rounds. */
#define ON_BOUNDARY 1e-9

static int axes_of(int symbols) {
    return 1 + adaline_symbols_are_complex((unsigned)symbols);
}

/* The mean of a level's power, to the power `order`, when the levels are 1, 3 and so on. */
static double moment(int symbols, int order) {
    const int levels = adaline_symbol_levels(symbols);
    double sum = 0;
    for (int level = 1; level < levels; level += 2)
        sum += pow(level * level, order);
    return sum * 2 / levels;
}

double adaline_filter_symbol_unit(const adaline_filter *filter) {
    const adaline_setup *setup = &filter->setup;
    if (filter->fixed && !has_levels(filter))
        return ldexp(SETTING(setup, UNIT), -setup->format.net);
    return filter->levels.desired_peak / (adaline_symbol_levels(filter->design.symbols) - 1);
}

double adaline_symbol_power(int symbols) {
    return axes_of(symbols) * moment(symbols, 1);
}

double adaline_symbol_modulus(int symbols) {
    const int axes = axes_of(symbols);
    return moment(symbols, 2) / moment(symbols, 1) + (axes - 1) * moment(symbols, 1);
}

void adaline_filter_begin_blind(adaline_filter *filter) {
    const adaline_filter_design *design = &filter->design;
    const adaline_filter_shape shape = filter->shape;
    adaline_filter_levels *levels = &filter->levels;
    levels->desired_peak =
        (adaline_symbol_levels(design->symbols) - 1) / sqrt(adaline_symbol_power(design->symbols));
    filter->deciding = false;
    filter->blind_until = filter->position + design->blind;
    if (levels->input_peak > 0)
        filter->taps[MIN(design->delay, shape.span - 1) * shape.width] =
            levels->desired_peak / levels->input_peak;
}

size_t adaline_filter_symbols_due(const adaline_filter *filter) {
    size_t due = filter->deciding ? 0 : filter->design.delay;
    for (uint64_t at = filter->position - 1; due > 0 && AT(filter, desired, at) == 0; at--)
        due--;
    return due;
}

void adaline_filter_slice(adaline_filter *filter, const double *output, const double *sent,
                          double *symbol) {
    adaline_filter_tally *tally = &filter->tally;
    const double unit = adaline_filter_symbol_unit(filter);
    const int half = adaline_symbol_levels(filter->design.symbols) / 2;
    const size_t axes = (size_t)axes_of(filter->design.symbols);
    bool wrong = false, alike = true;
    for (size_t part = 0; part < filter->shape.parts; part++) {
        double level = floor(output[part] / (2 * unit) + ON_BOUNDARY);
        symbol[part] = part < axes ? unit * (2 * CLAMP(level, -half, half - 1) + 1) : 0;
        wrong |= fabs(symbol[part] - sent[part]) > unit;
        alike &= symbol[part] == filter->last_decision[part];
        filter->last_decision[part] = symbol[part];
    }
    if (!filter->deciding)
        return;
    tally->decisions++;
    tally->checked_decisions += *sent != 0;
    tally->wrong_decisions += *sent != 0 && wrong;
    tally->like_decisions = 1 + (alike ? tally->like_decisions : 0);
}
