/* Whether an equaliser's training symbols lie on its levels, at some one scale. */
#ifndef ADALINE_FILTER_TRAINING_H
#define ADALINE_FILTER_TRAINING_H

#include "host/filter/design.h"

/* All zero before the first symbol. */
typedef struct {
    double first_symbol;
    unsigned first_levels; /* bit n: the first symbol may be at level 2n + 1 */
} adaline_training_check;

/* Returns how many come before the first wrong one, and then says in `error` what that one is. */
size_t adaline_check_training(adaline_training_check *check, const adaline_filter_design *design,
                              const double *symbols, size_t count, adaline_error *error);

#endif
