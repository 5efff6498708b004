// The gain of normalised LMS. It works one bit a clock while the lanes make the dot product, so it
// needs no multiplier and costs a long filter no time. `busy` is high for 50 clocks after `start`,
// and the gain is ready 62 clocks after it.
`default_nettype none
module adaline_normaliser (
    input  wire        clk,
    input  wire        clear,
    input  wire [ 7:0] rate,
    input  wire [ 5:0] rate_shift,
    input  wire [ 5:0] epsilon_shift,
    input  wire [ 3:0] guard,
    input  wire        energy_only,  // for the governor: no guard or epsilon
    input  wire        start,
    input  wire [15:0] leaving,   // the input that drops out of the line; read with `start`
    input  wire [15:0] entering,  // this and the error hold while busy
    input  wire [15:0] error,
    output reg         busy,
    output reg         counting,  // until the gain is ready
    output reg  [ 7:0] mantissa,
    output reg  [ 5:0] shift,
    output wire [12:0] log_energy    // with `energy_only`
);
    localparam BITS = 48;

    // Bit b is squared and added in clock b + 3, summed in b + 4, and examined in b + 5.
    reg [5:0] clock;
    reg squaring, guarding, turning, leaking, summing, dividing, begin_division;
    reg [3:0] epsilon_bits;
    always @(posedge clk) begin
        counting <= start || (counting && clock != 61);
        clock <= start || counting ? clock + 1'b1 : 6'd0;
        busy <= start || (busy && clock != BITS + 2);
        squaring <= busy;
        guarding <= busy && (guarding || clock == {2'b00, guard});
        turning <= squaring && busy && clock != BITS + 2;
        leaking <= busy && (clock == 2 || (leaking && clock != BITS - 4));
        summing <= turning;
        epsilon_bits <= {epsilon_bits[2:0], (start || busy) && clock == epsilon_shift && !energy_only};
        begin_division <= summing && !turning;
        dividing <= begin_division || (dividing && clock != 61);
        if (clear) {counting, busy, dividing} <= 0;
    end

    reg [15:0] left;
    wire entering_bit, leaving_bit, error_bit;
    always @(posedge clk) if (start) left <= leaving;
    adaline_squarer entering_squarer (clk, !squaring, entering, entering_bit);
    adaline_squarer leaving_squarer (clk, !squaring, left, leaving_bit);
    adaline_squarer error_squarer (clk, !guarding, error, error_bit);

    // The energy and the guard term each turn once round a ring.
    reg [BITS-1:0] energy, power;
    wire energy_gained, energy_next, power_leaked, power_next, both, denominator;
    adaline_serial_adder #(0) gain_energy (clk, turning, energy[0], entering_bit, energy_gained);
    adaline_serial_adder #(1) lose_energy (clk, turning, energy_gained, leaving_bit, energy_next);
    adaline_serial_adder #(1) leak_power (clk, turning, power[0], power[6] && leaking, power_leaked);
    adaline_serial_adder #(0) gain_power (clk, turning, power_leaked, error_bit, power_next);
    adaline_serial_adder #(0) add_power (clk, summing, energy[BITS-1], power[BITS-1] && !energy_only, both);
    adaline_serial_adder #(0) add_epsilon (clk, summing, both, epsilon_bits[3], denominator);
    always @(posedge clk)
        if (clear) {energy, power} <= 0;
        else if (turning) {energy, power} <= {energy_next, energy[BITS-1:1], power_next, power[BITS-1:1]};

    // The last one to pass is the leading one; the seven bits before it are the divisor's fraction.
    reg [7:0] recent;
    reg [6:0] fraction;
    reg [7:0] exponent_offset, exponent;
    reg [8:0] remainder;
    reg loading;
    /* verilator lint_off UNUSED */
    wire [9:0] reduced = {1'b0, remainder} - {3'b001, fraction};
    /* verilator lint_on UNUSED */
    always @(posedge clk) begin
        recent <= {summing && denominator, recent[7:1]};
        exponent_offset <= energy_only ? -8'd5 : {2'b00, rate_shift} - 8'd21;
        if (start && energy_only) {fraction, exponent} <= 0;
        else if (recent[7]) {fraction, exponent} <= {recent[6:0], exponent_offset + {2'b00, clock}};
        shift <= exponent[7] ? 6'd0 : exponent[6] ? 6'd63 : exponent[5:0];

        loading <= begin_division;
        if (loading) remainder <= {1'b0, rate};
        else remainder <= {reduced[9] ? remainder[7:0] : reduced[7:0], 1'b0};
        if (dividing) mantissa <= {mantissa[6:0], !reduced[9]};
    end
    assign log_energy = {exponent[5:0], fraction};
endmodule
`default_nettype wire
