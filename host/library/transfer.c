/* Weights in the user's own units: to and from those that the core has for scaled inputs. */
#include "host/library/arrays.h"
#include "host/library/learner.h"
#include "host/model/scaling.h"
#include "host/train/plan.h"
#include "host/train/predict.h"
#include "host/train/shape.h"

#include <math.h>
#include <string.h>

enum {
    WORD_BITS = 15, /* of a net, or of a weight's top, without the sign */
    MOST_NET_SHIFT = 15,
    FEWEST_BITS = 4, /* after the point, below which no model is worth running */
};
#define HEADROOM 1.5 /* for rows beyond the typical ones, and for learning */

static size_t first_neurons(const adaline_model *model) {
    return adaline_layer_neurons(&model->learned.setup.settings, 0);
}

/* The weights of the last layer's first neuron, and the length of each such row. */
static double *last_layer(const adaline_settings *settings, double *weights, size_t *length) {
    *length = adaline_row_length(settings, settings->reg[ADALINE_REG_LAYERS] - 1U);
    return weights + adaline_weight_count(settings) - adaline_output_count(settings) * *length;
}

int adaline_learner_export(const adaline_learner *learner, double *weights, adaline_error *error) {
    if (adaline_learner_check_model(learner, error) || adaline_require(weights, "weights", error))
        return ADALINE_EUSAGE;
    const adaline_recipe *recipe = &learner->model.recipe;
    if (!recipe->unscaled && (recipe->products || recipe->coding == ADALINE_POSITIVE))
        return adaline_fail(
            error, ADALINE_EUSAGE,
            "the weights have no units of yours, since the model %s its scaled inputs",
            recipe->products ? "takes products of" : "normalises");
    memcpy(weights, adaline_learner_weights(learner, NULL),
           learner->shape.weights * sizeof *weights);
    const adaline_input_range range = adaline_input_range_of(recipe);
    const double one = ldexp(range.one * range.step, -ADALINE_SCALED_BITS);
    const size_t width = adaline_recipe_width(recipe);
    const bool scaled = !recipe->unscaled, map = recipe->unsupervised;
    for (size_t i = 0; scaled && map && i < learner->shape.weights; i++)
        weights[i] =
            recipe->scales[i % width].centre + weights[i] * recipe->scales[i % width].spread;
    for (size_t n = 0; scaled && !map && n < first_neurons(&learner->model); n++) {
        double *row = weights + n * (width + 1);
        for (size_t i = 0; i < width; i++) {
            const adaline_scale scale = recipe->scales[i];
            row[i] = scale.spread > 0 ? row[i] * one / scale.spread : 0;
            row[width] -= row[i] * scale.centre;
        }
    }
    size_t length;
    double *row = last_layer(&learner->model.learned.setup.settings, weights, &length);
    for (size_t n = 0; !recipe->classes && n < recipe->target_count; n++, row += length) {
        for (size_t i = 0; i < length; i++)
            row[i] *= recipe->target_scales[n].spread;
        row[length - 1] += recipe->target_scales[n].centre;
    }
    return ADALINE_OK;
}

static size_t layer_count(const adaline_shape *shape) {
    size_t layers = 0;
    while (layers < G_N_ELEMENTS(shape->neurons) && shape->neurons[layers])
        layers++;
    return layers;
}

/* Why the core cannot take such a network, or NULL. */
static const char *obstacle(const adaline_shape *shape, bool has_weights) {
    static const char *const curves[] = {"tanh", "sigmoid", "bipolar", "ramp", NULL};
    const size_t layers = layer_count(shape);
    const bool classifier = shape->kind == ADALINE_CLASSIFIER;
    if (!classifier && shape->kind != ADALINE_REGRESSOR)
        return "`kind` must be a classifier or a regressor";
    if (layers == 0)
        return "`neurons` has no layer";
    if (layers > 1 && !(shape->activation && g_strv_contains(curves, shape->activation)))
        return "the hidden layers' `activation` must be tanh, sigmoid, bipolar or ramp";
    if (!has_weights && (layers > 1 || !classifier))
        return "only a classifier of one layer can start without `weights`";
    if (classifier && (shape->classes < 2 ||
                       shape->neurons[layers - 1] != (shape->classes == 2 ? 1 : shape->classes)))
        return "the last layer needs one neuron for two `classes`, or one for each of more";
    for (size_t k = 0; classifier && shape->labels && k < shape->classes; k++)
        for (size_t other = 0; other < k; other++)
            if (shape->labels[other] == shape->labels[k])
                return "two of `labels` are equal";
    return NULL;
}

static int read_shape(const adaline_shape *shape, bool has_weights, adaline_train_options *options,
                      adaline_error *error) {
    const char *reason = obstacle(shape, has_weights);
    if (reason)
        return adaline_fail(error, ADALINE_EUSAGE, "%s", reason);
    const bool classifier = shape->kind == ADALINE_CLASSIFIER;
    *options = adaline_train_defaults();
    options->rule = classifier ? ADALINE_RULE_RIVAL : ADALINE_AUTOMATIC;
    options->epochs = 1;
    for (size_t layer = 0; layer + 1 < layer_count(shape); layer++) {
        options->hidden[layer] = shape->neurons[layer];
        options->activation = adaline_activation_named(shape->activation);
    }
    if (classifier && shape->labels &&
        adaline_check_numbers(
            (adaline_numbers){"labels", shape->labels, shape->classes, G_MAXFLOAT, false}, error))
        return ADALINE_EINPUT;
    return adaline_check_shape(options, shape->inputs, classifier ? shape->classes : 0, error);
}

/* An input that is constant in the typical rows may yet vary, so it gets the spread at which its
 * weights are as large as the largest of the others. */
static void spread_constants(adaline_recipe *recipe, const double *weights, size_t neurons) {
    const size_t width = recipe->input_count;
    g_autofree double *sizes = g_new0(double, width);
    double largest = 0;
    for (size_t i = 0; i < width; i++) {
        for (size_t n = 0; weights && n < neurons; n++)
            sizes[i] = fmax(sizes[i], fabs(weights[n * (width + 1) + i]));
        largest = fmax(largest, sizes[i] * recipe->scales[i].spread);
    }
    for (size_t i = 0; i < width; i++) {
        adaline_scale *scale = &recipe->scales[i];
        double natural = fmax(fabs(scale->centre), 1);
        if (scale->spread == 0)
            scale->spread =
                largest > 0 && sizes[i] * natural > largest ? largest / sizes[i] : natural;
    }
}

/* No row is taken for an outlier, since the weights were not made for clamped inputs. */
static void fit_inputs(adaline_recipe *recipe, const adaline_view *view) {
    const size_t targets = recipe->target_count;
    recipe->target_count = 0;
    adaline_fit_scaling(recipe, view);
    recipe->target_count = targets;
}

static void scale_first_layer(adaline_model *model) {
    const size_t width = model->recipe.input_count;
    for (size_t n = 0; n < first_neurons(model); n++) {
        double *row = model->learned.weights + n * (width + 1);
        for (size_t i = 0; i < width; i++) {
            row[width] += row[i] * model->recipe.scales[i].centre;
            row[i] *= model->recipe.scales[i].spread;
        }
    }
}

/* Each target is scaled as training would scale the network's own outputs. */
static void scale_targets(adaline_model *model, const double *outputs, size_t rows) {
    const size_t targets = model->recipe.target_count;
    size_t length;
    double *row = last_layer(&model->learned.setup.settings, model->learned.weights, &length);
    for (size_t n = 0; n < targets; n++, row += length) {
        adaline_scale scale = {0, 0, 0};
        for (size_t r = 0; r < rows; r++)
            scale.centre += outputs[r * targets + n] / (double)rows;
        row[length - 1] -= scale.centre;
        for (size_t r = 0; r < rows; r++)
            scale.spread = fmax(scale.spread, fabs(outputs[r * targets + n] - scale.centre));
        /* Outputs that hardly vary say nothing of what the weights can give. */
        scale.spread = fmax(scale.spread, adaline_largest_magnitude(row, length) / 16);
        scale.spread = scale.spread > 0 ? scale.spread : 1;
        for (size_t i = 0; i < length; i++)
            row[i] /= scale.spread;
        model->recipe.target_scales[n] = scale;
    }
}

/* The fraction bits of a word that holds this size with room to spare, up to `most`. */
static int bits_for(double size, int most) {
    return size > 0 ? MIN(most, WORD_BITS - 1 - ilogb(size * HEADROOM)) : most;
}

/* A factor on all the scores changes no winner, so scores that would be lost in the nets' last
 * bits, or would pass their range, are doubled or halved. Returns the largest, as it then is. */
static double scale_scores(adaline_learned *learned, double peak, int fewest_bits) {
    const adaline_settings *settings = &learned->setup.settings;
    int doublings =
        peak > 0 && peak < 0.5 ? -ilogb(peak) : bits_for(peak, fewest_bits) - fewest_bits;
    size_t length;
    double *row = last_layer(settings, learned->weights, &length);
    for (size_t i = 0; i < adaline_output_count(settings) * length; i++)
        row[i] = ldexp(row[i], doublings);
    return ldexp(peak, doublings);
}

/* Widens the formats that training would take until they hold the model. Hidden layers need the
 * nets' format to stay as it is. */
static int fit_formats(adaline_model *model, const adaline_dataset *rows, adaline_backend *exact,
                       adaline_error *error) {
    adaline_learned *learned = &model->learned;
    adaline_setup *setup = &learned->setup;
    const size_t count = rows->count * MAX(rows->classes, adaline_target_count(rows));
    g_autofree double *predictions = g_new(double, count), *scores = g_new(double, count);
    int status = adaline_predict_verdicts(exact, learned, rows,
                                          (adaline_verdicts){predictions, scores}, error);
    if (status)
        return status;
    adaline_format format = setup->format;
    if (rows->classes) {
        int fewest = setup->settings.reg[ADALINE_REG_LAYERS] > 1 ? format.net : FEWEST_BITS;
        double peak = scale_scores(learned, adaline_largest_magnitude(scores, count), fewest);
        format.net = bits_for(peak, format.net);
    } else {
        scale_targets(model, predictions, rows->count);
    }
    double largest =
        adaline_largest_magnitude(learned->weights, adaline_weight_count(&setup->settings));
    format.weight =
        MIN(bits_for(largest, format.weight), MOST_NET_SHIFT + format.net - format.input);
    if (format.weight < FEWEST_BITS)
        return adaline_fail(error, ADALINE_EINPUT,
                            "with its inputs scaled to 1, the network has a weight of %g, which is "
                            "too large for the core",
                            largest);
    adaline_setup_format(setup, format);
    adaline_setup_rate(setup, setup->rate);
    adaline_setup_threshold(setup, setup->threshold);
    return ADALINE_OK;
}

/* Plans a run that is never made, for its registers and its rate. */
static int build(adaline_model *model, const adaline_view *view,
                 const adaline_train_options *options, const double *weights,
                 adaline_error *error) {
    adaline_learned *learned = &model->learned;
    g_auto(adaline_dataset) rows = {0};
    adaline_backend *exact = NULL;
    int status = adaline_scale_rows(&rows, view, view->rows, false, true, NULL, error);
    if (!status)
        status = adaline_backend_open_host(&exact, true, error);
    adaline_job job = {exact, &rows, options, learned, .error = error};
    if (!status)
        status =
            adaline_plan(&job, (adaline_choice){.rule = adaline_usual_rule(options, rows.classes)});
    if (!status && weights) {
        memcpy(learned->weights, weights,
               adaline_weight_count(&learned->setup.settings) * sizeof *weights);
        scale_first_layer(model);
        status = fit_formats(model, &rows, exact, error);
    }
    learned->epochs_planned = 0;
    adaline_backend_close(exact);
    return status;
}

static int check_weights(const adaline_shape *shape, const double *weights, adaline_error *error) {
    size_t count = 0;
    for (size_t layer = 0; layer < layer_count(shape); layer++)
        count += shape->neurons[layer] * (1 + (layer ? shape->neurons[layer - 1] : shape->inputs));
    return adaline_check_numbers((adaline_numbers){"weights", weights, count, G_MAXFLOAT, false},
                                 error);
}

int adaline_learner_import(adaline_learner *learner, const adaline_shape *shape,
                           const double *weights, const double *inputs, size_t rows,
                           adaline_error *error) {
    if (adaline_learner_check_open(learner, error) || adaline_require(shape, "shape", error))
        return ADALINE_EUSAGE;
    g_auto(adaline_model) model = {0};
    adaline_recipe *recipe = &model.recipe;
    adaline_train_options options;
    int status = read_shape(shape, weights, &options, error);
    if (status)
        return status;
    const bool classifier = shape->kind == ADALINE_CLASSIFIER;
    const size_t targets = classifier ? 1 : shape->neurons[layer_count(shape) - 1];
    status = adaline_recipe_for_arrays(recipe, inputs, rows, shape->inputs, targets, error);
    if (status || (weights && (status = check_weights(shape, weights, error))))
        return status;

    g_auto(adaline_view) view =
        adaline_view_of_arrays(recipe, (adaline_arrays){.readings = inputs}, rows);
    fit_inputs(recipe, &view);
    spread_constants(recipe, weights, shape->neurons[0]);
    if (classifier)
        adaline_recipe_name_classes(recipe, shape->labels, shape->classes);
    status = build(&model, &view, &options, weights, error);
    if (!status)
        adaline_learner_take(learner, &model);
    return status;
}
