/* The rows that a model learns from or answers, as numbers. */
#ifndef ADALINE_DATASET_H
#define ADALINE_DATASET_H

#include "host/train/packed.h"

#include <glib.h>

enum { ADALINE_SCALED_BITS = 12 }; /* scaled inputs and values have 1.0 at 4096 */
/* A map's or ART's scaled inputs clamp this far out, so that the difference of two fits 16 bits. */
enum { ADALINE_UNIT_RANGE = 3 };
/* In place of a label's number: the row has no label, or one that the model lacks. */
enum { ADALINE_LABEL_GAP = -1, ADALINE_LABEL_UNKNOWN = -2 };

/* Rows, one after another. Training shuffles them in place, and puts them back.
 * An unscaled model takes the user's own numbers in the real arrays, and ignores the scaled ones.
 * Otherwise the real arrays are the scaled values before rounding (1.0 is 1.0): only `float` reads
 * them, and they may be NULL. Predicting needs no targets. */
typedef struct {
    size_t count, width;
    size_t classes;   /* of the model, whether or not all occur; 0 for regression */
    int16_t *inputs;  /* NULL if `packed`, so read them with adaline_dataset_row */
    int16_t *targets; /* scaled values, or class numbers from 0; of two classes, 1 is +1 */
    double *real_inputs;
    double *real_targets;   /* regression only */
    adaline_packed *packed; /* or NULL; with it there are no real inputs */
    size_t more_targets;    /* a row's numeric targets after its first */
} adaline_dataset;

static inline size_t adaline_target_count(const adaline_dataset *rows) {
    return 1 + rows->more_targets;
}

/* Zeros for `inputs`, or NULL if memory is short. */
int16_t *adaline_dataset_new_inputs(size_t count, size_t width);
void adaline_dataset_free(adaline_dataset *rows);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(adaline_dataset, adaline_dataset_free)

/* One row's inputs, valid until the next call. */
const int16_t *adaline_dataset_row(const adaline_dataset *rows, size_t row);
/* The same as real numbers, unrounded if the dataset keeps those. */
void adaline_dataset_reals(const adaline_dataset *rows, size_t row, double *inputs);
/* A target as a real number, scaled unless the rows are not. */
double adaline_dataset_value(const adaline_dataset *rows, size_t row, size_t target);
/* The sum of the squares of a row's inputs, as real numbers. */
double adaline_row_energy(const adaline_dataset *rows, size_t row, bool unscaled);
/* How many rows each class has, for g_free. */
size_t *adaline_class_sizes(const adaline_dataset *rows);

/* Infinite if any is not a number. */
double adaline_largest_magnitude(const double *values, size_t count);

#endif
