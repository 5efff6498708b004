// The link's queue, with a source that learns of `room` LATENCY clocks late. The solver picks any one
// word, which must come out unchanged after exactly those that went in before it.
`default_nettype none

module checked_queue #(parameter SLOT_BITS = 4) (input wire clk, reset, fetch, pick, m_ready, input wire [1:0] s_data);
    localparam SLOTS = 1 << SLOT_BITS, LATENCY = SLOTS / 2 - 3;
    localparam [SLOT_BITS:0] ONE = 1;

    reg started = 1'b0, following = 1'b0, stalled = 1'b0;
    reg [LATENCY-1:0] on_the_way = 0;
    reg [SLOT_BITS:0] level = 0, ahead;
    reg [1:0] picked, stalled_data;
    reg [SLOT_BITS-1:0] place;
    wire room, m_valid, busy;
    wire [1:0] m_data;
    wire rst = reset || !started, s_valid = on_the_way[LATENCY-1], taken = m_valid && m_ready;

    adaline_link_queue #(.BITS(2), .SLOT_BITS(SLOT_BITS)) dut (.*);

    // Yosys joins these to the queue's own registers. Only the lemmas read them, and only
    // the cells that the queue has.
    (* hierconn *) wire [SLOT_BITS-1:0] \dut.head , \dut.tail ;
    (* hierconn *) wire [1:0]
        \dut.cells[0] , \dut.cells[1] , \dut.cells[2] , \dut.cells[3] ,
        \dut.cells[4] , \dut.cells[5] , \dut.cells[6] , \dut.cells[7] ,
        \dut.cells[8] , \dut.cells[9] , \dut.cells[10] , \dut.cells[11] ,
        \dut.cells[12] , \dut.cells[13] , \dut.cells[14] , \dut.cells[15] ,
        \dut.cells[16] , \dut.cells[17] , \dut.cells[18] , \dut.cells[19] ,
        \dut.cells[20] , \dut.cells[21] , \dut.cells[22] , \dut.cells[23] ,
        \dut.cells[24] , \dut.cells[25] , \dut.cells[26] , \dut.cells[27] ,
        \dut.cells[28] , \dut.cells[29] , \dut.cells[30] , \dut.cells[31] ;
    wire [2*SLOTS-1:0] cells = (2*SLOTS)'({
        \dut.cells[31] , \dut.cells[30] , \dut.cells[29] , \dut.cells[28] ,
        \dut.cells[27] , \dut.cells[26] , \dut.cells[25] , \dut.cells[24] ,
        \dut.cells[23] , \dut.cells[22] , \dut.cells[21] , \dut.cells[20] ,
        \dut.cells[19] , \dut.cells[18] , \dut.cells[17] , \dut.cells[16] ,
        \dut.cells[15] , \dut.cells[14] , \dut.cells[13] , \dut.cells[12] ,
        \dut.cells[11] , \dut.cells[10] , \dut.cells[9] , \dut.cells[8] ,
        \dut.cells[7] , \dut.cells[6] , \dut.cells[5] , \dut.cells[4] ,
        \dut.cells[3] , \dut.cells[2] , \dut.cells[1] , \dut.cells[0] });
    wire [SLOT_BITS-1:0] stored = \dut.tail - \dut.head , before_picked = place - \dut.head ;

    always @(posedge clk) begin
        started    <= 1'b1;
        on_the_way <= {on_the_way[LATENCY-2:0], fetch && room};
        level      <= level + ONE * s_valid - ONE * taken;
        {stalled, stalled_data} <= {m_valid && !m_ready, m_data};
        if (taken && following) {following, ahead} <= {ahead != 0, ahead - ONE};
        if (s_valid && pick && !following)
            {following, ahead, picked, place} <= {1'b1, level - ONE * taken, s_data, \dut.tail };
        if (rst) {on_the_way, level, following, stalled} <= 0;
    end

    always @*
        if (started) begin
            assert (busy == (level != 0));
            if (m_valid && following && ahead == 0) assert (m_data == picked);
            if (stalled) assert (m_valid && m_data == stalled_data);
            cover (level == SLOTS - 1);
            cover (taken && following && ahead == 0 && level > SLOTS / 2);

            // Lemmas.
            assert (level == {1'b0, stored} + ONE * m_valid);
            if (following) assert (ahead < level);
            if (following && !(m_valid && ahead == 0))
                assert (ahead == {1'b0, before_picked} + ONE * m_valid && cells[2*place+:2] == picked);
            assert (32'(stored) + $countones(on_the_way) <= SLOTS - 2);
        end
endmodule
