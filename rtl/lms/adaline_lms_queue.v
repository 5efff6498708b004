// A queue whose user keeps the count. A value is at q from the clock after its pop until the next pop,
// and may be popped from the clock after its push.
// With DEPTH 1 the value goes to q at its push, and with DEPTH 0 the source must hold it.
`default_nettype none
module adaline_lms_queue #(
    parameter WIDTH = 16,
    parameter DEPTH = 2
) (
    /* verilator lint_off UNUSED */
    input  wire             clk,
    input  wire             restart,
    input  wire             push,
    input  wire             pop,
    /* verilator lint_on UNUSED */
    input  wire [WIDTH-1:0] d,
    output wire [WIDTH-1:0] q
);
    generate
        if (DEPTH < 2) begin : direct
            adaline_lms_shift #(WIDTH, DEPTH) value (clk, push, d, q);
        end else begin : memory
            reg [$clog2(DEPTH)-1:0] head = 0, tail = 0;
            always @(posedge clk) begin
                if (push) tail <= tail + 1'b1;
                if (pop) head <= head + 1'b1;
                if (restart) {head, tail} <= 0;
            end
            adaline_ram #(.ADDRESS_BITS($clog2(DEPTH)), .PART_BITS(WIDTH)) ram (
                .clk(clk), .write(push), .write_address(tail), .write_data(d),
                .read(pop), .read_address(head), .read_data(q)
            );
        end
    endgenerate
endmodule
`default_nettype wire
