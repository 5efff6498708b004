// Adds a row's words exactly. The sum comes 2 clocks after the row's last word, for one clock.
`default_nettype none
module adaline_sum #(
    parameter LEVELS = 3,
    parameter SUM_BITS = 42
) (
    input  wire                clk,
    input  wire                clear,
    input  wire                word_valid,
    input  wire                word_last,
    input  wire [ 15+LEVELS:0] word_high,  // signed, in units of 2^16
    input  wire [ 15+LEVELS:0] word_low,
    output wire [SUM_BITS-1:0] sum
);
    localparam HIGH_BITS = SUM_BITS - 16;

    // The high half runs a clock behind the low half, so that no carry chain is long.
    reg [15:0] low, low_q;
    reg [15+LEVELS:0] high_term;
    reg [HIGH_BITS-1:0] high;
    reg carry, fresh, fresh_q, valid_q;

    wire [HIGH_BITS-1:0] high_extended = {{HIGH_BITS - 16 - LEVELS{high_term[15+LEVELS]}}, high_term};
    wire [16:0] low_sum = {1'b0, low} + {1'b0, word_low[15:0]};
    wire [HIGH_BITS-1:0] high_sum = high + high_extended + {{HIGH_BITS - 1{1'b0}}, carry};
    assign sum = {high, low_q};

    always @(posedge clk) begin
        if (word_valid) begin
            low <= fresh ? word_low[15:0] : low_sum[15:0];
            fresh <= word_last;
        end
        if (clear) fresh <= 1;
        carry <= low_sum[16];  // unused after a row's first word
        high_term <= word_high + (word_low >> 16);
        {low_q, fresh_q, valid_q} <= {low, fresh, word_valid};
        if (valid_q) high <= fresh_q ? high_extended : high_sum;
    end
endmodule
`default_nettype wire
