// One part's step, ADDING + 3 clocks after its error. The rate is a constant, so multiplying by it takes
// an adder for each further bit that is set in RATE. ADDING is 3, or 0 if there is none.
`default_nettype none
module adaline_lms_step #(
    parameter integer RATE = 128,
    parameter integer RATE_SHIFT = 20,
    parameter ADDING = 0
) (
    input  wire        clk,
    input  wire [15:0] error,
    output wire [15:0] step,       // {fine, step}
    output wire        saturating  // a clock before the step
);
    function [23:0] times(input [15:0] value, input [3:0] nibble);
        integer i;
        begin
            times = 0;
            for (i = 0; i < 4; i = i + 1) if (nibble[i]) times = times + ({{8{value[15]}}, value} << i);
        end
    endfunction

    wire [15:0] e;
    wire [23:0] low, high, product;
    adaline_delay #(16, ADDING / 3) taken (clk, error, e);
    adaline_delay #(48, ADDING / 3) nibbles (clk, {times(e, RATE[3:0]), times(e, RATE[7:4])}, {low, high});
    adaline_delay #(24, ADDING / 3) whole (clk, low + (high << 4), product);

    wire unused;
    adaline_step position (
        .clk(clk), .product({{7{product[23]}}, product} << 7 - RATE_SHIFT % 8), .shift_bytes(RATE_SHIFT[5:3]),
        .step(step[14:0]), .fine(step[15]), .saturating(saturating), .vanishing(unused)
    );
endmodule
`default_nettype wire
