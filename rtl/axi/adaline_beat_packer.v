// Gathers values that come one at a time into a beat of the sample stream. The newest value is not
// stored but passed through, so with one value a beat this is only wires.
`default_nettype none
module adaline_beat_packer #(
    parameter PORT_LANES = 1
) (
    input  wire                     clk,
    input  wire [             15:0] value,
    input  wire                     last,   // the value ends its beat early
    input  wire                     take,
    input  wire                     drop,   // the values gathered so far
    output wire                     full,   // with this value
    output wire [16*PORT_LANES-1:0] beat
);
    generate
        if (PORT_LANES == 1) begin : single
            assign {full, beat} = {1'b1, value};
            wire unused = &{clk, last, take, drop};
        end else begin : several
            reg [PORT_LANES-2:0] filled;  // from lane 0 up
            reg [16*PORT_LANES-17:0] held;
            genvar lane;
            for (lane = 0; lane < PORT_LANES - 1; lane = lane + 1) begin : lanes
                assign beat[16*lane+:16] = filled[lane] ? held[16*lane+:16] : value;
            end
            assign beat[16*PORT_LANES-1-:16] = value;
            assign full = last || filled[PORT_LANES-2];

            always @(posedge clk) begin
                held <= beat[16*PORT_LANES-17:0];
                if (take) filled <= ~(~filled << 1);
                if ((take && full) || drop) filled <= 0;
            end
        end
    endgenerate
endmodule
`default_nettype wire
