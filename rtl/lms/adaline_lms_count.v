// Counts up and down between 0 and MOST. Both flags come straight from registers.
`default_nettype none
module adaline_lms_count #(
    parameter MOST = 1
) (
    input  wire clk,
    input  wire restart,
    input  wire up,
    input  wire down,
    output wire any,
    output wire room
);
    // One bit for each unit, filled from the bottom.
    reg [MOST:1] filled = 0;
    wire [MOST+1:0] edged = {1'b0, filled, 1'b1};
    always @(posedge clk) begin
        if (up != down) filled <= up ? edged[MOST-1:0] : edged[MOST+1:2];
        if (restart) filled <= 0;
    end
    assign any = edged[1];
    assign room = !edged[MOST];
    wire unused = &edged;
endmodule
`default_nettype wire
