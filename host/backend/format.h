/* The bridge between real numbers and the core's integers (docs/arithmetic.md, "Quantities"). */
#ifndef ADALINE_FORMAT_H
#define ADALINE_FORMAT_H

#include "adaline/core.h"

/* With BALANCE, the bits above a target's class count halvings of the rate. */
enum { ADALINE_CLASS_BITS = 12, ADALINE_MOST_HALVINGS = 15 };

/* Fraction bits: Fx, Fw and Fn. */
typedef struct {
    int input, weight, net;
} adaline_format;

/* The registers, and what they stand for. `float` uses the unrounded numbers. */
typedef struct {
    adaline_settings settings;
    adaline_format format;
    double rate, threshold;
    double decay; /* a sample takes rate * decay of each weight away */
} adaline_setup;

/* Sets the format, with NET_SHIFT, BIAS and UNIT. A map or ART must be set as the rule first. */
void adaline_setup_format(adaline_setup *setup, adaline_format format);
/* A real rate is RATE * 2^(this - RATE_SHIFT). */
int adaline_rate_exponent(const adaline_setup *setup);
/* Each sets the real value and its nearest registers, and returns what those stand for. The rule
 * and the format must be set first. */
double adaline_setup_rate(adaline_setup *setup, double rate);
double adaline_setup_threshold(adaline_setup *setup, double threshold);
/* For ART, with values from 0 to 1. `float` takes these two from their registers. */
void adaline_setup_vigilance(adaline_setup *setup, double vigilance);
void adaline_setup_noise_floor(adaline_setup *setup, double noise);
/* Sets DECAY and DECAY_GAP from the rate and the decay, and returns the decay that they stand for.
 * A decay costs the core a pass, so unless `every_sample` is set, several are gathered into one. */
double adaline_setup_decay(adaline_setup *setup, bool every_sample);

/* The nearest 16-bit integer to value * 2^fraction_bits; 0 for a NaN. */
int16_t adaline_quantise(double value, int fraction_bits);
/* The nearest 24-bit word to a weight. */
double adaline_raw_weight(const adaline_setup *setup, double weight);
/* Refuses a weight that the format cannot hold. */
int adaline_weights_to_raw(const adaline_setup *setup, const double *weights, int32_t *raw,
                           adaline_error *error);
void adaline_weights_from_raw(const adaline_setup *setup, const int32_t *raw, double *weights);

#endif
