/* Chosen columns of a table, as the channels of a signal. */
#ifndef ADALINE_COLUMNS_H
#define ADALINE_COLUMNS_H

#include "adaline/core.h"
#include "host/files/options.h"

#include <glib.h>

typedef struct adaline_columns adaline_columns;

/* "-" is standard input. Unless `has_columns` is set, a pipe that starts with one number a line is
 * answered at once. `notes` must outlive the columns. Close them even if this fails. */
int adaline_columns_open(adaline_columns **columns, const char *path, adaline_read_options options,
                         bool has_columns, GPtrArray *notes, adaline_error *error);
/* Adds a column to each frame. `wanted` is its number from 1 or its name, or NULL for the only one
 * that holds numbers other than times. `option` is how the user chooses. */
int adaline_columns_choose(adaline_columns *columns, const char *wanted, const char *option,
                           adaline_error *error);
bool adaline_columns_has(const adaline_columns *columns, const char *name);
/* *count is below `capacity` only at the end, or at a fault. A cell that is no finite number is
 * one. */
int adaline_columns_read(adaline_columns *columns, double *frames, size_t capacity, size_t *count,
                         adaline_error *error);
void adaline_columns_close(adaline_columns *columns);

#endif
