/* What adaline learn says when its rows have ended. */
#ifndef ADALINE_CLI_LEARN_SUMMARY_H
#define ADALINE_CLI_LEARN_SUMMARY_H

#include "host/cli/apply.h"

typedef struct {
    uint64_t judged; /* rows with a target, or all of a map's */
    double loss; /* of their predictions: the wrong or novel ones, or the sum of squared errors */
} cli_learn_score;

/* On standard error, and in `result` for --json. */
void cli_learn_summarise(const cli_applied *run, const cli_learn_score *so_far, bool saves,
                         json_t *result);

#endif
