/* The reference core, ready to run. */
#ifndef TESTS_SUPPORT_REFERENCE_H
#define TESTS_SUPPORT_REFERENCE_H

#include "adaline/reference.h"

/* Fails the test unless the settings are legal. With no `weights`, they are those of power-up. */
adaline_ref *reference_with(const adaline_settings *settings, const int32_t *weights);

#endif
