#include "host/train/trace.h"

#include "host/train/judge.h"
#include "host/train/order.h"
#include "host/train/predict.h"
#include "host/train/units/survey.h"
#include "model/unsupervised.h"

#include <math.h>
#include <string.h>

struct adaline_tracer {
    const adaline_job *job;
    adaline_backend *twin;   /* takes the steps again, one at a time */
    adaline_backend *linear; /* gives the nets that an output activation hides */
    size_t neurons, weight_count;
    int16_t *raw, verdict;
    double *row_numbers, *inputs, *nets, *units, *outputs, *targets, *weights, *reached;
};

int adaline_tracer_create(adaline_tracer **tracer, const adaline_job *job) {
    const adaline_settings *settings = &job->learned->setup.settings;
    const adaline_dataset *rows = job->rows;
    size_t neurons = adaline_layer_neurons(settings, SETTING(LAYERS) - 1U),
           weights = adaline_weight_count(settings);
    adaline_tracer *self = *tracer = g_new(adaline_tracer, 1);
    *self = (adaline_tracer){
        .job = job,
        .neurons = neurons,
        .weight_count = weights,
        .raw = g_new0(int16_t, neurons),
        .row_numbers = g_new(double, rows->count),
        .inputs = g_new0(double, rows->width),
        .nets = g_new0(double, neurons),
        .units = g_new0(double, neurons),
        .outputs = g_new0(double, neurons),
        .targets = g_new0(double, neurons),
        .weights = g_memdup2(job->learned->weights, weights * sizeof(double)),
        .reached = g_new(double, weights),
    };
    for (size_t row = 0; row < rows->count; row++)
        self->row_numbers[row] = (double)row;
    if (!job->learned->method.in_file_order)
        adaline_shuffle_rows(&(adaline_dataset){rows->count, .real_targets = self->row_numbers},
                             job->learned->seed, false);
    int status = adaline_open_twin(&self->linear, job);
    if (!status)
        status = adaline_open_twin(&self->twin, job);
    return status ? status
                  : adaline_load(self->twin, &job->learned->setup, self->weights, job->error);
}

void adaline_tracer_destroy(adaline_tracer *tracer) {
    if (!tracer)
        return;
    adaline_backend_close(tracer->twin);
    adaline_backend_close(tracer->linear);
    void *parts[] = {
        tracer->raw,     tracer->row_numbers, tracer->inputs,  tracer->nets,    tracer->units,
        tracer->outputs, tracer->targets,     tracer->weights, tracer->reached, tracer};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        g_free(parts[i]);
}

static int run_one(adaline_tracer *self, adaline_backend *backend, const adaline_data *data,
                   size_t row, bool learn, double *outputs) {
    const adaline_job *job = self->job;
    size_t count = adaline_output_count(&job->learned->setup.settings);
    int status =
        adaline_run_rows(backend, data, &(adaline_pass){row, 1, 1, learn}, count,
                         &(adaline_answers){{self->raw, &self->verdict}, outputs}, job->error);
    for (size_t n = 0; !backend->is_float && n < count; n++)
        outputs[n] = ldexp(self->raw[n], -job->learned->setup.format.net);
    return status;
}

static int find_hidden_nets(adaline_tracer *self, const adaline_data *data, size_t row) {
    adaline_setup setup = self->job->learned->setup;
    setup.settings.reg[ADALINE_REG_OUTPUT_ACTIVATION] = ADALINE_ACTIVATION_LINEAR;
    int status = adaline_load(self->linear, &setup, self->weights, self->job->error);
    return status ? status : run_one(self, self->linear, data, row, false, self->nets);
}

/* The core outputs the nets of these rules; textbooks show the decision. */
static double decision(const adaline_job *job, double net) {
    double threshold = job->learned->setup.threshold;
    if (adaline_error_of(job) == ADALINE_ERROR_MARGIN)
        return (net > threshold) - (net < -threshold);
    if (adaline_backpropagates(job) || adaline_has_margin(job) || job->rows->classes == 0)
        return net;
    return net >= 0 ? 1 : -1;
}

static void find_inputs(adaline_tracer *self, const adaline_data *data, size_t row) {
    const adaline_job *job = self->job;
    size_t width = job->rows->width;
    const int16_t *raw =
        data->packed ? adaline_dataset_row(job->rows, row)
                     : data->raw.inputs + row * adaline_sample_width(&job->learned->setup.settings);
    for (size_t i = 0; i < width; i++)
        self->inputs[i] = job->backend->is_float && data->inputs
                              ? data->inputs[row * width + i]
                              : ldexp(raw[i], -job->learned->setup.format.input);
}

static int take_unit_step(adaline_tracer *self, const adaline_data *data, size_t row,
                          adaline_trace_step *step) {
    const adaline_job *job = self->job;
    size_t width = job->rows->width;
    bool art = adaline_is_art(&job->learned->setup.settings);
    for (size_t unit = 0; !art && unit < self->neurons; unit++)
        self->nets[unit] =
            adaline_squared_distance(self->inputs, self->weights + unit * width, width);
    double distance = 0;
    int status = run_one(self, self->twin, data, row, true, &distance);
    if (!status)
        status = self->twin->read_weights(self->twin, self->weights, job->error);
    size_t winner = self->verdict & ADALINE_VERDICT_UNIT;
    bool blank = adaline_is_blank(job->learned, job->rows, row);
    self->outputs[0] = blank || self->verdict & ADALINE_VERDICT_FULL ? 0 : (double)winner + 1;
    if (art) /* the share of the ones that it has, or the cosine; to the core's precision */
        self->nets[0] = round(1e3 * fmax(0, adaline_error_of(job) == ADALINE_ERROR_OVERLAP
                                                ? 1 - distance
                                                : 1 - distance * distance / 2)) /
                        1e3;
    step->neurons = art ? 1 : self->neurons;
    step->output_count = 1;
    step->units = step->targets = NULL;
    return status;
}

static int take_taught_step(adaline_tracer *self, const adaline_data *data, size_t row) {
    const adaline_job *job = self->job;
    bool linear = SETTING(OUTPUT_ACTIVATION) == ADALINE_ACTIVATION_LINEAR;
    int status = linear ? ADALINE_OK : find_hidden_nets(self, data, row);
    if (!status)
        status = run_one(self, self->twin, data, row, true, linear ? self->nets : self->units);
    if (!status)
        status = self->twin->read_weights(self->twin, self->weights, job->error);
    if (status)
        return status;

    size_t group = SETTING(GROUP);
    for (size_t n = 0; n < self->neurons; n++) {
        if (linear)
            self->units[n] = decision(job, self->nets[n]);
        /* Over a group of decisions, the largest is their OR. */
        self->outputs[n / group] =
            n % group ? fmax(self->outputs[n / group], self->units[n]) : self->units[n];
        self->targets[n / group] = adaline_neuron_target(job, row, n);
    }
    return ADALINE_OK;
}

static int show_step(adaline_tracer *self, const adaline_data *data, size_t row, uint32_t epoch) {
    const adaline_job *job = self->job;
    size_t group = SETTING(GROUP);
    adaline_trace_step step = {
        .epoch = epoch,
        .row = (size_t)self->row_numbers[row],
        .inputs = self->inputs,
        .nets = self->nets,
        .units = group > 1 ? self->units : NULL,
        .outputs = self->outputs,
        .targets = self->targets,
        .weights = self->weights,
        .input_count = job->rows->width,
        .neurons = self->neurons,
        .output_count = self->neurons / group,
        .weight_count = self->weight_count,
    };
    find_inputs(self, data, row);
    int status = adaline_has_no_teacher(job) ? take_unit_step(self, data, row, &step)
                                             : take_taught_step(self, data, row);
    if (!status)
        job->options->trace(&step, job->options->context);
    return status;
}

int adaline_tracer_tune(adaline_tracer *self, const adaline_setup *setup) {
    return self->twin->tune(self->twin, setup, self->job->error);
}

int adaline_tracer_follow(adaline_tracer *self, const adaline_data *data, const adaline_pass *part,
                          uint32_t epoch) {
    const adaline_job *job = self->job;
    int status = job->backend->read_weights(job->backend, self->reached, job->error);
    adaline_data next = *data;
    for (size_t k = 0; !status && k < part->count; k++, next.numbered_from++)
        status = show_step(self, &next, (part->first + k * part->stride) % data->raw.count, epoch);
    if (!status && memcmp(self->reached, self->weights, self->weight_count * sizeof(double)) != 0)
        return adaline_fail(job->error, ADALINE_EMISMATCH,
                            "the hardware's weights differ from those of the trace's last line; "
                            "`compare` finds the first sample at which they part");
    return status;
}
