// The input RAM's one write port. In order of priority it serves the restart, which zeroes the RAM
// so that padding is zero; a filter's shift; hidden outputs and their bias; errors; and the loader.
`include "adaline_controls.vh"
`default_nettype none
module adaline_input_writer #(
    parameter LANES = 8,
    parameter PORT_LANES = 1,
    parameter LANE_BITS = 3,
    parameter INPUT_BITS = 7
) (
    input  wire                     clk,
    input  wire                     restart,
    output reg                      wiping,
    input  wire [             15:0] bias,
    input  wire                     filter,
    // The running sample.
    input  wire                     start,
    input  wire                     bank,
    input  wire [   INPUT_BITS-1:0] input_last_word,
    input  wire                     shift,
    input  wire                     rewrite,         // ART writes the word at the same address
    input  wire [     INPUT_BITS:0] shift_address,
    input  wire                     output_valid,
    input  wire                     output_last,
    input  wire [             15:0] output_value,
    output reg                      layer_written,
    output wire [   INPUT_BITS-1:0] layer_last_word,
    input  wire                     error_valid,
    input  wire [             15:0] error_value,
    output wire [   INPUT_BITS-1:0] errors_made,
    output reg                      overran,         // the layers' values do not fit their bank
    // The loader, which has been told to keep clear of the others.
    input  wire                     load,
    input  wire [     INPUT_BITS:0] load_address,
    input  wire [    LANE_BITS-1:0] load_lane,
    input  wire [16*PORT_LANES-1:0] load_data,
    input  wire [   PORT_LANES-1:0] load_is_input,
    input  wire [   PORT_LANES-1:0] load_is_bias,
    // One value for the load's address and lane, from the governor or a vector filter.
    input  wire                     replace,
    input  wire [             15:0] replacement,
    // To adaline_array.
    output reg  [     INPUT_BITS:0] address,
    output reg  [16*PORT_LANES-1:0] data,
    output reg  [    LANE_BITS-1:0] lane,
    output reg  [`ADALINE_X_CONTROLS-1:0] kind
);
    localparam LAST_LANE = LANES - 1;

    reg [INPUT_BITS-1:0] hidden_word;
    reg [LANE_BITS-1:0] hidden_lane;
    reg [INPUT_BITS:0] errors;  // also counts the words wiped
    reg started;

    wire hidden = output_valid || layer_written;
    wire counted = wiping || error_valid;
    wire [15:0] own_value = output_valid ? output_value : error_value;
    assign {layer_last_word, errors_made} = {hidden_word, errors[INPUT_BITS-1:0]};

    integer i;
    always @(posedge clk) begin
        layer_written <= output_valid && output_last;
        started <= start;
        if (start) hidden_word <= input_last_word;
        else if (started || layer_written || (output_valid && hidden_lane == LAST_LANE[LANE_BITS-1:0]))
            hidden_word <= hidden_word + 1'b1;
        if (started || layer_written) hidden_lane <= 0;
        else if (output_valid)
            hidden_lane <= hidden_lane == LAST_LANE[LANE_BITS-1:0] ? {LANE_BITS{1'b0}} : hidden_lane + 1'b1;

        if (restart || (started && !wiping)) errors <= 0;
        else if (counted) errors <= errors + 1'b1;
        wiping <= restart || (wiping && !(&errors));

        address <= counted ? {wiping ? errors[INPUT_BITS] : bank, ~errors_made} :
            shift || rewrite ? shift_address : hidden ? {bank, hidden_word} : load_address;
        lane <= hidden ? hidden_lane : load_lane;
        kind[`ADALINE_X_ONE_LANE] <= hidden || (load && filter) || replace;
        kind[`ADALINE_X_ONE_BEAT] <= load && !filter;
        kind[`ADALINE_X_EVERY_LANE] <= counted || shift || rewrite;
        kind[`ADALINE_X_SHIFT] <= shift && !wiping;

        // Outputs fill the bank upwards and errors downwards.
        overran <= (hidden && hidden_word == 0) ||
            (error_valid && errors_made + hidden_word == {INPUT_BITS{1'b0}});

        // A filter's input stays here until the next one, for the normaliser.
        if (wiping) data <= 0;
        else if (replace) data <= {PORT_LANES{replacement}};
        else if (load || !filter)
            for (i = 0; i < PORT_LANES; i = i + 1)
                data[16*i+:16] <= output_valid || error_valid ? own_value :
                    filter ? load_data[15:0] : layer_written || load_is_bias[i] ? bias :
                    load_is_input[i] ? load_data[16*i+:16] : 16'd0;
    end
endmodule
`default_nettype wire
