// Finds the first of a run of units with the least key, and where it lies on the map. A unit's address
// is that of its line plus its offset in the line. Keys come at least two clocks apart.
`default_nettype none
module adaline_map_search #(
    parameter WEIGHT_BITS = 8
) (
    input  wire                   clk,
    input  wire                   restart,
    input  wire [WEIGHT_BITS-1:0] stride,         // words in a row
    input  wire [WEIGHT_BITS-1:0] columns,
    // The keys. One that comes without `ranks` is held and compared, but is no unit's.
    input  wire                   valid,
    input  wire [           43:0] new_key,
    input  wire                   ranks,
    output wire                   busy,
    output reg  [           43:0] key,
    output reg                    key_is_zero,
    output wire                   key_is_better,
    output wire                   improves,
    // The unit whose key is next.
    output reg  [WEIGHT_BITS-1:0] unit,
    output reg  [WEIGHT_BITS-1:0] address,
    // The winner so far.
    input  wire                   shifts_best,    // up two places, which uses its key up
    output wire [            1:0] best_digits,
    output reg                    best_is_zero,
    output reg  [WEIGHT_BITS-1:0] winner,
    output reg  [WEIGHT_BITS-1:0] winner_line,
    output reg  [WEIGHT_BITS-1:0] winner_offset,
    // The map's extent, once every unit has been seen.
    output reg  [WEIGHT_BITS-1:0] pitch,          // words in a line
    output reg  [WEIGHT_BITS-1:0] last_line,
    output reg  [WEIGHT_BITS-1:0] last_offset
);
    reg comparing = 0, compared = 0, ranked = 0;
    reg high_greater, high_equal, low_less;  // halves, so that no carry chain is long
    reg [WEIGHT_BITS-1:0] column, line, offset;
    reg line_ends;

    // Kept inverted, so that a comparison is a bare carry chain: it carries if the key is the greater.
    reg [43:0] inverse_best = 0;
    assign best_digits = ~inverse_best[43:42];
    /* verilator lint_off UNUSED */
    wire [22:0] high_above = key[43:22] + {1'b0, inverse_best[43:22]};
    wire [22:0] low_reaches = key[21:0] + {1'b0, inverse_best[21:0]} + 1'b1;
    /* verilator lint_on UNUSED */

    assign busy = comparing || compared;
    assign key_is_better = high_equal ? low_less : !high_greater;
    assign improves = ranked && key_is_better;
    wire [WEIGHT_BITS-1:0] next_address = address + stride, next_offset = offset + stride;

    always @(posedge clk) begin
        {comparing, compared, ranked} <= {valid, comparing, comparing && ranks};
        if (valid) key <= new_key;
        key_is_zero <= key == 0;
        high_greater <= high_above[22];
        high_equal <= key[43:22] == ~inverse_best[43:22];
        low_less <= !low_reaches[22];
        if (shifts_best) inverse_best <= inverse_best << 2;
        if (improves) begin
            {inverse_best, best_is_zero} <= {~key, key_is_zero};
            {winner, winner_line, winner_offset} <= {unit, line, offset};
        end

        line_ends <= column == columns;
        if (ranked) begin
            {unit, address} <= {unit + 1'b1, next_address};
            column <= line_ends ? 1 : column + 1'b1;
            offset <= line_ends ? 0 : next_offset;
            if (line_ends) line <= next_address;
            {pitch, last_line, last_offset} <= {next_offset, line, offset};
        end

        if (restart) begin
            {unit, address, line, offset, winner} <= 0;
            column <= 1;
            inverse_best[43] <= 0;  // which is above 8,191 squares of 2^30
        end
    end
endmodule
`default_nettype wire
