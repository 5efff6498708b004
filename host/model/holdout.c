#include "host/model/view.h"

#include <math.h>

GArray *adaline_view_hold_out(adaline_view *view, double fraction, uint32_t seed) {
    const adaline_recipe *recipe = view->recipe;
    bool series = adaline_recipe_longest_lag(recipe) > 0;
    bool by_class = recipe->classes && !series && !recipe->unsupervised;
    size_t groups = by_class ? recipe->class_count : 1;
    g_autofree uint32_t *left = g_new0(uint32_t, groups), *wanted = g_new0(uint32_t, groups);
    g_autoptr(GArray) all = view->rows;
    const uint32_t *rows = &g_array_index(all, uint32_t, 0);
    for (size_t i = 0; i < all->len; i++)
        left[by_class ? (size_t)adaline_view_target(view, rows[i]) : 0]++;
    for (size_t group = 0; group < groups; group++)
        if (left[group])
            wanted[group] = MIN((uint32_t)lround(fraction * left[group]), left[group] - 1);

    GArray *held = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    view->rows = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    for (size_t i = 0; i < all->len; i++) {
        size_t group = by_class ? (size_t)adaline_view_target(view, rows[i]) : 0;
        bool hold = series ? left[group] == wanted[group]
                           : g_rand_double(random) * left[group] < wanted[group];
        g_array_append_val(hold ? held : view->rows, rows[i]);
        wanted[group] -= hold;
        left[group]--;
    }
    return held;
}
