// Gives each sample the value that came SAMPLES samples earlier, or zero if none has since a restart.
`default_nettype none
module adaline_lms_lag #(
    parameter WIDTH = 16,
    parameter SAMPLES = 1
) (
    input  wire             clk,
    input  wire             restart,
    input  wire             enter,
    input  wire [WIDTH-1:0] d,
    output wire [WIDTH-1:0] q,
    output reg              filled = SAMPLES == 0
);
    localparam BITS = $clog2(SAMPLES + 2);
    localparam integer LAST_BUT_ONE = SAMPLES - 2;

    // Each value is popped a sample before it is due.
    reg [BITS-1:0] entered = 0;
    reg popping = SAMPLES < 2;
    always @(posedge clk) begin
        if (enter) begin
            entered <= entered + 1'b1;
            popping <= popping || entered == LAST_BUT_ONE[BITS-1:0];
            filled <= popping;
        end
        if (restart) {entered, popping, filled} <= {{BITS{1'b0}}, SAMPLES < 2, SAMPLES == 0};
    end

    wire [WIDTH-1:0] oldest;
    adaline_lms_queue #(WIDTH, SAMPLES) values (clk, restart, enter, enter && popping, d, oldest);
    assign q = SAMPLES == 0 || filled ? oldest : {WIDTH{1'b0}};
endmodule
`default_nettype wire
