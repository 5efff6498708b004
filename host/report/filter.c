/* A filter's page: its error over time, its last samples or its constellation, and
 * its responses. */
#include "host/filter/findings.h"
#include "host/report/report.h"
#include "host/report/responses.h"
#include "host/train/names.h"

#include <inttypes.h>
#include <math.h>

enum { SHOWN_STRETCHES = 64, SHOWN_SAMPLES = 256 };

static adaline_trace trace_for(bool is_float) {
    return adaline_trace_new(adaline_arithmetic_name(is_float),
                             is_float ? ADALINE_DASHES : ADALINE_BAND, is_float);
}

static void add_power(adaline_trace *trace, const adaline_filter *filter, bool of_error, int rate) {
    const adaline_curve *curve = &adaline_filter_tally_of(filter)->curve;
    size_t bins = adaline_curve_bins(curve);
    /* The power of a few samples is mostly noise, so a short run is shown in fewer stretches. */
    size_t group = curve->width_bits < 4 ? bins / SHOWN_STRETCHES + 1 : 1;
    for (size_t bin = 0; bin < bins; bin += group) {
        adaline_energies sum = adaline_curve_sum(curve, bin, MIN(bin + group, bins));
        double end = (double)adaline_curve_start(curve, bin + group);
        double length = end - (double)adaline_curve_start(curve, bin);
        adaline_trace_add(trace, end / MAX(rate, 1),
                          10 * log10((of_error ? sum.error : sum.desired) / length));
    }
}

static void error_section(adaline_page *page, const adaline_filter_story *story) {
    adaline_trace traces[] = {adaline_trace_new("desired signal", ADALINE_LINE, ADALINE_GREY),
                              trace_for(false), trace_for(true)};
    traces[1].name = "error in fixed point";
    traces[2].name = "error in double precision";
    add_power(&traces[0], story->filter, false, story->sample_rate);
    add_power(&traces[1 + story->is_float], story->filter, true, story->sample_rate);
    if (!adaline_filter_diverged(story->twin))
        add_power(&traces[2 - story->is_float], story->twin, true, story->sample_rate);
    adaline_page_add(page, "<h2>Error</h2>\n<p>0 dB is a mean square of 1.</p>\n");
    adaline_chart(page,
                  &(adaline_axes){.x_label = story->sample_rate ? "Seconds" : "Samples",
                                  .y_label = "Power, dB"},
                  traces, G_N_ELEMENTS(traces));
}

static void last_samples_section(adaline_page *page, const adaline_filter *filter) {
    const adaline_filter_design *design = adaline_filter_design_of(filter);
    const adaline_filter_tally *tally = adaline_filter_tally_of(filter);
    const char *made = design->ahead       ? "prediction"
                       : design->secondary ? "output at the microphone"
                                           : "output";
    adaline_trace traces[] = {adaline_trace_new(made, ADALINE_LINE, 0),
                              adaline_trace_new(design->ahead ? "series" : "desired signal",
                                                ADALINE_DASHES, ADALINE_GREY)};
    uint64_t first = MAX(tally->samples - MIN(tally->samples, SHOWN_SAMPLES), design->ahead);
    for (uint64_t at = first; at < tally->samples; at++) {
        double output = tally->recent[at % ADALINE_RECENT].output[0];
        adaline_trace_add(&traces[0], (double)at, output);
        adaline_trace_add(&traces[1], (double)at,
                          output + tally->recent[at % ADALINE_RECENT].error);
    }
    adaline_page_add(page, "<h2>The last samples</h2>\n");
    adaline_chart(page,
                  &(adaline_axes){.x_label = "Sample",
                                  .y_label = design->is_complex ? "Real part" : "Value",
                                  .whole_x = true},
                  traces, G_N_ELEMENTS(traces));
}

/* Where the input that the largest tap weighs is among a sample's values. */
static size_t strongest_input(const adaline_filter *filter, adaline_filter_shape shape) {
    const double *taps = adaline_filter_taps(filter);
    size_t best = 0;
    for (size_t i = 0; i < shape.first_row; i += shape.parts)
        if (hypot(taps[i], taps[i + shape.parts - 1]) >
            hypot(taps[best], taps[best + shape.parts - 1]))
            best = i;
    return shape.width - shape.parts - best % shape.width;
}

/* Real symbols are drawn against time, where an open eye leaves them in bands. */
static void constellation_section(adaline_page *page, const adaline_filter *filter) {
    const adaline_filter_shape shape = adaline_filter_shape_of(adaline_filter_design_of(filter));
    const adaline_filter_tally *tally = adaline_filter_tally_of(filter);
    const size_t count = MIN((tally->samples + 1) / 2, ADALINE_RECENT),
                 input = strongest_input(filter, shape);
    adaline_page_add(page,
                     "<h2>Constellation</h2>\n<p>The last %zu symbols.</p>\n<div class=\"%s\">",
                     count, shape.parts == 2 ? "pair" : "");
    for (int after = 0; after < 2; after++) {
        adaline_trace trace =
            adaline_trace_new(after ? "after" : "before", ADALINE_SPECKS, after ? 0 : 1);
        adaline_axes axes = {.x_label = shape.parts == 2 ? "In phase" : "Symbol",
                             .y_label = shape.parts == 2 ? "Quadrature" : "Value"};
        for (size_t age = count; age > 0; age--) {
            const uint64_t at = tally->samples - age;
            const double *point = after ? tally->recent[at % ADALINE_RECENT].output
                                        : adaline_filter_past_inputs(filter, age) + input;
            adaline_trace_add(&trace, shape.parts == 2 ? point[0] : (double)at,
                              point[shape.parts - 1]);
            if (shape.parts == 2)
                axes.square = fmax(axes.square, 1.15 * fmax(fabs(point[0]), fabs(point[1])));
        }
        adaline_chart(page, &axes, &trace, 1);
    }
    adaline_page_add(page, "</div>\n");
}

static void reduction_fact(adaline_page *page, const adaline_filter *filter, bool is_float) {
    const adaline_curve *curve = &adaline_filter_tally_of(filter)->curve;
    const char *name = is_float ? "Double precision" : "Fixed point";
    if (adaline_filter_diverged(filter))
        adaline_page_fact(page, name, "diverged");
    else
        adaline_page_fact(page, name, "error down %.1f dB over the run, and %.1f dB at its end",
                          adaline_curve_whole_db(curve), adaline_curve_final_db(curve));
}

int adaline_report_filter(const adaline_filter_story *story, const char *path,
                          adaline_error *error) {
    const adaline_filter_design *design = adaline_filter_design_of(story->filter);
    const adaline_filter_tally *tally = adaline_filter_tally_of(story->filter);
    adaline_page page = adaline_page_start("Filtering", story->input);
    adaline_page_add(&page, "<dl>\n");
    g_autofree char *size = adaline_filter_size_words(design);
    if (adaline_filter_gain(design) == ADALINE_GAIN_GOVERNED)
        adaline_page_fact(&page, "Filter", "%s, governed, in %s", size,
                          adaline_arithmetic_name(story->is_float));
    else
        adaline_page_fact(&page, "Filter", "%s, %s at rate %.3g, in %s", size,
                          adaline_rule_name(design->rule), tally->rate,
                          adaline_arithmetic_name(story->is_float));
    adaline_page_fact(&page, "Samples", "%" PRIu64, tally->samples);
    reduction_fact(&page, story->filter, story->is_float);
    reduction_fact(&page, story->twin, !story->is_float);
    g_auto(GStrv) facts = adaline_filter_facts(story->filter);
    for (char **fact = facts; *fact; fact += 2)
        adaline_page_fact(&page, fact[0], "%s", fact[1]);
    adaline_page_add(&page, "</dl>\n");
    g_autoptr(GPtrArray) notes = adaline_filter_notes(story->filter);
    for (size_t i = 0; i < notes->len; i++)
        adaline_page_add(&page, "<p>%s</p>\n", (char *)notes->pdata[i]);
    if (design->equalise)
        constellation_section(&page, story->filter);
    error_section(&page, story);
    if (!design->equalise)
        last_samples_section(&page, story->filter);
    adaline_response_sections(&page, story->filter, story->sample_rate);
    return adaline_page_save(&page, path, error);
}
