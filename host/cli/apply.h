/* What eval, predict and learn share: a file's rows through the library's learner. */
#ifndef ADALINE_CLI_APPLY_H
#define ADALINE_CLI_APPLY_H

#include "host/cli/data.h"
#include "host/library/learner.h"

typedef struct {
    const char *model_path, *data_path;
    adaline_learner *learner;
    const adaline_recipe *recipe; /* the learner's */
    cli_data data;
    double *scores; /* beside the data's answers, if they were wanted */
    size_t answered;
    uint64_t total; /* of all the rows so far */
} cli_applied;

/* Parses the command line, with the command's `own` options, of which one may fill *output. Then
 * opens the backend and the model. Free `run` even if this fails. */
int cli_applied_open(cli_applied *run, int argc, const char **argv, struct poptOption *own,
                     char *const *output, adaline_error *error);
void cli_applied_free(cli_applied *run);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(cli_applied, cli_applied_free)

typedef struct {
    size_t first, count; /* among the view's rows */
    bool scores, learn;
    const double *targets; /* to learn from, as the library takes them */
} cli_stretch;

/* Leaves the first `answered` of the stretch's answers in `run`: all of them, unless it fails. A
 * class is given by its place in the recipe. */
int cli_apply(cli_applied *run, cli_stretch stretch, adaline_error *error);

void cli_print_applied_cost(const cli_applied *run);
/* Prints `result` with the keys that all three commands give, and releases it. */
void cli_print_applied_json(const cli_applied *run, json_t *result);

#endif
