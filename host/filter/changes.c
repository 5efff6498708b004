/* A predictor has no bias, and an offset that dwarfs a series' movement leaves its taps nearly
 * nothing to learn from. Such a series is predicted from its changes, which have no offset. */
#include "host/filter/state.h"

#include <glib.h>
#include <math.h>

#define LARGE_OFFSET 2.0 /* times the series' mean distance from its mean */

void adaline_filter_derive_inputs(adaline_filter *filter, uint64_t position, size_t count) {
    const bool changes = filter->design.changes == ADALINE_YES;
    const size_t lag = lag_of(filter);
    for (size_t i = 0; i < filter->shape.width; i++) {
        const double boost = filter->balance.boosts[reference_of(filter, i)];
        for (uint64_t at = position; at != position + count; at++)
            (&AT(filter, inputs, at + lag))[i] =
                boost * (&AT(filter, series, at))[i] - (changes ? AT(filter, series, at - 1) : 0);
    }
}

/* A series has no changes before its first reading, and a sensor may give zeros until then. */
static void find_beginning(adaline_filter *filter, uint64_t end) {
    uint64_t *began = &filter->predictor.began;
    while (*began < end && AT(filter, series, *began) == 0 && !filter->fixed)
        ++*began;
    size_t history = filter->design.taps + filter->design.ahead + (*began - filter->position);
    for (size_t age = 1; *began < end && age <= history; age++)
        AT(filter, series, *began - age) = AT(filter, series, *began);
}

void adaline_filter_derive_targets(adaline_filter *filter, size_t count) {
    const uint64_t end = filter->position + count;
    if (filter->design.changes != ADALINE_YES)
        return;
    if (filter->predictor.began >= filter->position)
        find_beginning(filter, end);
    for (uint64_t at = filter->position; at < end; at++)
        AT(filter, desired, at) =
            at < filter->predictor.began + filter->design.ahead
                ? 0
                : AT(filter, series, at) - AT(filter, series, at - filter->design.ahead);
}

/* The choice is made again each time that the series has doubled in length. */
size_t adaline_filter_until_choice(const adaline_filter *filter) {
    if (!filter->predictor.chooses)
        return FILTER_CHUNK;
    uint64_t next = filter->position ? (uint64_t)1 << g_bit_storage(filter->position) : 1;
    return MIN(next - filter->position, FILTER_CHUNK);
}

/* Taps on changes are taps on levels that add up to 1, so what has been learned carries over. */
static void convert_taps(double *taps, size_t count, bool to_changes) {
    double carried = to_changes ? 0 : -1;
    for (size_t i = count; to_changes && i-- > 0;) {
        double tap = taps[i];
        taps[i] = -carried;
        carried += tap;
    }
    for (size_t i = 0; !to_changes && i < count; i++) {
        double tap = i + 1 < count ? taps[i] : 0;
        taps[i] = tap - carried;
        carried = tap;
    }
}

int adaline_filter_choose_changes(adaline_filter *filter, adaline_error *error) {
    adaline_filter_design *design = &filter->design;
    const adaline_filter_offsets *offsets = &filter->offsets;
    bool changes =
        fabs(offsets->means[FILTER_INPUT]) >= LARGE_OFFSET * offsets->spreads[FILTER_INPUT];
    if (!filter->predictor.chooses || (filter->position & (filter->position - 1)) ||
        changes == (design->changes == ADALINE_YES) || filter->diverged_at ||
        (filter->frozen && filter->lessons))
        return ADALINE_OK;
    int status = adaline_filter_fetch(filter, error);
    if (status)
        return status;
    design->changes = changes ? ADALINE_YES : ADALINE_NO;
    convert_taps(filter->taps, design->taps, changes);
    convert_taps(filter->predictor.taps, design->taps, changes);
    size_t history = design->taps + design->ahead;
    adaline_filter_derive_inputs(filter, filter->position - history, history);
    size_t remembered = filter->remembered;
    adaline_filter_forget_levels(filter);
    filter->remembered = remembered;
    filter->levels.given_gain = 1;
    return adaline_filter_reload(filter, adaline_filter_suited_setup(filter), error);
}
