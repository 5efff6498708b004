#include "host/cli/analyze_units.h"

#include <math.h>

json_t *cli_unit_trials_json(const GArray *trials, bool art) {
    json_t *array = json_array();
    for (size_t i = 0; i < trials->len; i++) {
        const adaline_unit_trial *trial = &g_array_index(trials, adaline_unit_trial, i);
        json_t *object =
            art ? json_pack("{sf si sb}", "vigilance", trial->vigilance, "clusters",
                            (int)trial->units, "full", trial->full)
                : json_pack("{s[ii] sf}", "map", (int)trial->lines, (int)trial->columns,
                            "topographic_error", trial->topographic_error);
        json_object_update_new(object, json_pack("{sf so sb}", "quantisation_error",
                                                 trial->quantisation_error, "accuracy",
                                                 cli_json_number(trial->accuracy), "chosen",
                                                 trial->chosen));
        json_array_append_new(array, object);
    }
    return array;
}

void cli_print_unit_trials(const GArray *trials, bool art) {
    for (size_t i = 0; i < trials->len; i++) {
        const adaline_unit_trial *trial = &g_array_index(trials, adaline_unit_trial, i);
        g_autofree char *size = g_strdup_printf("%zux%zu", trial->lines, trial->columns);
        g_autoptr(GString) text = g_string_new(NULL);
        if (art)
            g_string_printf(text, "%-7.4g %zu clusters%s, mean distance %.4g", trial->vigilance,
                            trial->units, trial->full ? " (full)" : "", trial->quantisation_error);
        else
            g_string_printf(text, "%-7s quantisation error %.4g, topographic %.1f %%", size,
                            trial->quantisation_error, 100 * trial->topographic_error);
        if (!isnan(trial->accuracy))
            g_string_append_printf(text, ", accuracy %.1f %%", 100 * trial->accuracy);
        cli_print_line(i     ? ""
                       : art ? "Vigilance"
                             : "Map",
                       "%s%s", text->str, trial->chosen ? "  (chosen)" : "");
    }
}
