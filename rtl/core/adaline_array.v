// The vector unit: LANES lanes, their RAMs, and the trees that add their products.
// With DEEP the inputs keep their stages, and the outputs come later, as noted.
`include "adaline_controls.vh"
`default_nettype none
module adaline_array #(
    parameter LANES = 8,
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
    input  wire                      clk,
    input  wire [   WEIGHT_BITS-1:0] weight_read_address,
    input  wire [      INPUT_BITS:0] x_read_address,
    // Input RAM writes.
    input  wire [      INPUT_BITS:0] x_write_address,
    input  wire [ 16*PORT_LANES-1:0] x_write_data,
    input  wire [     LANE_BITS-1:0] x_write_lane,
    input  wire [`ADALINE_X_CONTROLS-1:0] x_write_kind,
    input  wire                      clear_leaving,
    output reg  [              15:0] x_leaving,        // what the last shift pushed out of the top lane
    // Lane controls.
    input  wire [              15:0] scalar,
    input  wire [`ADALINE_LANE_CONTROLS-1:0] controls,
    input  wire [   WEIGHT_BITS-1:0] weight_write_address,
    input  wire [     LANE_BITS-1:0] select_lane,      // at s4
    input  wire                      select_every_lane,
    input  wire                      replace,          // the selected lanes' weights
    input  wire [              23:0] replacement,
    // Lane 0's multiplier, lent to the scalar unit at s2. Not with DEEP.
    input  wire                      lend,
    input  wire [              15:0] lend_operand,
    output wire [              31:0] lent_product,
    // At s4 + 2 DEEP + $clog2(LANES): the products sum to sum_high * 2^16 + sum_low.
    output wire [15+$clog2(LANES):0] sum_high,
    output wire [15+$clog2(LANES):0] sum_low,
    output reg  [              23:0] selected_addend,  // at s6 + 3 DEEP
    output reg                       any_clamped       // at s7 + 3 DEEP
);
    localparam SIZE = DEEP != 0 ? PORT_LANES : LANES, GROUPS = LANES / SIZE;

    // The register after the RAMs makes data a clock late, so all but the read addresses wait too.
    wire [INPUT_BITS:0] x_write_address_q;
    wire [16*PORT_LANES-1:0] x_write_data_q;
    wire [LANE_BITS-1:0] x_write_lane_q, select_lane_q;
    wire [`ADALINE_X_CONTROLS-1:0] x_write_kind_q;
    wire [15:0] scalar_q;
    wire [`ADALINE_LANE_CONTROLS-1:0] controls_q;
    wire [WEIGHT_BITS-1:0] weight_write_address_q;
    wire [23:0] replacement_q;
    wire shifting, select_every_lane_q, replace_q;
    adaline_delay #(INPUT_BITS + 1 + LANE_BITS + `ADALINE_X_CONTROLS, DEEP) x_write_stage (
        clk, {x_write_address, x_write_lane, x_write_kind},
        {x_write_address_q, x_write_lane_q, x_write_kind_q}
    );
    adaline_delay #(16 * PORT_LANES, DEEP) x_data_stage (clk, x_write_data, x_write_data_q);
    adaline_delay #(16 + `ADALINE_LANE_CONTROLS + WEIGHT_BITS, DEEP) control_stage (
        clk, {scalar, controls, weight_write_address}, {scalar_q, controls_q, weight_write_address_q}
    );
    adaline_delay #(LANE_BITS + 26, DEEP) select_stage (
        clk, {select_lane, select_every_lane, replace, replacement},
        {select_lane_q, select_every_lane_q, replace_q, replacement_q}
    );
    adaline_delay #(1, DEEP) shift_stage (clk, x_write_kind_q[`ADALINE_X_SHIFT], shifting);

    wire [16*LANES-1:0] products_high, products_low;

    genvar g;
    generate
        for (g = 0; g < GROUPS; g = g + 1) begin : groups
            wire [15:0] x_in, x_out;
            wire [24:0] report, report_so_far;
            if (g == 0) begin : first
                assign x_in = x_leaving;
                assign report_so_far = report;
            end else begin : later
                assign x_in = groups[g-1].x_out;
                assign report_so_far = groups[g-1].report_so_far | report;
            end

            adaline_lane_group #(
                .FIRST_LANE(g * SIZE), .SIZE(SIZE), .PORT_LANES(PORT_LANES), .LANE_BITS(LANE_BITS),
                .WEIGHT_BITS(WEIGHT_BITS), .INPUT_BITS(INPUT_BITS), .NETWORKS(NETWORKS), .DECAYS(DECAYS),
                .NARROWS(NARROWS), .MAPS(MAPS), .FAMILY(FAMILY), .DEEP(DEEP), .WEIGHT_FILE(WEIGHT_FILE)
            ) group (
                .clk(clk), .weight_read_address(weight_read_address), .x_read_address(x_read_address),
                .x_write_address(x_write_address_q), .x_write_data(x_write_data_q),
                .x_write_lane(x_write_lane_q), .x_write_kind(x_write_kind_q),
                .scalar(scalar_q), .controls(controls_q),
                .weight_write_address(weight_write_address_q), .select_lane(select_lane_q),
                .select_every_lane(select_every_lane_q), .replace(replace_q), .replacement(replacement_q),
                .lend(lend), .lend_operand(lend_operand), .x_from_below(x_in), .x_to_above(x_out),
                .products_high(products_high[16*SIZE*g+:16*SIZE]),
                .products_low(products_low[16*SIZE*g+:16*SIZE]),
                .selected_addend(report[24:1]), .any_clamped(report[0])
            );
        end
    endgenerate

    always @(posedge clk) begin
        {selected_addend, any_clamped} <= groups[GROUPS-1].report_so_far;
        if (clear_leaving) x_leaving <= 0;
        else if (shifting) x_leaving <= groups[GROUPS-1].x_out;
    end

    // Two narrow trees, because a 33-bit carry chain after a DSP barely makes 48 MHz on a UP5K.
    adaline_adder_tree #(LANES, 1) high_tree (clk, products_high, sum_high);
    adaline_adder_tree #(LANES, 0) low_tree (clk, products_low, sum_low);
    assign lent_product = {products_high[15:0], products_low[15:0]};
endmodule
`default_nettype wire
