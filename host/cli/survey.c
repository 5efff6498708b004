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

static json_t *count_json(size_t count) {
    return json_integer((json_int_t)count);
}

void cli_add_survey(json_t *result, const char *prefix, const adaline_survey *survey) {
    cli_add_key(result, prefix, "rows", count_json(survey->rows));
    cli_add_key(result, prefix, "novel", count_json(survey->novel));
    cli_add_key(result, prefix, "quantisation_error", json_real(survey->quantisation_error));
    if (!isnan(survey->topographic_error))
        cli_add_key(result, prefix, "topographic_error", json_real(survey->topographic_error));
    if (survey->labelled)
        cli_add_key(result, prefix, "accuracy",
                    json_real((double)survey->right / (double)survey->labelled));
    if (survey->strangers) {
        cli_add_key(result, prefix, "new_class_rows", count_json(survey->strangers));
        cli_add_key(result, prefix, "new_class_novel", count_json(survey->novel_strangers));
    }
}
