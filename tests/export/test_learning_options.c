/* Exports of models with several targets, and with balanced classes. */
#include "tests/support/exported.h"

#include <glib.h>

#define WINE "examples/data/wine.csv"

/* Runs the testbench, and returns what watch_core prints. */
static const char *learning_beats(void) {
    const char *printed =
        run_ok("cd out && iverilog -g2005 -s model_testbench -s watch_core -o watched "
               "model_testbench.v ../tests/export/watch_core.v " DESIGN_SOURCES
               " && vvp -n watched")
            .out;
    assert_contains(printed, "PASS");
    return printed;
}

static void several_targets_come_out_in_their_own_units(void **state) {
    (void)state;
    run_ok("adaline train " WINE " --target proline,alcohol --epochs 3 -o model.json && "
           "head -n 4 " WINE " > rows.csv && adaline export model.json -o out --data rows.csv");
    compile_exported("run_table");
    char *rest = (char *)run_ok("./run < out/model_readings.hex").out;
    json_t *rows =
        json_object_get(run_json("adaline predict model.json rows.csv --json"), "predictions");
    for (size_t i = 0; i < 3 * 2; i++)
        assert_true(g_ascii_strtod(rest, &rest) ==
                    json_number_value(json_array_get(json_array_get(rows, i / 2), i % 2)));
    simulate_exported();

    /* The last row's 12 readings now learn, and two targets follow them. */
    run_ok("sed -i '25,$s/^0_/10000_/' out/model_readings.hex && "
           "printf '10123_00000000\\n1fedc_00000000\\n' >> out/model_readings.hex && "
           "sed -i 's/BEATS = 36/BEATS = 38/' out/model_testbench.v");
    assert_true(g_regex_match_simple("^(learns 0000 .*\n){12}learns .* 0123\nlearns .* fedc\nPASS",
                                     learning_beats(), 0, 0));
}

static void a_design_slows_a_common_class_by_itself(void **state) {
    (void)state;
    g_autoptr(GString) table = g_string_new("x,kind\n");
    for (int row = 0; row < 90; row++)
        g_string_append_printf(table, "%d,%s\n", row * 7 % 10, row % 9 ? "plain" : "rare");
    write_text("all.csv", table->str);
    run_ok("adaline train all.csv --balance --epochs 1 -o model.json && head -n 2 all.csv > row.csv"
           " && adaline export model.json -o out --data row.csv");
    simulate_exported();
    run_ok("sed -i 's/^0_/10000_/' out/model_readings.hex");
    assert_contains(learning_beats(), "learns 3000 ");
    run_ok("sed -i 's/^10000_/10001_/' out/model_readings.hex");
    assert_contains(learning_beats(), "learns 0001 ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(several_targets_come_out_in_their_own_units),
        cmocka_unit_test(a_design_slows_a_common_class_by_itself),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
