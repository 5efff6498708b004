/* How well a map or ART's clusters describe some rows. */
#ifndef ADALINE_UNITS_SURVEY_H
#define ADALINE_UNITS_SURVEY_H

#include "host/train/units/place.h"

enum { ADALINE_NO_LABEL = -1 };

typedef struct {
    size_t rows, novel;
    adaline_placing *placings; /* one a row */
    size_t *hits;              /* the rows that each unit wins */
    double quantisation_error; /* the mean distance */
    /* The share of rows whose nearest two units do not touch, even at a corner; NaN for ART. */
    double topographic_error;
    size_t labelled, right;            /* rows of a known class, and those whose unit has it */
    size_t strangers, novel_strangers; /* rows of a class that training never saw */
} adaline_survey;

/* The rows' targets are their classes, or the negative codes of dataset.h. Free the survey even if
 * this fails. */
int adaline_survey_rows(adaline_survey *survey, adaline_backend *backend,
                        const adaline_learned *learned, const adaline_dataset *rows,
                        adaline_error *error);
void adaline_survey_free(adaline_survey *survey);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(adaline_survey, adaline_survey_free)

/* Gives each unit the commonest class of the rows that it wins. One that wins none keeps the label
 * that it has in `before`, which may be NULL. */
int adaline_label_units(adaline_learned *learned, const adaline_learned *before,
                        adaline_backend *backend, const adaline_dataset *rows,
                        adaline_error *error);

/* Between two rows of weights or inputs. */
double adaline_squared_distance(const double *a, const double *b, size_t width);

#endif
