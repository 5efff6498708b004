/* The pages that --report writes. Each fails without touching an existing file. */
#ifndef ADALINE_REPORT_H
#define ADALINE_REPORT_H

#include "host/analysis/analysis.h"
#include "host/analysis/units.h"
#include "host/filter/filter.h"
#include "host/model/model.h"
#include "host/report/chart.h"
#include "host/train/units/survey.h"

typedef struct {
    const adaline_model *model;
    bool is_float;
    /* What made the model. The learning curves come from doing that again, on the host. */
    adaline_dataset *dataset;
    const adaline_train_options *options;
    const adaline_view *training;
    /* The rows that show how good it is, and what to call them. */
    const adaline_view *scored;
    const GArray *scored_rows;
    const char *scored_name;
} adaline_training_story;

int adaline_report_training(const adaline_training_story *story, const char *path,
                            adaline_error *error);

/* A map's or ART's page. `scored` is of the story's scored rows, or NULL if those are its own. */
int adaline_report_units(const adaline_training_story *story, const adaline_survey *training,
                         const adaline_survey *scored, const char *path, adaline_error *error);

typedef struct {
    const char *input;
    const adaline_filter *filter;
    const adaline_filter *twin; /* the same run in the other arithmetic */
    bool is_float;
    int sample_rate; /* or 0 */
} adaline_filter_story;

int adaline_report_filter(const adaline_filter_story *story, const char *path,
                          adaline_error *error);

int adaline_report_analysis(const adaline_analysis *analysis, const char *data, const char *path,
                            adaline_error *error);

/* `trials` is of adaline_unit_trial. */
int adaline_report_unit_trials(const GArray *trials, const char *data, const char *path,
                               adaline_error *error);

static inline const char *adaline_arithmetic_name(bool is_float) {
    return is_float ? "double precision" : "fixed point";
}

#endif
