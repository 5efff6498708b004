// What a map or ART makes of the inputs on their way from adaline_input_writer to the array. It limits
// them to 15 bits, or makes them binary, and gives zeros for a gate to write.
`default_nettype none
module adaline_map_inputs #(
    parameter PORT_LANES = 1
) (
    input  wire                     clk,
    input  wire                     running,
    input  wire                     binary,
    // What the writer takes.
    input  wire                     rewrite,  // only while the loader is held off
    input  wire                     load,
    input  wire [   PORT_LANES-1:0] load_is_input,
    input  wire [16*PORT_LANES-1:0] load_data,
    // What it gives a clock later, and what the array gets instead.
    input  wire [16*PORT_LANES-1:0] written,
    output wire [16*PORT_LANES-1:0] data
);
    reg replaced = 0;
    always @(posedge clk) replaced <= rewrite || (running && binary);

    genvar i;
    generate
        for (i = 0; i < PORT_LANES; i = i + 1) begin : elements
            wire [15:0] coming = load_data[16*i+:16], x = written[16*i+:16];
            reg one;
            always @(posedge clk) one <= load && load_is_input[i] && !coming[15] && coming[14:0] != 0;
            wire [15:0] limited = running && x[15] != x[14] ? {{2{x[15]}}, {14{!x[15]}}} : x;
            assign data[16*i+:16] = replaced ? {1'b0, one, 14'd0} : limited;
        end
    endgenerate
endmodule
`default_nettype wire
