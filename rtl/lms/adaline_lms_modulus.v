// The constant-modulus error, 8 clocks after the outputs, on two multipliers for each part.
// It is combinational from the last of them.
`default_nettype none
module adaline_lms_modulus #(
    parameter [8*7-1:0] FAMILY = "generic",
    parameter PARTS = 1,
    parameter integer THRESHOLD = 4096
) (
    input  wire                clk,
    input  wire [16*PARTS-1:0] limited,  // each output, clamped to 14 bits
    output wire [16*PARTS-1:0] errors
);
    // Suffixes give the clocks since the outputs. Products have 24 fraction bits, and the rest 12.
    reg [16*PARTS-1:0] limited_s1;
    wire [16*PARTS-1:0] limited_s6;
    always @(posedge clk) limited_s1 <= limited;
    adaline_delay #(16 * PARTS, 5) beside_power (clk, limited_s1, limited_s6);

    /* verilator lint_off UNUSED */
    wire [63:0] squares_s3;
    wire [32*PARTS-1:0] products_s8;
    // The lowest bit of each sum only brings a rounding in, as its carry.
    reg [16:0] power_s4;
    reg [17:0] shortfall_s5;
    /* verilator lint_on UNUSED */
    reg half_s4;
    always @(posedge clk) begin
        power_s4 <= {1'b0, squares_s3[11+:16]} + {1'b0, squares_s3[44+:15], 1'b1};
        half_s4 <= squares_s3[43];
        shortfall_s5 <= {THRESHOLD[16:0], 1'b0} - {1'b0, power_s4[16:1], half_s4};
    end

    wire negative = shortfall_s5[17], clamps = shortfall_s5[16:14] != {3{negative}};
    reg [15:0] factor_s6;
    always @(posedge clk) factor_s6 <= {{3{negative}}, clamps ? {13{!negative}} : shortfall_s5[13:1]};

    genvar part;
    generate
        for (part = 0; part < PARTS; part = part + 1) begin : parts
            wire [15:0] c = limited_s1[16*part+:16];
            adaline_multiplier #(FAMILY) square (clk, c, c, squares_s3[32*part+:32]);
            adaline_multiplier #(FAMILY) scale (clk, limited_s6[16*part+:16], factor_s6, products_s8[32*part+:32]);
            assign errors[16*part+:16] = products_s8[32*part+12+:16] + {15'd0, products_s8[32*part+11]};
        end
        if (PARTS == 1) begin : no_imaginary_part
            assign squares_s3[63:32] = 0;
        end
    endgenerate
endmodule
`default_nettype wire
