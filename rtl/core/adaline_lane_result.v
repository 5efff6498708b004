// A lane's sum, a limit of its range, or the bus's weight: one LUT a bit, from two shared selects.
// Kept apart so that synthesis cannot fold the selects' logic into every bit.
`default_nettype none
(* keep_hierarchy *)
module adaline_lane_result #(
    parameter NARROWS = 1
) (
    input  wire        narrow, // the range has 23 bits
    input  wire        limit,
    input  wire        other,  // the lower limit, or the replacement
    input  wire [23:0] sum,
    input  wire [23:0] replacement,
    output wire [23:0] result
);
    assign result = limit ? {other, other == (NARROWS != 0 && narrow), {22{!other}}} : other ? replacement : sum;
endmodule
`default_nettype wire
