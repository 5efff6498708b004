/* The reference and a device take the same calls, so one backend serves both. */
#include "host/backend/backend.h"
#include "host/backend/governor.h"
#include "host/reference/kernels.h"
#include "model/governor.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    adaline_backend base;
    adaline_ref *ref; /* NULL if there is a device */
    /* A device's delay line cannot be read, and only a governor knows what it put there. So this
     * reference takes the same samples; the line does not depend on the weights. */
    adaline_ref *shadow;
    adaline_setup setup;
    int32_t *raw_weights;
} fixed_backend;

static int write_register(fixed_backend *self, enum adaline_register address, uint32_t value,
                          adaline_error *error) {
    return self->ref ? adaline_ref_write(self->ref, address, value, error)
                     : adaline_device_write(self->base.device, address, value, error);
}

static int configure_shadow(fixed_backend *self, const adaline_settings *settings,
                            adaline_error *error) {
    adaline_ref_destroy(self->shadow);
    self->shadow = NULL;
    if (self->ref || !adaline_is_governed(settings))
        return ADALINE_OK;
    self->shadow = adaline_ref_create();
    return self->shadow ? adaline_ref_configure(self->shadow, settings, error)
                        : adaline_fail(error, ADALINE_ENOMEM, "no memory for the reference");
}

static int configure(adaline_backend *base, const adaline_setup *setup, adaline_error *error) {
    fixed_backend *self = (fixed_backend *)base;
    int status = self->ref ? adaline_ref_configure(self->ref, &setup->settings, error)
                           : adaline_device_configure(self->base.device, &setup->settings, error);
    if (!status)
        status = configure_shadow(self, &setup->settings, error);
    if (status)
        return status;
    free(self->raw_weights);
    self->raw_weights = malloc(adaline_weight_count(&setup->settings) * sizeof(int32_t));
    if (!self->raw_weights)
        return adaline_fail(error, ADALINE_ENOMEM, "no memory for the weights");
    self->setup = *setup;
    return write_register(self, ADALINE_REG_WEIGHT_FILL, ADALINE_WEIGHT_ZERO, error);
}

static int tune(adaline_backend *base, const adaline_setup *setup, adaline_error *error) {
    fixed_backend *self = (fixed_backend *)base;
    int status = ADALINE_OK;
    for (enum adaline_register r = ADALINE_REG_FIRST_SETTING; !status && r < ADALINE_REG_END; r++)
        if (setup->settings.reg[r] != self->setup.settings.reg[r])
            status = write_register(self, r, setup->settings.reg[r], error);
    self->setup = *setup;
    return status;
}

/* The governor may have changed the taps' format, so this also brings the setup up to date, and
 * NET_SHIFT with it: the next program to open a board restarts the governor from that register. */
static int read_variables(fixed_backend *self, int32_t *raw, adaline_error *error) {
    int status = ADALINE_OK;
    if (self->ref)
        adaline_ref_read_governor(self->ref, raw);
    else
        status = adaline_device_read_governor(self->base.device, raw, error);
    if (status || raw[ADALINE_GOVERNOR_SHIFT] == self->setup.settings.reg[ADALINE_REG_NET_SHIFT])
        return status;
    adaline_setup_shift(&self->setup, raw[ADALINE_GOVERNOR_SHIFT]);
    return write_register(self, ADALINE_REG_NET_SHIFT, (uint32_t)raw[ADALINE_GOVERNOR_SHIFT],
                          error);
}

static int read_governor(adaline_backend *base, double *variables, double *line,
                         adaline_error *error) {
    fixed_backend *self = (fixed_backend *)base;
    int32_t raw[ADALINE_GOVERNOR_VARIABLES];
    int status = read_variables(self, raw, error);
    if (status)
        return status;
    adaline_governor_from_raw(self->setup.format, raw, variables);
    int16_t *raw_line = (int16_t *)self->raw_weights; /* idle between calls, and longer */
    adaline_ref_read_line(self->ref ? self->ref : self->shadow, raw_line);
    for (size_t i = 0; i < self->setup.settings.reg[ADALINE_REG_INPUTS]; i++)
        line[i] = ldexp(raw_line[i], -self->setup.format.input);
    return ADALINE_OK;
}

static int write_governor(adaline_backend *base, const double *variables, adaline_error *error) {
    fixed_backend *self = (fixed_backend *)base;
    int32_t raw[ADALINE_GOVERNOR_VARIABLES];
    adaline_governor_to_raw(self->setup.format, variables, raw);
    int status = adaline_ref_write_governor(self->ref ? self->ref : self->shadow, raw, error);
    if (!status && self->base.device)
        status = adaline_device_write_governor(self->base.device, raw, error);
    if (!status)
        adaline_setup_shift(&self->setup, raw[ADALINE_GOVERNOR_SHIFT]);
    return status;
}

static int write_weights(adaline_backend *base, const double *weights, adaline_error *error) {
    fixed_backend *self = (fixed_backend *)base;
    int status = adaline_weights_to_raw(&self->setup, weights, self->raw_weights, error);
    if (status)
        return status;
    if (self->base.device)
        return adaline_device_write_weights(self->base.device, self->raw_weights, error);
    adaline_ref_write_weights(self->ref, self->raw_weights);
    return ADALINE_OK;
}

static int read_weights(adaline_backend *base, double *weights, adaline_error *error) {
    fixed_backend *self = (fixed_backend *)base;
    int32_t variables[ADALINE_GOVERNOR_VARIABLES];
    int status = adaline_is_governed(&self->setup.settings) ? read_variables(self, variables, error)
                                                            : ADALINE_OK;
    if (status)
        return status;
    if (self->base.device)
        status = adaline_device_read_weights(self->base.device, self->raw_weights, error);
    else
        adaline_ref_read_weights(self->ref, self->raw_weights);
    if (!status)
        adaline_weights_from_raw(&self->setup, self->raw_weights, weights);
    return status;
}

static int keep(adaline_backend *base, const adaline_samples *samples, adaline_error *error) {
    fixed_backend *self = (fixed_backend *)base;
    return self->base.device ? adaline_device_keep(self->base.device, samples, error) : ADALINE_OK;
}

static int run(adaline_backend *base, const adaline_data *data, const adaline_pass *pass,
               const adaline_answers *answers, adaline_error *error) {
    fixed_backend *self = (fixed_backend *)base;
    adaline_results results = answers ? answers->raw : (adaline_results){0};
    const adaline_settings *settings = &self->setup.settings;
    if (pass->learn && settings->reg[ADALINE_REG_DECAY]) {
        int status = write_register(self, ADALINE_REG_DECAY_COUNT,
                                    adaline_decay_count(data, settings), error);
        if (status)
            return status;
    }
    if (self->shadow)
        adaline_ref_run(self->shadow, &data->raw, pass, &(adaline_results){0});
    if (self->base.device)
        return adaline_device_run(self->base.device, &data->raw, pass, &results, error);
    adaline_ref_run(self->ref, &data->raw, pass, &results);
    return ADALINE_OK;
}

static int counters(adaline_backend *base, adaline_counters *totals, adaline_error *error) {
    fixed_backend *self = (fixed_backend *)base;
    if (self->base.device)
        return adaline_device_counters(self->base.device, totals, error);
    *totals = (adaline_counters){.saturations = adaline_ref_saturations(self->ref),
                                 .updates = adaline_ref_updates(self->ref)};
    return ADALINE_OK;
}

static void close_backend(adaline_backend *base) {
    fixed_backend *self = (fixed_backend *)base;
    if (self->base.device)
        adaline_device_close(self->base.device);
    adaline_ref_destroy(self->ref);
    adaline_ref_destroy(self->shadow);
    free(self->raw_weights);
    free(self);
}

static fixed_backend *create(void) {
    fixed_backend *self = calloc(1, sizeof *self);
    if (self)
        self->base = (adaline_backend){
            configure,     tune,          write_weights,  read_weights,     keep, run, counters,
            close_backend, read_governor, write_governor, .is_float = false};
    return self;
}

static adaline_backend *create_ref(const adaline_kernels *kernels) {
    fixed_backend *self = create();
    if (!self || !(self->ref = adaline_ref_create())) {
        free(self);
        return NULL;
    }
    adaline_ref_use_kernels(self->ref, kernels);
    return &self->base;
}

adaline_backend *adaline_backend_ref(void) {
    return create_ref(adaline_kernels_available(0));
}

adaline_backend *adaline_backend_portable_ref(void) {
    return create_ref(adaline_kernels_portable());
}

adaline_backend *adaline_backend_device(adaline_device *device) {
    fixed_backend *self = create();
    if (!self) {
        adaline_device_close(device);
        return NULL;
    }
    self->base.device = device;
    return adaline_backend_sliced(&self->base, adaline_device_board(device));
}
