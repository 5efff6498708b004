/* The parts of `adaline train`. */
#ifndef ADALINE_CLI_TRAIN_H
#define ADALINE_CLI_TRAIN_H

#include "host/cli/data.h"
#include "host/cli/score.h"
#include "host/train/units/survey.h"

typedef struct {
    const char *data, *output, *resume, *test, *test_labels, *report;
    double holdout; /* or 0 */
    bool seed_given, trace;
    adaline_recipe_options columns;
    adaline_train_options learning;
} cli_train_request;

int cli_train_parse(cli_train_request *request, int argc, const char **argv, adaline_error *error);
/* Refuses options that contradict the model to be resumed. */
int cli_train_check_resume(const cli_train_request *request, const adaline_view *view,
                           adaline_error *error);

typedef struct {
    cli_train_request request;
    adaline_backend *backend;
    adaline_model model;
    adaline_learned resumed;
    cli_data training, test;
    GArray *held_rows; /* of the training file, or NULL */
    adaline_dataset rows, held;
    adaline_train_report report;
    cli_score training_score, holdout_score, test_score;
    adaline_survey training_survey, holdout_survey,
        test_survey; /* in their place, for a map or ART */

    int64_t next_progress_us;
    bool progress_on_screen;
    GArray *trace_widths; /* of int, one a column; NULL until the first step */
} cli_training;

/* Callbacks for adaline_train, whose context is the cli_training. */
void cli_show_progress(const adaline_progress *progress, void *context);
void cli_show_step(const adaline_trace_step *step, void *context);

void cli_start_progress(cli_training *run);
void cli_end_progress(cli_training *run);

void cli_train_announce(const cli_training *run);
void cli_train_summarise(const cli_training *run);

#endif
