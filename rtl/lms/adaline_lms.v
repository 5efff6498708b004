// One LMS filter, fixed at build time, with the bits of the rule VECTOR_LMS: see docs/lms.md.
//
//   s_axis -+-> line ------> lanes x weights --> net --> error --+--> results --> m_axis
//           +-> lag -> late line -> lanes x steps <-- steps <-- step
//
// Nothing here ever stalls. A sample is taken only when its result will have room and the step that
// it needs is ready; steps that come early wait in a queue. So gaps on either side change no bit.
`default_nettype none
module adaline_lms #(
    parameter TAPS = 32,
    parameter COMPLEX = 0,
    parameter MULTIPLIERS = 1,   // the most for the taps; BLIND takes 2 more, or 4 if COMPLEX
    parameter DECISIONS = 0,     // 1 builds in decisions between SYMBOLS
    parameter BLIND = 0,         // 1 builds in the constant-modulus rule, which aims at THRESHOLD
    // As the core's registers of the same names.
    parameter UPDATE_DELAY = 0,
    parameter DELAY = 0,
    parameter NET_SHIFT = 12,
    parameter RATE = 128,
    parameter RATE_SHIFT = 18,
    parameter SYMBOLS = 0,
    parameter THRESHOLD = 4096,
    /* verilator lint_off WIDTHCONCAT */
    parameter [24*TAPS*(1+COMPLEX)-1:0] START_TAPS = {TAPS > 0 ? TAPS * (1 + COMPLEX) : 1{24'd128}},  // weight 0 lowest
    /* verilator lint_on WIDTHCONCAT */
    parameter [8*7-1:0] FAMILY = "generic"
) (
    input  wire                      clk,
    input  wire                      rst,            // empties the filter, and keeps its taps
    input  wire                      s_axis_tvalid,
    output wire                      s_axis_tready,
    input  wire [32*(1+COMPLEX)-1:0] s_axis_tdata,   // {target, input}, each with its real part lowest
    input  wire [               2:0] s_axis_tuser,   // {blind, decide, learn}
    output reg                       m_axis_tvalid = 0,
    input  wire                      m_axis_tready,
    output wire [32*(1+COMPLEX)-1:0] m_axis_tdata,   // {error, output}
    input  wire                      tap_valid,      // held, with the address, until tap_ready
    input  wire [(TAPS > 1 ? $clog2(TAPS) : 1)+COMPLEX-1:0] tap_address,
    output wire                      tap_ready,
    output wire [              23:0] tap_data,
    output reg                       saturated = 0   // for a clock, soon after anything saturates
);
    adaline_lms_parameters #(
        TAPS, COMPLEX, MULTIPLIERS, UPDATE_DELAY, DELAY, NET_SHIFT, RATE, RATE_SHIFT, DECISIONS, SYMBOLS, BLIND,
        THRESHOLD, START_TAPS
    ) checked ();

    function integer groups(input integer count, input integer size);
        groups = count < 1 || size < 1 ? 1 : (count + size - 1) / size;
    endfunction

    // The folding, which host/export/folding.c repeats. A pass takes WORDS words of LANES taps.
    localparam PARTS = COMPLEX == 1 ? 2 : 1, PRODUCTS = PARTS * PARTS, VALUE_BITS = 16 * PARTS;
    localparam LATE = UPDATE_DELAY > 0;
    localparam SHARED = !LATE || MULTIPLIERS < 2 * PRODUCTS;  // dot and update take turns on the multipliers
    localparam BEATS = MULTIPLIERS < PRODUCTS ? PRODUCTS : 1;
    localparam WORDS = groups(TAPS, MULTIPLIERS / (SHARED ? PRODUCTS / BEATS : 2 * PRODUCTS));
    localparam LANES = groups(TAPS, WORDS), STRIDE = PARTS * LANES;
    localparam INDEX_BITS = (TAPS > 1 ? $clog2(TAPS) : 1) + PARTS - 1;

    // The stages, in clocks after the sequencer gives a word.
    localparam ENTRY = SHARED ? 0 : 1, ADDING = 2 + PARTS, RATE_ADDING = (RATE & (RATE - 1)) != 0 ? 3 : 0;
    localparam LATE_STAGE = 2 * ENTRY;
    localparam DOT_STAGE = SHARED ? 0 : LATE_STAGE + ADDING;
    localparam OUTPUT_STAGE = DOT_STAGE + $clog2(STRIDE) + (WORDS > 1 ? 5 : 4);
    localparam ERROR_STAGE = OUTPUT_STAGE + (BLIND == 1 ? 8 : DECISIONS == 1 ? 2 : 1);
    localparam RESULT_STAGE = ERROR_STAGE + 1, STEP_STAGE = ERROR_STAGE + RATE_ADDING + 3;
    // A result is offered late enough that its being taken proves its step ready for the next sample.
    localparam OFFER_STAGE = STEP_STAGE - 2;

    // Samples in the filter at once: as many as hide the latency, if their updates may be that late.
    localparam PERIOD = SHARED ? 2 * WORDS * BEATS + ADDING : WORDS;
    localparam ENOUGH = groups(WORDS * BEATS + OFFER_STAGE + 3, PERIOD);
    localparam IN_FLIGHT = !LATE ? 1 : UPDATE_DELAY < ENOUGH ? UPDATE_DELAY : ENOUGH;
    // A lone sample's values hold at every stage, and need no delays to keep them together.
    localparam TO_RESULT = IN_FLIGHT == 1 ? 0 : RESULT_STAGE - OUTPUT_STAGE;
    localparam TO_STEP = IN_FLIGHT == 1 ? 0 : STEP_STAGE - 1 - OUTPUT_STAGE;

    wire restart, room, dot, update, clear, last_word, last_beat;
    wire [1:0] beat;
    wire [INDEX_BITS-1:0] index;
    reg [STEP_STAGE:1] reached = 0;  // where each sample's last word is
    always @(posedge clk) reached <= restart ? {STEP_STAGE{1'b0}} : {reached[STEP_STAGE-1:1], dot && last_word && last_beat};

    adaline_lms_sequencer #(FAMILY, WORDS, STRIDE, INDEX_BITS, BEATS, SHARED, ADDING) sequencer (
        .clk(clk), .rst(rst), .restart(restart), .room(room), .sample_valid(s_axis_tvalid), .sample_ready(s_axis_tready),
        .step_ready(LATE || reached[STEP_STAGE-1]), .tap_wanted(tap_valid), .dot(dot), .update(update), .clear(clear),
        .index(index), .last_word(last_word), .beat(beat), .last_beat(last_beat)
    );

    // Samples enter.
    wire taken = s_axis_tvalid && s_axis_tready;
    wire enter, warm, unused_target_filled;
    wire [2:0] entering_mode;
    wire [VALUE_BITS-1:0] sample, late_sample, entering_target, late_target, inverted_targets;
    wire learn, decide, blind;
    adaline_delay #(4 + 2 * VALUE_BITS, ENTRY) entry (
        clk, {taken, s_axis_tuser, s_axis_tdata}, {enter, entering_mode, entering_target, sample}
    );
    adaline_lms_lag #(VALUE_BITS, UPDATE_DELAY) sample_lag (clk, restart, enter, sample, late_sample, warm);
    adaline_lms_lag #(VALUE_BITS, DELAY) target_lag (clk, restart, enter, entering_target, late_target, unused_target_filled);
    adaline_lms_queue #(3 + VALUE_BITS, IN_FLIGHT) target_queue (
        .clk(clk), .restart(restart), .push(enter), .d({entering_mode, ~late_target}),
        .pop(reached[OUTPUT_STAGE-1]), .q({blind, decide, learn, inverted_targets})
    );

    // The first UPDATE_DELAY samples have no steps to take.
    reg was_warm = 0;
    always @(posedge clk) if (enter) was_warm <= warm;

    wire late_learn;
    wire [VALUE_BITS-1:0] outputs, errors, steps, late_steps;
    wire [24*STRIDE-1:0] new_weights;
    wire [PARTS-1:0] output_saturated, step_saturating;
    wire [LANES-1:0] weight_saturated;
    adaline_lms_array #(
        .FAMILY(FAMILY), .TAPS(TAPS), .PARTS(PARTS), .LANES(LANES), .WORDS(WORDS), .BEATS(BEATS), .SHARED(SHARED),
        .LATE(LATE), .LATE_STAGE(LATE_STAGE), .DOT_STAGE(DOT_STAGE), .NET_SHIFT(NET_SHIFT), .START_TAPS(START_TAPS)
    ) array (
        .clk(clk), .enter(enter), .sample(sample), .late_sample(late_sample), .dot(dot), .update(update), .clear(clear),
        .last_word(last_word), .beat(beat), .last_beat(last_beat), .steps_due(late_learn && (was_warm || !LATE)), .steps(late_steps),
        .results(new_weights), .outputs(outputs), .output_saturated(output_saturated), .weight_saturated(weight_saturated)
    );
    adaline_lms_tap_port #(PARTS * TAPS, STRIDE, PARTS, INDEX_BITS, DOT_STAGE) tap_port (
        .clk(clk), .passing(last_beat && !(SHARED && update)), .index(index), .results(new_weights),
        .tap_valid(tap_valid), .tap_address(tap_address), .tap_ready(tap_ready), .tap_data(tap_data)
    );

    // Errors, and their steps.
    wire error_saturated, saturating_learns, step_learns;
    wire [VALUE_BITS-1:0] result_outputs;
    reg [VALUE_BITS-1:0] result_errors;  // synthesis merges this with the first register of each step
    adaline_lms_error #(FAMILY, PARTS, DECISIONS, SYMBOLS, BLIND, THRESHOLD, ERROR_STAGE - OUTPUT_STAGE) comparing (
        clk, outputs, inverted_targets, decide, blind, errors, error_saturated
    );
    adaline_delay #(VALUE_BITS, TO_RESULT) outputs_delay (clk, outputs, result_outputs);
    always @(posedge clk) result_errors <= errors;
    adaline_delay #(1, TO_STEP) learn_delay (clk, learn, saturating_learns);
    adaline_delay #(1, IN_FLIGHT > 1) last_learn_delay (clk, saturating_learns, step_learns);

    genvar part;
    generate
        for (part = 0; part < PARTS; part = part + 1) begin : parts
            adaline_lms_step #(RATE, RATE_SHIFT, RATE_ADDING) stepping (
                clk, errors[16*part+:16], steps[16*part+:16], step_saturating[part]
            );
        end
    endgenerate
    adaline_lms_queue #(1 + VALUE_BITS, LATE ? (UPDATE_DELAY > 2 ? UPDATE_DELAY : 2) : 0) step_queue (
        .clk(clk), .restart(restart), .push(reached[STEP_STAGE]), .d({step_learns, steps}),
        .pop(enter && warm), .q({late_learn, late_steps})
    );

    // Results leave.
    wire waiting, unused_any, unused_room;
    wire offer = waiting && (!m_axis_tvalid || m_axis_tready);
    adaline_lms_count #(IN_FLIGHT) inside_filter (clk, restart, taken, m_axis_tvalid && m_axis_tready, unused_any, room);
    adaline_lms_count #(IN_FLIGHT) inside_queue (clk, restart, reached[OFFER_STAGE], offer, waiting, unused_room);
    adaline_lms_queue #(2 * VALUE_BITS, IN_FLIGHT == 1 ? 0 : IN_FLIGHT) result_queue (
        .clk(clk), .restart(restart), .push(reached[RESULT_STAGE]), .d({result_errors, result_outputs}),
        .pop(offer), .q(m_axis_tdata)
    );

    always @(posedge clk) begin
        m_axis_tvalid <= (waiting || (m_axis_tvalid && !m_axis_tready)) && !rst && !restart;
        saturated <= |weight_saturated || (reached[OUTPUT_STAGE] && |output_saturated) ||
            (reached[ERROR_STAGE] && error_saturated) || (reached[STEP_STAGE-1] && saturating_learns && |step_saturating);
    end
endmodule
`default_nettype wire
