// One lane: a multiplier, and the saturating adder that updates a weight or sums a backward error.
// Suffixes give each signal's stage; see adaline_lane_control.
`default_nettype none
module adaline_lane #(
    parameter [8*7-1:0] FAMILY = "generic",
    parameter NETWORKS = 1,
    parameter DECAYS = 1,
    parameter NARROWS = 1,
    parameter MAPS = 1
) (
    input  wire        clk,
    input  wire [23:0] weight,          // at s2 for multiplying, at s4 for updating
    input  wire [15:0] x_s2,
    input  wire [15:0] scalar_s2,
    input  wire        use_scalar_s2,   // in place of the weight
    input  wire        use_weight_s2,   // in place of x
    input  wire        use_difference,  // the weight less x, from the clock before, in place of either
    input  wire        comparing,       // that is 2^14 instead, so that the adder adds 128 times the scalar
    output wire [31:0] product_s4,
    input  wire        fine_s4,         // drop 15 bits of the product instead of 7
    input  wire        add_nothing_s4,
    input  wire        load_s4,         // take a new addend: the weight, unless one of the next three
    input  wire        begin_row,       // a weight of zero
    input  wire        begin_sum_s4,
    input  wire        carry_sum_s4,    // the result of the operation two stages ahead
    output reg  [23:0] addend_s5,
    input  wire        narrow_s6,       // clamp to 23 bits
    input  wire        replace_s6,
    input  wire [23:0] replacement,
    output wire [23:0] result_s6,
    output wire        negative_s6,
    output wire        clamped_s6
);
    localparam [23:0] HALF_OF_BACKWARD_SUM_LSB = 16, ZERO_WEIGHT = 128;

    // With maps, a scalar that is not in use is all zeros for the weight or all ones for the difference.
    // Each bit of that operand is then still one LUT.
    wire [15:0] top = weight[23:8];
    wire [15:0] second = (DECAYS != 0 || MAPS != 0) && use_weight_s2 ? top : x_s2;
    reg [15:0] difference = 0;
    always @(posedge clk) difference <= comparing ? 16'h4000 : top - second;
    adaline_multiplier #(FAMILY) multiplier (
        clk, use_scalar_s2 ? scalar_s2 : MAPS != 0 ? scalar_s2 & difference | ~scalar_s2 & top : top,
        MAPS != 0 && use_difference ? difference : second, product_s4
    );

    reg [24:0] change_s5, sum_s6;
    reg        round_s5;
    always @(posedge clk) begin
        if (add_nothing_s4) {change_s5, round_s5} <= 0;
        else if (fine_s4) {change_s5, round_s5} <= {{8{product_s4[31]}}, product_s4[31:14]};
        else {change_s5, round_s5} <= product_s4[31:6];

        if (load_s4) begin
            if (NETWORKS != 0 && begin_sum_s4) addend_s5 <= HALF_OF_BACKWARD_SUM_LSB;
            else if (MAPS != 0 && begin_row) addend_s5 <= ZERO_WEIGHT;
            else addend_s5 <= NETWORKS != 0 && carry_sum_s4 ? result_s6 : weight;
        end

        sum_s6 <= {addend_s5[23], addend_s5} + change_s5 + {24'd0, round_s5};
    end

    assign negative_s6 = sum_s6[24];
    wire narrow = NARROWS != 0 && narrow_s6;
    assign clamped_s6 = sum_s6[24] != sum_s6[23] || (narrow && sum_s6[24] != sum_s6[22]);
    adaline_lane_result #(NARROWS) choose (
        .narrow(narrow), .limit(clamped_s6 && !replace_s6), .other(replace_s6 || (clamped_s6 && sum_s6[24])),
        .sum(sum_s6[23:0]), .replacement(replacement), .result(result_s6)
    );
endmodule
`default_nettype wire
