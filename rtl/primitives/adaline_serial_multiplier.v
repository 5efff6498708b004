// A signed product, from a multiplier that comes one bit a clock, lowest first. The product is
// whole two clocks after the sign bit, and then holds.
`default_nettype none
module adaline_serial_multiplier #(
    parameter BITS = 32,
    parameter MULTIPLIER_BITS = 30
) (
    input  wire                            clk,
    input  wire                            clear,  // with the first bit
    input  wire [                BITS-1:0] multiplicand,
    input  wire                            valid,
    input  wire                            multiplier_bit,
    input  wire                            is_sign,
    output reg  [BITS+MULTIPLIER_BITS-1:0] product
);
    reg [BITS-1:0] addend;
    reg adding, subtracting;
    wire [BITS-1:0] high = product[MULTIPLIER_BITS+:BITS];
    wire [BITS:0] sum = {high[BITS-1], high} + {addend[BITS-1], addend} + {{BITS{1'b0}}, subtracting};

    always @(posedge clk) begin
        addend <= multiplier_bit ? multiplicand ^ {BITS{is_sign}} : {BITS{1'b0}};
        {adding, subtracting} <= {valid, multiplier_bit && is_sign};
        if (adding) product <= {sum, product[MULTIPLIER_BITS-1:1]};
        if (clear) product[MULTIPLIER_BITS+:BITS] <= 0;
    end
endmodule
`default_nettype wire
