// The learning core. docs/ports.md describes its parameters and ports, docs/arithmetic.md its results,
// and docs/architecture.md how the parts below work together.
`include "adaline_registers.vh"
`include "adaline_controls.vh"
`default_nettype none
module adaline_core #(
    parameter LANES = 8,
    parameter PORT_LANES = 1,
    parameter WEIGHT_WORDS = 256,
    parameter INPUT_WORDS = 128,
    parameter MAX_DELAY = 511,
    parameter RULES = 63,
    parameter [8*7-1:0] FAMILY = "generic",
    parameter DEEP = 0,
    parameter SETTINGS = `ADALINE_DEFAULT_SETTINGS,
    parameter WEIGHT_FILE = "",
    parameter FEATURES = 1 << `ADALINE_FEATURE_CHECKS,
    parameter FRAMED = 0
) (
    input  wire                     clk,
    input  wire                     rst,
    output wire                     busy,

    input  wire                     bus_valid,
    output wire                     bus_ready,
    input  wire                     bus_write,
    input  wire [              5:0] bus_address,
    input  wire [             23:0] bus_wdata,
    output wire [             31:0] bus_rdata,

    input  wire                     s_axis_tvalid,
    output wire                     s_axis_tready,
    input  wire [16*PORT_LANES-1:0] s_axis_tdata,
    input  wire [      16+FRAMED:0] s_axis_tuser,

    output wire                     m_axis_tvalid,
    input  wire                     m_axis_tready,
    output wire [             31:0] m_axis_tdata,
    output wire                     m_axis_tlast
);
    // These may be given in any width. Settings that SETTINGS is too short for power up at 0.
    /* verilator lint_off WIDTH */
    localparam [`ADALINE_RULE_COUNT-1:0] BUILT = RULES;
    localparam [15:0] WITH = FEATURES;
    localparam [`ADALINE_SETTING_BITS-1:0] POWER_UP = SETTINGS;
    adaline_parameters #(
        LANES, PORT_LANES, WEIGHT_WORDS, INPUT_WORDS, MAX_DELAY, RULES + 0, FEATURES + 0, DEEP, FRAMED,
        WEIGHT_FILE != ""
    ) parameters ();
    /* verilator lint_on WIDTH */

    localparam LAYERED = (BUILT & `ADALINE_WITH_INPUT_LAYERS) != 0;
    localparam FILTERS = (BUILT & `ADALINE_WITH_INPUT_LINE) != 0;
    localparam NETWORKS = (BUILT & `ADALINE_WITH_PASS_BACK) != 0;
    localparam DECAYS = WITH[`ADALINE_FEATURE_DECAY] && (BUILT & `ADALINE_WITH_PASS_DECAY) != 0;
    localparam GOVERNS = (BUILT & `ADALINE_WITH_GAIN_GOVERNED) != 0;
    localparam VECTORS = (BUILT & `ADALINE_WITH_INPUT_LINES) != 0;
    localparam [`ADALINE_RULE_COUNT-1:0] MAP_RULES = BUILT & `ADALINE_WITH_INPUT_UNITS;
    localparam MAPS = MAP_RULES != 0;
    localparam WALKS = (BUILT & ~`ADALINE_WITH_INPUT_LINES) != 0;  // some rule needs the loader
    localparam BALANCES = WITH[`ADALINE_FEATURE_BALANCE] && LAYERED;
    localparam LISTS = WITH[`ADALINE_FEATURE_VALUES] && LAYERED;
    localparam DELAYS = FILTERS || VECTORS ? MAX_DELAY : 0;

    localparam LEVELS = $clog2(LANES), LANE_BITS = LANES > 1 ? LEVELS : 1;
    localparam WEIGHT_BITS = $clog2(WEIGHT_WORDS), INPUT_BITS = $clog2(INPUT_WORDS);
    localparam COUNT_BITS = LEVELS + INPUT_BITS < 13 ? LEVELS + INPUT_BITS + 1 : 13;
    localparam EARLY_WORDS = 3 + 2 * DEEP;
    localparam DELAY_BITS = DELAYS > 1 ? $clog2(DELAYS + 1) : 1;

    // The running rule. The modules below look up the traits that only they need.
    wire [`ADALINE_SETTING_BITS-1:0] settings;
    wire [`ADALINE_RULE_BITS-1:0] rule = settings[`ADALINE_FIELD_RULE];
    wire filter, vector, mapping, competes, goes_back, sloped;
    adaline_trait #(BUILT, `ADALINE_WITH_INPUT_LINE) line_trait (clk, rule, filter);
    adaline_trait #(BUILT, `ADALINE_WITH_INPUT_LINES) lines_trait (clk, rule, vector);
    adaline_trait #(BUILT, `ADALINE_WITH_INPUT_UNITS) units_trait (clk, rule, mapping);
    adaline_trait #(BUILT, `ADALINE_WITH_PASS_COMPETE) compete_trait (clk, rule, competes);
    adaline_trait #(BUILT, `ADALINE_WITH_PASS_BACK) back_trait (clk, rule, goes_back);
    adaline_trait #(BUILT, `ADALINE_WITH_ERROR_SLOPED) sloped_trait (clk, rule, sloped);

    /* verilator lint_off UNUSED */
    wire [15:0] inputs = settings[`ADALINE_FIELD_INPUTS], delay = settings[`ADALINE_FIELD_DELAY];
    wire [2:0] layers = settings[`ADALINE_FIELD_LAYERS];
    wire [12:0] outputs = !NETWORKS || layers[1:0] == 1 ? settings[`ADALINE_FIELD_NEURONS0] :
        layers[1:0] == 2 ? settings[`ADALINE_FIELD_NEURONS1] :
        layers[1:0] == 3 ? settings[`ADALINE_FIELD_NEURONS2] : settings[`ADALINE_FIELD_NEURONS3];
    /* verilator lint_on UNUSED */
    reg descends, listed;
    always @(posedge clk) begin
        descends <= goes_back && layers[1:0] != 1;
        listed <= LISTS && settings[`ADALINE_FIELD_TARGETS] == `ADALINE_TARGETS_VALUES;
    end

    wire awake;
    wire reset = rst || !awake;
    adaline_power_up #(FAMILY) power_up (clk, awake);

    // A restart outlasts the pipeline, which therefore needs no reset of its own.
    wire restart, measuring, wiping, preparing;
    reg clear, resetting;
    always @(posedge clk) begin
        clear <= reset || restart || (WALKS && measuring) || wiping || preparing;
        resetting <= reset || (resetting && clear);
    end

    // What the governor asks of the parts below. All of it is zero in a build without one.
    wire governed, governor_busy, bold, halving, copying, row_chosen, enters, steps, gives_result;
    wire begin_dot, begin_update, begin_decay;
    wire [3:0] governed_net_shift;
    wire [5:0] governed_shift;
    wire [7:0] governed_mantissa;
    wire [15:0] governed_value, governor_data;

    // And what a vector filter asks. Its operations take the place of the sequencer's.
    wire vector_busy, vector_ready, vector_started, vector_learn, vector_misframed, vector_overran;
    wire vector_dot, vector_update, vector_decay, vector_first_word, vector_last_word, narrow;
    wire vector_shift, vector_put, vector_shifted, vector_measures, vector_swaps, vector_steps;
    wire vector_result, vector_last_part, vector_saturated;
    wire [INPUT_BITS-1:0] vector_word;
    wire [INPUT_BITS:0] vector_x_address;
    wire [LANE_BITS-1:0] vector_lane;
    wire [COUNT_BITS-1:0] vector_weights;
    wire [15:0] vector_value, vector_entered, vector_target, vector_y, vector_error;

    // And a map or ART, whose operations do too.
    wire map_started, map_busy, map_takes_ram, map_overran, map_rewrites, map_last_word, map_updated;
    wire map_writes_inputs, map_result;
    wire [`ADALINE_MAP_PASSES-1:0] map_pass;
    wire [WEIGHT_BITS-1:0] map_address;
    wire [INPUT_BITS:0] map_x_address;
    wire [15:0] map_factor;
    wire [14:0] map_distance, map_verdict;

    // Samples in.
    wire loader_ready;
    assign s_axis_tready = (WALKS && loader_ready) || vector_ready;
    wire started, pending, pending_learn, loader_busy, in_forward, in_list, list_ends, misframed;
    wire load, next_target, target_is_zero;
    wire [INPUT_BITS-1:0] input_last_word;
    wire [INPUT_BITS:0] load_address;
    wire [LANE_BITS-1:0] load_lane;
    wire [PORT_LANES-1:0] load_is_input, load_is_bias;
    wire [15:0] target;
    reg writes_soon;

    adaline_loader #(LANES, PORT_LANES, LANE_BITS, INPUT_BITS, COUNT_BITS, FRAMED) loader (
        .clk(clk), .restart(restart), .clear(clear), .measuring(measuring), .inputs(inputs[COUNT_BITS-1:0]),
        .filter(filter || vector), .biased(!filter && !vector && !mapping), .listed(LISTS && listed),
        .in_list(in_list), .list_ends(list_ends),
        .s_valid(s_axis_tvalid), .s_last(s_axis_tuser[16+FRAMED]), .s_learn(s_axis_tuser[16]),
        .s_ready(loader_ready), .hold_stream(bus_valid || reset || vector), .misframed(misframed),
        .ram_taken(writes_soon || (filter && in_forward) || governor_busy || map_takes_ram),
        .started(started || map_started), .pending(pending),
        .pending_learn(pending_learn), .busy(loader_busy), .last_word(input_last_word), .write(load),
        .write_address(load_address), .write_lane(load_lane), .is_input(load_is_input), .is_bias(load_is_bias)
    );
    // A complex target's parts take a place each.
    wire doubled = vector && settings[`ADALINE_FIELD_COMPLEX] != 0;
    wire [DELAY_BITS-1:0] target_delay = delay[DELAY_BITS-1:0] << doubled;
    adaline_targets #(DELAY_BITS, LISTS, DEEP) targets (
        .clk(clk), .clear(clear), .delay((filter || vector) && DELAYS != 0 ? target_delay : {DELAY_BITS{1'b0}}),
        .listed(LISTS && listed), .list_length(outputs[5:0]), .s_ready((WALKS && loader_ready) || vector_swaps),
        .s_valid(s_axis_tvalid), .s_target(vector ? vector_target : s_axis_tuser[15:0]),
        .s_data(s_axis_tdata[15:0]), .in_list(in_list), .list_ends(list_ends),
        .start(started || vector_swaps), .next(next_target), .target(target), .too_early(target_is_zero)
    );

    // The passes.
    wire learn, bank, in_idle, in_back, in_gather, in_update, climb, descend, rewind, decay_due, set_decay_count;
    wire dot, compete, back, gather, update, decay;
    wire first_word, last_word, first_row, last_row, last_lane, last_gather, rows_overran;
    wire output_layer, has_lower_layer, layer_changed, layer_written;
    wire ports_busy, lanes_busy, lend_next, results_full, gain_late, crowded, gathers_in_flight;
    wire judged, beaten, error_ready, step_ready, steps_sealed, outputs_busy, steps_busy;
    wire [1:0] layer;
    wire [INPUT_BITS-1:0] x_before, span, span_below, layer_last_word, errors_made;
    wire [INPUT_BITS:0] x_read_address;
    wire [WEIGHT_BITS-1:0] weight_address, weight_base, weight_base_below, rows, rows_below;
    reg scalar_busy;

    adaline_sequencer #(BUILT, DECAYS || GOVERNS) sequencer (
        .clk(clk), .clear(clear), .filter(filter), .competes(competes), .descends(NETWORKS && descends),
        .governed(governed), .begin_dot(begin_dot), .begin_update(begin_update), .begin_decay(begin_decay),
        .pending(WALKS && pending && !mapping), .pending_learn(pending_learn),
        .decay_due(DECAYS && decay_due && !governed),
        .started(started), .learn(learn), .bank(bank),
        .output_layer(output_layer), .has_lower_layer(has_lower_layer), .first_layer_below(layer == 1),
        .layer_changed(layer_changed), .first_word(first_word), .last_word(last_word), .last_row(last_row),
        .last_lane(last_lane), .last_gather(last_gather),
        .ports_busy(ports_busy), .lanes_busy(lanes_busy), .lend_next(lend_next),
        .hold_row(results_full || gain_late || crowded), .scalar_busy(scalar_busy),
        .gathers_in_flight(gathers_in_flight), .layer_written(layer_written), .judged(judged), .beaten(beaten),
        .error_ready(error_ready), .step_ready(step_ready), .steps_sealed(steps_sealed),
        .in_idle(in_idle), .in_forward(in_forward), .in_back(in_back), .in_gather(in_gather),
        .in_update(in_update), .climb(climb), .descend(descend), .rewind(rewind),
        .dot(dot), .compete(compete), .back(back), .gather(gather), .update(update), .decay(decay)
    );
    adaline_layers #(WEIGHT_BITS, INPUT_BITS, NETWORKS) bounds (
        .clk(clk), .clear(clear), .settings(settings), .input_last_word(input_last_word),
        .climb(climb), .next_weight_base(weight_address), .next_last_word(layer_last_word), .descend(descend),
        .rewind(rewind), .governed(governed), .bold(bold), .row_chosen(row_chosen),
        .changed(layer_changed), .layer(layer), .weight_base(weight_base), .x_before(x_before),
        .span(span), .rows(rows), .output_layer(output_layer), .has_lower_layer(has_lower_layer),
        .weight_base_below(weight_base_below), .span_below(span_below), .rows_below(rows_below)
    );
    adaline_walker #(LANES, LANE_BITS, WEIGHT_BITS, INPUT_BITS, LAYERED) walker (
        .clk(clk), .clear(clear), .layer_changed(layer_changed), .output_layer(output_layer),
        .weight_base(weight_base), .x_before(x_before), .span(span), .rows(rows), .rows_below(rows_below),
        .bank(bank), .in_idle(in_idle), .in_back(in_back), .in_gather(in_gather),
        .dot(dot), .compete(compete), .back(back), .gather(gather), .update(update), .decay(decay),
        .first_word(first_word), .last_word(last_word), .first_row(first_row), .last_row(last_row),
        .last_lane(last_lane), .last_gather(last_gather), .weight_address(weight_address),
        .x_address_s1(x_read_address), .overran(rows_overran), .errors_made(errors_made),
        .errors_coming(scalar_busy), .error_ready(error_ready)
    );
    adaline_decay_timer decay_timer (
        .clk(clk), .clear(clear), .settings(settings), .set_count(set_decay_count), .new_count(bus_wdata[7:0]),
        .learning_starts(vector ? vector_started && vector_learn : started && learn), .due(decay_due)
    );

    // The operation that the lanes take.
    wire issued_dot = vector ? vector_dot : dot;
    wire issued_update = vector ? vector_update : update;
    wire issued_decay = vector ? vector_decay : decay || map_rewrites;
    wire issued_first_word = vector ? vector_first_word : first_word;
    wire issued_last_word = vector ? vector_last_word : mapping ? map_last_word : last_word;
    wire [INPUT_BITS:0] issued_x_address = vector ? vector_x_address : mapping ? map_x_address : x_read_address;
    reg [WEIGHT_BITS-1:0] issued_address;
    always @* begin
        issued_address = vector ? {WEIGHT_BITS{1'b0}} : mapping ? map_address : weight_address;
        if (vector) issued_address[INPUT_BITS-1:0] = vector_word;
    end

    // The lanes.
    wire bus_active, bus_load, every_lane, shifting, any_clamped, row_clamped, values_overran;
    wire step_early_s1, lend_s1, lend_s2, hidden_valid, y_last, error_valid;
    wire [`ADALINE_LANE_CONTROLS-1:0] controls;
    wire [`ADALINE_X_CONTROLS-1:0] x_write_kind;
    wire [INPUT_BITS:0] x_write_address;
    wire [WEIGHT_BITS-1:0] bus_word, step_address_s1, weight_read_address, weight_write_address;
    wire [LANE_BITS-1:0] bus_lane, x_write_lane, select_lane;
    wire [16*PORT_LANES-1:0] x_write_data, x_store_data;
    wire [15+LEVELS:0] sum_high, sum_low;
    wire [15:0] step_s1, factor_s1, scalar_s2, y, error, x_leaving;
    wire [23:0] selected_addend;
    wire [31:0] lent_product;
    wire unused = lent_product[31];

    adaline_lane_control #(LANE_BITS, WEIGHT_BITS, INPUT_BITS, DEEP, EARLY_WORDS, GOVERNS, MAPS) lane_control (
        .clk(clk), .back(back), .gather(gather), .update(issued_update), .decay(issued_decay),
        .first_row(first_row), .first_word(issued_first_word), .last_word(issued_last_word),
        .weight_address(issued_address), .span(span), .narrow(narrow),
        .hold_start(governed && !enters), .ports_busy(ports_busy), .busy(lanes_busy),
        .step_s1(vector ? vector_value : step_s1),
        .step_address_s1(vector ? {WEIGHT_BITS{1'b0}} : step_address_s1), .step_early_s1(step_early_s1),
        .decay_amount(DECAYS ? settings[`ADALINE_FIELD_DECAY] : 10'd0),
        .halving(halving), .copying(copying), .from_second(bold), .lend_s1(lend_s1), .factor_s1(factor_s1),
        .mapping(mapping), .map_pass(map_pass), .map_factor_s1(map_factor),
        .bus_active(bus_active), .bus_load(bus_load), .bus_write(bus_write), .bus_word(bus_word),
        .bus_lane(bus_lane), .weight_read_address(weight_read_address),
        .weight_write_address(weight_write_address), .scalar_s2(scalar_s2), .controls(controls),
        .select_lane(select_lane), .any_clamped(any_clamped), .row_clamped(row_clamped)
    );
    adaline_delay #(1, 1) shift_stage (clk, dot && filter && !bold, shifting);
    adaline_input_writer #(LANES, PORT_LANES, LANE_BITS, INPUT_BITS) input_writer (
        .clk(clk), .restart(restart), .wiping(wiping), .bias({1'b0, settings[`ADALINE_FIELD_BIAS]}),
        .filter(filter || vector), .start(started), .bank(bank), .input_last_word(input_last_word),
        .shift(shifting || vector_shift), .rewrite(map_writes_inputs),
        .shift_address(vector ? vector_x_address : mapping ? map_x_address : {!bank, x_read_address[INPUT_BITS-1:0]}),
        .output_valid(hidden_valid), .output_last(y_last), .output_value(y), .layer_written(layer_written),
        .layer_last_word(layer_last_word), .error_valid(NETWORKS && error_valid && descends), .error_value(error),
        .errors_made(errors_made), .overran(values_overran),
        .load(WALKS && load), .load_address(vector ? vector_x_address : load_address),
        .load_lane(vector ? vector_lane : load_lane), .load_data(s_axis_tdata),
        .load_is_input(load_is_input), .load_is_bias(load_is_bias), .replace(enters || vector_put),
        .replacement(vector ? vector_value : governed_value),
        .address(x_write_address), .data(x_write_data), .lane(x_write_lane), .kind(x_write_kind)
    );
    adaline_array #(
        .LANES(LANES), .PORT_LANES(PORT_LANES), .LANE_BITS(LANE_BITS), .WEIGHT_BITS(WEIGHT_BITS), .MAPS(MAPS),
        .INPUT_BITS(INPUT_BITS), .NETWORKS(NETWORKS), .DECAYS(DECAYS || GOVERNS), .FAMILY(FAMILY), .DEEP(DEEP),
        .NARROWS((BUILT & `ADALINE_WITH_INPUT_LINES & ~`ADALINE_WITH_ERROR_MEASURED) != 0), .WEIGHT_FILE(WEIGHT_FILE)
    ) array (
        .clk(clk), .weight_read_address(weight_read_address), .x_read_address(issued_x_address),
        .x_write_address(x_write_address), .x_write_data(x_store_data), .x_write_lane(x_write_lane),
        .x_write_kind(x_write_kind), .clear_leaving(clear || started || vector_shifted), .x_leaving(x_leaving),
        .scalar(scalar_s2), .controls(controls), .weight_write_address(weight_write_address),
        .select_lane(select_lane), .select_every_lane(every_lane), .replace(bus_active), .replacement(bus_wdata),
        .lend(lend_s2), .lend_operand(error), .lent_product(lent_product),
        .sum_high(sum_high), .sum_low(sum_low), .selected_addend(selected_addend), .any_clamped(any_clamped)
    );

    // The scalar unit.
    wire hidden_soon, hidden_slope, result_valid, output_coming, output_valid, tentative, outranked, error_soon;
    wire step_coming, step_is_zero, step_tentative, step_outranked, net_saturated, error_saturated, step_saturated;
    wire [6:0] slope_code;
    wire [5:0] gain_shift;
    wire [7:0] gain_mantissa;
    wire [11:0] winner;
    wire [12:0] log_energy;
    wire [23:0] fine_net;
    wire net_valid, normalising;
    wire [15:0] step, early_net;
    wire [16:0] output_error;

    adaline_scalar #(LEVELS, WEIGHT_BITS, INPUT_BITS, BUILT, DEEP) scalar (
        .clk(clk), .clear(clear), .settings(settings), .filter(filter), .competes(competes), .sloped(sloped),
        .learn(learn), .target(target), .target_is_zero(target_is_zero), .next_target(next_target),
        .output_layer(output_layer), .dot(issued_dot), .compete(compete), .last_word(issued_last_word),
        .last_row(last_row), .vector(vector), .net_valid(net_valid), .early_net(early_net),
        .sum_high(sum_high), .sum_low(sum_low), .crowded(crowded), .busy(outputs_busy), .judged(judged),
        .beaten(beaten), .hidden_soon(hidden_soon), .hidden_slope(hidden_slope), .slope_code(slope_code),
        .hidden_valid(hidden_valid), .result_valid(result_valid), .y_last(y_last), .y(y), .winner(winner),
        .governed(governed), .governed_shift(governed_net_shift), .fine_net(fine_net),
        .gives_result(gives_result), .given_net(governed_value),
        .net_saturated(net_saturated), .error_coming(output_coming), .tentative(tentative),
        .outranked(outranked), .error_valid(output_valid), .error(output_error)
    );
    adaline_gain #(BUILT, BALANCES) gain (
        .clk(clk), .clear(clear), .settings(settings), .in_idle(in_idle), .started(started || vector_measures),
        .halvings(target[15:12]), .leaving(x_leaving), .entering(vector ? vector_entered : x_write_data[15:0]),
        .error(vector ? vector_error : error), .counting(normalising),
        .log_energy(log_energy), .governed(governed), .governed_mantissa(governed_mantissa),
        .governed_shift(governed_shift), .too_soon(gain_late), .mantissa(gain_mantissa), .shift(gain_shift)
    );
    adaline_stepper #(INPUT_BITS, NETWORKS, FAMILY, DEEP) stepper (
        .clk(clk), .clear(clear), .settings(settings), .sloped(sloped), .gain_mantissa(gain_mantissa),
        .gain_shift(gain_shift), .layer(layer), .layer_begins(layer_changed || started),
        .hidden_slope(hidden_slope), .slope_code(slope_code), .output_coming(output_coming || steps || vector_steps),
        .given(governed || vector), .given_error(vector ? vector_error : governed_value),
        .output_tentative(tentative), .output_outranked(outranked), .output_valid(output_valid),
        .output_error(output_error), .gather(gather), .backward_sum(selected_addend[23:5]),
        .gathers_in_flight(gathers_in_flight), .busy(steps_busy), .lend_next(lend_next), .lend_s1(lend_s1),
        .factor_s1(factor_s1), .lend_s2(lend_s2), .lent_product(lent_product[30:0]), .error_soon(error_soon),
        .error_valid(error_valid), .error(error), .error_saturated(error_saturated), .step_coming(step_coming),
        .step_is_zero(step_is_zero), .step_tentative(step_tentative), .step_outranked(step_outranked),
        .step_saturated(step_saturated), .step(step)
    );
    adaline_step_queue #(WEIGHT_BITS, INPUT_BITS, EARLY_WORDS, LAYERED) step_queue (
        .clk(clk), .clear(clear), .forward_begins((in_forward && first_row) || begin_update),
        .base(weight_base), .span(span),
        .back_ends(back && last_row), .base_below(weight_base_below), .span_below(span_below),
        .descend(descend), .sealed(steps_sealed), .coming(step_coming), .is_zero(step_is_zero),
        .tentative(step_tentative), .outranked(step_outranked), .step(step), .ready(step_ready),
        .look(in_update && first_word), .take(update && first_word), .oldest_step(step_s1),
        .oldest_address(step_address_s1), .oldest_early(step_early_s1)
    );
    always @(posedge clk) begin
        scalar_busy <= dot || compete || gather || outputs_busy || steps_busy;
        writes_soon <= hidden_soon || (NETWORKS && error_soon && descends);
    end

    // The governor.
    wire bus_write_now;
    generate
        if (GOVERNS) begin : governing
            adaline_governor #(BUILT, FAMILY, DEEP) governor (
                .clk(clk), .restart(restart), .restarting(restart || measuring), .clear(clear), .settings(settings),
                .governed(governed), .preparing(preparing), .busy(governor_busy),
                .pending(pending), .learn(learn), .decay_due(DECAYS && decay_due),
                .input_sample(x_write_data[15:0]), .target(target), .target_is_zero(target_is_zero),
                .fine_net(fine_net), .log_energy(log_energy), .whole(governed_value),
                .gain_mantissa(governed_mantissa), .gain_shift(governed_shift), .net_shift(governed_net_shift),
                .datapath_busy(!in_idle || scalar_busy || lanes_busy), .row_clamped(row_clamped),
                .gives_result(gives_result), .bold(bold), .halving(halving), .copying(copying),
                .row_chosen(row_chosen), .enters(enters), .steps(steps), .begin_dot(begin_dot),
                .begin_update(begin_update), .begin_decay(begin_decay),
                .bus_active(bus_active), .bus_write_now(bus_write_now), .bus_ready(bus_ready),
                .bus_address(bus_address), .bus_wdata(bus_wdata[15:0]), .bus_rdata(governor_data)
            );
        end else begin : ungoverned
            assign {governed, preparing, governor_busy, bold, halving, copying, row_chosen, enters, steps} = 0;
            assign {gives_result, begin_dot, begin_update, begin_decay, governor_data} = 0;
            assign {governed_value, governed_mantissa, governed_shift, governed_net_shift} = 0;
            wire unused_by_others = &{fine_net, log_energy, bus_write_now};
        end
    endgenerate

    // Results out.
    wire results_wait;
    adaline_result_port #(VECTORS) results (
        .clk(clk), .rst(reset || resetting), .filter(filter || vector),
        .write(vector ? vector_result : result_valid || map_result),
        .last(vector ? vector_last_part : filter || mapping || y_last),
        .y(vector ? vector_y : mapping ? {1'b0, map_distance} : y), .error(vector ? vector_error : error),
        .winner(mapping ? map_verdict : {3'b000, winner}), .nearly_full(results_full), .holding(results_wait),
        .m_valid(m_axis_tvalid), .m_ready(m_axis_tready), .m_data(m_axis_tdata), .m_last(m_axis_tlast)
    );

    // Vector filters.
    generate
        if (VECTORS) begin : vectors
            adaline_vector #(LANES, LANE_BITS, INPUT_BITS, COUNT_BITS, BUILT, FAMILY, DEEP, FRAMED) filters (
                .clk(clk), .restart(restart), .clear(clear), .settings(settings), .running(vector),
                .busy(vector_busy), .overran(vector_overran), .hold_stream(bus_valid || reset),
                .s_valid(s_axis_tvalid), .s_ready(vector_ready), .s_data(s_axis_tdata[15:0]), .s_user(s_axis_tuser),
                .misframed(vector_misframed), .started(vector_started), .learn(vector_learn),
                .decay_due(DECAYS && decay_due), .lanes_busy(lanes_busy), .dot(vector_dot), .update(vector_update),
                .decay(vector_decay), .first_word(vector_first_word), .last_word(vector_last_word),
                .word(vector_word), .narrow(narrow), .x_address_s1(vector_x_address), .shift_s1(vector_shift),
                .put_s1(vector_put), .put_lane(vector_lane), .value(vector_value), .weights_updated(vector_weights),
                .shifted(vector_shifted), .measure(vector_measures), .entered(vector_entered),
                .normalising(normalising), .net_valid(net_valid), .net(early_net), .swap_target(vector_swaps),
                .new_target(vector_target), .target(target), .target_is_zero(target_is_zero),
                .results_full(results_full), .result_valid(vector_result), .last_part(vector_last_part),
                .y(vector_y), .error(vector_error), .error_saturated(vector_saturated), .wants_step(vector_steps),
                .step_coming(step_coming), .step(step)
            );
        end else begin : no_vectors
            assign {vector_busy, vector_ready, vector_started, vector_learn, vector_misframed, vector_overran} = 0;
            assign {vector_dot, vector_update, vector_decay, vector_first_word, vector_last_word, narrow} = 0;
            assign {vector_shift, vector_put, vector_shifted, vector_measures, vector_swaps, vector_steps} = 0;
            assign {vector_result, vector_last_part, vector_saturated, vector_word, vector_x_address} = 0;
            assign {vector_lane, vector_weights, vector_value, vector_entered, vector_target} = 0;
            assign {vector_y, vector_error} = 0;
            wire unused_by_others = &{net_valid, early_net, normalising};
        end
    endgenerate

    // Maps and ART.
    generate
        if (MAPS) begin : maps
            wire binary;
            adaline_map #(LEVELS, WEIGHT_BITS, INPUT_BITS, MAP_RULES, DEEP) map (
                .clk(clk), .clear(clear), .settings(settings), .span(span), .binary(binary),
                .pending(pending && mapping), .pending_learn(pending_learn), .started(map_started), .busy(map_busy),
                .takes_input_ram(map_takes_ram), .overran(map_overran), .pass(map_pass), .rewrites(map_rewrites),
                .last_word(map_last_word), .weight_address(map_address), .x_address_s1(map_x_address),
                .writes_inputs_s1(map_writes_inputs), .factor_s1(map_factor), .row_updated(map_updated),
                .sum_high(sum_high), .sum_low(sum_low), .results_full(results_full), .result_valid(map_result),
                .distance(map_distance), .verdict(map_verdict)
            );
            adaline_map_inputs #(PORT_LANES) map_inputs (
                .clk(clk), .running(mapping), .binary(binary), .rewrite(map_writes_inputs), .load(load),
                .load_is_input(load_is_input), .load_data(s_axis_tdata), .written(x_write_data), .data(x_store_data)
            );
        end else begin : no_maps
            assign {map_started, map_busy, map_takes_ram, map_overran, map_rewrites, map_last_word, map_updated} = 0;
            assign {map_result, map_pass, map_address, map_x_address, map_factor, map_distance, map_verdict} = 0;
            assign {map_writes_inputs, x_store_data} = {1'b0, x_write_data};
        end
    endgenerate

    // The bus.
    wire hold_stream;
    wire [1:0] working = {
        (WALKS && loader_busy) || governor_busy || vector_busy || map_busy, !in_idle || scalar_busy || lanes_busy
    };
    wire turned_away = map_result && map_verdict[14];
    wire no_room_for_bold = governed && started && INPUT_BITS == WEIGHT_BITS && &span;
    // A list that is too long also seems misframed, and then never starts.
    wire list_overran = LISTS && listed && (started || misframed) && outputs > 64;
    wire delay_overran = vector_started && doubled && DELAYS != 0 && delay[DELAY_BITS-1];
    wire error_counts = (error_saturated && !governed) || vector_saturated || turned_away;
    reg [12:0] row_inputs;
    always @* begin
        row_inputs = 0;
        if (vector) row_inputs[COUNT_BITS-1:0] = vector_weights;
        else if (has_lower_layer) row_inputs[WEIGHT_BITS-1:0] = rows_below;
        else row_inputs[COUNT_BITS-1:0] = inputs[COUNT_BITS-1:0];
    end

    adaline_registers #(
        LANES, PORT_LANES, WEIGHT_WORDS, INPUT_WORDS, DELAYS, BUILT, WITH, POWER_UP, LANE_BITS, WEIGHT_BITS
    ) registers (
        .clk(clk), .rst(reset), .resetting(resetting), .clear(clear), .bus_valid(bus_valid), .bus_ready(bus_ready),
        .bus_write(bus_write), .bus_address(bus_address), .bus_wdata(bus_wdata), .bus_rdata(bus_rdata),
        .settings(settings), .hold_stream(hold_stream), .restart(restart), .write(bus_write_now),
        .set_decay_count(set_decay_count), .governor_data(governor_data),
        .active(bus_active), .load_word(bus_load), .every_lane(every_lane), .word(bus_word), .lane(bus_lane),
        .weight(selected_addend), .working(working), .results_wait(results_wait),
        .filter(filter || vector || mapping), .started(started || vector_started || map_started),
        .s_valid(s_axis_tvalid), .s_ready(s_axis_tready),
        .saturated({row_clamped, step_saturated, error_counts, net_saturated && !governed}),
        .row_updated((issued_update && issued_first_word) || map_updated), .row_inputs(row_inputs),
        .overran(rows_overran || values_overran || list_overran || no_room_for_bold || vector_overran ||
            delay_overran || map_overran),
        .misframed((WALKS && misframed) || vector_misframed)
    );

    // Long enough after the last work for results, counters and the stream's ready to have settled.
    reg [3:0] recently_busy;
    always @(posedge clk) recently_busy <= {recently_busy[2:0], |working || clear || hold_stream || s_axis_tvalid};
    assign busy = |recently_busy;
endmodule
`default_nettype wire
