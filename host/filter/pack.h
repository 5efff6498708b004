/* Puts samples in a filter's chunk, as real numbers and as the core's integers. */
#ifndef ADALINE_FILTER_PACK_H
#define ADALINE_FILTER_PACK_H

#include "host/filter/state.h"

#include <glib.h>

/* From the signals' units to the integers, and from the desired signal's to `float`'s. */
typedef struct {
    double input, desired, target;
} adaline_filter_scales;

static inline adaline_filter_scales adaline_filter_scales_of(const adaline_filter *filter) {
    const adaline_format format = filter->setup.format;
    const double desired = adaline_filter_net_scale(filter);
    return (adaline_filter_scales){ldexp(1, format.input), desired, ldexp(desired, -format.net)};
}

/* As adaline_quantise, and several times as fast. A NaN, from a `float` that has diverged, fails
 * the first comparison. */
static inline int16_t adaline_nearest_word(double scaled) {
    const double clamped = scaled > INT16_MIN ? MIN(scaled, INT16_MAX) : INT16_MIN;
    return (int16_t)((int32_t)(clamped + 32768.5) - 32768);
}

/* The shape is the filter's; as a constant, it costs a filter of one real input nothing. */
static inline void adaline_filter_pack(adaline_filter *filter, adaline_filter_shape shape,
                                       adaline_filter_scales scales, size_t index,
                                       const double *inputs, const double *target) {
    int16_t *raw = filter->chunk.raw_inputs + index * (shape.width + shape.parts - 1);
    for (size_t i = 0; i < shape.width; i++) {
        filter->chunk.inputs[index * shape.width + i] = inputs[i];
        raw[i] = adaline_nearest_word(inputs[i] * scales.input);
    }
    for (size_t part = 0; part < shape.parts; part++) {
        filter->chunk.targets[index * shape.parts + part] = target[part] * scales.target;
        *(part ? raw + shape.width : filter->chunk.raw_targets + index) =
            adaline_nearest_word(target[part] * scales.desired);
    }
}

#endif
