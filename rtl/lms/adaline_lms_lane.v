// One tap of each word: its terms of the outputs, and its new weights.
// An update's operands come at stage 0, and its weights at stage 2 + PARTS. The terms come 2 clocks after
// `weights` and `x`. A lane that is not SHARED has a second set of multipliers, and does both at once.
`default_nettype none
module adaline_lms_lane #(
    parameter [8*7-1:0] FAMILY = "generic",
    parameter PARTS = 1,
    parameter SHARED = 1,
    parameter BEATS = 1,
    parameter [24*PARTS-1:0] START = 0
) (
    input  wire                      clk,
    input  wire [               1:0] beat,
    // Lanes that are not SHARED lie far apart, so they take these three a clock early and keep copies.
    input  wire [      16*PARTS-1:0] steps,  // each as {fine, step}
    input  wire                      updating,
    input  wire                      advance,
    input  wire [16*(2*PARTS-1)-1:0] late_x,
    input  wire [16*(2*PARTS-1)-1:0] x,
    input  wire [      24*PARTS-1:0] weights,
    output wire [32*PARTS*PARTS-1:0] terms,  // for each part of the output, one from each weight
    output wire [      24*PARTS-1:0] results,
    output reg                       saturated = 0
);
    localparam COUNT = PARTS * PARTS;

    wire [16*PARTS-1:0] own_steps;
    wire own_advance, updating_s2;
    adaline_fanout #(16 * PARTS, !SHARED) step_copy (clk, SHARED || updating ? steps : {16 * PARTS{1'b0}}, own_steps);
    adaline_fanout #(1, !SHARED) advance_copy (clk, advance, own_advance);
    adaline_delay #(1, 2) updating_delay (clk, updating, updating_s2);

    wire [16*COUNT-1:0] tops, xs, sizes, late_xs;
    wire [32*COUNT-1:0] changes;
    wire [PARTS-1:0] fine_s2, clamped;
    genvar part, k;
    generate
        for (part = 0; part < PARTS; part = part + 1) begin : parts
            // A SHARED lane's steps hold until its update is over.
            adaline_delay #(1, SHARED ? 0 : 2) fine_delay (clk, own_steps[16*part+15], fine_s2[part]);
            for (k = 0; k < PARTS; k = k + 1) begin : operands
                localparam AT = 16 * (PARTS * part + k);
                assign tops[AT+:16] = weights[24*k+8+:16];
                assign sizes[AT+:16] = {own_steps[16*part+14], own_steps[16*part+:15]};
                assign xs[AT+:16] = x[16*(part+k)+:16];
                assign late_xs[AT+:16] = late_x[16*(part+k)+:16];
            end
        end

        if (SHARED) begin : by_turns
            adaline_lms_products #(FAMILY, COUNT, BEATS) both (
                clk, beat, updating ? sizes : tops, updating ? late_xs : xs, terms
            );
            assign changes = terms;
        end else begin : at_once
            adaline_lms_products #(FAMILY, COUNT, 1) dot (clk, beat, tops, xs, terms);
            adaline_lms_products #(FAMILY, COUNT, 1) update (clk, beat, sizes, late_xs, changes);
        end

        for (k = 0; k < PARTS; k = k + 1) begin : adders
            wire [32*PARTS-1:0] products;
            for (part = 0; part < PARTS; part = part + 1) begin : gather
                assign products[32*part+:32] = changes[32*(PARTS*part+k)+:32];
            end
            adaline_lms_weight #(PARTS, START[24*k+:24]) adder (
                .clk(clk), .products(products), .fine(fine_s2), .add_nothing(SHARED && !updating_s2),
                .advance(own_advance), .weight(weights[24*k+:24]), .result(results[24*k+:24]), .clamped(clamped[k])
            );
        end
    endgenerate

    reg advanced = 0;
    always @(posedge clk) {advanced, saturated} <= {own_advance, advanced && |clamped};
endmodule
`default_nettype wire
