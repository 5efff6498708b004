// Starts the passes. Each takes every word in turn, for BEATS clocks, and always runs to its end, since
// the weights and the lines are rings that it turns once.
//
//   dot      takes a sample, and gives its outputs
//   update   adds the late steps. It is the same pass as dot, unless the lanes are SHARED: then it follows.
//   clear    empties the lines after a reset
//   (none)   only brings the weights past the tap port
`default_nettype none
module adaline_lms_sequencer #(
    parameter [8*7-1:0] FAMILY = "generic",
    parameter WORDS = 1,
    parameter integer STRIDE = 1,  // weights in a word
    parameter INDEX_BITS = 1,
    parameter BEATS = 1,
    parameter SHARED = 1,
    parameter ADDING_STAGE = 3
) (
    input  wire                  clk,
    input  wire                  rst,
    output reg                   restart = 0,  // from a reset until its pass starts
    input  wire                  room,         // for another sample's result
    input  wire                  sample_valid,
    output wire                  sample_ready,
    input  wire                  step_ready,
    input  wire                  tap_wanted,
    // The pass in progress.
    output reg                   dot = 0,
    output reg                   update = 0,
    output reg                   clear = 0,
    output reg  [INDEX_BITS-1:0] index = 0,    // of the word's first weight
    output reg                   last_word = WORDS == 1,
    output reg  [           1:0] beat = 0,
    output wire                  last_beat
);
    localparam integer BEFORE_LAST = (WORDS - 2) * STRIDE;

    wire awake;
    adaline_power_up #(FAMILY) power_up (clk, awake);

    reg running = 0, update_owed = 0;
    assign last_beat = running && (BEATS == 1 || &beat);
    wire free = WORDS * BEATS == 1 || !running || (last_beat && last_word);

    // A SHARED update reaches the weights later in its pass than any other does, and must finish first.
    reg [ADDING_STAGE-1:1] updated = 0;
    wire idle = awake && free && !(SHARED && (update_owed || update || |updated));

    assign sample_ready = idle && room && !restart;
    wire start_dot = sample_valid && sample_ready;
    wire start_update = SHARED ? update_owed && free && step_ready && !restart : start_dot;
    wire start_clear = idle && restart;

    always @(posedge clk) begin
        if (free) begin
            running <= start_dot || start_update || start_clear || (idle && tap_wanted);
            {dot, update, clear} <= {start_dot, start_update, start_clear};
        end
        if (BEATS > 1 && running) beat <= beat + 1'b1;
        if (WORDS > 1 && last_beat) begin
            index <= last_word ? {INDEX_BITS{1'b0}} : index + STRIDE[INDEX_BITS-1:0];
            last_word <= !last_word && index == BEFORE_LAST[INDEX_BITS-1:0];
        end
        updated <= {updated[ADDING_STAGE-2:1], update};
        update_owed <= start_dot || (update_owed && !start_update && !restart);
        restart <= rst || (restart && !start_clear);
    end
endmodule
`default_nettype wire
