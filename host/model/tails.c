#include "host/model/tails.h"

#include <math.h>

enum { FEWEST_ROWS = 10, ROWS_A_CLASS = 256, UNSUPERVISED_ROWS = 1024 };
/* In reaches; on a bell curve, 3 is 3.5 standard deviations. Bytes have no room past their spread,
 * so their fences stand as far out as other inputs clamp. */
enum { FENCE = 3, BYTE_FENCE = 6 };
/* The share of a class that a reach holds. Without classes, a rare way of running must not be taken
 * for a tail, or nothing beyond it could be told from it. */
#define CLASS_SHARE 0.75
#define UNSUPERVISED_SHARE 0.99

typedef struct {
    GArray **rows; /* of each class */
    size_t classes;
    double *values;
    double share;
} sample;

/* Each class is sampled by itself, so that a rare one is not taken for a tail. */
static sample take_sample(const adaline_view *view) {
    bool pooled = view->recipe->unsupervised;
    size_t classes = pooled ? 1 : view->recipe->class_count;
    size_t most = pooled ? UNSUPERVISED_ROWS : ROWS_A_CLASS;
    sample taken = {g_new(GArray *, classes), classes, g_new(double, (classes * most)),
                    pooled ? UNSUPERVISED_SHARE : CLASS_SHARE};
    for (size_t k = 0; k < classes; k++)
        taken.rows[k] = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (size_t r = 0; r < view->rows->len; r++) {
        uint32_t row = g_array_index(view->rows, uint32_t, r);
        g_array_append_val(taken.rows[pooled ? 0 : (size_t)adaline_view_target(view, row)], row);
    }
    for (size_t k = 0; k < classes; k++) {
        size_t count = taken.rows[k]->len, kept = MIN(count, most);
        for (size_t i = 0; i < kept; i++)
            g_array_index(taken.rows[k], uint32_t, i) =
                g_array_index(taken.rows[k], uint32_t, i * count / kept);
        g_array_set_size(taken.rows[k], (guint)kept);
    }
    return taken;
}

static size_t gather(const adaline_view *view, size_t input, const GArray *rows, double *values) {
    size_t count = 0;
    for (size_t i = 0; i < rows->len; i++) {
        values[count] = adaline_view_number(view, g_array_index(rows, uint32_t, i), input);
        count += isnan(values[count]) ? 0 : 1;
    }
    return count;
}

/* Hoare's selection, since sorting would cost a wide table more than its training. */
static double quantile(double *values, size_t count, double share) {
    if (count == 0)
        return 0;
    long wanted = (long)(share * (double)(count - 1)), first = 0, last = (long)count - 1;
    while (first < last) {
        double pivot = values[wanted];
        long low = first, high = last;
        while (low <= high) {
            while (values[low] < pivot)
                low++;
            while (values[high] > pivot)
                high--;
            if (low <= high) {
                double kept = values[low];
                values[low++] = values[high];
                values[high--] = kept;
            }
        }
        first = high < wanted ? low : first;
        last = low > wanted ? high : last;
    }
    return values[wanted];
}

/* A column's reach from its median holds a share of every class, leaving aside values at the
 * median, such as the zeros of a sparse column. */
static void fence(const adaline_view *view, size_t input, const sample *taken, int reaches,
                  adaline_bounds *fences) {
    double *values = taken->values;
    size_t count = 0;
    for (size_t k = 0; k < taken->classes; k++)
        count += gather(view, input, taken->rows[k], values + count);
    if (count < FEWEST_ROWS)
        return;
    double median = quantile(values, count, 0.5), reach = 0;
    for (size_t k = 0; k < taken->classes; k++) {
        size_t apart = 0, beyond = 0;
        count = gather(view, input, taken->rows[k], values);
        for (size_t i = 0; i < count; i++) {
            values[apart] = fabs(values[i] - median);
            beyond += values[apart] > reach;
            apart += values[apart] > 0;
        }
        if ((double)beyond >
            (1 - taken->share) * (double)apart) /* or else this class cannot widen it */
            reach = fmax(reach, quantile(values, apart, taken->share));
    }
    if (reach > 0)
        *fences = (adaline_bounds){median - reaches * reach, median + reaches * reach};
}

adaline_bounds *adaline_find_fences(const adaline_view *view) {
    const adaline_recipe *recipe = view->recipe;
    adaline_bounds *fences = g_new(adaline_bounds, recipe->input_count);
    sample taken = take_sample(view);
    for (size_t i = 0; i < recipe->input_count; i++) {
        const adaline_input *input = &recipe->inputs[i];
        fences[i] = (adaline_bounds){-INFINITY, INFINITY};
        if (!input->categories)
            fence(view, i, &taken, recipe->bytes ? BYTE_FENCE : FENCE, &fences[i]);
    }
    for (size_t k = 0; k < taken.classes; k++)
        g_array_unref(taken.rows[k]);
    g_free(taken.rows);
    g_free(taken.values);
    return fences;
}
