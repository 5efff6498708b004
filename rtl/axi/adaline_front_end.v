// Stands between a processor's bus and the core, so that every access ends. It answers registers
// 24 to 31 itself: the status, the interrupt, and samples and results in place of the streams.
//
// The core cannot give up a request, and would keep one waiting for as long as nobody takes its
// results. A request therefore waits here, and reaches the core only when that can serve it at once.
// One that has waited TIMEOUT clocks is refused, and has changed nothing. The core then has TIMEOUT
// clocks of its own, far more than it needs, so that the promise does not rest on the core at all.
//
//   IDLE -> WAIT -+-> ANSWER -----------+-> IDLE
//                 +-> IN_CORE ----------+
//                 |      v              |
//                 +-> REFUSE -----------+
`include "adaline_registers.vh"
`default_nettype none
module adaline_front_end #(
    parameter PORT_LANES = 1,
    parameter FRAMED = 0,
    parameter TIMEOUT = 4096,
    parameter PATIENT = 0  // 1 never times out while both streams are in use
) (
    input  wire        clk,
    input  wire        rst,
    output wire        busy,
    output reg         irq,

    // As the core's bus: a request holds until `bus_ready`.
    input  wire        bus_valid,
    output wire        bus_ready,
    output wire        bus_refused,  // with `bus_ready`
    input  wire        bus_write,
    input  wire        bus_whole,    // a write has all of its bytes
    input  wire [ 5:0] bus_address,
    input  wire [16:0] bus_wdata,
    output reg  [31:0] bus_rdata,

    // The design's streams.
    input  wire                     s_axis_tvalid,
    output wire                     s_axis_tready,
    input  wire [16*PORT_LANES-1:0] s_axis_tdata,
    input  wire [      16+FRAMED:0] s_axis_tuser,
    output wire                     m_axis_tvalid,
    input  wire                     m_axis_tready,

    // The core.
    input  wire                     core_busy,
    output wire                     core_valid,
    input  wire                     core_ready,
    input  wire [             31:0] core_rdata,
    output wire                     sample_valid,
    input  wire                     sample_ready,
    output wire [16*PORT_LANES-1:0] sample_data,
    output wire [      16+FRAMED:0] sample_user,
    input  wire                     result_valid,
    output wire                     result_ready,
    input  wire [             31:0] result_data,
    input  wire                     result_last
);
    localparam [2:0] IDLE = 0, WAIT = 1, IN_CORE = 2, ANSWER = 3, REFUSE = 4;
    localparam [5:0] FIRST_OWN = `ADALINE_REG_STATUS;
    localparam CONDITIONS = `ADALINE_CONDITION_COUNT;
    localparam TIMER_BITS = $clog2(TIMEOUT), FIRST_COUNT = TIMEOUT - 2;

    reg [2:0] state;
    reg [1:0] route;
    reg [CONDITIONS-1:0] enabled;
    reg [16:0] target;
    reg refused;
    wire takes_samples = route[`ADALINE_ROUTE_SAMPLES], gives_results = route[`ADALINE_ROUTE_RESULTS];

    wire [CONDITIONS-1:0] status;
    assign status[`ADALINE_CONDITION_ROOM] = sample_ready;
    assign status[`ADALINE_CONDITION_RESULT] = result_valid;
    assign status[`ADALINE_CONDITION_LAST] = result_valid && result_last;
    assign status[`ADALINE_CONDITION_IDLE] = !core_busy;
    assign status[`ADALINE_CONDITION_REFUSED] = refused;

    // What is asked, from WAIT on.
    reg for_core, sets_rule, restarts, gives_value, ends_sample, takes_result, partial;
    always @(posedge clk) begin
        for_core <= bus_address[5:3] != FIRST_OWN[5:3];
        sets_rule <= bus_write && bus_address == `ADALINE_REG_RULE;
        restarts <= bus_write && (bus_address == `ADALINE_REG_RESTART || bus_address == `ADALINE_REG_WEIGHT_FILL);
        gives_value <= bus_write && (bus_address == `ADALINE_REG_SAMPLE_DATA || bus_address == `ADALINE_REG_SAMPLE_LAST);
        ends_sample <= bus_address == `ADALINE_REG_SAMPLE_LAST;
        takes_result <= !bus_write && bus_address == `ADALINE_REG_RESULT;
        partial <= bus_write && !bus_whole;
    end

    // Samples. The stream is held off while a request waits, so that the core falls idle.
    wire beat_full;
    wire [16*PORT_LANES-1:0] beat;
    adaline_beat_packer #(PORT_LANES) packer (
        .clk(clk), .value(bus_wdata[15:0]), .take(state == ANSWER && gives_value), .last(ends_sample),
        .drop(rst || (state == IN_CORE && restarts)), .full(beat_full), .beat(beat)
    );
    wire stream_open = !takes_samples && !(for_core && (state == WAIT || state == IN_CORE));
    wire offers_beat = state == WAIT && gives_value && beat_full && takes_samples && !partial;
    /* verilator lint_off UNUSED */
    wire [17:0] beat_user = {ends_sample, target};
    /* verilator lint_on UNUSED */
    assign s_axis_tready = stream_open && sample_ready;
    assign sample_valid = offers_beat || (stream_open && s_axis_tvalid);
    assign sample_data = takes_samples ? beat : s_axis_tdata;
    assign sample_user = takes_samples ? beat_user[16+FRAMED:0] : s_axis_tuser;

    // Results.
    assign m_axis_tvalid = !gives_results && result_valid;
    assign result_ready = gives_results ? state == ANSWER && takes_result : m_axis_tready;

    // The access. The rule says how results are read, so the core keeps it until they are all taken.
    reg [TIMER_BITS:0] timer;
    wire expired = timer[TIMER_BITS] && !(PATIENT != 0 && route == 0);
    wire hopeless = partial || (gives_value && !takes_samples) || (takes_result && !gives_results);
    wire must_wait = for_core ? core_busy || (sets_rule && result_valid) :
        gives_value ? beat_full && !sample_ready : takes_result && !result_valid;

    assign core_valid = state == IN_CORE;
    assign bus_ready = state == ANSWER || state == REFUSE || (state == IN_CORE && core_ready);
    assign bus_refused = state == REFUSE;
    assign busy = core_busy || state != IDLE;

    always @* begin
        bus_rdata = 0;
        if (state == IN_CORE) bus_rdata = core_rdata;
        if (state == ANSWER)
            case (bus_address)
                `ADALINE_REG_STATUS: bus_rdata[CONDITIONS-1:0] = status;
                `ADALINE_REG_INTERRUPT: bus_rdata[CONDITIONS-1:0] = enabled;
                `ADALINE_REG_ROUTE: bus_rdata[1:0] = route;
                `ADALINE_REG_RESULT: bus_rdata = result_data;
                default: ;
            endcase
    end

    always @(posedge clk) begin
        case (state)
            IDLE: if (bus_valid) state <= WAIT;
            WAIT:
            if (hopeless) state <= REFUSE;
            else if (!must_wait) state <= for_core ? IN_CORE : ANSWER;
            else if (expired) state <= REFUSE;
            IN_CORE:
            if (core_ready) state <= IDLE;
            else if (expired) state <= REFUSE;
            default: state <= IDLE;
        endcase
        timer <= (state == WAIT && must_wait) || state == IN_CORE ? timer - 1'b1 : FIRST_COUNT[TIMER_BITS:0];

        if (state == ANSWER && bus_write)
            case (bus_address)
                `ADALINE_REG_STATUS: refused <= 0;
                `ADALINE_REG_INTERRUPT: enabled <= bus_wdata[CONDITIONS-1:0];
                `ADALINE_REG_ROUTE: route <= bus_wdata[1:0];
                `ADALINE_REG_SAMPLE_TARGET: target <= bus_wdata;
                default: ;
            endcase
        if (state == REFUSE) refused <= 1;
        irq <= |(status & enabled);

        if (rst) begin
            state <= IDLE;
            {route, enabled, target, refused, irq} <= 0;
        end
    end
endmodule
`default_nettype wire
