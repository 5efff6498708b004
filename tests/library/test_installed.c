/* The library as it is installed, and the example programs built against it with pkg-config. */
#include "tests/support/virtual_board.h"

#include <glib.h>

#define LIB "\"$ADALINE_BUILD/../installed/lib\""

static int use_the_installation(void **state) {
    if (scratch_enter(state))
        return -1;
    g_autofree char *lib = g_strconcat(g_getenv("ADALINE_BUILD"), "/../installed/lib", NULL);
    g_autofree char *descriptions = g_strconcat(lib, "/pkgconfig", NULL);
    g_setenv("LD_LIBRARY_PATH", lib, TRUE);
    g_setenv("PKG_CONFIG_PATH", descriptions, TRUE);
    return 0;
}

static void build(const char *example) {
    run_ok("cc examples/library/%s.c $(pkg-config --cflags --libs adaline) -o %s", example,
           example);
}

static void every_exported_name_has_our_prefix(void **state) {
    (void)state;
    run_ok("nm --extern-only --defined-only --just-symbols " LIB "/libadaline.a > names && "
           "grep -x adaline_learner_open names");
    assert_string_equal(run("grep -v '^adaline_' names | head").out, "");
}

static void it_brings_nothing_of_the_command(void **state) {
    (void)state;
    run_ok("{ ldd " LIB "/libadaline.so && pkg-config --static --libs adaline; } > needed");
    assert_contains(read_text("needed"), "libusb");
    assert_string_equal(run("grep -iE 'lapack|blas|sndfile|flac|vorbis|popt' needed").out, "");
    run_ok("strings " LIB "/libadaline.so > text && grep -q 'try `rate`' text");
    /* Verilator's own messages name its options. */
    assert_string_equal(
        run("adaline train --help | grep -oE -- '--[a-z-]{4,}' | grep -vE 'trace|help' |  "
            "grep -wFf - text")
            .out,
        "");
}

static void a_static_program_with_its_own_lz4_links_and_simulates(void **state) {
    (void)state;
    write_text("own.c", "int LZ4_compress_default, fastlz_compress, fstWriterCreate;\n");
    const run_result result =
        run_ok("cc examples/library/xor.c own.c $(pkg-config --cflags --libs --static adaline | "
               "sed s/-ladaline/-l:libadaline.a/) -o xor && env -u LD_LIBRARY_PATH ./xor sim");
    assert_contains(result.out, "XOR: 0 1 1 0");
}

static void a_program_filters_a_stream(void **state) {
    (void)state;
    build("filter");
    run_ok(
        "awk 'BEGIN { s = 1; for (i = 0; i < 1500; i++) { s = s * 16807 %% 2147483647; "
        "x = s %% 2001 - 1000; print x, 0.5 * x - 0.25 * older; older = old; old = x } }' > pairs");
    assert_string_equal(
        run_ok("./filter ref < pairs | tee ref.txt | tail -n 1 | sed s/-0.00/0.00/g").out,
        "Taps: 0.50 0.00 -0.25 0.00\n");
    run_ok("./filter sim < pairs | cmp - ref.txt");
}

static void a_program_reads_the_weights_of_a_board(void **state) {
    (void)state;
    build("weights");
    run_ok(VIRTUAL "-- sh -c 'adaline train examples/gates/and-bipolar.csv --rule adaline "
                   "--epochs 5 --backend usb -o model.json && ./weights usb > held'");
    json_auto_t *model = json_loads(read_text("model.json"), 0, NULL);
    g_autofree char *held =
        g_strdup_printf("[[[%s]]]", run_ok("paste -sd, held | tr -d '\\n'").out);
    assert_key(model, "raw_weights", held);
    run_fails(1, "sim, usb or serial, not 'ref'", "./weights ref");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_exported_name_has_our_prefix),
        cmocka_unit_test(it_brings_nothing_of_the_command),
        cmocka_unit_test(a_static_program_with_its_own_lz4_links_and_simulates),
        cmocka_unit_test(a_program_filters_a_stream),
        cmocka_unit_test(a_program_reads_the_weights_of_a_board),
    };
    return cmocka_run_group_tests(tests, use_the_installation, scratch_leave);
}
