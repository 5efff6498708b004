/* A model file of each kind. One that loads must also run, learn and export. */
#include "host/files/readers.h"
#include "host/filter/filter.h"
#include "host/model/answers.h"
#include "host/model/model.h"
#include "host/train/units/survey.h"
#include "tests/fuzz/commands.h"
#include "tests/fuzz/harness.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);

/* ART1, --textbook and several targets take only the second. */
static const char *const tables[] = {"a,b,y\n1,red,2\nNA,blue,3\n1e9,grey,2\n",
                                     "a,b,y\n1,0,1\n0,1,0\n0,0,0\n"};

/* Most changes to bytes only break the JSON, so most mutations replace one number instead. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
    static const char *const edges[] = {
        "0",     "1",     "-1",    "2",       "3",          "7",    "15",   "63",
        "4096",  "32767", "65535", "8388607", "2147483647", "0.5",  "-0.0", "1e-320",
        "1e-30", "1e19",  "1e30",  "1e308",   "-1e308",     "null", "[]",   "9223372036854775807"};
    g_autoptr(GString) text = g_string_new_len((const char *)data, (gssize)size);
    size_t start = size ? (size_t)rand_r(&seed) % size : 0;
    start += strcspn(text->str + start, ":,[");
    while (text->str[start] && !strchr("-0123456789", text->str[start]))
        start++;
    g_string_erase(text, (gssize)start, (gssize)strspn(text->str + start, "-+.e0123456789"));
    g_string_insert(text, (gssize)start, edges[(size_t)rand_r(&seed) % G_N_ELEMENTS(edges)]);
    if (rand_r(&seed) % 4 == 0 || text->len > most)
        return LLVMFuzzerMutate(data, size, most);
    memcpy(data, text->str, text->len);
    return text->len;
}

static void survey(const adaline_model *model, const adaline_view *view, adaline_backend *backend) {
    g_auto(adaline_dataset) rows = {0};
    g_auto(adaline_survey) found = {0};
    if (!adaline_scale_rows(&rows, view, view->rows, true, true, NULL, NULL))
        adaline_survey_rows(&found, backend, &model->learned, &rows, NULL);
}

static void predict(const adaline_model *model, const char *path, adaline_backend *backend) {
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    g_auto(adaline_sheet) sheet = {0};
    g_auto(adaline_view) view = {0};
    g_autofree double *answers = NULL;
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
    const bool is_table = !adaline_model_load(&model, path, &error);
    for (size_t i = 0; is_table && i < G_N_ELEMENTS(tables); i++) {
        const char *rows = memory_file(1, tables[i], strlen(tables[i]));
        predict(&model, rows, adaline_backend_ref());
        predict(&model, rows, adaline_backend_float());
        learn_and_reload(path, rows, "");
    }
    adaline_filter *filter;
    const bool is_filter = !adaline_filter_load(&filter, path, &error);
    if (is_filter)
        carry_on(filter, size % 2);
    if (is_table || is_filter)
        run_command(cli_export, "%s -o @export", path);
    return 0;
}
