/* An equaliser's symbols and stages. The largest training symbol so far is taken as the outermost
 * level. */
#include "host/filter/state.h"

#include <glib.h>
#include <math.h>

/* An output that the core had exactly on a boundary stays on it, however its scale rounds. */
#define ON_BOUNDARY 1e-9
/* Of an error's power on one axis, in the square of half the levels' distance. Outputs that have
 * nothing to do with the symbols give about 1/3. */
#define CLOSED_EYE 0.16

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

bool adaline_eye_is_open(int symbols, adaline_energies energies) {
    return energies.error <= CLOSED_EYE / moment(symbols, 1) * energies.desired;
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

static uint64_t modulus_until(const adaline_filter *filter) {
    return filter->blind_until - adaline_upright_symbols(&filter->design);
}

int adaline_filter_stage_symbols(const adaline_filter *filter) {
    return !is_blind(filter)                          ? filter->design.symbols
           : filter->position < modulus_until(filter) ? ADALINE_SYMBOLS_MODULUS
                                                      : ADALINE_SYMBOLS_QPSK;
}

uint64_t adaline_filter_until_stage(const adaline_filter *filter) {
    if (!is_blind(filter))
        return UINT64_MAX;
    return (filter->position < modulus_until(filter) ? modulus_until(filter)
                                                     : filter->blind_until) -
           filter->position;
}

void adaline_filter_slice(adaline_filter *filter, const double *output, const double *sent,
                          double *symbol) {
    adaline_filter_tally *tally = &filter->tally;
    const int symbols =
        keeps_modulus(filter) ? filter->design.symbols : SETTING(&filter->setup, SYMBOLS);
    const int half = adaline_symbol_levels(symbols) / 2;
    const double unit = adaline_filter_symbol_unit(filter) *
                        adaline_symbol_levels(filter->design.symbols) / (2 * half);
    const size_t axes = (size_t)axes_of(symbols);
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

static int change_stage(adaline_filter *filter, adaline_error *error) {
    const bool changes_rate = filter->method.deciding_rate != filter->method.rate;
    int status = changes_rate ? adaline_filter_fetch(filter, error) : ADALINE_OK;
    adaline_setup setup = changes_rate ? adaline_filter_suited_setup(filter) : filter->setup;
    adaline_filter_set_stage(filter, &setup);
    return status ? status : adaline_filter_retune(filter, setup, error);
}

int adaline_filter_decide(adaline_filter *filter, bool deciding, adaline_error *error) {
    if (deciding && filter->levels.desired_peak == 0)
        return adaline_fail(error, ADALINE_EINPUT,
                            "the equaliser has seen no training symbol, so it cannot decide");
    if (deciding == filter->deciding)
        return ADALINE_OK;
    filter->deciding = deciding;
    filter->tally.trained_db = adaline_curve_final_db(&filter->tally.curve);
    if (is_blind(filter))
        filter->blind_until = filter->position + filter->design.blind;
    return change_stage(filter, error);
}

int adaline_filter_follow_blind(adaline_filter *filter, adaline_error *error) {
    filter->deciding = filter->position >= filter->blind_until;
    const bool moves_on = filter->deciding ||
                          SETTING(&filter->setup, SYMBOLS) != adaline_filter_stage_symbols(filter);
    return moves_on ? change_stage(filter, error) : ADALINE_OK;
}
