// Sums COUNT terms from each of WORDS words exactly, and narrows the sum. After the last word's terms,
// the net takes $clog2(COUNT) + 2 clocks, and one more if there are several words. It then holds.
`default_nettype none
module adaline_lms_net #(
    parameter COUNT = 1,
    parameter WORDS = 1,
    parameter NET_SHIFT = 12,
    parameter BACK_TO_BACK = 1  // otherwise 3 clocks pass between sums, and a reset can begin each
) (
    input  wire                clk,
    input  wire [32*COUNT-1:0] terms,
    input  wire                valid,
    input  wire                last_word,
    output reg  [        15:0] net,
    output reg                 saturated  // with the net
);
    // The sum is made in two parts, so that no carry chain is long. The trees take 16 bits each. With
    // no tree to pass, a longer low part leaves fewer bits to delay.
    localparam LEVELS = $clog2(COUNT), LOW_BITS = COUNT == 1 ? 28 : 16;
    localparam TERM_BITS = 32 - LOW_BITS + LEVELS, HIGH_BITS = TERM_BITS + $clog2(WORDS), SIGN = HIGH_BITS + LOW_BITS - 1;

    wire [LOW_BITS-1:0] word_low;
    wire [TERM_BITS-1:0] word_high;
    genvar i;
    generate
        if (COUNT == 1) begin : alone
            assign {word_high, word_low} = terms;
        end else begin : trees
            wire [16*COUNT-1:0] lows, highs;
            for (i = 0; i < COUNT; i = i + 1) begin : halves
                assign {highs[16*i+:16], lows[16*i+:16]} = terms[32*i+:32];
            end
            wire [TERM_BITS-1:0] low_total, high_total;
            adaline_adder_tree #(COUNT, 0) low_tree (clk, lows, low_total);
            adaline_adder_tree #(COUNT, 1) high_tree (clk, highs, high_total);
            assign {word_high, word_low} = {high_total + (low_total >> 16), low_total[15:0]};
        end
    endgenerate

    wire word_valid, word_last;
    adaline_delay #(2, LEVELS) beside_trees (clk, {valid, last_word}, {word_valid, word_last});

    reg [TERM_BITS-1:0] high_term;
    reg ended = 0;
    always @(posedge clk) {high_term, ended} <= {word_high, word_valid && word_last};

    wire [SIGN:0] sum;
    wire sum_valid;
    generate
        if (WORDS == 1) begin : one_word
            reg [LOW_BITS-1:0] low;
            always @(posedge clk) low <= word_low;
            assign {sum, sum_valid} = {high_term, low, ended};
        end else begin : several_words
            // The high part runs a clock behind the low part.
            reg [LOW_BITS-1:0] low = 0;
            reg [HIGH_BITS-1:0] high = 0;
            reg carry, first = BACK_TO_BACK, first_q = 0, valid_q = 0, ended_q = 0;
            wire [HIGH_BITS-1:0] extended = {{HIGH_BITS - TERM_BITS{high_term[TERM_BITS-1]}}, high_term};
            wire [LOW_BITS:0] low_sum = {1'b0, low} + {1'b0, word_low};
            wire [HIGH_BITS-1:0] high_sum = high + extended + {{HIGH_BITS - 1{1'b0}}, carry};
            always @(posedge clk) begin
                carry <= low_sum[LOW_BITS];
                if (word_valid) {low, first} <= {first ? word_low : low_sum[LOW_BITS-1:0], BACK_TO_BACK && word_last};
                if (valid_q) high <= first_q ? extended : high_sum;
                if (!BACK_TO_BACK && ended_q) {low, high} <= 0;
                {first_q, valid_q, ended_q} <= {first, word_valid, ended};
            end
            adaline_delay #(LOW_BITS, BACK_TO_BACK) beside_high (clk, low, sum[LOW_BITS-1:0]);
            assign {sum[SIGN:LOW_BITS], sum_valid} = {high, ended_q};
        end
    endgenerate

    /* verilator lint_off UNUSED */
    wire [SIGN+1:0] twice = {sum, 1'b0};
    /* verilator lint_on UNUSED */
    wire too_high, at_top, too_low;
    adaline_lms_limits #(SIGN + 1 - NET_SHIFT) limits (sum[SIGN:NET_SHIFT], too_high, at_top, too_low);

    // This does the work of adaline_narrow in half the cells: the lower limit is the register's reset,
    // which leaves the upper one room in the adder's own LUTs.
    wire [15:0] rounded = sum[NET_SHIFT+:16] + {15'd0, twice[NET_SHIFT]};
    always @(posedge clk) begin
        if (sum_valid) net <= too_low ? 16'h8000 : {rounded[15] && !at_top, rounded[14:0] | {15{at_top}}};
        saturated <= too_high || too_low;
    end
endmodule
`default_nettype wire
