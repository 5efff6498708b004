// One part of the symbol that is nearest to an output: docs/vector-arithmetic.md. Combinational.
// Levels are odd multiples of a power of two, so deciding only keeps the top bits and sets the next.
`include "adaline_registers.vh"
`default_nettype none
module adaline_decision (
    input  wire [ 2:0] symbols,
    input  wire        imaginary,
    input  wire [15:0] y,
    output wire [15:0] limited,  // y, clamped to 14 bits
    output wire [15:0] symbol    // zero for MODULUS
);
    wire clamps = y[14:13] != {2{y[15]}};
    assign limited = {{3{y[15]}}, clamps ? {13{!y[15]}} : y[12:0]};

    wire four = symbols == `ADALINE_SYMBOLS_PAM4 || symbols == `ADALINE_SYMBOLS_QAM16;
    wire eight = symbols == `ADALINE_SYMBOLS_QAM64;
    wire on_real_axis = symbols == `ADALINE_SYMBOLS_BPSK || symbols == `ADALINE_SYMBOLS_PAM4;
    wire none = symbols == `ADALINE_SYMBOLS_MODULUS || (imaginary && on_real_axis);
    wire [2:0] level = eight ? {limited[12:11], 1'b1} : four ? {limited[12], 2'b10} : 3'b100;
    assign symbol = none ? 16'd0 : {limited[15:13], level, 10'd0};
endmodule
`default_nettype wire
