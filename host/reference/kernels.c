/* Plain loops, shaped so that compilers turn them into 16-bit vector multiplies. */
#include "host/reference/kernels.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

#define KERNEL static inline __attribute__((always_inline))

/* An exact sum from two 32-bit ones. One wraps, and so is right modulo 2^32. The other drops five
 * bits of each factor, and over this many terms neither overflows nor errs by 2^31. */
enum { EXACT_BLOCKS = 1024 / ADALINE_BLOCK };

KERNEL int64_t exact_sum(const adaline_row *row, const int16_t *restrict inputs, bool distance) {
    const int16_t *restrict top = row->top;
    int64_t sum = 0;
    for (size_t left = row->blocks; left > 0;) {
        size_t blocks = left < EXACT_BLOCKS ? left : EXACT_BLOCKS;
        uint32_t wrapped = 0;
        int32_t rough = 0;
        for (size_t i = 0; i < blocks * ADALINE_BLOCK; i++) {
            int16_t a = (int16_t)(distance ? top[i] - inputs[i] : top[i]);
            int16_t b = (int16_t)(distance ? a : inputs[i]);
            wrapped += (uint32_t)(a * b);
            rough += (int16_t)(a >> 5) * (int16_t)(b >> 5);
        }
        sum += (int64_t)rough * 1024 + (int32_t)(wrapped - (uint32_t)rough * 1024);
        top += blocks * ADALINE_BLOCK;
        inputs += blocks * ADALINE_BLOCK;
        left -= blocks;
    }
    return sum;
}

KERNEL int64_t dot(const adaline_row *row, const int16_t *inputs) {
    return exact_sum(row, inputs, false);
}

#ifdef __x86_64__
/* With 256-bit vectors `dot` is the slowest pass. Here the rough sum is the high halves of the
 * wrapped one's pairs of products, which saves a multiply, and which compilers do not find. A pair
 * can be 2^31, so it is taken less 1. The low halves of a row's 2^15 pairs add up to under 2^32. */
__attribute__((target("avx2"))) KERNEL int64_t dot_by_pairs(const adaline_row *row,
                                                            const int16_t *inputs) {
    _Static_assert(ADALINE_BLOCK == 32, "a block is two vectors");
    typedef uint32_t lanes __attribute__((vector_size(32)));
    const __m256i_u *tops = (const __m256i_u *)row->top, *values = (const __m256i_u *)inputs;
    lanes wrapped_lanes = {0}, rough_lanes = {0};
    for (size_t block = 0; block < row->blocks; block++)
        for (size_t half = 0; half < 2; half++) {
            lanes pairs = (lanes)_mm256_madd_epi16(*tops++, *values++);
            wrapped_lanes += pairs;
            rough_lanes += (lanes)_mm256_srai_epi32((__m256i)(pairs - 1), 16);
        }
    uint32_t wrapped = 0, rough = 0;
    for (size_t lane = 0; lane < 8; lane++) {
        wrapped += wrapped_lanes[lane];
        rough += rough_lanes[lane];
    }
    return (int64_t)(int32_t)rough * 65536 + (wrapped - rough * 65536);
}
#endif

/* For a short row, one wide sum takes less time to add up across a vector than two narrow ones. */
KERNEL int64_t short_distance(const int16_t *top, const int16_t *inputs, size_t count) {
    int64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        int16_t difference = (int16_t)(top[i] - inputs[i]);
        sum += (uint32_t)(difference * difference);
    }
    return sum;
}

/* `width` is a constant that covers the rows, or 0 for any length. */
KERNEL size_t nearest_of_width(const adaline_row *rows, size_t count, const int16_t *inputs,
                               size_t width, int64_t *sum) {
    size_t best = 0;
    int64_t least = INT64_MAX;
    for (size_t n = 0; n < count; n++) {
        int64_t own =
            width ? short_distance(rows[n].top, inputs, width) : exact_sum(&rows[n], inputs, true);
        best = own < least ? n : best;
        least = own < least ? own : least;
    }
    *sum = least;
    return best;
}

KERNEL size_t nearest(const adaline_row *rows, size_t count, const int16_t *inputs, int64_t *sum) {
    return rows->length <= 4   ? nearest_of_width(rows, count, inputs, 4, sum)
           : rows->blocks == 1 ? nearest_of_width(rows, count, inputs, ADALINE_BLOCK, sum)
                               : nearest_of_width(rows, count, inputs, 0, sum);
}

KERNEL bool pull(adaline_row *row, const int16_t *restrict inputs, int16_t minus_rate) {
    const int32_t largest = (1 << 23) - 1;
    int16_t *restrict top = row->top, *restrict low = row->low;
    int32_t changed = 0;
    for (size_t i = 0, count = row->blocks * ADALINE_BLOCK; i < count; i++) {
        int16_t difference = (int16_t)(top[i] - inputs[i]);
        int32_t exact = top[i] * 256 + low[i] + ((minus_rate * difference + 64) >> COARSE);
        int32_t weight = exact > largest ? largest : exact < ~largest ? ~largest : exact;
        changed |= weight ^ exact;
        top[i] = (int16_t)(weight >> 8);
        low[i] = (int16_t)(weight & 255);
    }
    row->headroom = 0;
    return changed != 0;
}

/* The update as the manual states it. */
KERNEL bool update_clamping(int16_t *restrict top, int16_t *restrict low,
                            const int16_t *restrict inputs, size_t count, adaline_step step,
                            int bits) {
    const int32_t largest = (1 << (bits - 1)) - 1, half = 1 << (step.position - 1);
    int32_t changed = 0;
    for (size_t i = 0; i < count; i++) {
        int32_t exact = top[i] * 256 + low[i] + ((step.size * inputs[i] + half) >> step.position);
        int32_t weight = exact > largest ? largest : exact < ~largest ? ~largest : exact;
        changed |= weight ^ exact;
        top[i] = (int16_t)(weight >> 8);
        low[i] = (int16_t)(weight & 255);
    }
    return changed != 0;
}

/* The same for each position in 16-bit arithmetic, where no weight can clamp. */
KERNEL void update_fine(int16_t *restrict top, int16_t *restrict low,
                        const int16_t *restrict inputs, size_t count, int16_t size) {
    for (size_t i = 0; i < count; i++) {
        int16_t sum = (int16_t)(low[i] + (int16_t)(((size * inputs[i] >> 14) + 1) >> 1));
        top[i] = (int16_t)(top[i] + (sum >> 8));
        low[i] = (int16_t)(sum & 255);
    }
}

KERNEL void update_coarse(int16_t *restrict top, int16_t *restrict low,
                          const int16_t *restrict inputs, size_t count, int16_t twice_size) {
    for (size_t i = 0; i < count; i++) {
        int16_t upper = (int16_t)(twice_size * inputs[i] >> 16);
        uint16_t lower = (uint16_t)((uint16_t)twice_size * (unsigned)inputs[i]);
        uint16_t sum = (uint16_t)((lower >> 1) + 64 + low[i] * 128);
        top[i] = (int16_t)(top[i] + upper + (sum >> 15));
        low[i] = (int16_t)(sum >> 7 & 255);
    }
}

KERNEL int32_t measure_headroom(const int16_t *top, size_t count) {
    int16_t largest = 0;
    for (size_t i = 0; i < count; i++) {
        int16_t magnitude = (int16_t)(top[i] ^ top[i] >> 15);
        largest = (int16_t)(magnitude > largest ? magnitude : largest);
    }
    return INT16_MAX - largest;
}

/* The most that a step can move a top. */
KERNEL int32_t reach_of(adaline_step step) {
    return ((step.size < 0 ? -step.size : step.size) >> (step.position - COARSE)) + 1;
}

/* Whether every top stays at least `margin` from overflowing when it moves by `reach`. */
KERNEL bool spend_headroom(adaline_row *row, int32_t reach, int32_t margin) {
    if (row->headroom < reach + margin)
        row->headroom = measure_headroom(row->top, row->blocks * ADALINE_BLOCK);
    row->headroom -= reach;
    return row->headroom >= margin;
}

KERNEL void update_freely(adaline_row *row, const int16_t *inputs, adaline_step step) {
    size_t count = row->blocks * ADALINE_BLOCK;
    if (step.position == FINE)
        update_fine(row->top, row->low, inputs, count, step.size);
    else
        update_coarse(row->top, row->low, inputs, count, (int16_t)(2 * step.size));
}

KERNEL bool update(adaline_row *row, const int16_t *inputs, adaline_step step) {
    if (!spend_headroom(row, reach_of(step), 0))
        return update_clamping(row->top, row->low, inputs, row->blocks * ADALINE_BLOCK, step, 24);
    update_freely(row, inputs, step);
    return false;
}

KERNEL unsigned update_complex(adaline_row *row, const int16_t *plain, const int16_t *turned,
                               const adaline_step steps[2]) {
    if (spend_headroom(row, reach_of(steps[0]) + reach_of(steps[1]), 1 << 14)) {
        update_freely(row, plain, steps[0]);
        update_freely(row, turned, steps[1]);
        return 0;
    }
    size_t count = row->blocks * ADALINE_BLOCK;
    unsigned saturated = update_clamping(row->top, row->low, plain, count, steps[0], 24);
    return saturated + 2 * update_clamping(row->top, row->low, turned, count, steps[1], 23);
}

KERNEL void add_backward(const adaline_row *row, int16_t error, int32_t *restrict sums) {
    const int32_t largest = (1 << 23) - 1;
    const int16_t *restrict top = row->top;
    for (size_t i = 0, count = row->blocks * ADALINE_BLOCK; i < count; i++) {
        int32_t sum = sums[i] + ((error * top[i] + 64) >> 7);
        sums[i] = sum > largest ? largest : sum < ~largest ? ~largest : sum;
    }
}

/* With a positive amount no weight grows, so none clamps and the headroom still holds. */
KERNEL void decay(adaline_row *row, int16_t amount) {
    int16_t *restrict top = row->top, *restrict low = row->low;
    for (size_t i = 0, count = row->blocks * ADALINE_BLOCK; i < count; i++) {
        int32_t weight = top[i] * 256 + low[i] + ((64 - amount * top[i]) >> COARSE);
        top[i] = (int16_t)(weight >> 8);
        low[i] = (int16_t)(weight & 255);
    }
}

#define DEFINE_KERNELS(name, dot_kernel, ...)                                                      \
    __attribute__((__VA_ARGS__)) static int64_t name##_dot(const adaline_row *row,                 \
                                                           const int16_t *inputs) {                \
        return dot_kernel(row, inputs);                                                            \
    }                                                                                              \
    __attribute__((__VA_ARGS__)) static bool name##_update(                                        \
        adaline_row *row, const int16_t *inputs, adaline_step step) {                              \
        return update(row, inputs, step);                                                          \
    }                                                                                              \
    __attribute__((__VA_ARGS__)) static unsigned name##_update_complex(                            \
        adaline_row *row, const int16_t *plain, const int16_t *turned,                             \
        const adaline_step steps[2]) {                                                             \
        return update_complex(row, plain, turned, steps);                                          \
    }                                                                                              \
    __attribute__((__VA_ARGS__)) static void name##_add_backward(const adaline_row *row,           \
                                                                 int16_t error, int32_t *sums) {   \
        add_backward(row, error, sums);                                                            \
    }                                                                                              \
    __attribute__((__VA_ARGS__)) static void name##_decay(adaline_row *row, int16_t amount) {      \
        decay(row, amount);                                                                        \
    }                                                                                              \
    __attribute__((__VA_ARGS__)) static size_t name##_nearest(                                     \
        const adaline_row *rows, size_t count, const int16_t *inputs, int64_t *sum) {              \
        return nearest(rows, count, inputs, sum);                                                  \
    }                                                                                              \
    __attribute__((__VA_ARGS__)) static bool name##_pull(adaline_row *row, const int16_t *inputs,  \
                                                         int16_t minus_rate) {                     \
        return pull(row, inputs, minus_rate);                                                      \
    }                                                                                              \
    static const adaline_kernels name = {                                                          \
        name##_dot,     name##_update, name##_update_complex, name##_add_backward, name##_decay,   \
        name##_nearest, name##_pull}

DEFINE_KERNELS(portable, dot, );
#ifdef __x86_64__
DEFINE_KERNELS(avx2, dot_by_pairs, target("avx2"));
DEFINE_KERNELS(avx512, dot, target("avx512bw,avx512vl"));
#endif

const adaline_kernels *adaline_kernels_available(size_t rank) {
    const adaline_kernels *usable[3];
    size_t count = 0;
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl"))
        usable[count++] = &avx512;
    if (__builtin_cpu_supports("avx2"))
        usable[count++] = &avx2;
#endif
    usable[count++] = &portable;
    return rank < count ? usable[rank] : NULL;
}

const adaline_kernels *adaline_kernels_portable(void) {
    return &portable;
}
