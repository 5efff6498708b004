/* What one cell of a table says: a number as people write them, nothing, or text. */
#ifndef ADALINE_CELL_H
#define ADALINE_CELL_H

#include "adaline/core.h"

/* Without its quotes and padding, and with no NUL after it. */
typedef struct {
    const char *text;
    size_t length;
} adaline_cell;

/* For "%.*s" in a message. */
#define ADALINE_SHOW(cell) (int)((cell).length < 40 ? (cell).length : 40), (cell).text

#define ADALINE_NOT_UTF8 "is not UTF-8 text; give its character set, as in `encoding` windows-1252"

typedef enum {
    ADALINE_CELL_NUMBER,
    ADALINE_CELL_MISSING,
    ADALINE_CELL_TEXT,
    ADALINE_CELL_INFINITE,
    ADALINE_CELL_AMBIGUOUS, /* 1,234 while the decimal mark is unknown */
    ADALINE_CELL_CUT,       /* a last number that the end of the file has cut short */
} adaline_cell_kind;

typedef struct {
    char mark;         /* '.', ',' or 0; the first number that can be read only one way sets it */
    bool doubt_points; /* 1.234 is ambiguous too, as it is between semicolons */
} adaline_decimals;

adaline_cell_kind adaline_cell_read(adaline_cell cell, adaline_decimals *decimals, double *value);
/* The same for a row, whose text must be followed by ADALINE_CELL_PADDING readable bytes. A value
 * is NaN unless its cell is a number. */
enum { ADALINE_CELL_PADDING = 4 };
void adaline_cells_read(const adaline_cell *cells, size_t count, adaline_decimals *decimals,
                        adaline_cell_kind *kinds, double *values);
/* Why a cell of this kind is of no use as a number, to follow its text. */
const char *adaline_cell_fault(adaline_cell_kind kind);
adaline_cell adaline_cell_trim(adaline_cell cell);
/* Whether it is one of the words, in any letter case. The list ends with NULL. */
bool adaline_cell_among(adaline_cell cell, const char *const *words);

#endif
