/* Every rule in double precision, as textbooks state it: nothing is rounded and nothing clamps. */
#ifndef ADALINE_FLOAT_H
#define ADALINE_FLOAT_H

#include "host/backend/format.h"

typedef struct {
    size_t neurons, length;
    double *weights, *inputs, *nets, *outputs, *errors;
} adaline_float_layer;

typedef struct {
    adaline_setup setup;
    adaline_float_layer layers[4];
    double *weights; /* [adaline_weight_count], and then all else that is pointed to */
    double *delayed_targets;
    size_t oldest_target;
    struct adaline_float_vector *vector; /* a vector filter's history */
    double guard, last_error;
    /* Signals and levels are in their own units, and the caution is in octaves. */
    double governor[ADALINE_GOVERNOR_VARIABLES];
    uint32_t decay_count;
    uint64_t updates;     /* as the core counts them */
    uint64_t turned_away; /* by ART, when it was full */
} adaline_float;

/* Starts from zero weights. `core` must be zeroed before its first use. */
int adaline_float_configure(adaline_float *core, const adaline_setup *setup, adaline_error *error);
void adaline_float_free(adaline_float *core);

/* Runs the sample in layers[0].inputs, and returns the winning class. Outputs stay in the layer.
 * `label` is a class target as the core takes it, and `values` are the other kinds. */
int adaline_float_network_step(adaline_float *core, uint16_t label, const double *values,
                               bool learn);
/* Counts a learning sample, and shrinks the weights that learn if a decay is due. */
void adaline_float_decay(adaline_float *core);
/* A filter's error for one part of a sample. */
double adaline_float_filter_error(const adaline_float *core, double wanted, double output);
/* Its rate, unless that is fixed, on a line of this energy that `entered` values have entered. */
double adaline_float_varying_rate(adaline_float *core, double energy, size_t entered);
/* Returns the error. */
double adaline_float_filter_step(adaline_float *core, double input, double target, bool learn);

#endif
