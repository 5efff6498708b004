/* Messages and JSON output. */
#include "host/cli/cli.h"
#include "host/files/text.h"

#include <glib.h>
#include <math.h>

static gboolean append_option(const GMatchInfo *match, GString *text, gpointer unused) {
    (void)unused;
    g_autofree char *name = g_match_info_fetch(match, 1);
    g_string_append_printf(text, "--%s", g_strdelimit(name, "_", '-'));
    return FALSE;
}

/* The library's messages name a setting as `feedback_taps`, which here is --feedback-taps. The
 * user's own text stands in quotes, and is left alone. For g_free. */
static char *with_options(const char *message) {
    g_autoptr(GRegex) setting = g_regex_new("(?<![^ (])`([a-z_]+)`", 0, 0, NULL);
    return g_regex_replace_eval(setting, message, -1, 0, 0, append_option, NULL, NULL);
}

void cli_say(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *printable = adaline_printable(message);
    g_autofree char *worded = with_options(printable);
    fprintf(stderr, "%s\n", worded);
}

void cli_print_line(const char *heading, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *printable = adaline_printable(text);
    printf("%-18s%s\n", heading, printable);
}

json_t *cli_json_number(double value) {
    return isfinite(value) ? json_real(value) : json_null();
}

void cli_add_key(json_t *result, const char *prefix, const char *name, json_t *value) {
    g_autofree char *key = g_strconcat(prefix, name, NULL);
    json_object_set_new(result, key, value);
}

bool cli_copy_back(FILE *held, FILE *to) {
    char block[BUFSIZ];
    rewind(held);
    for (size_t count; (count = fread(block, 1, sizeof block, held));)
        if (fwrite(block, 1, count, to) < count)
            return false;
    return !ferror(held);
}

static bool array_is_open;

void cli_print_json_item(const char *key, json_t *item) {
    if (array_is_open)
        fputs(", ", stdout);
    else
        printf("{\"%s\": [", key);
    array_is_open = true;
    json_dumpf(item, stdout, JSON_ENCODE_ANY);
    json_decref(item);
}

void cli_print_json(json_t *object) {
    fputs(array_is_open ? "], " : "{", stdout);
    array_is_open = false;
    json_dumpf(object, stdout, JSON_EMBED);
    puts("}");
    json_decref(object);
}

int cli_conclude(int status, const adaline_error *error) {
    if (status == ADALINE_EMISMATCH && cli_shared.json)
        cli_print_json(json_pack("{sb ss}", "match", false, "difference", error->message));
    return status;
}
