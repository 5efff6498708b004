// The scalar unit's second half: from an error to a step.
//   output's error ----------------------------+-> x gain -> step
//   backward sum, or sloped error -> x slope --+
// Its multiplications borrow lane 0 for a clock, since a UP5K has no ninth DSP. With DEEP it has a
// multiplier of its own, which saves those clocks and a trip across the chip.
`include "adaline_registers.vh"
`default_nettype none
module adaline_stepper #(
    parameter INPUT_BITS = 7,
    parameter NETWORKS = 1,
    parameter [8*7-1:0] FAMILY = "generic",
    parameter DEEP = 0
) (
    input  wire                  clk,
    input  wire                  clear,
    input  wire [`ADALINE_SETTING_BITS-1:0] settings,
    input  wire                  sloped,
    input  wire [           7:0] gain_mantissa,
    input  wire [           5:0] gain_shift,
    // Slopes: see adaline_slopes.
    input  wire [           1:0] layer,
    input  wire                  layer_begins,
    input  wire                  hidden_slope,
    input  wire [           6:0] slope_code,
    // An output's error. If it is to be learned, `output_coming` is three clocks ahead of it.
    input  wire                  output_coming,
    input  wire                  output_tentative,  // these two follow `output_coming` by a clock
    input  wire                  output_outranked,
    input  wire                  output_valid,
    input  wire [          16:0] output_error,
    // The error of the governor or a vector filter instead, which needs only `output_coming`.
    input  wire                  given,
    input  wire [          15:0] given_error,
    // A hidden neuron's backward sum, which the array gives 6 + 3 DEEP clocks after the gather.
    input  wire                  gather,
    input  wire [          23:5] backward_sum,
    output reg                   gathers_in_flight, // they still need `layer`
    output wire                  busy,
    // Lane 0's multiplier.
    output wire                  lend_next,
    output wire                  lend_s1,
    output wire [          15:0] factor_s1,
    output wire                  lend_s2,
    input  wire [          30:0] lent_product,
    // The final error, which is also each multiplication's second operand.
    output wire                  error_soon,        // in two clocks
    output wire                  error_valid,
    output reg  [          15:0] error,
    output reg                   error_saturated,
    // The step, a clock after the rest: see adaline_step_queue.
    output wire                  step_coming,
    output wire                  step_is_zero,
    output wire                  step_tentative,
    output wire                  step_outranked,
    output wire                  step_saturated,
    output wire [          15:0] step
);
    // The stages of one multiplication.
    localparam RESERVE = 0;   // the sequencer is told to leave the next clock free
    localparam ISSUE = 1;     // that clock, the lanes' stage 0
    localparam CHOOSE = 2;    // the operands enter their registers
    localparam OPERAND = 3;
    localparam PRODUCT = 5;
    localparam ROUND = 7;     // adaline_step's last clock

    // Bit s is set while a multiplication of that kind is at stage s. One by the gain follows one by
    // the slope by three clocks: an odd number, so that those of gathers two clocks apart never meet.
    reg [PRODUCT:RESERVE] by_slope = 0;
    reg [ROUND:RESERVE] by_gain = 0;
    localparam GATHER_WAIT = 3 + 3 * DEEP;  // puts the backward sum at CHOOSE
    reg [GATHER_WAIT:1] gathers = 0;

    always @(posedge clk) begin
        gathers <= {gathers[GATHER_WAIT-1:1], gather};
        by_slope <= {by_slope[PRODUCT-1:RESERVE], gathers[GATHER_WAIT] || (output_coming && sloped)};
        by_gain <= {by_gain[ROUND-1:RESERVE], by_slope[CHOOSE] || (output_coming && !sloped)};
        gathers_in_flight <= gather || |gathers || by_slope[RESERVE];
    end

    assign busy = |gathers || |by_slope || |by_gain;
    assign lend_next = DEEP == 0 && (by_slope[RESERVE] || by_gain[RESERVE]);
    adaline_delay #(1, CHOOSE - RESERVE) lend_delay (clk, lend_next, lend_s1);
    adaline_delay #(1, OPERAND - CHOOSE) operand_delay (clk, lend_s1, lend_s2);
    assign {error_soon, error_valid, step_coming} = {by_gain[ISSUE], by_gain[OPERAND], by_gain[ROUND]};
    adaline_delay #(2, ROUND - RESERVE) rank_delay (
        clk, {output_tentative, output_outranked}, {step_tentative, step_outranked}
    );

    wire [15:0] slope;
    generate
        if (NETWORKS != 0) begin : networks
            reg [ISSUE:RESERVE] gathered = 0;
            always @(posedge clk) gathered <= {gathered[RESERVE], gathers[GATHER_WAIT]};
            adaline_slopes #(INPUT_BITS, DEEP) slopes (
                .clk(clk), .settings(settings), .layer(layer), .rewind(layer_begins), .store(hidden_slope),
                .code(slope_code), .fetch(gathered[ISSUE-DEEP]), .of_output(sloped && !gathered[ISSUE]),
                .slope(slope)
            );
        end else begin : single_layers
            assign slope = 0;
            wire unused = &{settings, layer, layer_begins, hidden_slope, slope_code};
        end
    endgenerate

    wire [30:0] product;
    reg [14:0] gain_factor;
    assign factor_s1 = by_gain[CHOOSE] ? {1'b0, gain_factor} : slope;

    wire takes = output_valid || by_slope[CHOOSE];
    wire [18:0] unclamped = output_valid || NETWORKS == 0 ? {{2{output_error[16]}}, output_error} : backward_sum;
    wire clamps = unclamped[17:15] != {3{unclamped[18]}};
    always @(posedge clk) begin
        gain_factor <= {gain_mantissa, 7'd0} >> gain_shift[2:0];
        if (clear) error <= 0;
        else if (by_slope[PRODUCT]) error <= product[27:12] + {15'd0, product[11]};
        else if (given && by_gain[CHOOSE]) error <= given_error;
        else if (takes) error <= clamps ? {unclamped[18], {15{!unclamped[18]}}} : unclamped[15:0];
        error_saturated <= takes && clamps;
    end

    generate
        if (DEEP != 0) begin : own_multiplier
            reg [15:0] factor;
            wire unused_sign;
            wire unused = &lent_product;
            always @(posedge clk) factor <= factor_s1;
            adaline_multiplier #(FAMILY) multiplier (clk, factor, error, {unused_sign, product});
        end else begin : borrowed_multiplier
            assign product = lent_product;
        end
    endgenerate

    wire saturating;
    adaline_step rounder (
        .clk(clk), .product(product), .shift_bytes(gain_shift[5:3]), .step(step[15:1]), .fine(step[0]),
        .saturating(saturating), .vanishing(step_is_zero)
    );
    assign step_saturated = step_coming && saturating;
endmodule
`default_nettype wire
