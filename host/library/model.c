/* A learner's model, as its caller sees it: the file, the shape, the names and the weights. */
#include "host/library/learner.h"

static bool has_model(const adaline_learner *learner) {
    return !adaline_learner_check_model(learner, NULL);
}

int adaline_learner_load(adaline_learner *learner, const char *path, adaline_error *error) {
    if (adaline_learner_check_open(learner, error) || adaline_require(path, "path", error))
        return ADALINE_EUSAGE;
    g_auto(adaline_model) model = {0};
    int status = adaline_model_load(&model, path, error);
    if (!status)
        adaline_learner_take(learner, &model);
    return status;
}

const double *adaline_learner_weights(const adaline_learner *learner, size_t *count) {
    if (count)
        *count = has_model(learner) ? learner->shape.weights : 0;
    if (!has_model(learner))
        return NULL;
    /* This only refreshes a copy, and no learner is ever defined as const. */
    adaline_learner_settle((adaline_learner *)learner, NULL);
    return learner->model.learned.weights;
}

int adaline_learner_save(const adaline_learner *learner, const char *path, adaline_error *error) {
    if (adaline_learner_check_model(learner, error) || adaline_require(path, "path", error))
        return ADALINE_EUSAGE;
    adaline_learner_weights(learner, NULL);
    return adaline_model_save(&learner->model, path, error);
}

const adaline_shape *adaline_learner_shape(const adaline_learner *learner) {
    return has_model(learner) ? &learner->shape : NULL;
}

const char *adaline_learner_input_name(const adaline_learner *learner, size_t input) {
    return learner && input < learner->shape.inputs ? learner->input_names[input] : NULL;
}

const char *adaline_learner_category(const adaline_learner *learner, size_t input, size_t number) {
    if (!adaline_learner_input_name(learner, input))
        return NULL;
    const adaline_input *chosen = &learner->model.recipe.inputs[input];
    return number < chosen->category_count ? chosen->categories[number] : NULL;
}

const char *adaline_learner_class_name(const adaline_learner *learner, double label) {
    long class = learner ? adaline_learner_class_of(learner, label) : -1;
    return class < 0 ? NULL : learner->model.recipe.classes[class];
}

adaline_tally adaline_learner_tally(const adaline_learner *learner) {
    adaline_tally tally = learner ? learner->tally : (adaline_tally){0};
    tally.clamped = learner ? learner->clamped.count : 0;
    return tally;
}
