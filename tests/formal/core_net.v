// adaline_net is the Net of docs/arithmetic.md: for rows of any length and any shift, the exact sum
// of the words, rounded and clamped. The sizes are the iCEBreaker's.
`default_nettype none

module core_net (
    input wire clk, word_valid, word_last,
    input wire signed [18:0] word_high,
    input wire [18:0] word_low
);
    reg started = 1'b0;
    reg [3:0] shift;
    wire [15:0] net;
    wire [23:0] fine_net;
    wire saturated;

    adaline_net #(3, 42, 8) dut (.clear(!started), .*);

    // 42 bits hold the longest row's sum: 1,024 products of at most 2^30.
    reg signed [41:0] sum, sum_2;
    reg row_ended = 1'b1;
    reg [5:1] ended = 5'd0;
    reg [2:1] known = 2'd0;
    wire signed [42:0] halves = $signed({sum_2, 1'b0}) >>> shift;
    wire signed [42:0] floor = halves >>> 1, rounded = floor + 43'(halves[0]);
    reg [16:0] wanted_3, wanted_4, wanted_5;
    wire signed [49:0] fine = $signed({sum_2, 8'd0}) >>> shift;
    reg [23:0] fine_3, fine_4, fine_5;

    always @(posedge clk) begin
        started <= 1'b1;
        shift <= shift;
        if (word_valid) begin
            sum <= (row_ended ? 42'd0 : sum) + (42'(word_high) << 16) + {23'd0, word_low};
            row_ended <= word_last;
        end
        sum_2 <= sum;
        known <= {known[1], known[1] || word_valid};
        ended <= {ended[4:1], word_valid && word_last};
        wanted_3 <= {
            floor > 32767 || floor < -32768, rounded > 32767 ? 16'h7FFF : rounded < -32768 ? 16'h8000 : rounded[15:0]
        };
        {wanted_4, wanted_5} <= {wanted_3, wanted_4};
        fine_3 <= fine > 8388607 ? 24'h7FFFFF : fine < -8388608 ? 24'h800000 : fine[23:0];
        {fine_4, fine_5} <= {fine_3, fine_4};
    end

    // Yosys joins these to the module's own registers. Only the lemmas read them.
    (* hierconn *) wire \dut.adder.fresh ;
    (* hierconn *) wire [25:0] \dut.adder.high ;
    (* hierconn *) wire [15:0] \dut.adder.low_q ;

    always @* begin
        assume (started || !word_valid);
        // The high halves of eight products.
        assume (word_high >= -8 * 16384 && word_high <= 8 * 16384);
        if (ended[5]) assert ({saturated, net} == wanted_5 && fine_net == fine_5);
        if (!ended[5] && started) assert (!saturated);
        cover (ended[5] && saturated && net == 16'h8000);
        cover (ended[5] && !saturated && net == 16'h7FFF && shift == 15);

        // Lemmas.
        if (started) assert (\dut.adder.fresh == row_ended);
        assert (known[1] || row_ended);
        if (known[2]) assert ({\dut.adder.high , \dut.adder.low_q } == sum_2);
    end
endmodule
