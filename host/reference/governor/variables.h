/* The governor: "The governor" in adaline's arithmetic.md. This text is compiled into adaline's
 * reference and copied into exported headers, so it calls no library and lets an int be 16 bits. */
#ifndef ADALINE_REFERENCE_GOVERNOR_VARIABLES_H
#define ADALINE_REFERENCE_GOVERNOR_VARIABLES_H

#include <stdint.h>

/* In the order of the core's own. Signals and their levels have 13 fraction bits. They are worked
 * on in 64 bits, so that a state from a file cannot overflow. */
typedef struct {
    int64_t age, input_mean, spread, roughness, last_input, rebuilt_input, last_target;
    int64_t steady_level, bold_level, white_level, estimate, target_offset, target_level;
    int64_t residue_level, fade, caution, clamped, phase, streak, shift, peak_spread, emphasis;
    int64_t input_offset, target_mean, overflows, unrest;
} governor_variables;

#endif
