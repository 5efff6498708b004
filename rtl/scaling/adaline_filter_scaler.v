// From raw readings to a filter's sample, in two stages that take one sample a clock.
// The filter's inputs are those of LAG samples before, or zero until there are some.
`default_nettype none
module adaline_filter_scaler #(
    parameter READING_BITS = 32,
    parameter INPUTS = 1,  // values in a sample's inputs
    parameter PARTS = 1,   // and in its target
    parameter INPUT_SHIFT = 0,
    parameter DESIRED_SHIFT = 0,
    parameter LAG = 0,
    parameter [64*INPUTS-1:0] INPUT_BOOST = 0,   // each is taken off INPUT_SHIFT, to raise a weak input
    parameter [64*INPUTS-1:0] INPUT_OFFSET = 0,  // each is signed, and taken off after the shift
    parameter [64*PARTS-1:0] DESIRED_OFFSET = 0,
    parameter [8*7-1:0] FAMILY = "generic"
) (
    input  wire                                   clk,
    input  wire                                   rst,
    input  wire                                   s_axis_tvalid,
    output wire                                   s_axis_tready,
    input  wire [(INPUTS+PARTS)*READING_BITS-1:0] s_axis_tdata,  // {desired, inputs}
    input  wire                                   s_axis_tuser,  // the learn bit
    output reg                                    m_axis_tvalid = 0,
    input  wire                                   m_axis_tready,
    output wire [                  16*INPUTS-1:0] m_axis_tdata,
    output reg  [                     16*PARTS:0] m_axis_tuser   // {learn, target}
);
    localparam [64*(INPUTS+PARTS)-1:0] OFFSETS = {DESIRED_OFFSET, INPUT_OFFSET};
    localparam [64*(INPUTS+PARTS)-1:0] BOOSTS = {{64 * PARTS{1'b0}}, INPUT_BOOST};

    wire awake;
    adaline_power_up #(FAMILY) power_up (clk, awake);

    wire moves = !m_axis_tvalid || m_axis_tready;
    wire [16*(INPUTS+PARTS)-1:0] clamped;
    reg taken = 0, learn;
    assign s_axis_tready = moves && (awake || LAG == 0);
    always @(posedge clk) begin
        if (moves) begin
            {taken, learn} <= {s_axis_tvalid && s_axis_tready, s_axis_tuser};
            {m_axis_tvalid, m_axis_tuser} <= {taken, learn, clamped[16*INPUTS+:16*PARTS]};
        end
        if (rst) {taken, m_axis_tvalid} <= 0;
    end

    genvar i;
    generate
        for (i = 0; i < INPUTS + PARTS; i = i + 1) begin : signals
            localparam [63:0] OFFSET = OFFSETS[64*i+:64];
            localparam BITS = $clog2((OFFSET[63] ? -OFFSET : OFFSET) + 64'd32768) + 1;
            localparam integer SHIFT = (i < INPUTS ? INPUT_SHIFT : DESIRED_SHIFT) - $signed(BOOSTS[64*i+:32]);
            wire [BITS-1:0] shifted;
            reg [BITS-1:0] level;
            adaline_sample_scaler #(READING_BITS, SHIFT, BITS) shifter (
                s_axis_tdata[i*READING_BITS+:READING_BITS], shifted
            );
            always @(posedge clk) if (moves) level <= shifted;
            adaline_sample_scaler #(BITS + 1, 0) clamper ({level[BITS-1], level} - OFFSET[BITS:0], clamped[16*i+:16]);
        end

        if (LAG > 0) begin : late
            wire [16*INPUTS-1:0] oldest;
            wire known;
            adaline_lag #(16 * INPUTS, LAG) lag (clk, rst, moves && taken, clamped[0+:16*INPUTS], oldest, known);
            assign m_axis_tdata = known ? oldest : {16 * INPUTS{1'b0}};
        end else begin : prompt
            reg [16*INPUTS-1:0] inputs;
            always @(posedge clk) if (moves) inputs <= clamped[0+:16*INPUTS];
            assign m_axis_tdata = inputs;
        end
    endgenerate
endmodule
`default_nettype wire
