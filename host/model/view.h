/* A sheet, or a caller's arrays, seen through a recipe: its rows as features and targets. */
#ifndef ADALINE_VIEW_H
#define ADALINE_VIEW_H

#include "host/model/gain.h"

typedef enum {
    ADALINE_TO_PREDICT, /* every row; no target is needed */
    ADALINE_TO_SCORE,   /* rows with a target, and with all their lags */
    ADALINE_TO_LEARN,   /* the same, and an unknown class is refused */
} adaline_purpose;

/* Cells of one kind, and where the first stands. */
typedef struct {
    size_t count, column;
    uint32_t line;
} adaline_cell_count;

typedef struct {
    const double *readings; /* [row][input], as adaline_view_readings gives them */
    const double *targets;  /* [row][target], as adaline_view_nth_target gives them; or NULL */
    bool all_bytes;         /* every reading is a whole number from 0 to 255 */
    const adaline_feature_gain *gains; /* the recipe's, to save finding them again; or NULL */
    const uint8_t *bytes;              /* in place of `readings`; or NULL */
} adaline_arrays;

typedef struct {
    const adaline_recipe *recipe;
    const adaline_sheet *sheet; /* or NULL, and then the rows are in `arrays` */
    adaline_arrays arrays;
    long *columns;        /* the sheet's column for each of the recipe's, or -1 */
    int16_t **codes;      /* for each of the recipe's columns that holds labels, each row's label */
    GHashTable **indexes; /* and an index of those labels */
    size_t column_count, indexed_classes;
    GArray *rows;                     /* of uint32_t: those that suit the purpose */
    adaline_cell_count gaps, unknown; /* among the inputs */
} adaline_view;

/* Free the view even if this fails. */
int adaline_view_open(adaline_view *view, const adaline_recipe *recipe, const adaline_sheet *sheet,
                      adaline_purpose purpose, GPtrArray *notes, adaline_error *error);
/* The same in three steps, to predict from a sheet whose rows come and go. `advance` takes up the
 * rows from `first` on; if one has a fault, the view still holds those before it. */
int adaline_view_match(adaline_view *view, const adaline_recipe *recipe, const adaline_sheet *sheet,
                       adaline_purpose purpose, GPtrArray *notes, adaline_error *error);
int adaline_view_advance(adaline_view *view, size_t first, adaline_error *error);
/* After `advance`, takes up the targets of those rows too, if the sheet has them. Call it again
 * when the recipe has gained a class. */
int adaline_view_advance_targets(adaline_view *view, adaline_error *error);
/* A view of all the rows of some arrays, which it does not copy. */
adaline_view adaline_view_of_arrays(const adaline_recipe *recipe, adaline_arrays arrays,
                                    size_t rows);
void adaline_view_note_gaps(const adaline_view *view, GPtrArray *notes);
void adaline_view_free(adaline_view *view);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(adaline_view, adaline_view_free)

/* One number for each of the recipe's inputs: the feature, where it makes only one, and otherwise
 * the category's index. A gap, or a category never seen, is NaN. */
void adaline_view_readings(const adaline_view *view, size_t row, double *readings);
/* One input's number in that very row, whatever its lag. */
double adaline_view_number(const adaline_view *view, size_t row, size_t input);
/* The features before scaling and products. */
void adaline_view_features(const adaline_view *view, size_t row, double *features);
/* A measurement, or a class's index, which is negative for a class that the model lacks. */
double adaline_view_nth_target(const adaline_view *view, size_t row, size_t n);
static inline double adaline_view_target(const adaline_view *view, size_t row) {
    return adaline_view_nth_target(view, row, 0);
}

/* Moves a fraction of the rows out of the view, and returns them: the last rows of a series, and
 * otherwise a seeded choice that takes its share of each class. */
GArray *adaline_view_hold_out(adaline_view *view, double fraction, uint32_t seed);

/* For adaline_view_match: fills `columns`. */
int adaline_match_columns(adaline_view *view, adaline_purpose purpose, adaline_error *error);

#endif
