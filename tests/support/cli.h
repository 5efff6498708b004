/* Runs the programs in $ADALINE_BUILD as a user would, in a scratch folder. */
#ifndef TESTS_SUPPORT_CLI_H
#define TESTS_SUPPORT_CLI_H

#include <jansson.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>

#include <cmocka.h>

/* cmocka fixtures. The scratch folder becomes the current one, with links to the project's
 * `examples` and `tests`, and $ADALINE_BUILD goes first on PATH. */
int scratch_enter(void **state);
int scratch_leave(void **state);

void write_text(const char *path, const char *text);
void write_bytes(const char *path, const void *bytes, size_t size);
/* Valid until scratch_leave, as is everything that a run returns. */
const char *read_text(const char *path);

typedef struct {
    int status; /* 128 + the signal, if one ended it */
    const char *out, *err;
} run_result;

/* Runs a shell command, such as "adaline train data.csv". Any sanitizer report fails the test. */
run_result run(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* The command must succeed. */
run_result run_ok(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* The command must succeed and print one JSON object. */
json_t *run_json(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* The command must exit with `status`, and say `message` on standard error. */
void run_fails(int status, const char *message, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* For a call that ends with `&error`. */
#define assert_works(call)                                                                         \
    do {                                                                                           \
        adaline_error error = {{0}};                                                               \
        if (call)                                                                                  \
            fail_msg("%s", error.message);                                                         \
    } while (0)

void assert_contains(const char *text, const char *part);
/* The key must hold a number. */
double number_at(const json_t *object, const char *key);
/* `expected` is compact JSON. */
void assert_key(const json_t *object, const char *key, const char *expected);

#endif
