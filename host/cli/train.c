/* adaline train DATA: read, scale, learn, save, score. */
#include "host/cli/train.h"
#include "host/cli/interrupt.h"
#include "host/cli/outputs.h"
#include "host/cli/survey.h"
#include "host/files/atomic.h"
#include "host/files/identity.h"
#include "host/report/report.h"

cli_command cli_train;

static void free_training(cli_training *run) {
    adaline_dataset_free(&run->rows);
    adaline_dataset_free(&run->held);
    g_clear_pointer(&run->held_rows, g_array_unref);
    g_clear_pointer(&run->trace_widths, g_array_unref);
    g_free(run->training_score.classes);
    g_free(run->holdout_score.classes);
    g_free(run->test_score.classes);
    adaline_survey_free(&run->training_survey);
    adaline_survey_free(&run->holdout_survey);
    adaline_survey_free(&run->test_survey);
    cli_data_free(&run->training);
    cli_data_free(&run->test);
    adaline_learned_free(&run->resumed);
    adaline_model_free(&run->model);
    adaline_backend_close(run->backend);
}

/* Half a run never replaces a model, unless it carries that model on. NULL if none is in
 * the way. */
static char *path_beside_the_model(const cli_train_request *request) {
    return request->output && adaline_would_replace(request->output) &&
                   !adaline_same_file(request->output, request->resume)
               ? adaline_unfinished_path(request->output)
               : NULL;
}

static int check_files(const cli_train_request *request, adaline_error *error) {
    g_autofree char *aside = path_beside_the_model(request);
    const cli_file files[] = {
        {CLI_INPUT, "DATA", request->data},
        {CLI_INPUT, "--labels", cli_labels},
        {CLI_INPUT, "--test", request->test},
        {CLI_INPUT, "--test-labels", request->test_labels},
        {CLI_OLD_MODEL, "--resume", request->resume},
        {CLI_MODEL, "-o", request->output},
        {CLI_MODEL, "an interrupted run's model", aside},
        {CLI_REPORT, "--report", request->report},
    };
    return cli_check_files(files, G_N_ELEMENTS(files), CLI_PRINTS_SUMMARY, error);
}

static int read_for_resuming(cli_training *run, adaline_error *error) {
    cli_train_request *request = &run->request;
    int status = adaline_model_load(&run->model, request->resume, error);
    if (status)
        return status;
    run->resumed = run->model.learned;
    run->model.learned = (adaline_learned){0};
    request->learning.resume = &run->resumed;
    if (!request->seed_given)
        request->learning.seed = run->resumed.seed;
    status = cli_read_for_model(&run->training, request->data, cli_labels, &run->model.recipe,
                                ADALINE_TO_LEARN, error);
    return status ? status : cli_train_check_resume(request, &run->training.view, error);
}

/* The test file too, so that a fault in it costs no training time. */
static int read_files(cli_training *run, adaline_error *error) {
    const cli_train_request *request = &run->request;
    int status = request->resume
                     ? read_for_resuming(run, error)
                     : cli_read_for_new_model(&run->training, request->data, &request->columns,
                                              &run->model.recipe, error);
    if (!status && !request->resume)
        status = adaline_check_shape(&request->learning, adaline_recipe_width(&run->model.recipe),
                                     run->model.recipe.class_count, error);
    if (status || !request->test)
        return status;
    return cli_read_for_model(&run->test, request->test, request->test_labels, &run->model.recipe,
                              ADALINE_TO_SCORE, error);
}

/* Held rows take no part in the scaling. */
static int scale(cli_training *run, adaline_error *error) {
    const cli_train_request *request = &run->request;
    adaline_view *view = &run->training.view;
    if (request->holdout > 0) {
        run->held_rows = adaline_view_hold_out(view, request->holdout, request->learning.seed);
        if (run->held_rows->len == 0)
            return adaline_fail(error, ADALINE_EINPUT, "%s: too few rows to hold out %g of them",
                                view->sheet->name, request->holdout);
    }
    if (request->resume)
        run->request.learning.has_new_inputs =
            adaline_scale_former_constants(&run->model.recipe, view);
    else
        adaline_fit_scaling(&run->model.recipe, view);
    bool unrounded = run->backend->is_float || request->report;
    adaline_clamps *clamped = &run->training.clamped;
    int status =
        adaline_scale_compactly(&run->rows, view, view->rows, true, unrounded, clamped, error);
    if (!status && run->held_rows)
        status = adaline_scale_compactly(&run->held, view, run->held_rows, true, unrounded, clamped,
                                         error);
    cli_note_clamped(&run->training);
    return status;
}

static void save_unfinished(const cli_training *run) {
    if (!run->request.output)
        return;
    g_autofree char *aside = path_beside_the_model(&run->request);
    const char *path = aside ? aside : run->request.output;
    adaline_error error;
    if (adaline_model_save(&run->model, path, &error))
        cli_say("%s", error.message);
    else
        cli_say("Saved epoch %u; to finish, run the same command with --resume %s",
                run->model.learned.epochs_done, path);
}

static int learn(cli_training *run, adaline_error *error) {
    adaline_train_options *options = &run->request.learning;
    options->progress = cli_show_progress;
    options->trace = run->request.trace ? cli_show_step : NULL;
    options->holdout = run->held_rows && !run->model.recipe.unsupervised ? &run->held : NULL;
    options->context = run;
    options->stop = &cli_interrupted;
    g_autoptr(GPtrArray) notes = options->notes = g_ptr_array_new_with_free_func(g_free);
    cli_train_announce(run);
    cli_start_progress(run);
    cli_catch_interrupt();
    int status =
        adaline_train(run->backend, &run->rows, options, &run->model.learned, &run->report, error);
    cli_end_progress(run);
    options->notes = NULL;
    cli_say_notes(notes);
    if (status && run->model.learned.weights)
        save_unfinished(run);
    if (!status && run->request.output)
        status = adaline_model_save(&run->model, run->request.output, error);
    cli_release_interrupt();
    return status;
}

/* On the host, whose bits are the core's: a second trip over the link would tell nothing new. */
static int score_own_rows(const cli_training *run, const adaline_dataset *dataset,
                          const GArray *rows, cli_score *score, adaline_error *error) {
    g_autoptr(adaline_backend) host = NULL;
    g_autofree double *answers = g_new0(double, (rows->len * run->model.recipe.target_count));
    int status = adaline_backend_open_host(&host, run->backend->is_float, error);
    if (!status)
        status = adaline_answer_scaled(host, &run->model.learned, &run->model.recipe, dataset,
                                       answers, error);
    *score = cli_score_answers(&run->training.view, rows, answers);
    return status;
}

static int survey(cli_training *run, adaline_error *error) {
    const adaline_learned *learned = &run->model.learned;
    g_autoptr(adaline_backend) host = NULL;
    int status = adaline_backend_open_host(&host, run->backend->is_float, error);
    if (!status)
        status = adaline_survey_rows(&run->training_survey, host, learned, &run->rows, error);
    if (!status && run->held_rows)
        status = adaline_survey_rows(&run->holdout_survey, host, learned, &run->held, error);
    if (!status && run->request.test)
        status = cli_survey(&run->test_survey, &run->test, run->backend, learned, error);
    return status;
}

static int score(cli_training *run, adaline_error *error) {
    if (run->model.recipe.unsupervised)
        return survey(run, error);
    int status =
        score_own_rows(run, &run->rows, run->training.view.rows, &run->training_score, error);
    if (!status && run->held_rows)
        status = score_own_rows(run, &run->held, run->held_rows, &run->holdout_score, error);
    if (status || !run->request.test)
        return status;
    status = adaline_answer(run->backend, &run->model.learned, &run->test.view, &run->test.answers,
                            &run->test.clamped, error);
    cli_note_clamped(&run->test);
    if (!status)
        run->test_score =
            cli_score_answers(&run->test.view, run->test.view.rows, run->test.answers);
    return status;
}

static int write_report(cli_training *run, adaline_error *error) {
    const cli_train_request *request = &run->request;
    const adaline_view *own = &run->training.view, *scored = request->test ? &run->test.view : own;
    bool held = run->held_rows && !request->test;
    adaline_training_story story = {
        .model = &run->model,
        .is_float = run->backend->is_float,
        .dataset = &run->rows,
        .options = &request->learning,
        .training = own,
        .scored = scored,
        .scored_rows = held ? run->held_rows : scored->rows,
        .scored_name = request->test ? "test"
                       : held        ? "held-out"
                                     : "training",
    };
    if (!request->report)
        return ADALINE_OK;
    if (!run->model.recipe.unsupervised)
        return adaline_report_training(&story, request->report, error);
    return adaline_report_units(&story, &run->training_survey,
                                request->test ? &run->test_survey
                                : held        ? &run->holdout_survey
                                              : NULL,
                                request->report, error);
}

int cli_train(int argc, const char **argv, adaline_error *error) {
    static int (*const steps[])(cli_training *, adaline_error *) = {read_files, scale, learn, score,
                                                                    write_report};
    cli_training run = {0};
    int status = cli_train_parse(&run.request, argc, argv, error);
    if (!status)
        status = check_files(&run.request, error);
    if (!status)
        status = cli_open_backend(&run.backend, error);
    for (size_t i = 0; i < G_N_ELEMENTS(steps) && !status; i++)
        status = steps[i](&run, error);
    if (!status)
        cli_train_summarise(&run);
    free_training(&run);
    return cli_conclude(status, error);
}
