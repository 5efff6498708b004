// Gives a vector filter in adaline_core one beat for each sample and one for each result, as adaline_lms has.
// A sample says whether it is blind, and if so whether to decide it as QPSK. When either changes, SYMBOLS is written,
// between the owner's requests.
`include "adaline_registers.vh"
`default_nettype none
module adaline_vector_beats #(
    parameter INPUTS = 1,  // values in a sample's inputs
    parameter PARTS = 1,
    parameter BLIND = 0,   // 0 never writes SYMBOLS
    parameter integer SYMBOLS = 0
) (
    input  wire                 clk,
    input  wire                 rst,
    input  wire                 sample_valid,
    output wire                 sample_ready,
    input  wire [16*INPUTS-1:0] inputs,
    input  wire [ 16*PARTS-1:0] target,
    input  wire                 learn,
    input  wire                 blind,
    input  wire                 upright,
    output wire                 result_valid,
    input  wire                 result_ready,
    output wire [ 32*PARTS-1:0] result,  // {errors, outputs}
    input  wire                 bus_valid,
    output wire                 bus_ready,
    input  wire [         30:0] bus_request,  // {write, address, data}
    // The core's side.
    output wire                 core_sample_valid,
    input  wire                 core_sample_ready,
    output wire [         15:0] core_data,
    output wire [         16:0] core_user,
    input  wire                 core_result_valid,
    output wire                 core_result_ready,
    input  wire [         31:0] core_result,
    input  wire                 core_result_last,
    output wire                 core_bus_valid,
    input  wire                 core_bus_ready,
    output wire [         30:0] core_bus_request
);
    localparam BEAT_BITS = $clog2(INPUTS + PARTS);
    localparam integer LAST_BEAT = INPUTS + PARTS - 2;
    localparam [5:0] ADDRESS = `ADALINE_REG_SYMBOLS;
    localparam [2:0] MODULUS = `ADALINE_SYMBOLS_MODULUS, QPSK = `ADALINE_SYMBOLS_QPSK;

    wire [2:0] symbols = !blind ? SYMBOLS[2:0] : upright ? QPSK : MODULUS;
    reg [2:0] written_symbols;
    reg written, writing;
    wire settled = BLIND == 0 || (written && written_symbols == symbols);
    assign {core_bus_valid, bus_ready} = {writing || bus_valid, core_bus_ready && !writing};
    assign core_bus_request = writing ? {1'b1, ADDRESS, 21'd0, symbols} : bus_request;

    // The target's imaginary part follows the inputs.
    reg [BEAT_BITS-1:0] beat;
    wire [16*(INPUTS+1)-1:0] values = {target[16*PARTS-1-:16], inputs};
    wire last = beat == LAST_BEAT[BEAT_BITS-1:0];
    assign {core_sample_valid, core_data, core_user} = {sample_valid && settled, values[16*beat+:16], learn, target[15:0]};
    assign sample_ready = core_sample_ready && settled && last;

    always @(posedge clk) begin
        if (core_sample_valid && core_sample_ready) beat <= last ? {BEAT_BITS{1'b0}} : beat + 1'b1;
        writing <= writing ? !core_bus_ready : sample_valid && !settled && (!bus_valid || core_bus_ready);
        if (writing && core_bus_ready) {written, written_symbols} <= {1'b1, symbols};
        if (rst) {beat, writing, written} <= 0;
    end

    assign result_valid = core_result_valid && core_result_last;
    assign core_result_ready = result_ready || !core_result_last;
    generate
        if (PARTS == 1) begin : one_beat
            assign result = core_result;
        end else begin : two_beats
            reg [31:0] first;
            always @(posedge clk) if (core_result_valid && !core_result_last) first <= core_result;
            assign result = {core_result[31:16], first[31:16], core_result[15:0], first[15:0]};
        end
    endgenerate
endmodule
`default_nettype wire
