// Adds its updates to a weight, and clamps it. The products come PARTS clocks before the weight, and the
// result holds from the clock after `advance`.
// A complex weight has 23 bits, so the first of its two updates cannot clamp, and they are summed first.
`default_nettype none
module adaline_lms_weight #(
    parameter PARTS = 1,
    parameter [23:0] START = 128  // the result at power-up
) (
    input  wire                clk,
    /* verilator lint_off UNUSED */
    input  wire [32*PARTS-1:0] products,  // of a 15-bit step, so the top bit repeats the sign
    /* verilator lint_on UNUSED */
    input  wire [   PARTS-1:0] fine,
    input  wire                add_nothing,
    input  wire                advance,
    input  wire [        23:0] weight,
    output wire [        23:0] result,
    output wire                clamped
);
    localparam SIGN = 24 - PARTS;

    // Each change is rounded by a carry into the addition that takes it.
    reg [25*PARTS-1:0] floors = 0;
    reg [PARTS-1:0] halves = 0;
    integer i;
    always @(posedge clk)
        for (i = 0; i < PARTS; i = i + 1)
            if (add_nothing) {floors[25*i+:25], halves[i]} <= 0;
            else if (fine[i]) {floors[25*i+:25], halves[i]} <= {{9{products[32*i+30]}}, products[32*i+14+:17]};
            else {floors[25*i+:25], halves[i]} <= {products[32*i+30], products[32*i+6+:25]};

    wire [24:0] change;
    wire half;
    adaline_delay #(26, PARTS - 1) together (
        clk, {floors[24:0] + (PARTS == 1 ? 25'd0 : floors[25*PARTS-1-:25] + {24'd0, halves[PARTS-1]}), halves[0]},
        {change, half}
    );

    reg [24:0] sum = {START[23], START};
    always @(posedge clk) if (advance) sum <= {weight[23], weight} + change + {24'd0, half};

    assign clamped = sum[23:SIGN] != {PARTS{sum[24]}};
    assign result = {{PARTS{sum[24]}}, clamped ? {SIGN{!sum[24]}} : sum[SIGN-1:0]};
endmodule
`default_nettype wire
