#include "tests/litex/pins.h"

#include "Vsoc.h"

bool soc_clock(bool serial_in) {
    static VerilatedContext context;
    static Vsoc top{&context};
    top.user_btn_n = 1;
    top.serial_rx = serial_in;
    for (uint8_t level = 0; level < 2; level++) {
        top.clk12 = level;
        top.eval();
    }
    return top.serial_tx;
}
