/* Running rows for a model's answers. */
#ifndef ADALINE_PREDICT_H
#define ADALINE_PREDICT_H

#include "host/train/train.h"

int adaline_load(adaline_backend *backend, const adaline_setup *setup, const double *weights,
                 adaline_error *error);

typedef void adaline_row_visitor(void *context, size_t row, int verdict, const double *outputs);
/* Runs a loaded model over a pass that starts at row 0. Without `want_outputs` only verdicts cross
 * the link. */
int adaline_visit_rows(adaline_backend *backend, const adaline_setup *setup, adaline_data data,
                       const adaline_pass *pass, bool want_outputs, adaline_row_visitor *visit,
                       void *context, adaline_error *error);

/* For each row, its class number or its values, in the units of the rows' real targets. */
int adaline_predict(adaline_backend *backend, const adaline_learned *learned,
                    const adaline_dataset *rows, double *predictions, adaline_error *error);

/* For each row, what adaline_predict gives, and its scores unless that is NULL. A map or ART gives
 * its unit, from 1, or 0 for a novel row, and scores its distance. */
typedef struct {
    double *predictions, *scores;
} adaline_verdicts;
/* The numbers that a row has of each. */
size_t adaline_prediction_count(const adaline_settings *settings);
size_t adaline_score_count(const adaline_settings *settings);

/* Runs a loaded model over consecutive rows. The verdicts start with that of the pass's first. */
int adaline_answer_pass(adaline_backend *backend, const adaline_setup *setup, adaline_data data,
                        const adaline_pass *pass, adaline_verdicts to, adaline_error *error);
/* Loads the model first. */
int adaline_predict_verdicts(adaline_backend *backend, const adaline_learned *learned,
                             const adaline_dataset *rows, adaline_verdicts to,
                             adaline_error *error);

/* For each row, 1 if its class is missed, or the mean squared error of its values. */
int adaline_row_losses(adaline_backend *backend, const adaline_learned *learned,
                       const adaline_dataset *rows, double *losses, adaline_error *error);

/* The mean loss of the rows: the share that it gets wrong, with each class counting the same if the
 * model is balanced, or the squared error in the units of adaline_predict. */
int adaline_loss(adaline_backend *backend, const adaline_learned *learned,
                 const adaline_dataset *rows, double *loss, adaline_error *error);
/* Refuses rows of another width than the model's. */
int adaline_check_width(const adaline_learned *learned, const adaline_dataset *rows,
                        adaline_error *error);

#endif
