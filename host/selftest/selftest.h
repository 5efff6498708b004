/* The self-test: seeded cases for each part of a core, compared with the reference bit for bit. */
#ifndef ADALINE_SELFTEST_H
#define ADALINE_SELFTEST_H

#include "driver/device.h"

/* The rules come last. Each part leans only on those before it, as far as that can be done, so the
 * first that fails is the one at fault. */
enum {
    ADALINE_SELFTEST_FIRST_RULE = 14,
    ADALINE_SELFTEST_PARTS = ADALINE_SELFTEST_FIRST_RULE + ADALINE_RULE_COUNT
};

/* A part's name, such as "weights", and its title, such as "the weight RAM". Neither is freed. */
const char *adaline_selftest_name(size_t part);
const char *adaline_selftest_title(size_t part);

/* Tests one part of the image that runs, and replaces the core's settings, weights and kept
 * samples. `*cases` is 0 if the image lacks the part. ADALINE_EMISMATCH names the first place that
 * differs. */
int adaline_selftest(adaline_device *device, size_t part, uint32_t seed, size_t *cases,
                     adaline_error *error);

#endif
