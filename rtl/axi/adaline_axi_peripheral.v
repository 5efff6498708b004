// The core as a processor's AXI4-Lite peripheral. docs/processor.md describes it.
`include "adaline_registers.vh"
`default_nettype none
module adaline_axi_peripheral #(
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
    parameter TIMEOUT = 16384 + 1024 * WEIGHT_WORDS,
    parameter PATIENT = 0
) (
    input  wire        clk,
    input  wire        rst,
    output wire        busy,
    output wire        irq,

    input  wire        s_axil_awvalid,
    output wire        s_axil_awready,
    input  wire [ 7:0] s_axil_awaddr,
    input  wire        s_axil_wvalid,
    output wire        s_axil_wready,
    input  wire [31:0] s_axil_wdata,
    input  wire [ 3:0] s_axil_wstrb,
    output wire        s_axil_bvalid,
    input  wire        s_axil_bready,
    output wire [ 1:0] s_axil_bresp,
    input  wire        s_axil_arvalid,
    output wire        s_axil_arready,
    input  wire [ 7:0] s_axil_araddr,
    output wire        s_axil_rvalid,
    input  wire        s_axil_rready,
    output wire [31:0] s_axil_rdata,
    output wire [ 1:0] s_axil_rresp,

    input  wire                     s_axis_tvalid,
    output wire                     s_axis_tready,
    input  wire [16*PORT_LANES-1:0] s_axis_tdata,
    input  wire [      16+FRAMED:0] s_axis_tuser,

    output wire        m_axis_tvalid,
    input  wire        m_axis_tready,
    output wire [31:0] m_axis_tdata,
    output wire        m_axis_tlast
);
    wire valid, ready, refused, write, whole;
    wire [5:0] address;
    wire [23:0] write_data;
    wire [31:0] read_data;

    adaline_axi_lite slave (
        .clk(clk), .rst(rst),
        .s_axil_awvalid(s_axil_awvalid), .s_axil_awready(s_axil_awready), .s_axil_awaddr(s_axil_awaddr),
        .s_axil_wvalid(s_axil_wvalid), .s_axil_wready(s_axil_wready), .s_axil_wdata(s_axil_wdata),
        .s_axil_wstrb(s_axil_wstrb),
        .s_axil_bvalid(s_axil_bvalid), .s_axil_bready(s_axil_bready), .s_axil_bresp(s_axil_bresp),
        .s_axil_arvalid(s_axil_arvalid), .s_axil_arready(s_axil_arready), .s_axil_araddr(s_axil_araddr),
        .s_axil_rvalid(s_axil_rvalid), .s_axil_rready(s_axil_rready), .s_axil_rdata(s_axil_rdata),
        .s_axil_rresp(s_axil_rresp),
        .bus_valid(valid), .bus_ready(ready), .bus_refused(refused), .bus_write(write), .bus_whole(whole),
        .bus_address(address), .bus_wdata(write_data), .bus_rdata(read_data)
    );
    adaline_peripheral #(
        .LANES(LANES), .PORT_LANES(PORT_LANES), .WEIGHT_WORDS(WEIGHT_WORDS), .INPUT_WORDS(INPUT_WORDS),
        .MAX_DELAY(MAX_DELAY), .RULES(RULES), .FAMILY(FAMILY), .DEEP(DEEP), .SETTINGS(SETTINGS),
        .WEIGHT_FILE(WEIGHT_FILE), .FEATURES(FEATURES), .FRAMED(FRAMED), .TIMEOUT(TIMEOUT), .PATIENT(PATIENT)
    ) peripheral (
        .clk(clk), .rst(rst), .busy(busy), .irq(irq),
        .bus_valid(valid), .bus_ready(ready), .bus_refused(refused), .bus_write(write), .bus_whole(whole),
        .bus_address(address), .bus_wdata(write_data), .bus_rdata(read_data),
        .s_axis_tvalid(s_axis_tvalid), .s_axis_tready(s_axis_tready), .s_axis_tdata(s_axis_tdata),
        .s_axis_tuser(s_axis_tuser),
        .m_axis_tvalid(m_axis_tvalid), .m_axis_tready(m_axis_tready), .m_axis_tdata(m_axis_tdata),
        .m_axis_tlast(m_axis_tlast)
    );
endmodule
`default_nettype wire
