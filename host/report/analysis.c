/* The page of `adaline analyze`: the eigenvalues, and each rate's approach to the optimum. */
#include "host/report/report.h"

static void spectrum_section(adaline_page *page, const adaline_surface *surface) {
    adaline_trace values = adaline_trace_new(NULL, ADALINE_LINE, 0);
    for (size_t i = 0; i < surface->rank; i++)
        adaline_trace_add(&values, (double)i + 1, surface->eigenvalues[surface->size - 1 - i]);
    adaline_page_add(page, "<h2>Eigenvalues of the inputs' correlation</h2>\n<p>The largest limits "
                           "the rate, and the smallest take longest to learn.</p>\n");
    adaline_chart(page,
                  &(adaline_axes){
                      .x_label = "Number", .y_label = "Eigenvalue", .log_y = true, .whole_x = true},
                  &values, 1);
}

static void trials_section(adaline_page *page, const char *heading, const adaline_trial *trials,
                           size_t count, double optimum) {
    g_autofree adaline_trace *traces = g_new(adaline_trace, count + 1);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    guint epochs = 1;
    double highest = optimum;
    adaline_page_add(page, "<h2>%s</h2>\n", heading);
    for (unsigned i = 0; i < count; i++) {
        g_ptr_array_add(names, g_strdup_printf("rate %.3g", trials[i].rate));
        traces[i] = adaline_trace_new(names->pdata[i], ADALINE_LINE, i);
        if (trials[i].diverges)
            adaline_page_add(page, "<p>A rate of %.3g diverges.</p>\n", trials[i].rate);
        for (guint epoch = 0; !trials[i].diverges && epoch < trials[i].curve->len; epoch++) {
            adaline_trace_add(&traces[i], epoch + 1, g_array_index(trials[i].curve, double, epoch));
            highest = MAX(highest, g_array_index(trials[i].curve, double, epoch));
            epochs = MAX(epochs, epoch + 1);
        }
    }
    traces[count] = adaline_trace_new("least squares", ADALINE_DASHES, ADALINE_GREY);
    adaline_trace_add(&traces[count], 1, optimum);
    adaline_trace_add(&traces[count], epochs, optimum);
    /* An exact fit has no place on a logarithmic axis. */
    bool steep = highest > 10 * optimum && highest < 1e9 * optimum;
    adaline_chart(
        page,
        &(adaline_axes){
            .x_label = "Epoch", .y_label = "Mean squared error", .log_y = steep, .whole_x = true},
        traces, count + 1);
}

int adaline_report_analysis(const adaline_analysis *analysis, const char *data, const char *path,
                            adaline_error *error) {
    adaline_page page = adaline_page_start("Rates for", data);
    adaline_page_add(&page, "<dl>\n");
    adaline_page_fact(&page, "Gradient descent", "stable below a rate of %.3g",
                      analysis->batch_limit);
    adaline_page_fact(&page, "LMS", "stable below about %.3g; the default is %.3g",
                      analysis->lms_limit, analysis->default_rate);
    adaline_page_fact(&page, "Least squares", "a mean squared error of %.5g",
                      analysis->optimum_mse);
    adaline_page_add(&page, "</dl>\n");
    spectrum_section(&page, &analysis->surface);
    trials_section(&page, "Full-batch gradient descent", analysis->batch, ADALINE_BATCH_TRIALS,
                   analysis->optimum_mse);
    trials_section(&page, "LMS, as training runs it", analysis->lms, analysis->lms_count,
                   analysis->optimum_mse);
    return adaline_page_save(&page, path, error);
}

int adaline_report_unit_trials(const GArray *trials, const char *data, const char *path,
                               adaline_error *error) {
    adaline_page page = adaline_page_start("Sizes for", data);
    adaline_trace traces[] = {adaline_trace_new("tried", ADALINE_LINE, 0),
                              adaline_trace_new("chosen", ADALINE_DOTS, 1)};
    for (size_t i = 0; i < trials->len; i++) {
        const adaline_unit_trial *trial = &g_array_index(trials, adaline_unit_trial, i);
        for (int k = 0; k <= trial->chosen; k++)
            adaline_trace_add(&traces[k], (double)trial->units, trial->quantisation_error);
    }
    adaline_page_add(&page, "<h2>How many units</h2>\n<p>Where the curve levels off, more units "
                            "add little.</p>\n");
    adaline_chart(&page,
                  &(adaline_axes){.x_label = "Units in use", .y_label = "Quantisation error"},
                  traces, G_N_ELEMENTS(traces));
    return adaline_page_save(&page, path, error);
}
