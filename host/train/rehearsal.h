/* Trying a choice on the reference, against rows that it does not learn from. It is always the
 * reference, so that every backend makes the same choice. */
#ifndef ADALINE_TRAIN_REHEARSAL_H
#define ADALINE_TRAIN_REHEARSAL_H

#include "host/train/job.h"

enum { ADALINE_FOLDS = 5 };

/* The job's options, without those that watch a run or report on it. */
adaline_train_options adaline_unwatched_options(const adaline_job *job);

typedef struct {
    const adaline_job *job;
    adaline_dataset *rows; /* the job's own */
    size_t count;          /* of those that take part, which are at the front */
    size_t folds;          /* that are held out in turn; with 0, every row is learned and judged */
    uint32_t most_epochs;  /* for a fold, or 0 */
    adaline_backend *reference;
    double *class_weights; /* or NULL */
} adaline_rehearsal;

/* Draws `count` of the rows. End the rehearsal, which puts them back, even if this fails. */
int adaline_rehearsal_start(adaline_rehearsal *rehearsal, const adaline_job *job,
                            adaline_dataset *rows, size_t count, size_t folds);
void adaline_rehearsal_end(adaline_rehearsal *rehearsal);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(adaline_rehearsal, adaline_rehearsal_end)

/* A loss for each row judged, which is infinite if the choice cannot be run. */
typedef struct {
    double *rows, total;
    size_t count;
} adaline_losses;

/* Fails only if interrupted. */
int adaline_rehearse(const adaline_rehearsal *rehearsal, adaline_choice choice,
                     adaline_losses *losses);
void adaline_losses_free(adaline_losses *losses);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(adaline_losses, adaline_losses_free)

/* By more than this many standard errors of the difference, row for row. */
bool adaline_clearly_beats(const adaline_losses *challenger, const adaline_losses *holder,
                           double errors);

#endif
