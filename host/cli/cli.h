/* What the commands share. Each has a line in main.c's table, and a file of its name. */
#ifndef ADALINE_CLI_H
#define ADALINE_CLI_H

#include "adaline/core.h"

#include <jansson.h>
#include <popt.h>

/* argv[0] is "adaline COMMAND". main prints the error, and turns the result into an exit status. */
typedef int cli_command(int argc, const char **argv, adaline_error *error);

/* Entries of an option table, for a `char *`, an `int`, and another table. */
#define CLI_TEXT(name, variable, help, value)                                                      \
    { name, 0, POPT_ARG_STRING, &(variable), 0, help, value }
#define CLI_FLAG(name, variable, help)                                                             \
    { name, 0, POPT_ARG_NONE, &(variable), 0, help, NULL }
#define CLI_TABLE(table, heading)                                                                  \
    { NULL, 0, POPT_ARG_INCLUDE_TABLE, table, 0, heading, NULL }

/* Options that several commands take. A string is NULL unless it was given. */
typedef struct {
    char *backend, *board, *device, *baud, *waves, *wave_clocks;
    int compare, json;
} cli_shared_options;
extern cli_shared_options cli_shared;
extern struct poptOption cli_json_table[];
#define CLI_JSON_OPTION CLI_TABLE(cli_json_table, NULL)

/* Reads the options, adds --help, and requires one operand for each word of `operand_names`, such
 * as "MODEL DATA" or "". popt allocates string values, so keep them in static variables. */
int cli_parse(int argc, const char **argv, struct poptOption *options, const char *operand_names,
              const char **operands, adaline_error *error);

/* Each converts the value of `option`, such as "--epochs", and does nothing if `text` is NULL. */
int cli_integer(const char *option, const char *text, long least, long greatest, long *value,
                adaline_error *error);
int cli_count(const char *option, const char *text, long least, long greatest, size_t *count,
              adaline_error *error);
int cli_real(const char *option, const char *text, double least, double greatest, double *value,
             adaline_error *error);
/* `choices` ends with NULL. */
int cli_choice(const char *option, const char *text, const char *const *choices, int *index,
               adaline_error *error);

/* Writes one line to standard error, with control characters made harmless, and each `setting`
 * that the library names spelled as its option. */
void cli_say(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Prints one line of a summary on standard output, after its heading. */
void cli_print_line(const char *heading, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
/* Copies the whole of a temporary file, and returns whether that worked. */
bool cli_copy_back(FILE *held, FILE *to);
/* Null unless it is finite, since JSON has no other numbers. */
json_t *cli_json_number(double value);
/* Adds a key that is the prefix and the name together. Takes the value. */
void cli_add_key(json_t *result, const char *prefix, const char *name, json_t *value);
/* Writes the object to standard output, and releases it. */
void cli_print_json(json_t *object);
/* Prints the next item of an array that opens the object, so that the items need not be kept.
 * cli_print_json then adds the other keys, of which there must be one. Takes the item. */
void cli_print_json_item(const char *key, json_t *item);
/* With --json, a failed comparison still prints its verdict. Returns `status`. */
int cli_conclude(int status, const adaline_error *error);

#endif
