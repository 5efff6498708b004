/* A filter on its backend: the start and the end of a run, and the orders that come between. */
#include "host/filter/state.h"

#include <inttypes.h>

#define UNSTABLE_NLMS_RATE 2.0

int adaline_filter_start(adaline_filter *filter, adaline_backend *backend, adaline_error *error) {
    if (is_normalised(filter) && filter->design.rate >= UNSTABLE_NLMS_RATE)
        return adaline_fail(error, ADALINE_EINPUT,
                            "normalised LMS diverges at a rate of %g, as at any from 2 up; "
                            "try `rate` %g",
                            filter->design.rate, adaline_filter_safe_rate(filter));
    filter->backend = backend;
    filter->is_float = backend->is_float;
    adaline_filter_choose_direct(filter);
    adaline_filter_derive_inputs(filter, filter->position - lag_of(filter), lag_of(filter));
    int status = adaline_filter_load_core(filter, error);
    filter->started_us = adaline_backend_time_us(backend); /* after any change of image */
    return status;
}

void adaline_filter_freeze(adaline_filter *filter, bool frozen) {
    filter->frozen = frozen || filter->only_applies;
}

int adaline_filter_reset(adaline_filter *filter, adaline_error *error) {
    adaline_filter_forget_levels(filter);
    adaline_filter_clear_taps(filter);
    adaline_setup setup = adaline_filter_suited_setup(filter);
    adaline_filter_set_stage(filter, &setup);
    if (is_governed(filter))
        SETTING(&setup, GUARD) = 0;
    return adaline_filter_reload(filter, setup, error);
}

bool adaline_filter_diverged(const adaline_filter *filter) {
    return filter->diverged_at != 0;
}

int adaline_filter_catch_up(adaline_filter *filter, adaline_error *error) {
    /* A few loud errors must not stop a filter only because it was looked at just then. */
    adaline_filter_notice_divergence(filter, adaline_filter_until_reading(filter));
    if (filter->diverged_at && filter->design.secondary)
        return adaline_fail(error, ADALINE_EINPUT,
                            "the filter diverged by sample %" PRIu64 ": the secondary path's "
                            "estimate is too far off, or a rate of %.2g is too high for its delay",
                            filter->diverged_at, filter->setup.rate);
    if (filter->diverged_at)
        return adaline_fail(error, ADALINE_EINPUT,
                            "the filter diverged by sample %" PRIu64 ": a rate of %g is too high "
                            "for this input; try `rate` %.2g",
                            filter->diverged_at,
                            filter->fixed || filter->design.rate == 0 ? filter->setup.rate
                                                                      : filter->design.rate,
                            adaline_filter_safe_rate(filter));
    adaline_setup setup = filter->setup;
    double rounded = adaline_setup_rate(&setup, setup.rate);
    filter->tally.rate = is_governed(filter) ? 0 : filter->is_float ? setup.rate : rounded;
    int status = adaline_filter_fetch(filter, error);
    return status ? status : adaline_filter_count(filter, true, error);
}

int adaline_filter_finish(adaline_filter *filter, adaline_error *error) {
    adaline_filter_notice_divergence(filter, 0);
    int status = adaline_filter_catch_up(filter, error);
    if (status)
        return status;
    double input_offset;
    /* Any signal's first samples pass for an offset. */
    if (adaline_filter_judges_offsets(filter) && !filter->offsets.removed)
        filter->tally.curve = filter->uncentred;
    adaline_filter_governor_offsets(filter, &input_offset, &filter->tally.curve.offset);
    filter->tally.link_us = adaline_backend_time_us(filter->backend) - filter->started_us;
    return ADALINE_OK;
}
