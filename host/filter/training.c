#include "host/filter/training.h"

#include <glib.h>
#include <math.h>

#define SYMBOL_TOLERANCE 0.005 /* so that symbols may be rounded to two digits */

static bool is_on_levels(const adaline_filter_design *design, const double *symbol, double unit) {
    const int outermost = adaline_symbol_levels(design->symbols) - 1;
    for (int part = 0; part <= design->is_complex; part++) {
        double level = fabs(symbol[part]) / unit,
               nearest = fmin(2 * floor(level / 2) + 1, outermost);
        if (part == 1 && !adaline_symbols_are_complex((unsigned)design->symbols))
            nearest = 0;
        if (!(fabs(level - nearest) < SYMBOL_TOLERANCE * outermost * outermost))
            return false;
    }
    return true;
}

size_t adaline_check_training(adaline_training_check *check, const adaline_filter_design *design,
                              const double *symbols, size_t count, adaline_error *error) {
    static const char *const shapes[] = {"plus or minus one amplitude, such as -1 and 1",
                                         "like -3, -1, 1 and 3", "like -1 and 1 on each axis",
                                         "like -3, -1, 1 and 3 on each axis",
                                         "like -7, -5 and so on to 7, on each axis"};
    if (!check->first_levels && count > 0)
        *check = (adaline_training_check){fabs(*symbols),
                                          (1U << adaline_symbol_levels(design->symbols) / 2) - 1};
    for (size_t i = 0; i < count; i++) {
        const double *symbol = symbols + i * (design->is_complex ? 2 : 1);
        for (unsigned n = 0; check->first_levels >> n; n++)
            if (check->first_levels >> n & 1 &&
                !is_on_levels(design, symbol, check->first_symbol / (2 * n + 1)))
                check->first_levels -= 1U << n;
        if (check->first_levels)
            continue;
        g_autofree char *value = design->is_complex
                                     ? g_strdup_printf("%g%+gj", symbol[0], symbol[1])
                                     : g_strdup_printf("%g", *symbol);
        adaline_fail(error, ADALINE_EINPUT,
                     "is %s, but %s symbols must be %s; for others, give `symbols`", value,
                     adaline_symbol_names[design->symbols], shapes[design->symbols]);
        return i;
    }
    return count;
}
