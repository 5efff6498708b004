#include "host/files/cell.h"
#include "host/files/limits.h"
#include "host/files/text.h"

#include <glib.h>
#include <math.h>
#include <string.h>

enum { LONGEST_NUMBER = 400, EXACT_DIGITS = 15, CASE_BIT = 0x20 };

static const char *const missing_words[] = {"",  "na", "n/a", "#n/a", "nan", "-nan", "null", "<na>",
                                            "?", "-",  "--",  ".",    "\\n", "–",    "—",    NULL};
static const char *const infinite_words[] = {"inf",       "+inf", "-inf", "infinity", "+infinity",
                                             "-infinity", "∞",    "-∞",   NULL};

/* What may stand around and among a number's digits. Their own form is for strtod to judge. */
#define SPACES " \u00a0\u202f\u2009"
#define MONEY "[$€£¥₹" SPACES "]*+"
#define GROUPED(mark, group) "[1-9]\\d{0,2}+(?:[" group "'’" SPACES "]\\d{3})++(?:[" mark "]\\d*+)?"
#define UNGROUPED(mark) "[" mark "\\d]++(?:[eE][-+−]?\\d++)?"
#define DRESSED(mark, group)                                                                       \
    "(*UTF)^(\\()?" MONEY "[-+−]?" MONEY                                                           \
    "(?:" GROUPED(mark, group) "|" UNGROUPED(mark) ")" MONEY "%?(?(1)\\))\\z"

bool adaline_cell_among(adaline_cell cell, const char *const *words) {
    char first = (char)(cell.length ? cell.text[0] | CASE_BIT : CASE_BIT);
    for (; *words; words++)
        if ((**words | CASE_BIT) == first && strlen(*words) == cell.length &&
            !g_ascii_strncasecmp(*words, cell.text, cell.length))
            return true;
    return false;
}

static size_t space_at(const char *text, size_t length) {
    gunichar character = g_utf8_get_char_validated(text, (gssize)length);
    bool space = g_unichar_isspace(character) || character == 0x200b || character == 0xfeff;
    return space ? (size_t)g_unichar_to_utf8(character, NULL) : 0;
}

adaline_cell adaline_cell_trim(adaline_cell cell) {
    for (size_t space; cell.length && (space = space_at(cell.text, cell.length));)
        cell = (adaline_cell){cell.text + space, cell.length - space};
    for (const char *last; (last = g_utf8_find_prev_char(cell.text, cell.text + cell.length)) &&
                           space_at(last, cell.length - (size_t)(last - cell.text));)
        cell.length = (size_t)(last - cell.text);
    return cell;
}

/* -12.5 and the like, which is nearly every cell. One division of exact doubles rounds as strtod
 * would. */
static bool read_plain(adaline_cell cell, char mark, double *value) {
    const char *c = cell.text, *end = c + cell.length;
    bool negative = c < end && *c == '-';
    c += negative;
    if (c == end || end - c > EXACT_DIGITS || !g_ascii_isdigit(*c))
        return false;
    int64_t digits = 0, divisor = 1;
    for (; c < end && g_ascii_isdigit(*c); c++)
        digits = 10 * digits + (*c - '0');
    if (c < end && *c == mark)
        for (c++; c < end && g_ascii_isdigit(*c); c++, divisor *= 10)
            digits = 10 * digits + (*c - '0');
    *value = (double)(negative ? -digits : digits) / (double)divisor;
    return c == end;
}

/* Any number, given the decimal mark. Accountants' brackets are a minus sign. */
static bool read_with(adaline_cell cell, char mark, double *value) {
    char bare[LONGEST_NUMBER + 1], *out = bare, *end;
    bool dressed = false;
    for (const char *c = cell.text; c < cell.text + cell.length; c++) {
        bool own = *c == mark || g_ascii_isdigit(*c) || strchr("eE+-", *c);
        if (own)
            *out++ = (char)(*c == mark ? '.' : *c);
        else if (*c == '(' ||
                 (*c & 0x80 && g_utf8_get_char_validated(c, cell.text + cell.length - c) == L'−'))
            *out++ = '-';
        else if (g_ascii_isalpha(*c) || *c == ':' || *c == '/')
            return false;
        dressed |= !own;
    }
    *out = 0;
    *value = g_ascii_strtod(bare, &end) / (memchr(cell.text, '%', cell.length) ? 100 : 1) + 0.0;
    return end > bare && end == out &&
           (!dressed || (g_utf8_validate_len(cell.text, cell.length, NULL) &&
                         adaline_matches(mark == '.' ? DRESSED(".", ",") : DRESSED(",", "."),
                                         cell.text, (gssize)cell.length)));
}

adaline_cell_kind adaline_cell_read(adaline_cell cell, adaline_decimals *decimals, double *value) {
    if (read_plain(cell, decimals->mark, value))
        return ADALINE_CELL_NUMBER;
    double with_point = 0, with_comma = 0;
    bool brief = cell.length <= LONGEST_NUMBER;
    bool point = brief && decimals->mark != ',' && read_with(cell, '.', &with_point);
    bool comma = brief && decimals->mark != '.' && read_with(cell, ',', &with_comma);
    if (!point && !comma)
        return adaline_cell_among(cell, missing_words)    ? ADALINE_CELL_MISSING
               : adaline_cell_among(cell, infinite_words) ? ADALINE_CELL_INFINITE
                                                          : ADALINE_CELL_TEXT;
    if (point != comma)
        decimals->mark = point ? '.' : ',';
    else if (with_point != with_comma &&
             (decimals->doubt_points || memchr(cell.text, ',', cell.length)))
        return ADALINE_CELL_AMBIGUOUS;
    else if (with_point != with_comma)
        decimals->mark = '.';
    *value = point ? with_point : with_comma;
    return fabs(*value) > ADALINE_LARGEST_NUMBER ? ADALINE_CELL_INFINITE : ADALINE_CELL_NUMBER;
}

/* Up to four digits at once. Pixels differ in length at random, so a loop over their digits would
 * mispredict a branch in every cell. */
static inline bool read_short(adaline_cell cell, double *value) {
    uint32_t digits;
    if (cell.length - 1 >= sizeof digits)
        return false;
    memcpy(&digits, cell.text, sizeof digits);
    digits = (GUINT32_FROM_LE(digits) ^ 0x30303030) << 8 * (sizeof digits - cell.length);
    uint32_t pairs = (digits * 10 + (digits >> 8)) & 0x00ff00ff;
    *value = (uint16_t)(pairs * 100 + (pairs >> 16));
    return !((digits | (digits + 0x06060606)) & 0xf0f0f0f0);
}

void adaline_cells_read(const adaline_cell *cells, size_t count, adaline_decimals *decimals,
                        adaline_cell_kind *kinds, double *values) {
    for (size_t i = 0; i < count; i++) {
        kinds[i] = read_short(cells[i], &values[i])
                       ? ADALINE_CELL_NUMBER
                       : adaline_cell_read(cells[i], decimals, &values[i]);
        if (kinds[i] != ADALINE_CELL_NUMBER)
            values[i] = NAN;
    }
}

const char *adaline_cell_fault(adaline_cell_kind kind) {
    static const char *const faults[] = {
        [ADALINE_CELL_MISSING] = "is a missing value, and a signal can have none",
        [ADALINE_CELL_TEXT] = "is not a number",
        [ADALINE_CELL_INFINITE] = "is infinite, or too large",
        [ADALINE_CELL_AMBIGUOUS] =
            "may be a fraction or thousands; give `decimal` point or `decimal` comma",
        [ADALINE_CELL_CUT] =
            "is shorter than those above, so the file seems cut off; if not, end the line",
    };
    return faults[kind];
}
