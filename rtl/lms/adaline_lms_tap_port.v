// Answers a read by catching its weight as a pass carries it by, so that a busy filter loses no time.
`default_nettype none
module adaline_lms_tap_port #(
    parameter integer WEIGHTS = 1,
    parameter integer STRIDE = 1,  // weights in a word
    parameter PARTS = 1,
    parameter INDEX_BITS = 1,
    parameter STAGE = 0  // clocks from `passing` until that word's weights advance
) (
    input  wire                  clk,
    input  wire                  passing,
    input  wire [INDEX_BITS-1:0] index,
    input  wire [ 24*STRIDE-1:0] results,
    input  wire                  tap_valid,
    input  wire [INDEX_BITS-1:0] tap_address,
    output wire                  tap_ready,
    output wire [          23:0] tap_data
);
    localparam LANES = STRIDE / PARTS, CHOOSING = STRIDE > 1 ? 2 : 0;

    wire [INDEX_BITS:0] place = {1'b0, tap_address} - {1'b0, index};
    wire in_word = STRIDE == 1 ? tap_address == index : place < STRIDE[INDEX_BITS:0];
    wire past_end = WEIGHTS < 1 << INDEX_BITS && {1'b0, tap_address} >= WEIGHTS[INDEX_BITS:0];

    reg answering = 0;
    wire found = tap_valid && !answering && passing && (in_word || past_end);
    always @(posedge clk) answering <= found || (answering && !tap_ready);
    adaline_delay #(1, STAGE + 1 + CHOOSING) answer (clk, found, tap_ready);

    generate
        if (STRIDE == 1) begin : only
            assign tap_data = results;
        end else begin : chosen
            reg [STRIDE-1:0] wanted;
            reg [24*LANES-1:0] offered, offered_q;
            reg [23:0] any, any_q;
            integer i;
            always @* begin
                {offered, any} = 0;
                for (i = 0; i < STRIDE; i = i + 1)
                    offered[24*(i/PARTS)+:24] = offered[24*(i/PARTS)+:24] | results[24*i+:24] & {24{wanted[i]}};
                for (i = 0; i < LANES; i = i + 1) any = any | offered_q[24*i+:24];
            end
            always @(posedge clk) begin
                if (!answering) wanted <= {{STRIDE - 1{1'b0}}, 1'b1} << place;
                {offered_q, any_q} <= {offered, any};
            end
            assign tap_data = any_q;
        end
    endgenerate
endmodule
`default_nettype wire
