/* A filter's vectors are a record of the program's own run: what it read, and what it sent. */
#include "host/export/filter.h"

#include <inttypes.h>
#include <math.h>

enum { MOST_SAMPLES = 1 << 22 };
enum { MOST_READINGS = ADALINE_MAX_WIDTH + 2 }; /* in one sample */

typedef struct {
    adaline_backend backend;
    adaline_design *design;
    adaline_filter *filter;
    int fraction_bits;
    GString *wide_outputs; /* or NULL */
    GArray *heard; /* the block's targets, which for filtered-x are a simulated microphone's */
} recorder;

static int record_samples(adaline_backend *self, const adaline_data *data, const adaline_pass *pass,
                          const adaline_answers *answers, adaline_error *error) {
    recorder *with = (recorder *)self;
    adaline_design *design = with->design;
    const size_t width = adaline_sample_width(&design->settings);
    /* The samples of one call are all of one stage. */
    if (adaline_filter_design_of(with->filter)->blind)
        adaline_ref_write(design->ref, ADALINE_REG_SYMBOLS,
                          adaline_filter_setup(with->filter)->settings.reg[ADALINE_REG_SYMBOLS],
                          NULL);
    for (size_t i = 0; i < pass->count; i++) {
        adaline_vectors_add_sample(design, &data->raw.inputs[i * width], data->raw.targets[i],
                                   pass->learn);
    }
    g_array_append_vals(with->heard, data->raw.targets, (guint)pass->count);
    return self->inner->run(self->inner, data, pass, answers, error);
}

/* A sample past the reading's range does no harm if the filter would clamp it anyway. */
static int to_reading(const recorder *with, double value, int bits, double offset, int64_t *reading,
                      adaline_error *error) {
    const double most = with->design->reading_bits == 64 ? 0x1p62 : INT32_MAX;
    const int finest = adaline_finest_reading(with->filter);
    *reading = (int64_t)CLAMP(floor(ldexp(value, with->fraction_bits)), -most - 1, most);
    double wanted = adaline_nearest_step(value, bits);
    double held = adaline_nearest_step(ldexp((double)*reading, -with->fraction_bits), bits);
    if (held == wanted ||
        (adaline_filter_design_of(with->filter)->changes != ADALINE_YES &&
         adaline_quantise(held - offset, bits) == adaline_quantise(wanted - offset, bits)))
        return ADALINE_OK;
    if (fabs((double)*reading) >= most)
        return adaline_fail(error, ADALINE_EINPUT,
                            "the sample %.10g is too large for a reading; save the filter after "
                            "samples of that size",
                            value);
    return adaline_fail(error, ADALINE_EINPUT,
                        "a reading with %d fraction bits cannot hold the sample %.10g; "
                        "try --fraction-bits %d",
                        with->fraction_bits, value, finest);
}

static int record_readings(const recorder *with, const adaline_filter_block *block, size_t i,
                           adaline_error *error) {
    const adaline_filter_design *plan = adaline_filter_design_of(with->filter);
    const adaline_filter_shape shape = adaline_filter_shape_of(plan);
    const adaline_format format = adaline_filter_setup(with->filter)->format;
    double offsets[MOST_READINGS], heard;
    adaline_filter_offsets_of(with->filter, offsets, offsets + shape.width);
    const double *inputs = block->inputs + i * shape.width;
    const double *desired = plan->ahead ? inputs : block->desired + i * shape.parts;
    if (plan->secondary) {
        heard = ldexp(g_array_index(with->heard, int16_t, i), -format.net) + offsets[shape.width];
        desired = &heard;
    }
    int64_t readings[MOST_READINGS];
    for (size_t k = 0; k < shape.width + shape.parts; k++)
        if (k < shape.width
                ? to_reading(with, inputs[k], adaline_filter_input_bits(with->filter, k),
                             offsets[k], &readings[k], error)
                : to_reading(with, desired[k - shape.width], format.net, offsets[k], &readings[k],
                             error))
            return ADALINE_EINPUT;
    adaline_vectors_add_beat(with->design, 1, readings,
                             plan->ahead ? 1 : shape.width + shape.parts);
    return ADALINE_OK;
}

static int record_block(void *context, const adaline_filter_block *block, adaline_error *error) {
    const recorder *with = context;
    if (with->design->samples > MOST_SAMPLES)
        return adaline_fail(error, ADALINE_EINPUT, "the vectors are limited to %d samples",
                            MOST_SAMPLES);
    for (size_t i = 0; i < block->count; i++)
        if (record_readings(with, block, i, error))
            return ADALINE_EINPUT;
    g_array_set_size(with->heard, 0);
    const int bits = adaline_filter_setup(with->filter)->format.net;
    for (size_t i = 0;
         with->wide_outputs && i < block->count * adaline_parts(&with->design->settings); i++)
        g_string_append_printf(with->wide_outputs, "%016" PRIx64 "\n",
                               (uint64_t)llround(ldexp(block->outputs[i], bits)));
    return ADALINE_OK;
}

int adaline_filter_vectors(adaline_design *design, adaline_filter *filter,
                           const adaline_filter_job *job, int fraction_bits, adaline_error *error) {
    adaline_backend *host = NULL;
    int status = adaline_backend_open_host(&host, false, error);
    if (status)
        return status;
    g_autoptr(GArray) heard = g_array_new(FALSE, FALSE, sizeof(int16_t));
    recorder with = {adaline_backend_wrapping(host, (adaline_backend){.run = record_samples}),
                     design,
                     filter,
                     fraction_bits,
                     NULL,
                     heard};
    adaline_vectors_begin(design);
    if (adaline_has_wide_output(filter))
        with.wide_outputs = adaline_bundle_file(design->bundle, "_outputs.hex");

    adaline_filter_note_source(filter, job->signals);
    status = adaline_filter_start(filter, &with.backend, error);
    adaline_filter_job recorded = *job;
    recorded.observe = record_block;
    recorded.context = &with;
    if (!status)
        status = adaline_filter_job_run(&recorded, filter, error);
    adaline_backend_close(host);
    return status;
}
