// Lists the rows of the units within a radius of the winner, the winner's first. It visits no other
// unit, and finds the next while the lanes pull the last.
//
//   IDLE -> NEW_LINE -> PLACE -> OFFER -> ACROSS -> ALONG -> IDLE
//              ^          ^                | ^       | ^
//              |          +----------------+ |       | |     A turn takes a clock in TURN_ACROSS
//              +-----------------------------|-------+ |     or TURN_ALONG.
//                                       TURN_ACROSS  TURN_ALONG
`default_nettype none
module adaline_neighbourhood #(
    parameter BITS = 8
) (
    input  wire            clk,
    input  wire            clear,
    input  wire [    14:0] radius,
    input  wire [BITS-1:0] stride,
    // See adaline_map_search.
    input  wire [BITS-1:0] pitch,
    input  wire [BITS-1:0] last_line,
    input  wire [BITS-1:0] last_offset,
    input  wire [BITS-1:0] winner_line,
    input  wire [BITS-1:0] winner_offset,
    input  wire            start,
    output wire            busy,
    output wire            valid,
    input  wire            ready,
    output reg  [BITS-1:0] address,
    output reg             is_winner
);
    localparam IDLE = 0, NEW_LINE = 1, PLACE = 2, OFFER = 3;
    localparam ACROSS = 4, TURN_ACROSS = 5;  // to the line's next unit
    localparam ALONG = 6, TURN_ALONG = 7;    // to the next line
    reg [7:0] state = 0;
    assign {busy, valid} = {!state[IDLE], state[OFFER]};

    reg [BITS-1:0] reach;  // no two units are further apart than this can count
    wire [BITS-1:0] line, offset, line_reach, unused_reach;
    wire line_turned, has_line, offset_turned, has_unit;
    adaline_map_axis #(BITS) lines (
        .clk(clk), .origin(winner_line), .stride(pitch), .last(last_line), .reach(reach), .restart(state[IDLE]),
        .step(state[ALONG]), .place(line), .reach_left(line_reach), .turned(line_turned), .can_go(has_line)
    );
    adaline_map_axis #(BITS) offsets (
        .clk(clk), .origin(winner_offset), .stride(stride), .last(last_offset), .reach(line_reach),
        .restart(state[NEW_LINE]), .step(state[ACROSS]), .place(offset), .reach_left(unused_reach),
        .turned(offset_turned), .can_go(has_unit)
    );

    always @(posedge clk) begin
        reach <= radius >> BITS != 0 ? {BITS{1'b1}} : radius[BITS-1:0];
        address <= line + offset;
        is_winner <= state[IDLE] || (is_winner && !state[ACROSS]);

        state[IDLE] <= (state[IDLE] && !start) || (state[ALONG] && !has_line && line_turned);
        state[NEW_LINE] <= (state[IDLE] && start) || (state[ALONG] && has_line);
        state[PLACE] <= state[NEW_LINE] || (state[ACROSS] && has_unit);
        state[OFFER] <= state[PLACE] || (state[OFFER] && !ready);
        state[ACROSS] <= (state[OFFER] && ready) || state[TURN_ACROSS];
        state[TURN_ACROSS] <= state[ACROSS] && !has_unit && !offset_turned;
        state[ALONG] <= (state[ACROSS] && !has_unit && offset_turned) || state[TURN_ALONG];
        state[TURN_ALONG] <= state[ALONG] && !has_line && !line_turned;
        if (clear) state <= 1 << IDLE;
    end
endmodule
`default_nettype wire
