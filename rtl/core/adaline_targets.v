// Keeps each sample's target until the sample starts, and a filter's for DELAY samples more.
// The target is ready 3 clocks after the start, and holds until the next start.
// With VALUES it keeps two samples' lists of targets instead, and gives the next 1 + DEEP clocks
// after it is asked for.
`default_nettype none

module adaline_targets #(
    parameter DELAY_BITS = 9,
    parameter LISTS = 1,  // VALUES is built in
    parameter DEEP = 0
) (
    input  wire                  clk,
    input  wire                  clear,
    input  wire [DELAY_BITS-1:0] delay,
    input  wire                  listed,      // TARGETS is VALUES
    input  wire [           5:0] list_length, // modulo 64
    // The stream. A list's beats come at least two clocks apart.
    input  wire                  s_ready,
    input  wire                  s_valid,
    input  wire [          15:0] s_target,
    input  wire [          15:0] s_data,
    input  wire                  in_list,
    output reg                   list_ends,   // with this beat
    // The running sample.
    input  wire                  start,
    input  wire                  next,
    output wire [          15:0] target,
    output reg                   too_early    // from before the restart, so to be taken as zero
);
    localparam BITS = LISTS != 0 && DELAY_BITS < 7 ? 7 : DELAY_BITS;

    // The next sample's first beat comes at least two clocks after a start: the read is in between.
    reg [BITS-1:0] newest;
    reg [BITS:0] wanted;
    reg started, been_round;
    reg [5:0] taken, given;  // from 1

    reg [BITS-1:0] write_slot, read_slot, wide_delay;
    always @* begin
        {write_slot, read_slot, wide_delay} = {newest, wanted[BITS-1:0], {BITS{1'b0}}};
        wide_delay[DELAY_BITS-1:0] = delay;
        /* verilator lint_off WIDTH */
        if (listed) {write_slot, read_slot} = {{BITS{1'b0}} | {newest[0], taken}, {BITS{1'b0}} | {!newest[0], given}};
        /* verilator lint_on WIDTH */
    end

    always @(posedge clk) begin
        started <= start;
        wanted <= {1'b0, newest} - {1'b0, wide_delay};
        if (started) begin
            newest <= newest + 1'b1;
            been_round <= been_round || &newest;
            too_early <= wanted[BITS] && !been_round;
        end
        if (clear) {newest, been_round} <= 0;

        if (!in_list) taken <= 1;
        else if (s_valid && s_ready) taken <= taken + 1'b1;
        list_ends <= taken == list_length;
        if (start) given <= 1;
        else if (next) given <= given + 1'b1;
    end

    // It writes whenever the stream is ready, valid or not, since the real beat overwrites the noise.
    adaline_ram #(.ADDRESS_BITS(BITS), .OUTPUT_REGISTER(DEEP)) ring (
        clk, s_ready, write_slot, listed ? s_data : s_target, listed ? next : started, read_slot, target
    );
endmodule
`default_nettype wire
