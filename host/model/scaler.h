/* Scales one row's features, for fitting the scales of their products and for making datasets. */
#ifndef ADALINE_SCALER_H
#define ADALINE_SCALER_H

#include "host/model/gain.h"

/* Values that lay beyond the core's range. */
typedef struct {
    size_t count;
    size_t row, feature; /* of the first; the targets follow the last feature */
} adaline_clamps;

typedef struct {
    const adaline_recipe *recipe;
    const adaline_feature_gain *gains;
    adaline_input_range range;
    adaline_clamps *clamped; /* or NULL */
    size_t row;
    bool unrounded; /* whether to leave in `features` what `float` should see */
} adaline_scaler;

void adaline_count_clamp(const adaline_scaler *with, size_t feature);
void adaline_scale_features(const adaline_scaler *with, double *features, int16_t *out, size_t from,
                            size_t to);
/* Products are of scaled features, so that they say how two vary together; and of their rounded
 * values if there are any, so that hardware can form them. */
void adaline_append_products(double *features, const int16_t *rounded, size_t plain);

#endif
