// A shift register of DEPTH words, in RAM if it is long. DEPTH 0 is a wire.
`default_nettype none
module adaline_lms_shift #(
    parameter WIDTH = 16,
    parameter DEPTH = 1,
    parameter [WIDTH*(DEPTH > 0 ? DEPTH : 1)-1:0] START = 0  // the lowest word leaves first
) (
    /* verilator lint_off UNUSED */
    input  wire             clk,
    input  wire             advance,
    /* verilator lint_on UNUSED */
    input  wire [WIDTH-1:0] d,
    output wire [WIDTH-1:0] q
);
    localparam MOST_IN_REGISTERS = 4;

    generate
        if (DEPTH == 0) begin : none
            assign q = d;
        end else if (DEPTH <= MOST_IN_REGISTERS) begin : registers
            reg [WIDTH*DEPTH-1:0] words = START;
            wire [WIDTH*(DEPTH+1)-1:0] chain = {d, words};
            always @(posedge clk) if (advance) words <= chain[WIDTH+:WIDTH*DEPTH];
            assign q = chain[0+:WIDTH];
        end else begin : memory
            // Each new word replaces the one that leaves, while the next to leave is read. The words have
            // the highest addresses, so that the count's own carry marks their end.
            localparam BITS = $clog2(DEPTH);
            localparam integer FIRST = (1 << BITS) - DEPTH;
            reg [BITS-1:0] oldest = FIRST[BITS-1:0];
            wire [BITS:0] count = {1'b0, oldest} + 1'b1;
            wire [BITS-1:0] next = advance ? count[BITS-1:0] | (FIRST[BITS-1:0] & {BITS{count[BITS]}}) : oldest;
            always @(posedge clk) oldest <= next;
            adaline_ram #(.ADDRESS_BITS(BITS), .PART_BITS(WIDTH), .LAST_COUNT(DEPTH), .LAST_WORDS(START)) ram (
                .clk(clk), .write(advance), .write_address(oldest), .write_data(d),
                .read(1'b1), .read_address(next), .read_data(q)
            );
        end
    endgenerate
endmodule
`default_nettype wire
