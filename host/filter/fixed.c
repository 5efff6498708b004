/* A filter that runs as a design with no host does: with the registers left as they are. */
#include "host/filter/state.h"

#include <glib.h>
#include <math.h>
#include <string.h>

#define DB_A_BIT 6.0

void adaline_filter_fix(adaline_filter *filter, double headroom_db) {
    /* With no host to listen for a tone, the rate of filtered-x must suit one from the start. */
    if (filter->design.secondary) {
        filter->loop.expects_tone = true;
        filter->setup = adaline_filter_suited_setup(filter);
    }
    adaline_filter_make_headroom(filter, pow(2, headroom_db / DB_A_BIT));
    filter->deciding = filter->direct = filter->governor.known = filter->predictor.chooses = false;
    const adaline_filter_ring rings[] = {filter->inputs,    filter->desired, filter->series,
                                         filter->forecasts, filter->symbols, filter->echoes};
    for (size_t i = 0; i < G_N_ELEMENTS(rings); i++)
        memset(rings[i].values, 0, (filter->mask + 1) * rings[i].width * sizeof(double));
    adaline_filter_fix_offsets(filter);
    adaline_filter_match_rows(filter);
    filter->position = filter->lessons = filter->predictor.began = filter->remembered =
        filter->waiting = 0;
    filter->blind_until = filter->design.blind;
    filter->fixed = true;
    adaline_filter_set_stage(filter, &filter->setup);
    filter->levels.line_energy = 0;
}

double adaline_filter_peak(const adaline_filter *filter) {
    const size_t width = filter->shape.width;
    double peak = fabs(AT(filter, series, filter->position - 1)), offsets[FILTER_SIGNALS];
    adaline_filter_offsets_of(filter, offsets, offsets + width);
    for (size_t k = 0; k < width + filter->shape.parts; k++)
        peak = fmax(peak, fabs(offsets[k]) + (k < width ? filter->levels.input_peak
                                                        : filter->levels.desired_peak));
    return peak;
}
