/* A dataset's rows as a backend takes them. */
#ifndef ADALINE_TRAIN_SAMPLES_H
#define ADALINE_TRAIN_SAMPLES_H

#include "host/train/dataset.h"

typedef struct {
    adaline_data data;         /* for adaline_run_rows */
    int16_t *inputs, *targets; /* where the dataset's own would not do */
} adaline_sample_set;

/* Rounds an unscaled model's numbers, and puts several targets after their inputs. If `strict`, it
 * refuses a value that the format cannot hold. Free the set even if this fails. */
int adaline_samples_prepare(adaline_sample_set *set, const adaline_dataset *rows,
                            const adaline_setup *setup, bool unscaled, bool strict,
                            adaline_error *error);
/* Adds to each class target the halvings of the rate that give its class that weight. */
void adaline_samples_balance(adaline_sample_set *set, const adaline_dataset *rows,
                             const double *class_weights);
/* The same for a design that has no rows to mix two rates over, and so takes the nearer. */
int adaline_nearest_halvings(double class_weight);
void adaline_samples_free(adaline_sample_set *set);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(adaline_sample_set, adaline_samples_free)

/* The weights that make every class count as much as the smallest, for g_free. */
double *adaline_balancing_weights(const adaline_dataset *rows);

#endif
