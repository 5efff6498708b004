/* The recipe of a model that is made from a caller's arrays. */
#ifndef ADALINE_LIBRARY_ARRAYS_H
#define ADALINE_LIBRARY_ARRAYS_H

#include "host/model/recipe.h"

/* Checks the sizes, and names the columns as in a file with no header. It leaves the classes and
 * the scaling. */
int adaline_recipe_for_shape(adaline_recipe *recipe, size_t rows, size_t width, size_t targets,
                             adaline_error *error);
void adaline_recipe_name_classes(adaline_recipe *recipe, const double *labels, size_t count);

#endif
