/* Finds the far values that would leave the rest too close together to tell classes apart. */
#ifndef ADALINE_TAILS_H
#define ADALINE_TAILS_H

#include "host/model/view.h"

typedef struct {
    double least, greatest;
} adaline_bounds;

/* For each input of a model with classes or with no teacher, the bounds past which a value is in a
 * tail, as in a box plot. For g_free. */
adaline_bounds *adaline_find_fences(const adaline_view *view);

#endif
