/* Reading a data file for a model, and saying what was made of it. */
#ifndef ADALINE_CLI_DATA_H
#define ADALINE_CLI_DATA_H

#include "host/cli/cost.h"
#include "host/model/answers.h"
#include "host/model/model.h"

extern struct poptOption cli_data_table[], cli_layout_table[];
extern char *cli_labels;
/* Every option for reading a file. */
#define CLI_DATA_OPTIONS CLI_TABLE(cli_data_table, "Reading the file:")
/* Those for a table's layout. */
#define CLI_LAYOUT_OPTIONS CLI_TABLE(cli_layout_table, "Reading a table:")

/* Lays the user's options over these. */
int cli_read_table_options(adaline_read_options *options, adaline_error *error);

/* A file, and what a model makes of it. */
typedef struct {
    adaline_sheet sheet;
    adaline_view view;
    double *answers; /* one for each of the view's rows */
    adaline_clamps clamped;
    uint32_t clamped_line; /* of the first, once its row may have left the sheet; or 0 */
} cli_data;

void cli_data_free(cli_data *data);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(cli_data, cli_data_free)

void cli_say_notes(const GPtrArray *notes);
adaline_read_options cli_options_for_model(const adaline_recipe *recipe, const char *labels,
                                           adaline_purpose purpose);
/* Each prints its notes on standard error. */
int cli_read_for_model(cli_data *data, const char *path, const char *labels,
                       const adaline_recipe *recipe, adaline_purpose purpose, adaline_error *error);
int cli_read_for_new_model(cli_data *data, const char *path, const adaline_recipe_options *options,
                           adaline_recipe *recipe, adaline_error *error);
void cli_note_clamped(const cli_data *data);

#endif
