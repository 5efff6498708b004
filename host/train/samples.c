#include "host/train/samples.h"

#include <math.h>
#include <string.h>

static int round_values(const double *values, size_t count, int bits, bool strict, int16_t *rounded,
                        adaline_error *error) {
    double largest = adaline_largest_magnitude(values, count);
    if (strict && !(ldexp(largest, bits) <= INT16_MAX))
        return adaline_fail(error, ADALINE_EINPUT,
                            "a value of size %g is more than this unscaled model's format holds "
                            "(%g); use `backend` float",
                            largest, ldexp(INT16_MAX, -bits));
    for (size_t i = 0; i < count; i++)
        rounded[i] = adaline_quantise(values[i], bits);
    return ADALINE_OK;
}

static int round_rows(adaline_sample_set *set, const adaline_dataset *rows, adaline_format format,
                      bool strict, adaline_error *error) {
    size_t inputs = rows->count * rows->width, targets = rows->count * adaline_target_count(rows);
    if (!(set->inputs = g_try_new(int16_t, inputs)))
        return adaline_fail(error, ADALINE_ENOMEM, "no memory for the rows");
    set->data.raw.inputs = set->inputs;
    int status = round_values(rows->real_inputs, inputs, format.input, strict, set->inputs, error);
    if (status || !set->data.targets)
        return status;
    set->data.raw.targets = set->targets = g_new(int16_t, targets);
    return round_values(rows->real_targets, targets, format.net, strict, set->targets, error);
}

static int append_targets(adaline_sample_set *set, const adaline_dataset *rows, size_t targets,
                          adaline_error *error) {
    adaline_samples *raw = &set->data.raw;
    size_t width = rows->width + targets;
    int16_t *samples = g_try_new0(int16_t, (rows->count * width));
    if (!samples)
        return adaline_fail(error, ADALINE_ENOMEM, "no memory for the rows");
    for (size_t row = 0; row < rows->count; row++) {
        memcpy(samples + row * width,
               rows->packed ? adaline_dataset_row(rows, row) : raw->inputs + row * rows->width,
               rows->width * sizeof *samples);
        if (raw->targets)
            memcpy(samples + row * width + rows->width, raw->targets + row * targets,
                   targets * sizeof *samples);
    }
    g_free(set->inputs);
    raw->inputs = set->inputs = samples;
    set->data.packed = NULL;
    return ADALINE_OK;
}

int adaline_samples_prepare(adaline_sample_set *set, const adaline_dataset *rows,
                            const adaline_setup *setup, bool unscaled, bool strict,
                            adaline_error *error) {
    *set = (adaline_sample_set){.data = {.raw = {rows->inputs, rows->targets, rows->count},
                                         .inputs = rows->real_inputs,
                                         .targets = rows->classes ? NULL : rows->real_targets,
                                         .packed = rows->packed}};
    size_t trailing = adaline_trailing_targets(&setup->settings);
    int status = unscaled ? round_rows(set, rows, setup->format, strict, error) : ADALINE_OK;
    return status || !trailing ? status : append_targets(set, rows, trailing, error);
}

/* A weight lies between two powers of two. Each row takes the larger whenever its class has fallen
 * behind, so that the total is right to within one row. */
void adaline_samples_balance(adaline_sample_set *set, const adaline_dataset *rows,
                             const double *class_weights) {
    g_autofree double *owed = g_new0(double, rows->classes);
    set->data.raw.targets = set->targets = g_new(int16_t, rows->count);
    for (size_t row = 0; row < rows->count; row++) {
        int class = rows->targets[row], halvings = -ilogb(class_weights[class]);
        owed[class] += class_weights[class];
        halvings -= halvings > 0 && owed[class] > ldexp(1.5, -halvings);
        owed[class] -= ldexp(1, -halvings);
        set->targets[row] = (int16_t)(class | halvings << ADALINE_CLASS_BITS);
    }
}

int adaline_nearest_halvings(double class_weight) {
    return -ilogb(class_weight * M_SQRT2);
}

void adaline_samples_free(adaline_sample_set *set) {
    g_free(set->inputs);
    g_free(set->targets);
}

double *adaline_balancing_weights(const adaline_dataset *rows) {
    g_autofree size_t *sizes = adaline_class_sizes(rows);
    double *weights = g_new(double, rows->classes);
    size_t smallest = rows->count;
    for (size_t k = 0; k < rows->classes; k++)
        smallest = sizes[k] ? MIN(smallest, sizes[k]) : smallest;
    for (size_t k = 0; k < rows->classes; k++)
        weights[k] = fmax((double)smallest / (double)MAX(sizes[k], smallest),
                          ldexp(1, -ADALINE_MOST_HALVINGS));
    return weights;
}
