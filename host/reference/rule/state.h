/* A gain, and what a filter's error and gain work from. This text is compiled into adaline's
 * reference and copied into exported headers, so it calls no library and lets an int be 16 bits. */
#ifndef ADALINE_REFERENCE_RULE_STATE_H
#define ADALINE_REFERENCE_RULE_STATE_H

#include <stdint.h>

/* mantissa / 2^shift, with a mantissa of 0 to 255 and a shift of 0 to 63. */
typedef struct {
    int mantissa, shift;
} rule_gain;

typedef struct {
    const uint16_t *settings;
    int16_t wanted[2], outputs[2]; /* for each part of this sample, the real one first */
    int16_t last_error;            /* of the last part of the sample before */
    int entering;                  /* the values that a sample puts in the line */
    int64_t energy;                /* of the line */
    /* What the gains remember. It starts at zero. */
    int64_t guard;
} rule_state;

#endif
