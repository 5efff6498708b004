/* What a model file holds for a map or ART beyond the usual keys. docs/models.md describes it. */
#ifndef ADALINE_UNITS_JSON_H
#define ADALINE_UNITS_JSON_H

#include "host/model/recipe.h"
#include "host/train/train.h"

#include <jansson.h>

/* Sets `weights` to those of the units in use, and adds the keys that go with them. */
void adaline_add_unit_keys(json_t *object, const adaline_recipe *recipe,
                           const adaline_learned *learned);
/* Gives `weights` back its rows of zeros, so that it has the registers' shape. */
void adaline_restore_unused_units(json_t *root, const adaline_settings *settings);
/* The weights and the recipe must have been read. */
int adaline_read_unit_keys(adaline_learned *learned, const adaline_recipe *recipe,
                           const json_t *root, adaline_error *error);

#endif
