/* Exports a model from `adaline filter`. */
#include "host/export/filter.h"

#include <math.h>

enum { SAMPLE_BITS = 15, MOST_SHIFT = 31, MOST_CHANGE_SHIFT = 8, SERIES_BITS = 52 };

/* One bit finer than both formats: then a reading that was rounded down still rounds right. */
static bool reaches(int fraction_bits, adaline_format format) {
    return ABS(fraction_bits - format.input) <= MOST_SHIFT &&
           ABS(fraction_bits - format.net) <= MOST_SHIFT;
}

/* By default a reading is the recording's own integer, if it had one. */
static int choose_readings(adaline_design *design, const adaline_filter *filter, double peak,
                           int *fraction_bits, adaline_error *error) {
    const adaline_format format = adaline_filter_setup(filter)->format;
    const int own = adaline_filter_source_of(filter).fraction_bits;
    bool changes = adaline_filter_design_of(filter)->changes == ADALINE_YES;
    if (*fraction_bits == ADALINE_AUTOMATIC)
        *fraction_bits = own >= 0 && reaches(own, format) ? own : adaline_finest_reading(format);
    if (!reaches(*fraction_bits, format))
        return adaline_fail(error, ADALINE_EINPUT,
                            "the signals have %d and %d fraction bits, and a reading's %d must be "
                            "within %d of both",
                            format.input, format.net, *fraction_bits, MOST_SHIFT);
    double input, desired;
    bool centred = adaline_filter_offsets_of(filter, &input, &desired);
    if (((changes || centred) &&
         ldexp(peak, adaline_finest_reading(format) + 1 - SERIES_BITS) > 1) ||
        (changes && ABS(format.net - format.input) > MOST_CHANGE_SHIFT))
        return adaline_fail(error, ADALINE_EINPUT,
                            "the signal varies too little for integer readings; subtract its "
                            "offset, and filter it again");
    /* A reading holds all that the formats do. A series gets room to grow fourfold. */
    double reach = fmax(fabs(input) + ldexp(1, SAMPLE_BITS - format.input),
                        fabs(desired) + ldexp(1, SAMPLE_BITS - format.net));
    reach = own > 0 ? 1 : changes ? fmax(reach, 4 * peak) : reach;
    if (ldexp(reach, *fraction_bits) > 0x1p31)
        design->reading_bits = 64;
    return ADALINE_OK;
}

/* A 64-bit constant for C, and for Verilog. */
static void describe_offset(adaline_bundle *bundle, const char *key, const char *hex_key,
                            double steps) {
    adaline_field_number(bundle, key, (long)steps);
    g_string_printf(adaline_field(bundle, hex_key), "64'h%016lx", (unsigned long)(long)steps);
}

static void describe_scaling(adaline_bundle *bundle, const adaline_filter *filter,
                             int fraction_bits) {
    const adaline_format format = adaline_filter_setup(filter)->format;
    bool changes = adaline_filter_design_of(filter)->changes == ADALINE_YES;
    /* Changes are taken in the output's format, and only then scaled. */
    int scaled_bits = changes ? format.net : fraction_bits;
    double input, desired;
    adaline_filter_offsets_of(filter, &input, &desired);
    describe_offset(bundle, "INPUT_OFFSET", "INPUT_OFFSET_HEX", ldexp(input, format.input));
    describe_offset(bundle, "DESIRED_OFFSET", "DESIRED_OFFSET_HEX", ldexp(desired, format.net));
    adaline_field_number(bundle, "OUTPUT_BITS",
                         ilogb(fabs(ldexp(desired, format.net)) - INT16_MIN) + 2);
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
        fraction_bits, format.net, changes ? "A change is" : "The input is", input,
        ldexp(1, SAMPLE_BITS - format.input), changes ? "the predicted one" : "the output", desired,
        ldexp(1, SAMPLE_BITS - format.net));
}

static void describe_use(adaline_bundle *bundle, const adaline_filter_design *plan) {
    adaline_field_number(bundle, "AHEAD", (long)plan->ahead);
    adaline_field_number(bundle, "LAG", (long)(plan->ahead + plan->input_delay));
    adaline_field_number(bundle, "DECIDES", plan->equalise);
    adaline_field_number(bundle, "NORMALISED", plan->rule == ADALINE_RULE_NLMS);
    adaline_field_number(bundle, "GOVERNED", plan->rule == ADALINE_RULE_GOVERNED);
    adaline_field_number(bundle, "READINGS_A_BEAT", plan->ahead ? 1 : 2);
    adaline_field_number(bundle, "USER_BITS", 1);
    if (plan->equalise)
        g_string_append(adaline_field(bundle, "LEGEND"),
                        "// It learns from its own decisions, and ignores the desired signal.\n");
    adaline_bundle_fill(bundle,
                        plan->rule == ADALINE_RULE_GOVERNED ? adaline_governed_rule_template
                                                            : adaline_plain_rule_template,
                        adaline_field(bundle, "C_RULE"));
}

int adaline_export_filter(adaline_bundle *bundle, adaline_filter *filter,
                          const adaline_filter_job *job, const adaline_export_options *options,
                          adaline_error *error) {
    const adaline_filter_design *plan = adaline_filter_design_of(filter);
    if (job && (job->signals->desired != NULL) == (plan->ahead || plan->equalise))
        return adaline_fail(error, ADALINE_EUSAGE, "%s",
                            job->signals->desired ? "a predictor or an equaliser takes no --desired"
                                                  : "this filter needs --desired with --input");
    if (adaline_filter_shape_of(plan).is_vector)
        return adaline_fail(error, ADALINE_EINPUT,
                            "export takes only filters of one real input and one row of taps, with "
                            "no update delay");
    double peak = adaline_filter_peak(filter);
    if (peak == 0 && !adaline_filter_takes_audio(filter))
        return adaline_fail(error, ADALINE_EINPUT,
                            "the filter has seen only silence, so its levels are unknown");
    adaline_filter_fix(filter, options->headroom_db);
    adaline_setup setup = *adaline_filter_setup(filter);
    if (plan->equalise)
        setup.settings.reg[ADALINE_REG_TARGETS] = ADALINE_TARGETS_DECISION;

    g_auto(adaline_design) design = {0};
    int fraction_bits = options->fraction_bits;
    int status =
        adaline_design_open(&design, bundle, &setup, adaline_filter_taps(filter), options, error);
    if (!status)
        status = choose_readings(&design, filter, peak, &fraction_bits, error);
    if (!status && job)
        status = adaline_filter_vectors(&design, filter, job, fraction_bits, error);
    if (status)
        return status;
    describe_scaling(bundle, filter, fraction_bits);
    describe_use(bundle, plan);
    adaline_design_finish(&design, adaline_filter_header_template, adaline_filter_top_template);
    return ADALINE_OK;
}
