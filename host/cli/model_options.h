/* The options that choose a model's columns, shape and learning, for train and analyze. */
#ifndef ADALINE_CLI_MODEL_OPTIONS_H
#define ADALINE_CLI_MODEL_OPTIONS_H

#include "host/cli/cli.h"
#include "host/model/recipe.h"
#include "host/train/train.h"

extern struct poptOption cli_model_table[];
#define CLI_MODEL_OPTIONS CLI_TABLE(cli_model_table, NULL)

/* Call these after cli_parse. */
int cli_read_model_options(adaline_recipe_options *columns, adaline_train_options *learning,
                           adaline_error *error);
bool cli_seed_given(void);

#endif
