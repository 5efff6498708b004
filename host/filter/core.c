/* Traffic with the backend: samples, and the state of "Carrying on" in docs/arithmetic.md. */
#include "host/filter/pack.h"
#include "model/governor.h"
#include "model/rules.h"

#include <glib.h>
#include <math.h>
#include <string.h>

/* Two of the plain guard's time constants: enough for it to carry over a change of scale. */
enum { RELOADED_ERRORS = 128 };

static const double silence[ADALINE_MAX_WIDTH];

int adaline_filter_send(adaline_filter *filter, size_t count, bool learn, double *outputs,
                        adaline_error *error) {
    const size_t values = count * filter->shape.parts;
    /* Frozen samples are numbered, but bring the next decay no closer. */
    adaline_data data = {{filter->chunk.raw_inputs, filter->chunk.raw_targets, count},
                         filter->chunk.inputs,
                         filter->chunk.targets,
                         .numbered_from = filter->tally.samples,
                         .epoch_start = filter->lessons - filter->tally.samples};
    adaline_pass pass = {.stride = 1, .count = count, .learn = learn};
    adaline_answers answers = {{filter->chunk.raw_outputs, NULL}, outputs};
    filter->taps_stale |= learn;
    int status =
        filter->backend->run(filter->backend, &data, &pass, outputs ? &answers : NULL, error);
    if (status || !outputs)
        return status;
    const double step =
        ldexp(adaline_filter_output_step(filter), filter->is_float ? filter->setup.format.net : 0);
    for (size_t i = 0; i < values; i++)
        outputs[i] = (filter->is_float ? outputs[i] : filter->chunk.raw_outputs[i]) * step;
    return ADALINE_OK;
}

static int read_taps(adaline_filter *filter, adaline_error *error) {
    const adaline_format format = filter->setup.format;
    const size_t count = adaline_weight_count(&filter->setup.settings);
    const double gains[] = {adaline_filter_row_gain(filter, 0, format),
                            adaline_filter_row_gain(filter, 1, format)};
    g_autofree double *weights = g_new(double, count);
    int status = filter->backend->read_weights(filter->backend, weights, error);
    for (size_t i = 0; !status && i < count - filter->design.secondary; i++)
        filter->taps[i] = weights[i] / gains[i >= filter->shape.first_row];
    return status;
}

static int write_taps(adaline_filter *filter, adaline_error *error) {
    g_autofree double *weights = g_new(double, adaline_weight_count(&filter->setup.settings));
    adaline_filter_core_taps(filter, weights);
    return filter->backend->write_weights(filter->backend, weights, error);
}

int adaline_filter_fetch(adaline_filter *filter, adaline_error *error) {
    adaline_backend *backend = filter->backend;
    int status = filter->taps_stale ? read_taps(filter, error) : ADALINE_OK;
    filter->taps_stale = false;
    if (status || !is_governed(filter))
        return status;
    status =
        backend->read_governor(backend, filter->governor.variables, filter->governor.line, error);
    if (status)
        return status;
    /* A core that starts with these settings has the range and the caution that this one earned. */
    adaline_setup_shift(&filter->setup, (int)VARIABLE(filter, SHIFT));
    SETTING(&filter->setup, GUARD) = (uint16_t)(VARIABLE(filter, CAUTION) / 2);
    filter->governor.known = true;
    return ADALINE_OK;
}

int adaline_filter_count(adaline_filter *filter, bool tallied, adaline_error *error) {
    adaline_counters now;
    int status = filter->backend->counters(filter->backend, &now, error);
    if (status)
        return status;
    if (tallied) {
        filter->tally.counters.cycles += now.cycles - filter->counted.cycles;
        filter->tally.counters.saturations += now.saturations - filter->counted.saturations;
        filter->tally.counters.updates += now.updates - filter->counted.updates;
    }
    filter->counted = now;
    return ADALINE_OK;
}

static const double *past_inputs(const adaline_filter *filter, size_t age) {
    if (age > line_memory(filter))
        return silence;
    return is_governed(filter) ? &filter->governor.line[age - 1]
                               : &AT(filter, inputs, filter->position - age);
}

/* The last `delay` targets stay waiting in the core, and those before them fill the feedback line.
 * With zero taps its error is its target, so past errors rebuild the plain guard and the waiting
 * steps. A microphone's error reaches it one sample late. */
static const double *past_target(const adaline_filter *filter, size_t age) {
    const adaline_filter_design *design = &filter->design;
    if (age <= design->delay)
        return &AT(filter, desired, filter->position - age);
    age = age - design->delay + (design->secondary > 0);
    return age <= design->feedback     ? &AT(filter, symbols, filter->position - age)
           : age <= filter->remembered ? &AT(filter, errors, filter->position - age)
                                       : silence;
}

/* A core's delay line can only be written by passing samples through it. */
static int fill_line(adaline_filter *filter, adaline_error *error) {
    const adaline_filter_design *design = &filter->design;
    const adaline_filter_scales scales = adaline_filter_scales_of(filter);
    size_t age =
        MAX(line_memory(filter), design->delay + MAX(filter->remembered, design->feedback));
    if (!design->ahead) /* a predictor's line is not empty before the stream */
        age = MIN(age, filter->position + design->delay);
    int status = ADALINE_OK;
    while (!status && age > 0 && filter->position > 0) {
        const bool learn = age <= filter->waiting;
        size_t count = MIN(learn ? age : age - filter->waiting, chunk_room(filter));
        for (size_t i = 0; i < count; i++, age--)
            adaline_filter_pack(filter, filter->shape, scales, i, past_inputs(filter, age),
                                past_target(filter, age));
        status = adaline_filter_send(filter, count, learn, NULL, error);
    }
    return status;
}

/* The filtered line is made by the second row, and there the taps do not change the error. */
static int load_plain_state(adaline_filter *filter, adaline_error *error) {
    int status = filter->design.secondary ? write_taps(filter, error) : ADALINE_OK;
    if (!status)
        status = fill_line(filter, error);
    return status || SETTING(&filter->setup, TARGETS) == ADALINE_TARGETS_VALUE
               ? status
               : filter->backend->tune(filter->backend, &filter->setup, error);
}

/* From power-up the governor emphasises its first 128 samples, as suits audio. Other signals may be
 * a table of fewer rows than that, so they wait until it has judged them. */
static void start_unemphasised(adaline_filter *filter) {
    memset(filter->governor.variables, 0, sizeof filter->governor.variables);
    memset(filter->governor.line, 0, filter->design.taps * sizeof *filter->governor.line);
    VARIABLE(filter, FADE) = ADALINE_FULL_FADE;
    VARIABLE(filter, UNREST) = ADALINE_MOST_UNREST;
    VARIABLE(filter, CAUTION) = 2 * SETTING(&filter->setup, GUARD);
}

static int load_governor(adaline_filter *filter, adaline_error *error) {
    adaline_backend *backend = filter->backend;
    g_autofree int32_t *words = g_new(int32_t, 2 * filter->design.taps);
    /* The format suits the steady row, and the bold one may have strayed past it. */
    if (!filter->is_float && adaline_weights_to_raw(&filter->setup, filter->taps, words, NULL))
        adaline_filter_match_rows(filter);
    if (!filter->governor.known && (filter->direct || filter->fixed))
        return ADALINE_OK;
    if (!filter->governor.known)
        start_unemphasised(filter);
    VARIABLE(filter, SHIFT) = SETTING(&filter->setup, NET_SHIFT);
    /* With no emphasis and no offset, an input enters the line as it is. */
    const double transparent[ADALINE_GOVERNOR_VARIABLES] = {[ADALINE_GOVERNOR_SHIFT] =
                                                                VARIABLE(filter, SHIFT)};
    int status = backend->write_governor(backend, transparent, error);
    if (!status)
        status = fill_line(filter, error);
    return status ? status : backend->write_governor(backend, filter->governor.variables, error);
}

int adaline_filter_load_core(adaline_filter *filter, adaline_error *error) {
    adaline_backend *backend = filter->backend;
    adaline_setup training = filter->setup;
    SETTING(&training, TARGETS) = ADALINE_TARGETS_VALUE;
    int status = backend->configure(backend, &training, error);
    if (!status)
        status = (is_governed(filter) ? load_governor : load_plain_state)(filter, error);
    if (!status)
        status = write_taps(filter, error);
    return status ? status : adaline_filter_count(filter, false, error);
}

int adaline_filter_reload(adaline_filter *filter, adaline_setup setup, adaline_error *error) {
    if (setup.format.input != filter->setup.format.input ||
        setup.format.net != filter->setup.format.net ||
        setup.format.weight < filter->setup.format.weight)
        filter->levels.age = 0;
    filter->setup = setup;
    filter->remembered = MIN(filter->remembered, RELOADED_ERRORS);
    filter->tally.reloads++;
    int status = adaline_filter_count(filter, true, error);
    return status ? status : adaline_filter_load_core(filter, error);
}

/* A saved filter rebuilds the plain guard with one GUARD for all of its past errors, and the
 * waiting steps with one gain. */
int adaline_filter_retune(adaline_filter *filter, adaline_setup setup, adaline_error *error) {
    const adaline_setup *now = &filter->setup;
    if (SETTING(&setup, GUARD) != SETTING(now, GUARD) ||
        memcmp(&setup.format, &now->format, sizeof setup.format) != 0 ||
        (filter->waiting && !filter->fixed &&
         memcmp(&setup.settings, &now->settings, sizeof setup.settings) != 0))
        return adaline_filter_reload(filter, setup, error);
    filter->setup = setup;
    return filter->backend->tune(filter->backend, &setup, error);
}
