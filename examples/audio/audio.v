// A noise canceller on an iCEBreaker and a Pmod I2S2, with no PC. Line in's left channel is the noise
// alone, and its right is the microphone. Line out is the microphone without the noise.
// The rule and its settings are in examples/canceller/canceller.v.
`default_nettype none
module audio #(
    parameter [15:0] TAPS = 1024,
    parameter FRAME_CLOCKS = 1000,  // of design.mk's clock, for each sample
    parameter [8*7-1:0] FAMILY = "ice40"
) (
    input  wire oscillator,
    output wire dac_mclk, dac_lrck, dac_sclk, dac_data,
    output wire adc_mclk, adc_lrck, adc_sclk,
    input  wire adc_data,
    output wire led_green_n
);
    wire clk, locked;
    adaline_pll pll (.clock_in(oscillator), .clock_out(clk), .locked(locked));

    reg [2:0] running = 0;
    always @(posedge clk) running <= {running[1:0], locked};
    wire rst = !running[2];

    // The core waits for its RAM and then takes about a clock a tap to start, so the samples come later.
    reg [13:0] clocks = 0;
    wire started = clocks[13];
    always @(posedge clk) clocks <= rst ? 14'd0 : clocks + {13'd0, !started};
    assign led_green_n = !started;

    wire frame, done;
    wire [15:0] noise, microphone, clean;

    // The governor takes longer over a few samples than a frame lasts, and catches up on the next ones.
    // So samples wait in a ring on each side of it, and each result is played three frames after it was heard.
    reg [31:0] heard[0:3];
    reg [15:0] cleaned[0:3];
    reg [1:0] frames, finished;
    reg [31:0] pair;
    reg [15:0] played;
    reg sample, working, primed;
    wire starts = !working && finished != frames;
    wire [1:0] due = frames - 2'd3;
    always @(posedge clk) begin
        if (frame) {heard[frames], frames} <= {noise, microphone, frames + 1'b1};
        if (done) {cleaned[finished], finished} <= {clean, finished + 1'b1};
        pair <= heard[finished];
        sample <= starts;
        working <= starts || (working && !done);
        primed <= primed || due == 0;
        played <= primed ? cleaned[due] : 16'd0;
        if (!started) {frames, finished, sample, working, primed} <= 0;
    end

    i2s #(.FRAME_CLOCKS(FRAME_CLOCKS)) converters (
        .clk(clk), .rst(!started),
        .mclk(dac_mclk), .sclk(dac_sclk), .lrck(dac_lrck), .data_in(adc_data), .data_out(dac_data),
        .frame(frame), .left(noise), .right(microphone), .played(played)
    );
    assign {adc_mclk, adc_lrck, adc_sclk} = {dac_mclk, dac_lrck, dac_sclk};

    canceller #(.TAPS(TAPS), .LANES(8), .FAMILY(FAMILY)) filter (
        .clk(clk), .rst(rst), .learn(1'b1),
        .sample(sample), .noise(pair[31:16]), .noisy(pair[15:0]), .done(done), .clean(clean)
    );
endmodule
`default_nettype wire
