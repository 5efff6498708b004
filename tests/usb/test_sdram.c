/* What a ULX3S's owner sees of its SDRAM. */
#include "tests/support/device_case.h"
#include "tests/support/virtual_board.h"

#include <string.h>

#define ULX3S VIRTUAL "--board ulx3s-12f "
#define TRAIN "-- adaline train examples/gates/and-bipolar.csv --epochs 3 --backend usb --compare"

static void a_faulty_memory_is_reported_and_done_without(void **state) {
    (void)state;
    skip_without_simulator("ulx3s-12f");
    assert_null(strstr(run_ok(ULX3S TRAIN).err, "SDRAM"));
    assert_contains(run_ok(ULX3S "--bad-sdram " TRAIN).err,
                    "do not read back as they were written; samples are streamed instead");
    assert_int_equal(run(ULX3S "--bad-sdram -- adaline selftest --part store").status, 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_faulty_memory_is_reported_and_done_without)};
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
