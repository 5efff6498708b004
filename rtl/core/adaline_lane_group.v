// Neighbouring lanes with their slice of the weight RAM and the input RAM.
// With DEEP, the group has its own copy of every control, and registers on both sides of its RAMs.
`include "adaline_controls.vh"
`default_nettype none
module adaline_lane_group #(
    parameter FIRST_LANE = 0,
    parameter SIZE = 8,
    parameter PORT_LANES = 1,
    parameter LANE_BITS = 3,
    parameter WEIGHT_BITS = 8,
    parameter INPUT_BITS = 7,
    parameter NETWORKS = 1,
    parameter DECAYS = 1,
    parameter NARROWS = 1,
    parameter MAPS = 1,
    parameter [8*7-1:0] FAMILY = "generic",
    parameter DEEP = 0,
    parameter WEIGHT_FILE = ""
) (
    input  wire                     clk,
    input  wire [  WEIGHT_BITS-1:0] weight_read_address,
    input  wire [     INPUT_BITS:0] x_read_address,
    // These are as in adaline_array, and DEEP clocks later.
    input  wire [     INPUT_BITS:0] x_write_address,
    input  wire [16*PORT_LANES-1:0] x_write_data,
    input  wire [    LANE_BITS-1:0] x_write_lane,
    input  wire [`ADALINE_X_CONTROLS-1:0] x_write_kind,
    input  wire [             15:0] scalar,
    input  wire [`ADALINE_LANE_CONTROLS-1:0] controls,
    input  wire [  WEIGHT_BITS-1:0] weight_write_address,
    input  wire [    LANE_BITS-1:0] select_lane,
    input  wire                     select_every_lane,
    input  wire                     replace,
    input  wire [             23:0] replacement,
    input  wire                     lend,
    input  wire [             15:0] lend_operand,
    input  wire [             15:0] x_from_below,
    output wire [             15:0] x_to_above,
    output wire [      16*SIZE-1:0] products_high,
    output wire [      16*SIZE-1:0] products_low,
    output wire [             23:0] selected_addend,
    output wire                     any_clamped
);
    wire [WEIGHT_BITS-1:0] w_read_at, w_write_at, w_store_at;
    wire [INPUT_BITS:0] x_read_at, x_write_at;
    wire [16*PORT_LANES-1:0] x_data;
    wire [15:0] local_scalar;
    wire [23:0] local_replacement;
    wire [`ADALINE_LANE_CONTROLS-1:0] control;
    wire w_write = control[`ADALINE_LANE_WRITE];
    wire w_store, shift, replacing;

    adaline_fanout #(WEIGHT_BITS, DEEP) w_read_copy (clk, weight_read_address, w_read_at);
    adaline_fanout #(WEIGHT_BITS, DEEP) w_write_copy (clk, weight_write_address, w_write_at);
    adaline_fanout #(INPUT_BITS + 1, DEEP) x_read_copy (clk, x_read_address, x_read_at);
    adaline_fanout #(INPUT_BITS + 1, DEEP) x_write_copy (clk, x_write_address, x_write_at);
    adaline_fanout #(16 * PORT_LANES, DEEP) x_data_copy (clk, x_write_data, x_data);
    adaline_fanout #(16, DEEP) scalar_copy (clk, scalar, local_scalar);
    adaline_fanout #(24, DEEP) replacement_copy (clk, replacement, local_replacement);
    adaline_fanout #(`ADALINE_LANE_CONTROLS + 2, DEEP) control_copy (
        clk, {controls, x_write_kind[`ADALINE_X_SHIFT], replace}, {control, shift, replacing}
    );

    wire [24*SIZE-1:0] weights, results, stored_results;
    wire [16*SIZE-1:0] xs, new_xs;
    wire [SIZE-1:0] x_write, clamped;

    adaline_fanout #(WEIGHT_BITS + 1, DEEP) store_stage (clk, {w_write, w_write_at}, {w_store, w_store_at});
    adaline_delay #(24 * SIZE, DEEP) result_stage (clk, results, stored_results);
    adaline_ram #(
        .ADDRESS_BITS(WEIGHT_BITS), .PART_BITS(24 * SIZE), .OUTPUT_REGISTER(DEEP),
        .INIT_WORD({SIZE{24'd128}}), .INIT_FILE(WEIGHT_FILE)
    ) weight_ram (clk, w_store, w_store_at, stored_results, 1'b1, w_read_at, weights);
    adaline_ram #(
        .ADDRESS_BITS(INPUT_BITS + 1), .PART_BITS(16), .PARTS(SIZE), .OUTPUT_REGISTER(DEEP)
    ) input_ram (clk, x_write, x_write_at, new_xs, 1'b1, x_read_at, xs);

    genvar i;
    generate
        for (i = 0; i < SIZE; i = i + 1) begin : lanes
            localparam LANE = FIRST_LANE + i, BEAT_START = LANE - LANE % PORT_LANES;

            wire writes = x_write_kind[`ADALINE_X_EVERY_LANE] ||
                (x_write_kind[`ADALINE_X_ONE_BEAT] && x_write_lane == BEAT_START[LANE_BITS-1:0]) ||
                (x_write_kind[`ADALINE_X_ONE_LANE] && x_write_lane == LANE[LANE_BITS-1:0]);
            wire written;
            adaline_delay #(1, DEEP) write_stage (clk, writes, written);

            // ART's gate writes zeros, but only where the lane finds its weight too small.
            wire [15:0] top = weights[24*i+8+:16];
            wire small_weight;
            assign x_write[i] = written && (MAPS == 0 || !control[`ADALINE_LANE_GATE] || small_weight);

            wire chosen_next = select_every_lane || select_lane == LANE[LANE_BITS-1:0];
            wire chosen;
            adaline_delay #(1, 1 + DEEP) select_stage (clk, chosen_next, chosen);

            wire [15:0] x = xs[16*i+:16];
            wire [15:0] below;
            wire [23:0] addend, selected_so_far;
            assign new_xs[16*i+:16] = MAPS != 0 && control[`ADALINE_LANE_STORE] ? top :
                shift ? below : x_data[16*(LANE%PORT_LANES)+:16];
            if (i == 0) begin : first
                assign below = x_from_below;
                assign selected_so_far = addend & {24{chosen}};
            end else begin : later
                assign below = lanes[i-1].x;
                assign selected_so_far = lanes[i-1].selected_so_far | addend & {24{chosen}};
            end

            adaline_lane #(FAMILY, NETWORKS, DECAYS, NARROWS, MAPS) lane (
                .clk(clk), .weight(weights[24*i+:24]), .x_s2(LANE == 0 && lend ? lend_operand : x),
                .scalar_s2(local_scalar), .use_scalar_s2(control[`ADALINE_LANE_USE_SCALAR]),
                .use_weight_s2(control[`ADALINE_LANE_USE_WEIGHT]),
                .product_s4({products_high[16*i+:16], products_low[16*i+:16]}),
                .fine_s4(control[`ADALINE_LANE_FINE]), .add_nothing_s4(control[`ADALINE_LANE_ADD_NOTHING]),
                .load_s4(control[`ADALINE_LANE_LOAD]), .begin_sum_s4(control[`ADALINE_LANE_BEGIN_SUM]),
                .carry_sum_s4(control[`ADALINE_LANE_CARRY_SUM]), .addend_s5(addend),
                .use_difference(control[`ADALINE_LANE_USE_DIFFERENCE]), .begin_row(control[`ADALINE_LANE_BEGIN_ROW]),
                .comparing(control[`ADALINE_LANE_GATE]), .negative_s6(small_weight),
                .narrow_s6(control[`ADALINE_LANE_NARROW]),
                .replace_s6(replacing && chosen), .replacement(local_replacement),
                .result_s6(results[24*i+:24]), .clamped_s6(clamped[i])
            );
        end
    endgenerate

    assign x_to_above = lanes[SIZE-1].x;
    adaline_delay #(25, DEEP) report_stage (
        clk, {lanes[SIZE-1].selected_so_far, |clamped}, {selected_addend, any_clamped}
    );
endmodule
`default_nettype wire
