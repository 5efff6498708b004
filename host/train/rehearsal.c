#include "host/train/rehearsal.h"
#include "host/train/defaults.h"
#include "host/train/loop.h"
#include "host/train/order.h"
#include "host/train/packed.h"
#include "host/train/predict.h"
#include "host/train/samples.h"

adaline_train_options adaline_unwatched_options(const adaline_job *job) {
    adaline_train_options options = *job->options;
    options.holdout = NULL;
    options.judge_every_epoch = false;
    options.progress = NULL;
    options.trace = NULL;
    options.notes = NULL;
    return options;
}

int adaline_rehearsal_start(adaline_rehearsal *rehearsal, const adaline_job *job,
                            adaline_dataset *rows, size_t count, size_t folds) {
    *rehearsal = (adaline_rehearsal){job, rows, count, folds, .most_epochs = job->options->epochs};
    if (job->options->balance)
        rehearsal->class_weights = adaline_balancing_weights(rows);
    adaline_draw_rows(rows, folds ? count : 0, job->options->seed, false);
    return adaline_backend_open_host(&rehearsal->reference, false, job->error);
}

void adaline_rehearsal_end(adaline_rehearsal *rehearsal) {
    if (rehearsal->folds)
        adaline_draw_rows(rehearsal->rows, rehearsal->count, rehearsal->job->options->seed, true);
    adaline_backend_close(rehearsal->reference);
    g_free(rehearsal->class_weights);
}

/* Some of the rows, in place. `packed` is room for its view of packed ones. */
static adaline_dataset part_of(const adaline_rehearsal *rehearsal, size_t first, size_t count,
                               adaline_packed *packed) {
    const adaline_dataset *rows = rehearsal->rows;
    bool unscaled = rehearsal->job->options->method.unscaled;
    adaline_dataset part = {count, rows->width, rows->classes,
                            .targets = rows->targets + first * adaline_target_count(rows),
                            .more_targets = rows->more_targets};
    if (unscaled) {
        part.real_inputs = rows->real_inputs + first * rows->width;
    } else if (rows->packed) {
        *packed = *rows->packed;
        packed->cells += first * packed->columns;
        part.packed = packed;
    } else {
        part.inputs = rows->inputs + first * rows->width;
    }
    return part;
}

/* The run would be no shorter than this if it had all the rows. */
static uint32_t epochs_for(const adaline_rehearsal *rehearsal, adaline_choice choice) {
    adaline_job job = *rehearsal->job;
    adaline_learned learned = *job.learned;
    learned.choice = choice;
    learned.class_weights = rehearsal->class_weights;
    job.learned = &learned;
    uint32_t epochs = adaline_default_epochs(&job);
    return rehearsal->most_epochs ? MIN(epochs, rehearsal->most_epochs) : epochs;
}

typedef struct {
    const adaline_job *job;
    const int16_t *classes;
    double *leads;
} lead_tally;

/* How far the output of the row's own class is above every other's. */
static void record_lead(void *context, size_t row, int verdict, const double *outputs) {
    (void)verdict;
    const lead_tally *tally = context;
    const adaline_job *job = tally->job;
    size_t own = (size_t)tally->classes[row];
    if (SETTING(TARGETS) == ADALINE_TARGETS_BINARY) {
        double middle = SETTING(OUTPUT_ACTIVATION) == ADALINE_ACTIVATION_SIGMOID ? 0.5 : 0;
        tally->leads[row] = own ? outputs[0] - middle : middle - outputs[0];
        return;
    }
    double rival = -INFINITY;
    for (size_t n = 0; n < job->rows->classes; n++)
        rival = n != own && outputs[n] > rival ? outputs[n] : rival;
    tally->leads[row] = outputs[own] - rival;
}

/* A few held-out rows have too few mistakes to tell two choices apart, so a near miss counts as
 * part of one, and so does a near hit. What is near narrows as the rows grow in number. */
static int count_near_misses(const adaline_job *job, const adaline_dataset *tested,
                             double *losses) {
    enum { FEW_ROWS = 1000 };
    lead_tally tally = {job, tested->targets, losses};
    adaline_data data = {.raw = {tested->inputs, tested->targets, tested->count},
                         .packed = tested->packed};
    int status = adaline_visit_rows(job->backend, &job->learned->setup, data,
                                    &(adaline_pass){.stride = 1, .count = tested->count}, true,
                                    record_lead, &tally, NULL);
    double typical = 0;
    for (size_t row = 0; row < tested->count; row++)
        typical += fabs(losses[row]) / (double)tested->count;
    double band = typical / 2 * sqrt(fmin(FEW_ROWS / (double)job->rows->count, 1));
    for (size_t row = 0; row < tested->count; row++)
        losses[row] = band > 0 ? fmin(fmax(0.5 - losses[row] / band, 0), 1) : 1;
    return status;
}

/* Learns the rows after the first `held`, and judges the first `judged`. */
static int try_fold(const adaline_rehearsal *rehearsal, adaline_choice choice, size_t held,
                    size_t judged, double *losses) {
    adaline_train_options options = adaline_unwatched_options(rehearsal->job);
    options.epochs = held ? epochs_for(rehearsal, choice) : 0;
    options.method.keeps_last_weights = true;
    adaline_packed packed[2];
    adaline_dataset taught = part_of(rehearsal, held, rehearsal->count - held, &packed[0]);
    adaline_dataset tested = part_of(rehearsal, 0, judged, &packed[1]);
    g_auto(adaline_learned) learned = {0};
    adaline_train_report report = {0};
    adaline_job job = {rehearsal->reference, &taught, &options, &learned, .report = &report};
    int status = adaline_run_job(&job, &taught, choice);
    /* Rivals whose nets are both clamped tie, and learning from ties runs away. The real run is
     * longer than this one, so a bolder rung must not come near that. */
    if (!status && choice.rung > 0 && adaline_has_margin(&job) && adaline_backpropagates(&job) &&
        report.counters.saturations)
        status = ADALINE_ENOFIT;
    if (!status)
        status = held && tested.classes
                     ? count_near_misses(&job, &tested, losses)
                     : adaline_row_losses(rehearsal->reference, &learned, &tested, losses, NULL);
    for (size_t row = 0; rehearsal->class_weights && row < judged; row++)
        losses[row] *= rehearsal->class_weights[tested.targets[row]];
    return status;
}

/* Doing it again undoes it. */
static void bring_fold_to_front(adaline_dataset *rows, size_t fold, size_t size) {
    for (size_t row = 0; row < size; row++)
        adaline_swap_rows(rows, row, fold * size + row);
}

int adaline_rehearse(const adaline_rehearsal *rehearsal, adaline_choice choice,
                     adaline_losses *losses) {
    size_t held = rehearsal->folds ? rehearsal->count / ADALINE_FOLDS : 0;
    size_t judged = held ? held : rehearsal->count, folds = MAX(rehearsal->folds, 1);
    *losses = (adaline_losses){g_new0(double, (folds * judged)), 0, folds * judged};
    int status = ADALINE_OK;
    for (size_t fold = 0; !status && fold < folds; fold++) {
        bring_fold_to_front(rehearsal->rows, fold, held);
        status = try_fold(rehearsal, choice, held, judged, losses->rows + fold * judged);
        bring_fold_to_front(rehearsal->rows, fold, held);
    }
    for (size_t i = 0; i < losses->count; i++)
        losses->total += status ? INFINITY : losses->rows[i];
    rehearsal->job->report->rehearsed++;
    rehearsal->job->report->rehearsal_rows = held * folds;
    return status == ADALINE_EINTERRUPTED ? status : ADALINE_OK;
}

void adaline_losses_free(adaline_losses *losses) {
    g_clear_pointer(&losses->rows, g_free);
}

bool adaline_clearly_beats(const adaline_losses *challenger, const adaline_losses *holder,
                           double errors) {
    double squares = 0;
    for (size_t i = 0; i < holder->count; i++) {
        double gain = holder->rows[i] - challenger->rows[i];
        squares += gain * gain;
    }
    return holder->total - challenger->total > errors * sqrt(squares);
}
