/* adaline.h: arrays become a sheet, and then take the same path as a file. */
#include "adaline.h"
#include "host/files/limits.h"
#include "host/model/answers.h"
#include "host/model/model.h"

#include <math.h>
#include <string.h>

struct adaline_learner {
    adaline_backend *backend;
    adaline_model model;
    size_t width;
};

static int require(const void *argument, const char *name, adaline_error *error) {
    return argument ? ADALINE_OK : adaline_fail(error, ADALINE_EUSAGE, "`%s` is NULL", name);
}

static int require_open(const adaline_learner *learner, adaline_error *error) {
    return learner
               ? ADALINE_OK
               : adaline_fail(error, ADALINE_EUSAGE,
                              "`learner` is NULL, as adaline_learner_open leaves it when it fails");
}

int adaline_learner_open(adaline_learner **learner, const char *backend, adaline_error *error) {
    if (require(learner, "learner", error))
        return ADALINE_EUSAGE;
    *learner = NULL;
    adaline_backend *opened;
    const int status = adaline_backend_open_named(&opened, backend, error);
    if (!status)
        *learner = g_memdup2(&(adaline_learner){.backend = opened}, sizeof **learner);
    return status;
}

void adaline_learner_close(adaline_learner *learner) {
    if (!learner)
        return;
    adaline_model_free(&learner->model);
    adaline_backend_close(learner->backend);
    g_free(learner);
}

/* The targets are the last column, which is empty if there are none. */
static int fill_sheet(adaline_sheet *sheet, const double *inputs, const double *targets,
                      size_t rows, size_t width, adaline_error *error) {
    if (!rows || !width || width >= ADALINE_MAX_COLUMNS)
        return adaline_fail(error, ADALINE_EINPUT,
                            "%zu rows of %zu inputs: give at least one row, of 1 to %d", rows,
                            width, ADALINE_MAX_COLUMNS - 1);
    sheet->name = g_strdup("the array");
    adaline_sheet_set_columns(sheet, width + 1);
    for (size_t column = 0; column <= width; column++)
        sheet->columns[column].name = g_strdup_printf("column%zu", column + 1);
    for (size_t row = 0; row < rows; row++) {
        const int status = adaline_sheet_add_row(sheet, row + 1, error);
        if (status)
            return status;
        for (size_t column = 0; column <= width; column++) {
            const double value = column < width ? *inputs++ : targets ? targets[row] : NAN;
            if (fabs(value) > ADALINE_LARGEST_NUMBER)
                return adaline_sheet_fail(sheet, row, column, error, "infinite, or too large");
            if (!adaline_sheet_set(sheet, column, value))
                return adaline_sheet_no_memory(sheet, error);
        }
    }
    return ADALINE_OK;
}

static int choose_options(const adaline_learning *learning, adaline_train_options *options,
                          adaline_error *error) {
    *options = adaline_train_defaults();
    if (learning->rule) {
        options->rule = adaline_rule_named(learning->rule);
        if (!g_strv_contains(adaline_train_rules, learning->rule))
            return adaline_fail(
                error, ADALINE_EUSAGE,
                "the rule is perceptron, adaline, madaline, backprop or rival, not '%s'",
                learning->rule);
    }
    if (!(learning->rate >= 0 && isfinite(learning->rate)))
        return adaline_fail(error, ADALINE_EUSAGE, "the rate cannot be %g", learning->rate);
    for (size_t i = 0; i < ADALINE_MAX_HIDDEN; i++)
        if ((options->hidden[i] = learning->hidden[i]) > UINT16_MAX)
            return adaline_fail(error, ADALINE_EUSAGE, "a layer cannot have %zu neurons",
                                learning->hidden[i]);
    options->rate = learning->rate > 0 ? learning->rate : options->rate;
    options->seed = learning->seed ? learning->seed : options->seed;
    options->epochs = learning->epochs;
    return ADALINE_OK;
}

/* A caller's array holds only inputs, so none is dropped for looking like an id. */
static int choose_recipe(adaline_recipe *recipe, const adaline_sheet *sheet, bool regress,
                         adaline_error *error) {
    g_autoptr(GString) inputs = g_string_new("1");
    for (size_t column = 2; column < sheet->column_count; column++)
        g_string_append_printf(inputs, ",%zu", column);
    const adaline_recipe_options options = {.target = sheet->columns[sheet->column_count - 1].name,
                                            .keep = inputs->str,
                                            .regress = regress,
                                            .classify = !regress};
    return adaline_recipe_choose(recipe, sheet, &options, NULL, error);
}

int adaline_learner_train(adaline_learner *learner, const double *inputs, const double *targets,
                          size_t rows, size_t width, const adaline_learning *learning,
                          adaline_error *error) {
    if (require_open(learner, error) || require(inputs, "inputs", error) ||
        require(targets, "targets", error))
        return ADALINE_EUSAGE;
    const adaline_learning wanted = learning ? *learning : (adaline_learning){0};
    g_auto(adaline_sheet) sheet = {0};
    g_auto(adaline_model) model = {0};
    g_auto(adaline_view) view = {0};
    g_auto(adaline_dataset) scaled = {0};
    adaline_train_options options;
    adaline_train_report report;
    int status = choose_options(&wanted, &options, error);
    if (!status)
        status = fill_sheet(&sheet, inputs, targets, rows, width, error);
    if (!status)
        status = choose_recipe(&model.recipe, &sheet, wanted.regress, error);
    if (!status)
        status = adaline_view_open(&view, &model.recipe, &sheet, ADALINE_TO_LEARN, NULL, error);
    if (status)
        return status;
    adaline_fit_scaling(&model.recipe, &view);
    status = adaline_scale_rows(&scaled, &view, view.rows, true, learner->backend->is_float, NULL,
                                error);
    if (!status)
        status = adaline_train(learner->backend, &scaled, &options, &model.learned, &report, error);
    if (status)
        return status;
    adaline_model_free(&learner->model);
    learner->model = model;
    learner->width = width;
    memset(&model, 0, sizeof model);
    return ADALINE_OK;
}

static int check_trained(const adaline_learner *learner, adaline_error *error) {
    if (require_open(learner, error))
        return ADALINE_EUSAGE;
    return learner->width ? ADALINE_OK
                          : adaline_fail(error, ADALINE_EUSAGE, "nothing has been trained yet");
}

int adaline_learner_predict(adaline_learner *learner, const double *inputs, size_t rows,
                            double *predictions, adaline_error *error) {
    if (check_trained(learner, error) || require(inputs, "inputs", error) ||
        require(predictions, "predictions", error))
        return ADALINE_EUSAGE;
    const adaline_recipe *recipe = &learner->model.recipe;
    g_auto(adaline_sheet) sheet = {0};
    g_auto(adaline_view) view = {0};
    g_autofree double *answers = NULL;
    int status = fill_sheet(&sheet, inputs, NULL, rows, learner->width, error);
    if (!status)
        status = adaline_view_open(&view, recipe, &sheet, ADALINE_TO_PREDICT, NULL, error);
    if (!status)
        status =
            adaline_answer(learner->backend, &learner->model.learned, &view, &answers, NULL, error);
    for (size_t i = 0; !status && i < rows; i++)
        predictions[i] = recipe->classes ? g_ascii_strtod(recipe->classes[(size_t)answers[i]], NULL)
                                         : answers[i];
    return status;
}

const double *adaline_learner_weights(const adaline_learner *learner, size_t *count) {
    const double *weights = learner ? learner->model.learned.weights : NULL;
    if (count)
        *count = weights ? adaline_weight_count(&learner->model.learned.setup.settings) : 0;
    return weights;
}

int adaline_learner_save(const adaline_learner *learner, const char *path, adaline_error *error) {
    if (check_trained(learner, error) || require(path, "path", error))
        return ADALINE_EUSAGE;
    return adaline_model_save(&learner->model, path, error);
}
