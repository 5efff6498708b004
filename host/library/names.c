/* Names for a model that was made from arrays, so that its file also suits a table. */
#include "host/library/learner.h"
#include "host/model/labels.h"

typedef struct {
    const char *argument;
    const char *const *names; /* or NULL */
    size_t count;
    char *(*key)(const char *name); /* the same for names that a table could not tell apart */
} name_list;

static int copy_names(char ***copy, name_list list, adaline_error *error) {
    if (!list.names)
        return ADALINE_OK;
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    *copy = g_new0(char *, list.count + 1);
    for (size_t i = 0; i < list.count; i++) {
        const char *name = list.names[i];
        if (!name || !*name || !g_utf8_validate(name, -1, NULL))
            return adaline_fail(error, ADALINE_EINPUT, "`%s`[%zu] must be some UTF-8 text",
                                list.argument, i);
        if (!g_hash_table_add(seen, list.key(name)))
            return adaline_fail(error, ADALINE_EINPUT, "two `%s` would both be read as '%.60s'",
                                list.argument, name);
        (*copy)[i] = g_strdup(name);
    }
    return ADALINE_OK;
}

/* Whether the columns are the inputs, then the targets, and no others. */
static bool is_as_from_arrays(const adaline_recipe *recipe) {
    bool same = g_strv_length(recipe->columns) == recipe->input_count + recipe->target_count;
    for (size_t i = 0; i < recipe->input_count; i++)
        same &= recipe->inputs[i].column == i && !recipe->inputs[i].lag;
    return same;
}

static void replace(char ***names, char ***with) {
    if (!*with)
        return;
    g_strfreev(*names);
    *names = g_steal_pointer(with);
}

/* An input that is an earlier row's class has the classes for its categories. */
static void rename_lagged_classes(adaline_recipe *recipe) {
    for (size_t i = 0; i < recipe->input_count; i++) {
        adaline_input *input = &recipe->inputs[i];
        for (size_t k = 0; input->lag && k < input->category_count; k++) {
            g_free(input->categories[k]);
            input->categories[k] = g_strdup(recipe->classes[k]);
        }
    }
}

int adaline_learner_name(adaline_learner *learner, const char *const *columns,
                         const char *const *classes, adaline_error *error) {
    if (adaline_learner_check_model(learner, error))
        return ADALINE_EUSAGE;
    if (classes && learner->shape.kind != ADALINE_CLASSIFIER)
        return adaline_fail(error, ADALINE_EUSAGE, "the model has no `classes`");
    adaline_recipe *recipe = &learner->model.recipe;
    if (columns && !is_as_from_arrays(recipe))
        return adaline_fail(error, ADALINE_EUSAGE, "the model has the `columns` of its table");
    const size_t width = recipe->input_count + recipe->target_count;
    const name_list column_list = {"columns", columns, width, g_strdup};
    const name_list class_list = {"classes", classes, recipe->class_count, adaline_label_key};
    g_auto(GStrv) new_columns = NULL;
    g_auto(GStrv) new_classes = NULL;
    if (copy_names(&new_columns, column_list, error) || copy_names(&new_classes, class_list, error))
        return ADALINE_EINPUT;
    int status = adaline_learner_settle(learner, error);
    if (status)
        return status;

    recipe->named |= columns != NULL;
    replace(&recipe->columns, &new_columns);
    replace(&recipe->classes, &new_classes);
    rename_lagged_classes(recipe);
    /* Taken anew, it has the labels that it would have when loaded. */
    adaline_model named = learner->model;
    learner->model = (adaline_model){0};
    adaline_learner_take(learner, &named);
    return ADALINE_OK;
}
