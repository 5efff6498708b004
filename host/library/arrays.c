#include "host/library/arrays.h"
#include "host/files/limits.h"
#include "host/model/labels.h"

int adaline_recipe_for_shape(adaline_recipe *recipe, size_t rows, size_t width, size_t targets,
                             adaline_error *error) {
    if (targets > ADALINE_MAX_TARGETS)
        return adaline_fail(error, ADALINE_EUSAGE, "a model learns at most %d `targets`, not %zu",
                            ADALINE_MAX_TARGETS, targets);
    if (!rows || !width || width > ADALINE_MAX_COLUMNS - MAX(targets, 1))
        return adaline_fail(error, ADALINE_EINPUT,
                            "%zu rows of %zu inputs: give at least one row, of 1 to %zu", rows,
                            width, ADALINE_MAX_COLUMNS - MAX(targets, 1));
    if (rows > ADALINE_MAX_VALUES / width)
        return adaline_fail(error, ADALINE_EINPUT,
                            "%zu rows of %zu inputs are past the limit of %d values", rows, width,
                            ADALINE_MAX_VALUES);
    *recipe = (adaline_recipe){.columns = g_new0(char *, width + targets + 1),
                               .target_count = targets,
                               .inputs = g_new0(adaline_input, width),
                               .input_count = width};
    for (size_t column = 0; column < width + targets; column++)
        recipe->columns[column] = g_strdup_printf("column%zu", column + 1);
    for (size_t i = 0; i < width; i++)
        recipe->inputs[i].column = i;
    for (size_t n = 0; n < targets; n++) {
        recipe->targets[n] = width + n;
        recipe->target_scales[n].spread = 1;
    }
    return ADALINE_OK;
}

void adaline_recipe_name_classes(adaline_recipe *recipe, const double *labels, size_t count) {
    recipe->classes = g_new0(char *, count + 1);
    recipe->class_count = count;
    for (size_t k = 0; k < count; k++)
        recipe->classes[k] = adaline_number_label(labels ? labels[k] + 0.0 : (double)k);
}
