/* The raw-integer view of the core, shared by the reference and the driver. Needs only libc. */
#ifndef ADALINE_CORE_H
#define ADALINE_CORE_H

#include "adaline/registers.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Functions return 0, or one of these with its cause in an adaline_error. */
enum adaline_status {
    ADALINE_OK = 0,
    ADALINE_EINPUT = -1,    /* a bad file, value or setting */
    ADALINE_EUSAGE = -2,    /* options that make no sense */
    ADALINE_EMISMATCH = -3, /* hardware and reference differ */
    ADALINE_EDEVICE = -4,
    ADALINE_ENOFIT = -5, /* too big for the board */
    ADALINE_ENOMEM = -6,
    ADALINE_EINTERRUPTED = -7,
    ADALINE_EBUSY = -8, /* not now: only from adaline/peripheral.h */
};

typedef struct {
    char message[512];
} adaline_error;

#if __STDC_HOSTED__
/* Writes the message, unless `error` is NULL, and returns `status`. */
int adaline_fail(adaline_error *error, int status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
#else
/* Firmware has no printf, and once this is inlined it carries no messages either. */
static inline int adaline_fail(adaline_error *error, int status, ...) {
    (void)error;
    return status;
}
#endif

/* A weight of zero: the half that makes its top 16 bits round to nearest. */
enum { ADALINE_WEIGHT_ZERO = 128 };

/* A core's identity registers, and what its board adds. */
typedef struct {
    uint32_t rules, lanes, weight_words, input_words, max_delay;
    uint32_t store_bytes, clock_hz;
    uint32_t features, port_lanes;
} adaline_capacity;

/* Every setting, indexed by its register address. */
typedef struct {
    uint16_t reg[ADALINE_REG_END];
} adaline_settings;

adaline_settings adaline_settings_default(void);
/* Such as "RATE"; NULL unless the register is a setting. */
const char *adaline_setting_name(enum adaline_register address);
/* Refuses a value out of range, or a combination that the arithmetic does not define. */
int adaline_settings_check(const adaline_settings *settings, adaline_error *error);
bool adaline_is_filter(const adaline_settings *settings);
/* A map or ART. It has no biases, and its one output is the winner's distance. */
bool adaline_is_unsupervised(const adaline_settings *settings);
size_t adaline_layer_neurons(const adaline_settings *settings, size_t layer);
/* Weights in one row of the layer, the bias included. */
size_t adaline_row_length(const adaline_settings *settings, size_t layer);
/* Weight arrays hold this many: [layer][neuron][inputs..., bias], with no padding. */
size_t adaline_weight_count(const adaline_settings *settings);
/* Values in one sample. VALUES targets follow the inputs, as does a complex target's imaginary
 * part. */
size_t adaline_sample_width(const adaline_settings *settings);
size_t adaline_output_count(const adaline_settings *settings);

typedef struct {
    const int16_t *inputs; /* [count][adaline_sample_width] */
    const int16_t *targets;
    size_t count;
} adaline_samples;

/* Visits samples (first + k * stride) % samples.count for k below `count`. A stride coprime to the
 * number of samples is a permutation that the chip can generate with one adder. */
typedef struct {
    size_t first, stride, count;
    bool learn;
} adaline_pass;

/* The parts of a map's or ART's verdict. */
enum {
    ADALINE_VERDICT_UNIT = 0xFFF,        /* the winner, from 0 */
    ADALINE_VERDICT_NOVEL = 1 << 12,     /* its distance is above THRESHOLD */
    ADALINE_VERDICT_UNMATCHED = 1 << 13, /* no cluster that was in use takes the sample */
    ADALINE_VERDICT_FULL = 1 << 14,      /* and it was to be learned, but every unit is taken */
};

/* In the order visited. Either may be NULL, and then does not cross the link. */
typedef struct {
    int16_t *outputs;  /* [count][adaline_output_count] */
    int16_t *verdicts; /* [count]: the winning class or unit, or a filter's error */
} adaline_results;

enum { ADALINE_GOVERNOR_VARIABLES = ADALINE_GOVERNOR_UNREST + 1 };

typedef struct {
    uint64_t cycles, saturations;
    uint64_t updates; /* weights in the rows that were updated */
} adaline_counters;

#ifdef __cplusplus
}
#endif

#endif
