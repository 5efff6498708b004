/* `adaline learn` on a board that is unplugged with the weights in it. */
#include "tests/support/virtual_board.h"

#include <glib.h>

static void the_model_holds_every_row_that_was_answered(void **state) {
    (void)state;
    run_ok("adaline train examples/data/wine.csv --epochs 1 -o m.json && "
           "sed '2~10s/[0-9]*$//' examples/data/wine.csv > rows.csv");
    run_result cut = run(VIRTUAL "--unplug-after 4000 -- adaline learn m.json rows.csv "
                                 "--backend usb -o board.json > answers");
    assert_int_equal(cut.status, 1);
    long answered = (long)g_ascii_strtoll(run_ok("wc -l < answers").out, NULL, 10);
    assert_in_range(answered, 10, 170);
    run_ok("head -n %ld rows.csv | adaline learn m.json - -o host.json | cmp - answers && "
           "cmp host.json board.json",
           answered + 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_model_holds_every_row_that_was_answered)};
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
