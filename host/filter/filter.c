/* Making a filter, from a design or from another, and reading its state. */
#include "host/filter/state.h"
#include "model/governor.h"
#include "model/rules.h"

#include <glib.h>
#include <math.h>
#include <string.h>

/* In octaves: for taps that are only said to be good, and for those that a plain rule learned. */
enum { GIVEN_CAUTION = 6, LEARNED_CAUTION = 12 };

static void take_taps(adaline_filter *filter, const double *taps) {
    for (size_t i = 0; i < filter->shape.first_row; i++)
        filter->taps[i] = filter->predictor.taps[i] = taps[i];
    filter->levels.given_gain = adaline_filter_tap_norm(filter);
    adaline_filter_match_rows(filter);
    VARIABLE(filter, CAUTION) = filter->levels.given_gain > 0 ? GIVEN_CAUTION : 0;
}

static adaline_filter *allocate(const adaline_filter_design *design) {
    adaline_filter *filter = g_new0(adaline_filter, 1);
    filter->design = *design;
    filter->design.references = MAX(design->references, 1);
    filter->design.per_symbol = MAX(design->per_symbol, 1);
    filter->method = adaline_filter_method_of(design);
    for (size_t i = 0; i < G_N_ELEMENTS(filter->balance.boosts); i++)
        filter->balance.boosts[i] = 1;
    const adaline_filter_shape shape = filter->shape = adaline_filter_shape_of(design);
    size_t history = line_memory(filter) + design->feedback + design->delay + 2 * lag_of(filter);
    size_t length = (size_t)1 << g_bit_storage(MAX(history, FILTER_GUARD_MEMORY) + FILTER_CHUNK);
    filter->mask = length - 1;
    filter->series.width = filter->inputs.width = shape.width;
    filter->desired.width = filter->errors.width = shape.parts;
    filter->bases.width = filter->symbols.width = shape.parts;
    filter->forecasts.width = filter->echoes.width = 1;
    adaline_filter_ring *const rings[] = {&filter->series,    &filter->inputs, &filter->desired,
                                          &filter->errors,    &filter->bases,  &filter->symbols,
                                          &filter->forecasts, &filter->echoes};
    size_t total = 3 * shape.first_row + shape.second_row + design->secondary;
    for (size_t i = 0; i < G_N_ELEMENTS(rings); i++)
        total += rings[i]->width * length;
    filter->taps = g_new0(double, total);
    filter->governor.line = filter->taps + shape.first_row + shape.second_row;
    filter->predictor.taps = filter->governor.line + shape.first_row;
    filter->loop.path = filter->predictor.taps + shape.first_row;
    double *spare = filter->loop.path + design->secondary;
    for (size_t i = 0; i < G_N_ELEMENTS(rings); spare += rings[i++]->width * length)
        rings[i]->values = spare;
    adaline_filter_measure_paths(filter);
    if (!design->ahead && !design->secondary && !design->blind) {
        filter->opening = g_new0(adaline_opening, 1);
        filter->opening->width = shape.width;
        filter->opening->parts = shape.parts;
    }
    return filter;
}

adaline_filter *adaline_filter_create(const adaline_filter_design *design, const double *taps) {
    adaline_filter *filter = allocate(design);
    const bool as_given = taps || !filter->method.studies_signals;
    filter->source.fraction_bits = -1;
    filter->predictor.chooses = design->changes == ADALINE_OPEN && design->ahead && !as_given;
    /* Changes lose no bits, whatever the offset proves to be. */
    if (design->changes == ADALINE_OPEN)
        filter->design.changes = filter->predictor.chooses ? ADALINE_YES : ADALINE_NO;
    if ((as_given || design->ahead) && design->offsets == ADALINE_OPEN)
        filter->design.offsets = ADALINE_NO;
    filter->offsets.removed = design->offsets == ADALINE_YES;
    adaline_filter_clear_taps(filter);
    if (taps)
        take_taps(filter, taps);
    filter->setup = adaline_filter_suited_setup(filter);
    return filter;
}

adaline_filter *adaline_filter_renewed(const adaline_filter *filter) {
    adaline_filter *renewed = adaline_filter_create(&filter->design, filter->taps);
    renewed->design = filter->design;
    if (filter->shape.is_vector)
        memcpy(renewed->taps, filter->taps,
               (filter->shape.first_row + filter->shape.second_row) * sizeof *filter->taps);
    memcpy(renewed->loop.path, filter->loop.path, filter->design.secondary * sizeof(double));
    adaline_filter_measure_paths(renewed);
    memcpy(renewed->balance.boosts, filter->balance.boosts, sizeof filter->balance.boosts);
    renewed->source = filter->source;
    renewed->frozen = renewed->only_applies = filter->only_applies;
    /* Offsets are measured afresh, but signals that had none are taken to have none. */
    if (!filter->offsets.removed || filter->only_applies)
        renewed->offsets = filter->offsets;
    renewed->offsets.removed = filter->offsets.removed;
    /* An equaliser's decisions need the symbols' amplitude, and a governor's caution the scale in
     * which it was earned. */
    if (filter->design.equalise || is_governed(filter))
        renewed->levels.desired_peak = filter->levels.desired_peak;
    if (is_governed(filter)) {
        renewed->levels.input_peak = filter->levels.input_peak;
        VARIABLE(renewed, CAUTION) = VARIABLE(filter, CAUTION);
    }
    renewed->setup = is_governed(filter) ? filter->setup : adaline_filter_suited_setup(renewed);
    return renewed;
}

void adaline_filter_destroy(adaline_filter *filter) {
    if (!filter)
        return;
    g_free(filter->taps);
    g_free(filter->opening);
    g_free(filter);
}

/* Gives a governor a plain rule's taps, its line, and the levels that it had measured. */
static void hand_to_governor(adaline_filter *filter) {
    const adaline_filter_levels *levels = &filter->levels;
    const double heard = fmax(levels->heard, 1);
    memset(filter->governor.variables, 0, sizeof filter->governor.variables);
    VARIABLE(filter, AGE) = fmin(levels->heard, FILTER_CHUNK);
    VARIABLE(filter, FADE) = ADALINE_FULL_FADE;
    VARIABLE(filter, CAUTION) =
        fmin(log2(1 + heard / (double)filter->design.taps), LEARNED_CAUTION);
    VARIABLE(filter, LAST_INPUT) = AT(filter, inputs, filter->position - 1);
    VARIABLE(filter, SPREAD) = VARIABLE(filter, ROUGHNESS) = sqrt(levels->input_energy / heard);
    VARIABLE(filter, WHITE_LEVEL) = VARIABLE(filter, TARGET_LEVEL) =
        sqrt(levels->desired_energy / heard);
    VARIABLE(filter, STEADY_LEVEL) = VARIABLE(filter, BOLD_LEVEL) =
        VARIABLE(filter, RESIDUE_LEVEL) =
            fmin(sqrt(levels->error_energy / heard), VARIABLE(filter, WHITE_LEVEL));
    for (size_t i = 0; i < filter->design.taps; i++)
        filter->governor.line[i] = AT(filter, inputs, filter->position - 1 - i);
    filter->governor.known = true;
    filter->remembered = 0;
    adaline_filter_match_rows(filter);
}

void adaline_filter_redesign(adaline_filter *filter, const adaline_filter_design *design) {
    adaline_filter_design *own = &filter->design;
    const bool was_governed = is_governed(filter);
    if (own->rule == design->rule && own->rate == design->rate && own->guard == design->guard &&
        own->leak == design->leak && own->textbook == design->textbook)
        return;
    own->rule = design->rule;
    own->rate = design->rate;
    own->guard = design->guard;
    own->leak = design->leak;
    own->textbook = design->textbook;
    filter->method = adaline_filter_method_of(own);
    adaline_filter_rebalance(filter, NULL);
    if (is_governed(filter) && !was_governed)
        hand_to_governor(filter);
    adaline_filter_choose_direct(filter);
    filter->setup = adaline_filter_suited_setup(filter);
}

/* With no desired signal a governor would fade its output away, so a plain rule takes its place. */
void adaline_filter_only_apply(adaline_filter *filter) {
    double means[FILTER_SIGNALS] = {0};
    filter->offsets.removed =
        adaline_filter_all_offsets(filter, means, means + filter->shape.width);
    memcpy(filter->offsets.means, means, sizeof means);
    adaline_filter_design plain = filter->design;
    if (is_governed(filter))
        plain.rule = ADALINE_RULE_NLMS;
    adaline_filter_redesign(filter, &plain);
    filter->only_applies = filter->frozen = true;
}

const adaline_setup *adaline_filter_setup(const adaline_filter *filter) {
    return &filter->setup;
}

const adaline_filter_design *adaline_filter_design_of(const adaline_filter *filter) {
    return &filter->design;
}

adaline_filter_source adaline_filter_source_of(const adaline_filter *filter) {
    return filter->source;
}

void adaline_filter_set_source(adaline_filter *filter, adaline_filter_source source) {
    filter->source = source;
}

const double *adaline_filter_past_inputs(const adaline_filter *filter, size_t age) {
    return &AT(filter, inputs, filter->position - age);
}

const adaline_filter_tally *adaline_filter_tally_of(const adaline_filter *filter) {
    return &filter->tally;
}
