// Stands for the iCE40's PLL: the simulation drives its pad at the output's rate.
`default_nettype none
module SB_PLL40_PAD #(
    parameter DIVF = 0, DIVQ = 0, DIVR = 0, FEEDBACK_PATH = "", FILTER_RANGE = 0
) (
    input  wire PACKAGEPIN,
    input  wire RESETB,
    output wire LOCK,
    output wire PLLOUTGLOBAL
);
    reg [3:0] settling = 0;
    always @(posedge PACKAGEPIN) settling <= {settling[2:0], RESETB};
    assign {LOCK, PLLOUTGLOBAL} = {settling[3], PACKAGEPIN};
endmodule
`default_nettype wire
