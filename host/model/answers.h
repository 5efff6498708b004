/* A model's predictions for a view's rows, and how good they are. */
#ifndef ADALINE_ANSWERS_H
#define ADALINE_ANSWERS_H

#include "host/model/scaling.h"

/* The rows that are answered together: enough to be worth loading the weights for. */
size_t adaline_batch_rows(const adaline_recipe *recipe);

/* Gives a regression's answers their targets' own units. */
void adaline_unscale_answers(const adaline_recipe *recipe, double *answers, size_t rows);
/* For each row, a class's index, or a value for each target in its own units. `dataset` is the same
 * rows, scaled. */
int adaline_answer_scaled(adaline_backend *backend, const adaline_learned *learned,
                          const adaline_recipe *recipe, const adaline_dataset *dataset,
                          double *answers, adaline_error *error);
/* The same for all of the view's rows, which it scales. *answers is for g_free. */
int adaline_answer(adaline_backend *backend, const adaline_learned *learned,
                   const adaline_view *view, double **answers, adaline_clamps *clamped,
                   adaline_error *error);

/* The accuracy, from 0 to 1, or for regression the mean squared error of one target. */
double adaline_score_answers(const adaline_view *view, const GArray *rows, const double *answers,
                             size_t target);

#endif
