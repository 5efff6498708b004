/* What every model file holds: its version, its kind, and the core's registers and raw weights.
 * Each kind adds keys of its own. See docs/models.md. */
#ifndef ADALINE_ENVELOPE_H
#define ADALINE_ENVELOPE_H

#include "adaline/core.h"

#include <jansson.h>

#define ADALINE_MODEL_VERSION 2

typedef struct {
    json_t *root;
    int version; /* that the file was written in; each kind brings its own older keys up to date */
    const char *kind; /* "table", "filter" or "core" */
    adaline_settings settings;
    /* adaline_weight_count of them, in the core's units: whole numbers unless `float` made them. */
    double *weights;
} adaline_envelope;

json_t *adaline_envelope_create(const char *kind, const adaline_settings *settings,
                                const double *weights);
/* The same, from the core's integers. */
json_t *adaline_envelope_from_words(const char *kind, const adaline_settings *settings,
                                    const int32_t *weights);
/* Writes atomically, and releases `root`. */
int adaline_envelope_save(json_t *root, const char *path, adaline_error *error);

/* Checks the version, the settings and the weights. A NULL `kind` accepts any. */
int adaline_envelope_load(adaline_envelope *envelope, const char *path, const char *kind,
                          adaline_error *error);
void adaline_envelope_free(adaline_envelope *envelope);

json_t *adaline_numbers_json(const double *numbers, size_t count);
/* Nests a weight array as [layer][neuron][inputs..., bias]. */
json_t *adaline_weights_json(const adaline_settings *settings, const double *weights);
/* The reverse, for g_free; NULL if the shape is wrong. */
double *adaline_weights_from_json(const adaline_settings *settings, const json_t *layers);

#endif
