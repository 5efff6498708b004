#include "host/cli/data.h"
#include "host/files/readers.h"
#include "host/files/text.h"

enum { MOST_NOTES = 40 };

char *cli_labels;
static char *header, *decimal, *encoding, *letter_case, *missing;

struct poptOption cli_layout_table[] = {
    CLI_TEXT("header", header, "whether the first row names the columns", "yes|no"),
    CLI_TEXT("decimal", decimal, "the decimal mark", "point|comma"),
    CLI_TEXT("encoding", encoding, "the character set (default UTF-8)", "NAME"),
    POPT_TABLEEND,
};

struct poptOption cli_data_table[] = {
    CLI_TEXT("labels", cli_labels, "the IDX labels that go with IDX images", "FILE"),
    CLI_TEXT("case", letter_case, "whether labels that differ only in letter case stay apart",
             "keep|fold"),
    CLI_TEXT("missing", missing, "whether words such as null and NA are kept as labels",
             "keep|drop"),
    CLI_TABLE(cli_layout_table, NULL),
    POPT_TABLEEND,
};

void cli_data_free(cli_data *data) {
    adaline_view_free(&data->view);
    adaline_sheet_free(&data->sheet);
    g_free(data->answers);
}

void cli_say_notes(const GPtrArray *notes) {
    for (size_t i = 0; i < notes->len; i++) {
        /* The last few are the counts of missing values. */
        if (i < MOST_NOTES || i + 4 >= notes->len)
            cli_say("note: %s", (char *)notes->pdata[i]);
        else if (i == MOST_NOTES)
            cli_say("note: and so on, %zu more times", notes->len - 4 - i);
    }
}

static int read_rule(const char *option, const char *text, const char *opposite,
                     adaline_spelling_rule *rule, adaline_error *error) {
    int choice = -1;
    int status =
        cli_choice(option, text, (const char *const[]){"keep", opposite, NULL}, &choice, error);
    *rule = choice < 0 ? ADALINE_UNSETTLED : choice == 0 ? ADALINE_OWN_LABEL : ADALINE_NO_OWN_LABEL;
    return status;
}

int cli_read_table_options(adaline_read_options *options, adaline_error *error) {
    int named = -1, mark = -1;
    if (cli_choice("--header", header, (const char *const[]){"yes", "no", NULL}, &named, error) ||
        cli_choice("--decimal", decimal, (const char *const[]){"point", "comma", NULL}, &mark,
                   error) ||
        read_rule("--case", letter_case, "fold", &options->other_case, error) ||
        read_rule("--missing", missing, "drop", &options->missing_words, error))
        return ADALINE_EUSAGE;
    options->encoding = encoding;
    if (header)
        options->header = named == 0 ? ADALINE_HEADER_YES : ADALINE_HEADER_NO;
    if (decimal)
        options->decimal_mark = mark == 0 ? '.' : ',';
    return ADALINE_OK;
}

static int read_sheet(cli_data *data, const char *path, adaline_read_options options,
                      GPtrArray *notes, adaline_error *error) {
    int status = cli_read_table_options(&options, error);
    return status ? status : adaline_sheet_read(&data->sheet, path, &options, notes, error);
}

adaline_read_options cli_options_for_model(const adaline_recipe *recipe, const char *labels,
                                           adaline_purpose purpose) {
    adaline_expected expected = {g_strv_length(recipe->columns), 0,
                                 recipe->named ? recipe->columns : NULL};
    for (size_t i = 0; i < recipe->input_count; i++)
        expected.numbers += !recipe->inputs[i].categories && recipe->inputs[i].lag <= 1;
    return (adaline_read_options){
        .labels = labels,
        .target = recipe->target_count ? recipe->columns[recipe->targets[0]] : "",
        .expected = expected,
        .every_row = purpose == ADALINE_TO_PREDICT};
}

int cli_read_for_model(cli_data *data, const char *path, const char *labels,
                       const adaline_recipe *recipe, adaline_purpose purpose,
                       adaline_error *error) {
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    int status =
        read_sheet(data, path, cli_options_for_model(recipe, labels, purpose), notes, error);
    if (!status)
        status = adaline_view_open(&data->view, recipe, &data->sheet, purpose, notes, error);
    cli_say_notes(notes);
    return status;
}

int cli_read_for_new_model(cli_data *data, const char *path, const adaline_recipe_options *options,
                           adaline_recipe *recipe, adaline_error *error) {
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    adaline_read_options reading = {.labels = cli_labels, .target = options->target};
    int status = read_sheet(data, path, reading, notes, error);
    if (!status && !data->sheet.named && !data->sheet.images)
        adaline_note(notes, "%s has no header, so its columns are named column1, column2, ...",
                     data->sheet.name);
    if (!status)
        status = adaline_recipe_choose(recipe, &data->sheet, options, notes, error);
    if (!status)
        status =
            adaline_view_open(&data->view, recipe, &data->sheet, ADALINE_TO_LEARN, notes, error);
    cli_say_notes(notes);
    return status;
}

void cli_note_clamped(const cli_data *data) {
    const adaline_clamps *clamped = &data->clamped;
    const adaline_recipe *recipe = data->view.recipe;
    if (!clamped->count)
        return;
    g_auto(GStrv) features = adaline_feature_names(recipe);
    size_t width = adaline_recipe_width(recipe);
    const char *name = clamped->feature < width
                           ? features[clamped->feature]
                           : recipe->columns[recipe->targets[clamped->feature - width]];
    cli_say("note: %s: %zu value%s far from the usual training values %s clamped (the first: %s "
            "%u, '%s')",
            data->sheet.name, clamped->count, adaline_plural(clamped->count),
            clamped->count == 1 ? "was" : "were", data->sheet.images ? "image" : "line",
            data->clamped_line ? data->clamped_line : data->sheet.lines[clamped->row], name);
}
