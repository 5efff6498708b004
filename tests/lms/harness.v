// Gives sized_lms three pins, with every port live and registered, so that it can be routed on a small package.
`include "lms_size.vh"
`default_nettype none
module harness (
    input  wire clk,
    input  wire serial_in,
    output wire serial_out
);
    localparam DATA = `LMS_DATA_BITS, INPUTS = 7 + DATA + `LMS_ADDRESS_BITS, OUTPUTS = 28 + DATA, SUMS = (OUTPUTS + 2) / 3;

    // The outputs are added into a shift register, three to each cell.
    reg [INPUTS-1:0] inputs;
    reg [SUMS-1:0] sums;
    wire [3*SUMS-1:0] outputs;
    integer i;
    always @(posedge clk) begin
        inputs <= {inputs[INPUTS-2:0], serial_in};
        sums[0] <= ^outputs[2:0];
        for (i = 1; i < SUMS; i = i + 1) sums[i] <= sums[i-1] ^ (^outputs[3*i+:3]);
    end
    assign serial_out = sums[SUMS-1];

    wire [OUTPUTS-1:0] ports;
    assign outputs = {{3 * SUMS - OUTPUTS{1'b0}}, ports};
    sized_lms filter (
        .clk(clk), .rst(inputs[0]), .s_axis_tvalid(inputs[1]), .m_axis_tready(inputs[2]), .tap_valid(inputs[3]),
        .s_axis_tdata(inputs[4+:DATA]), .tap_address(inputs[INPUTS-4:4+DATA]), .s_axis_tuser(inputs[INPUTS-1-:3]),
        .s_axis_tready(ports[0]), .m_axis_tvalid(ports[1]), .tap_ready(ports[2]), .saturated(ports[3]),
        .m_axis_tdata(ports[4+:DATA]), .tap_data(ports[4+DATA+:24])
    );
endmodule
`default_nettype wire
