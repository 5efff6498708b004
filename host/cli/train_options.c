/* The options of `adaline train`, and what they must agree on. */
#include "host/cli/model_options.h"
#include "host/cli/train.h"

static struct {
    char *output, *resume, *init, *test, *test_labels, *holdout, *report;
    int trace;
} given;

static struct poptOption options[] = {
    {"model", 'o', POPT_ARG_STRING, &given.output, 0, "save the model here", "MODEL"},
    CLI_TEXT("resume", given.resume, "finish an interrupted run, or learn from new rows", "MODEL"),
    CLI_TEXT("init", given.init, "starting weights, one row a neuron", "'W1,W2,B;...'"),
    CLI_TEXT("test", given.test, "also score the model on this file", "FILE"),
    CLI_TEXT("test-labels", given.test_labels, "the IDX labels that go with --test", "FILE"),
    CLI_TEXT("holdout", given.holdout, "set rows aside, and stop when they stop improving",
             "FRACTION"),
    CLI_FLAG("trace", given.trace, "print input, net, output, target and weights at each step"),
    CLI_TEXT("report", given.report, "draw what was learned on this page", "FILE.html"),
    CLI_JSON_OPTION,
    CLI_MODEL_OPTIONS,
    CLI_DATA_OPTIONS,
    CLI_BACKEND_OPTIONS,
    POPT_TABLEEND,
};

int cli_train_parse(cli_train_request *request, int argc, const char **argv, adaline_error *error) {
    if (cli_parse(argc, argv, options, "DATA", &request->data, error) ||
        cli_read_model_options(&request->columns, &request->learning, error) ||
        cli_real("--holdout", given.holdout, 0, 1, &request->holdout, error))
        return ADALINE_EUSAGE;
    request->output = given.output;
    request->resume = given.resume;
    request->learning.init = given.init;
    request->seed_given = cli_seed_given();
    request->test = given.test;
    request->test_labels = given.test_labels;
    request->report = given.report;
    request->trace = given.trace;
    if (given.test_labels && !given.test)
        return adaline_fail(error, ADALINE_EUSAGE, "--test-labels needs --test");
    if (given.holdout && (request->holdout == 0 || request->holdout == 1))
        return adaline_fail(error, ADALINE_EUSAGE,
                            "--holdout must be above 0 and below 1, such as 0.2");
    return ADALINE_OK;
}

static bool ignores_an_input(const char *list, const adaline_view *view) {
    g_auto(GStrv) names = adaline_split_columns(view->sheet, list);
    for (char **name = names; *name; name++) {
        long column = adaline_sheet_find(view->sheet, *name);
        for (size_t i = 0; i < view->recipe->input_count; i++)
            if (view->columns[view->recipe->inputs[i].column] == column)
                return true;
    }
    return false;
}

static bool names_the_targets(const char *list, const adaline_view *view) {
    g_auto(GStrv) names = adaline_split_columns(view->sheet, list);
    bool same = g_strv_length(names) == view->recipe->target_count;
    for (size_t n = 0; same && names[n]; n++)
        same = adaline_sheet_find(view->sheet, names[n]) == view->columns[view->recipe->targets[n]];
    return same;
}

/* The first command may be typed again with --resume added, so options that agree are welcome. */
int cli_train_check_resume(const cli_train_request *request, const adaline_view *view,
                           adaline_error *error) {
    const adaline_recipe *recipe = view->recipe;
    const adaline_recipe_options *columns = &request->columns;
    const struct {
        const char *option;
        bool differs;
    } checks[] = {
        {"--target", columns->target && !names_the_targets(columns->target, view)},
        {"--ignore", columns->ignore && ignores_an_input(columns->ignore, view)},
        {"--regress", columns->regress && recipe->classes},
        {"--classify", columns->classify && !recipe->classes},
        {"--products", columns->products && !recipe->products},
        {"--lags", columns->lags && columns->lags != adaline_recipe_longest_lag(recipe)},
        {"--textbook", columns->unscaled && !recipe->unscaled},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(checks); i++)
        if (checks[i].differs)
            return adaline_fail(error, ADALINE_EUSAGE,
                                "%s differs from how %s was trained, which --resume keeps",
                                checks[i].option, request->resume);
    return ADALINE_OK;
}
