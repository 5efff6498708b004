/* Makes a recipe from the user's wishes, and chooses its targets and task. */
#include "host/files/limits.h"
#include "host/files/text.h"
#include "host/model/chooser.h"
#include "host/model/spellings.h"

/* Appends each column of the list to `columns`, an array of size_t. */
static int find_columns(const chooser *c, const char *option, const char *list, GArray *columns) {
    if (!list)
        return ADALINE_OK;
    g_auto(GStrv) names = adaline_split_columns(c->sheet, list);
    for (char **name = names; *name; name++) {
        long column = adaline_sheet_find(c->sheet, *name);
        if (column < 0) {
            g_autofree char *all = adaline_list(c->recipe->columns);
            return adaline_fail(c->error, ADALINE_EINPUT,
                                "%s: %s names '%.60s', but the columns are %s", c->sheet->name,
                                option, *name, all);
        }
        g_array_append_vals(columns, &(size_t){(size_t)column}, 1);
    }
    return ADALINE_OK;
}

static int mark_columns(chooser *c, const char *option, const char *list, wish mark) {
    g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(size_t));
    int status = find_columns(c, option, list, columns);
    for (size_t i = 0; i < columns->len; i++)
        c->wishes[g_array_index(columns, size_t, i)] = mark;
    return status;
}

static int add_target(chooser *c, size_t column) {
    adaline_recipe *recipe = c->recipe;
    if (c->wishes[column] == IGNORED)
        return adaline_fail(c->error, ADALINE_EUSAGE, "`ignore` names the target, '%.60s'",
                            c->sheet->columns[column].name);
    if (!adaline_is_target(recipe, column))
        recipe->targets[recipe->target_count++] = column;
    recipe->target_scales[recipe->target_count - 1].spread = 1;
    return ADALINE_OK;
}

static int find_targets(chooser *c) {
    const adaline_sheet *sheet = c->sheet;
    if (c->options->unsupervised && !c->options->target && !sheet->labelled)
        return ADALINE_OK;
    if (sheet->images && !sheet->labelled)
        return adaline_fail(c->error, ADALINE_EUSAGE, "%s: IDX images need `labels` FILE",
                            sheet->name);
    if (!c->options->target) {
        size_t last = sheet->column_count - 1;
        while (last > 0 && c->wishes[last] == IGNORED)
            last--;
        return add_target(c, last);
    }
    g_autoptr(GArray) named = g_array_new(FALSE, FALSE, sizeof(size_t));
    int status = find_columns(c, "`target`", c->options->target, named);
    if (!status && (named->len == 0 || named->len > ADALINE_MAX_TARGETS))
        return adaline_fail(c->error, ADALINE_EUSAGE,
                            "`target` names %u columns, and a model learns 1 to %d", named->len,
                            ADALINE_MAX_TARGETS);
    for (size_t i = 0; !status && i < named->len; i++)
        status = add_target(c, g_array_index(named, size_t, i));
    return status;
}

static int refuse_target(const chooser *c, const char *cause, const char *detail) {
    return adaline_fail(
        c->error, ADALINE_EINPUT, "%s: the target, '%.60s', %s%.60s%s", c->sheet->name,
        c->recipe->columns[c->recipe->targets[0]], cause, detail,
        c->options->target ? "" : "; it is the last column unless `target` names another");
}

static int choose_task(chooser *c) {
    const adaline_sheet *sheet = c->sheet;
    const adaline_recipe_options *options = c->options;
    adaline_recipe *recipe = c->recipe;
    size_t column = recipe->targets[0];
    if (adaline_sheet_check(sheet, column, c->error))
        return ADALINE_EINPUT;
    adaline_role as_input = adaline_input_role(sheet, column, (adaline_role_context){0});
    if (as_input.kind == ADALINE_ROLE_EMPTY)
        return refuse_target(c, "is empty", "");
    if ((as_input.kind == ADALINE_ROLE_NONE || as_input.kind == ADALINE_ROLE_ORDER) &&
        !as_input.by_chance && !options->target && !options->regress && !options->classify &&
        !options->lags)
        return refuse_target(c, "holds ", as_input.holds);

    adaline_role role = {.kind = options->regress ? ADALINE_ROLE_NUMBERS : ADALINE_ROLE_LABELS};
    if (!options->regress && !options->classify && c->wishes[column] != CATEGORIES)
        role = adaline_target_role(sheet, column, options->lags);
    if (role.kind == ADALINE_ROLE_UNREADABLE)
        return adaline_refuse_text(c, column, role, "give `classify` if it is a class");
    if (role.kind == ADALINE_ROLE_UNSURE)
        return refuse_target(c, role.holds, "");
    if (role.kind == ADALINE_ROLE_NUMBERS) {
        adaline_note_outlier(c, column);
        return ADALINE_OK;
    }
    if (adaline_choose_labels(&recipe->classes, sheet, column, true, c->notes, c->error))
        return ADALINE_EINPUT;
    recipe->class_count = g_strv_length(recipe->classes);
    return recipe->class_count < 2 ? refuse_target(c, "has a single class, where two are needed: ",
                                                   recipe->class_count ? recipe->classes[0] : "")
                                   : ADALINE_OK;
}

/* The rows of normal running may well all have one label. */
static int choose_row_labels(chooser *c) {
    adaline_recipe *recipe = c->recipe;
    if (recipe->target_count > 1 || c->options->regress || c->options->lags)
        return adaline_fail(c->error, ADALINE_EUSAGE,
                            "a map or ART predicts no measurements, and so has no lags; its target "
                            "can only be one column of labels");
    if (recipe->target_count == 0)
        return ADALINE_OK;
    if (adaline_sheet_check(c->sheet, recipe->targets[0], c->error) ||
        adaline_choose_labels(&recipe->classes, c->sheet, recipe->targets[0], true, c->notes,
                              c->error))
        return ADALINE_EINPUT;
    recipe->class_count = g_strv_length(recipe->classes);
    return recipe->class_count ? ADALINE_OK : refuse_target(c, "is empty", "");
}

/* Several targets are all measurements, even those that alone would be taken for classes. */
static int check_measurements(const chooser *c) {
    const char *advice =
        "several targets must all be numbers; train a model for each kind of class";
    for (size_t n = 0; n < c->recipe->target_count; n++) {
        size_t column = c->recipe->targets[n];
        if (c->options->classify || c->wishes[column] == CATEGORIES)
            return adaline_fail(c->error, ADALINE_EUSAGE, "%s", advice);
        if (adaline_sheet_check(c->sheet, column, c->error))
            return ADALINE_EINPUT;
        if (adaline_input_role(c->sheet, column, (adaline_role_context){0}).kind ==
            ADALINE_ROLE_LABELS)
            return adaline_fail(c->error, ADALINE_EINPUT, "%s: '%.60s' holds labels, and %s",
                                c->sheet->name, c->recipe->columns[column], advice);
        adaline_note_outlier(c, column);
    }
    return ADALINE_OK;
}

int adaline_recipe_choose(adaline_recipe *recipe, const adaline_sheet *sheet,
                          const adaline_recipe_options *options, GPtrArray *notes,
                          adaline_error *error) {
    g_autofree wish *wishes = g_new0(wish, sheet->column_count);
    chooser c = {recipe, sheet, options, notes, error, wishes};
    *recipe = (adaline_recipe){.columns = g_new0(char *, sheet->column_count + 1),
                               .named = sheet->named,
                               .products = options->products,
                               .unsupervised = options->unsupervised,
                               .coding = options->coding,
                               .unscaled = options->unscaled};
    for (size_t column = 0; column < sheet->column_count; column++)
        recipe->columns[column] = g_strdup(sheet->columns[column].name);

    if (mark_columns(&c, "`keep`", options->keep, KEPT) ||
        mark_columns(&c, "`categories`", options->categories, CATEGORIES) ||
        mark_columns(&c, "`ignore`", options->ignore, IGNORED))
        return ADALINE_EINPUT;
    int status = find_targets(&c);
    if (!status)
        status = options->unsupervised      ? choose_row_labels(&c)
                 : recipe->target_count > 1 ? check_measurements(&c)
                                            : choose_task(&c);
    return status ? status : adaline_choose_inputs(&c);
}
