/* A caller's rows for a learner, or the next few of them. */
#ifndef ADALINE_LIBRARY_REQUEST_H
#define ADALINE_LIBRARY_REQUEST_H

#include "host/library/learner.h"
#include "host/train/predict.h"

typedef struct {
    const double *inputs, *targets;
    size_t rows;
    adaline_verdicts to;
    bool learn;
} adaline_request;

/* Checks all of it, so that a refusal comes before any row is learned. */
int adaline_check_request(const adaline_learner *learner, const adaline_request *asked,
                          adaline_error *error);
/* What is left after so many rows. */
adaline_request adaline_request_rest(const adaline_learner *learner, adaline_request all,
                                     size_t done);
/* Whether the row is to be learned, and has a label that the model lacks. */
bool adaline_brings_class(const adaline_learner *learner, const adaline_request *asked, size_t row);

#endif
