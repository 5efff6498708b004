#include "host/train/weights.h"
#include "host/train/order.h"

#include <math.h>
#include <string.h>

static int parse_row(const adaline_job *job, const char **text, size_t row, double *weights,
                     size_t length) {
    size_t count = 0;
    for (bool more = true; more; count++) {
        char *end;
        double value = g_ascii_strtod(*text, &end);
        const char *after = end + strspn(end, " \t\r\n");
        if (end == *text || !isfinite(value) || !strchr(",;", *after))
            return adaline_fail(job->error, ADALINE_EUSAGE,
                                "`init`: '%.*s' in row %zu is not a number",
                                (int)strcspn(*text, ",;"), *text, row);
        if (count < length)
            weights[count] = value;
        more = *after == ',';
        *text = after + (*after != '\0');
    }
    if (count != length)
        return adaline_fail(job->error, ADALINE_EUSAGE,
                            "`init`: row %zu has %zu numbers, and needs %zu: one an input%s", row,
                            count, length, adaline_has_no_teacher(job) ? "" : ", then the bias");
    return ADALINE_OK;
}

static int parse(const adaline_job *job, const char *text) {
    const adaline_settings *settings = &job->learned->setup.settings;
    double *weights = job->learned->weights;
    size_t rows = 0;
    bool too_few = false;
    for (size_t l = 0; l < SETTING(LAYERS); l++)
        for (size_t n = 0; n < adaline_layer_neurons(settings, l); n++) {
            size_t length = adaline_row_length(settings, l);
            rows++;
            too_few |= *text == '\0';
            int status = too_few ? ADALINE_OK : parse_row(job, &text, rows, weights, length);
            if (status)
                return status;
            weights += length;
        }
    if (too_few || text[strspn(text, " \t\r\n")] != '\0')
        return adaline_fail(job->error, ADALINE_EUSAGE,
                            "`init` needs %zu row%s, one a neuron, with ';' between them", rows,
                            adaline_plural(rows));
    return ADALINE_OK;
}

/* Units that start alike would stay alike, so all start at random but a lone learning layer. A
 * hidden unit's net starts with a spread of about 1, where its activation bends. */
static double starting_range(const adaline_job *job, size_t layer) {
    double inputs = (double)adaline_row_length(&job->learned->setup.settings, layer) - 1;
    if (adaline_error_of(job) == ADALINE_ERROR_MADALINE)
        return 0.25 / sqrt(inputs);
    /* The squared error is flat where an activation levels off, so books start well short of it. */
    if (adaline_error_of(job) == ADALINE_ERROR_SLOPED)
        return fmin(1, sqrt(3 / (layer == 0 ? job->mean_energy : inputs)));
    if (layer + 1 == SETTING(LAYERS))
        return adaline_backpropagates(job) ? 1 / sqrt(inputs) : 0;
    int activation = SETTING(HIDDEN_ACTIVATION);
    double range = sqrt(3 / (layer == 0 ? job->mean_energy : inputs));
    if (activation == ADALINE_ACTIVATION_SIGMOID && layer > 0)
        return 4 * range;
    return activation == ADALINE_ACTIVATION_SIGMOID || activation == ADALINE_ACTIVATION_BIPOLAR
               ? 2 * range
               : range;
}

static void randomise(const adaline_job *job) {
    const adaline_settings *settings = &job->learned->setup.settings;
    size_t at = 0, first = job->learned->choice.start * adaline_weight_count(settings);
    for (size_t l = 0; l < SETTING(LAYERS); l++) {
        double range = starting_range(job, l);
        size_t end = at + adaline_layer_neurons(settings, l) * adaline_row_length(settings, l);
        for (; range > 0 && at < end; at++) {
            uint64_t bits =
                adaline_random(job->learned->seed, ADALINE_WEIGHT_STREAM, first + at) >> 32;
            double uniform = ldexp((double)bits, -31) - 1;
            /* On the fixed-point grid, so that every backend starts from the same numbers. */
            job->learned->weights[at] = ldexp(round(ldexp(range * uniform, 12)), -12);
        }
        at = end;
    }
}

int adaline_plan_weights(adaline_job *job) {
    size_t count = adaline_weight_count(&job->learned->setup.settings);
    job->learned->weights = g_new0(double, count);
    if (job->options->init)
        return parse(job, job->options->init);
    if (job->options->resume)
        memcpy(job->learned->weights, job->options->resume->weights, count * sizeof(double));
    else
        randomise(job);
    return ADALINE_OK;
}
