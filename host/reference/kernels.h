/* The vector operations, compiled once for each instruction set. */
#ifndef ADALINE_REFERENCE_KERNELS_H
#define ADALINE_REFERENCE_KERNELS_H

#include "adaline/reference.h"
#include "host/reference/scalar.h"

/* Vectors are padded with zero inputs to a whole number of these, so that no loop has a tail. */
enum { ADALINE_BLOCK = 32 };

/* A weight is top * 256 + low. Two 16-bit halves put twice as many in a register. */
typedef struct {
    int16_t *top, *low;
    size_t length, blocks; /* weights without padding, and blocks with it */
    int32_t headroom;      /* no top is nearer than this to overflowing */
} adaline_row;

typedef struct {
    int64_t (*dot)(const adaline_row *row, const int16_t *inputs);
    /* Returns whether any weight saturated. */
    bool (*update)(adaline_row *row, const int16_t *inputs, adaline_step step);
    /* Both of a complex row's updates. Returns a bit for each that saturated a weight. */
    unsigned (*update_complex)(adaline_row *row, const int16_t *plain, const int16_t *turned,
                               const adaline_step steps[2]);
    void (*add_backward)(const adaline_row *row, int16_t error, int32_t *sums);
    /* A negative amount grows the weights, and the caller must then clear `headroom`. */
    void (*decay)(adaline_row *row, int16_t amount);
    /* The first of `count` rows with the least sum of squared differences, and that sum. */
    size_t (*nearest)(const adaline_row *rows, size_t count, const int16_t *inputs, int64_t *sum);
    /* Returns whether any weight saturated. */
    bool (*pull)(adaline_row *row, const int16_t *inputs, int16_t minus_rate);
} adaline_kernels;

/* Those that this CPU can run: 0 is the fastest and the last is portable. NULL past the end. */
const adaline_kernels *adaline_kernels_available(size_t rank);
const adaline_kernels *adaline_kernels_portable(void);
void adaline_ref_use_kernels(adaline_ref *ref, const adaline_kernels *kernels);

#endif
