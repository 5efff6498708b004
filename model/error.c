#include "adaline/core.h"

#if __STDC_HOSTED__
#include <stdarg.h>
#include <stdio.h>

int adaline_fail(adaline_error *error, int status, const char *format, ...) {
    if (error) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(error->message, sizeof error->message, format, arguments);
        va_end(arguments);
    }
    return status;
}
#endif
