/* Builds what `adaline export -o out` wrote, in the scratch folder. */
#ifndef TESTS_SUPPORT_EXPORTED_H
#define TESTS_SUPPORT_EXPORTED_H

#include "tests/support/cli.h"

/* Icarus takes most of these suites' time, and a sanitized program writes the same Verilog. */
#ifdef __SANITIZE_ADDRESS__
enum { SIMULATES = false };
#else
enum { SIMULATES = true };
#endif

/* The exported design, as seen from `out`. `tests` is a link into the project. */
#define DESIGN_SOURCES                                                                             \
    "-I../tests/../rtl/core model_top.v ../tests/../rtl/core/*.v ../tests/../rtl/primitives/*.v "  \
    "../tests/../rtl/scaling/*.v ../tests/../rtl/lms/*.v"

/* Compiles tests/export/PROGRAM.c as ./run, with strict warnings and UBSan's traps. */
void compile_exported(const char *program);
/* Lints the design, and runs its testbench, which must pass. Returns its lines of results. */
const char *simulate_exported(void);

#endif
