/* The classes or categories of a column. 1 and 1.0 are one label. */
#ifndef ADALINE_LABELS_H
#define ADALINE_LABELS_H

#include "host/files/sheet.h"
#include "host/train/dataset.h"

typedef struct {
    char *text;    /* as first spelled */
    char *folded;  /* equal for labels that differ only in letter case */
    double number; /* or NaN */
    size_t rows, first_row;
    bool missing_word; /* such as NA or null */
} adaline_label;
#define ADALINE_LABEL(tally, index) (&g_array_index(tally, adaline_label, index))

/* An array of each different label: numbers in order, then text in order. It stops
 * at one more than the limit of classes. */
GArray *adaline_labels_tally(const adaline_sheet *sheet, size_t column, bool with_missing_words);

/* The number that a label spells, or NaN; and the other way, for g_free. */
double adaline_label_number(const char *label);
char *adaline_number_label(double number);

/* The place of a label among these, or their number if it is not one of them. */
size_t adaline_label_place(char *const *labels, const char *label);
/* The same for all spellings of one label, such as "1" and "1.0". For g_free. */
char *adaline_label_key(const char *label);

/* For looking cells up. */
GHashTable *adaline_labels_index(char *const *labels);
/* For each row, its label's place among those indexed, or ADALINE_LABEL_GAP or
 * ADALINE_LABEL_UNKNOWN. For g_free. */
int16_t *adaline_labels_code(const adaline_sheet *sheet, size_t column, GHashTable *index);
/* For g_free. */
char *adaline_label_at(const adaline_sheet *sheet, size_t row, size_t column);

#endif
