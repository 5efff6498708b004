/* adaline eval MODEL DATA */
#include "host/cli/apply.h"
#include "host/cli/score.h"
#include "host/cli/survey.h"

cli_command cli_eval;

static int survey_rows(cli_applied *run, adaline_error *error) {
    g_auto(adaline_survey) survey = {0};
    adaline_backend *backend = run->backend;
    const adaline_learned *learned = &run->model.learned;
    int status = cli_survey(&survey, &run->data, backend, learned, error);
    if (!status) /* it has done nothing else */
        status = backend->counters(backend, &run->cost.counters, error);
    if (status)
        return cli_conclude(status, error);
    run->cost.samples = survey.rows;
    run->cost.multiplications = survey.rows * adaline_weight_count(&learned->setup.settings);
    if (cli_shared.json) {
        json_t *result = json_object();
        cli_add_survey(result, "", &survey);
        cli_print_applied_json(run, result);
    } else {
        cli_print_survey("Test", &survey);
        cli_print_cost(backend, &run->cost);
    }
    return ADALINE_OK;
}

int cli_eval(int argc, const char **argv, adaline_error *error) {
    g_auto(cli_applied) run = {0};
    int status = cli_applied_open(&run, argc, argv, error);
    if (!status)
        status = cli_read_for_model(&run.data, run.data_path, cli_labels, &run.model.recipe,
                                    ADALINE_TO_SCORE, error);
    if (!status && run.model.recipe.unsupervised)
        return survey_rows(&run, error);
    if (!status)
        status = cli_conclude(cli_apply_to_view(&run, error), error);
    if (status)
        return status;

    cli_note_clamped(&run.data);
    cli_score score = cli_score_answers(&run.data.view, run.data.view.rows, run.data.answers);
    if (cli_shared.json) {
        json_t *result = json_object();
        cli_add_score(result, "", &score);
        cli_print_applied_json(&run, result);
    } else {
        cli_print_score("Test", &score);
        cli_print_recall("Test", &score);
        cli_print_cost(run.backend, &run.cost);
    }
    g_free(score.classes);
    return ADALINE_OK;
}
