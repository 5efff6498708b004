#include "tests/support/exported.h"

void compile_exported(const char *program) {
    run_ok("cc -std=c99 -pedantic -Wall -Wextra -Wconversion -Wshadow -Werror -fsanitize=undefined "
           "-fsanitize-undefined-trap-on-error -Iout tests/export/%s.c -o run",
           program);
}

const char *simulate_exported(void) {
    run_ok("cd out && verilator --lint-only -Wall --top-module model_top " DESIGN_SOURCES);
    run_ok("cd out && iverilog -g2005 -s model_testbench -o simulation "
           "model_testbench.v " DESIGN_SOURCES);
    const char *printed = run_ok("cd out && vvp -n simulation +print").out;
    assert_contains(printed, "PASS");
    return printed;
}
