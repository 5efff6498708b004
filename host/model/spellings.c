#include "host/model/spellings.h"
#include "host/files/limits.h"
#include "host/files/text.h"
#include "host/model/labels.h"

#include <math.h>
#include <string.h>

enum { STRAY = 10, SMALLEST_CLASS = 3, ROWS_A_LABEL = 10 };

static bool column_has(const adaline_sheet *sheet, size_t column, const char *word) {
    GHashTable *words = sheet->columns[column].cells;
    return words && g_hash_table_contains(words, word);
}

/* A word for missing may be a class if it is as common as one, among words, and no other column
 * uses it. */
static bool may_be_a_class(const adaline_sheet *sheet, size_t column, const GArray *tally,
                           const adaline_label *word) {
    bool among_words = false;
    for (size_t i = 0; i < tally->len; i++)
        among_words |=
            isnan(ADALINE_LABEL(tally, i)->number) && !ADALINE_LABEL(tally, i)->missing_word;
    for (size_t other = 0; other < sheet->column_count; other++)
        if (other != column && column_has(sheet, other, word->text))
            return false;
    return among_words && word->rows >= SMALLEST_CLASS &&
           4 * word->rows * tally->len >= sheet->row_count;
}

static int settle_missing_words(GArray *tally, const adaline_sheet *sheet, size_t column,
                                bool is_target, adaline_error *error) {
    for (guint i = tally->len; i-- > 0;) {
        const adaline_label *label = ADALINE_LABEL(tally, i);
        if (!label->missing_word || sheet->missing_words == ADALINE_OWN_LABEL ||
            (g_str_equal(label->text, "-") && column_has(sheet, column, "+")))
            continue;
        if (is_target && sheet->missing_words == ADALINE_UNSETTLED &&
            may_be_a_class(sheet, column, tally, label))
            return adaline_sheet_fail(sheet, label->first_row, column, error,
                                      "'%s', in %zu rows, may be a class or a missing value; give "
                                      "`missing` keep or `missing` drop",
                                      label->text, label->rows);
        g_array_remove_index(tally, i);
    }
    return ADALINE_OK;
}

static int settle_case(GArray *tally, const adaline_sheet *sheet, size_t column, GPtrArray *notes,
                       adaline_error *error) {
    for (guint i = 1; i < tally->len && sheet->other_case != ADALINE_OWN_LABEL; i++) {
        adaline_label *usual = ADALINE_LABEL(tally, i - 1), *other = usual + 1;
        if (strcmp(usual->folded, other->folded) != 0)
            continue;
        bool stray = STRAY * other->rows <= usual->rows || (other->rows == 1 && usual->rows > 1);
        if (!stray && sheet->other_case == ADALINE_UNSETTLED)
            return adaline_sheet_fail(sheet, other->first_row, column, error,
                                      "'%.40s' and '%.40s' are both common; give `case` keep if "
                                      "they differ, or `case` fold if they are one",
                                      usual->text, other->text);
        adaline_note(notes,
                     "in column '%s', '%s' is read as '%s' (%zu row%s; `case` keep parts them)",
                     sheet->columns[column].name, other->text, usual->text, other->rows,
                     adaline_plural(other->rows));
        g_array_remove_index(tally, i--);
    }
    return ADALINE_OK;
}

/* A label of one row is usually a slip of the hand, or a last line that stops within it. */
static int check_lone_label(const GArray *tally, const adaline_label *lone,
                            const adaline_sheet *sheet, size_t column, GPtrArray *notes,
                            adaline_error *error) {
    bool at_end = sheet->unterminated && lone->first_row + 1 == sheet->row_count &&
                  column + 1 == sheet->column_count && isnan(lone->number);
    for (const adaline_label *other = ADALINE_LABEL(tally, 0);
         at_end && other < ADALINE_LABEL(tally, tally->len); other++)
        if (other != lone && g_str_has_prefix(other->text, lone->text))
            return adaline_sheet_fail(sheet, lone->first_row, column, error,
                                      "the file seems cut off within '%.40s'", other->text);
    if (sheet->row_count >= ROWS_A_LABEL * (size_t)tally->len)
        adaline_note(notes, "in column '%s', '%s' occurs only once, on line %u; is it misspelled?",
                     sheet->columns[column].name, lone->text, sheet->lines[lone->first_row]);
    return ADALINE_OK;
}

int adaline_choose_labels(char ***labels, const adaline_sheet *sheet, size_t column, bool is_target,
                          GPtrArray *notes, adaline_error *error) {
    g_autoptr(GArray) tally = adaline_labels_tally(sheet, column, true);
    bool too_large = tally->len > ADALINE_MAX_CLASSES;
    for (size_t i = 0; i < tally->len; i++)
        too_large |= strlen(ADALINE_LABEL(tally, i)->text) > ADALINE_MAX_NAME_BYTES;
    if (too_large)
        return adaline_fail(error, ADALINE_EINPUT,
                            "%s: column '%.60s' is past the limit of %d %s, of %d bytes each",
                            sheet->name, sheet->columns[column].name, ADALINE_MAX_CLASSES,
                            is_target ? "classes" : "categories", ADALINE_MAX_NAME_BYTES);
    if (settle_missing_words(tally, sheet, column, is_target, error) ||
        settle_case(tally, sheet, column, notes, error))
        return ADALINE_EINPUT;
    *labels = g_new0(char *, tally->len + 1);
    for (size_t i = 0; i < tally->len; i++) {
        const adaline_label *label = ADALINE_LABEL(tally, i);
        (*labels)[i] = g_strdup(label->text);
        if (label->rows == 1 && check_lone_label(tally, label, sheet, column, notes, error))
            return ADALINE_EINPUT;
    }
    return ADALINE_OK;
}
