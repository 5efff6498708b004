/* The public calls refuse a NULL, such as the handle that a failed open leaves. */
#ifndef ADALINE_DRIVER_REQUIRE_H
#define ADALINE_DRIVER_REQUIRE_H

#include "adaline/core.h"

/* ADALINE_EUSAGE if the argument is NULL. */
static inline int adaline_require(const void *argument, const char *name, adaline_error *error) {
    if (argument)
        return ADALINE_OK;
    adaline_fail(error, ADALINE_EUSAGE, "`%s` is NULL", name);
    return ADALINE_EUSAGE;
}

#endif
