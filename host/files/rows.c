#include "host/files/rows.h"
#include "host/files/limits.h"
#include "host/files/text.h"

#include <csv.h>
#include <glib.h>
#include <string.h>

adaline_rows adaline_rows_start(adaline_source *source, char delimiter) {
    return (adaline_rows){.source = source, .delimiter = delimiter};
}

adaline_rows adaline_rows_look_ahead(const adaline_rows *rows) {
    rows->source->hold = true;
    return (adaline_rows){.source = rows->source,
                          .delimiter = rows->delimiter,
                          .lines_read = rows->lines_read,
                          .after_return = rows->after_return,
                          .looking_ahead = true,
                          .return_to = rows->source->position};
}

void adaline_rows_free(adaline_rows *rows) {
    if (rows->looking_ahead) {
        rows->source->position = rows->return_to;
        rows->source->hold = false;
    }
    g_free(rows->cells);
    g_free(rows->text);
    *rows = (adaline_rows){0};
}

int adaline_rows_fail(const adaline_rows *rows, adaline_error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return adaline_fail(error, ADALINE_EINPUT, "%s, line %zu: %s", rows->source->name, rows->line,
                        cause);
}

/* Finds the next line, without its end. `used` bytes of the same row came before it. */
static int next_line(adaline_rows *rows, size_t used, adaline_cell *line, adaline_error *error) {
    adaline_source *source = rows->source;
    size_t length = 0;
    *line = (adaline_cell){NULL, 0};
    for (;;) {
        if (adaline_source_available(source) <= length &&
            adaline_source_need(source, length + 1, error))
            return ADALINE_EINPUT;
        const char *start = source->window + source->position;
        /* A CRLF written as text on Windows gains a second return. */
        if (rows->after_return && *start == '\r' && adaline_source_need(source, 2, error))
            return ADALINE_EINPUT;
        start = source->window + source->position;
        size_t returns = *start == '\r';
        bool rest_of_end = rows->after_return && start[returns] == '\n';
        rows->after_return = false;
        if (rest_of_end) {
            source->position += returns + 1;
            continue;
        }
        length += strcspn(start + length, "\r\n");
        rows->unterminated = length == adaline_source_available(source);
        if (used + length > ADALINE_MAX_ROW_BYTES)
            return adaline_rows_fail(rows, error, "the row is past the limit of %d MiB%s",
                                     ADALINE_MAX_ROW_BYTES >> 20,
                                     used ? "; is a quote left open?" : "");
        if (rows->unterminated && !source->ended)
            continue;
        if (!rows->unterminated && !start[length])
            return adaline_rows_fail(rows, error,
                                     "this is not UTF-8 text; if it is text, give its character "
                                     "set, as in `encoding` UTF-16LE");
        if (length || !rows->unterminated)
            *line = (adaline_cell){start, length};
        rows->after_return = start[length] == '\r';
        source->position += length + !rows->unterminated;
        rows->lines_read++;
        return ADALINE_OK;
    }
}

/* Cells past the limit are counted, and not kept. */
static inline void add_cell(adaline_rows *rows, const char *text, size_t length) {
    adaline_cell cell = {text, length};
    if (length && ((signed char)text[0] <= ' ' || (signed char)text[length - 1] <= ' '))
        cell = adaline_cell_trim(cell);
    if (!cell.length && rows->delimiter == ' ')
        return;
    if (rows->count >= rows->capacity) {
        if (rows->count >= ADALINE_MAX_COLUMNS) {
            rows->count++;
            return;
        }
        rows->capacity = MAX(2 * rows->capacity, 16);
        rows->cells = g_renew(adaline_cell, rows->cells, rows->capacity);
    }
    rows->cells[rows->count++] = cell;
}

static char *reserve_text(adaline_rows *rows, size_t size) {
    if (size + ADALINE_CELL_PADDING > rows->text_capacity) {
        rows->text_capacity = size + ADALINE_CELL_PADDING;
        rows->text = g_realloc(rows->text, rows->text_capacity);
    }
    return rows->text;
}

/* Several times faster than libcsv. Gives up at a quoted cell. */
static bool split_plain(adaline_rows *rows, adaline_cell line) {
    const char *start = memcpy(reserve_text(rows, line.length), line.text, line.length),
               *end = start + line.length;
    const char delimiter = rows->delimiter, other = (char)(delimiter == ' ' ? '\t' : delimiter);
    for (const char *c = delimiter == ' ' ? start : memchr(start, delimiter, line.length);
         c && c < end;) {
        /* The delimiters of a stretch are found first, without a branch that could mispredict. */
        enum { STRETCH = 256 };
        const char *found[STRETCH], *stop = c + MIN(STRETCH, end - c);
        size_t count = 0;
        for (; c < stop; c++) {
            found[count] = c;
            count += (*c == delimiter) | (*c == other);
        }
        for (size_t i = 0; i < count; start = found[i++] + 1)
            add_cell(rows, start, (size_t)(found[i] - start));
    }
    add_cell(rows, start, (size_t)(end - start));
    if (memchr(line.text, '"', line.length))
        for (size_t i = 0; i < MIN(rows->count, rows->capacity); i++)
            if (rows->cells[i].length && rows->cells[i].text[0] == '"')
                return false;
    return true;
}

static void take_field(void *text, size_t length, void *context) {
    adaline_rows *rows = context;
    char *copy = rows->text + rows->text_size;
    if (length)
        memcpy(copy, text, length);
    rows->text_size += length;
    add_cell(rows, copy, length);
}

static void end_record(int terminator, void *context) {
    (void)terminator;
    ((adaline_rows *)context)->text_size = SIZE_MAX;
}

static int split_quoted(adaline_rows *rows, adaline_cell line, adaline_error *error) {
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT);
    csv_set_delim(&parser, (unsigned char)rows->delimiter);
    csv_set_blk_size(&parser, MAX(line.length, 1024));
    reserve_text(rows, ADALINE_MAX_ROW_BYTES + 1); /* since cells point into it as it fills */
    rows->quoted = true;
    rows->count = rows->text_size = 0;
    int status = ADALINE_OK;
    for (size_t used = 0; !status;) {
        if (csv_parse(&parser, line.text, line.length, take_field, end_record, rows) <
                line.length ||
            !csv_parse(&parser, "\n", 1, take_field, end_record, rows))
            status =
                adaline_rows_fail(rows, error, "column %zu has a stray quote", rows->count + 1);
        if (status || rows->text_size == SIZE_MAX)
            break;
        used += line.length + 1;
        status = next_line(rows, used, &line, error);
        if (!status && !line.text)
            status = adaline_rows_fail(
                rows, error, "a quote in column %zu is never closed; is the file cut off?",
                rows->count + 1);
    }
    csv_free(&parser);
    return status;
}

/* Without a byte-order mark, or the stamp that Arduino's serial monitor puts before each line. */
static adaline_cell without_prefix(adaline_cell line) {
    size_t mark = strlen("\ufeff"), stamp = strlen("00:00:00.000 -> ");
    if (line.length >= mark && !memcmp(line.text, "\ufeff", mark))
        line = (adaline_cell){line.text + mark, line.length - mark};
    if (line.length >= stamp && line.text[stamp - 2] == '>' &&
        adaline_matches("^\\d\\d:\\d\\d:\\d\\d[.]\\d{3} -> ", line.text, (gssize)stamp))
        line = (adaline_cell){line.text + stamp, line.length - stamp};
    return line;
}

int adaline_rows_next(adaline_rows *rows, adaline_error *error) {
    for (rows->empty_before = 0;; rows->empty_before++) {
        adaline_cell line;
        rows->count = 0;
        rows->quoted = false;
        rows->line = rows->lines_read + 1;
        int status = next_line(rows, 0, &line, error);
        if (status || !line.text)
            return status;
        line = without_prefix(line);
        if (!split_plain(rows, line) && split_quoted(rows, line, error))
            return ADALINE_EINPUT;
        if (rows->count > ADALINE_MAX_COLUMNS)
            return adaline_rows_fail(rows, error, "%zu columns are past the limit of %d",
                                     rows->count, ADALINE_MAX_COLUMNS);
        for (size_t i = 0; i < rows->count; i++)
            if (rows->cells[i].length || (rows->quoted && rows->count == 1))
                return ADALINE_OK;
    }
}

bool adaline_rows_is_remark(const adaline_rows *rows) {
    adaline_cell first = rows->cells[0];
    return !rows->quoted && first.length && first.text[0] == '#' &&
           (first.length == 1 || first.text[1] == ' ' || first.text[1] == '#');
}
