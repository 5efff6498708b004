// Where a delay line of a given length lies in the lanes. Its oldest value is in the top lane of its last
// word. It divides by subtracting, and so ends within the clocks that a restart takes to wipe the RAM.
`default_nettype none
module adaline_line_span #(
    parameter LANES = 8,
    parameter LANE_BITS = 3,
    parameter INPUT_BITS = 7,
    parameter COUNT_BITS = 11
) (
    input  wire                  clk,
    input  wire                  restart,
    input  wire [COUNT_BITS-1:0] length,
    output reg  [  INPUT_BITS:0] span,        // words less one; the top bit says that there are too many
    output wire [ LANE_BITS-1:0] newest_lane
);
    reg [COUNT_BITS:0] beyond;  // values after these words, less one
    wire found = beyond[COUNT_BITS] || span[INPUT_BITS];

    always @(posedge clk)
        if (restart) begin
            beyond <= {1'b0, length} - LANES[COUNT_BITS:0] - 1'b1;
            span <= 0;
        end else if (!found) begin
            beyond <= beyond - LANES[COUNT_BITS:0];
            span <= span + 1'b1;
        end
    assign newest_lane = ~beyond[LANE_BITS-1:0];
endmodule
`default_nettype wire
