#include "tests/support/cli.h"

#include <ftw.h>
#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static char *project, *scratch;
static GPtrArray *texts;
static json_t *objects;

int scratch_enter(void **state) {
    (void)state;
    project = g_get_current_dir();
    scratch = g_dir_make_tmp("adaline-test-XXXXXX", NULL);
    texts = g_ptr_array_new_with_free_func(g_free);
    objects = json_array();
    const char *build = g_getenv("ADALINE_BUILD");
    g_autofree char *programs = g_canonicalize_filename(build ? build : "build/plain", project);
    g_autofree char *path = g_strconcat(programs, ":", g_getenv("PATH"), NULL);
    g_autofree char *examples = g_build_filename(project, "examples", NULL);
    g_autofree char *tests = g_build_filename(project, "tests", NULL);
    return !scratch || !g_setenv("PATH", path, TRUE) || chdir(scratch) ||
           symlink(examples, "examples") || symlink(tests, "tests");
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    return remove(path);
}

int scratch_leave(void **state) {
    (void)state;
    int failed = chdir(project) || nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    g_free(project);
    g_free(scratch);
    g_ptr_array_unref(texts);
    json_decref(objects);
    return failed;
}

static const char *keep(char *text) {
    g_ptr_array_add(texts, text);
    return text;
}

void write_bytes(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

void write_text(const char *path, const char *text) {
    write_bytes(path, text, strlen(text));
}

const char *read_text(const char *path) {
    char *text;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        fail_msg("cannot read %s", path);
    return keep(text);
}

enum { ANY_STATUS = -1 };

static run_result run_expecting(int expected, const char *format, va_list arguments) {
    const char *command = keep(g_strdup_vprintf(format, arguments));
    char *argv[] = {"/bin/sh", "-c", (char *)command, NULL};
    char *out, *err;
    int status;
    assert_true(
        g_spawn_sync(NULL, argv, NULL, G_SPAWN_DEFAULT, NULL, NULL, &out, &err, &status, NULL));
    run_result result = {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                         keep(out), keep(err)};
    if (strstr(err, "Sanitizer:") || strstr(err, "runtime error:") ||
        (expected != ANY_STATUS && result.status != expected))
        fail_msg("%s\nexited with %d:\n%s", command, result.status, err);
    return result;
}

#define RUN_EXPECTING(result, expected)                                                            \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    run_result result = run_expecting(expected, format, arguments);                                \
    va_end(arguments)

run_result run(const char *format, ...) {
    RUN_EXPECTING(result, ANY_STATUS);
    return result;
}

run_result run_ok(const char *format, ...) {
    RUN_EXPECTING(result, 0);
    return result;
}

json_t *run_json(const char *format, ...) {
    RUN_EXPECTING(result, 0);
    json_t *object = json_loads(result.out, 0, NULL);
    if (!json_is_object(object))
        fail_msg("not one JSON object:\n%s", result.out);
    json_array_append_new(objects, object);
    return object;
}

void run_fails(int status, const char *message, const char *format, ...) {
    RUN_EXPECTING(result, status);
    assert_contains(result.err, message);
}

void assert_contains(const char *text, const char *part) {
    if (!strstr(text, part))
        fail_msg("expected \"%s\" in:\n%s", part, text);
}

double number_at(const json_t *object, const char *key) {
    if (!json_is_number(json_object_get(object, key)))
        fail_msg("no number under \"%s\"", key);
    return json_number_value(json_object_get(object, key));
}

void assert_key(const json_t *object, const char *key, const char *expected) {
    char *text = json_dumps(json_object_get(object, key), JSON_COMPACT | JSON_ENCODE_ANY);
    assert_non_null(text);
    assert_string_equal(text, expected);
    free(text);
}
