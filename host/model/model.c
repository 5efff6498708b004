/* The keys that a table's model adds to the envelope. docs/models.md describes them. */
#include "host/model/model.h"
#include "host/files/envelope.h"
#include "host/model/recipe_json.h"
#include "host/model/units_json.h"
#include "model/unsupervised.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { WIDEST_FORMAT = 40 };

void adaline_model_free(adaline_model *model) {
    adaline_recipe_free(&model->recipe);
    adaline_learned_free(&model->learned);
}

int adaline_model_save(const adaline_model *model, const char *path, adaline_error *error) {
    const adaline_learned *learned = &model->learned;
    const adaline_setup *setup = &learned->setup;
    size_t count = adaline_weight_count(&setup->settings);
    g_autofree double *raw = g_new(double, count);
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(learned->weights[i]))
            return adaline_fail(error, ADALINE_EINPUT, "%s is not written: the weights diverged",
                                path);
        /* One from `float` may lie beyond the range; running it on a core is refused later. */
        raw[i] = adaline_raw_weight(setup, learned->weights[i]);
    }
    json_t *root = adaline_envelope_create("table", &setup->settings, raw);
    json_t *own = json_pack(
        "{so s{si si si} s{sf sf sf sI sI sI sI}}", "weights",
        adaline_weights_json(&setup->settings, learned->weights), "fraction_bits", "input",
        setup->format.input, "weight", setup->format.weight, "net", setup->format.net, "training",
        "rate", setup->rate, "threshold", setup->threshold, "decay", setup->decay, "seed",
        (json_int_t)learned->seed, "rows_checksum", (json_int_t)learned->rows_checksum,
        "epochs_done", (json_int_t)learned->epochs_done, "epochs_planned",
        (json_int_t)learned->epochs_planned);
    json_t *training = json_object_get(own, "training");
    json_object_set_new(training, "plain_rate", json_real(learned->plain_rate));
    if (learned->online)
        json_object_set_new(training, "online_rows",
                            json_integer((json_int_t)learned->online_rows));
    if (learned->class_weights)
        json_object_set_new(
            training, "class_weights",
            adaline_numbers_json(learned->class_weights, model->recipe.class_count));
    if (model->recipe.unsupervised)
        adaline_add_unit_keys(own, &model->recipe, learned);
    if (json_object_update_new(root, own) ||
        json_object_update_new(root, adaline_recipe_to_json(&model->recipe))) {
        json_decref(root);
        return adaline_fail(error, ADALINE_ENOMEM, "no memory to write %s", path);
    }
    return adaline_envelope_save(root, path, error);
}

static int read_training(adaline_learned *learned, json_t *root, adaline_error *error) {
    adaline_setup *setup = &learned->setup;
    json_int_t bits[3], counts[4];
    json_error_t fault;
    if (json_unpack_ex(root, &fault, 0, "{s{sI sI sI} s{sF sF sF sI sI sI sI}}", "fraction_bits",
                       "input", &bits[0], "weight", &bits[1], "net", &bits[2], "training", "rate",
                       &setup->rate, "threshold", &setup->threshold, "decay", &setup->decay, "seed",
                       &counts[0], "rows_checksum", &counts[1], "epochs_done", &counts[2],
                       "epochs_planned", &counts[3]))
        return adaline_fail(error, ADALINE_EINPUT, "%s", fault.text);
    bool legal = setup->rate >= 0 && setup->threshold >= 0 && setup->decay >= 0;
    for (size_t i = 0; i < G_N_ELEMENTS(bits); i++)
        legal &= bits[i] >= -WIDEST_FORMAT && bits[i] <= WIDEST_FORMAT;
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++)
        legal &= counts[i] >= 0 && counts[i] <= UINT32_MAX;
    json_int_t input_bits = adaline_is_unsupervised(&setup->settings) ? 0 : bits[0];
    if (!legal || input_bits + bits[1] - bits[2] != setup->settings.reg[ADALINE_REG_NET_SHIFT])
        return adaline_fail(error, ADALINE_EINPUT, "fraction_bits or training is out of range");
    setup->format = (adaline_format){(int)bits[0], (int)bits[1], (int)bits[2]};
    learned->seed = (uint32_t)counts[0];
    learned->rows_checksum = (uint32_t)counts[1];
    learned->epochs_done = (uint32_t)counts[2];
    learned->epochs_planned = (uint32_t)counts[3];
    return ADALINE_OK;
}

/* A file with no plain rate has that of its last run, which was at least stable. */
static int read_online(adaline_learned *learned, json_t *root, adaline_error *error) {
    json_t *training = json_object_get(root, "training");
    json_int_t rows = 0;
    learned->plain_rate = learned->setup.rate;
    if (json_unpack(training, "{s?F s?I}", "plain_rate", &learned->plain_rate, "online_rows",
                    &rows) ||
        learned->plain_rate < 0 || rows < 0)
        return adaline_fail(error, ADALINE_EINPUT, "plain_rate or online_rows is not valid");
    learned->online = json_object_get(training, "online_rows");
    learned->online_rows = (uint64_t)rows;
    return ADALINE_OK;
}

static int read_weights(adaline_learned *learned, const adaline_envelope *envelope,
                        adaline_error *error) {
    const adaline_settings *settings = &envelope->settings;
    if (adaline_is_art(settings))
        adaline_restore_unused_units(envelope->root, settings);
    learned->weights =
        adaline_weights_from_json(settings, json_object_get(envelope->root, "weights"));
    if (!learned->weights)
        return adaline_fail(error, ADALINE_EINPUT,
                            "weights are not numbers in the shape that the registers give");
    for (size_t i = 0, count = adaline_weight_count(settings); i < count; i++)
        if (adaline_raw_weight(&learned->setup, learned->weights[i]) != envelope->weights[i])
            return adaline_fail(error, ADALINE_EINPUT, "weights and raw_weights disagree");
    return ADALINE_OK;
}

static int read_class_weights(adaline_model *model, const json_t *root, adaline_error *error) {
    if (!model->learned.setup.settings.reg[ADALINE_REG_BALANCE])
        return ADALINE_OK;
    const json_t *saved = json_object_get(json_object_get(root, "training"), "class_weights");
    size_t classes = model->recipe.class_count;
    double *weights = model->learned.class_weights = g_new(double, classes);
    bool legal = json_array_size(saved) == classes;
    for (size_t k = 0; k < classes; k++) {
        weights[k] = json_number_value(json_array_get(saved, k));
        legal &= weights[k] >= ldexp(1, -ADALINE_MOST_HALVINGS) && weights[k] <= 1;
    }
    return legal ? ADALINE_OK : adaline_fail(error, ADALINE_EINPUT, "class_weights is not valid");
}

static bool shapes_agree(const adaline_recipe *recipe, const adaline_settings *settings) {
    size_t groups = adaline_output_count(settings) / settings->reg[ADALINE_REG_GROUP];
    unsigned targets = settings->reg[ADALINE_REG_TARGETS];
    if (adaline_is_filter(settings) ||
        settings->reg[ADALINE_REG_INPUTS] != adaline_recipe_width(recipe))
        return false;
    if (recipe->unsupervised)
        return true;
    if (targets == ADALINE_TARGETS_CLASS)
        return groups == recipe->class_count && settings->reg[ADALINE_REG_FIRST_CLASS] == 0;
    if (targets == ADALINE_TARGETS_BINARY)
        return recipe->class_count == 2;
    return targets == (recipe->target_count > 1 ? ADALINE_TARGETS_VALUES : ADALINE_TARGETS_VALUE) &&
           !recipe->classes && adaline_output_count(settings) == recipe->target_count;
}

static void migrate_from_version_1(json_t *root) {
    json_object_set_new(json_object_get(root, "training"), "decay", json_real(0));
}

int adaline_model_load(adaline_model *model, const char *path, adaline_error *error) {
    adaline_envelope envelope;
    adaline_error cause;
    *model = (adaline_model){0};
    if (adaline_envelope_load(&envelope, path, "table", error))
        return ADALINE_EINPUT;
    if (envelope.version == 1)
        migrate_from_version_1(envelope.root);
    model->learned.setup.settings = envelope.settings;
    model->recipe.unsupervised = adaline_is_unsupervised(&envelope.settings);
    model->recipe.coding = adaline_coding_for(adaline_rule_of(&envelope.settings));
    bool damaged = read_training(&model->learned, envelope.root, &cause) ||
                   read_online(&model->learned, envelope.root, &cause) ||
                   read_weights(&model->learned, &envelope, &cause) ||
                   adaline_recipe_from_json(&model->recipe, envelope.root, &cause) ||
                   read_class_weights(model, envelope.root, &cause) ||
                   adaline_read_unit_keys(&model->learned, &model->recipe, envelope.root, &cause);
    if (!damaged && !shapes_agree(&model->recipe, &envelope.settings))
        damaged =
            adaline_fail(&cause, ADALINE_EINPUT, "its inputs or classes do not suit its registers");
    model->learned.method = adaline_method_for(model->recipe.unscaled);
    adaline_envelope_free(&envelope);
    return damaged ? adaline_fail(error, ADALINE_EINPUT, "%s: the model is damaged: %s", path,
                                  cause.message)
                   : ADALINE_OK;
}
