// The constant-modulus error of docs/vector-arithmetic.md, one bit a clock: a UP5K has no DSP to spare.
// First each part is squared, and then each is multiplied by what their power lacks.
`default_nettype none
module adaline_modulus (
    input  wire        clk,
    input  wire        rewind,
    input  wire [14:0] wanted_power,
    input  wire        running,   // holds until `done`, as do the next two
    input  wire        squaring,
    input  wire [13:0] part,
    output reg         done,
    output reg  [15:0] error      // from `done` until it next runs
);
    localparam BITS = 14, FIRST_BIT = 2, SIGN_BIT = FIRST_BIT + BITS - 1, ROUNDED = SIGN_BIT + 3;

    reg [4:0] clock;
    reg [16:0] shortfall;
    reg [BITS-1:0] multiplicand, multiplier;
    reg first, valid, is_sign;
    wire clamps = shortfall[15:13] != {3{shortfall[16]}};
    /* verilator lint_off UNUSED */
    wire [2*BITS-1:0] product;
    /* verilator lint_on UNUSED */

    always @(posedge clk) begin
        clock <= running && !done ? clock + 1'b1 : 5'd0;
        first <= clock == FIRST_BIT - 1;
        is_sign <= clock == SIGN_BIT - 1;
        valid <= running && (clock == FIRST_BIT - 1 || (valid && !is_sign));
        done <= clock == ROUNDED - 1;

        multiplier <= valid ? multiplier >> 1 : part;
        multiplicand <= squaring ? part : {shortfall[16], clamps ? {13{!shortfall[16]}} : shortfall[12:0]};
        error <= product[27:12] + {15'd0, product[11]};
        if (rewind) shortfall <= {2'b00, wanted_power};
        else if (done && squaring) shortfall <= shortfall - {1'b0, error};
    end

    adaline_serial_multiplier #(BITS, BITS) serial (
        .clk(clk), .clear(first), .multiplicand(multiplicand), .valid(valid), .multiplier_bit(multiplier[0]),
        .is_sign(is_sign), .product(product)
    );
endmodule
`default_nettype wire
