/* A predictor's results. The core's taps learn from every sample, so further than one ahead its
 * outputs have had help from samples that a forecast could not have seen. Forecasts are therefore
 * made here, `ahead` samples early, with the taps last read. */
#include "host/filter/state.h"

#include <glib.h>
#include <string.h>

/* What `taps` expect at a position, as a rise from the last value that they are given. */
static double expected_rise(const adaline_filter *filter, const double *taps, uint64_t position) {
    double sums[2] = {0, 0}; /* so that each addition need not wait for the last */
    size_t i = 0;
    for (; i + 1 < filter->design.taps; i += 2) {
        sums[0] += taps[i] * AT(filter, inputs, position - i);
        sums[1] += taps[i + 1] * AT(filter, inputs, position - i - 1);
    }
    if (i < filter->design.taps)
        sums[0] += taps[i] * AT(filter, inputs, position - i);
    bool changes = filter->design.changes == ADALINE_YES;
    return sums[0] + sums[1] - (changes ? 0 : AT(filter, inputs, position));
}

int adaline_filter_renew_forecaster(adaline_filter *filter, adaline_error *error) {
    int status = adaline_filter_fetch(filter, error);
    memcpy(filter->predictor.taps, filter->taps, filter->design.taps * sizeof *filter->taps);
    return status;
}

bool adaline_filter_looks_ahead(const adaline_filter *filter) {
    return filter->design.ahead > 1 && !filter->method.makes_forecasts;
}

bool adaline_filter_keeps_taps(const adaline_filter *filter) {
    return filter->design.ahead > 1 && filter->method.makes_forecasts && filter->fixed;
}

void adaline_filter_predict(adaline_filter *filter, const double *series, double *outputs,
                            double *errors, size_t count) {
    const size_t ahead = filter->design.ahead;
    const uint64_t position = filter->position, foreseeable = filter->predictor.began + ahead;
    const bool changes = filter->design.changes == ADALINE_YES;
    const bool replaces = ahead > 1 && !adaline_filter_looks_ahead(filter) && !filter->fixed;
    adaline_filter_tally *tally = &filter->tally;
    /* Nothing can predict a series' first readings, so they count for neither side. */
    const size_t first = foreseeable > position ? MIN(foreseeable - position, count) : 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t at = position + i, due = at + ahead - 1;
        if (ahead > 1)
            AT(filter, forecasts, due) = expected_rise(filter, filter->predictor.taps, due);
        if (i < first)
            continue;
        double target = AT(filter, desired, at);
        double rise = target - (changes ? 0 : AT(filter, inputs, at));
        double miss = ahead > 1 ? rise - AT(filter, forecasts, at) : errors[i];
        tally->forecasts++;
        tally->forecast_error += miss * miss;
        tally->repeat_error += rise * rise;
        if (replaces) {
            outputs[i] = AT(filter, forecasts, at) + (changes ? 0 : AT(filter, inputs, at));
            errors[i] = miss;
        }
    }
    adaline_curve_add(&tally->curve, outputs + first, errors + first, count - first, 1);
    for (size_t i = first; changes && i < count; i++)
        outputs[i] += AT(filter, series, position + i - ahead);
    /* A design with no host has no room for so large an error as a whole reading. */
    for (size_t i = 0; changes && filter->fixed && i < first; i++)
        outputs[i] = AT(filter, series, position + i);
    for (size_t i = 0; !filter->fixed && i < first; i++) {
        outputs[i] = 0;
        errors[i] = series[i];
    }
}

double adaline_filter_forecast(const adaline_filter *filter) {
    uint64_t last = filter->position - 1;
    return AT(filter, series, last) +
           expected_rise(filter, filter->taps, last + filter->design.ahead);
}
