// COUNT products, on a multiplier each or, if BEATS is COUNT, in turn on one. The operands hold for all
// the beats, and the products come 2 clocks after the last.
`default_nettype none
module adaline_lms_products #(
    parameter [8*7-1:0] FAMILY = "generic",
    parameter COUNT = 1,
    parameter BEATS = 1
) (
    input  wire                clk,
    /* verilator lint_off UNUSED */
    input  wire [         1:0] beat,
    /* verilator lint_on UNUSED */
    input  wire [16*COUNT-1:0] a,
    input  wire [16*COUNT-1:0] b,
    output wire [32*COUNT-1:0] products
);
    genvar i;
    generate
        if (BEATS == 1) begin : together
            for (i = 0; i < COUNT; i = i + 1) begin : each
                adaline_multiplier #(FAMILY) multiplier (clk, a[16*i+:16], b[16*i+:16], products[32*i+:32]);
            end
        end else begin : in_turn
            wire [31:0] latest;
            reg [32*(COUNT-1)-1:0] earlier;
            adaline_multiplier #(FAMILY) multiplier (clk, a[16*beat+:16], b[16*beat+:16], latest);
            assign products = {latest, earlier};
            always @(posedge clk) earlier <= products[32*COUNT-1:32];
        end
    endgenerate
endmodule
`default_nettype wire
