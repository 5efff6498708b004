/* Chooses a recipe's inputs by each column's role, and says what may surprise. */
#include "host/files/limits.h"
#include "host/files/text.h"
#include "host/model/chooser.h"
#include "host/model/spellings.h"

#include <math.h>

int adaline_refuse_text(const chooser *c, size_t column, adaline_role role, const char *remedy) {
    return adaline_sheet_fail(c->sheet, role.row, column, c->error,
                              "'%.40s' is %s; correct it, or %s",
                              adaline_sheet_text(c->sheet, role.row, column),
                              role.holds ? role.holds : "not a number", remedy);
}

void adaline_note_outlier(const chooser *c, size_t column) {
    long row = adaline_find_outlier(c->sheet, column);
    if (row >= 0)
        adaline_note(c->notes,
                     "column '%s' has %g on line %u, far beyond its other values; if that means "
                     "missing, write NA",
                     c->sheet->columns[column].name,
                     adaline_sheet_number(c->sheet, (size_t)row, column), c->sheet->lines[row]);
}

static int check_binary(const chooser *c, size_t column) {
    for (size_t row = 0; row < c->sheet->row_count; row++) {
        double value = adaline_sheet_number(c->sheet, row, column);
        if (value != 0 && value != 1 && !isnan(value))
            return adaline_sheet_fail(c->sheet, row, column, c->error,
                                      "%g is not 0 or 1, as ART1 needs; read the column as "
                                      "categories, or use ART2",
                                      value);
    }
    return ADALINE_OK;
}

/* A category that training never saw is news, so it gets an input of its own. */
static void add_other_category(adaline_input *input) {
    input->categories = g_renew(char *, input->categories, input->category_count + 2);
    input->categories[input->category_count++] = g_strdup(ADALINE_OTHER_CATEGORY);
    input->categories[input->category_count] = NULL;
}

static int add_input(chooser *c, size_t column, adaline_role role) {
    const adaline_sheet *sheet = c->sheet;
    const char *name = sheet->columns[column].name;
    if (role.kind == ADALINE_ROLE_NONE || role.kind == ADALINE_ROLE_ORDER) {
        adaline_note(c->notes, "column '%s' holds %s, and is left out (`keep` uses it)", name,
                     role.holds);
        return ADALINE_OK;
    }
    if (adaline_sheet_check(sheet, column, c->error))
        return ADALINE_EINPUT;
    if (role.kind == ADALINE_ROLE_EMPTY) {
        adaline_note(c->notes, "column '%s' is empty, and is left out", name);
        return ADALINE_OK;
    }
    if (role.kind == ADALINE_ROLE_UNREADABLE)
        return adaline_refuse_text(c, column, role, "name the column in `categories` or `ignore`");
    if (role.kind == ADALINE_ROLE_UNSURE)
        return adaline_fail(c->error, ADALINE_EINPUT,
                            "%s: column '%.60s' may hold %s; name it in `ignore` or `keep`",
                            sheet->name, name, role.holds);
    adaline_input *input = &c->recipe->inputs[c->recipe->input_count++];
    input->column = column;
    if (role.kind == ADALINE_ROLE_NUMBERS) {
        if (role.holds)
            adaline_note(c->notes,
                         "column '%s' is an input, though it may hold %s; if so, `ignore` it", name,
                         role.holds);
        if (c->options->coding == ADALINE_BINARY)
            return check_binary(c, column);
        adaline_note_outlier(c, column);
        return ADALINE_OK;
    }
    if (adaline_choose_labels(&input->categories, sheet, column, false, c->notes, c->error))
        return ADALINE_EINPUT;
    input->category_count = g_strv_length(input->categories);
    g_autofree char *list = adaline_list(input->categories);
    adaline_note(c->notes, "column '%s' is read as categories (%zu): %s", name,
                 input->category_count, list);
    if (c->options->unsupervised && !c->options->unscaled)
        add_other_category(input);
    return ADALINE_OK;
}

/* A clock or a count is the input if there is no other, as in a growth curve. */
static void find_roles(const chooser *c, adaline_role *roles) {
    const adaline_recipe_options *options = c->options;
    adaline_role_context context = {.classes = (c->recipe->classes || options->unsupervised) &&
                                               !options->unscaled,
                                    .has_lags = options->lags};
    /* Without a teacher, a clock does as much harm: every later row would be novel. */
    context.in_runs = context.classes && (options->unsupervised ||
                                          adaline_comes_in_runs(c->sheet, c->recipe->targets[0]));
    adaline_role *last_ordered = NULL;
    bool has_input = context.has_lags;
    for (size_t column = 0; column < c->sheet->column_count; column++) {
        if (c->wishes[column] == IGNORED)
            continue;
        adaline_role *role = &roles[column];
        context.kept = c->wishes[column] != AUTOMATIC;
        *role = adaline_input_role(c->sheet, column, context);
        if (c->wishes[column] == CATEGORIES && role->kind != ADALINE_ROLE_EMPTY)
            role->kind = ADALINE_ROLE_LABELS;
        if (role->kind == ADALINE_ROLE_ORDER || role->kind == ADALINE_ROLE_UNSURE)
            last_ordered = role;
        else
            has_input |= role->kind != ADALINE_ROLE_NONE && role->kind != ADALINE_ROLE_EMPTY;
    }
    if (!has_input && last_ordered)
        *last_ordered = (adaline_role){ADALINE_ROLE_NUMBERS, .holds = last_ordered->holds};
}

int adaline_choose_inputs(chooser *c) {
    adaline_recipe *recipe = c->recipe;
    const adaline_sheet *sheet = c->sheet;
    size_t lags = c->options->lags;
    g_autofree adaline_role *roles = g_new0(adaline_role, sheet->column_count);
    recipe->inputs = g_new0(adaline_input, sheet->column_count + lags * recipe->target_count);
    for (size_t n = 0; n < recipe->target_count; n++)
        c->wishes[recipe->targets[n]] = IGNORED;
    find_roles(c, roles);
    for (size_t column = 0; column < sheet->column_count; column++)
        if (c->wishes[column] != IGNORED && add_input(c, column, roles[column]))
            return ADALINE_EINPUT;
    for (size_t lag = 1; lag <= lags && lag * recipe->class_count < 2 * ADALINE_MAX_COLUMNS; lag++)
        for (size_t n = 0; n < recipe->target_count; n++)
            recipe->inputs[recipe->input_count++] = (adaline_input){
                recipe->targets[n], lag, g_strdupv(recipe->classes), recipe->class_count};

    if (recipe->input_count == 0 && recipe->unsupervised)
        return adaline_fail(c->error, ADALINE_EINPUT, "%s: there is no input column", sheet->name);
    if (recipe->input_count == 0)
        return adaline_fail(c->error, ADALINE_EINPUT,
                            "%s: there is no input column beside the target; for a series, give "
                            "`lags` N",
                            sheet->name);
    if (adaline_recipe_width(recipe) >= ADALINE_MAX_COLUMNS)
        return adaline_fail(c->error, ADALINE_EINPUT,
                            "%s: its columns make %zu inputs, past the limit of %d", sheet->name,
                            adaline_recipe_width(recipe), ADALINE_MAX_COLUMNS - 1);
    return ADALINE_OK;
}
