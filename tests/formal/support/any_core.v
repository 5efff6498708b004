// adaline_front_end before a core and two streams that may do anything at all, in every clock.
// It checks what holds whichever bus is in front. A request is answered in its LONGEST-th clock
// at the latest, where LONGEST is 2 * TIMEOUT + 2.
`include "adaline_registers.vh"
`default_nettype none
module any_core #(parameter TIMEOUT = 4) (
    input  wire        clk, rst, bus_valid, bus_write, bus_whole,
    input  wire [ 5:0] bus_address,
    input  wire [23:0] bus_wdata,
    output wire        bus_ready, bus_refused,
    output wire [31:0] bus_rdata
);
    (* anyseq *) wire s_axis_tvalid, m_axis_tready, core_busy, core_ready, sample_ready, result_valid, result_last;
    (* anyseq *) wire [31:0] s_axis_tdata, core_rdata, result_data;
    (* anyseq *) wire [17:0] s_axis_tuser;
    wire busy, irq, s_axis_tready, m_axis_tvalid, core_valid, sample_valid, result_ready;
    wire [31:0] sample_data;
    wire [17:0] sample_user;

    adaline_front_end #(.PORT_LANES(2), .FRAMED(1), .TIMEOUT(TIMEOUT)) dut (.bus_wdata(bus_wdata[16:0]), .*);

    wire streams_beat = s_axis_tvalid && s_axis_tready, gives_beat = sample_valid && sample_ready;
    wire streams_result = m_axis_tvalid && m_axis_tready, takes_result = result_valid && result_ready;
    wire moves = (gives_beat && !streams_beat) || (takes_result && !streams_result);
    wire waits_for_nothing = bus_address >= `ADALINE_REG_STATUS && bus_address <= `ADALINE_REG_SAMPLE_TARGET;

    reg started = 1'b0, moved, was_asked, was_busy, was_beat, had_result;
    reg [3:0] age, in_core;
    always @(posedge clk) begin
        started <= 1'b1;
        {was_asked, was_busy, was_beat, had_result} <= {core_valid, core_busy, sample_valid, result_valid};
        {age, in_core, moved} <= {age + 1'b1, in_core + 4'(core_valid), moved || moves};
        if (!bus_valid || bus_ready || rst) {age, in_core, moved} <= 0;
    end

    always @*
        if (started) begin
            assert (age < 2 * TIMEOUT + 2);
            if (bus_ready) assert (bus_valid);
            // The status never waits, and a read of it is never refused.
            if (waits_for_nothing) assert (age < 3 && !(bus_refused && !bus_write));
            // The core is asked only when it is idle, with no beat on its way, and for a new rule has no results.
            if (core_valid && !was_asked)
                assert (!was_busy && !was_beat && !(had_result && bus_write && bus_address == `ADALINE_REG_RULE));
            if (core_valid) assert (bus_valid && !sample_valid);
            // A refusal has moved no beat or result, and has not reached the core, unless that overran.
            if (bus_refused) assert (!moved && !moves && bus_rdata == 0 && (in_core == 0 || in_core == TIMEOUT));
            // The streams lose nothing, and an access moves at most one beat or result.
            assert ((!streams_beat || gives_beat) && (!streams_result || takes_result));
            if (moves) assert (bus_valid && !moved);

            cover (age == 2 * TIMEOUT + 1);
            cover (bus_ready && moved);
            cover (bus_ready && moves);
            cover (irq);
        end
endmodule
