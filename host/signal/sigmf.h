/* A SigMF recording: raw samples in NAME.sigmf-data, which NAME.sigmf-meta describes. */
#ifndef ADALINE_SIGMF_H
#define ADALINE_SIGMF_H

#include "host/signal/signal.h"

#include <stdio.h>

/* The two files of a recording that is named by either, for g_free. For any other signal, the
 * first is `path` and the second NULL. Both are NULL if `path` is. */
char *adaline_samples_path(const char *path);
char *adaline_metadata_path(const char *path);

int adaline_sigmf_read(const char *path, adaline_signal_format *format, int *channels,
                       adaline_error *error);
/* Describes one channel of 32-bit floating point. */
void adaline_sigmf_write(FILE *stream, const adaline_signal_format *format);

#endif
