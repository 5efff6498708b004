/* The files of one export, made in memory from templates and then written together. */
#ifndef ADALINE_BUNDLE_H
#define ADALINE_BUNDLE_H

#include "adaline/core.h"

#include <glib.h>

/* X(name, file in host/export/templates) */
#define ADALINE_TEMPLATES(X)                                                                       \
    X(header, "header.h.in")                                                                       \
    X(table_header, "table.h.in")                                                                  \
    X(units_header, "units.h.in")                                                                  \
    X(filter_header, "filter.h.in")                                                                \
    X(lines_header, "lines.h.in")                                                                  \
    X(vector_header, "vector.h.in")                                                                \
    X(plain_rule, "plain.h.in")                                                                    \
    X(governed_rule, "governed.h.in")                                                              \
    X(governor_variables, "../../reference/governor/variables.h")                                  \
    X(governor_base, "../../reference/governor/base.h")                                            \
    X(governor_review, "../../reference/governor/review.h")                                        \
    X(governor_sample, "../../reference/governor/sample.h")                                        \
    X(rule_state, "../../reference/rule/state.h")                                                  \
    X(errors, "../../reference/rule/errors.h")                                                     \
    X(gains, "../../reference/rule/gains.h")                                                       \
    X(top, "top.v.in")                                                                             \
    X(table_top, "table.v.in")                                                                     \
    X(filter_top, "filter.v.in")                                                                   \
    X(samples, "samples.v.in")                                                                     \
    X(offset, "offset.v.in")                                                                       \
    X(vector_top, "vector.v.in")                                                                   \
    X(lms_top, "lms_top.v.in")                                                                     \
    X(settings, "settings.vh.in")                                                                  \
    X(testbench, "testbench.v.in")
#define DECLARE_TEMPLATE(name, file) extern const char adaline_##name##_template[];
ADALINE_TEMPLATES(DECLARE_TEMPLATE)

typedef struct {
    const char *name;
    GHashTable *fields; /* a GString for each @KEY@ */
    GPtrArray *names;   /* of the files */
    GPtrArray *texts;   /* a GString for each */
} adaline_bundle;

adaline_bundle adaline_bundle_create(const char *name);
void adaline_bundle_free(adaline_bundle *bundle);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(adaline_bundle, adaline_bundle_free)

/* The text that stands for @KEY@, to append to. `key` must outlive the bundle. */
GString *adaline_field(adaline_bundle *bundle, const char *key);
void adaline_field_number(adaline_bundle *bundle, const char *key, long number);
/* Appends the template with its fields filled in. What they hold is not searched for more. Lines
 * between @IF KEY@ and @ELSE@ or @END@ stay unless the field is 0; these do not nest. */
void adaline_bundle_fill(const adaline_bundle *bundle, const char *template, GString *text);

/* The text of the file NAME + suffix, to append to. */
GString *adaline_bundle_file(adaline_bundle *bundle, const char *suffix);
/* Replaces no file until all are written. */
int adaline_bundle_write(const adaline_bundle *bundle, const char *folder, adaline_error *error);

/* Appends a string literal that is harmless in C and Verilog, in code or in a comment. */
void adaline_append_quoted(GString *text, const char *name);

#endif
