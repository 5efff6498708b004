/* adaline eval MODEL DATA */
#include "host/cli/apply.h"
#include "host/cli/score.h"
#include "host/cli/survey.h"

cli_command cli_eval;

static int survey_rows(cli_applied *run, adaline_error *error) {
    g_auto(adaline_survey) survey = {0};
    adaline_backend *backend = run->learner->backend;
    int status = cli_survey(&survey, &run->data, backend, &run->learner->model.learned, error);
    if (status)
        return cli_conclude(status, error);
    run->total = survey.rows;
    if (cli_shared.json) {
        json_t *result = json_object();
        cli_add_survey(result, "", &survey);
        cli_print_applied_json(run, result);
    } else {
        cli_print_survey("Test", &survey);
        cli_print_applied_cost(run);
    }
    return ADALINE_OK;
}

int cli_eval(int argc, const char **argv, adaline_error *error) {
    g_auto(cli_applied) run = {0};
    int status =
        cli_applied_open(&run, argc, argv, (struct poptOption[]){POPT_TABLEEND}, NULL, error);
    if (!status)
        status = cli_read_for_model(&run.data, run.data_path, cli_labels, run.recipe,
                                    ADALINE_TO_SCORE, error);
    if (!status && run.recipe->unsupervised)
        return survey_rows(&run, error);
    if (!status)
        status = cli_conclude(
            cli_apply(&run, (cli_stretch){.count = run.data.view.rows->len}, error), error);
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
        cli_print_applied_cost(&run);
    }
    g_free(score.classes);
    return ADALINE_OK;
}
