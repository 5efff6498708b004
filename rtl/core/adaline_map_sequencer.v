// Takes one sample through a map's or ART's steps. Each step begins with `fresh`, and lasts until
// nothing is `working`. docs/unsupervised-arithmetic.md defines them.
//
//   KOHONEN  SEARCH, SPREAD, REPORT
//   ART1     LOAD, MEASURE, COUNT, PREPARE,
//            for each cluster: OVERLAP, MATCH, then SIZE and CHOOSE if it resonates, RANK;
//            UNUSED, CHALLENGE, JUDGE, [[GATE,] PULL,] REPORT
//   ART2     LOAD, normalise, SIEVE, LOAD, normalise, STORE, COUNT, PREPARE, SEARCH, ROOT, JUDGE,
//            [GATE, LOAD, normalise, STORE, PULL, normalise, or only PULL,] REPORT
//
// To normalise is to alternate MEASURE and SCALE.
`include "adaline_controls.vh"
`default_nettype none
module adaline_map_sequencer (
    input  wire clk,
    input  wire clear,
    input  wire art,
    input  wire binary,        // ART1
    input  wire pending,
    input  wire pending_learn,
    output reg  started = 0,
    output reg  learn,
    output reg  bank,
    // What decides the next step. Each holds from the last clock of `working`.
    input  wire working,
    input  wire nearly_unit,   // the length that was last measured
    input  wire no_search,     // the sample is blank, or no cluster is in use
    input  wire resonates,
    input  wire last_cluster,
    input  wire matched,
    input  wire commits,
    output reg  [`ADALINE_MAP_STEPS-1:0] step = 0,
    output reg  fresh = 0,
    output reg  ending = 0,    // in the step's last clock
    output reg  judged,        // the steps from here on learn
    output reg  on_winner      // MEASURE and SCALE are of its row, and not of the work row
);
    reg [`ADALINE_MAP_STEPS-1:0] next;
    reg [4:0] newton_steps;
    reg sieved;

    wire start = step[`ADALINE_STEP_IDLE] && pending;
    wire normalised = nearly_unit || &newton_steps;
    wire directions = art && !binary;

    function [`ADALINE_MAP_STEPS-1:0] to(input integer number);
        to = 1 << number;
    endfunction

    always @(posedge clk) begin
        (* parallel_case *)
        case (1'b1)
            step[`ADALINE_STEP_LOAD]: next <= to(`ADALINE_STEP_MEASURE);
            step[`ADALINE_STEP_MEASURE]: next <= to(directions ? `ADALINE_STEP_SCALE : `ADALINE_STEP_COUNT);
            step[`ADALINE_STEP_SCALE]:
                if (!normalised) next <= to(`ADALINE_STEP_MEASURE);
                else if (on_winner) next <= to(`ADALINE_STEP_REPORT);
                else next <= to(sieved ? `ADALINE_STEP_STORE : `ADALINE_STEP_SIEVE);
            step[`ADALINE_STEP_SIEVE]: next <= to(`ADALINE_STEP_LOAD);
            step[`ADALINE_STEP_STORE]: next <= to(judged ? `ADALINE_STEP_PULL : `ADALINE_STEP_COUNT);
            step[`ADALINE_STEP_COUNT]: next <= to(`ADALINE_STEP_PREPARE);
            step[`ADALINE_STEP_PREPARE]:
                if (no_search) next <= to(`ADALINE_STEP_JUDGE);
                else next <= to(binary ? `ADALINE_STEP_OVERLAP : `ADALINE_STEP_SEARCH);
            step[`ADALINE_STEP_SEARCH]: next <= to(art ? `ADALINE_STEP_ROOT : `ADALINE_STEP_SPREAD);
            step[`ADALINE_STEP_SPREAD]: next <= to(`ADALINE_STEP_REPORT);
            step[`ADALINE_STEP_ROOT]: next <= to(`ADALINE_STEP_JUDGE);
            step[`ADALINE_STEP_OVERLAP]: next <= to(`ADALINE_STEP_MATCH);
            step[`ADALINE_STEP_MATCH]: next <= to(resonates ? `ADALINE_STEP_SIZE : `ADALINE_STEP_RANK);
            step[`ADALINE_STEP_SIZE]: next <= to(`ADALINE_STEP_CHOOSE);
            step[`ADALINE_STEP_CHOOSE]: next <= to(`ADALINE_STEP_RANK);
            step[`ADALINE_STEP_RANK]: next <= to(last_cluster ? `ADALINE_STEP_UNUSED : `ADALINE_STEP_OVERLAP);
            step[`ADALINE_STEP_UNUSED]: next <= to(`ADALINE_STEP_CHALLENGE);
            step[`ADALINE_STEP_CHALLENGE]: next <= to(`ADALINE_STEP_JUDGE);
            step[`ADALINE_STEP_JUDGE]:
                if (learn && matched) next <= to(`ADALINE_STEP_GATE);
                else next <= to(commits ? `ADALINE_STEP_PULL : `ADALINE_STEP_REPORT);
            step[`ADALINE_STEP_GATE]: next <= to(directions ? `ADALINE_STEP_LOAD : `ADALINE_STEP_PULL);
            step[`ADALINE_STEP_PULL]:
                next <= to(directions && matched ? `ADALINE_STEP_MEASURE : `ADALINE_STEP_REPORT);
            default: next <= to(`ADALINE_STEP_IDLE);
        endcase

        started <= start;
        fresh <= start || ending;
        ending <= !(step[`ADALINE_STEP_IDLE] || fresh || working || ending);
        if (ending) step <= next;
        if (start) step <= to(art ? `ADALINE_STEP_LOAD : `ADALINE_STEP_SEARCH);
        if (start) {learn, bank} <= {pending_learn, !bank};

        sieved <= step[`ADALINE_STEP_SIEVE] || (sieved && !started);
        judged <= step[`ADALINE_STEP_JUDGE] || (judged && !step[`ADALINE_STEP_IDLE]);
        on_winner <= step[`ADALINE_STEP_PULL] || (on_winner && !step[`ADALINE_STEP_IDLE]);
        if (!step[`ADALINE_STEP_MEASURE] && !step[`ADALINE_STEP_SCALE]) newton_steps <= 0;
        else if (ending && step[`ADALINE_STEP_SCALE]) newton_steps <= newton_steps + 1'b1;

        if (clear) begin
            step <= to(`ADALINE_STEP_IDLE);
            {started, fresh, ending, bank} <= 0;
        end
    end
endmodule
`default_nettype wire
