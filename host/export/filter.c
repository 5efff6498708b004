/* Exports a model from `adaline filter`. */
#include "host/export/filter.h"
#include "host/export/rule_source.h"
#include "host/train/dataset.h"

#include <math.h>

enum { SAMPLE_BITS = 15, MOST_SHIFT = 31, MOST_CHANGE_SHIFT = 8, SERIES_BITS = 52 };

/* One bit finer than both formats: then a reading that was rounded down still rounds right. */
int adaline_finest_reading(const adaline_filter *filter) {
    return MAX(adaline_filter_finest_input_bits(filter), adaline_filter_setup(filter)->format.net) +
           1;
}

/* Whether the scaler can shift such a reading into every format. */
static bool reaches(int fraction_bits, const adaline_filter *filter) {
    const adaline_format format = adaline_filter_setup(filter)->format;
    return ABS(fraction_bits - format.input) <= MOST_SHIFT &&
           ABS(fraction_bits - adaline_filter_finest_input_bits(filter)) <= MOST_SHIFT &&
           ABS(fraction_bits - format.net) <= MOST_SHIFT;
}

typedef struct {
    bool removed;
    double input[ADALINE_MAX_WIDTH], desired[2];
} offset_list;

static offset_list offsets_of(const adaline_filter *filter) {
    offset_list offsets = {0};
    offsets.removed = adaline_filter_offsets_of(filter, offsets.input, offsets.desired);
    return offsets;
}

bool adaline_has_wide_output(const adaline_filter *filter) {
    const adaline_filter_design *plan = adaline_filter_design_of(filter);
    const offset_list offsets = offsets_of(filter);
    return (!plan->secondary && (offsets.desired[0] != 0 || offsets.desired[1] != 0)) ||
           plan->changes == ADALINE_YES;
}

/* By default a reading is the recording's own integer, if it had one. An error microphone that was
 * only simulated has none. */
static int choose_readings(adaline_design *design, const adaline_filter *filter, double peak,
                           int *fraction_bits, adaline_error *error) {
    const adaline_format format = adaline_filter_setup(filter)->format;
    const int own = adaline_filter_design_of(filter)->secondary
                        ? -1
                        : adaline_filter_source_of(filter).fraction_bits;
    bool changes = adaline_filter_design_of(filter)->changes == ADALINE_YES;
    if (*fraction_bits == ADALINE_AUTOMATIC)
        *fraction_bits = own >= 0 && reaches(own, filter) ? own : adaline_finest_reading(filter);
    if (!reaches(*fraction_bits, filter))
        return adaline_fail(error, ADALINE_EINPUT,
                            "the signals have %d and %d fraction bits, and a reading's %d must be "
                            "within %d of both",
                            format.input, format.net, *fraction_bits, MOST_SHIFT);
    const offset_list offsets = offsets_of(filter);
    bool centred = offsets.removed;
    if (((changes || centred) &&
         ldexp(peak, adaline_finest_reading(filter) + 1 - SERIES_BITS) > 1) ||
        (changes && ABS(format.net - format.input) > MOST_CHANGE_SHIFT))
        return adaline_fail(error, ADALINE_EINPUT,
                            "the signal varies too little for integer readings; subtract its "
                            "offset, and filter it again");
    /* A reading holds all that the formats do. A series gets room to grow fourfold. */
    double reach =
        fmax(adaline_largest_magnitude(offsets.input, ADALINE_MAX_WIDTH) +
                 ldexp(1, SAMPLE_BITS - format.input),
             adaline_largest_magnitude(offsets.desired, 2) + ldexp(1, SAMPLE_BITS - format.net));
    reach = own > 0 ? 1 : changes ? fmax(reach, 4 * peak) : reach;
    if (ldexp(reach, *fraction_bits) > 0x1p31)
        design->reading_bits = 64;
    return ADALINE_OK;
}

/* 64-bit constants for C, the first first, and for Verilog, the first lowest. */
static void describe_words(adaline_bundle *bundle, const char *key, const char *hex_key,
                           const double *values, size_t count, int bits) {
    GString *list = adaline_field(bundle, key), *hex = adaline_field(bundle, hex_key);
    g_string_printf(hex, "%zu'h", 64 * count);
    for (size_t i = 0; i < count; i++) {
        g_string_append_printf(list, "%s%ld", i ? ", " : "", (long)ldexp(values[i], bits));
        g_string_append_printf(hex, "%s%016lx", i ? "_" : "",
                               (unsigned long)(long)ldexp(values[count - 1 - i], bits));
    }
}

static void describe_vector_units(adaline_bundle *bundle, const adaline_filter *filter,
                                  int fraction_bits) {
    const double output = adaline_filter_output_step(filter),
                 error = 1 / adaline_filter_net_scale(filter);
    g_string_printf(adaline_field(bundle, "OUTPUT_STEP"), "%.17e", output);
    g_string_printf(adaline_field(bundle, "ERROR_STEP"), "%.17e", error);
    g_string_printf(
        adaline_field(bundle, "LEGEND"),
        "// A reading is a sample times 2^%d, rounded down. The output is in steps of %.10g,\n"
        "// and the error in steps of %.10g. An input is clamped at its offset +/-%g,\n"
        "// halved for each bit of its boost.\n",
        fraction_bits, output, error,
        ldexp(1, SAMPLE_BITS - adaline_filter_setup(filter)->format.input));
}

static void describe_scaling(adaline_bundle *bundle, const adaline_filter *filter,
                             int fraction_bits) {
    const adaline_format format = adaline_filter_setup(filter)->format;
    bool changes = adaline_filter_design_of(filter)->changes == ADALINE_YES;
    /* Changes are taken in the output's format, and only then scaled. */
    int scaled_bits = changes ? format.net : fraction_bits;
    const adaline_filter_shape shape = adaline_filter_shape_of(adaline_filter_design_of(filter));
    const offset_list offsets = offsets_of(filter);
    double boosts[ADALINE_MAX_WIDTH], raised[ADALINE_MAX_WIDTH];
    for (size_t k = 0; k < shape.width; k++) {
        boosts[k] = adaline_filter_input_bits(filter, k) - format.input;
        raised[k] = ldexp(offsets.input[k], (int)boosts[k]);
    }
    describe_words(bundle, "INPUT_BOOST", "INPUT_BOOST_HEX", boosts, shape.width, 0);
    describe_words(bundle, "INPUT_OFFSET", "INPUT_OFFSET_HEX", raised, shape.width, format.input);
    describe_words(bundle, "DESIRED_OFFSET", "DESIRED_OFFSET_HEX", offsets.desired, shape.parts,
                   format.net);
    adaline_field_number(
        bundle, "OUTPUT_BITS",
        ilogb(ldexp(adaline_largest_magnitude(offsets.desired, 2), format.net) - INT16_MIN) + 2);
    adaline_field_number(bundle, "RESTORES_OFFSET", adaline_has_wide_output(filter) && !changes);
    adaline_field_number(bundle, "BODY_GIVES_RESULTS", changes || shape.is_vector);
    adaline_field_number(bundle, "CHANGES", changes);
    adaline_field_number(bundle, "WIDE_OUTPUT", adaline_has_wide_output(filter));
    adaline_field_number(bundle, "READING_SHIFT", fraction_bits - format.net);
    adaline_field_number(bundle, "INPUT_SHIFT", scaled_bits - format.input);
    adaline_field_number(bundle, "DESIRED_SHIFT", scaled_bits - format.net);
    g_string_printf(adaline_field(bundle, "INPUT_SCALE"), "%.17e", ldexp(1, format.input));
    g_string_printf(
        adaline_field(bundle, "LEGEND"),
        "// A reading is a sample times 2^%d, rounded down. The output and the error are "
        "times 2^%d.\n// %s clamped at %.10g +/-%g, and %s at %.10g +/-%g.\n",
        fraction_bits, format.net, changes ? "A change is" : "The input is", offsets.input[0],
        ldexp(1, SAMPLE_BITS - format.input), changes ? "the predicted one" : "the output",
        offsets.desired[0], ldexp(1, SAMPLE_BITS - format.net));
    if (shape.is_vector)
        describe_vector_units(bundle, filter, fraction_bits);
}

static void describe_use(adaline_bundle *bundle, const adaline_filter_design *plan) {
    const adaline_filter_shape shape = adaline_filter_shape_of(plan);
    adaline_field_number(bundle, "AHEAD", (long)plan->ahead);
    adaline_field_number(bundle, "LAG", (long)(plan->ahead + plan->input_delay));
    adaline_field_number(bundle, "DECIDES", plan->equalise);
    adaline_field_number(bundle, "GOVERNED", adaline_filter_gain(plan) == ADALINE_GAIN_GOVERNED);
    adaline_field_number(bundle, "READINGS_A_BEAT",
                         plan->ahead ? 1 : (long)(shape.width + shape.parts));
    adaline_field_number(bundle, "WIDTH", (long)shape.width);
    adaline_field_number(bundle, "FILTERED_X", plan->secondary > 0);
    adaline_field_number(bundle, "BLIND_SAMPLES", (long)plan->blind);
    adaline_field_number(bundle, "UPRIGHT_SAMPLES", (long)adaline_upright_symbols(plan));
    adaline_field_number(bundle, "SYMBOL_UNIT", adaline_symbol_unit((unsigned)plan->symbols));
    adaline_field_number(bundle, "SYMBOL_PARTS",
                         1 + adaline_symbols_are_complex((unsigned)plan->symbols));
    adaline_field_number(bundle, "USER_BITS", 1);
    if (plan->equalise)
        g_string_append(adaline_field(bundle, "LEGEND"),
                        "// It learns from its own decisions, and ignores the desired signal.\n");
    if (plan->secondary)
        g_string_append(adaline_field(bundle, "LEGEND"),
                        "// Play the output's opposite, and give the error microphone as the "
                        "desired signal.\n");
    adaline_bundle_fill(bundle, adaline_offset_template, adaline_field(bundle, "VERILOG_OFFSET"));
    adaline_bundle_fill(bundle, adaline_samples_template, adaline_field(bundle, "VERILOG_SAMPLES"));
}

/* Puts in adaline_lms, if there are clocks to choose by and it serves, or else a core. */
static int add_engine(adaline_design *design, const adaline_filter_design *plan,
                      adaline_export_options options, adaline_engine *engine,
                      adaline_error *error) {
    adaline_lms lms = {.settings = design->settings,
                       .decisions = plan->equalise,
                       .blind = plan->blind > 0,
                       .weights = design->weights};
    if (plan->equalise) /* it has no targets to delay */
        lms.settings.reg[ADALINE_REG_DELAY] = 0;
    *engine = (adaline_engine){.size = options.lanes};
    int status = options.clocks > 0
                     ? adaline_choose_engine(engine, &lms, plan->changes == ADALINE_YES,
                                             options.clocks, error)
                     : ADALINE_OK;
    if (status)
        return status;
    if (engine->is_lms) {
        lms.multipliers = engine->size;
        adaline_lms_append_parameters(&lms, "        ",
                                      adaline_field(design->bundle, "LMS_PARAMETERS"));
        adaline_field_number(design->bundle, "ADDRESS_BITS", adaline_lms_address_bits(&lms));
        return ADALINE_OK;
    }
    options.lanes = engine->size;
    status = adaline_design_add_core(design, &options, error);
    const adaline_capacity *core = &design->core;
    engine->memory_bits = core->lanes * (24ULL * core->weight_words + 32ULL * core->input_words);
    if (adaline_filter_shape_of(plan).is_vector)
        g_string_append(adaline_field(design->bundle, "CORE"), "core_");
    return status;
}

int adaline_export_filter(adaline_bundle *bundle, adaline_filter *filter,
                          const adaline_filter_job *job, const adaline_export_options *options,
                          adaline_engine *engine, adaline_error *error) {
    const adaline_filter_design *plan = adaline_filter_design_of(filter);
    if (job && (job->signals->desired != NULL) == (plan->ahead || plan->equalise))
        return adaline_fail(error, ADALINE_EUSAGE, "%s",
                            job->signals->desired ? "a predictor or an equaliser takes no --desired"
                                                  : "this filter needs --desired with --input");
    double peak = adaline_filter_peak(filter);
    if (peak == 0 && !adaline_filter_takes_audio(filter))
        return adaline_fail(error, ADALINE_EINPUT,
                            "the filter has seen only silence, so its levels are unknown");
    adaline_filter_fix(filter, options->headroom_db);
    adaline_setup setup = *adaline_filter_setup(filter);
    if (plan->equalise) {
        setup.settings.reg[ADALINE_REG_TARGETS] = ADALINE_TARGETS_DECISION;
        setup.settings.reg[ADALINE_REG_SYMBOLS] = (uint16_t)plan->symbols;
    }
    g_autofree double *weights = g_new(double, adaline_weight_count(&setup.settings));
    adaline_filter_core_taps(filter, weights);

    g_auto(adaline_design) design = {0};
    int fraction_bits = options->fraction_bits;
    int status = adaline_design_open(&design, bundle, &setup, weights, error);
    if (!status)
        status = add_engine(&design, plan, *options, engine, error);
    if (!status)
        status = choose_readings(&design, filter, peak, &fraction_bits, error);
    if (!status && job)
        status = adaline_filter_vectors(&design, filter, job, fraction_bits, error);
    if (status)
        return status;
    describe_scaling(bundle, filter, fraction_bits);
    adaline_field_number(bundle, "LEARNS", !adaline_filter_keeps_taps(filter));
    if (adaline_filter_keeps_taps(filter))
        g_string_append(adaline_field(bundle, "LEGEND"),
                        "// It ignores the learn bit, so that its outputs are true forecasts.\n");
    describe_use(bundle, plan);
    const bool is_vector = adaline_filter_shape_of(plan).is_vector;
    const char *core_top = is_vector ? adaline_vector_top_template : adaline_filter_top_template;
    const char *body = is_vector ? adaline_vector_header_template : adaline_filter_header_template;
    adaline_describe_rule(bundle, adaline_rule_of(&setup.settings), body);
    adaline_design_finish(&design, body, engine->is_lms ? adaline_lms_top_template : core_top);
    return ADALINE_OK;
}
