/* A filter has no bias, so an offset, such as that of an ADC's unsigned counts, would take up its
 * taps and its 16 bits. While either signal has one, both reach the core less their running means.
 * That is one and the same high-pass on each, so the path between them is as it was. The
 * governor follows offsets by itself, so for it the means are held once they have settled. */
#include "host/filter/state.h"
#include "host/float/chance.h"

#include <glib.h>
#include <math.h>

#define MEAN_SAMPLES 4096.0
/* So many samples in a row, on one side of a mean and so many spreads from it, are a new offset. */
#define STEP_SAMPLES 512.0
#define STEP_SPREADS 6.0

G_ALWAYS_INLINE static inline bool has_stepped(adaline_filter_offsets *offsets,
                                               const double *samples, size_t count) {
    bool stepped = false;
    for (size_t i = 0; i < count; i++) {
        double distance = samples[i] - offsets->means[i], *run = &offsets->strays[i];
        bool strays = fabs(distance) > STEP_SPREADS * offsets->spreads[i] && *run * distance >= 0;
        *run = strays ? *run + copysign(1, distance) : 0;
        stepped |= fabs(*run) >= STEP_SAMPLES;
    }
    return stepped;
}

/* The test is the governor's. An offset stays until it has fallen to half of that. */
G_ALWAYS_INLINE static inline void measure(adaline_filter_offsets *offsets, const double *samples,
                                           size_t count, bool judges) {
    bool heard = offsets->measured > 0;
    for (size_t i = 0; !heard && i < count; i++)
        heard = samples[i] != 0;
    if (!heard)
        return;
    bool young = offsets->measured < MEAN_SAMPLES, stands_out = false;
    offsets->measured += young;
    double weight = young ? 1 / offsets->measured : 1 / MEAN_SAMPLES;
    for (size_t i = 0; i < count; i++) {
        offsets->means[i] += (samples[i] - offsets->means[i]) * weight;
        double distance = fabs(samples[i] - offsets->means[i]);
        offsets->spreads[i] += (distance - offsets->spreads[i]) * weight;
        double change = offsets->measured > 1 ? fabs(samples[i] - offsets->lasts[i]) : 0;
        offsets->roughnesses[i] += (change - offsets->roughnesses[i]) * weight;
        offsets->lasts[i] = samples[i];
        stands_out |=
            fabs(offsets->means[i]) * (1 + offsets->removed) >
            adaline_chance_mean(offsets->spreads[i], offsets->roughnesses[i], offsets->measured);
    }
    if (judges)
        offsets->removed = stands_out;
}

G_ALWAYS_INLINE static inline void centre(adaline_filter *filter, adaline_filter_shape shape,
                                          const double *inputs, const double *desired,
                                          size_t *count) {
    const adaline_filter_design *design = &filter->design;
    const adaline_format format = filter->setup.format;
    const bool judges = adaline_filter_judges_offsets(filter);
    const bool measures = (design->offsets != ADALINE_NO || filter->predictor.chooses) &&
                          !filter->fixed && !filter->direct && !filter->only_applies;
    /* An equaliser's symbols are exact as they are. */
    const bool centres_desired = !design->equalise && !filter->only_applies;
    const size_t width = shape.width, parts = shape.parts;
    int bits[ADALINE_MAX_WIDTH] = {0};
    for (size_t k = 0; filter->fixed && k < width; k++)
        bits[k] =
            design->changes == ADALINE_YES ? format.net : adaline_filter_input_bits(filter, k);
    const bool holds = judges && is_governed(filter);
    adaline_filter_offsets offsets = filter->offsets;
    double values[FILTER_SIGNALS] = {0};
    for (size_t i = 0; i < *count; i++, inputs += width, desired += parts) {
        const uint64_t at = filter->position + i;
        if (measures) {
            for (size_t k = 0; k < width + parts; k++)
                values[k] = k < width ? inputs[k] : centres_desired ? desired[k - width] : 0;
            if (judges && !design->equalise && has_stepped(&offsets, values, width + parts))
                offsets = (adaline_filter_offsets){
                    .flushing = (double)(design->taps + design->delay + lag_of(filter) + 2)};
            if (offsets.measured < MEAN_SAMPLES || !holds)
                measure(&offsets, values, width + parts, judges);
        }
        for (size_t k = 0; k < width; k++) {
            double x = filter->fixed ? adaline_nearest_step(inputs[k], bits[k]) : inputs[k];
            (&AT(filter, series, at))[k] = offsets.removed ? x - offsets.means[k] : x;
        }
        for (size_t k = 0; k < parts; k++) {
            double d = filter->fixed && !has_levels(filter)
                           ? adaline_nearest_step(desired[k], format.net)
                           : desired[k];
            double base = offsets.removed && !design->equalise ? offsets.means[width + k] : 0;
            (&AT(filter, desired, at))[k] = centres_desired ? d - base : d;
            (&AT(filter, bases, at))[k] = base;
        }
        if (offsets.flushing > 1 && --offsets.flushing == 1)
            *count = i + 1;
    }
    filter->offsets = offsets;
}

size_t adaline_filter_centre(adaline_filter *filter, const double *inputs, const double *desired,
                             size_t count) {
    SHAPED(centre, filter, inputs, desired, &count);
    return count;
}

/* The step took up the range, and the governor took it for an offset of its own. */
int adaline_filter_forget_step(adaline_filter *filter, adaline_error *error) {
    if (filter->offsets.flushing != 1)
        return ADALINE_OK;
    filter->offsets.flushing = 0;
    int status = adaline_filter_fetch(filter, error);
    if (status || filter->diverged_at)
        return status;
    adaline_filter_forget_levels(filter);
    filter->governor.known = false;
    return adaline_filter_reload(filter, adaline_filter_suited_setup(filter), error);
}

/* The offset belongs to the wanted signal, which is the error, unless the user asks otherwise or
 * the error must be the core's own. A loudspeaker is never given one. */
void adaline_filter_restore_offset(const adaline_filter *filter, double *outputs, double *errors,
                                   size_t count) {
    bool to_output = filter->design.offsets == ADALINE_YES || filter->fixed || filter->only_applies;
    double *results = to_output && !filter->design.secondary ? outputs : errors;
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < filter->shape.parts; k++)
            *results++ += (&AT(filter, bases, filter->position + i - filter->design.delay))[k];
}

bool adaline_filter_takes_audio(const adaline_filter *filter) {
    const int bits = filter->source.fraction_bits;
    return is_governed(filter) && bits > 0 && bits <= FILTER_AUDIO_BITS &&
           filter->design.offsets != ADALINE_YES;
}

void adaline_filter_choose_direct(adaline_filter *filter) {
    filter->direct = adaline_filter_takes_audio(filter) && !filter->fixed;
    if (!filter->direct)
        return;
    if (filter->offsets.removed) {
        const double *means = filter->offsets.means;
        VARIABLE(filter, INPUT_MEAN) += means[FILTER_INPUT];
        VARIABLE(filter, LAST_INPUT) += means[FILTER_INPUT];
        VARIABLE(filter, INPUT_OFFSET) += means[FILTER_INPUT];
        VARIABLE(filter, TARGET_OFFSET) += means[FILTER_DESIRED];
        VARIABLE(filter, TARGET_MEAN) += means[FILTER_DESIRED];
        for (size_t age = 1; age <= lag_of(filter); age++)
            AT(filter, series, filter->position - age) += means[FILTER_INPUT];
        for (size_t age = 1; age <= filter->design.delay; age++) {
            uint64_t at = filter->position - age;
            AT(filter, desired, at) += AT(filter, bases, at);
            AT(filter, bases, at) = 0;
        }
    }
    filter->offsets = (adaline_filter_offsets){0};
    adaline_format format = filter->setup.format;
    if (format.input != FILTER_AUDIO_BITS || format.net != FILTER_AUDIO_BITS)
        filter->setup = adaline_filter_suited_setup(filter);
}

void adaline_filter_fix_offsets(adaline_filter *filter) {
    const size_t width = filter->shape.width, parts = filter->shape.parts;
    const adaline_format format = filter->setup.format;
    double *means = filter->offsets.means;
    adaline_filter_offsets_of(filter, means, means + width);
    for (size_t k = 0; k < width + parts; k++)
        means[k] = adaline_nearest_step(means[k], k < width ? adaline_filter_input_bits(filter, k)
                                                            : format.net);
    for (size_t i = 0; i < (filter->mask + 1) * parts; i++)
        filter->bases.values[i] = means[width + i % parts];
}

bool adaline_filter_offsets_of(const adaline_filter *filter, double *input, double *desired) {
    const adaline_filter_offsets *offsets = &filter->offsets;
    const size_t width = filter->shape.width;
    for (size_t k = 0; k < width; k++)
        input[k] = offsets->removed ? offsets->means[k] : 0;
    for (size_t k = 0; k < filter->shape.parts; k++)
        desired[k] = offsets->removed && !filter->design.equalise ? offsets->means[width + k] : 0;
    return offsets->removed;
}

bool adaline_filter_governor_offsets(const adaline_filter *filter, double *input, double *desired) {
    const adaline_filter_levels *levels = &filter->levels;
    *input = *desired = 0;
    if (!is_governed(filter) || !filter->governor.known)
        return false;
    /* It follows the desired signal's mean however small that is. */
    double target = VARIABLE(filter, TARGET_OFFSET);
    double rms = sqrt(levels->desired_energy / fmax(levels->heard, 1));
    if (VARIABLE(filter, INPUT_OFFSET) == 0 &&
        fabs(target) <=
            adaline_chance_mean(rms, rms, CLAMP(VARIABLE(filter, AGE), 1, MEAN_SAMPLES)))
        return false;
    *input = VARIABLE(filter, INPUT_OFFSET);
    *desired = target;
    return true;
}

bool adaline_filter_all_offsets(const adaline_filter *filter, double *input, double *desired) {
    double own[2];
    bool by_host = adaline_filter_offsets_of(filter, input, desired);
    bool by_core = adaline_filter_governor_offsets(filter, &own[0], &own[1]);
    *input += own[FILTER_INPUT];
    *desired += own[FILTER_DESIRED];
    return by_host || by_core;
}
