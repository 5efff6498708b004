#include "host/model/labels.h"
#include "host/files/limits.h"
#include "host/files/text.h"

#include <math.h>
#include <string.h>

double adaline_label_number(const char *label) {
    double value;
    adaline_cell cell = {label, strlen(label)};
    return adaline_cell_read(cell, &(adaline_decimals){0}, &value) == ADALINE_CELL_NUMBER ? value
                                                                                          : NAN;
}

char *adaline_number_label(double number) {
    /* A library caller's locale may have a decimal comma. */
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    if (adaline_label_number(g_ascii_formatd(digits, sizeof digits, "%.15g", number)) != number)
        g_ascii_dtostr(digits, sizeof digits, number);
    return g_strdup(digits);
}

static char *key_of(const char *label, bool fold) {
    double number = adaline_label_number(label);
    return !isnan(number) ? g_strdup_printf("%.17g", number)
           : fold         ? adaline_fold(label)
                          : adaline_tidy(label);
}

char *adaline_label_at(const adaline_sheet *sheet, size_t row, size_t column) {
    double number = adaline_sheet_number(sheet, row, column);
    const char *spelling = adaline_sheet_spelling(sheet, row, column);
    if (isnan(number) || (spelling && adaline_label_number(spelling) == number))
        return g_strdup(spelling ? spelling : "");
    return adaline_number_label(number);
}

/* Of spellings that differ only in letter case, the commonest comes first. */
static int compare_labels(gconstpointer first, gconstpointer second) {
    const adaline_label *a = first, *b = second;
    if (!isnan(a->number) || !isnan(b->number))
        return isnan(a->number)   ? 1
               : isnan(b->number) ? -1
                                  : (a->number > b->number) - (a->number < b->number);
    int order = strcmp(a->folded, b->folded);
    return order ? order : (a->rows < b->rows) - (a->rows > b->rows);
}

static void clear_label(gpointer label) {
    g_free(((adaline_label *)label)->text);
    g_free(((adaline_label *)label)->folded);
}

GArray *adaline_labels_tally(const adaline_sheet *sheet, size_t column, bool with_missing_words) {
    g_autoptr(GHashTable) by_cell = adaline_number_table(NULL);
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    /* It never grows, so the tables can point into it. */
    g_autoptr(GArray) tally = g_array_sized_new(
        FALSE, FALSE, sizeof(adaline_label), (guint)MIN(sheet->row_count, ADALINE_MAX_CLASSES + 1));
    g_array_set_clear_func(tally, clear_label);
    for (size_t row = 0; row < sheet->row_count && tally->len <= ADALINE_MAX_CLASSES; row++) {
        double cell = adaline_sheet_number(sheet, row, column);
        bool gap = adaline_sheet_is_gap(sheet, row, column);
        if (gap && !(with_missing_words && adaline_word_in(cell)))
            continue;
        adaline_label *label = g_hash_table_lookup(by_cell, &cell);
        if (!label) {
            g_autofree char *text = adaline_label_at(sheet, row, column);
            g_autofree char *key = key_of(text, false);
            if (!(label = g_hash_table_lookup(by_key, key))) {
                adaline_label new = {
                    g_strdup(text), key_of(text, true), adaline_label_number(text), 0, row, gap};
                g_array_append_val(tally, new);
                label = ADALINE_LABEL(tally, tally->len - 1);
                g_hash_table_insert(by_key, g_steal_pointer(&key), label);
            }
            g_hash_table_insert(by_cell, g_memdup2(&cell, sizeof cell), label);
        }
        label->rows++;
    }
    g_array_sort(tally, compare_labels);
    return g_steal_pointer(&tally);
}

char *adaline_label_key(const char *label) {
    return key_of(label, false);
}

size_t adaline_label_place(char *const *labels, const char *label) {
    g_autofree char *wanted = key_of(label, false);
    size_t place = 0;
    for (; labels[place]; place++) {
        g_autofree char *key = key_of(labels[place], false);
        if (g_str_equal(key, wanted))
            break;
    }
    return place;
}

/* A label is filed under "=" and its own spelling, and under "~" and its folded one, unless another
 * shares that. */
static char *index_key(const char *label, bool fold) {
    g_autofree char *key = key_of(label, fold);
    return g_strconcat(fold ? "~" : "=", key, NULL);
}

GHashTable *adaline_labels_index(char *const *labels) {
    GHashTable *index = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (int16_t code = 0; labels[code]; code++) {
        char *folded = index_key(labels[code], true);
        bool shared = g_hash_table_contains(index, folded);
        g_hash_table_insert(index, folded, shared ? NULL : g_memdup2(&code, sizeof code));
        g_hash_table_insert(index, index_key(labels[code], false), g_memdup2(&code, sizeof code));
    }
    return index;
}

static int16_t code_at(const adaline_sheet *sheet, size_t row, size_t column, GHashTable *index) {
    bool gap = adaline_sheet_is_gap(sheet, row, column);
    g_autofree char *label = adaline_label_at(sheet, row, column);
    for (int fold = 0; fold <= (!gap && sheet->other_case != ADALINE_OWN_LABEL); fold++) {
        g_autofree char *key = index_key(label, fold);
        const int16_t *found = g_hash_table_lookup(index, key);
        if (found)
            return *found;
    }
    return gap ? ADALINE_LABEL_GAP : ADALINE_LABEL_UNKNOWN;
}

int16_t *adaline_labels_code(const adaline_sheet *sheet, size_t column, GHashTable *index) {
    g_autoptr(GHashTable) first_code = adaline_number_table(NULL);
    int16_t *codes = g_new(int16_t, sheet->row_count);
    for (size_t row = 0; row < sheet->row_count; row++) {
        double cell = adaline_sheet_number(sheet, row, column);
        const int16_t *known = g_hash_table_lookup(first_code, &cell);
        codes[row] = (int16_t)(known ? *known : code_at(sheet, row, column, index));
        if (!known)
            g_hash_table_insert(first_code, g_memdup2(&cell, sizeof cell), &codes[row]);
    }
    return codes;
}
