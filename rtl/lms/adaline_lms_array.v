// The lines, the weights and the lanes: everything that a pass goes through.
// Stages count from the sequencer's signals. An update's operands come at LATE_STAGE, and a dot product's
// at DOT_STAGE. Unless the lanes are SHARED, that is just as the update reaches the same weights.
`default_nettype none
module adaline_lms_array #(
    parameter [8*7-1:0] FAMILY = "generic",
    parameter TAPS = 1,
    parameter PARTS = 1,
    parameter LANES = 1,
    parameter WORDS = 1,
    parameter BEATS = 1,
    parameter SHARED = 1,
    parameter LATE = 0,  // updates are late, and so have a line of their own
    parameter LATE_STAGE = 0,
    parameter DOT_STAGE = 0,
    parameter NET_SHIFT = 12,
    parameter [24*PARTS*TAPS-1:0] START_TAPS = 0
) (
    input  wire                      clk,
    // A clock before the pass, if the lanes are SHARED; otherwise as it starts.
    input  wire                      enter,
    input  wire [      16*PARTS-1:0] sample,
    /* verilator lint_off UNUSED */
    input  wire [      16*PARTS-1:0] late_sample,
    /* verilator lint_on UNUSED */
    // The pass.
    input  wire                      dot,
    input  wire                      update,
    input  wire                      clear,
    input  wire                      last_word,
    input  wire [               1:0] beat,
    input  wire                      last_beat,
    // From the clock after `enter`.
    input  wire                      steps_due,
    input  wire [      16*PARTS-1:0] steps,
    output wire [24*PARTS*LANES-1:0] results,
    output wire [      16*PARTS-1:0] outputs,
    output wire [         PARTS-1:0] output_saturated,
    output wire [         LANES-1:0] weight_saturated
);
    localparam TAP_BITS = 16 * (2 * PARTS - 1), STRIDE = PARTS * LANES, WORD_BITS = 24 * STRIDE;
    localparam EARLY = SHARED ? 0 : 1, ADDING_STAGE = 2 + PARTS;
    /* verilator lint_off WIDTH */
    localparam [WORD_BITS*WORDS-1:0] PADDED = START_TAPS;
    localparam [WORD_BITS*(WORDS > 1 ? WORDS - 1 : 1)-1:0] ALL_BUT_LAST_WORD = PADDED;
    /* verilator lint_on WIDTH */

    wire [TAP_BITS*LANES-1:0] x, late_x;
    wire [16*PARTS-1:0] dot_sample;
    wire dot_load, dot_advance, dot_last, dot_clear;
    adaline_delay #(1 + 16 * PARTS, DOT_STAGE - EARLY) to_dot_load (clk, {enter, sample}, {dot_load, dot_sample});
    adaline_delay #(3, DOT_STAGE) to_dot_stage (
        clk, {last_beat && (dot || clear || (!LATE && update)), last_word, clear}, {dot_advance, dot_last, dot_clear}
    );
    adaline_lms_line #(TAPS, PARTS, LANES, WORDS) line (
        .clk(clk), .load(dot_load), .sample(dot_sample), .advance(dot_advance), .last_word(WORDS == 1 || dot_last),
        .shift(LATE || dot), .clear(dot_clear), .word(x)
    );

    generate
        if (LATE) begin : own_line
            wire [16*PARTS-1:0] value;
            wire load, advance, last, emptying;
            adaline_delay #(1 + 16 * PARTS, LATE_STAGE - EARLY) to_load (clk, {enter, late_sample}, {load, value});
            adaline_delay #(3, LATE_STAGE) to_stage (
                clk, {last_beat && (update || clear), last_word, clear}, {advance, last, emptying}
            );
            adaline_lms_line #(TAPS, PARTS, LANES, WORDS) late_line (
                .clk(clk), .load(load), .sample(value), .advance(advance), .last_word(WORDS == 1 || last),
                .shift(1'b1), .clear(emptying), .word(late_x)
            );
        end else begin : same_line
            assign late_x = x;
        end
    endgenerate

    // The weights are a ring, whose last place is the lanes' own registers.
    wire update_begins, update_arrives, lanes_advance, advance;
    adaline_delay #(1, LATE_STAGE - EARLY) to_update (clk, update, update_begins);
    adaline_delay #(1, ADDING_STAGE) to_adders (clk, last_beat && update, update_arrives);
    adaline_delay #(1, DOT_STAGE - EARLY) to_lanes (
        clk, SHARED ? update_arrives || (last_beat && !update) : last_beat, lanes_advance
    );
    adaline_delay #(1, EARLY) to_ring (clk, lanes_advance, advance);

    wire [WORD_BITS-1:0] weights;
    adaline_lms_shift #(WORD_BITS, WORDS - 1, ALL_BUT_LAST_WORD) ring (clk, advance, results, weights);

    wire terms_valid, terms_last;
    adaline_delay #(2, DOT_STAGE + 2) to_terms (clk, {last_beat && dot, last_word}, {terms_valid, terms_last});

    genvar lane, part;
    generate
        for (lane = 0; lane < LANES; lane = lane + 1) begin : lanes
            localparam AT = 24 * PARTS * lane;
            wire [32*PARTS*PARTS-1:0] terms;
            adaline_lms_lane #(FAMILY, PARTS, SHARED, BEATS, PADDED[WORD_BITS*(WORDS-1)+AT+:24*PARTS]) tap (
                .clk(clk), .beat(beat), .steps(steps), .updating(update_begins && steps_due), .advance(lanes_advance),
                .late_x(late_x[TAP_BITS*lane+:TAP_BITS]), .x(x[TAP_BITS*lane+:TAP_BITS]),
                .weights(weights[AT+:24*PARTS]), .terms(terms), .results(results[AT+:24*PARTS]),
                .saturated(weight_saturated[lane])
            );
        end
        for (part = 0; part < PARTS; part = part + 1) begin : parts
            wire [32*STRIDE-1:0] terms;
            for (lane = 0; lane < LANES; lane = lane + 1) begin : gather
                assign terms[32*PARTS*lane+:32*PARTS] = lanes[lane].terms[32*PARTS*part+:32*PARTS];
            end
            adaline_lms_net #(STRIDE, WORDS, NET_SHIFT, !SHARED) summing (
                clk, terms, terms_valid, WORDS == 1 || terms_last, outputs[16*part+:16], output_saturated[part]
            );
        end
    endgenerate
endmodule
`default_nettype wire
