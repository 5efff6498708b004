// Issues a vector filter's passes, one word a clock. A row's weights and its lines have the same addresses.
// A shift rewrites a line where it lies, moved up one lane, and then puts the new value in it.
`default_nettype none
module adaline_vector_passes #(
    parameter INPUT_BITS = 7,
    parameter DEEP = 0
) (
    input  wire                  clk,
    input  wire                  clear,
    input  wire [INPUT_BITS-1:0] first_span,    // words in the row, less one
    input  wire [INPUT_BITS-1:0] second_base,
    input  wire [INPUT_BITS-1:0] second_span,
    input  wire [INPUT_BITS-1:0] whole_span,
    // The pass that is wanted. These hold until `done`.
    input  wire                  wants_shift,
    input  wire                  wants_dot,
    input  wire                  wants_update,
    input  wire                  wants_decay,
    input  wire                  second_bank,
    input  wire                  second_row,
    input  wire                  both_rows,
    input  wire                  turned,
    input  wire                  measured,
    output wire                  done,
    // Reasons to wait.
    input  wire                  lanes_busy,
    input  wire                  gain_busy,
    // The operation, at stage 0.
    output reg                   dot,
    output reg                   update,
    output reg                   decay,
    output reg                   first_word,
    output reg                   last_word,
    output reg  [INPUT_BITS-1:0] word,
    output reg                   narrow,        // until the update has left the lanes
    // At stage 1.
    output reg  [  INPUT_BITS:0] x_address_s1,
    output reg                   shift_s1,
    output reg                   put_s1
);
    localparam IDLE = 0;
    localparam RUN = 1;
    localparam PUT = 2;
    localparam SETTLE = 3;              // the value that leaves the line is on its way
    localparam HOLD = SETTLE + 2 * DEEP;  // the last of those clocks, which waits for the normaliser
    localparam DONE = HOLD + 1;

    reg [DONE:IDLE] state = 0;
    reg [INPUT_BITS-1:0] words_left;
    reg shift, decayed;
    assign done = state[DONE];

    wire [INPUT_BITS-1:0] base = second_row ? second_base : {INPUT_BITS{1'b0}};
    wire [INPUT_BITS-1:0] span = both_rows ? whole_span : second_row ? second_span : first_span;
    wire starts = state[IDLE] && (wants_shift || (!lanes_busy && (wants_dot || wants_update || wants_decay)));
    wire issues = shift || dot || update || decay;
    wire ends = issues && last_word;
    wire runs_next = starts || (state[RUN] && !ends);
    wire holds = state[HOLD] && measured && gain_busy;

    always @(posedge clk) begin
        state <= state << 1;
        state[IDLE] <= state[DONE] || (state[IDLE] && !starts);
        state[RUN] <= runs_next;
        state[PUT] <= ends && shift;
        state[HOLD] <= state[HOLD-1] || holds;
        state[DONE] <= (ends && !shift) || (state[HOLD] && !holds);

        {shift, dot, update} <= {wants_shift, wants_dot, wants_update} & {3{runs_next}};
        // A decay reads its word a second time two clocks later, in place of another operation's read.
        decayed <= decay;
        decay <= wants_decay && runs_next && !decayed;
        narrow <= (update && turned) || (narrow && lanes_busy);

        if (state[IDLE]) {first_word, last_word, words_left} <= {1'b1, span == 0, span};
        else if (issues) {first_word, last_word, words_left} <= {1'b0, words_left == 1, words_left - 1'b1};
        if (state[IDLE] || ends) word <= base;
        else if (issues) word <= word + 1'b1;

        x_address_s1 <= {second_bank, turned || word[INPUT_BITS-1], word[INPUT_BITS-2:0]};
        {shift_s1, put_s1} <= {shift, state[PUT]};

        if (clear) begin
            state <= 1 << IDLE;
            {shift, dot, update, decay, narrow} <= 0;
        end
    end
endmodule
`default_nettype wire
