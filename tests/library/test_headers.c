/* Each public header stands alone, in C and in the C++ of a Verilator testbench. */
#include "tests/support/cli.h"

static void each_header_declares_its_functions_for_c_and_cpp(void **state) {
    (void)state;
    static const char *const uses[][2] = {{"adaline.h", "adaline_learner_close"},
                                          {"adaline/fir.h", "adaline_fir_close"},
                                          {"adaline/device.h", "adaline_device_close"},
                                          {"adaline/core.h", "adaline_is_filter"},
                                          {"adaline/peripheral.h", "adaline_peripheral_status"},
                                          {"adaline/reference.h", "adaline_ref_destroy"}};
    static const char *const languages[] = {"c -std=c99", "c++ -std=c++11"};
    for (size_t i = 0; i < 2 * (sizeof uses / sizeof *uses); i++) {
        const char *header = uses[i / 2][0], *function = uses[i / 2][1];
        /* A mangled name would not link with the library. */
        run_ok("printf '#include <%s>\\nvoid use(void) { %s(NULL); }\\n' | cc -x %s -Wall -Wextra "
               "-pedantic -Werror -Itests/../include -c - -o use.o && nm -u use.o | grep ' %s$'",
               header, function, languages[i % 2], function);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_header_declares_its_functions_for_c_and_cpp)};
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
