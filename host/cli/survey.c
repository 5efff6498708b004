#include "host/cli/survey.h"

#include <math.h>

int cli_survey(adaline_survey *survey, cli_data *data, adaline_backend *backend,
               const adaline_learned *learned, adaline_error *error) {
    g_auto(adaline_dataset) rows = {0};
    int status = adaline_scale_compactly(&rows, &data->view, data->view.rows, true,
                                         backend->is_float, &data->clamped, error);
    cli_note_clamped(data);
    return status ? status : adaline_survey_rows(survey, backend, learned, &rows, error);
}

static void print_share(const char *part, const char *name, size_t count, size_t rows,
                        const char *remark) {
    g_autofree char *heading = g_strconcat(part, " ", name, NULL);
    if (rows)
        cli_print_line(heading, "%.2f %% (%zu of %zu%s)", 100 * (double)count / (double)rows, count,
                       rows, remark);
}

void cli_print_survey(const char *part, const adaline_survey *survey) {
    g_autofree char *heading = g_strconcat(part, " error", NULL);
    if (isnan(survey->topographic_error))
        cli_print_line(heading, "mean distance %.4g", survey->quantisation_error);
    else
        cli_print_line(heading, "quantisation %.4g, topographic %.1f %%",
                       survey->quantisation_error, 100 * survey->topographic_error);
    print_share(part, "accuracy", survey->right, survey->labelled, ", by the units' labels");
    print_share(part, "novel", survey->novel - survey->novel_strangers,
                survey->rows - survey->strangers, "");
    print_share(part, "novel", survey->novel_strangers, survey->strangers,
                " whose class was not in training");
}

void cli_add_survey(json_t *result, const char *prefix, const adaline_survey *survey) {
    json_auto_t *keys =
        json_pack("{sI sI sf}", "rows", (json_int_t)survey->rows, "novel",
                  (json_int_t)survey->novel, "quantisation_error", survey->quantisation_error);
    if (!isnan(survey->topographic_error))
        json_object_set_new(keys, "topographic_error", json_real(survey->topographic_error));
    if (survey->labelled)
        json_object_set_new(keys, "accuracy",
                            json_real((double)survey->right / (double)survey->labelled));
    if (survey->strangers)
        json_object_update_new(keys,
                               json_pack("{sI sI}", "new_class_rows", (json_int_t)survey->strangers,
                                         "new_class_novel", (json_int_t)survey->novel_strangers));
    const char *name;
    json_t *value;
    json_object_foreach(keys, name, value) {
        g_autofree char *key = g_strconcat(prefix, name, NULL);
        json_object_set(result, key, value);
    }
}
