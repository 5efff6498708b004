#include "host/train/units/choose.h"
#include "host/train/loop.h"
#include "host/train/rehearsal.h"
#include "host/train/shape.h"
#include "host/train/units/place.h"
#include "host/train/units/plan.h"
#include "model/unsupervised.h"

#include <stdlib.h>
#include <string.h>

enum {
    ONE = 1 << ADALINE_SCALED_BITS,
    FEWEST_ROWS = 20,
    MOST_ROWS = 20000,
    MOST_VALUES = 1 << 24,
    ENOUGH_HELD_ROWS = 2000,
    /* A log's neighbouring rows are alike, so rows are held out in runs. */
    RUNS = 10 * ADALINE_FOLDS,
    BREVITY = 4, /* a map's rehearsal is this many times shorter than a default run */
    VIGILANCE_TRIALS = 8,
};
#define FALSE_ALARMS 0.01
#define TAIL 0.1

typedef struct {
    const adaline_job *job;
    adaline_backend *reference;
    adaline_train_options options; /* with the run's size settled */
    size_t count;                  /* of the rows that take part, evenly spread over all */
} rehearsal;

/* Copies the rows of one fold, or those of all the others. */
static adaline_dataset gather(const rehearsal *r, size_t fold, bool held) {
    const adaline_dataset *rows = r->job->rows;
    adaline_dataset part = {.width = rows->width,
                            .inputs = g_new(int16_t, (r->count * rows->width)),
                            .targets = g_new0(int16_t, r->count)};
    for (size_t i = 0; i < r->count; i++)
        if ((i * MIN(RUNS, r->count) / r->count % ADALINE_FOLDS == fold) == held)
            memcpy(part.inputs + part.count++ * part.width,
                   adaline_dataset_row(rows, i * rows->count / r->count),
                   part.width * sizeof *part.inputs);
    return part;
}

typedef struct {
    int least, greatest;
} range;

/* Widens it to hold a column, but for the wild values that the scaling left out. */
static range including(range span, const adaline_dataset *rows, size_t column) {
    for (size_t row = 0; row < rows->count; row++) {
        int value = rows->inputs[row * rows->width + column];
        if (ABS(value) <= ONE)
            span = (range){MIN(span.least, value), MAX(span.greatest, value)};
    }
    return span;
}

/* The held rows helped to set the scaling, so none lies beyond it as fresh rows will. This takes
 * their part out again, by stretching each column until the taught rows fill its range alone. */
static void rescale(adaline_dataset *taught, adaline_dataset *held) {
    adaline_dataset *const parts[] = {taught, held};
    for (size_t column = 0; column < taught->width; column++) {
        range own = including((range){ONE, -ONE}, taught, column);
        range all = including(own, held, column);
        if (own.greatest <= own.least)
            continue;
        double stretch = (double)(all.greatest - all.least) / (own.greatest - own.least);
        for (size_t k = 0; stretch > 1 && k < G_N_ELEMENTS(parts); k++)
            for (size_t row = 0; row < parts[k]->count; row++) {
                int16_t *value = &parts[k]->inputs[row * taught->width + column];
                double stretched = all.least + round((*value - own.least) * stretch);
                *value =
                    (int16_t)CLAMP(stretched, -ADALINE_UNIT_RANGE * ONE, ADALINE_UNIT_RANGE * ONE);
            }
    }
}

static int learn(const rehearsal *r, adaline_dataset *rows, adaline_choice choice,
                 adaline_learned *learned, adaline_train_report *report) {
    adaline_job job = {r->reference, rows, &r->options, learned, report, .error = r->job->error};
    r->job->report->rehearsed++;
    return adaline_run_job(&job, rows, choice);
}

/* The highest that leaves a quarter of the units for later, and gives a cluster several rows. One
 * cluster tells no rows apart, so two are always allowed if there are the units for them. */
static int choose_vigilance(const rehearsal *r, adaline_choice *choice) {
    const adaline_job *job = r->job;
    double most = fmax(fmin(0.75 * SETTING(NEURONS0), ceil(sqrt((double)r->count))), 2);
    bool angles = adaline_error_of(job) != ADALINE_ERROR_OVERLAP;
    g_auto(adaline_dataset) rows = gather(r, ADALINE_FOLDS, false);
    double near = 0, far = 1; /* the search is over distances, which are even where cosines crowd */
    int status = ADALINE_OK;
    for (int trial = 0; trial <= VIGILANCE_TRIALS; trial++) {
        double distance = trial < VIGILANCE_TRIALS ? (near + far) / 2 : fmin(far, 0.99);
        choice->vigilance = 1 - (angles ? distance * distance : distance);
        g_auto(adaline_learned) learned = {0};
        adaline_train_report report = {0};
        if (trial == VIGILANCE_TRIALS || (status = learn(r, &rows, *choice, &learned, &report)))
            break;
        /* ART counts a saturation for each sample that it turns away. */
        bool too_many =
            (double)adaline_units_in_use(&learned) > most || report.counters.saturations;
        *(too_many ? &near : &far) = distance;
    }
    return status;
}

static int descending(const void *a, const void *b) {
    double first = ((const adaline_placing *)a)->distance;
    double second = ((const adaline_placing *)b)->distance;
    return (first < second) - (first > second);
}

/* The distance that FALSE_ALARMS of fresh rows would pass. Few tables have enough rows that far
 * out, so the farthest tenth are taken to thin out exponentially. Those that are to be flagged
 * count only as lying beyond the rest, so that a few wild ones do not raise it. */
static double far_quantile(adaline_placing *held, size_t count) {
    qsort(held, count, sizeof *held, descending);
    size_t tail = (size_t)ceil(TAIL * (double)count),
           flagged = (size_t)(FALSE_ALARMS * (double)count);
    double base = held[tail].distance, excess = 0;
    for (size_t i = 0; i < tail; i++)
        excess += (held[MAX(i, flagged)].distance - base) / (double)(tail - flagged);
    return base + excess * log((double)(tail + 1) / (double)(count + 1) / FALSE_ALARMS);
}

static int choose_threshold(const rehearsal *r, adaline_choice *choice) {
    g_autofree adaline_placing *held = g_new0(adaline_placing, r->count);
    size_t count = 0;
    int status = ADALINE_OK, net_bits = 0;
    for (size_t fold = 0; !status && fold < ADALINE_FOLDS && count < ENOUGH_HELD_ROWS; fold++) {
        g_auto(adaline_dataset) taught = gather(r, fold, false), tested = gather(r, fold, true);
        g_auto(adaline_learned) learned = {0};
        if (!r->options.resume)
            rescale(&taught, &tested);
        status = learn(r, &taught, *choice, &learned, &(adaline_train_report){0});
        if (!status)
            status =
                adaline_place_rows(r->reference, &learned, &tested, held + count, r->job->error);
        for (size_t row = 0, first = count; row < tested.count; row++)
            if (!adaline_is_blank(&learned, &tested, row)) /* novel at any threshold */
                held[count++] = held[first + row];
        net_bits = learned.setup.format.net;
    }
    if (status || count < FEWEST_ROWS)
        return status;
    r->job->report->rehearsal_rows = count;
    /* A step above, since the core rounds distances down and `float` does not. */
    choice->threshold = ldexp(floor(ldexp(far_quantile(held, count), net_bits)) + 1, -net_bits);
    /* A resumed model has already seen the rows that its own threshold was chosen for. */
    if (r->options.resume && r->options.resume->setup.threshold < ADALINE_NO_THRESHOLD)
        choice->threshold = fmax(choice->threshold, r->options.resume->setup.threshold);
    return status;
}

static rehearsal prepare(const adaline_job *job) {
    const adaline_train_options *given = job->options;
    rehearsal r = {job, .options = adaline_unwatched_options(job),
                   .count = MIN(job->rows->count, MIN(MOST_ROWS, MOST_VALUES / job->rows->width))};
    r.options.epochs = MIN(given->epochs ? given->epochs : UINT32_MAX, adaline_unit_epochs(job));
    if (adaline_is_art(&job->learned->setup.settings) || given->resume)
        return r;
    r.options.units.lines = SETTING(NEURONS0) / SETTING(GROUP);
    r.options.units.columns = SETTING(GROUP);
    r.options.epochs = (r.options.epochs + BREVITY - 1) / BREVITY;
    return r;
}

int adaline_choose_for_units(adaline_job *job, adaline_choice *choice) {
    const adaline_train_options *options = job->options;
    const adaline_learned *saved = options->resume;
    *choice = (adaline_choice){0};
    if (saved)
        *job->learned = (adaline_learned){saved->setup, .method = saved->method};
    else if (adaline_plan_shape(job))
        return ADALINE_EINPUT;
    if (options->method.unscaled || (saved && saved->method.unscaled) ||
        (saved && saved->epochs_done < saved->epochs_planned) ||
        options->units.vigilance != ADALINE_AUTOMATIC)
        return ADALINE_OK;

    rehearsal r = prepare(job);
    int status = adaline_backend_open_host(&r.reference, false, job->error);
    if (!status && !saved && adaline_is_art(&job->learned->setup.settings))
        status = choose_vigilance(&r, choice);
    if (!status && options->threshold == ADALINE_AUTOMATIC && r.count >= FEWEST_ROWS)
        status = choose_threshold(&r, choice);
    adaline_backend_close(r.reference);
    return status;
}
