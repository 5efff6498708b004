// Takes samples from the stream into the bank of input RAM that is not in use, and appends the bias.
// It writes whenever it is ready, valid or not, since the real beat overwrites the noise; that keeps
// `s_valid` off every path but the counters'.
// A restart walks through one sample to find where a row ends. A filter puts each input in word 0,
// at the mirror of that lane, so that its oldest tap is the top lane of the last word.
// With FRAMED, a sample that ends at any beat but the right one is dropped whole.
`default_nettype none
module adaline_loader #(
    parameter LANES = 8,
    parameter PORT_LANES = 1,
    parameter LANE_BITS = 3,
    parameter INPUT_BITS = 7,
    parameter COUNT_BITS = 11,
    parameter FRAMED = 0
) (
    input  wire                  clk,
    input  wire                  restart,
    output reg                   measuring,
    input  wire                  clear,      // from the restart until the RAM is ready
    input  wire [COUNT_BITS-1:0] inputs,
    input  wire                  filter,
    input  wire                  biased,
    input  wire                  listed,     // a list of targets follows the inputs
    output reg                   in_list,
    input  wire                  list_ends,
    input  wire                  s_valid,
    input  wire                  s_last,
    input  wire                  s_learn,
    output reg                   s_ready,
    input  wire                  hold_stream,
    input  wire                  ram_taken,  // by someone else, in the next clock
    output reg                   misframed,
    input  wire                  started,
    output reg                   pending,
    output reg                   pending_learn,
    output wire                  busy,       // a whole sample has come and not yet started
    output reg  [INPUT_BITS-1:0] last_word,
    // The write. Each element of a beat is an input, the bias, or neither.
    output wire                  write,
    output wire [  INPUT_BITS:0] write_address,
    output wire [ LANE_BITS-1:0] write_lane,
    output wire [PORT_LANES-1:0] is_input,
    output wire [PORT_LANES-1:0] is_bias
);
    localparam LAST_BEAT = LANES - PORT_LANES, LAST_LANE = LANES - 1, LAST_ELEMENT = PORT_LANES - 1;

    reg [COUNT_BITS:0] beyond;  // inputs after this beat, less one: negative in the last beat
    reg [INPUT_BITS-1:0] word;
    reg [LANE_BITS-1:0] lane, last_input_lane, last_element, newest_lane;
    reg [2:0] walked;  // time to work out whether the bias spills
    reg bank, rewind, restarted, walking, bias_due, ram_free;
    reg bias_spills;  // into a beat of its own

    wire last_beat = beyond[COUNT_BITS];
    wire [LANE_BITS-1:0] element = PORT_LANES > 1 ? last_element : {LANE_BITS{1'b0}};
    wire word_full = lane == LAST_BEAT[LANE_BITS-1:0];

    reg input_ready;  // s_ready, but not for a list: a register of its own, as both have far to go
    reg dropping;     // the rest of a sample that is too long
    wire beat = s_valid && s_ready;
    wire final_beat = listed ? in_list && list_ends : last_beat;
    wire wrong_end = FRAMED != 0 && !filter && beat && !dropping && s_last != final_beat;
    wire input_beat = s_valid && input_ready && !dropping;
    wire steps = input_beat || walking;
    wire ends = (input_beat && !wrong_end && (last_beat || filter)) || walked[2];
    wire inputs_done = (ends && !bias_spills) || (bias_due && ram_free);
    wire list_done = beat && in_list && list_ends && !wrong_end;
    wire may_take = !ends && !wrong_end && !busy && !ram_taken && !hold_stream;

    assign write = input_ready || (bias_due && ram_free);
    assign write_address = {bank, filter ? {INPUT_BITS{1'b0}} : word};
    assign write_lane = filter ? newest_lane : lane;
    assign busy = pending || bias_due;

    genvar i;
    generate
        for (i = 0; i < PORT_LANES; i = i + 1) begin : elements
            if (i == 0) begin : first
                assign {is_input[i], is_bias[i]} = {!bias_due, bias_due};
            end else begin : later
                reg used, follows;  // of the last beat
                always @(posedge clk) {used, follows} <= {element >= i, element == i - 1};
                assign is_input[i] = !bias_due && (used || !last_beat);
                assign is_bias[i] = biased && !bias_due && follows && last_beat;
            end
        end
    endgenerate

    always @(posedge clk) begin
        rewind <= restart || inputs_done || wrong_end;
        if (rewind) begin
            beyond <= {1'b0, inputs} - PORT_LANES[COUNT_BITS:0] - 1'b1;
            {word, lane} <= 0;
        end else if (steps) begin
            beyond <= beyond - PORT_LANES[COUNT_BITS:0];
            word <= word + {{INPUT_BITS - 1{1'b0}}, word_full};
            lane <= word_full ? {LANE_BITS{1'b0}} : lane + PORT_LANES[LANE_BITS-1:0];
        end

        restarted <= restart;
        walking <= !restart && (restarted || (walking && !last_beat));
        walked <= restart ? 3'b000 : {walked[1:0], walking && last_beat};
        measuring <= restart || restarted || (measuring && !rewind);
        if (walking || bias_due) last_word <= word;
        if (walking) last_input_lane <= lane;
        if (walking) last_element <= beyond[LANE_BITS-1:0] + PORT_LANES[LANE_BITS-1:0];
        newest_lane <= LAST_LANE[LANE_BITS-1:0] - last_input_lane - element;
        bias_spills <= biased && element == LAST_ELEMENT[LANE_BITS-1:0];

        ram_free <= !ram_taken;
        s_ready <= may_take && !(beat && in_list);
        input_ready <= may_take && !in_list;
        bias_due <= !restart && ((ends && bias_spills) || (bias_due && !ram_free));
        in_list <= listed && (in_list ? !list_done && !wrong_end : inputs_done);
        misframed <= wrong_end;
        dropping <= FRAMED != 0 && (wrong_end || dropping) && !(beat && s_last);
        pending <= (listed ? list_done : inputs_done) || (pending && !started);
        if (s_ready) pending_learn <= s_learn;
        if (started) bank <= !bank;

        if (clear) {s_ready, input_ready, pending, in_list, dropping, bank} <= 6'b000001;
    end
endmodule
`default_nettype wire
