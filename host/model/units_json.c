#include "host/model/units_json.h"
#include "host/files/envelope.h"
#include "host/train/units/survey.h"
#include "model/unsupervised.h"

void adaline_add_unit_keys(json_t *object, const adaline_recipe *recipe,
                           const adaline_learned *learned) {
    adaline_settings in_use = learned->setup.settings;
    size_t units = adaline_units_in_use(learned);
    in_use.reg[ADALINE_REG_NEURONS0] = (uint16_t)units;
    json_object_set_new(object, "weights", adaline_weights_json(&in_use, learned->weights));
    if (adaline_is_art(&in_use))
        json_object_set_new(object, "vigilance", json_real(learned->vigilance));
    if (!learned->unit_labels)
        return;
    json_t *labels = json_array();
    for (size_t unit = 0; unit < units; unit++) {
        int label = learned->unit_labels[unit];
        json_array_append_new(labels,
                              label < 0 ? json_null() : json_string(recipe->classes[label]));
    }
    json_object_set_new(object, "unit_labels", labels);
}

void adaline_restore_unused_units(json_t *root, const adaline_settings *settings) {
    json_t *units = json_array_get(json_object_get(root, "weights"), 0);
    json_auto_t *zeros = json_array();
    for (size_t i = 0; i < adaline_row_length(settings, 0); i++)
        json_array_append_new(zeros, json_real(0));
    for (size_t unit = json_array_size(units); unit < adaline_layer_neurons(settings, 0); unit++)
        json_array_append(units, zeros);
}

static bool read_labels(adaline_learned *learned, const adaline_recipe *recipe,
                        const json_t *labels) {
    size_t units = adaline_layer_neurons(&learned->setup.settings, 0);
    learned->unit_labels = g_new(int, units);
    bool legal = json_is_array(labels) && json_array_size(labels) <= units;
    for (size_t unit = 0; unit < units; unit++) {
        const json_t *label = json_array_get(labels, unit);
        int k = label && !json_is_null(label) ? (int)recipe->class_count - 1 : ADALINE_NO_LABEL;
        while (k >= 0 && g_strcmp0(recipe->classes[k], json_string_value(label)) != 0)
            k--;
        learned->unit_labels[unit] = k;
        legal &= k >= 0 || !label || json_is_null(label);
    }
    return legal;
}

int adaline_read_unit_keys(adaline_learned *learned, const adaline_recipe *recipe,
                           const json_t *root, adaline_error *error) {
    const json_t *vigilance = json_object_get(root, "vigilance");
    learned->vigilance = json_number_value(vigilance);
    if (adaline_is_art(&learned->setup.settings) &&
        !(json_is_number(vigilance) && learned->vigilance >= 0 && learned->vigilance <= 1))
        return adaline_fail(error, ADALINE_EINPUT, "\"vigilance\" is not valid");
    const json_t *labels = json_object_get(root, "unit_labels");
    return !labels || read_labels(learned, recipe, labels)
               ? ADALINE_OK
               : adaline_fail(error, ADALINE_EINPUT, "\"unit_labels\" is not valid");
}
