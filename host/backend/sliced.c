/* Unless they compete, the neurons of one layer learn independently. So a layer that is too big for
 * the weight RAM can make each pass a few classes at a time, with the same result. */
#include "host/backend/backend.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    adaline_backend base;
    adaline_board board;
    adaline_setup setup;
    size_t slice;    /* neurons at a time */
    double *weights; /* NULL while the whole model fits */
} sliced_backend;

#define SETTING(name) (self->setup.settings.reg[ADALINE_REG_##name])

static adaline_setup slice_setup(const sliced_backend *self, size_t first, size_t neurons) {
    adaline_setup setup = self->setup;
    setup.settings.reg[ADALINE_REG_NEURONS0] = (uint16_t)neurons;
    setup.settings.reg[ADALINE_REG_FIRST_CLASS] += (uint16_t)(first / SETTING(GROUP));
    return setup;
}

/* The winner is found from the outputs, so they must be the nets. */
size_t adaline_largest_slice(const adaline_board *board, const adaline_settings *settings) {
    adaline_settings slice = *settings;
    uint16_t *reg = slice.reg;
    if (reg[ADALINE_REG_LAYERS] != 1 || adaline_trailing_targets(settings) ||
        adaline_is_unsupervised(settings) ||
        reg[ADALINE_REG_OUTPUT_ACTIVATION] != ADALINE_ACTIVATION_LINEAR)
        return 0;
    while (reg[ADALINE_REG_NEURONS0] > 0 && adaline_choose_image(board, &slice, &(size_t){0}, NULL))
        reg[ADALINE_REG_NEURONS0] -= reg[ADALINE_REG_GROUP];
    return reg[ADALINE_REG_NEURONS0];
}

static int configure(adaline_backend *base, const adaline_setup *setup, adaline_error *error) {
    sliced_backend *self = (sliced_backend *)base;
    int status = adaline_settings_check(&setup->settings, error);
    if (status)
        return status;
    self->setup = *setup;
    free(self->weights);
    self->weights = NULL;
    status = adaline_choose_image(&self->board, &setup->settings, &(size_t){0}, error);
    if (!status)
        return base->inner->configure(base->inner, setup, error);
    if (!(self->slice = adaline_largest_slice(&self->board, &setup->settings)))
        return status;
    if (!(self->weights = calloc(adaline_weight_count(&setup->settings), sizeof(double))))
        return adaline_fail(error, ADALINE_ENOMEM, "no memory for the weights");
    adaline_setup first = slice_setup(self, 0, self->slice);
    return base->inner->configure(base->inner, &first, error);
}

static int tune(adaline_backend *base, const adaline_setup *setup, adaline_error *error) {
    sliced_backend *self = (sliced_backend *)base;
    self->setup = *setup;
    return self->weights ? ADALINE_OK : base->inner->tune(base->inner, setup, error);
}

static int write_weights(adaline_backend *base, const double *weights, adaline_error *error) {
    sliced_backend *self = (sliced_backend *)base;
    if (!self->weights)
        return base->inner->write_weights(base->inner, weights, error);
    /* Rounded now, as a RAM would hold them. */
    int32_t *raw = malloc(adaline_weight_count(&self->setup.settings) * sizeof *raw);
    int status = raw ? adaline_weights_to_raw(&self->setup, weights, raw, error)
                     : adaline_fail(error, ADALINE_ENOMEM, "no memory for the weights");
    if (!status)
        adaline_weights_from_raw(&self->setup, raw, self->weights);
    free(raw);
    return status;
}

static int read_weights(adaline_backend *base, double *weights, adaline_error *error) {
    sliced_backend *self = (sliced_backend *)base;
    if (!self->weights)
        return base->inner->read_weights(base->inner, weights, error);
    memcpy(weights, self->weights, adaline_weight_count(&self->setup.settings) * sizeof *weights);
    return ADALINE_OK;
}

static int run_slice(sliced_backend *self, size_t first, size_t neurons, const adaline_data *data,
                     const adaline_pass *pass, int16_t *outputs, adaline_error *error) {
    adaline_backend *inner = self->base.inner;
    adaline_setup setup = slice_setup(self, first, neurons);
    double *weights = self->weights + first * adaline_row_length(&setup.settings, 0);
    int status = inner->configure(inner, &setup, error);
    if (!status)
        status = inner->write_weights(inner, weights, error);
    if (!status)
        status = inner->run(inner, data, pass, &(adaline_answers){.raw.outputs = outputs}, error);
    if (!status && pass->learn)
        status = inner->read_weights(inner, weights, error);
    return status;
}

static void merge(const sliced_backend *self, size_t first, size_t neurons, size_t samples,
                  const int16_t *nets, int16_t *largest, const adaline_results *results) {
    for (size_t k = 0; k < samples; k++)
        for (size_t n = first; n < first + neurons; n++, nets++) {
            if (results->outputs)
                results->outputs[k * SETTING(NEURONS0) + n] = *nets;
            if (results->verdicts && (n == 0 || *nets > largest[k])) {
                largest[k] = *nets;
                results->verdicts[k] = (int16_t)(SETTING(FIRST_CLASS) + n / SETTING(GROUP));
            }
        }
}

static int run(adaline_backend *base, const adaline_data *data, const adaline_pass *pass,
               const adaline_answers *answers, adaline_error *error) {
    sliced_backend *self = (sliced_backend *)base;
    if (!self->weights)
        return base->inner->run(base->inner, data, pass, answers, error);
    if (pass->learn &&
        adaline_rule_has_pass(adaline_rule_of(&self->setup.settings), ADALINE_PASS_COMPETE)) {
        adaline_error shortage;
        adaline_choose_image(&self->board, &self->setup.settings, &(size_t){0}, &shortage);
        return adaline_fail(error, ADALINE_ENOFIT,
                            "%s. The rival rule needs all its classes at once; `rule` perceptron "
                            "learns a few at a time",
                            shortage.message);
    }
    int16_t *nets = NULL;
    if (answers && (answers->raw.outputs || answers->raw.verdicts) &&
        !(nets = calloc(pass->count + 1, (self->slice + 1) * sizeof *nets)))
        return adaline_fail(error, ADALINE_ENOMEM, "no memory for the outputs");

    int status = ADALINE_OK;
    for (size_t first = 0; !status && first < SETTING(NEURONS0); first += self->slice) {
        size_t left = SETTING(NEURONS0) - first, neurons = left < self->slice ? left : self->slice;
        status = run_slice(self, first, neurons, data, pass, nets, error);
        if (!status && nets)
            merge(self, first, neurons, pass->count, nets, nets + pass->count * self->slice,
                  &answers->raw);
    }
    free(nets);
    return status;
}

static void close_backend(adaline_backend *base) {
    sliced_backend *self = (sliced_backend *)base;
    adaline_backend_close(base->inner);
    free(self->weights);
    free(self);
}

adaline_backend *adaline_backend_sliced(adaline_backend *inner, const adaline_board *board) {
    sliced_backend *self = inner ? calloc(1, sizeof *self) : NULL;
    if (!self) {
        adaline_backend_close(inner);
        return NULL;
    }
    self->base = adaline_backend_wrapping(inner, (adaline_backend){configure, tune, write_weights,
                                                                   read_weights, .run = run,
                                                                   .close = close_backend});
    self->board = *board;
    self->base.board = &self->board;
    return &self->base;
}
