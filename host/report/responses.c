#include "host/report/responses.h"
#include "host/report/chart.h"

#include <complex.h>
#include <math.h>

enum { FREQUENCIES = 1024 };
#define SHOWN_DEPTH_DB 100

static const char *name_of(const adaline_filter_design *design, size_t reference) {
    static const char *const names[ADALINE_MAX_SAMPLE_INPUTS] = {
        "reference 1", "reference 2", "reference 3", "reference 4",
        "reference 5", "reference 6", "reference 7", "reference 8"};
    return design->references > 1 ? names[reference] : NULL;
}

/* Of `rows` references from the `first` on. Their stems stand side by side. */
static void draw_taps(adaline_page *page, const adaline_filter *filter, size_t first, size_t rows,
                      size_t taps) {
    const adaline_filter_design *design = adaline_filter_design_of(filter);
    adaline_trace stems[ADALINE_MAX_SAMPLE_INPUTS];
    for (size_t row = 0; row < rows; row++) {
        stems[row] =
            adaline_trace_new(rows > 1 ? name_of(design, row) : NULL, ADALINE_STEMS, (unsigned)row);
        for (size_t age = 0; age < taps; age++) {
            double complex tap = adaline_filter_tap(filter, first + row, age);
            adaline_trace_add(&stems[row], (double)age + 0.6 * (double)row / (double)rows,
                              design->is_complex ? cabs(tap) : creal(tap));
        }
    }
    adaline_chart(page,
                  &(adaline_axes){.x_label = "Tap",
                                  .y_label = design->is_complex ? "Magnitude" : "Weight",
                                  .whole_x = true},
                  stems, rows);
}

/* A complex filter's response at a negative frequency is its own. A row of zeros adds no points. */
static void add_response(adaline_trace *gain, adaline_trace *phase, const adaline_filter *filter,
                         size_t reference, double rate) {
    const adaline_filter_design *design = adaline_filter_design_of(filter);
    const double lowest = design->is_complex ? -0.5 : 0, step = (0.5 - lowest) / FREQUENCIES;
    double complex response[FREQUENCIES + 1];
    double peak = 0, angle = 0;
    for (size_t k = 0; k <= FREQUENCIES; k++) {
        double complex turn = cexp(-2 * I * M_PI * (lowest + step * (double)k));
        response[k] = 0;
        for (size_t age = design->taps; age-- > 0;)
            response[k] = response[k] * turn + adaline_filter_tap(filter, reference, age);
        peak = fmax(peak, cabs(response[k]));
    }
    for (size_t k = 0; peak > 0 && k <= FREQUENCIES; k++) {
        double frequency = rate * (lowest + step * (double)k);
        angle += remainder(carg(response[k]) - angle, 2 * M_PI);
        adaline_trace_add(gain, frequency,
                          fmax(20 * log10(cabs(response[k])), 20 * log10(peak) - SHOWN_DEPTH_DB));
        adaline_trace_add(phase, frequency, angle * 180 / M_PI);
    }
}

void adaline_response_sections(adaline_page *page, const adaline_filter *filter, int sample_rate) {
    const adaline_filter_design *design = adaline_filter_design_of(filter);
    adaline_page_add(page, "<h2>Impulse response</h2>\n");
    draw_taps(page, filter, 0, design->references, design->taps);
    if (design->feedback || design->secondary) {
        adaline_page_add(page, "<h2>%s</h2>\n",
                         design->feedback ? "Feedback taps" : "The secondary path, as estimated");
        draw_taps(page, filter, design->references, 1, design->feedback + design->secondary);
    }

    adaline_trace gains[ADALINE_MAX_SAMPLE_INPUTS], phases[ADALINE_MAX_SAMPLE_INPUTS];
    size_t points = 0;
    for (size_t i = 0; i < design->references; i++) {
        gains[i] = adaline_trace_new(name_of(design, i), ADALINE_LINE, (unsigned)i);
        phases[i] = adaline_trace_new(name_of(design, i), ADALINE_LINE, (unsigned)i);
        add_response(&gains[i], &phases[i], filter, i,
                     MAX(sample_rate, 1) * (double)design->per_symbol);
        points += gains[i].points->len;
    }
    adaline_page_add(page, "<h2>Frequency response</h2>\n");
    if (points == 0)
        adaline_page_add(page, "<p>Every tap is zero.</p>\n");
    const char *unit = sample_rate        ? "Hz"
                       : design->equalise ? "Cycles a symbol"
                                          : "Cycles a sample";
    adaline_chart(page, &(adaline_axes){.x_label = unit, .y_label = "Gain, dB"}, gains,
                  design->references);
    adaline_chart(page, &(adaline_axes){.x_label = unit, .y_label = "Phase, degrees"}, phases,
                  design->references);
}
