// Says when a value is at either limit of 16 bits. Combinational.
// Synthesis keeps it whole, and would otherwise repeat its last gate in every bit that it limits.
`default_nettype none
(* keep_hierarchy *)
module adaline_lms_limits #(
    parameter BITS = 17
) (
    input  wire [BITS-1:0] floor,
    output wire            too_high,
    output wire            at_top,  // or past it
    output wire            too_low
);
    assign too_high = !floor[BITS-1] && |floor[BITS-2:15];
    assign at_top = too_high || floor[15:0] == 16'h7fff;
    assign too_low = floor[BITS-1] && !(&floor[BITS-2:15]);
endmodule
`default_nettype wire
