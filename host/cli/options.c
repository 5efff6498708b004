/* Parsing of options and operands. */
#include "host/cli/cli.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

cli_shared_options cli_shared;

struct poptOption cli_json_table[] = {
    CLI_FLAG("json", cli_shared.json, "print the result as one JSON object"),
    POPT_TABLEEND,
};

static int take_operands(poptContext context, const char *names, const char **operands,
                         adaline_error *error) {
    g_auto(GStrv) name = g_strsplit(names, " ", -1);
    for (size_t i = 0; name[i]; i++) {
        operands[i] = g_intern_string(poptGetArg(context));
        if (!operands[i])
            return adaline_fail(error, ADALINE_EUSAGE, "%s is missing", name[i]);
    }
    const char *extra = poptGetArg(context);
    return extra ? adaline_fail(error, ADALINE_EUSAGE, "unexpected argument '%s'", extra)
                 : ADALINE_OK;
}

int cli_parse(int argc, const char **argv, struct poptOption *options, const char *operand_names,
              const char **operands, adaline_error *error) {
    int help = 0;
    struct poptOption table[] = {
        CLI_TABLE(options, NULL),
        {"help", 'h', POPT_ARG_NONE, &help, 0, "show this help", NULL},
        POPT_TABLEEND,
    };
    poptContext context = poptGetContext(NULL, argc, argv, table, POPT_CONTEXT_NO_EXEC);
    int status = poptGetNextOpt(context);
    if (status < -1) {
        status = adaline_fail(error, ADALINE_EUSAGE, "%s: %s", poptBadOption(context, 0),
                              poptStrerror(status));
    } else if (help) {
        char usage[80];
        snprintf(usage, sizeof usage, "[OPTION...] %s", operand_names);
        poptSetOtherOptionHelp(context, usage);
        poptPrintHelp(context, stdout, 0);
        exit(EXIT_SUCCESS);
    } else {
        status = take_operands(context, operand_names, operands, error);
    }
    poptFreeContext(context);
    return status;
}

int cli_integer(const char *option, const char *text, long least, long greatest, long *value,
                adaline_error *error) {
    gint64 number;
    if (!text)
        return ADALINE_OK;
    if (!g_ascii_string_to_signed(text, 10, least, greatest, &number, NULL))
        return adaline_fail(error, ADALINE_EUSAGE,
                            "%s must be a whole number from %ld to %ld, not '%s'", option, least,
                            greatest, text);
    *value = (long)number;
    return ADALINE_OK;
}

int cli_count(const char *option, const char *text, long least, long greatest, size_t *count,
              adaline_error *error) {
    long value = (long)*count;
    int status = cli_integer(option, text, least, greatest, &value, error);
    *count = (size_t)value;
    return status;
}

int cli_real(const char *option, const char *text, double least, double greatest, double *value,
             adaline_error *error) {
    char *end;
    if (!text)
        return ADALINE_OK;
    double number = g_ascii_strtod(text, &end);
    if (end == text || *end || !(number >= least && number <= greatest))
        return adaline_fail(error, ADALINE_EUSAGE, "%s must be a number from %g to %g, not '%s'",
                            option, least, greatest, text);
    *value = number;
    return ADALINE_OK;
}

int cli_choice(const char *option, const char *text, const char *const *choices, int *index,
               adaline_error *error) {
    if (!text)
        return ADALINE_OK;
    for (int i = 0; choices[i]; i++) {
        if (strcmp(text, choices[i]) == 0) {
            *index = i;
            return ADALINE_OK;
        }
    }
    g_autofree char *list = g_strjoinv(", ", (char **)choices);
    return adaline_fail(error, ADALINE_EUSAGE, "%s must be one of %s, not '%s'", option, list,
                        text);
}
