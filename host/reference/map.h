/* The operations that maps and ART share: docs/unsupervised-arithmetic.md. */
#ifndef ADALINE_REFERENCE_MAP_H
#define ADALINE_REFERENCE_MAP_H

#include "host/reference/state.h"
#include "model/unsupervised.h"

typedef struct {
    size_t unit;
    int16_t distance;
} adaline_ref_winner;

/* Limits a sample's inputs, and puts them in the layer. */
void adaline_ref_map_enter(adaline_ref *ref, const int16_t *inputs);
/* Of the first `units`, which must be at least 1. */
adaline_ref_winner adaline_ref_map_nearest(const adaline_ref *ref, size_t units);
int32_t adaline_ref_map_rate(const adaline_ref *ref, int halvings);
void adaline_ref_map_pull(adaline_ref *ref, size_t unit, int32_t rate);
/* Gives the output, unless that is NULL, and returns the verdict. */
int16_t adaline_ref_map_result(const adaline_ref *ref, adaline_ref_winner winner, unsigned flags,
                               int16_t *output);

int16_t adaline_ref_map_step(adaline_ref *ref, const int16_t *inputs, bool learn, int16_t *output);
int16_t adaline_ref_art_step(adaline_ref *ref, const int16_t *inputs, bool learn, int16_t *output);

#endif
