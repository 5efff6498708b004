// The core as a processor's Wishbone B4 classic peripheral. docs/processor.md describes it.
`include "adaline_registers.vh"
`default_nettype none
module adaline_wishbone #(
    parameter LANES = 8,
    parameter PORT_LANES = 1,
    parameter WEIGHT_WORDS = 256,
    parameter INPUT_WORDS = 128,
    parameter MAX_DELAY = 511,
    parameter RULES = 63,
    parameter [8*7-1:0] FAMILY = "generic",
    parameter DEEP = 0,
    parameter SETTINGS = `ADALINE_DEFAULT_SETTINGS,
    parameter WEIGHT_FILE = "",
    parameter FEATURES = 1 << `ADALINE_FEATURE_CHECKS,
    parameter FRAMED = 0,
    parameter TIMEOUT = 16384 + 1024 * WEIGHT_WORDS
) (
    input  wire        clk,
    input  wire        rst,
    output wire        busy,
    output wire        irq,

    input  wire        wb_cyc_i,
    input  wire        wb_stb_i,
    input  wire        wb_we_i,
    input  wire [ 5:0] wb_adr_i,  // counts words
    input  wire [ 3:0] wb_sel_i,
    input  wire [31:0] wb_dat_i,
    output wire [31:0] wb_dat_o,
    output wire        wb_ack_o,

    input  wire                     s_axis_tvalid,
    output wire                     s_axis_tready,
    input  wire [16*PORT_LANES-1:0] s_axis_tdata,
    input  wire [      16+FRAMED:0] s_axis_tuser,

    output wire        m_axis_tvalid,
    input  wire        m_axis_tready,
    output wire [31:0] m_axis_tdata,
    output wire        m_axis_tlast
);
    wire valid, ready, write, whole;
    wire [5:0] address;
    wire [23:0] write_data;
    wire [31:0] read_data;
    // A refusal is acknowledged like any other access, since small processors ignore ERR and would hang.
    wire unused_refusal;

    adaline_wishbone_slave slave (
        .clk(clk), .rst(rst),
        .wb_cyc_i(wb_cyc_i), .wb_stb_i(wb_stb_i), .wb_we_i(wb_we_i), .wb_adr_i(wb_adr_i), .wb_sel_i(wb_sel_i),
        .wb_dat_i(wb_dat_i), .wb_dat_o(wb_dat_o), .wb_ack_o(wb_ack_o),
        .bus_valid(valid), .bus_ready(ready), .bus_write(write), .bus_whole(whole),
        .bus_address(address), .bus_wdata(write_data), .bus_rdata(read_data)
    );
    adaline_peripheral #(
        .LANES(LANES), .PORT_LANES(PORT_LANES), .WEIGHT_WORDS(WEIGHT_WORDS), .INPUT_WORDS(INPUT_WORDS),
        .MAX_DELAY(MAX_DELAY), .RULES(RULES), .FAMILY(FAMILY), .DEEP(DEEP), .SETTINGS(SETTINGS),
        .WEIGHT_FILE(WEIGHT_FILE), .FEATURES(FEATURES), .FRAMED(FRAMED), .TIMEOUT(TIMEOUT)
    ) peripheral (
        .clk(clk), .rst(rst), .busy(busy), .irq(irq),
        .bus_valid(valid), .bus_ready(ready), .bus_refused(unused_refusal), .bus_write(write), .bus_whole(whole),
        .bus_address(address), .bus_wdata(write_data), .bus_rdata(read_data),
        .s_axis_tvalid(s_axis_tvalid), .s_axis_tready(s_axis_tready), .s_axis_tdata(s_axis_tdata),
        .s_axis_tuser(s_axis_tuser),
        .m_axis_tvalid(m_axis_tvalid), .m_axis_tready(m_axis_tready), .m_axis_tdata(m_axis_tdata),
        .m_axis_tlast(m_axis_tlast)
    );
endmodule
`default_nettype wire
