/* The LiteX example's SoC, seen at the iCEBreaker's pins. */
#ifndef TESTS_LITEX_PINS_H
#define TESTS_LITEX_PINS_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

/* One clock of the PLL's output, with this level on the serial input. Returns the output's. */
bool soc_clock(bool serial_in);

#ifdef __cplusplus
}
#endif
#endif
