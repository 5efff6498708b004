#include "host/train/units/place.h"
#include "host/train/predict.h"
#include "host/train/samples.h"
#include "model/unsupervised.h"

#include <math.h>

enum { LARGEST_INPUT = (1 << (ADALINE_MAP_INPUT_BITS - 1)) - 1, WIDEST_FORMAT = 36 };

size_t adaline_units_in_use(const adaline_learned *learned) {
    const adaline_settings *settings = &learned->setup.settings;
    size_t units = adaline_layer_neurons(settings, 0), width = adaline_row_length(settings, 0);
    for (size_t unit = 0; adaline_is_art(settings) && unit < units; unit++)
        if (adaline_largest_magnitude(learned->weights + unit * width, width) == 0)
            return unit;
    return units;
}

bool adaline_is_blank(const adaline_learned *learned, const adaline_dataset *rows, size_t row) {
    bool blank = adaline_is_art(&learned->setup.settings);
    const int16_t *scaled =
        blank && !learned->method.unscaled ? adaline_dataset_row(rows, row) : NULL;
    for (size_t i = 0; blank && i < rows->width; i++)
        blank = (scaled ? scaled[i] : rows->real_inputs[row * rows->width + i]) <= 0;
    return blank;
}

void adaline_fit_unit_format(adaline_setup *setup, double largest) {
    int bits = (int)CLAMP(floor(log2(LARGEST_INPUT / largest)), -WIDEST_FORMAT, WIDEST_FORMAT);
    /* ART sees only a row's direction, or which of its inputs are on. A map's distances must reach
     * from the middle of the inputs' range to its corners, and as far again. */
    int root_bits = (int)ceil(log2(setup->settings.reg[ADALINE_REG_INPUTS]) / 2);
    adaline_setup_format(setup, adaline_is_art(&setup->settings)
                                    ? (adaline_format){bits, ADALINE_ART_BITS, ADALINE_ART_BITS}
                                    : (adaline_format){bits, bits, bits - root_bits});
    adaline_setup_threshold(setup, setup->threshold);
}

void adaline_widen_unit_format(adaline_setup *setup, const adaline_dataset *rows) {
    double largest = adaline_largest_magnitude(rows->real_inputs, rows->count * rows->width);
    if (ldexp(largest, setup->format.input) > LARGEST_INPUT)
        adaline_fit_unit_format(setup, largest);
}

static void keep_placing(void *placings, size_t row, int verdict, const double *outputs) {
    ((adaline_placing *)placings)[row] = (adaline_placing){
        outputs[0], verdict & ADALINE_VERDICT_UNIT, verdict & ADALINE_VERDICT_NOVEL};
}

int adaline_place_rows(adaline_backend *backend, const adaline_learned *learned,
                       const adaline_dataset *rows, adaline_placing *placings,
                       adaline_error *error) {
    int status = adaline_check_width(learned, rows, error);
    if (status || rows->count == 0)
        return status;
    adaline_setup setup = learned->setup;
    bool unscaled = learned->method.unscaled;
    if (unscaled)
        adaline_widen_unit_format(&setup, rows);
    g_auto(adaline_sample_set) set = {0};
    status = adaline_samples_prepare(&set, rows, &setup, unscaled, !backend->is_float, error);
    if (!status)
        status = adaline_load(backend, &setup, learned->weights, error);
    return status ? status
                  : adaline_visit_rows(backend, &setup, set.data,
                                       &(adaline_pass){.stride = 1, .count = rows->count}, true,
                                       keep_placing, placings, error);
}
