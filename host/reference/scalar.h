/* The scalar operations of docs/arithmetic.md. Right shifts of negative numbers round down. */
#ifndef ADALINE_REFERENCE_SCALAR_H
#define ADALINE_REFERENCE_SCALAR_H

#include "host/reference/rule/state.h"

#include <stdbool.h>
#include <stdint.h>

enum { ONE = 4096, FINE = 15, COARSE = 7 };

typedef struct {
    int16_t size;
    int position; /* FINE or COARSE */
} adaline_step;

static inline int64_t floor_shift(int64_t value, int shift) {
    return shift >= 0 ? value >> shift : value * ((int64_t)1 << -shift);
}

static inline int64_t round_shift(int64_t value, int shift) {
    return (floor_shift(value, shift - 1) + 1) >> 1;
}

static inline int64_t clamp(int64_t value, int bits) {
    int64_t largest = ((int64_t)1 << (bits - 1)) - 1;
    return value > largest ? largest : value < ~largest ? ~largest : value;
}

static inline bool fits(int64_t value, int bits) {
    return clamp(value, bits) == value;
}

static inline int16_t narrow(int64_t value, int shift, int bits, uint64_t *saturations) {
    *saturations += !fits(floor_shift(value, shift), bits);
    return (int16_t)clamp(round_shift(value, shift), bits);
}

static inline adaline_step step_from(int16_t error, rule_gain gain, uint64_t *saturations) {
    int64_t product = (int64_t)error * gain.mantissa;
    int position = fits(floor_shift(product, gain.shift - FINE), 15) ? FINE : COARSE;
    return (adaline_step){narrow(product, gain.shift - position, 15, saturations), position};
}

#endif
