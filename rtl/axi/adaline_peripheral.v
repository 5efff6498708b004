// What the AXI4-Lite and Wishbone wrappers share: the core behind adaline_front_end.
`include "adaline_registers.vh"
`default_nettype none
module adaline_peripheral #(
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

    input  wire        bus_valid,
    output wire        bus_ready,
    output wire        bus_refused,
    input  wire        bus_write,
    input  wire        bus_whole,
    input  wire [ 5:0] bus_address,
    input  wire [23:0] bus_wdata,
    output wire [31:0] bus_rdata,

    input  wire                     s_axis_tvalid,
    output wire                     s_axis_tready,
    input  wire [16*PORT_LANES-1:0] s_axis_tdata,
    input  wire [      16+FRAMED:0] s_axis_tuser,

    output wire        m_axis_tvalid,
    input  wire        m_axis_tready,
    output wire [31:0] m_axis_tdata,
    output wire        m_axis_tlast
);
    // The longest access, WEIGHT_FILL, takes a clock for each word.
    generate
        if (TIMEOUT < WEIGHT_WORDS + 32 || TIMEOUT > 1 << 30) begin : bad_timeout
            TIMEOUT_must_be_from_WEIGHT_WORDS_plus_32_to_2_to_the_30 error ();
        end
    endgenerate

    wire core_busy, core_valid, core_ready, sample_valid, sample_ready, result_valid, result_ready;
    wire [31:0] core_rdata;
    wire [16*PORT_LANES-1:0] sample_data;
    wire [16+FRAMED:0] sample_user;

    adaline_front_end #(.PORT_LANES(PORT_LANES), .FRAMED(FRAMED), .TIMEOUT(TIMEOUT), .PATIENT(PATIENT)) front_end (
        .clk(clk), .rst(rst), .busy(busy), .irq(irq),
        .bus_valid(bus_valid), .bus_ready(bus_ready), .bus_refused(bus_refused), .bus_write(bus_write),
        .bus_whole(bus_whole), .bus_address(bus_address), .bus_wdata(bus_wdata[16:0]), .bus_rdata(bus_rdata),
        .s_axis_tvalid(s_axis_tvalid), .s_axis_tready(s_axis_tready), .s_axis_tdata(s_axis_tdata),
        .s_axis_tuser(s_axis_tuser), .m_axis_tvalid(m_axis_tvalid), .m_axis_tready(m_axis_tready),
        .core_busy(core_busy), .core_valid(core_valid), .core_ready(core_ready), .core_rdata(core_rdata),
        .sample_valid(sample_valid), .sample_ready(sample_ready), .sample_data(sample_data),
        .sample_user(sample_user), .result_valid(result_valid), .result_ready(result_ready),
        .result_data(m_axis_tdata), .result_last(m_axis_tlast)
    );
    adaline_core #(
        .LANES(LANES), .PORT_LANES(PORT_LANES), .WEIGHT_WORDS(WEIGHT_WORDS), .INPUT_WORDS(INPUT_WORDS),
        .MAX_DELAY(MAX_DELAY), .RULES(RULES), .FAMILY(FAMILY), .DEEP(DEEP), .SETTINGS(SETTINGS),
        .WEIGHT_FILE(WEIGHT_FILE), .FEATURES(FEATURES), .FRAMED(FRAMED)
    ) core (
        .clk(clk), .rst(rst), .busy(core_busy),
        .bus_valid(core_valid), .bus_ready(core_ready), .bus_write(bus_write), .bus_address(bus_address),
        .bus_wdata(bus_wdata), .bus_rdata(core_rdata),
        .s_axis_tvalid(sample_valid), .s_axis_tready(sample_ready), .s_axis_tdata(sample_data),
        .s_axis_tuser(sample_user),
        .m_axis_tvalid(result_valid), .m_axis_tready(result_ready), .m_axis_tdata(m_axis_tdata),
        .m_axis_tlast(m_axis_tlast)
    );
endmodule
`default_nettype wire
