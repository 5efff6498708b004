// Adds a row's words exactly, and narrows the sum to a net. The net comes 5 clocks after the row's
// last word, and holds until the next row's.
`default_nettype none
module adaline_net #(
    parameter LEVELS = 3,
    parameter SUM_BITS = 42,
    parameter BELOW = 1  // bits that are kept below the net: at least one, for rounding
) (
    input  wire               clk,
    input  wire               clear,
    input  wire [        3:0] shift,
    input  wire               word_valid,
    input  wire               word_last,
    input  wire [15+LEVELS:0] word_high,  // signed, in units of 2^16
    input  wire [15+LEVELS:0] word_low,
    output reg  [       15:0] net,
    output reg                saturated,
    output reg  [ 15+BELOW:0] fine_net    // clamped, but not rounded
);
    wire [SUM_BITS-1:0] total;
    adaline_sum #(LEVELS, SUM_BITS) adder (clk, clear, word_valid, word_last, word_high, word_low, total);
    reg [4:1] ending = 0;
    always @(posedge clk) ending <= {ending[3:1], word_valid && word_last};

    // Shift by fours, then by ones.
    localparam SIGN = SUM_BITS + BELOW - 1, FINE_BITS = 16 + BELOW, COARSE_BITS = FINE_BITS + 3;
    wire [SIGN:0] sum = {total, {BELOW{1'b0}}};
    wire [SUM_BITS-1:20] sum_excess = sum[SIGN-1:COARSE_BITS] ^ {SUM_BITS - 20{sum[SIGN]}};
    reg [COARSE_BITS-1:0] coarse;
    reg [FINE_BITS-1:0] fine;
    reg coarse_negative, coarse_overflow, negative, overflow;
    wire [19:16] coarse_excess = coarse[COARSE_BITS-1-:4] ^ {4{coarse_negative}};
    wire [15:0] narrowed;

    always @(posedge clk) begin
        coarse <= sum[{2'b00, shift[3:2], 2'b00}+:COARSE_BITS];
        coarse_overflow <= |(sum_excess & ({SUM_BITS - 20{1'b1}} << {shift[3:2], 2'b00}));
        coarse_negative <= sum[SIGN];

        fine <= coarse[{3'b000, shift[1:0]}+:FINE_BITS];
        overflow <= coarse_overflow || |(coarse_excess & (4'b1111 << shift[1:0]));
        negative <= coarse_negative;

        if (ending[4]) net <= narrowed;
        if (ending[4]) fine_net <= overflow ? {negative, {FINE_BITS - 1{!negative}}} : fine;
        saturated <= ending[4] && overflow;
    end

    adaline_narrow #(16) narrow (fine[BELOW+:16], fine[BELOW-1], overflow, negative, narrowed);
endmodule
`default_nettype wire
