// From a vector filter's nets to its results, symbols and steps, one part at a time.
//
//   WAIT -> SQUARE -> MULTIPLY -> SUBTRACT -> STEP -> KEEP      SQUARE and MULTIPLY are for MODULUS
//                        ^                             |
//                        +-------- imaginary part -----+
`include "adaline_registers.vh"
`default_nettype none
module adaline_vector_errors (
    input  wire        clk,
    input  wire        clear,
    /* verilator lint_off UNUSED */
    input  wire [`ADALINE_SETTING_BITS-1:0] settings,
    /* verilator lint_on UNUSED */
    input  wire        complex,
    input  wire        filtered_x,
    input  wire        learn,
    // The nets come first: the parts' outputs, or an output and then the filtered input.
    input  wire        net_valid,
    input  wire [15:0] net,
    input  wire        judge,
    input  wire        gain_busy,       // the normaliser still needs the last error
    input  wire        results_full,
    output wire        judged,
    output reg         imaginary,       // the part that is being judged
    // See adaline_targets.
    output wire        swap_target,
    input  wire [15:0] target,
    input  wire        target_is_zero,
    // A result.
    output wire        result_valid,
    output wire        last_part,
    output reg  [15:0] y,
    output reg  [15:0] error,           // holds until the next
    output reg         saturated,
    output reg  [15:0] real_symbol,
    output reg  [15:0] imaginary_symbol,
    // See adaline_stepper.
    output wire        wants_step,
    input  wire        step_coming,
    output wire        keep_step
);
    localparam WAIT = 0;
    localparam SQUARE = 1;
    localparam MULTIPLY = 2;
    localparam SWAP = 3;             // this sample's target goes into the delay, and an older one comes out
    localparam CHOOSE = SWAP + 3;    // between it and the decision
    localparam SUBTRACT = CHOOSE + 1;
    localparam CLAMP = SUBTRACT + 1;
    localparam RESULT = CLAMP + 1;
    localparam STEP = RESULT + 1;
    localparam KEEP = STEP + 1;

    reg [KEEP:WAIT] state = 0;
    assign {swap_target, result_valid, keep_step} = {state[SWAP], state[RESULT], state[KEEP]};
    assign last_part = imaginary || !complex;
    assign wants_step = state[RESULT] && learn;
    assign judged = state[KEEP] && last_part;

    wire [2:0] symbols = settings[`ADALINE_FIELD_SYMBOLS];
    wire [15:0] nearest, modulus_error;
    /* verilator lint_off UNUSED */
    wire [15:0] limited;
    /* verilator lint_on UNUSED */
    reg [15:0] other_y, wanted;
    reg [16:0] difference;
    reg [1:0] nets;  // a bit for each that has come
    reg decides, blind;
    wire multiplied;

    adaline_decision slicer (symbols, imaginary, y, limited, nearest);
    adaline_modulus modulus (
        .clk(clk), .rewind(state[WAIT]), .wanted_power(settings[`ADALINE_FIELD_THRESHOLD]),
        .running(state[SQUARE] || state[MULTIPLY]), .squaring(state[SQUARE]), .part(limited[13:0]), .done(multiplied),
        .error(modulus_error)
    );

    wire begins = state[WAIT] && judge && !gain_busy && (complex || filtered_x ? nets[1] : nets[0]);
    wire squared = state[SQUARE] && multiplied;
    wire next_part = state[KEEP] && !last_part;
    wire clamps = difference[16] != difference[15];

    always @(posedge clk) begin
        state <= state << 1;
        state[WAIT] <= judged || (state[WAIT] && !begins);
        state[SQUARE] <= (begins && blind) || (state[SQUARE] && !(multiplied && last_part));
        state[MULTIPLY] <= (squared && last_part) || (next_part && blind) || (state[MULTIPLY] && !multiplied);
        state[SWAP] <= (state[MULTIPLY] && multiplied) || ((begins || next_part) && !blind);
        state[SUBTRACT] <= state[CHOOSE] || (state[SUBTRACT] && results_full);
        state[CLAMP] <= state[SUBTRACT] && !results_full;
        state[STEP] <= wants_step || (state[STEP] && !step_coming);
        state[KEEP] <= (state[STEP] && step_coming) || (state[RESULT] && !learn);

        decides <= settings[`ADALINE_FIELD_TARGETS] == {1'b0, `ADALINE_TARGETS_DECISION} && !filtered_x;
        blind <= decides && symbols == `ADALINE_SYMBOLS_MODULUS;

        if (net_valid) nets <= {nets[0], 1'b1};
        else if (begins) nets <= 0;
        if (net_valid && nets[0]) other_y <= net;
        else if (net_valid) y <= net;
        else if (complex && (squared || state[KEEP])) {y, other_y, imaginary} <= {other_y, y, !imaginary};

        wanted <= decides ? nearest : target_is_zero ? 16'd0 : target;
        difference <= {wanted[15], wanted} - (filtered_x ? 17'd0 : {y[15], y});
        if (state[CLAMP])
            error <= blind ? modulus_error : clamps ? {difference[16], {15{!difference[16]}}} : difference[15:0];
        saturated <= state[CLAMP] && clamps && !blind;
        if (state[CLAMP] && imaginary) imaginary_symbol <= wanted;
        else if (state[CLAMP]) real_symbol <= filtered_x ? other_y : wanted;

        if (clear) begin
            state <= 1 << WAIT;
            {nets, imaginary, error, real_symbol, imaginary_symbol} <= 0;
        end
    end
endmodule
`default_nettype wire
