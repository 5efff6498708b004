/* A model file of each kind. One that loads must also run. */
#include "host/files/readers.h"
#include "host/filter/filter.h"
#include "host/model/answers.h"
#include "host/model/model.h"
#include "host/train/units/survey.h"
#include "tests/fuzz/harness.h"

static void survey(const adaline_model *model, const adaline_view *view, adaline_backend *backend) {
    g_auto(adaline_dataset) rows = {0};
    g_auto(adaline_survey) found = {0};
    if (!adaline_scale_rows(&rows, view, view->rows, true, true, NULL, NULL))
        adaline_survey_rows(&found, backend, &model->learned, &rows, NULL);
}

static void predict(const adaline_model *model, adaline_backend *backend) {
    static const char rows[] = "a,b,y\n1,red,2\nNA,blue,3\n1e9,grey,2\n";
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    g_auto(adaline_sheet) sheet = {0};
    g_auto(adaline_view) view = {0};
    g_autofree double *answers = NULL;
    const char *path = memory_file(1, rows, sizeof rows - 1);
    bool opened =
        !adaline_sheet_read(&sheet, path, &(adaline_read_options){0}, notes, NULL) &&
        !adaline_view_open(&view, &model->recipe, &sheet, ADALINE_TO_PREDICT, notes, NULL);
    if (opened && model->recipe.unsupervised)
        survey(model, &view, backend);
    bool answered = opened && !model->recipe.unsupervised &&
                    !adaline_answer(backend, &model->learned, &view, &answers, NULL, NULL);
    for (size_t i = 0; answered && model->recipe.classes && i < view.rows->len; i++)
        if (answers[i] < 0 || answers[i] >= (double)model->recipe.class_count)
            abort();
    adaline_backend_close(backend);
}

static void carry_on(adaline_filter *filter, bool fixed) {
    enum { COUNT = 12 };
    static const double samples[COUNT * ADALINE_MAX_WIDTH] = {0,     3, -1, 2048, 1e9, -7,
                                                              0.001, 5, 4,  2,    1};
    double outputs[2 * COUNT], errors[2 * COUNT];
    adaline_backend *backend = adaline_backend_ref();
    if (fixed)
        adaline_filter_fix(filter, 6);
    if (!adaline_filter_start(filter, backend, NULL) &&
        !adaline_filter_run(filter, samples, samples, COUNT, outputs, errors, NULL))
        adaline_filter_finish(filter, NULL);
    adaline_backend_close(backend);
    adaline_filter_destroy(filter);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *path = memory_file(0, data, size);
    adaline_error error;
    g_auto(adaline_model) model = {0};
    if (!adaline_model_load(&model, path, &error)) {
        predict(&model, adaline_backend_ref());
        predict(&model, adaline_backend_float());
    }
    adaline_filter *filter;
    if (!adaline_filter_load(&filter, path, &error))
        carry_on(filter, size % 2);
    return 0;
}
