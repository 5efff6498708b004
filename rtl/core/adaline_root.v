// min(floor(sqrt(square) / 2^shift), 32767), a bit every two clocks. Stopping early is what divides.
// The square has 44 bits, and gives its next two, from the top, after each clock of `takes`.
`default_nettype none
module adaline_root (
    input  wire        clk,
    input  wire        start,
    input  wire [ 1:0] digits,
    input  wire [ 3:0] shift,
    output reg         busy = 0,
    output reg         takes = 0,  // a bit's second clock: its trial's sign is known
    output wire [14:0] root
);
    // The remainder is at most twice the root so far. It is kept inverted, so that a trial is a bare carry chain.
    reg [15:0] inverse_remainder;
    reg [14:0] so_far;
    reg [4:0] bits_left = 0;
    reg too_large, overflowed;

    wire [17:0] brought_down = {inverse_remainder, ~digits};
    wire [18:0] trial = {1'b0, brought_down} + {2'b00, so_far, 2'b01};
    wire unused = &{trial[17:16], brought_down[17:16]};
    assign root = so_far | {15{overflowed}};

    always @(posedge clk) begin
        busy <= start || (busy && !(takes && bits_left == 0));
        takes <= busy && !takes && !start;
        too_large <= trial[18];
        if (start) begin
            bits_left <= 5'd21 - {1'b0, shift};
            {inverse_remainder, so_far, overflowed} <= {16'hffff, 16'd0};
        end else if (takes) begin
            bits_left <= bits_left - 1'b1;
            inverse_remainder <= too_large ? brought_down[15:0] : trial[15:0];
            so_far <= {so_far[13:0], !too_large};
            overflowed <= overflowed || so_far[14];
        end
    end
endmodule
`default_nettype wire
