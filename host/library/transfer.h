/* Weights in the user's own units, to and from those that the core has for scaled inputs. */
#ifndef ADALINE_LIBRARY_TRANSFER_H
#define ADALINE_LIBRARY_TRANSFER_H

#include "host/model/model.h"

/* Completes the inputs' scaling. `weights` are the first layer's, or NULL. */
void adaline_spread_constants(adaline_recipe *recipe, const double *weights, size_t neurons);
/* Gives a planned model these weights, and number formats and target scales that hold what they
 * make of the rows. `exact` is `float`. */
int adaline_transfer_weights(adaline_model *model, const double *weights,
                             const adaline_dataset *rows, adaline_backend *exact,
                             adaline_error *error);

#endif
