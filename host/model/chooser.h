/* One call of adaline_recipe_choose, shared by its choices of targets and of inputs. */
#ifndef ADALINE_CHOOSER_H
#define ADALINE_CHOOSER_H

#include "host/model/recipe.h"
#include "host/model/roles.h"

typedef enum { AUTOMATIC, IGNORED, KEPT, CATEGORIES } wish;

typedef struct {
    adaline_recipe *recipe;
    const adaline_sheet *sheet;
    const adaline_recipe_options *options;
    GPtrArray *notes;
    adaline_error *error;
    wish *wishes;
} chooser;

/* Call it once the recipe has its targets. */
int adaline_choose_inputs(chooser *c);
int adaline_refuse_text(const chooser *c, size_t column, adaline_role role, const char *remedy);
void adaline_note_outlier(const chooser *c, size_t column);

#endif
