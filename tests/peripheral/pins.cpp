#include "tests/peripheral/pins.h"

#include "Vwishbone.h"

namespace {

// A register with no initial value powers up at random.
struct Design {
    struct Context : VerilatedContext {
        Context() {
            randReset(2);
            randSeed(1);
        }
    } context;
    Vwishbone top{&context};
};

} // namespace

void *wishbone_create() {
    return new Design;
}

void wishbone_destroy(void *design) {
    delete static_cast<Design *>(design);
}

void wishbone_clock(void *design, wishbone_pins *pins) {
    Vwishbone &top = static_cast<Design *>(design)->top;
    top.rst = pins->rst;
    top.wb_cyc_i = top.wb_stb_i = pins->request;
    top.wb_we_i = pins->write;
    top.wb_adr_i = pins->address;
    top.wb_sel_i = pins->select;
    top.wb_dat_i = pins->write_data;
    top.s_axis_tvalid = pins->s_valid;
    top.s_axis_tdata = pins->s_data;
    top.s_axis_tuser = pins->s_user;
    top.m_axis_tready = pins->m_ready;
    top.clk = 0;
    top.eval();
    pins->ack = top.wb_ack_o;
    pins->read_data = top.wb_dat_o;
    pins->irq = top.irq;
    pins->s_ready = top.s_axis_tready;
    pins->m_valid = top.m_axis_tvalid;
    pins->m_data = top.m_axis_tdata;
    top.clk = 1;
    top.eval();
}
