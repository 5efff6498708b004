/* Finds a model's columns in another file. */
#include "host/files/text.h"
#include "host/model/view.h"

/* Exact names first, so that "t" and "T" stay apart; then in any letter case. */
static void match_by_name(adaline_view *view) {
    const adaline_sheet *sheet = view->sheet;
    g_autofree bool *taken = g_new0(bool, sheet->column_count);
    char *(*const keys[])(const char *) = {g_strdup, adaline_fold};
    for (size_t pass = 0; pass < G_N_ELEMENTS(keys); pass++) {
        g_autoptr(GHashTable) spare = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        for (size_t i = 0; i < sheet->column_count; i++)
            if (!taken[i])
                g_hash_table_insert(spare, keys[pass](sheet->columns[i].name), &taken[i]);
        for (size_t i = 0; i < view->column_count; i++) {
            g_autofree char *key = keys[pass](view->recipe->columns[i]);
            bool *found = g_hash_table_lookup(spare, key);
            if (view->columns[i] < 0 && found && !*found) {
                *found = true;
                view->columns[i] = found - taken;
            }
        }
    }
}

static int match_by_place(adaline_view *view, adaline_error *error) {
    const adaline_sheet *sheet = view->sheet;
    const adaline_recipe *recipe = view->recipe;
    size_t count = sheet->column_count - sheet->labelled;
    bool in_place = !sheet->images && count == view->column_count;
    if (!in_place && count + recipe->target_count != view->column_count)
        return adaline_fail(error, ADALINE_EINPUT,
                            "%s: has %zu column%s and no names to match, but the model's file had "
                            "%zu beside the target",
                            sheet->name, count, adaline_plural(count),
                            view->column_count - recipe->target_count);
    for (size_t i = 0, place = 0; i < view->column_count; i++)
        view->columns[i] = in_place || !adaline_is_target(recipe, i) ? (long)place++ : -1;
    if (!in_place && sheet->labelled && recipe->target_count)
        view->columns[recipe->targets[0]] = (long)count;
    return ADALINE_OK;
}

/* The first of the recipe's columns that is needed and unmatched, or NULL. */
static const char *missing_column(const adaline_view *view, adaline_purpose purpose) {
    const adaline_recipe *recipe = view->recipe;
    for (size_t i = 0; i < recipe->input_count; i++)
        if (view->columns[recipe->inputs[i].column] < 0)
            return recipe->columns[recipe->inputs[i].column];
    bool needs_targets = purpose != ADALINE_TO_PREDICT && !recipe->unsupervised;
    for (size_t n = 0; needs_targets && n < recipe->target_count; n++)
        if (view->columns[recipe->targets[n]] < 0)
            return recipe->columns[recipe->targets[n]];
    return NULL;
}

int adaline_match_columns(adaline_view *view, adaline_purpose purpose, adaline_error *error) {
    const adaline_sheet *sheet = view->sheet;
    for (size_t i = 0; i < view->column_count; i++)
        view->columns[i] = -1;
    if (sheet->named)
        match_by_name(view);
    if (!sheet->named || (!view->recipe->named && missing_column(view, purpose)))
        if (match_by_place(view, error))
            return ADALINE_EINPUT;
    const char *missing = missing_column(view, purpose);
    if (missing && sheet->images)
        return adaline_fail(error, ADALINE_EUSAGE, "%s: IDX images need their file of labels",
                            sheet->name);
    return missing ? adaline_fail(error, ADALINE_EINPUT,
                                  "%s: the model needs column '%.60s', which is missing",
                                  sheet->name, missing)
                   : ADALINE_OK;
}
