#include "host/model/answers.h"
#include "host/train/predict.h"

enum { BATCH_VALUES = 1 << 22, MOST_BATCH_ROWS = 1 << 14 };

size_t adaline_batch_rows(const adaline_recipe *recipe) {
    size_t width = MAX(adaline_recipe_width(recipe), g_strv_length(recipe->columns));
    return MIN(MOST_BATCH_ROWS, BATCH_VALUES / width);
}

void adaline_unscale_answers(const adaline_recipe *recipe, double *answers, size_t rows) {
    size_t targets = recipe->target_count;
    for (size_t i = 0; !recipe->classes && i < rows * targets; i++) {
        adaline_scale scale = recipe->target_scales[i % targets];
        answers[i] = scale.centre + answers[i] * scale.spread;
    }
}

int adaline_answer_scaled(adaline_backend *backend, const adaline_learned *learned,
                          const adaline_recipe *recipe, const adaline_dataset *dataset,
                          double *answers, adaline_error *error) {
    int status = adaline_predict(backend, learned, dataset, answers, error);
    if (!status)
        adaline_unscale_answers(recipe, answers, dataset->count);
    return status;
}

int adaline_answer(adaline_backend *backend, const adaline_learned *learned,
                   const adaline_view *view, double **answers, adaline_clamps *clamped,
                   adaline_error *error) {
    const GArray *rows = view->rows;
    size_t batch = adaline_batch_rows(view->recipe);
    size_t targets = view->recipe->target_count;
    *answers = g_new0(double, (rows->len * targets));
    int status = ADALINE_OK;
    for (size_t done = 0; !status && done < rows->len; done += batch) {
        g_auto(adaline_dataset) dataset = {0};
        g_autoptr(GArray) part = g_array_new(FALSE, FALSE, sizeof(uint32_t));
        g_array_append_vals(part, &g_array_index(rows, uint32_t, done),
                            (guint)MIN(batch, rows->len - done));
        status = backend->is_float
                     ? adaline_scale_rows(&dataset, view, part, false, true, clamped, error)
                     : adaline_scale_compactly(&dataset, view, part, false, false, clamped, error);
        if (!status)
            status = adaline_answer_scaled(backend, learned, view->recipe, &dataset,
                                           *answers + done * targets, error);
    }
    return status;
}

double adaline_score_answers(const adaline_view *view, const GArray *rows, const double *answers,
                             size_t target) {
    double sum = 0;
    for (size_t i = 0; i < rows->len; i++) {
        double miss = answers[i * view->recipe->target_count + target] -
                      adaline_view_nth_target(view, g_array_index(rows, uint32_t, i), target);
        sum += view->recipe->classes ? miss == 0 : miss * miss;
    }
    return sum / rows->len;
}
