// A delay line, given out a word of LANES taps at a time, the newest first. A pass that shifts moves
// every tap up one place as it goes by, so that the line needs no addresses of its own.
// A complex tap (a, b) is kept as a, b, clamp(-a): the plain line is the first two, and the turned line the last two.
`default_nettype none
module adaline_lms_line #(
    parameter TAPS = 4,
    parameter PARTS = 1,
    parameter LANES = 1,
    parameter WORDS = 4
) (
    input  wire                            clk,
    input  wire                            load,  // before a pass that shifts
    input  wire [            16*PARTS-1:0] sample,
    input  wire                            advance,
    input  wire                            last_word,
    input  wire                            shift,
    input  wire                            clear,
    output wire [16*(2*PARTS-1)*LANES-1:0] word
);
    localparam TAP_BITS = 16 * (2 * PARTS - 1), WORD_BITS = TAP_BITS * LANES;
    localparam [WORD_BITS-1:0] ALL = ~0, IN_LAST_WORD = ALL >> TAP_BITS * (LANES * WORDS - TAPS);

    wire [TAP_BITS-1:0] entering;
    generate
        if (PARTS == 1) begin : real_tap
            assign entering = sample;
        end else begin : complex_tap
            assign entering = {sample[15:0] == 16'h8000 ? 16'h7fff : -sample[15:0], sample};
        end
    endgenerate

    reg [TAP_BITS-1:0] carried = 0;  // from the top of one word to the bottom of the next
    wire [WORD_BITS-1:0] stored;
    wire [WORD_BITS+TAP_BITS-1:0] shifted = {stored, carried};
    always @(posedge clk)
        if (load) carried <= entering;
        else if (advance && WORDS > 1) carried <= shifted[WORD_BITS+:TAP_BITS];

    wire [WORD_BITS-1:0] moved = shift ? shifted[0+:WORD_BITS] : stored;
    wire [WORD_BITS-1:0] kept = clear ? 0 : last_word ? moved & IN_LAST_WORD : moved;
    adaline_lms_shift #(WORD_BITS, WORDS) ring (clk, advance, kept, stored);

    // A line of one word has no padding, and clearing it is then a reset of its registers.
    assign word = WORDS == 1 ? moved : kept;
endmodule
`default_nettype wire
