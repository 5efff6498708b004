// The scalar that the lanes take in each pass of a map or ART. It follows the pass by a clock, and a
// pull's follows its row's beginning by three.
`include "adaline_registers.vh"
`include "adaline_controls.vh"
`default_nettype none
module adaline_map_factor (
    input  wire         clk,
    /* verilator lint_off UNUSED */
    input  wire [`ADALINE_SETTING_BITS-1:0] settings,
    input  wire [`ADALINE_MAP_PASSES-1:0] pass,
    /* verilator lint_on UNUSED */
    input  wire         binary,       // ART1, which gates at zero
    input  wire         whole,        // a pull is all the way
    input  wire [43:14] square,       // of the row to be scaled
    output reg          nearly_unit,  // one more scaling is enough
    // The rows, at stage 0. `is_winner` describes the next.
    input  wire         row_begins,
    input  wire         is_winner,
    input  wire         row_ends,
    output reg  [ 15:0] factor_s1,
    output reg          row_updated = 0
);
    wire [6:0] own_shift = {1'b0, settings[`ADALINE_FIELD_RATE_SHIFT]};
    reg [6:0] others_shift;
    reg [3:0] shift;
    reg [15:0] inverse_rate;
    reg vanishes, too_long, pulled = 0;

    wire [6:0] next_shift = is_winner ? own_shift : others_shift;
    wire [14:0] rate = {settings[`ADALINE_FIELD_RATE], 7'd0} >> shift;
    // 16383 less the square, which is its inverse in the low bits.
    wire [15:0] growth = too_long ? 16'hc000 : {{2{square[28]}}, ~square[27:14]};
    wire [13:0] noise_floor = binary ? 14'd0 : settings[`ADALINE_FIELD_NOISE_FLOOR];

    always @(posedge clk) begin
        others_shift <= own_shift + {4'd0, settings[`ADALINE_FIELD_NEIGHBOUR_SHIFT]};
        if (row_begins) {vanishes, shift} <= {next_shift > 15 || whole, next_shift[3:0]};
        inverse_rate <= ~{whole, vanishes ? 15'd0 : rate};

        too_long <= square[43:29] != 0;
        nearly_unit <= growth[15:7] == {9{growth[15]}};

        // A gate's factor takes NOISE_FLOOR + 1 from each top, and a distance's ones choose the lanes'
        // difference: see adaline_lane.
        if (pass[`ADALINE_MAP_PULL]) factor_s1 <= inverse_rate + 1'b1;
        else if (pass[`ADALINE_MAP_SCALE]) factor_s1 <= growth;
        else if (pass[`ADALINE_MAP_GATE]) factor_s1 <= {1'b1, ~noise_floor, 1'b0};
        else factor_s1 <= {pass[`ADALINE_MAP_DISTANCE], {15{pass[`ADALINE_MAP_DISTANCE] || pass[`ADALINE_MAP_LOAD]}}};

        // A pull's factor is negative unless it is zero.
        pulled <= row_ends && pass[`ADALINE_MAP_PULL];
        row_updated <= pulled && factor_s1[15];
    end
endmodule
`default_nettype wire
