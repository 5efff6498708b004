#include "host/export/rule_source.h"

#include <string.h>

static void replace_matches(GString *text, const char *pattern, const char *replacement) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    g_autofree char *replaced = g_regex_replace(regex, text->str, -1, 0, replacement, 0, NULL);
    g_string_assign(text, replaced);
}

/* Appends the sources under the export's names, with numbers for their settings and without their
 * preprocessor lines. */
static void append_sources(const adaline_bundle *bundle, const char *const *sources,
                           GString *field) {
    g_autoptr(GString) text = g_string_new("");
    for (; *sources; sources++)
        g_string_append_printf(text, "%s\n", *sources);
    replace_matches(text, "^\\n?#.*\\n|^.*\\*settings;\\n", "");
    replace_matches(text, "\\bRULE_SETTING\\((\\w+)\\)", "@\\1@L /* \\1 */");
    replace_matches(text, "\\b(governor|rule)_", "@NAME@_");
    replace_matches(text, "\\b(GOVERNOR|RULE)_", "@UPPER@_");
    adaline_bundle_fill(bundle, text->str, field);
}

static gboolean keep_if_called(const GMatchInfo *match, GString *kept, void *body) {
    g_autofree char *function = g_match_info_fetch(match, 0), *call = g_match_info_fetch(match, 1);
    int end = 0;
    g_match_info_fetch_pos(match, 0, NULL, &end);
    if (strstr(g_match_info_get_string(match) + end, call) || strstr(body, call))
        g_string_append(kept, function);
    return FALSE;
}

/* Leaves only the functions that `body` needs. Each goes with the comment just above it. */
static void drop_uncalled(GString *text, char *body) {
    g_autoptr(GRegex) functions =
        g_regex_new("(?:^/\\*(?:(?!\\*/).)*\\*/\\n)?^static inline [^(]*?(\\w+\\().*?^}\\n+",
                    G_REGEX_MULTILINE | G_REGEX_DOTALL, 0, NULL);
    for (size_t before = 0; before != text->len;) {
        before = text->len;
        g_autofree char *kept =
            g_regex_replace_eval(functions, text->str, -1, 0, 0, keep_if_called, body, NULL);
        g_string_assign(text, kept);
    }
}

#define NAME(KIND, name) [ADALINE_ERROR_##KIND] = #name,
static const char *const error_names[] = {ADALINE_FILTER_ERRORS(NAME)};
#undef NAME
#define NAME(KIND, name) [ADALINE_GAIN_##KIND] = #name,
static const char *const gain_names[] = {ADALINE_FILTER_GAINS(NAME)};

void adaline_describe_rule(adaline_bundle *bundle, const adaline_rule_traits *rule,
                           const char *body) {
    static const char *const governor_sources[] = {
        adaline_governor_variables_template, adaline_governor_base_template,
        adaline_governor_review_template, adaline_governor_sample_template, NULL};
    static const char *const rule_sources[] = {adaline_rule_state_template, adaline_errors_template,
                                               adaline_gains_template, NULL};
    GString *governor = adaline_field(bundle, "C_GOVERNOR");
    GString *lines = adaline_field(bundle, "C_LINES"), *adapt = adaline_field(bundle, "C_RULE");
    g_autoptr(GString) offered = g_string_new(""), callers = g_string_new("");
    adaline_bundle_fill(bundle, adaline_lines_header_template, offered);
    if (rule->gain == ADALINE_GAIN_GOVERNED) {
        append_sources(bundle, governor_sources, governor);
        adaline_bundle_fill(bundle, adaline_governed_rule_template, adapt);
    } else {
        append_sources(bundle, rule_sources, offered);
        g_string_append(adaline_field(bundle, "ERROR"), error_names[rule->error]);
        g_string_append(adaline_field(bundle, "GAIN"), gain_names[rule->gain]);
        adaline_bundle_fill(bundle, adaline_plain_rule_template, adapt);
    }
    adaline_bundle_fill(bundle, body, callers);
    drop_uncalled(offered, callers->str);
    g_string_append(lines, offered->str);
}
