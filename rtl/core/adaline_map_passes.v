// Walks one pass of a map or ART over a run of rows, and adds up each row's products.
//
// A word's address is held for one, two or four clocks, and the word is acted on in the last.
//   1  Sums. Rows end at least two clocks apart, so one-word rows take two.
//   2  PULL. The first clock's read becomes the lanes' difference. The second's is not needed, and
//      gives way to the read with which the word before is added to.
//   4  The rest. SCALE multiplies by the last clock's read, and GATE waits for the lanes' adders.
`include "adaline_controls.vh"
`default_nettype none
module adaline_map_passes #(
    parameter LEVELS = 3,
    parameter WEIGHT_BITS = 8,
    parameter INPUT_BITS = 7,
    parameter DEEP = 0
) (
    input  wire                   clk,
    input  wire                   clear,
    input  wire [ INPUT_BITS-1:0] span,     // words in a row, less one
    // The pass, which holds until `busy` falls. Single rows may follow one another with no gap.
    /* verilator lint_off UNUSED */
    input  wire [`ADALINE_MAP_PASSES-1:0] pass,
    /* verilator lint_on UNUSED */
    input  wire                   valid,
    output wire                   ready,
    input  wire [WEIGHT_BITS-1:0] base,
    input  wire [WEIGHT_BITS-1:0] rows,
    output wire                   busy,
    // The operation, at stage 0.
    output reg                    acts = 0,
    output reg                    last_word,
    output reg                    last_row,
    output reg  [ INPUT_BITS-1:0] word,
    output reg  [WEIGHT_BITS-1:0] address,
    // The array's answer, and each row's sum.
    input  wire [    15+LEVELS:0] sum_high,
    input  wire [    15+LEVELS:0] sum_low,
    output wire                   summed,
    output reg  [           43:0] sum
);
    localparam SUM = 4 + 2 * DEEP + LEVELS;  // the stage at which the adder trees give a word's sum
    localparam SETTLING = 1 + 2 * DEEP;      // until the next pass would read what this one wrote
    localparam SUM_BITS = LEVELS + INPUT_BITS > 12 ? 44 : 32 + LEVELS + INPUT_BITS;

    reg running = 0, resting, summing = 0, one_word;
    reg [3:1] acts_in = 0;  // so many clocks
    reg [INPUT_BITS-1:0] last_but_one;
    reg [WEIGHT_BITS-1:0] rows_left;
    reg [SETTLING-1:0] recently_running = 0;

    wire sums = pass[`ADALINE_MAP_SQUARE] || pass[`ADALINE_MAP_DOT] || pass[`ADALINE_MAP_DISTANCE];
    wire takes_one = sums && !one_word, takes_four = !sums && !pass[`ADALINE_MAP_PULL];
    wire row_ends = acts && last_word, ends = row_ends && last_row;
    // After a gap of one clock, a pull's first read would be the one to give way.
    assign ready = resting || ends;
    wire begins = valid && ready, new_word = begins || (acts && !ends);
    assign busy = running || summing || |recently_running;

    // A difference takes a clock to form, so a distance's words are summed a clock later.
    reg [2:0] tag_s1 = 0, tag_aligned = 0;
    wire word_valid, word_last, word_final, last_summed;
    wire [2:0] tag = {acts && sums, row_ends && sums, ends && sums};
    adaline_delay #(3, SUM - 1) tag_delay (clk, tag_aligned, {word_valid, word_last, word_final});
    adaline_delay #(2, 2) sum_delay (clk, {word_last, word_final}, {summed, last_summed});

    wire [SUM_BITS-1:0] total;
    adaline_sum #(LEVELS, SUM_BITS) adder (clk, clear, word_valid, word_last, sum_high, sum_low, total);
    always @* begin
        sum = 0;
        sum[SUM_BITS-1:0] = total;
    end

    always @(posedge clk) begin
        {one_word, last_but_one} <= {span == 0, span - 1'b1};
        running <= begins || (running && !ends);
        resting <= !running && !begins;
        recently_running <= running ? {SETTLING{1'b1}} : recently_running >> 1;
        summing <= (running && sums) || (summing && !last_summed);
        acts <= (new_word && takes_one) || acts_in[1];
        acts_in <= {new_word && takes_four, acts_in[3], acts_in[2] || (new_word && !takes_one && !takes_four)};

        if (!running || row_ends) {word, last_word} <= {{INPUT_BITS{1'b0}}, one_word};
        else if (acts) {word, last_word} <= {word + 1'b1, word == last_but_one};
        if (ready) address <= base;
        else if (acts) address <= address + 1'b1;
        if (ready) rows_left <= rows;
        else if (row_ends) rows_left <= rows_left - 1'b1;
        last_row <= rows_left == 1;

        tag_s1 <= tag;
        tag_aligned <= pass[`ADALINE_MAP_DISTANCE] ? tag_s1 : tag;

        if (clear) {running, acts, acts_in, summing} <= 0;
    end
endmodule
`default_nettype wire
