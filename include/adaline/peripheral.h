/* The driver for a core on a processor's own bus: see docs/processor.md. It is freestanding C11,
 * with no heap and no floating point. Every call ends, and returns 0 or an enum adaline_status.
 * A peripheral is for one thread at a time. */
#ifndef ADALINE_PERIPHERAL_H
#define ADALINE_PERIPHERAL_H

#include "adaline/core.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A model from `adaline export`. For wine.h: adaline_exported m = ADALINE_EXPORTED(wine, WINE). */
typedef struct {
    unsigned arithmetic_version;
    int rate_exponent; /* a rate is RATE * 2^(rate_exponent - RATE_SHIFT) */
    const uint16_t *settings;
    size_t setting_count;
    const int32_t *weights;
    size_t weight_count;
} adaline_exported;

#define ADALINE_EXPORTED(name, NAME)                                                               \
    {                                                                                              \
        NAME##_ARITHMETIC_VERSION, NAME##_RATE_EXPONENT, name##_settings,                          \
            sizeof name##_settings / sizeof *name##_settings, name##_weights, NAME##_WEIGHTS       \
    }

/* ADALINE_EINPUT if the model is damaged, or needs a newer driver. */
int adaline_exported_settings(const adaline_exported *model, adaline_settings *settings);
/* The same, but with the nearest rate to numerator / denominator. The decay keeps its proportion to
 * the rate. ADALINE_EINPUT if the registers cannot hold that rate, and ADALINE_EUSAGE for a
 * governed filter, which chooses its own. */
int adaline_exported_at_rate(const adaline_exported *model, uint32_t numerator,
                             uint32_t denominator, adaline_settings *settings);

/* For a core that is not in the memory map. Addresses count registers, not bytes. */
typedef struct {
    uint32_t (*read)(void *context, unsigned address);
    void (*write)(void *context, unsigned address, uint32_t value);
    void *context;
} adaline_peripheral_bus;

/* The driver fills this in. `capacity` and `settings` are the core's, and may be read. */
typedef struct {
    adaline_peripheral_bus bus;
    adaline_capacity capacity;
    adaline_settings settings;
    unsigned route;
    size_t unanswered; /* samples sent, whose results have not been received */
} adaline_peripheral;

/* What the processor handles, in place of the design's streams. Give either, both or 0. */
enum {
    ADALINE_SENDS_SAMPLES = 1 << ADALINE_ROUTE_SAMPLES,
    ADALINE_TAKES_RESULTS = 1 << ADALINE_ROUTE_RESULTS,
};

/* Both keep the core's model, and drop any results that an earlier program left for the processor.
 * ADALINE_EDEVICE if no such core answers. */
int adaline_peripheral_open(adaline_peripheral *core, volatile void *base, unsigned route);
int adaline_peripheral_attach(adaline_peripheral *core, adaline_peripheral_bus bus, unsigned route);

/* Neither waits. Bit c of each is enum adaline_condition c. */
unsigned adaline_peripheral_status(const adaline_peripheral *core);
void adaline_peripheral_interrupt_on(const adaline_peripheral *core, unsigned conditions);

/* These act between samples. Each returns ADALINE_EBUSY, having changed nothing, if the samples
 * before it cannot finish until results are taken. A load needs all of the results to be taken, and
 * returns ADALINE_ENOFIT if the core is too small, or lacks the model's rule or a feature. */
int adaline_peripheral_load(adaline_peripheral *core, const adaline_exported *model);
int adaline_peripheral_set_rate(adaline_peripheral *core, const adaline_exported *model,
                                uint32_t numerator, uint32_t denominator);
/* adaline_weight_count(&core->settings) weights, as an export has them. */
int adaline_peripheral_read_weights(adaline_peripheral *core, int32_t *weights);
int adaline_peripheral_write_weights(adaline_peripheral *core, const int32_t *weights);
/* One of the core's own registers. ADALINE_EINPUT if the core would not take a setting's value. */
int adaline_peripheral_read(adaline_peripheral *core, enum adaline_register address,
                            uint32_t *value);
int adaline_peripheral_write(adaline_peripheral *core, enum adaline_register address,
                             uint32_t value);

/* Runs one sample, as adaline_ref_step does. `verdict` gets the winning class, or a filter's error.
 * It and `outputs` may be NULL. ADALINE_EBUSY while an earlier sample has not been received. */
int adaline_peripheral_step(adaline_peripheral *core, const int16_t *inputs, int16_t target,
                            bool learn, int16_t *outputs, int16_t *verdict);
/* The halves of a step, so that the core can work while the processor does. `send` returns
 * ADALINE_EBUSY, having sent nothing, when results should be taken first, and `receive` when the
 * core has no sample. */
int adaline_peripheral_send(adaline_peripheral *core, const int16_t *inputs, int16_t target,
                            bool learn);
int adaline_peripheral_receive(adaline_peripheral *core, int16_t *outputs, int16_t *verdict);

#ifdef __cplusplus
}
#endif

#endif
