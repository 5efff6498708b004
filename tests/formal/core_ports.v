// The whole core at its ports, from any power-up state, for any settings (whether or not they fit),
// any samples and any stalls. Three lanes leave lane numbers that name no lane.
// It has the rules that the sequencer runs by itself. The others take hundreds of clocks over a sample, which
// puts them beyond the solver.
// checked_rams: prove.sh adds an assertion to every port of every memory.
// random_covers: they lie behind a restart, which is too long for a bounded search.
// independent: no assertion is a lemma for another.
`include "adaline_registers.vh"
`default_nettype none

module core_ports (input wire clk);
    core_ports_of #(.PORT_LANES(3), .DEEP(0)) shallow (.*);
    core_ports_of #(.PORT_LANES(1), .DEEP(1)) deep (.*);
endmodule

/* verilator lint_off DECLFILENAME */
module core_ports_of #(parameter PORT_LANES = 1, DEEP = 0) (input wire clk);
    localparam LANES = 3;
    // At most 26, with 256 lanes. core_results.v allows 30.
    localparam MARGIN = 15 + 3 * DEEP + $clog2(LANES);

    // The solver chooses these in every clock.
    (* anyseq *) wire asks, next_write, s_axis_tvalid, m_axis_tready;
    (* anyseq *) wire [11:0] reset_dice;  // a random run seldom resets
    (* anyseq *) wire [5:0] next_address;
    (* anyseq *) wire [23:0] next_wdata;
    (* anyseq *) wire [16*PORT_LANES-1:0] s_axis_tdata;
    (* anyseq *) wire [16:0] s_axis_tuser;

    reg started = 1'b0;
    wire [5:0] bus_address;
    wire [23:0] bus_wdata;
    wire rst, busy, bus_valid, bus_write, bus_ready, s_axis_tready, m_axis_tvalid, m_axis_tlast;
    wire [31:0] bus_rdata, m_axis_tdata;

    bus_master master (.reset(&reset_dice), .*);
    adaline_core #(
        .LANES(LANES), .PORT_LANES(PORT_LANES), .WEIGHT_WORDS(32), .INPUT_WORDS(32), .MAX_DELAY(1), .DEEP(DEEP),
        .RULES((`ADALINE_WITH_INPUT_LAYERS | `ADALINE_WITH_INPUT_LINE) & ~`ADALINE_WITH_GAIN_GOVERNED),
        .FEATURES(`ADALINE_ALL_FEATURES)
    ) dut (.*);

    // Yosys joins these to the core's own signals.
    (* hierconn *) wire \dut.results.write , \dut.results.rst , \dut.results_full , \dut.bus_active ,
        \dut.registers.held.store , \dut.every_lane ;
    (* hierconn *) wire [1:0] \dut.bus_lane ;
    (* hierconn *) wire [MARGIN-2:1] \dut.scalar.rows ;
    (* hierconn *) wire
        \dut.array.groups[0].group.lanes[0].lane.replace_s6 , \dut.array.groups[0].group.lanes[1].lane.replace_s6 ,
        \dut.array.groups[0].group.lanes[2].lane.replace_s6 , \dut.array.groups[1].group.lanes[0].lane.replace_s6 ,
        \dut.array.groups[2].group.lanes[0].lane.replace_s6 , \dut.array.groups[0].group.w_write ;
    wire stores = \dut.array.groups[0].group.w_write ;
    wire [2:0] replaced = {
        DEEP != 0 ? \dut.array.groups[2].group.lanes[0].lane.replace_s6 : \dut.array.groups[0].group.lanes[2].lane.replace_s6 ,
        DEEP != 0 ? \dut.array.groups[1].group.lanes[0].lane.replace_s6 : \dut.array.groups[0].group.lanes[1].lane.replace_s6 ,
        \dut.array.groups[0].group.lanes[0].lane.replace_s6
    };

    reg stalled = 1'b0, was_ready = 1'b0, was_valid = 1'b0;
    reg [32:0] stalled_beat;
    reg [MARGIN-1:0] had_room = '1;  // as the first reset also says
    always @(posedge clk) begin
        started <= 1'b1;
        {was_ready, was_valid} <= {bus_ready && !rst, bus_valid};
        {stalled, stalled_beat} <= {m_axis_tvalid && !m_axis_tready && !rst, m_axis_tlast, m_axis_tdata};
        had_room <= {had_room[MARGIN-2:0], !\dut.results_full || \dut.results.rst };
    end

    always @*
        if (started) begin
            // A stalled result holds, whatever the bus does.
            if (stalled) assert (m_axis_tvalid && {m_axis_tlast, m_axis_tdata} == stalled_beat);
            // Results stop within the FIFO's margin, since each row in the pipeline set out with room.
            assert ((!\dut.results.write || had_room != 0) && (\dut.scalar.rows & ~had_room[MARGIN-2:1]) == 0);
            // One answer to each request, and no beat while it waits or is served.
            if (bus_ready) assert (bus_valid && !was_ready);
            if (was_valid || \dut.bus_active ) assert (!s_axis_tready);
            // The identity registers share the settings' RAM, and are never written.
            if (\dut.registers.held.store ) assert (bus_valid && bus_write && bus_address >= `ADALINE_REG_RULE);
            // WEIGHT_DATA replaces the weight in the pointer's lane alone, and none if there is no such lane.
            if (stores && \dut.bus_active && !\dut.every_lane ) assert (replaced == 3'(4'b0001 << \dut.bus_lane ));

            cover (stores && \dut.bus_active && \dut.bus_lane == 3);
            cover (stalled && m_axis_tready);
            cover (bus_ready && bus_write && bus_address == `ADALINE_REG_RULE);
            cover (s_axis_tvalid && s_axis_tready);
        end
endmodule
