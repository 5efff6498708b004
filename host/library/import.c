/* adaline_learner_import: a model around weights that were trained elsewhere. */
#include "host/library/arrays.h"
#include "host/library/learner.h"
#include "host/library/transfer.h"
#include "host/model/scaling.h"
#include "host/train/names.h"
#include "host/train/plan.h"
#include "host/train/shape.h"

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

/* No row is taken for an outlier, since the weights were not made for clamped inputs. */
static void fit_inputs(adaline_recipe *recipe, const adaline_view *view) {
    const size_t targets = recipe->target_count;
    recipe->target_count = 0;
    adaline_fit_scaling(recipe, view);
    recipe->target_count = targets;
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
    if (!status && weights)
        status = adaline_transfer_weights(model, weights, &rows, exact, error);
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
    status = adaline_recipe_for_shape(recipe, rows, shape->inputs, targets, error);
    if (!status)
        status = adaline_check_values("inputs", inputs, rows * shape->inputs, error);
    if (!status && weights)
        status = check_weights(shape, weights, error);
    if (status)
        return status;

    g_auto(adaline_view) view =
        adaline_view_of_arrays(recipe, (adaline_arrays){.readings = inputs}, rows);
    fit_inputs(recipe, &view);
    adaline_spread_constants(recipe, weights, shape->neurons[0]);
    if (classifier)
        adaline_recipe_name_classes(recipe, shape->labels, shape->classes);
    status = build(&model, &view, &options, weights, error);
    if (!status)
        adaline_learner_take(learner, &model);
    return status;
}
