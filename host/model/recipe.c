#include "host/model/recipe.h"

void adaline_recipe_free(adaline_recipe *recipe) {
    for (size_t i = 0; i < recipe->input_count; i++)
        g_strfreev(recipe->inputs[i].categories);
    g_strfreev(recipe->columns);
    g_strfreev(recipe->classes);
    g_free(recipe->inputs);
    g_free(recipe->scales);
    *recipe = (adaline_recipe){0};
}

adaline_coding adaline_coding_for(const adaline_rule_traits *rule) {
    return rule->gain != ADALINE_GAIN_VIGILANT    ? ADALINE_CENTRED
           : rule->error == ADALINE_ERROR_OVERLAP ? ADALINE_BINARY
                                                  : ADALINE_POSITIVE;
}

size_t adaline_recipe_plain_width(const adaline_recipe *recipe) {
    size_t width = 0;
    for (size_t i = 0; i < recipe->input_count; i++)
        width += adaline_input_width(&recipe->inputs[i]);
    return width;
}

size_t adaline_recipe_width(const adaline_recipe *recipe) {
    size_t plain = adaline_recipe_plain_width(recipe);
    return plain + (recipe->products ? plain * (plain + 1) / 2 : 0);
}

size_t adaline_recipe_longest_lag(const adaline_recipe *recipe) {
    size_t longest = 0;
    for (size_t i = 0; i < recipe->input_count; i++)
        longest = MAX(longest, recipe->inputs[i].lag);
    return longest;
}

char **adaline_split_columns(const adaline_sheet *sheet, const char *list) {
    /* A name may itself hold a comma. */
    char **names = g_strsplit(list, ",", adaline_sheet_find(sheet, list) < 0 ? -1 : 1);
    for (char **name = names; *name; name++)
        g_strstrip(*name);
    return names;
}

bool adaline_is_target(const adaline_recipe *recipe, size_t column) {
    for (size_t n = 0; n < recipe->target_count; n++)
        if (recipe->targets[n] == column)
            return true;
    return false;
}

char *adaline_target_names(const adaline_recipe *recipe) {
    GString *names = g_string_new(NULL);
    for (size_t n = 0; n < recipe->target_count; n++)
        g_string_append_printf(names, "%s%s", n ? ", " : "", recipe->columns[recipe->targets[n]]);
    return g_string_free(names, FALSE);
}

double adaline_error_unit(const adaline_recipe *recipe) {
    return recipe->classes || recipe->target_count != 1 ? 1 : recipe->target_scales[0].spread;
}

char *adaline_input_name(const adaline_recipe *recipe, const adaline_input *input) {
    const char *column = recipe->columns[input->column];
    return input->lag ? g_strdup_printf("%s[-%zu]", column, input->lag) : g_strdup(column);
}

char **adaline_feature_names(const adaline_recipe *recipe) {
    char **names = g_new0(char *, adaline_recipe_width(recipe) + 1), **next = names;
    for (size_t i = 0; i < recipe->input_count; i++) {
        const adaline_input *input = &recipe->inputs[i];
        g_autofree char *stem = adaline_input_name(recipe, input);
        if (!input->categories)
            *next++ = g_steal_pointer(&stem);
        for (size_t k = input->category_count == 2; input->categories && k < input->category_count;
             k++)
            *next++ = g_strconcat(stem, "=", input->categories[k], NULL);
    }
    size_t plain = (size_t)(next - names);
    for (size_t i = 0; recipe->products && i < plain; i++)
        for (size_t j = i; j < plain; j++)
            *next++ = g_strconcat(names[i], "*", names[j], NULL);
    return names;
}
