// Makes a map or ART learn its first samples after a reset, and then only watch. Before each stage of
// that learning it holds the samples back, and writes the stage's settings over the core's bus.
//
//   reset -> TUNING -> LEARNING -> WATCHING
//               ^---------'  (while stages are left)
`default_nettype none
`include "adaline_registers.vh"
module adaline_learn_then_watch #(
    parameter INPUTS = 1,
    parameter STAGES = 1,
    // For each stage, the first in the lowest bits: {samples (32), RADIUS, NEIGHBOUR_SHIFT, RATE_SHIFT (16 each)}
    parameter [80*STAGES-1:0] SCHEDULE = {32'd1, 48'd0}
) (
    input  wire clk,
    input  wire rst,
    output wire watching,

    input  wire input_valid,
    output wire input_ready,
    output wire core_valid,
    input  wire core_ready,

    // Another master's requests, which go through between stages' writes
    input  wire        bus_valid,
    output wire        bus_ready,
    input  wire        bus_write,
    input  wire [ 5:0] bus_address,
    input  wire [23:0] bus_wdata,
    output wire        core_bus_valid,
    input  wire        core_bus_ready,
    output wire        core_bus_write,
    output wire [ 5:0] core_bus_address,
    output wire [23:0] core_bus_wdata
);
    localparam [1:0] TUNING = 0, LEARNING = 1, WATCHING = 2;
    localparam [1:0] RATE_SHIFT = 0, NEIGHBOUR_SHIFT = 1, RADIUS = 2;
    localparam BEAT_BITS = $clog2(INPUTS + 1), STAGE_BITS = $clog2(STAGES + 1);
    localparam [15:0] LAST_BEAT = INPUTS - 1, LAST_STAGE = STAGES - 1;

    reg [1:0] state, setting;
    reg [STAGE_BITS-1:0] stage;
    reg [BEAT_BITS-1:0] beat;
    reg [31:0] learned;  // samples of this stage, the one under way included
    reg has_bus;
    wire [79:0] row = SCHEDULE[80*stage+:80];

    assign watching = state == WATCHING;
    assign core_valid = input_valid && state != TUNING;
    assign input_ready = core_ready && state != TUNING;

    wire [5:0] address = setting == RATE_SHIFT ? `ADALINE_REG_RATE_SHIFT :
                         setting == NEIGHBOUR_SHIFT ? `ADALINE_REG_NEIGHBOUR_SHIFT : `ADALINE_REG_RADIUS;
    assign {core_bus_valid, core_bus_write, core_bus_address, core_bus_wdata} =
        has_bus ? {2'b11, address, 8'd0, row[16*setting+:16]} : {bus_valid, bus_write, bus_address, bus_wdata};
    assign bus_ready = core_bus_ready && !has_bus;

    wire bus_free = !bus_valid || bus_ready;
    wire written = has_bus && core_bus_ready;
    wire beat_taken = core_valid && core_ready;
    wire sample_taken = beat_taken && beat == LAST_BEAT[BEAT_BITS-1:0];

    always @(posedge clk) begin
        if (beat_taken) beat <= sample_taken ? {BEAT_BITS{1'b0}} : beat + 1'b1;
        case (state)
            TUNING: begin
                learned <= 1;
                if (bus_free) has_bus <= 1;
                if (written) setting <= setting + 1'b1;
                if (written && setting == RADIUS) {state, setting, has_bus} <= {LEARNING, RATE_SHIFT, 1'b0};
            end
            LEARNING:
            if (sample_taken) begin
                learned <= learned + 1'b1;
                if (learned == row[79:48]) begin
                    if (stage == LAST_STAGE[STAGE_BITS-1:0]) state <= WATCHING;
                    else {state, stage} <= {TUNING, stage + 1'b1};
                end
            end
            default: ;
        endcase
        if (rst) {state, setting, stage, beat, has_bus} <= {TUNING, RATE_SHIFT, {(STAGE_BITS + BEAT_BITS + 1) {1'b0}}};
    end
endmodule
`default_nettype wire
