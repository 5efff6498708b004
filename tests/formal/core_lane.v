// A lane is the Update of docs/arithmetic.md, and one term of a backward sum, for any weight and any
// product that its multiplier gives. On the bus's behalf it passes a weight on, or replaces it.
`default_nettype none

module core_lane (
    input wire clk, use_scalar_s2, use_weight_s2, use_difference, comparing, begin_row,
    input wire fine_s4, add_nothing_s4, load_s4, begin_sum_s4, carry_sum_s4, narrow_s6, replace_s6,
    input wire [15:0] x_s2, scalar_s2,
    input wire [23:0] weight, replacement
);
    wire signed [31:0] product_s4;
    wire [23:0] addend_s5, result_s6;
    wire negative_s6, clamped_s6;

    adaline_lane dut (.*);

    wire signed [32:0] most = narrow_s6 ? (1 << 22) - 1 : (1 << 23) - 1, least = ~most;
    reg [1:0] age = 2'd0;
    reg signed [23:0] addend;
    reg signed [32:0] change, sum;
    always @(posedge clk) begin
        age <= {age[0], 1'b1};
        addend <= !load_s4 ? addend_s5 : begin_sum_s4 ? 24'd16 : begin_row ? 24'd128 :
            carry_sum_s4 ? result_s6 : weight;
        if (add_nothing_s4) change <= 0;
        else change <= fine_s4 ? (33'(product_s4) + 33'sd16384) >>> 15 : (33'(product_s4) + 33'sd64) >>> 7;
        sum <= 33'(addend) + change;
    end
    wire signed [32:0] clamped = sum > most ? most : sum < least ? least : sum;

    always @* begin
        // The range of a product of two 16-bit numbers.
        assume (product_s4 >= -(1 << 30) && product_s4 <= 1 << 30);
        if (age[1]) begin
            assert (result_s6 == (replace_s6 ? replacement : clamped[23:0]));
            assert (negative_s6 == (sum < 0));
            assert (clamped_s6 == (clamped != sum));
            cover (!replace_s6 && sum > most);
            cover (!replace_s6 && sum < least);
            cover (!replace_s6 && sum == most && change != 0);
        end
    end
endmodule
