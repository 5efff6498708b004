#include "host/train/predict.h"
#include "host/train/samples.h"

#include <math.h>
#include <string.h>

enum { BATCH_OUTPUTS = 1 << 18 };

int adaline_load(adaline_backend *backend, const adaline_setup *setup, const double *weights,
                 adaline_error *error) {
    int status = backend->configure(backend, setup, error);
    return status ? status : backend->write_weights(backend, weights, error);
}

int adaline_visit_rows(adaline_backend *backend, const adaline_setup *setup, adaline_data data,
                       const adaline_pass *pass, bool want_outputs, adaline_row_visitor *visit,
                       void *context, adaline_error *error) {
    size_t width = adaline_output_count(&setup->settings), batch = BATCH_OUTPUTS / width;
    batch = batch < pass->count ? batch : pass->count;
    g_autofree double *outputs = g_new0(double, (batch * width));
    g_autofree int16_t *raw = g_new0(int16_t, (batch * width)), *verdicts = g_new0(int16_t, batch);
    adaline_answers answers = {{want_outputs && !backend->is_float ? raw : NULL, verdicts},
                               outputs};
    double scale = ldexp(1, -setup->format.net);

    int status = ADALINE_OK;
    for (size_t done = 0; !status && done < pass->count; done += batch) {
        adaline_pass part = adaline_pass_part(pass, data.raw.count, done, batch);
        data.numbered_from = done;
        status = adaline_run_rows(backend, &data, &part, width, &answers, error);
        for (size_t i = 0; want_outputs && !backend->is_float && i < part.count * width; i++)
            outputs[i] = raw[i] * scale;
        for (size_t k = 0; !status && k < part.count; k++)
            visit(context, (done + k) * pass->stride, verdicts[k], outputs + k * width);
    }
    return status;
}

typedef struct {
    double *predictions;
    size_t values; /* in a row; 0 for classes */
} keeper;

static void keep_answer(void *context, size_t row, int verdict, const double *outputs) {
    const keeper *to = context;
    if (to->values)
        memcpy(to->predictions + row * to->values, outputs, to->values * sizeof *outputs);
    else
        to->predictions[row] = verdict;
}

static int predict(adaline_backend *backend, const adaline_setup *setup, const double *weights,
                   const adaline_dataset *rows, bool unscaled, double *predictions,
                   adaline_error *error) {
    const adaline_settings *settings = &setup->settings;
    keeper to = {.values = adaline_has_classes(settings) ? 0 : adaline_output_count(settings)};
    to.predictions = predictions;
    adaline_pass pass = {.stride = 1, .count = rows->count};
    adaline_dataset inputs = *rows;
    inputs.real_targets = NULL;
    if (unscaled || adaline_trailing_targets(settings))
        inputs.targets = NULL;
    g_auto(adaline_sample_set) set = {0};
    int status = adaline_samples_prepare(&set, &inputs, setup, unscaled, !backend->is_float, error);
    if (!status)
        status = adaline_load(backend, setup, weights, error);
    return status ? status
                  : adaline_visit_rows(backend, setup, set.data, &pass, to.values, keep_answer, &to,
                                       error);
}

static int predict_unclamped(adaline_backend *backend, const adaline_setup *setup,
                             const double *weights, const adaline_dataset *rows,
                             double *predictions, adaline_error *error) {
    adaline_counters before = {0}, after = {0};
    int status = backend->counters(backend, &before, error);
    if (!status)
        status = predict(backend, setup, weights, rows, true, predictions, error);
    if (!status)
        status = backend->counters(backend, &after, error);
    /* Clamping keeps a net's sign, which is all that two classes need. */
    if (!status && after.saturations != before.saturations &&
        setup->settings.reg[ADALINE_REG_TARGETS] != ADALINE_TARGETS_BINARY)
        return adaline_fail(error, ADALINE_EINPUT,
                            "these rows give nets that this unscaled model's format cannot hold; "
                            "use `backend` float");
    return status;
}

/* Gives the inputs or the nets another whole bit, for rows beyond the training range. */
static bool widen(adaline_setup *setup, double largest_input) {
    adaline_format format = setup->format;
    unsigned shift = setup->settings.reg[ADALINE_REG_NET_SHIFT];
    bool inputs_fit = ldexp(largest_input, format.input) <= INT16_MAX;
    format.input -= !inputs_fit || shift == 15;
    format.net -= inputs_fit || shift == 0;
    if (setup->settings.reg[ADALINE_REG_LAYERS] > 1 || format.input < 0)
        return false;
    adaline_setup_format(setup, format);
    return true;
}

int adaline_check_width(const adaline_learned *learned, const adaline_dataset *rows,
                        adaline_error *error) {
    unsigned inputs = learned->setup.settings.reg[ADALINE_REG_INPUTS];
    return rows->width == inputs ? ADALINE_OK
                                 : adaline_fail(error, ADALINE_EINPUT,
                                                "the rows have %zu inputs, and the model has %u",
                                                rows->width, inputs);
}

int adaline_predict(adaline_backend *backend, const adaline_learned *learned,
                    const adaline_dataset *rows, double *predictions, adaline_error *error) {
    adaline_setup setup = learned->setup;
    if (adaline_check_width(learned, rows, error))
        return ADALINE_EINPUT;
    if (rows->count == 0)
        return ADALINE_OK;
    if (!learned->method.unscaled)
        return predict(backend, &setup, learned->weights, rows, false, predictions, error);

    double largest = adaline_largest_magnitude(rows->real_inputs, rows->count * rows->width);
    int status;
    do
        status = predict_unclamped(backend, &setup, learned->weights, rows, predictions, error);
    while (status == ADALINE_EINPUT && widen(&setup, largest));
    return status;
}

int adaline_row_losses(adaline_backend *backend, const adaline_learned *learned,
                       const adaline_dataset *rows, double *losses, adaline_error *error) {
    size_t targets = adaline_target_count(rows);
    g_autofree double *predictions = g_new0(double, (rows->count * targets));
    int status = adaline_predict(backend, learned, rows, predictions, error);
    for (size_t row = 0; row < rows->count; row++) {
        losses[row] = rows->classes && predictions[row] != rows->targets[row];
        for (size_t n = 0; !rows->classes && n < targets; n++) {
            double miss = predictions[row * targets + n] - adaline_dataset_value(rows, row, n);
            losses[row] += miss * miss / (double)targets;
        }
    }
    return status;
}

int adaline_loss(adaline_backend *backend, const adaline_learned *learned,
                 const adaline_dataset *rows, double *loss, adaline_error *error) {
    g_autofree double *losses = g_new(double, rows->count);
    g_autofree double *weights = learned->class_weights ? adaline_balancing_weights(rows) : NULL;
    int status = adaline_row_losses(backend, learned, rows, losses, error);
    double sum = 0, total = 0;
    for (size_t row = 0; row < rows->count; row++) {
        double weight = weights ? weights[rows->targets[row]] : 1;
        sum += weight * losses[row];
        total += weight;
    }
    *loss = sum / total;
    return status;
}
