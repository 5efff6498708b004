/* The references share one rate, so a weak one would learn slowly, and in few bits. Each is
 * therefore raised by the power of two that brings its power nearest to the loudest one's. The ring
 * of inputs, the levels and the taps are all those of the raised references. */
#include "host/filter/state.h"

#include <glib.h>
#include <math.h>

#define LEAST_HEARD 64.0 /* samples that a power is judged on */
#define SLACK 0.6        /* in octaves, so that a level half way between two boosts keeps one */
#define PEAK_ROOM 4.0    /* a raised reference's peak, over the largest of those as they came */
#define NO_SHARE 0.1     /* of the error's energy; taps that give less may be fitted to noise */

static double boost_of(const adaline_filter *filter, size_t reference) {
    return filter->balance.boosts[reference];
}

void adaline_filter_weigh_references(adaline_filter *filter, uint64_t position, size_t count) {
    adaline_filter_balance *balance = &filter->balance;
    for (size_t k = 0; filter->design.references > 1 && k < filter->shape.width; k++) {
        const size_t reference = reference_of(filter, k);
        const double drop = 1 / boost_of(filter, reference);
        for (uint64_t at = position; at != position + count; at++) {
            const double input = (&AT(filter, inputs, at))[k] * drop;
            balance->energies[k] += input * input;
            balance->peaks[k] = MAX(balance->peaks[k], fabs(input));
        }
    }
}

/* Each reference as it came: its energy, and its peak up to the sample that is waiting, if any. */
typedef struct {
    double energy, peak;
} loudness;

static loudness measure(const adaline_filter *filter, const double *waiting, loudness *each) {
    loudness most = {0, 0};
    for (size_t k = 0; k < filter->shape.width; k++) {
        const size_t reference = reference_of(filter, k);
        const double coming = waiting ? fabs(waiting[k]) / boost_of(filter, reference) : 0;
        loudness *own = &each[reference];
        own->energy += filter->balance.energies[k];
        own->peak = fmax(own->peak, fmax(filter->balance.peaks[k], coming));
        most = (loudness){fmax(most.energy, own->energy), fmax(most.peak, own->peak)};
    }
    return most;
}

static double suited_boost(const adaline_filter *filter, double boost, loudness own,
                           loudness most) {
    if (!filter->method.balances)
        return 1;
    if (filter->levels.heard >= LEAST_HEARD && own.energy > 0) {
        const double octaves = fmin(log2(most.energy / own.energy) / 2, FILTER_MOST_BOOST_BITS);
        boost = fabs(octaves - log2(boost)) > SLACK ? exp2(round(octaves)) : boost;
    }
    while (boost > 1 && boost * own.peak > PEAK_ROOM * most.peak)
        boost /= 2;
    return boost;
}

/* Taps keep their effect, unless they were fitted to a reference's silence: once it is loud, those
 * would give a blast. */
static void change_boost(adaline_filter *filter, size_t reference, double factor, double energy) {
    const adaline_filter_shape shape = filter->shape;
    double squares = 0;
    for (size_t age = 0; age < filter->design.taps; age++) {
        const double *tap = filter->taps + adaline_filter_tap_place(filter, reference, age);
        for (size_t part = 0; part < shape.parts; part++)
            squares += pow(tap[part] * boost_of(filter, reference), 2);
    }
    const bool doubted = factor < 1 && !filter->frozen && !filter->design.blind &&
                         squares * energy < NO_SHARE * filter->levels.error_energy;
    for (size_t i = 0; !doubted && i < filter->design.taps * shape.parts; i++)
        filter->taps[adaline_filter_tap_place(filter, reference, i / shape.parts) +
                     i % shape.parts] /= factor;
    for (size_t k = 0; k < shape.width; k++)
        for (size_t at = 0; reference_of(filter, k) == reference && at <= filter->mask; at++)
            (&AT(filter, inputs, at))[k] *= factor;
    filter->balance.boosts[reference] *= factor;
}

static void restate_levels(adaline_filter *filter) {
    const adaline_filter_shape shape = filter->shape;
    adaline_filter_levels *levels = &filter->levels;
    const double old_energy = levels->input_energy;
    levels->input_peak = levels->input_energy = 0;
    adaline_filter_measure_line(filter);
    for (size_t k = 0; k < shape.width; k++) {
        const double boost = boost_of(filter, reference_of(filter, k));
        levels->input_peak = fmax(levels->input_peak, boost * filter->balance.peaks[k]);
        levels->input_energy += boost * boost * filter->balance.energies[k];
    }
    if (old_energy > 0)
        levels->line_peak *= levels->input_energy / old_energy;
    levels->line_peak = fmax(levels->line_peak, levels->line_energy);
    if (levels->given_gain > 0)
        levels->given_gain = adaline_filter_tap_norm(filter);
    levels->age = 0;
}

bool adaline_filter_rebalance(adaline_filter *filter, const double *waiting) {
    if (filter->design.references == 1 || filter->fixed)
        return false;
    loudness each[ADALINE_MAX_SAMPLE_INPUTS] = {{0}};
    const loudness most = measure(filter, waiting, each);
    bool changed = false;
    for (size_t reference = 0; reference < filter->design.references; reference++) {
        const double boost = boost_of(filter, reference);
        const double factor = suited_boost(filter, boost, each[reference], most) / boost;
        if (factor != 1)
            change_boost(filter, reference, factor, each[reference].energy);
        changed |= factor != 1;
    }
    if (changed)
        restate_levels(filter);
    return changed;
}

int adaline_filter_input_bits(const adaline_filter *filter, size_t value) {
    return filter->setup.format.input + ilogb(boost_of(filter, reference_of(filter, value)));
}

int adaline_filter_finest_input_bits(const adaline_filter *filter) {
    int bits = filter->setup.format.input;
    for (size_t k = 0; k < filter->shape.width; k++)
        bits = MAX(bits, adaline_filter_input_bits(filter, k));
    return bits;
}
