#include "host/cli/score.h"
#include "host/cli/cli.h"
#include "host/files/text.h"
#include "host/model/answers.h"

#include <math.h>

enum { MOST_LISTED = 64 };

cli_score cli_score_answers(const adaline_view *view, const GArray *rows, const double *answers) {
    const adaline_recipe *recipe = view->recipe;
    cli_score score = {recipe, rows->len, .classes = g_new0(cli_class_score, recipe->class_count)};
    for (size_t n = 0; n < recipe->target_count; n++) {
        score.errors[n] = adaline_score_answers(view, rows, answers, n);
        score.overall += score.errors[n] / (double)recipe->target_count;
    }
    for (size_t i = 0; score.classes && i < rows->len; i++) {
        double truth = adaline_view_target(view, g_array_index(rows, uint32_t, i));
        score.classes[(size_t)answers[i]].predicted++;
        if (truth >= 0) {
            score.classes[(size_t)truth].rows++;
            score.classes[(size_t)truth].right += answers[i] == truth;
        }
    }
    return score;
}

void cli_print_score(const char *part, const cli_score *score) {
    g_autofree char *heading = g_strconcat(part, score->classes ? " accuracy" : " error", NULL);
    double overall = score->overall;
    if (score->classes)
        cli_print_line(heading, "%.2f %% (%.0f of %zu)", 100 * overall,
                       overall * (double)score->rows, score->rows);
    const adaline_recipe *recipe = score->recipe;
    bool several = recipe->target_count > 1;
    for (size_t n = 0; !score->classes && n < recipe->target_count; n++)
        cli_print_line(heading, "%s%smean square %.6g, RMS %.6g, over %zu row%s",
                       several ? recipe->columns[recipe->targets[n]] : "", several ? ": " : "",
                       score->errors[n], sqrt(score->errors[n]), score->rows,
                       adaline_plural(score->rows));
}

static double recall_of(const cli_class_score *class) {
    return (double)class->right / (double)class->rows;
}

void cli_print_recall(const char *part, const cli_score *score) {
    g_autoptr(GString) list = g_string_new(NULL);
    g_autoptr(GPtrArray) never = g_ptr_array_new();
    for (size_t k = 0, listed = 0; k < score->recipe->class_count; k++) {
        const cli_class_score *class = &score->classes[k];
        if (!class->rows)
            continue;
        if (!class->predicted)
            g_ptr_array_add(never, score->recipe->classes[k]);
        if (listed++ < MOST_LISTED)
            g_string_append_printf(list, "%s%.40s: %.3g %%", list->len ? ", " : "",
                                   score->recipe->classes[k], floor(1000 * recall_of(class)) / 10);
        else if (listed == MOST_LISTED + 1)
            g_string_append(list, ", ... (--json gives all)");
    }
    g_autofree char *heading = g_strconcat(part, " recall", NULL);
    if (list->len && score->overall < 1)
        cli_print_line(heading, "%s", list->str);
    if (!never->len)
        return;
    g_ptr_array_add(never, NULL);
    g_autofree char *names = adaline_list((char **)never->pdata);
    cli_print_line("Never predicted", "%s", names);
}

void cli_add_score(json_t *result, const char *prefix, const cli_score *score) {
    cli_add_key(result, prefix, score->classes ? "accuracy" : "mse", json_real(score->overall));
    cli_add_key(result, prefix, "rows", json_integer((json_int_t)score->rows));
    const adaline_recipe *recipe = score->recipe;
    if (recipe->target_count > 1) {
        json_t *errors = json_object();
        for (size_t n = 0; n < recipe->target_count; n++)
            json_object_set_new(errors, recipe->columns[recipe->targets[n]],
                                json_real(score->errors[n]));
        cli_add_key(result, prefix, "mse_by_target", errors);
    }
    if (!score->classes)
        return;
    json_t *recall = json_object();
    for (size_t k = 0; k < score->recipe->class_count; k++)
        json_object_set_new(recall, score->recipe->classes[k],
                            cli_json_number(recall_of(&score->classes[k])));
    cli_add_key(result, prefix, "recall", recall);
}
