#include "host/signal/columns.h"
#include "host/files/dates.h"
#include "host/files/table.h"
#include "host/files/text.h"

struct adaline_columns {
    adaline_source source;
    adaline_table table;
    GArray *chosen; /* of size_t */
};

int adaline_columns_open(adaline_columns **opened, const char *path, adaline_read_options options,
                         bool has_columns, GPtrArray *notes, adaline_error *error) {
    adaline_columns *columns = *opened = g_new0(adaline_columns, 1);
    columns->chosen = g_array_new(FALSE, FALSE, sizeof(size_t));
    options.samples = true;
    options.expected = (adaline_expected){.columns = !has_columns, .numbers = 1};
    int status = adaline_source_open(&columns->source, path, error);
    if (!status)
        status = adaline_table_open(&columns->table, &columns->source, &options, notes, error);
    if (!status && columns->table.layout.newest_first)
        return adaline_fail(error, ADALINE_EINPUT, ADALINE_NEWEST_FIRST, columns->source.name);
    return status;
}

void adaline_columns_close(adaline_columns *columns) {
    if (!columns)
        return;
    g_array_unref(columns->chosen);
    adaline_table_close(&columns->table);
    adaline_source_close(&columns->source);
    g_free(columns);
}

/* Times are text or only rise, and stand before the samples. The last column is never a time. */
static int find_samples(const adaline_table *table, const char *option, size_t *column,
                        adaline_error *error) {
    const adaline_layout *layout = &table->layout;
    const char *name = table->rows.source->name;
    size_t first = 0, found = 0;
    while (first + 1 < layout->width && (layout->rising[first] || !layout->numeric[first]))
        first++;
    for (size_t i = first; i < layout->width; i++)
        if ((layout->numeric[i] || layout->width == 1) && found++ == 0)
            *column = i;
    g_autofree char *list = adaline_list(table->names);
    if (layout->may_be_fractions)
        return adaline_fail(error, ADALINE_EINPUT,
                            "%s: each line may be two columns or one number; choose a column with "
                            "%s, or give --decimal",
                            name, option);
    if (found != 1)
        return adaline_fail(error, ADALINE_EINPUT,
                            "%s has the columns %s, and %s: choose it with %s", name, list,
                            found ? "a filter takes one"
                                  : "the last is not plain numbers, so none is surely the signal",
                            option);
    if (layout->width > 1)
        adaline_note(table->notes, "%s: the samples are in the column '%.40s'", name,
                     table->names[*column]);
    return ADALINE_OK;
}

int adaline_columns_choose(adaline_columns *columns, const char *wanted, const char *option,
                           adaline_error *error) {
    const adaline_table *table = &columns->table;
    size_t column = 0;
    guint64 number;
    if (!wanted && find_samples(table, option, &column, error))
        return ADALINE_EINPUT;
    /* An oscilloscope may name its channels 1, 2, ..., so a number is always a place. */
    if (wanted && g_ascii_string_to_unsigned(wanted, 10, 1, table->layout.width, &number, NULL))
        column = (size_t)number - 1;
    else if (wanted)
        column = (size_t)adaline_find_column(table->names, wanted);
    if (column >= table->layout.width) {
        g_autofree char *list = adaline_list(table->names);
        return adaline_fail(error, ADALINE_EINPUT, "%s has no one column '%.40s': it has %s",
                            columns->source.name, wanted, list);
    }
    g_array_append_val(columns->chosen, column);
    return ADALINE_OK;
}

bool adaline_columns_has(const adaline_columns *columns, const char *name) {
    return (size_t)adaline_find_column(columns->table.names, name) < columns->table.layout.width;
}

/* A table can do without a row, but a signal's every sample has its place in time. */
static int check_row(const adaline_table *table, adaline_error *error) {
    const adaline_rows *rows = &table->rows;
    if (table->layout.width == 1 && table->empty_rows)
        return adaline_fail(error, ADALINE_EINPUT,
                            "%s, line %zu: an empty line may be a missing value, and a signal can "
                            "have none; fill it in or remove it",
                            rows->source->name, rows->line - rows->empty_before);
    if (table->layout.width > 1 && table->kinds[0] == ADALINE_CELL_TEXT &&
        (table->layout.rising[0] || adaline_says_total(rows->cells[0])))
        return adaline_rows_fail(rows, error,
                                 "'%.*s' stands among the times; is this a row of totals?",
                                 ADALINE_SHOW(rows->cells[0]));
    return ADALINE_OK;
}

int adaline_columns_read(adaline_columns *columns, double *frames, size_t capacity, size_t *count,
                         adaline_error *error) {
    adaline_table *table = &columns->table;
    for (*count = 0; *count < capacity; ++*count) {
        if (adaline_table_next(table, error) || (!table->ended && check_row(table, error)))
            return ADALINE_EINPUT;
        if (table->ended)
            break;
        for (size_t choice = 0; choice < columns->chosen->len; choice++) {
            size_t column = g_array_index(columns->chosen, size_t, choice);
            if (table->kinds[column] != ADALINE_CELL_NUMBER)
                return adaline_rows_fail(&table->rows, error, "'%.*s' in column %zu %s",
                                         ADALINE_SHOW(table->rows.cells[column]), column + 1,
                                         adaline_cell_fault(table->kinds[column]));
            *frames++ = table->values[column];
        }
    }
    return ADALINE_OK;
}
