#include "host/cli/filter_summary.h"
#include "host/cli/signals.h"
#include "host/files/envelope.h"
#include "host/filter/findings.h"
#include "host/filter/save.h"
#include "host/train/names.h"
#include "host/train/train.h"

#include <complex.h>
#include <glib.h>
#include <inttypes.h>
#include <math.h>

enum { TEXT_ROWS = 8, TAPS_SHOWN = 8 };

static json_t *curve_json(const adaline_curve *curve) {
    json_t *points = json_array();
    for (size_t bin = 0; bin < adaline_curve_bins(curve); bin++)
        json_array_append_new(
            points, json_pack("{sI sf}", "samples", (json_int_t)adaline_curve_start(curve, bin + 1),
                              "db", adaline_reduction_db(adaline_curve_sum(curve, bin, bin + 1))));
    return points;
}

static json_t *summary_json(const adaline_filter *filter, bool has_error) {
    const int sample_rate = adaline_filter_source_of(filter).sample_rate;
    const adaline_filter_design *design = adaline_filter_design_of(filter);
    const adaline_filter_tally *tally = adaline_filter_tally_of(filter);
    json_t *root = json_pack(
        "{ss sI sI sI sf sf sf sI so so}", "rule", adaline_rule_name(design->rule), "taps",
        (json_int_t)design->taps, "delay", (json_int_t)adaline_signed_delay(design), "samples",
        (json_int_t)tally->samples, "mse", adaline_curve_mse(&tally->curve), "reduction_db",
        adaline_curve_whole_db(&tally->curve), "final_reduction_db",
        adaline_curve_final_db(&tally->curve), "reloads", (json_int_t)tally->reloads, "curve",
        curve_json(&tally->curve), "weights", adaline_filter_weights_json(filter));
    static const char *const of_error[] = {"mse", "reduction_db", "final_reduction_db", "curve"};
    for (size_t i = 0; !has_error && i < G_N_ELEMENTS(of_error); i++)
        json_object_del(root, of_error[i]);
    json_object_set_new(root, "clamped", json_integer((json_int_t)tally->clamped));
    if (adaline_filter_gain(design) != ADALINE_GAIN_GOVERNED)
        json_object_set_new(root, "rate", json_real(tally->rate));
    if (sample_rate)
        json_object_set_new(root, "sample_rate", json_integer(sample_rate));
    const adaline_filter_shape shape = adaline_filter_shape_of(design);
    double offsets[ADALINE_MAX_WIDTH + 2];
    if (adaline_filter_all_offsets(filter, offsets, offsets + shape.width))
        json_object_set_new(root, "offsets",
                            adaline_numbers_json(offsets, shape.width + shape.parts));
    if (design->ahead)
        json_object_update_new(root,
                               json_pack("{sf sb}", "forecast", adaline_filter_forecast(filter),
                                         "changes", design->changes == ADALINE_YES));
    if (tally->forecasts)
        json_object_update_new(root, json_pack("{sf sf}", "forecast_mse",
                                               tally->forecast_error / (double)tally->forecasts,
                                               "last_value_mse",
                                               tally->repeat_error / (double)tally->forecasts));
    if (design->equalise)
        json_object_update_new(
            root, json_pack("{ss sI sI sI}", "symbols", adaline_symbol_names[design->symbols],
                            "decisions", (json_int_t)tally->decisions, "checked_decisions",
                            (json_int_t)tally->checked_decisions, "wrong_decisions",
                            (json_int_t)tally->wrong_decisions));
    return root;
}

static void print_curve(const adaline_curve *curve, int sample_rate) {
    size_t bins = adaline_curve_bins(curve), rows = MIN(bins, TEXT_ROWS);
    /* A radio's whole recording may be shorter than the hundredths that are shown. */
    if ((double)curve->samples < 0.1 * sample_rate)
        sample_rate = 0;
    cli_print_line("Error reduction", "%5.1f dB over the whole run", adaline_curve_whole_db(curve));
    for (size_t row = 0; row < rows; row++) {
        size_t first = bins * row / rows, end = bins * (row + 1) / rows;
        cli_print_line("", "%5.1f dB up to %.*f %s",
                       adaline_reduction_db(adaline_curve_sum(curve, first, end)),
                       sample_rate ? 2 : 0,
                       (double)adaline_curve_start(curve, end) / MAX(sample_rate, 1),
                       sample_rate ? "s" : "samples");
    }
}

static void print_taps(const char *heading, const adaline_filter *filter, size_t reference,
                       size_t count) {
    const bool is_complex = adaline_filter_design_of(filter)->is_complex;
    const size_t shown = MIN(count, (size_t)TAPS_SHOWN >> is_complex);
    g_autoptr(GString) taps = g_string_new(NULL);
    for (size_t age = 0; age < shown; age++) {
        double complex tap = adaline_filter_tap(filter, reference, age);
        g_string_append_printf(taps, age ? " %.4g" : "%.4g", creal(tap));
        if (is_complex)
            g_string_append_printf(taps, "%+.4gj", cimag(tap));
    }
    cli_print_line(heading, "%s%s", taps->str, count > shown ? " ..." : "");
}

static void print_text(const adaline_filter *filter, bool has_error) {
    const adaline_filter_design *design = adaline_filter_design_of(filter);
    const adaline_filter_tally *tally = adaline_filter_tally_of(filter);
    g_autofree char *size = adaline_filter_size_words(design);
    g_autofree char *rate = g_strdup_printf("; the last rate was %.3g", tally->rate);
    cli_print_line("Filter", "%s, %s, on %" PRIu64 " %s%s", size, adaline_rule_name(design->rule),
                   tally->samples, design->per_symbol > 1 ? "symbols" : "samples",
                   adaline_filter_gain(design) == ADALINE_GAIN_GOVERNED ? "" : rate);
    g_auto(GStrv) facts = adaline_filter_facts(filter);
    for (char **fact = facts; *fact; fact += 2)
        cli_print_line(fact[0], "%s", fact[1]);
    if (tally->curve.samples && has_error)
        print_curve(&tally->curve, adaline_filter_source_of(filter).sample_rate);
    for (size_t reference = 0; reference < design->references; reference++)
        print_taps(reference ? "" : "Taps", filter, reference, design->taps);
    if (design->feedback)
        print_taps("Feedback taps", filter, design->references, design->feedback);
}

void cli_filter_summary(const adaline_filter *filter, const adaline_backend *backend,
                        bool has_error) {
    const adaline_filter_tally *tally = adaline_filter_tally_of(filter);
    const adaline_settings *settings = &adaline_filter_setup(filter)->settings;
    cli_cost cost = {.samples = tally->samples,
                     .multiplications =
                         adaline_weight_count(settings) * adaline_parts(settings) * tally->samples +
                         tally->counters.updates,
                     .counters = tally->counters,
                     .link_us = tally->link_us};
    cli_note_filter(filter);
    if (cli_shared.json) {
        json_t *result = summary_json(filter, has_error);
        cli_add_cost(result, backend, &cost);
        cli_print_json(result);
    } else {
        print_text(filter, has_error);
        cli_print_cost(backend, &cost);
    }
}
