// What a map or ART changes on the way from adaline_input_writer to the array, at stage 2. It limits the
// inputs, or makes them binary, and takes the port for the passes that write them.
`include "adaline_controls.vh"
`default_nettype none
module adaline_map_inputs #(
    parameter PORT_LANES = 1,
    parameter INPUT_BITS = 7
) (
    input  wire                     clk,
    input  wire                     running,
    input  wire                     binary,
    input  wire                     writes_s1,     // only while the loader is held off
    input  wire [     INPUT_BITS:0] x_address_s1,
    input  wire [     INPUT_BITS:0] given_address,
    input  wire [16*PORT_LANES-1:0] given_data,
    input  wire [`ADALINE_X_CONTROLS-1:0] given_kind,
    output wire [     INPUT_BITS:0] address,
    output wire [16*PORT_LANES-1:0] data,
    output wire [`ADALINE_X_CONTROLS-1:0] kind
);
    reg writes = 0;
    reg [INPUT_BITS:0] own_address;
    always @(posedge clk) {writes, own_address} <= {writes_s1, x_address_s1};

    assign address = writes ? own_address : given_address;
    assign kind = given_kind | {{`ADALINE_X_CONTROLS - 1{1'b0}}, writes} << `ADALINE_X_EVERY_LANE;

    genvar i;
    generate
        for (i = 0; i < PORT_LANES; i = i + 1) begin : elements
            wire [15:0] x = given_data[16*i+:16];
            wire negative = x[15], beyond = x[15] != x[14];
            assign data[16*i+:16] = writes ? 16'd0 : running && binary ? {1'b0, !negative && x != 0, 14'd0} :
                running && beyond ? {{2{negative}}, {14{!negative}}} : x;
        end
    endgenerate
endmodule
`default_nettype wire
