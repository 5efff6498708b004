// An I2S master for a pair of converters, with 64 bits a frame and a master clock of 256 times the rate.
// It takes the top 16 bits of both input channels, and plays one signal on both output channels.
`default_nettype none
module i2s #(
    parameter FRAME_CLOCKS = 1000  // a multiple of 8, from 520 to 1,024
) (
    input  wire        clk,
    input  wire        rst,

    output wire        mclk,
    output wire        sclk,
    output wire        lrck,      // low for the left channel
    input  wire        data_in,
    output reg         data_out,

    output reg         frame,     // for one clock, with `left` and `right`; `played` is taken then
    output reg  [15:0] left,
    output reg  [15:0] right,
    input  wire [15:0] played
);
    // A fractional divider. A cycle of `mclk` takes four clocks, but SHORT in every 64 take two. Each
    // is high for half its time, and every frame has the same pattern.
    localparam [31:0] SHORT = (1024 - FRAME_CLOCKS) / 8;
    reg [3:0] phase;
    reg [5:0] owed;
    reg is_short;
    wire cycle_ends = phase[1] && (phase[0] || is_short);
    assign {sclk, mclk} = {phase[3], phase[1]};

    reg [5:0] slot;
    reg in_word, heard;
    reg [15:0] playing;

    // A word's first bit comes one slot after `lrck` changes.
    wire slot_ends = cycle_ends && &phase[3:2], word_follows = !slot[4];
    assign lrck = slot[5];

    always @(posedge clk) begin
        phase <= phase + (is_short ? 4'd2 : 4'd1);
        if (cycle_ends) {is_short, owed} <= {1'b0, owed} + SHORT[6:0];
        if (slot_ends) begin
            slot <= slot + 1'b1;
            in_word <= word_follows;
            data_out <= word_follows && playing[15];
            if (word_follows) playing <= {playing[14:0], playing[15]};
        end

        // The converter's bit holds from 10 ns before `sclk` rises until 40 ns after, so it is caught
        // one clock after the rise.
        if (phase == 4'd8) heard <= data_in;
        if (in_word && slot_ends) {left, right} <= {left[14:0], right, heard};

        frame <= slot_ends && &slot;
        if (frame) playing <= played;
        if (rst) {data_out, frame, phase, owed, is_short, slot, in_word, playing} <= 0;
    end
endmodule
`default_nettype wire
