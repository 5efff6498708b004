#include "host/filter/upgrade.h"

#include <glib.h>
#include <math.h>

static double number_in(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

/* Version 1 kept sums where version 2 keeps each signal's spread. */
static void upgrade_offsets(json_t *offsets) {
    json_t *means = json_array(), *spreads = json_array(), *signal;
    double count = fmax(number_in(offsets, "measured"), 1);
    size_t i;
    json_array_foreach(json_object_get(offsets, "signals"), i, signal) {
        double rise = number_in(signal, "rises") / count;
        double variance = fmax(number_in(signal, "squares") / count - rise * rise, 0);
        json_array_append(means, json_object_get(signal, "mean"));
        json_array_append_new(spreads, json_real(sqrt(variance * M_2_PI)));
    }
    json_object_set_new(offsets, "means", means);
    json_object_set_new(offsets, "spreads", spreads);
    json_object_set_new(offsets, "lasts", json_deep_copy(means));
    json_object_set_new(offsets, "roughnesses", json_deep_copy(spreads));
}

static json_t *zeros(size_t count) {
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(array, json_real(0));
    return array;
}

/* Its structure stays as it was settled, or else is still to choose. Until its first forecasts
 * fall due, it repeats the last value. */
static void upgrade_predictor(json_t *root, size_t taps, size_t ahead) {
    json_t *design = json_object_get(root, "design"), *stream = json_object_get(root, "stream");
    json_t *series = json_object_get(stream, "series"), *longer = zeros(ahead + taps + 1), *weights;
    bool chooses = number_in(design, "changes") == ADALINE_OPEN;
    if (chooses)
        json_object_set_new(design, "changes", json_integer(ADALINE_NO));
    for (size_t age = 1; age <= MIN(json_array_size(series), ahead + taps + 1); age++)
        json_array_set(longer, ahead + taps + 1 - age,
                       json_array_get(series, json_array_size(series) - age));
    if (json_array_size(series) < ahead)
        json_array_clear(longer);
    json_object_set_new(stream, "series", longer);
    json_object_set_new(stream, "forecasts", zeros(ahead - 1));
    if (!json_unpack(root, "{s[[o]]}", "weights", &weights))
        json_object_set_new(
            root, "predictor",
            json_pack("{sb si sO}", "chooses", chooses, "began", 0, "taps", weights));
}

void adaline_upgrade_filter_keys(adaline_envelope *envelope) {
    json_t *root = envelope->root, *design = json_object_get(root, "design");
    json_t *stream = json_object_get(root, "stream"), *offsets = json_object_get(root, "offsets");
    double ahead = number_in(design, "ahead");
    json_object_set_new(design, "leak", json_real(0));
    json_object_set(stream, "lessons", json_object_get(stream, "position"));
    json_object_set(stream, "bases", json_object_get(offsets, "bases"));
    json_object_set_new(stream, "forecasts", json_array());
    json_object_set_new(stream, "last_desired", json_real(0));
    upgrade_offsets(offsets);
    if (ahead >= 1 && ahead <= ADALINE_MAX_LAG)
        upgrade_predictor(root, envelope->settings.reg[ADALINE_REG_INPUTS], (size_t)ahead);
}

void adaline_upgrade_filter_rule(adaline_filter *filter) {
    adaline_filter_design design = *adaline_filter_design_of(filter);
    if (adaline_filter_gain(&design) != ADALINE_GAIN_NORMALISED || !adaline_can_govern(&design) ||
        design.offsets == ADALINE_NO)
        return;
    design.rule = adaline_filter_default_design(design.taps).rule;
    adaline_filter_redesign(filter, &design);
}
