/* The stream: measures and rounds each sample on its way in, and scores each result. */
#include "host/filter/pack.h"

#include <math.h>

static double larger(double a, double b) {
    return a > b ? a : b;
}

/* Rounded and clamped to 16 bits. */
static double as_held(double value, int fraction_bits) {
    return ldexp(adaline_quantise(value, fraction_bits), -fraction_bits);
}

/* Fills the chunk from the rings, and returns its length. It stops short at a sample that is past a
 * limit, and leaves that one's size in *needed. */
G_ALWAYS_INLINE static inline size_t admit(adaline_filter *filter, adaline_filter_shape shape,
                                           size_t count, adaline_filter_limits *needed) {
    const adaline_filter_limits limits = adaline_filter_limits_of(filter);
    const adaline_filter_scales scales = adaline_filter_scales_of(filter);
    /* The governor's net must hold the emphasised signal, which can be nearly twice as large. */
    const double emphasis = is_governed(filter) && !filter->direct ? ADALINE_FULL_CARRY : 0;
    adaline_filter_levels levels = filter->levels;
    uint64_t dwarfed = 0, heard = 0;
    size_t i = 0;
    for (; i < count; i++) {
        const uint64_t at = filter->position + i;
        double *x = &AT(filter, inputs, at), peak = 0, energy = 0, left = 0, microphone;
        const double *d = &AT(filter, desired, at),
                     *leaving = &AT(filter, inputs, at - filter->shape.span);
        if (filter->design.secondary) {
            microphone = AT(filter, desired, at - 1) - AT(filter, echoes, at - 1);
            d = &microphone;
        }
        for (size_t k = 0; k < shape.width; k++) {
            peak = larger(peak, fabs(x[k]));
            if (filter->fixed)
                x[k] = as_held(x[k], filter->setup.format.input);
            energy += x[k] * x[k];
            left += leaving[k] * leaving[k];
        }
        double line_energy = larger(levels.line_energy + (energy - left), 0);
        double size = larger(fabs(*d), fabs(d[shape.parts - 1]));
        double reach = larger(size, fabs(*d - emphasis * levels.last_desired));
        if (peak > limits.input || reach > limits.desired || line_energy > limits.line_energy) {
            *needed = (adaline_filter_limits){peak, reach, line_energy};
            break;
        }
        if (filter->fixed) {
            filter->tally.clamped += larger(peak * scales.input, size * scales.desired) > 32768;
            reach = has_levels(filter) ? 0 : reach;
        }
        levels.input_peak = larger(levels.input_peak, peak);
        levels.desired_peak = larger(levels.desired_peak, reach);
        levels.last_desired = *d;
        levels.input_energy += energy;
        levels.line_energy = line_energy;
        levels.line_peak = larger(levels.line_peak, line_energy);
        heard += peak != 0;
        dwarfed += (peak != 0) & (peak * scales.input < 4);
        adaline_filter_pack(filter, shape, scales, i, x, d);
    }
    levels.heard += (double)heard;
    filter->levels = levels;
    filter->tally.dwarfed += filter->direct ? 0 : dwarfed;
    return i;
}

/* The error is taken from the unrounded target, so a wanted signal keeps all its bits. Where the
 * run stands for a design with no host, it is the core's own. */
G_ALWAYS_INLINE static inline void score(adaline_filter *filter, adaline_filter_shape shape,
                                         const double *outputs, double *errors, size_t count) {
    const double step = 1 / adaline_filter_net_scale(filter);
    const bool clamps = filter->fixed || filter->direct, modulus = keeps_modulus(filter);
    const double least = clamps ? INT16_MIN * step : -INFINITY;
    const double most = clamps ? INT16_MAX * step : INFINITY;
    adaline_filter_levels levels = filter->levels;
    for (size_t i = 0; i < count; i++, outputs += shape.parts, errors += shape.parts) {
        const uint64_t at = filter->position + i;
        const double *target = &AT(filter, desired, at - filter->design.delay);
        double decision[2];
        if (filter->deciding || filter->design.blind) {
            adaline_filter_slice(filter, outputs, target, decision);
            target = decision;
        }
        for (size_t part = 0; part < shape.parts; part++) {
            double error = CLAMP(target[part], least, most) - outputs[part];
            (&AT(filter, errors, at))[part] = errors[part] = error = CLAMP(error, least, most);
            if (filter->design.feedback)
                (&AT(filter, symbols, at))[part] = modulus ? 0 : target[part];
            levels.desired_energy += target[part] * target[part];
            levels.recent_desired += target[part] * target[part];
            levels.error_energy += error * error;
            levels.recent_error += error * error;
        }
    }
    levels.recent_count += (double)count;
    filter->levels = levels;
    if (!is_governed(filter))
        filter->remembered = MIN(filter->remembered + count, FILTER_GUARD_MEMORY);
}

static void keep_recent(adaline_filter_tally *tally, size_t parts, const double *outputs,
                        const double *errors, size_t count) {
    for (size_t age = MIN(count, ADALINE_RECENT); age > 0; age--) {
        size_t slot = (tally->samples - age) % ADALINE_RECENT, at = (count - age) * parts;
        tally->recent[slot].output[0] = outputs[at];
        tally->recent[slot].output[1] = parts == 2 ? outputs[at + 1] : 0;
        tally->recent[slot].error = errors[at];
    }
}

/* What came before a series began is no part of it: a predictor learns once that has left. */
static size_t until_line_is_full(const adaline_filter *filter) {
    const adaline_filter_design *design = &filter->design;
    uint64_t full = filter->predictor.began + design->taps + design->ahead - 1;
    bool waits =
        design->ahead && filter->method.primes_line && !filter->fixed && full > filter->position;
    return waits ? full - filter->position : 0;
}

static int run_chunk(adaline_filter *filter, const double *inputs, size_t count, double *outputs,
                     double *errors, adaline_error *error) {
    const adaline_filter_design *design = &filter->design;
    const size_t parts = filter->shape.parts;
    const bool frozen = filter->frozen || adaline_filter_keeps_taps(filter);
    bool learn = !frozen && !until_line_is_full(filter);
    for (size_t i = 0; filter->diverged_at && i < count * parts; i++)
        outputs[i] = 0;
    int status = filter->diverged_at ? ADALINE_OK
                                     : adaline_filter_send(filter, count, learn, outputs, error);
    if (!status && frozen && filter->design.ahead > 1)
        status = adaline_filter_renew_forecaster(filter, error);
    if (status)
        return status;
    /* What the error is taken from: the outputs, or their sound at the microphone. */
    double *effects = design->secondary ? filter->chunk.targets : outputs;
    if (design->secondary)
        adaline_filter_play(filter, outputs, effects, count);
    SHAPED(score, filter, effects, errors, count);
    if (design->ahead) {
        adaline_filter_predict(filter, inputs, outputs, errors, count);
    } else {
        adaline_curve_add(&filter->tally.curve, effects, errors, count, parts);
        adaline_filter_restore_offset(filter, outputs, errors, count);
        if (adaline_filter_judges_offsets(filter))
            adaline_curve_add(&filter->uncentred, effects, errors, count, parts);
    }
    filter->position += count;
    filter->lessons += learn ? count : 0;
    /* The feedback line and the constant-modulus error leave no way to give the core these steps
     * again. */
    filter->waiting = learn && !design->feedback && !keeps_modulus(filter)
                          ? MIN(filter->waiting + count, design->update_delay)
                          : 0;
    filter->tally.samples += count;
    filter->tally.learned += learn ? count : 0;
    keep_recent(&filter->tally, parts, effects, errors, count);
    return ADALINE_OK;
}

/* The samples that the core can take before the host must act. A reading that a sample brings on by
 * its size comes after it, and so tells no forecast. */
static size_t until_pause(const adaline_filter *filter) {
    size_t count = MIN(chunk_room(filter), MAX(adaline_filter_until_reading(filter), 1));
    if (until_line_is_full(filter))
        count = MIN(count, until_line_is_full(filter));
    if (filter->design.secondary) /* later errors would depend on these samples' outputs */
        count = MIN(count, filter->loop.silent_taps + 1);
    return MIN(count, adaline_filter_until_stage(filter));
}

/* Runs samples that are in the rings, and changes the scale between them where it must. */
static int run_span(adaline_filter *filter, const double *inputs, size_t count, double *outputs,
                    double *errors, adaline_error *error) {
    const size_t parts = filter->shape.parts;
    int status = ADALINE_OK;
    for (size_t done = 0; !status && done < count;) {
        size_t span = MIN(count - done, until_pause(filter));
        adaline_filter_limits needed = {0, 0, 0};
        size_t admitted = SHAPED(admit, filter, span, &needed);
        adaline_filter_weigh_references(filter, filter->position, admitted);
        if (admitted > 0)
            status = run_chunk(filter, inputs + done, admitted, outputs + done * parts,
                               errors + done * parts, error);
        done += admitted;
        if (!status && admitted < span)
            status = adaline_filter_widen(filter, needed, error);
        else if (!status && adaline_filter_until_reading(filter) == 0)
            status = adaline_filter_read_taps(filter, error);
        if (!status && is_blind(filter))
            status = adaline_filter_follow_blind(filter, error);
    }
    return status;
}

int adaline_filter_run(adaline_filter *filter, const double *inputs, const double *desired,
                       size_t count, double *outputs, double *errors, adaline_error *error) {
    const size_t parts = filter->shape.parts;
    int status = ADALINE_OK;
    if (filter->opening && !filter->deciding)
        adaline_opening_add(filter->opening, inputs, desired, count);
    for (size_t done = 0, span; !status && done < count; done += span) {
        const double *x = inputs + done * filter->shape.width;
        span = MIN(count - done, adaline_filter_until_choice(filter));
        span = adaline_filter_centre(filter, x, filter->design.ahead ? x : desired + done * parts,
                                     span);
        adaline_filter_derive_targets(filter, span);
        adaline_filter_derive_inputs(filter, filter->position, span);
        status = run_span(filter, x, span, outputs + done * parts, errors + done * parts, error);
        if (!status)
            status = adaline_filter_choose_changes(filter, error);
        if (!status)
            status = adaline_filter_forget_step(filter, error);
    }
    return status;
}
