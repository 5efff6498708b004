// The governor of docs/arithmetic.md: a small accumulator machine that runs spec/governor.asm once a
// sample. It tells the sequencer which pass to make, and does its own arithmetic meanwhile.
`include "adaline_registers.vh"
`include "adaline_governor.vh"
`default_nettype none
module adaline_governor #(
    parameter [`ADALINE_RULE_COUNT-1:0] RULES = 0,
    parameter [8*7-1:0] FAMILY = "generic",
    parameter DEEP = 0
) (
    input  wire        clk,
    input  wire        restart,        // a clock, or all of a reset
    input  wire        restarting,     // from then, for at least five clocks
    input  wire        clear,
    input  wire [`ADALINE_SETTING_BITS-1:0] settings,
    output reg         governed = 0,   // the rule was GOVERNED at the last restart, and still is
    output reg         preparing = 0,  // the variables are being given their first values
    output wire        busy,
    // The sample.
    input  wire        pending,
    input  wire        learn,
    input  wire        decay_due,
    input  wire [15:0] input_sample,
    input  wire [15:0] target,
    input  wire        target_is_zero,
    // Values: see adaline_governor_ports.
    input  wire [23:0] fine_net,
    input  wire [12:0] log_energy,
    output wire [15:0] whole,
    output wire [ 7:0] gain_mantissa,
    output wire [ 5:0] gain_shift,
    output wire [ 3:0] net_shift,
    // Passes: see adaline_governor_passes.
    input  wire        datapath_busy,
    input  wire        row_clamped,
    output wire        gives_result,
    output wire        bold,
    output wire        halving,
    output wire        copying,
    output wire        row_chosen,
    output wire        enters,
    output wire        steps,
    output wire        begin_dot,
    output wire        begin_update,
    output wire        begin_decay,
    // The bus: see adaline_governor_memory.
    input  wire        bus_active,
    input  wire        bus_write_now,
    input  wire        bus_ready,
    input  wire [ 5:0] bus_address,
    input  wire [15:0] bus_wdata,
    output wire [15:0] bus_rdata
);
    // An ECP5 has distributed RAM, which answers much sooner than its blocks.
    localparam IN_LOGIC = FAMILY == "ecp5";
    localparam PORT = 6, BOLD = 4;  // bits of an operand

    wire chosen, awaits_sample, wiping;
    reg rewind = 1, wipe = 0;
    adaline_trait #(RULES, `ADALINE_WITH_GAIN_GOVERNED) trait (clk, settings[`ADALINE_FIELD_RULE], chosen);
    always @(posedge clk) begin
        governed <= chosen && (governed || restart);
        wipe <= restarting && governed;
        rewind <= restarting || !governed || wiping;
        preparing <= governed && (rewind || (preparing && !awaits_sample));
    end
    assign busy = !awaits_sample;

    wire advance, high_half, needs_operand, above_one, lanes_idle, saturated;
    wire shifting, rounds, takes_log, takes_max, takes_min, takes_abs, store, stores_high;
    wire [2:0] next_op;
    wire [3:0] tests;
    wire [5:0] places;
    wire [6:0] source, destination;
    wire [11:0] logarithm;
    wire [15:0] memory_half, port_half;
    wire [31:0] value;
    wire put = store && stores_high && destination[PORT];

    assign tests[`ADALINE_TEST_NEGATIVE] = value[31];
    assign tests[`ADALINE_TEST_LEARNING] = learn;
    assign tests[`ADALINE_TEST_DECAY_DUE] = decay_due;
    assign tests[`ADALINE_TEST_SATURATED] = saturated;

    adaline_governor_control #(DEEP) control (
        .clk(clk), .governed(governed), .rewind(rewind), .tests(tests), .pending(pending), .lanes_idle(lanes_idle),
        .places(places), .above_one(above_one), .advance(advance), .high_half(high_half),
        .awaits_sample(awaits_sample), .next_op(next_op), .source(source), .shifting(shifting), .rounds(rounds),
        .takes_log(takes_log), .takes_max(takes_max), .takes_min(takes_min), .takes_abs(takes_abs),
        .store(store), .destination(destination), .stores_high(stores_high)
    );
    adaline_governor_accumulator accumulator (
        .clk(clk), .advance(advance), .high_half(high_half), .next_op(next_op), .from_port(source[PORT]),
        .shifting(shifting), .rounds(rounds), .takes_log(takes_log), .takes_max(takes_max), .takes_min(takes_min),
        .takes_abs(takes_abs), .needs_operand(needs_operand), .memory_half(memory_half), .port_half(port_half),
        .value(value), .above_one(above_one), .logarithm(logarithm)
    );
    adaline_governor_memory #(IN_LOGIC) memory (
        .clk(clk), .wipe(wipe), .wiping(wiping), .idle(awaits_sample), .read(advance),
        .read_address({source[PORT-1:0], high_half}), .read_data(memory_half), .write(store && !destination[PORT]),
        .write_address({destination[PORT-1:0], stores_high}), .write_data(value[31:16]),
        .bus_active(bus_active), .bus_write_now(bus_write_now), .bus_ready(bus_ready), .bus_address(bus_address),
        .bus_wdata(bus_wdata), .bus_rdata(bus_rdata)
    );
    adaline_governor_ports ports (
        .clk(clk), .settings(settings), .advance(advance), .get(needs_operand && source[PORT]),
        .source(source[3:0]), .high_half(high_half), .half(port_half), .input_sample(input_sample),
        .target(target), .target_is_zero(target_is_zero), .fine_net(fine_net), .log_energy(log_energy),
        .logarithm(logarithm), .put(put), .destination(destination[3:0]), .value(value), .whole(whole),
        .places(places), .gain_mantissa(gain_mantissa), .gain_shift(gain_shift), .net_shift(net_shift)
    );
    adaline_governor_passes passes (
        .clk(clk), .clear(clear), .put(put), .destination(destination[3:0]), .of_bold_row(destination[BOLD]),
        .datapath_busy(datapath_busy), .row_clamped(row_clamped), .idle(lanes_idle), .saturated(saturated),
        .gives_result(gives_result), .bold(bold), .halving(halving), .copying(copying), .row_chosen(row_chosen),
        .enters(enters), .steps(steps), .begin_dot(begin_dot), .begin_update(begin_update),
        .begin_decay(begin_decay)
    );
endmodule
`default_nettype wire
