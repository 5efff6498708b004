// Packs results into the beats of docs/ports.md. A class leaves room in its half for the last flag, and a
// real filter's beat is always last, so only a build with vector filters stores another bit.
`default_nettype none
module adaline_result_port #(
    parameter VECTORS = 1
) (
    input  wire        clk,
    input  wire        rst,
    input  wire        filter,       // of any kind
    input  wire        write,
    input  wire        last,
    input  wire [15:0] y,
    input  wire [15:0] error,
    input  wire [14:0] winner,       // with a map's flags
    output wire        nearly_full,
    output wire        holding,
    output wire        m_valid,
    input  wire        m_ready,
    output wire [31:0] m_data,
    output wire        m_last
);
    localparam BITS = VECTORS != 0 ? 33 : 32;
    /* verilator lint_off UNUSED */
    wire [32:0] beat = {last, filter ? error : {VECTORS == 0 && last, winner}, y};
    /* verilator lint_on UNUSED */
    wire [BITS-1:0] oldest;
    adaline_results #(BITS) results (clk, rst, write, beat[BITS-1:0], nearly_full, holding, m_valid, m_ready, oldest);
    assign m_data = {oldest[31] && (VECTORS != 0 || filter), oldest[30:0]};
    assign m_last = oldest[BITS-1] || (VECTORS == 0 && filter);
endmodule
`default_nettype wire
