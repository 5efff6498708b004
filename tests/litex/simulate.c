/* Sends a table's rows to the LiteX example over its serial port, and runs the reference beside it.
 * Every prediction and every final weight must be the same. Usage: simulate wine.csv */
#include "adaline/peripheral.h"
#include "adaline/reference.h"
#include "tests/litex/pins.h"
#include "wine.h"

#include <err.h>
#include <glib.h>
#include <math.h>
#include <stdio.h>

enum { BIT_CLOCKS = 24000000 / 115200, PATIENCE = 10000000 }; /* clocks */
enum { ROWS = 30, STRIDE = 71 }; /* a sample of the table, which is sorted by class */

static long clocks;

static bool hold_line(bool level, int count) {
    bool heard = true;
    for (clocks += count; count > 0; count--)
        heard = soc_clock(level);
    return heard;
}

static void send_text(const char *text) {
    for (; *text; text++)
        for (int frame = (unsigned char)*text << 1 | 1 << 9; frame; frame >>= 1)
            hold_line(frame & 1, BIT_CLOCKS);
}

static char hear_char(void) {
    for (long start = clocks; hold_line(true, 1);)
        if (clocks > start + PATIENCE)
            errx(1, "FAIL: the firmware has fallen silent");
    hold_line(true, BIT_CLOCKS / 2);
    int byte = 0;
    for (int bit = 0; bit < 9; bit++)
        byte |= hold_line(true, BIT_CLOCKS) << bit;
    return (char)byte;
}

static void expect_line(const char *expected) {
    g_autoptr(GString) line = g_string_new(NULL);
    for (char c; (c = hear_char()) != '\n';)
        g_string_append_c(line, c);
    if (!g_str_equal(line->str, expected))
        errx(1, "FAIL: the firmware says '%s', and the reference '%s'", line->str, expected);
}

/* Returns the class. */
static int16_t read_row(const char *row, wine_reading *readings) {
    g_auto(GStrv) cells = g_strsplit(row, ",", 0);
    if (g_strv_length(cells) != WINE_READINGS + 1)
        errx(1, "'%s' is not a row of the wine table", row);
    for (int i = 0; i < WINE_READINGS; i++)
        readings[i] = (wine_reading)lround(g_ascii_strtod(cells[i], NULL) *
                                           ldexp(wine_scales[i].resolution, -wine_scales[i].shift));
    for (int n = 0; n < WINE_CLASSES; n++)
        if (g_str_equal(cells[WINE_READINGS], wine_classes[n]))
            return (int16_t)n;
    errx(1, "'%s' is not one of the model's classes", cells[WINE_READINGS]);
}

static void learn_on_both(adaline_ref *ref, const wine_reading *readings, int16_t target) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < WINE_READINGS; i++)
        g_string_append_printf(text, "%d,", readings[i]);
    g_string_append_printf(text, "%d\n", target);
    send_text(text->str);

    int16_t inputs[WINE_FEATURES];
    wine_inputs(readings, inputs);
    g_string_printf(text, "%d", adaline_ref_step(ref, inputs, target, true, NULL));
    expect_line(text->str);
}

/* Returns how many differ from the export's. */
static int compare_weights(const adaline_ref *ref) {
    int32_t weights[WINE_WEIGHTS];
    int changed = 0;
    g_autoptr(GString) text = g_string_new(NULL);
    adaline_ref_read_weights(ref, weights);
    for (int i = 0; i < WINE_WEIGHTS; i++) {
        g_string_append_printf(text, "%d,", weights[i]);
        changed += weights[i] != wine_weights[i];
    }
    send_text("\n");
    expect_line(text->str);
    return changed;
}

int main(int argc, char **argv) {
    static const adaline_exported wine = ADALINE_EXPORTED(wine, WINE);
    g_autofree char *table = NULL;
    if (argc != 2 || !g_file_get_contents(argv[1], &table, NULL, NULL))
        errx(2, "give the wine table");
    g_auto(GStrv) lines = g_strsplit(g_strchomp(table), "\n", 0);
    unsigned rows = g_strv_length(lines) - 1;

    adaline_ref *ref = adaline_ref_create();
    adaline_settings settings;
    if (!ref || adaline_exported_at_rate(&wine, 1, 100, &settings) ||
        adaline_ref_configure(ref, &settings, NULL))
        errx(1, "the reference cannot run the export");
    adaline_ref_write_weights(ref, wine_weights);

    hold_line(true, BIT_CLOCKS);
    expect_line("");
    long loaded = clocks;
    for (unsigned k = 0; k < ROWS; k++) {
        wine_reading readings[WINE_READINGS];
        int16_t target = read_row(lines[1 + k * STRIDE % rows], readings);
        learn_on_both(ref, readings, target);
    }
    send_text("1,2,3\n");
    expect_line("-1");
    int changed = compare_weights(ref);
    adaline_ref_destroy(ref);
    if (changed == 0)
        errx(1, "FAIL: nothing was learned");
    printf("The firmware loaded the export in %ld clocks, and ran for %ld.\n", loaded, clocks);
    printf("PASS: %d predictions and %ld weights, %d of them changed, equal the reference's\n",
           ROWS, WINE_WEIGHTS, changed);
}
