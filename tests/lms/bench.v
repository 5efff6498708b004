// Plays script.txt, from tests/lms/script.c, to sized_lms. After their count, each stretch is a line of
// settings, the weights that the stretch leaves, and its samples with their results.
`include "lms_size.vh"
`default_nettype none
module bench;
    localparam MOST_SAMPLES = 4096, PATIENCE = 20000, SETTLING = 16;

    reg clk = 0, rst = 0, s_axis_tvalid = 0, m_axis_tready = 0, tap_valid = 0;
    reg [`LMS_DATA_BITS-1:0] s_axis_tdata = 0;
    reg [2:0] s_axis_tuser = 0;
    reg [`LMS_ADDRESS_BITS-1:0] tap_address = 0;
    wire s_axis_tready, m_axis_tvalid, tap_ready, saturated;
    wire [`LMS_DATA_BITS-1:0] m_axis_tdata;
    wire [23:0] tap_data;
    sized_lms filter (.*);

    integer script, count, still, send_gap, take_gap, cut, restarts, saturates, timed_samples, timed_clocks, latency;
    reg [23:0] weights[0:`LMS_WEIGHTS-1];
    reg [2:0] modes[0:MOST_SAMPLES-1];
    reg [`LMS_DATA_BITS-1:0] samples[0:MOST_SAMPLES-1], results[0:MOST_SAMPLES-1];
    integer sent_at[0:MOST_SAMPLES-1];

    integer stretch = 0, now = 0, last_event = 0, sent = 0, received = 0, total = 0, send_run = 0, take_run = 0;
    reg sending = 0, taking = 0, tap_known = 0, saw_saturation = 0, took, answered;

    function integer below(input integer limit);
        below = ($random & 32'h7fffffff) % limit;
    endfunction

    // Checks what the next edge will transfer, and makes the edge.
    task clock;
        begin
            #1;
            if (^{s_axis_tready, m_axis_tvalid, tap_ready, saturated} === 1'bx) $fatal(1, "a handshake is unknown");
            if (m_axis_tvalid && (received == sent || m_axis_tdata !== results[received]))
                $fatal(1, "stretch %0d: result %0d is %h, not %h", stretch, received, m_axis_tdata, results[received]);
            if (m_axis_tvalid && timed_samples != 0 && now - sent_at[received] != latency)
                $fatal(1, "a result took %0d clocks, not %0d", now - sent_at[received], latency);
            if (tap_ready && (!tap_valid || (tap_known && tap_address < `LMS_WEIGHTS && tap_data !== weights[tap_address])))
                $fatal(1, "stretch %0d: weight %0d is %h, not %h", stretch, tap_address, tap_data, weights[tap_address]);
            if (now - last_event > PATIENCE) $fatal(1, "stretch %0d: stuck after result %0d", stretch, received);
            {took, answered} = {s_axis_tvalid && s_axis_tready, tap_ready};
            saw_saturation = saw_saturation || saturated;
            if (took) sent_at[sent] = now;
            if (took) sent = sent + 1;
            if (m_axis_tvalid && m_axis_tready) {received, total, last_event} = {received + 32'd1, total + 32'd1, now};
            now = now + 1;
            clk = 1;
            #1 clk = 0;
            if (took) s_axis_tvalid = 0;
            if (answered) tap_valid = 0;
        end
    endtask

    // Each side is on and off by turns, for runs of up to its gap.
    task stream;
        begin
            if (send_run <= 0) {sending, send_run} = {!sending || send_gap == 0, below(send_gap + 1)};
            if (take_run <= 0) {taking, take_run} = {!taking || take_gap == 0, below(take_gap + 1)};
            {send_run, take_run, m_axis_tready} = {send_run - 32'd1, take_run - 32'd1, taking};
            if (!s_axis_tvalid) begin
                s_axis_tvalid = sending && sent < count;
                {s_axis_tuser, s_axis_tdata} = s_axis_tvalid ? {modes[sent], samples[sent]} : {$random, $random, $random};
            end
            if (!tap_valid && timed_samples == 0 && below(4) == 0) begin
                {tap_valid, tap_known} = {1'b1, still != 0};
                tap_address = $random;
            end
            clock;
        end
    endtask

    task reset;
        begin
            rst = 1;
            clock;
            {s_axis_tvalid, received} = {1'b0, sent};
            repeat (below(2)) clock;
            rst = 0;
        end
    endtask

    // Sixteen apart, since a filter of one lane then gives many in each pass.
    task check_weights;
        integer first, at;
        begin
            while (tap_valid) clock;
            for (first = 0; first < 16; first = first + 1)
                for (at = first; at < `LMS_WEIGHTS; at = at + 16) begin
                    {tap_valid, tap_known, last_event} = {2'b11, now};
                    tap_address = at;
                    while (tap_valid) clock;
                end
        end
    endtask

    integer stretches, n, scanned, start;
    initial begin
        script = $fopen("script.txt", "r");
        if ($fscanf(script, "%d", stretches) != 1) $fatal(1, "there is no script");
        for (stretch = 0; stretch < stretches; stretch = stretch + 1) begin
            scanned = $fscanf(script, "%d %d %d %d %d %d %d %d %d %d", count, still, send_gap, take_gap, cut, restarts,
                              saturates, timed_samples, timed_clocks, latency);
            if (scanned != 10) $fatal(1, "the script ends in stretch %0d", stretch);
            for (n = 0; n < `LMS_WEIGHTS; n = n + 1) scanned = $fscanf(script, "%h", weights[n]);
            for (n = 0; n < count; n = n + 1) scanned = $fscanf(script, "%h %h %h", modes[n], samples[n], results[n]);
            {sent, received, send_run, take_run, saw_saturation, start} = {129'd0, now};

            while (received < count && (cut == 0 || now - start < cut)) stream;
            if (timed_samples != 0 && sent_at[count-1] - sent_at[count-1-timed_samples] != timed_clocks)
                $fatal(1, "%0d samples took %0d clocks, not %0d", timed_samples,
                       sent_at[count-1] - sent_at[count-1-timed_samples], timed_clocks);
            if (cut != 0) reset;
            check_weights;
            repeat (SETTLING) clock;
            if (cut == 0 && saw_saturation != saturates[0])
                $fatal(1, "stretch %0d: `saturated` was %0d, not %0d", stretch, saw_saturation, saturates);
            if (restarts != 0) reset;
        end
        $display("PASS: %0d results, and the taps %0d times, equal the reference's", total, stretch);
        $finish;
    end
endmodule
`default_nettype wire
