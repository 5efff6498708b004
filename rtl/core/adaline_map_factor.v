// The scalar that the lanes take in each pass of a map or ART.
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
    wire [5:0] rate_shift = settings[`ADALINE_FIELD_RATE_SHIFT];
    reg [14:0] own_rate, others_rate;
    reg [15:0] minus_own_rate, minus_others_rate, pull, growth;
    reg pulled = 0, winning, whole_q;

    always @(posedge clk) begin
        own_rate <= rate_shift > 15 ? 15'd0 : {settings[`ADALINE_FIELD_RATE], 7'd0} >> rate_shift[3:0];
        others_rate <= own_rate >> settings[`ADALINE_FIELD_NEIGHBOUR_SHIFT];
        {minus_own_rate, minus_others_rate} <= {-{1'b0, own_rate}, -{1'b0, others_rate}};

        // 16383 less the square, which is its inverse in the low bits.
        growth <= square[43:29] != 0 ? 16'hc000 : {{2{square[28]}}, ~square[27:14]};
        nearly_unit <= growth[15:7] == {9{growth[15]}};

        whole_q <= whole;
        if (row_begins) winning <= is_winner;
        factor_s1 <= {16{pass[`ADALINE_MAP_PULL]}} & pull | {16{pass[`ADALINE_MAP_SCALE]}} & growth |
            {1'b0, {15{pass[`ADALINE_MAP_LOAD]}}} |
            {2'b00, {14{pass[`ADALINE_MAP_GATE] && !binary}} & settings[`ADALINE_FIELD_NOISE_FLOOR]};

        // A pull's factor is negative unless it is zero.
        pulled <= row_ends && pass[`ADALINE_MAP_PULL];
        row_updated <= pulled && factor_s1[15];
    end
    always @* pull = whole_q ? 16'h8000 : winning ? minus_own_rate : minus_others_rate;
endmodule
`default_nettype wire
