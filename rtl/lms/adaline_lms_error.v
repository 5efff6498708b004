// A sample's errors, LATENCY clocks after its outputs: 1, or 2 with DECISIONS, or 8 with BLIND.
// The last choice is combinational.
`default_nettype none
module adaline_lms_error #(
    parameter [8*7-1:0] FAMILY = "generic",
    parameter PARTS = 1,
    parameter DECISIONS = 0,
    parameter integer SYMBOLS = 0,
    parameter BLIND = 0,
    parameter THRESHOLD = 4096,
    parameter LATENCY = 1
) (
    input  wire                clk,
    input  wire [16*PARTS-1:0] outputs,
    input  wire [16*PARTS-1:0] inverted_targets,  // an iCE40's carry chain cannot invert an operand
    input  wire                decide,
    input  wire                blind,
    output wire [16*PARTS-1:0] errors,
    output wire                saturated
);
    wire [16*PARTS-1:0] modulus_errors;
    /* verilator lint_off UNUSED */
    wire [16*PARTS-1:0] limited;
    /* verilator lint_on UNUSED */
    wire [PARTS-1:0] clamps;
    wire by_modulus;
    adaline_delay #(1, LATENCY) blind_delay (clk, BLIND != 0 && blind, by_modulus);
    assign saturated = |clamps && !by_modulus;

    genvar part;
    generate
        for (part = 0; part < PARTS; part = part + 1) begin : parts
            wire [15:0] symbol, y, inverted;
            adaline_decision decision (SYMBOLS[2:0], part == 1, outputs[16*part+:16], limited[16*part+:16], symbol);
            adaline_delay #(32, DECISIONS) decided (
                clk, {outputs[16*part+:16], DECISIONS != 0 && decide ? ~symbol : inverted_targets[16*part+:16]}, {y, inverted}
            );

            wire [16:0] difference;
            adaline_delay #(17, LATENCY - DECISIONS) subtracted (clk, ~({inverted[15], inverted} + {y[15], y}), difference);
            assign clamps[part] = difference[16] != difference[15];
            assign errors[16*part+:16] = by_modulus ? modulus_errors[16*part+:16] :
                clamps[part] ? {difference[16], {15{!difference[16]}}} : difference[15:0];
        end

        if (BLIND != 0) begin : with_modulus
            adaline_lms_modulus #(FAMILY, PARTS, THRESHOLD) modulus (clk, limited, modulus_errors);
        end else begin : without_modulus
            assign modulus_errors = 0;
        end
    endgenerate
endmodule
`default_nettype wire
