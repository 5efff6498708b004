/* What a finished run shows, in words, for the terminal and the report alike. */
#ifndef ADALINE_FINDINGS_H
#define ADALINE_FINDINGS_H

#include "host/filter/filter.h"

#include <glib.h>

/* Such as "16 complex taps, 4 of feedback". For g_free. */
char *adaline_filter_size_words(const adaline_filter_design *design);
/* The lines that belong to the filter's use: a heading, its text, and so on. For g_strfreev. */
char **adaline_filter_facts(const adaline_filter *filter);
/* Sentences on what the run decided, and on what looks wrong. For g_ptr_array_unref. */
GPtrArray *adaline_filter_notes(const adaline_filter *filter);

#endif
