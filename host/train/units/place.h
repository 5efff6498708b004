/* Where rows fall on a map or among ART's clusters. */
#ifndef ADALINE_UNITS_PLACE_H
#define ADALINE_UNITS_PLACE_H

#include "host/train/train.h"

/* A threshold that no distance passes, and that JSON can hold. */
#define ADALINE_NO_THRESHOLD 1e300

typedef struct {
    double distance; /* to the winner: the novelty score */
    uint16_t unit;   /* the winner, from 0 */
    bool novel;
} adaline_placing;

/* Fills one placing a row, and learns nothing. */
int adaline_place_rows(adaline_backend *backend, const adaline_learned *learned,
                       const adaline_dataset *rows, adaline_placing *placings,
                       adaline_error *error);

/* All of a map's units, or ART's clusters, which come first among its units. */
size_t adaline_units_in_use(const adaline_learned *learned);

/* Whether the model is ART, and the row has no input above zero, so that nothing can match it. */
bool adaline_is_blank(const adaline_learned *learned, const adaline_dataset *rows, size_t row);

/* Sets the finest formats that hold inputs and weights up to this size, and keeps the threshold. */
void adaline_fit_unit_format(adaline_setup *setup, double largest);
/* For an unscaled model: coarsens its formats, if these rows need that. */
void adaline_widen_unit_format(adaline_setup *setup, const adaline_dataset *rows);

#endif
