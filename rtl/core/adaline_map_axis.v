// One axis of a neighbourhood. It goes forward from the origin as far as its reach and the map's edge
// allow, turns, and then goes back from the origin likewise. A turn is a step that finds no new place.
`default_nettype none
module adaline_map_axis #(
    parameter BITS = 8
) (
    input  wire            clk,
    input  wire [BITS-1:0] origin,
    input  wire [BITS-1:0] stride,
    input  wire [BITS-1:0] last,
    input  wire [BITS-1:0] reach,
    input  wire            restart,
    input  wire            step,
    output reg  [BITS-1:0] place,
    output reg  [BITS-1:0] reach_left,
    output reg             turned,
    output reg             can_go       // from the second clock after a restart or a step
);
    reg [BITS-1:0] move;
    always @(posedge clk) begin
        can_go <= reach_left != 0 && place != (turned ? {BITS{1'b0}} : last);
        move <= turned ? -stride : stride;
        if (restart || (step && !can_go)) {place, reach_left, turned} <= {origin, reach, !restart};
        else if (step) {place, reach_left} <= {place + move, reach_left - 1'b1};
    end
endmodule
`default_nettype wire
