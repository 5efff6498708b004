// Turns each operation into the array's controls, stage by stage:
//   s0 issue; s1 RAM addresses; s2 operands; s3 multiply; s4 product; s5 add; s6 write.
//
//   operation  multiplies       adds the product to
//   dot        weight x input   the adder trees
//   back       weight x error   the lane's running sum
//   update     step x input     the weight
//   decay      -DECAY x weight  the weight
//
// An update needs its weight only at s4, so it reads at s3. That saves two registers a weight bit,
// and costs two idle clocks between an update and the next multiplication by a weight.
`include "adaline_controls.vh"
`default_nettype none
module adaline_lane_control #(
    parameter LANE_BITS = 3,
    parameter WEIGHT_BITS = 8,
    parameter INPUT_BITS = 7,
    parameter DEEP = 0,
    parameter EARLY_WORDS = 3,  // the next sample could read these before their update is in the RAM
    parameter COPIES = 1,
    parameter MAPS = 1
) (
    input  wire                   clk,
    // The sequencer's operation, at s0.
    input  wire                   back,
    input  wire                   gather,
    input  wire                   update,
    input  wire                   decay,
    input  wire                   first_row,
    input  wire                   first_word,
    input  wire                   last_word,
    input  wire [WEIGHT_BITS-1:0] weight_address,
    input  wire [ INPUT_BITS-1:0] span,
    input  wire                   narrow,        // from an update's start until it has left the lanes
    input  wire                   hold_start,
    output reg                    ports_busy,    // a sample may not start yet
    output wire                   busy,
    // What is multiplied in place of a weight, at s1: a step with its position, or a factor.
    input  wire [           15:0] step_s1,
    input  wire [WEIGHT_BITS-1:0] step_address_s1,
    input  wire                   step_early_s1, // its row is short, and begins in those words
    input  wire [            9:0] decay_amount,
    input  wire                   halving,       // the decay is by a half instead
    input  wire                   copying,       // or by nothing, and is written to the other of two rows
    input  wire                   from_second,
    input  wire                   lend_s1,
    input  wire [           15:0] factor_s1,
    // A map's or ART's pass. Those that change weights are issued as decays, with this factor.
    input  wire                   mapping,
    /* verilator lint_off UNUSED */
    input  wire [`ADALINE_MAP_PASSES-1:0] map_pass,
    /* verilator lint_on UNUSED */
    input  wire [           15:0] map_factor_s1,
    // The bus, which has the array to itself: it loads a word, and stores it again if writing.
    input  wire                   bus_active,
    input  wire                   bus_load,
    input  wire                   bus_write,
    input  wire [WEIGHT_BITS-1:0] bus_word,
    input  wire [  LANE_BITS-1:0] bus_lane,
    // The array.
    output reg  [WEIGHT_BITS-1:0] weight_read_address,
    output wire [WEIGHT_BITS-1:0] weight_write_address,
    output reg  [           15:0] scalar_s2,
    output reg  [`ADALINE_LANE_CONTROLS-1:0] controls = 0,
    output wire [  LANE_BITS-1:0] select_lane,
    input  wire                   any_clamped,
    output reg                    row_clamped
);
    localparam ADDRESS = 1, OPERANDS = 2, MULTIPLY = 3, PRODUCT = 4, ADD = 5;
    localparam CLAMP_KNOWN = 7 + 3 * DEEP;

    // Bit s is set while such an operation is at stage s.
    reg [CLAMP_KNOWN:1] rewriting = 0;
    reg [MULTIPLY:1] updating = 0;
    reg [ADD:1] backing = 0, loading = 0;
    reg [PRODUCT:1] gathering = 0;
    reg [EARLY_WORDS:OPERANDS] early_rows = 0;
    wire decaying_s1 = rewriting[ADDRESS] && !updating[ADDRESS];

    wire first_row_s3, first_word_s1, last_word_s1, last_word_late, fine_s3;
    adaline_delay #(1, MULTIPLY) first_row_delay (clk, first_row, first_row_s3);
    adaline_delay #(2, ADDRESS) word_delay (clk, {first_word, last_word}, {first_word_s1, last_word_s1});
    adaline_delay #(1, CLAMP_KNOWN - ADDRESS) last_word_delay (clk, last_word_s1, last_word_late);
    adaline_delay #(1, MULTIPLY - ADDRESS) fine_delay (clk, step_s1[0], fine_s3);

    // The rows are span + 1 words apart, and ~span is the negative of that.
    reg [WEIGHT_BITS-1:0] to_other_row;
    wire [WEIGHT_BITS-1:0] wide_span = {{WEIGHT_BITS - INPUT_BITS{1'b0}}, span};
    wire [WEIGHT_BITS-1:0] address_s4;
    always @(posedge clk) to_other_row <= !copying ? 0 : from_second ? ~wide_span : wide_span + 1'b1;
    wire [WEIGHT_BITS-1:0] destination_s4 = COPIES != 0 ? address_s4 + to_other_row : address_s4;
    adaline_delay #(WEIGHT_BITS, 1) read_delay (clk, weight_read_address, address_s4);
    adaline_delay #(WEIGHT_BITS, 2) write_delay (clk, destination_s4, weight_write_address);

    wire [WEIGHT_BITS-1:0] address_s0 = bus_active ? bus_word : weight_address;
    reg [WEIGHT_BITS-1:0] address_s1, address_s2;
    reg [LANE_BITS-1:0] gather_lane = 0;
    reg [10:0] minus_decay;
    reg clamped_so_far = 0;

    wire early_row_s1 = decaying_s1 || (updating[ADDRESS] && last_word_s1 && step_early_s1);
    wire gating = map_pass[`ADALINE_MAP_GATE];  // adds to the weight in every clock, and keeps only the sign
    wire begins_sum_s3 = backing[MULTIPLY] && first_row_s3;

    always @(posedge clk) begin
        rewriting <= {rewriting[CLAMP_KNOWN-1:1], update || decay};
        updating <= {updating[MULTIPLY-1:1], update};
        loading <= {loading[ADD-1:1], update || decay || bus_load};
        backing <= {backing[ADD-1:1], back};
        gathering <= {gathering[PRODUCT-1:1], gather};

        address_s1 <= address_s0;
        if (updating[ADDRESS]) address_s2 <= first_word_s1 ? step_address_s1 : address_s2 + 1'b1;
        else if (loading[ADDRESS]) address_s2 <= address_s1;
        weight_read_address <= loading[OPERANDS] ? address_s2 : address_s0;

        minus_decay <= halving || copying ? 11'd0 : -{1'b0, decay_amount};
        if (mapping) scalar_s2 <= map_factor_s1;
        else if (lend_s1) scalar_s2 <= factor_s1;
        else if (MAPS != 0 && !rewriting[ADDRESS]) scalar_s2 <= 0;  // see adaline_lane
        else if (decaying_s1) scalar_s2 <= {{5{minus_decay[10]}}, minus_decay} | {{2{halving}}, 14'd0};
        else scalar_s2 <= {step_s1[15], step_s1[15:1]};

        controls[`ADALINE_LANE_USE_SCALAR] <= rewriting[ADDRESS] || lend_s1 || gating;
        controls[`ADALINE_LANE_USE_WEIGHT] <= (decaying_s1 && !map_pass[`ADALINE_MAP_LOAD]) || map_pass[`ADALINE_MAP_SQUARE];
        controls[`ADALINE_LANE_FINE] <= fine_s3 && updating[MULTIPLY];
        controls[`ADALINE_LANE_ADD_NOTHING] <= bus_active;
        controls[`ADALINE_LANE_LOAD] <= loading[MULTIPLY] || begins_sum_s3 || backing[ADD] || gating;
        controls[`ADALINE_LANE_BEGIN_SUM] <= begins_sum_s3;
        controls[`ADALINE_LANE_CARRY_SUM] <= backing[ADD];
        controls[`ADALINE_LANE_NARROW] <= narrow;
        controls[`ADALINE_LANE_USE_DIFFERENCE] <= map_pass[`ADALINE_MAP_DISTANCE] || map_pass[`ADALINE_MAP_PULL] || gating;
        controls[`ADALINE_LANE_BEGIN_ROW] <= map_pass[`ADALINE_MAP_LOAD];
        controls[`ADALINE_LANE_GATE] <= gating;
        controls[`ADALINE_LANE_STORE] <= map_pass[`ADALINE_MAP_STORE];
        controls[`ADALINE_LANE_WRITE] <= rewriting[ADD] || (loading[ADD] && bus_write && bus_active);

        if (backing[PRODUCT]) gather_lane <= 0;
        else if (gathering[PRODUCT]) gather_lane <= gather_lane + 1'b1;

        early_rows <= {early_rows[EARLY_WORDS-1:OPERANDS], early_row_s1};
        ports_busy <= early_row_s1 || |early_rows || hold_start;

        row_clamped <= rewriting[CLAMP_KNOWN] && last_word_late && (clamped_so_far || any_clamped);
        if (!busy) clamped_so_far <= 0;
        else if (rewriting[CLAMP_KNOWN]) clamped_so_far <= !last_word_late && (clamped_so_far || any_clamped);
    end

    assign select_lane = bus_active ? bus_lane : gather_lane;
    assign busy = |rewriting;
endmodule
`default_nettype wire
