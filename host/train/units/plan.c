#include "host/train/units/plan.h"
#include "host/files/limits.h"
#include "host/train/order.h"
#include "host/train/resume.h"
#include "host/train/units/place.h"
#include "host/train/units/schedule.h"
#include "host/train/weights.h"
#include "model/unsupervised.h"

#include <string.h>

enum {
    SAMPLES_A_UNIT = 500, /* Kohonen's own rule of thumb */
    MOST_EPOCHS = 2000,
    ART_EPOCHS = 5,
    ART_SAMPLES = 50000, /* after these, more epochs change little */
    RESUMED_EPOCHS = 5,
    TEXTBOOK_EPOCHS = 100,
    TEXTBOOK_SAMPLES = 1000000,
};
#define GENTLE_RATE 0.125 /* ART2's, and a resumed map's */
#define TEXTBOOK_VIGILANCE 0.9

uint32_t adaline_unit_epochs(const adaline_job *job) {
    bool textbook = job->learned->method.stops_when_settled;
    bool art = adaline_is_art(&job->learned->setup.settings);
    size_t samples = textbook ? TEXTBOOK_SAMPLES
                     : art    ? ART_SAMPLES
                              : (size_t)SAMPLES_A_UNIT * SETTING(NEURONS0);
    size_t most = textbook               ? TEXTBOOK_EPOCHS
                  : art                  ? ART_EPOCHS
                  : job->options->resume ? RESUMED_EPOCHS
                                         : MOST_EPOCHS;
    return (uint32_t)MIN((samples + job->rows->count - 1) / job->rows->count, most);
}

/* Each unit starts on a row of its own, so none starts where there is no data. */
static void start_on_rows(const adaline_job *job) {
    const adaline_dataset *rows = job->rows;
    adaline_pass pass = adaline_epoch_pass(rows->count, job->learned->seed, UINT32_MAX);
    double *weights = job->learned->weights;
    for (size_t unit = 0; unit < SETTING(NEURONS0); unit++) {
        size_t row = (pass.first + unit * pass.stride) % rows->count;
        const int16_t *scaled = adaline_dataset_row(rows, row);
        for (size_t i = 0; i < rows->width; i++)
            *weights++ = job->learned->method.unscaled ? rows->real_inputs[row * rows->width + i]
                                                       : ldexp(scaled[i], -ADALINE_SCALED_BITS);
    }
}

static int start_new(adaline_job *job) {
    adaline_learned *learned = job->learned;
    adaline_setup *setup = &learned->setup;
    const adaline_dataset *rows = job->rows;
    bool art = adaline_is_art(&setup->settings);
    size_t count = adaline_weight_count(&setup->settings);
    if (!job->options->init)
        learned->weights = g_new0(double, count);
    else if (adaline_plan_weights(job))
        return ADALINE_EUSAGE;
    if (!job->options->init && !art)
        start_on_rows(job);

    double largest = adaline_largest_magnitude(learned->weights, count);
    if (learned->method.unscaled)
        largest =
            fmax(largest, adaline_largest_magnitude(rows->real_inputs, rows->count * rows->width));
    else if (largest > ADALINE_UNIT_RANGE)
        return adaline_fail(job->error, ADALINE_EUSAGE,
                            "`init` has a weight of %g, but scaled rows lie within %d of zero; "
                            "`textbook` keeps your own units",
                            largest, ADALINE_UNIT_RANGE);
    adaline_fit_unit_format(setup, learned->method.unscaled && largest != 0 ? largest
                                                                            : ADALINE_UNIT_RANGE);
    setup->rate = art ? GENTLE_RATE : ADALINE_MAP_RATE;
    setup->threshold = ADALINE_NO_THRESHOLD;
    adaline_schedule_afresh(learned);
    learned->vigilance = art ? TEXTBOOK_VIGILANCE : 0;
    /* The paper allows up to 1 / sqrt(inputs), which would silence half of a dense row. */
    if (art && adaline_error_of(job) != ADALINE_ERROR_OVERLAP)
        adaline_setup_noise_floor(setup, 1 / (16 * sqrt((double)rows->width)));
    return ADALINE_OK;
}

/* ART can be given more units, but a map's units would change their neighbours. */
static int start_from_saved(adaline_job *job) {
    const adaline_learned *saved = job->options->resume;
    const adaline_unit_options *units = &job->options->units;
    size_t in_use = adaline_units_in_use(saved);
    if (units->columns &&
        (units->columns != SETTING(GROUP) || MAX(units->lines, 1) * units->columns != in_use))
        return adaline_fail(job->error, ADALINE_EUSAGE,
                            "`resume` keeps the model's map, which the options would change");
    size_t most = MIN(ADALINE_MAX_NEURONS, ADALINE_MAX_WEIGHTS / job->rows->width);
    if (units->clusters && (units->clusters < in_use || units->clusters > most))
        return adaline_fail(job->error, ADALINE_EUSAGE,
                            "`clusters` must be from %zu, which the model already has, to %zu",
                            in_use, most);
    if (units->clusters)
        SETTING(NEURONS0) = (uint16_t)units->clusters;
    job->learned->weights = g_new0(double, adaline_weight_count(&job->learned->setup.settings));
    memcpy(job->learned->weights, saved->weights, in_use * job->rows->width * sizeof(double));
    if (job->learned->method.unscaled)
        adaline_widen_unit_format(&job->learned->setup, job->rows);
    return ADALINE_OK;
}

static void set_art(adaline_job *job, adaline_choice choice) {
    const adaline_train_options *options = job->options;
    adaline_learned *learned = job->learned;
    bool chosen = choice.vigilance > 0;
    learned->vigilance =
        adaline_given_or(options->units.vigilance, chosen ? choice.vigilance : learned->vigilance);
    adaline_setup_vigilance(&learned->setup, learned->vigilance);
    if (options->units.noise_floor != ADALINE_AUTOMATIC)
        adaline_setup_noise_floor(&learned->setup, options->units.noise_floor);
    /* Unless rehearsals know better, a row is novel if no cluster would take it. */
    if (!options->resume || options->units.vigilance != ADALINE_AUTOMATIC)
        learned->setup.threshold = ldexp(SETTING(RADIUS), -learned->setup.format.net);
}

static void set_map(adaline_job *job) {
    /* New rows should bend the map, and not unfold it again. */
    if (job->options->resume && !job->learned->method.constant_rate) {
        job->learned->setup.rate = GENTLE_RATE;
        SETTING(RADIUS) = MIN(SETTING(RADIUS), 1);
    }
    SETTING(RADIUS) = (uint16_t)adaline_given_or(job->options->units.radius, SETTING(RADIUS));
}

int adaline_plan_units(adaline_job *job, adaline_choice choice, bool same_rows) {
    const adaline_train_options *options = job->options;
    adaline_learned *learned = job->learned;
    adaline_setup *setup = &learned->setup;
    double highest_floor = 1 / sqrt((double)job->rows->width);
    if (options->units.noise_floor >= highest_floor)
        return adaline_fail(job->error, ADALINE_EUSAGE,
                            "`noise_floor` must be below 1 / sqrt(inputs), here %.4g, or it could "
                            "drop the whole of a row",
                            highest_floor);
    int status = options->resume ? start_from_saved(job) : start_new(job);
    if (status)
        return status;
    job->safe_rate = 1; /* a unit never passes the row that it moves to */
    if (options->resume && adaline_finishes_saved_run(job, same_rows))
        return ADALINE_OK;
    learned->seed = options->seed;
    learned->epochs_done = 0;
    learned->epochs_planned = options->epochs ? options->epochs : adaline_unit_epochs(job);
    if (adaline_is_art(&setup->settings))
        set_art(job, choice);
    else
        set_map(job);
    double rate = adaline_setup_rate(setup, adaline_given_or(options->rate, setup->rate));
    if (learned->method.unscaled && !job->backend->is_float && rate != setup->rate)
        adaline_note(options->notes, "the rate %g was rounded to %.9g", setup->rate, rate);
    *setup = adaline_unit_stage(learned, 0);
    double usual = choice.threshold > 0 ? choice.threshold : setup->threshold;
    adaline_setup_threshold(setup, adaline_given_or(options->threshold, usual));
    return ADALINE_OK;
}
