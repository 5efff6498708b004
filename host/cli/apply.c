#include "host/cli/apply.h"
#include "host/cli/outputs.h"

enum { READINGS_AT_ONCE = 1 << 18 };

int cli_applied_open(cli_applied *run, int argc, const char **argv, struct poptOption *own,
                     char *const *output, adaline_error *error) {
    struct poptOption options[] = {CLI_TABLE(own, NULL), CLI_JSON_OPTION, CLI_DATA_OPTIONS,
                                   CLI_BACKEND_OPTIONS, POPT_TABLEEND};
    const char *paths[2];
    int status = cli_parse(argc, argv, options, "MODEL DATA", paths, error);
    if (status)
        return status;
    run->model_path = paths[0];
    run->data_path = paths[1];
    const cli_file files[] = {{CLI_OLD_MODEL, "MODEL", run->model_path},
                              {CLI_INPUT, "DATA", run->data_path},
                              {CLI_INPUT, "--labels", cli_labels},
                              {CLI_MODEL, "-o", output ? *output : NULL}};
    adaline_backend *backend = NULL;
    status = cli_check_files(files, G_N_ELEMENTS(files), CLI_PRINTS_RESULTS, error);
    if (status || (status = cli_open_backend(&backend, error)))
        return status;
    run->learner = adaline_learner_on(backend);
    run->recipe = &run->learner->model.recipe;
    return adaline_learner_load(run->learner, run->model_path, error);
}

void cli_applied_free(cli_applied *run) {
    cli_data_free(&run->data);
    g_free(run->scores);
    adaline_learner_close(run->learner);
}

/* The next `count` rows of the stretch. */
static int apply_part(cli_applied *run, const cli_stretch *stretch, size_t count, double *readings,
                      adaline_error *error) {
    cli_data *data = &run->data;
    adaline_learner *learner = run->learner;
    const adaline_shape *shape = adaline_learner_shape(learner);
    const size_t done = run->answered;
    const uint32_t *rows = &g_array_index(data->view.rows, uint32_t, stretch->first + done);
    for (size_t r = 0; r < count; r++)
        adaline_view_readings(&data->view, rows[r], readings + r * shape->inputs);

    const double *targets = stretch->targets ? stretch->targets + done * shape->outputs : NULL;
    double *answers = data->answers + done * shape->outputs;
    double *scores = run->scores ? run->scores + done * shape->scores : NULL;
    const uint64_t before = run->total;
    int status =
        stretch->learn
            ? adaline_learner_learn(learner, readings, targets, count, answers, scores, error)
            : adaline_learner_score(learner, readings, count, answers, scores, error);
    const size_t answered = adaline_learner_tally(learner).rows - before;
    for (size_t r = 0; shape->kind == ADALINE_CLASSIFIER && r < answered; r++)
        answers[r] = (double)adaline_learner_class_of(learner, answers[r]);
    run->answered += answered;
    run->total += answered;
    data->clamped = learner->clamped;
    if (data->clamped.count && !data->clamped_line)
        data->clamped_line = data->sheet.lines[rows[data->clamped.row - before]];
    return status;
}

int cli_apply(cli_applied *run, cli_stretch stretch, adaline_error *error) {
    const adaline_shape *shape = adaline_learner_shape(run->learner);
    const size_t most = MIN(stretch.count, READINGS_AT_ONCE / shape->inputs);
    g_autofree double *readings = g_new(double, (most * shape->inputs));
    run->data.answers = g_renew(double, run->data.answers, (stretch.count * shape->outputs));
    run->scores = g_renew(double, run->scores, stretch.scores ? stretch.count * shape->scores : 0);
    run->answered = 0;
    int status = ADALINE_OK;
    while (!status && run->answered < stretch.count)
        status =
            apply_part(run, &stretch, MIN(most, stretch.count - run->answered), readings, error);
    return status;
}

static cli_cost cost_of(const cli_applied *run) {
    adaline_backend *backend = run->learner->backend;
    cli_cost cost = {.samples = run->total};
    backend->counters(backend, &cost.counters, NULL);
    cost.multiplications =
        cost.samples * adaline_learner_shape(run->learner)->weights + cost.counters.updates;
    return cost;
}

void cli_print_applied_cost(const cli_applied *run) {
    const cli_cost cost = cost_of(run);
    cli_print_cost(run->learner->backend, &cost);
}

void cli_print_applied_json(const cli_applied *run, json_t *result) {
    const cli_cost cost = cost_of(run);
    json_object_set_new(result, "clamped", json_integer((json_int_t)run->data.clamped.count));
    cli_add_cost(result, run->learner->backend, &cost);
    cli_print_json(result);
}
