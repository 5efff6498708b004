// ART1's fractions, from counts of ones: a cluster's distance, whether it resonates, and its key for
// adaline_map_search. No divisor passes 2^14, so quotients of 28 bits keep their order and their ties.
`default_nettype none
module adaline_overlap (
    input  wire        clk,
    input  wire [14:0] radius,
    input  wire [12:0] inputs,
    // The last sum, and what it counts: the sample's ones, or those that it shares with a cluster.
    input  wire [12:0] count,
    input  wire        counts_sample,
    input  wire        counts_shared,
    // The fraction to work out: the cluster's match, an unused unit's choice, or else the cluster's
    // choice, for which `count` is its own ones.
    input  wire        finds_match,
    input  wire        finds_unused,
    input  wire        start,
    output wire        busy,
    output reg         resonates,
    output wire [28:0] key,              // least for the best choice, and then for the best match
    // The winner.
    input  wire        improves,
    output reg  [13:0] winner_distance,
    output reg         winner_resonates
);
    reg [12:0] ones, shared;
    reg [14:0] remainder, inverse_divisor;  // inverted, so that subtracting takes no more LUTs than adding
    reg [27:0] quotient;
    reg [13:0] distance;
    reg [4:0] bits_left = 0;
    reg dividing = 0, divided = 0, shares, carry_in;
    reg takes = 0, fits;  // a bit takes two clocks, and its trial's sign is known in the second

    // A choice's divisor is one more than what is kept, so it takes no carry in.
    wire [16:0] trial = {1'b0, remainder, 1'b0} + {2'b11, inverse_divisor} + {16'd0, carry_in};
    wire unused = trial[15];
    assign busy = dividing || divided;
    assign key = {!resonates, ~quotient};

    always @(posedge clk) begin
        if (counts_sample) ones <= count;
        if (counts_shared) shared <= count;
        {shares, carry_in} <= {shared != 0, finds_match};

        {dividing, divided} <= {start || (dividing && !(takes && bits_left == 0)), dividing};
        takes <= dividing && !takes && !start;
        fits <= !trial[16];
        if (start) begin
            remainder <= {2'b00, finds_unused ? ones : shared};
            inverse_divisor <= ~(finds_unused ? {1'b0, inputs, 1'b1} : {2'b00, finds_match ? ones : count});
            bits_left <= finds_match ? 5'd13 : 5'd27;
            quotient <= 0;
        end else if (takes) begin
            remainder <= fits ? trial[14:0] : {remainder[13:0], 1'b0};
            bits_left <= bits_left - 1'b1;
            quotient <= {quotient[26:0], fits};
        end

        if (finds_match) {distance, resonates} <= {~quotient[13:0], {1'b0, ~quotient[13:0]} <= radius && shares};
        if (finds_unused) resonates <= 1;
        if (improves) {winner_distance, winner_resonates} <= {distance, resonates};
    end
endmodule
`default_nettype wire
