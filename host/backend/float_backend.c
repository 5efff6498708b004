#include "host/backend/backend.h"
#include "host/float/map.h"
#include "host/float/vector_filter.h"
#include "model/vector.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    adaline_backend base;
    adaline_float core;
} float_backend;

static adaline_float *core_of(adaline_backend *self) {
    return &((float_backend *)self)->core;
}

static size_t weight_bytes(adaline_backend *self) {
    return adaline_weight_count(&core_of(self)->setup.settings) * sizeof(double);
}

static int configure(adaline_backend *self, const adaline_setup *setup, adaline_error *error) {
    return adaline_float_configure(core_of(self), setup, error);
}

static int tune(adaline_backend *self, const adaline_setup *setup, adaline_error *error) {
    (void)error;
    core_of(self)->setup = *setup;
    return ADALINE_OK;
}

static int write_weights(adaline_backend *self, const double *weights, adaline_error *error) {
    (void)error;
    memcpy(core_of(self)->weights, weights, weight_bytes(self));
    return ADALINE_OK;
}

static int read_weights(adaline_backend *self, double *weights, adaline_error *error) {
    (void)error;
    memcpy(weights, core_of(self)->weights, weight_bytes(self));
    return ADALINE_OK;
}

static int keep(adaline_backend *self, const adaline_samples *samples, adaline_error *error) {
    (void)self, (void)samples, (void)error;
    return ADALINE_OK;
}

/* Puts a sample's real inputs in the first layer, and its real targets in `values`. */
static void load_sample(adaline_float *core, const adaline_data *data, size_t at, double *values) {
    const adaline_settings *settings = &core->setup.settings;
    size_t width = settings->reg[ADALINE_REG_INPUTS], trailing = adaline_trailing_targets(settings);
    size_t start = at * (width + trailing);
    double scale = ldexp(1, -core->setup.format.input);
    for (size_t i = 0; i < width; i++)
        core->layers[0].inputs[i] =
            data->inputs ? data->inputs[at * width + i] : data->raw.inputs[start + i] * scale;
    for (size_t n = 0; n < trailing; n++)
        values[n] = data->targets
                        ? data->targets[at * trailing + n]
                        : ldexp(data->raw.inputs[start + width + n], -core->setup.format.net);
}

static int16_t vector_step(adaline_float *core, const adaline_data *data, size_t at, bool learn,
                           double *outputs) {
    const adaline_settings *settings = &core->setup.settings;
    adaline_format format = core->setup.format;
    size_t width = adaline_entering_values(settings), parts = adaline_parts(settings);
    const int16_t *raw = data->raw.inputs + at * adaline_sample_width(settings);
    double inputs[ADALINE_MAX_ENTERING] = {0}, target[2] = {0};
    for (size_t i = 0; i < width; i++)
        inputs[i] = data->inputs ? data->inputs[at * width + i] : ldexp(raw[i], -format.input);
    for (size_t part = 0; part < parts; part++) {
        int word = part ? raw[width] : data->raw.targets ? data->raw.targets[at] : 0;
        target[part] = data->targets ? data->targets[at * parts + part] : ldexp(word, -format.net);
    }
    return adaline_quantise(adaline_float_vector_step(core, inputs, target, learn, outputs),
                            format.net);
}

static int16_t step(adaline_float *core, const adaline_data *data, size_t at, bool learn) {
    adaline_format format = core->setup.format;
    int16_t raw_target = (int16_t)(data->raw.targets ? data->raw.targets[at] : 0);
    double values[ADALINE_MAX_TARGETS];
    values[0] = data->targets ? data->targets[at] : ldexp(raw_target, -format.net);

    if (adaline_is_filter(&core->setup.settings)) {
        double input = data->inputs ? data->inputs[at] : ldexp(data->raw.inputs[at], -format.input);
        return adaline_quantise(adaline_float_filter_step(core, input, values[0], learn),
                                format.net);
    }
    load_sample(core, data, at, values);
    if (adaline_is_unsupervised(&core->setup.settings))
        return (int16_t)adaline_float_map_step(core, learn);
    return (int16_t)adaline_float_network_step(core, (uint16_t)raw_target, values, learn);
}

static int run(adaline_backend *self, const adaline_data *data, const adaline_pass *pass,
               const adaline_answers *answers, adaline_error *error) {
    (void)error;
    adaline_float *core = core_of(self);
    const adaline_float_layer *last =
        &core->layers[core->setup.settings.reg[ADALINE_REG_LAYERS] - 1];
    size_t outputs = adaline_output_count(&core->setup.settings);
    adaline_answers to = answers ? *answers : (adaline_answers){0};
    core->decay_count = adaline_decay_count(data, &core->setup.settings);
    double parts[2];
    const double *answer = core->vector ? parts : last->outputs;
    for (size_t k = 0; k < pass->count; k++) {
        size_t at = (pass->first + k * pass->stride) % data->raw.count;
        int16_t verdict = (int16_t)(core->vector ? vector_step(core, data, at, pass->learn, parts)
                                                 : step(core, data, at, pass->learn));
        if (to.raw.verdicts)
            to.raw.verdicts[k] = verdict;
        for (size_t n = 0; to.raw.outputs && n < outputs; n++)
            to.raw.outputs[k * outputs + n] = adaline_quantise(answer[n], core->setup.format.net);
        if (to.outputs)
            memcpy(to.outputs + k * outputs, answer, outputs * sizeof(double));
    }
    return ADALINE_OK;
}

static int counters(adaline_backend *self, adaline_counters *totals, adaline_error *error) {
    (void)error;
    *totals = (adaline_counters){.saturations = core_of(self)->turned_away,
                                 .updates = core_of(self)->updates};
    return ADALINE_OK;
}

static int read_governor(adaline_backend *self, double *variables, double *line,
                         adaline_error *error) {
    (void)error;
    const adaline_float *core = core_of(self);
    memcpy(variables, core->governor, sizeof core->governor);
    memcpy(line, core->layers[0].inputs, core->layers[0].length * sizeof *line);
    return ADALINE_OK;
}

static int write_governor(adaline_backend *self, const double *variables, adaline_error *error) {
    (void)error;
    memcpy(core_of(self)->governor, variables, sizeof core_of(self)->governor);
    return ADALINE_OK;
}

static void close_backend(adaline_backend *self) {
    adaline_float_free(core_of(self));
    free(self);
}

adaline_backend *adaline_backend_float(void) {
    float_backend *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    self->base = (adaline_backend){
        configure,     tune,          write_weights,  read_weights,    keep, run, counters,
        close_backend, read_governor, write_governor, .is_float = true};
    return &self->base;
}
