#include "host/filter/design.h"

#include "host/train/names.h"

#include <glib.h>

#define UNGATHERED_LEAK 0x1p-12 /* the least that DECAY holds well with no DECAY_GAP */
#define CHANNEL_PEAK 10.0 /* the most that a channel raises a frequency's power above the mean */

enum { MOST_NET_SHIFT = 15, SYMBOL_NET_SHIFT = 12, BLIND_SYMBOLS_A_TAP = 250 };

const char *const adaline_symbol_names[] = {"bpsk", "pam4", "qpsk", "qam16", "qam64", NULL};

adaline_filter_design adaline_filter_default_design(size_t taps) {
    return (adaline_filter_design){.taps = taps,
                                   .references = 1,
                                   .per_symbol = 1,
                                   .rule = ADALINE_RULE_GOVERNED,
                                   .guard = -1,
                                   .changes = ADALINE_OPEN,
                                   .offsets = ADALINE_OPEN};
}

adaline_filter_shape adaline_filter_shape_of(const adaline_filter_design *design) {
    const size_t per_symbol = MAX(design->per_symbol, 1);
    adaline_filter_shape shape = {.parts = 1 + (size_t)design->is_complex,
                                  .span = design->taps / per_symbol};
    shape.width = MAX(design->references, 1) * per_symbol * shape.parts;
    shape.first_row = shape.span * shape.width;
    shape.second_row = design->feedback * shape.parts + design->secondary;
    shape.is_vector = shape.width > 1 || shape.second_row || design->update_delay ||
                      design->symbols != ADALINE_SYMBOLS_BPSK || design->blind;
    if (!shape.is_vector) /* any rule may yet be handed to the governor */
        shape.second_row = shape.first_row;
    return shape;
}

/* Feedback taps take the echoes that follow a symbol, which frees the others for those before. */
size_t adaline_equaliser_delay(const adaline_filter_design *design) {
    const size_t span = MAX(adaline_filter_shape_of(design).span, 1);
    return MIN(span / 2 + design->feedback, span - 1);
}

size_t adaline_blind_symbols(const adaline_filter_design *design) {
    return BLIND_SYMBOLS_A_TAP * MAX(adaline_filter_shape_of(design).span, 1) *
           (size_t)adaline_symbol_levels(design->symbols) / 2;
}

/* The constant-modulus rule leaves the phase free, and from some phases decisions among many points
 * lock wrongly. */
size_t adaline_upright_symbols(const adaline_filter_design *design) {
    const bool has_many = adaline_symbols_are_complex((unsigned)design->symbols) &&
                          adaline_symbol_levels(design->symbols) > 2;
    return has_many ? design->blind / 2 : 0;
}

bool adaline_can_govern(const adaline_filter_design *design) {
    return !design->ahead && !design->equalise && !design->textbook && design->rate == 0 &&
           design->guard < 0 && !adaline_filter_shape_of(design).is_vector;
}

/* The design's rule, or for a vector filter that rule's form with several lines; -1 if it has none.
 * Behind a secondary path, and only there, the form's error is one that a microphone measured. */
static int core_rule(const adaline_filter_design *design) {
    if (!adaline_filter_shape_of(design).is_vector)
        return design->rule;
    for (int form = 0; form < ADALINE_RULE_COUNT; form++) {
        const adaline_rule_traits *traits = adaline_rule_numbered((unsigned)form);
        if (traits->input == ADALINE_INPUT_LINES && adaline_rule_of_form(form) == design->rule &&
            (traits->error == ADALINE_ERROR_MEASURED) == (design->secondary > 0))
            return form;
    }
    return -1;
}

void adaline_filter_shape_settings(const adaline_filter_design *design,
                                   adaline_settings *settings) {
    const adaline_filter_shape shape = adaline_filter_shape_of(design);
    const enum adaline_gain_kind gain = adaline_filter_gain(design);
    uint16_t *reg = settings->reg;
    reg[ADALINE_REG_RULE] = (uint16_t)core_rule(design);
    reg[ADALINE_REG_TARGETS] = ADALINE_TARGETS_VALUE;
    reg[ADALINE_REG_OUTPUT_ACTIVATION] = ADALINE_ACTIVATION_LINEAR;
    reg[ADALINE_REG_INPUTS] = (uint16_t)shape.first_row;
    reg[ADALINE_REG_NEURONS0] = gain == ADALINE_GAIN_GOVERNED ? 2 : 1;
    reg[ADALINE_REG_DELAY] = (uint16_t)design->delay;
    reg[ADALINE_REG_EXTRA_INPUTS] = (uint16_t)(shape.width / shape.parts - 1);
    reg[ADALINE_REG_COMPLEX] = design->is_complex;
    reg[ADALINE_REG_UPDATE_DELAY] = (uint16_t)design->update_delay;
    reg[ADALINE_REG_SECOND_INPUTS] = (uint16_t)(shape.is_vector ? shape.second_row : 0);
    reg[ADALINE_REG_LAYERS] = reg[ADALINE_REG_SECOND_INPUTS] ? 2 : 1;
    reg[ADALINE_REG_NEURONS1] = 1;
}

static const char *wrong_use(const adaline_filter_design *design) {
    const adaline_filter_shape shape = adaline_filter_shape_of(design);
    const bool delayed = design->delay || design->input_delay;
    if (design->ahead && (delayed || design->equalise || shape.is_vector))
        return "a predictor (`ahead`) takes one real input, and no `delay`, `update_delay`, "
               "`secondary` or `equalise`";
    if (design->secondary &&
        (shape.width > 1 || delayed || design->update_delay || design->equalise))
        return "`secondary` takes one real reference, and no `delay`, `update_delay` or `equalise`";
    if (design->secondary && core_rule(design) < 0)
        return "`secondary` takes a `rule` that has a filtered-x form, such as nlms";
    if (!design->equalise &&
        (design->symbols || design->per_symbol > 1 || design->feedback || design->blind))
        return "`symbols`, `samples_per_symbol`, `feedback_taps` and `blind` need `equalise`";
    if (adaline_symbols_are_complex((unsigned)design->symbols) && !design->is_complex)
        return "these `symbols` need a complex signal, such as a .cf32, .cs16 or SigMF file";
    if (adaline_filter_gain(design) == ADALINE_GAIN_GOVERNED && !adaline_can_govern(design))
        return "`rule` governed takes no `ahead`, `equalise`, `rate`, `guard`, `textbook` or "
               "`update_delay`, and only one real reference";
    if (core_rule(design) < 0)
        return "this `rule` takes one real reference, and no `update_delay` or `feedback_taps`";
    if (design->textbook && (design->feedback || design->blind))
        return "`textbook` takes no `feedback_taps` or `blind`, whose rates are not in the "
               "signals' units";
    return design->textbook && design->rate == 0 ? "`textbook` needs `rate`" : NULL;
}

static const char *wrong_size(const adaline_filter_design *design) {
    const size_t per_symbol = MAX(design->per_symbol, 1);
    if (MAX(design->references, per_symbol) > ADALINE_MAX_SAMPLE_INPUTS ||
        design->references * per_symbol > ADALINE_MAX_SAMPLE_INPUTS)
        return "the references times `samples_per_symbol` must be at most 8";
    if (design->taps == 0 || design->taps % per_symbol)
        return "`taps` must be above 0, and a multiple of `samples_per_symbol`";
    const adaline_filter_shape shape = adaline_filter_shape_of(design);
    if (MAX(design->taps, MAX(design->feedback, design->secondary)) > ADALINE_MAX_TAPS ||
        MAX(shape.first_row, shape.second_row) > ADALINE_MAX_TAPS)
        return "a row holds at most 65535 taps, of all references together; a complex one counts "
               "as two";
    if (MAX(design->ahead, MAX(design->delay, design->input_delay)) > ADALINE_MAX_LAG)
        return "`delay` and `ahead` must be at most 65535";
    return NULL;
}

static int check_update_delay(const adaline_filter_design *design, adaline_error *error) {
    adaline_filter_design sooner = *design;
    adaline_settings settings = adaline_settings_default();
    for (sooner.update_delay = MIN(design->update_delay, ADALINE_MAX_UPDATE_DELAY);
         sooner.update_delay > 0; sooner.update_delay--) {
        adaline_filter_shape_settings(&sooner, &settings);
        if (!adaline_settings_check(&settings, NULL))
            break;
    }
    return sooner.update_delay == design->update_delay
               ? ADALINE_OK
               : adaline_fail(error, ADALINE_EUSAGE,
                              "`update_delay` must be at most %zu for this filter",
                              sooner.update_delay);
}

int adaline_filter_check_design(const adaline_filter_design *design, adaline_error *error) {
    if (adaline_rule_numbered((unsigned)design->rule)->input != ADALINE_INPUT_LINE ||
        design->symbols < 0 || design->symbols > ADALINE_SYMBOLS_QAM64)
        return adaline_fail(error, ADALINE_EUSAGE, "no filter has this `rule` or these `symbols`");
    const char *wrong = wrong_size(design) ? wrong_size(design) : wrong_use(design);
    if (wrong)
        return adaline_fail(error, ADALINE_EUSAGE, "%s", wrong);
    if (!(design->rate >= 0))
        return adaline_fail(error, ADALINE_EUSAGE, "`rate` must not be negative");
    if (design->leak != 0 &&
        !(design->leak >= ADALINE_MIN_LEAK && design->leak <= ADALINE_MAX_LEAK))
        return adaline_fail(error, ADALINE_EUSAGE, "`leak` must be 0, or from %g to %g",
                            ADALINE_MIN_LEAK, ADALINE_MAX_LEAK);
    return check_update_delay(design, error);
}

/* A bit taken from the inputs goes to the taps, whose rounding adds up along a long filter. A plain
 * rule's output overshoots the desired signal a little. A step moves a tap by at most half an
 * input, in their own bits, and a short filter's are larger unless its taps have fewer. */
static adaline_filter_method plain_method(adaline_filter_shape shape) {
    const size_t weights = shape.first_row;
    return (adaline_filter_method){
        .rate = 0.5,
        .guard = 16,
        .tonality = 0.5 * (double)shape.parts,
        .epsilon = 1.0 / 512,
        .input_room = weights >= 512  ? 8192
                      : weights >= 64 ? 16384
                                      : INT16_MAX,
        .desired_room = 24576,
        .finest_net_shift = MIN(MOST_NET_SHIFT, 10 + (int)g_bit_storage(weights)),
        .studies_signals = true,
        .primes_line = true,
        .makes_forecasts = true,
        .doubts_taps = true,
        .gathers_leak = true,
    };
}

static void suit_use(adaline_filter_method *method, const adaline_filter_design *design) {
    const adaline_filter_shape shape = adaline_filter_shape_of(design);
    if (adaline_filter_gain(design) == ADALINE_GAIN_GOVERNED) {
        /* The emphasis needs one bit, and the desired signal's peak includes what it adds. */
        method->input_room = 16384;
        method->desired_room = INT16_MAX;
        method->finest_net_shift = MOST_NET_SHIFT;
    } else if (design->ahead) {
        method->guard = 8;
    } else if (design->secondary) {
        /* The path can raise the input, and the output must make up for what it weakens. A tone
         * that it weakens must not raise the gain at the frequencies that it passes. */
        method->guard = 1;
        method->epsilon = 0.5;
        method->input_room = method->desired_room = 8192;
    } else if (design->equalise && shape.is_vector) {
        /* Inputs about as large as the symbols let the two rows learn alike. */
        method->guard = 0;
        method->rate = 0.75;
        method->deciding_rate = 0.1;
        method->blind_rate = 0.05;
        method->tonality = MIN(method->tonality, CHANNEL_PEAK / (double)shape.span);
        method->input_room = 16384;
        method->finest_net_shift = SYMBOL_NET_SHIFT;
    } else if (design->equalise) {
        method->rate = method->deciding_rate = 0.25;
        method->guard = 2;
        method->desired_room = 8192;
    } else if (design->references > 1) {
        /* No governor keeps the wanted signal from the taps, so they learn with more care. */
        method->rate = 0.125;
        method->guard = 24;
    }
}

adaline_filter_method adaline_filter_method_of(const adaline_filter_design *design) {
    adaline_filter_method method = plain_method(adaline_filter_shape_of(design));
    suit_use(&method, design);
    /* An LMS rate that is given is in the signals' units. */
    method.balances = design->rate == 0 || adaline_filter_gain(design) != ADALINE_GAIN_FIXED;
    if (design->textbook)
        method = (adaline_filter_method){.rate = method.rate,
                                         .deciding_rate = method.deciding_rate,
                                         .tonality = method.tonality,
                                         .input_room = method.input_room,
                                         .desired_room = 4096,
                                         .finest_net_shift = method.finest_net_shift,
                                         .gathers_leak = design->leak < UNGATHERED_LEAK,
                                         .notes_rounding = true};
    if (design->guard >= 0)
        method.guard = design->guard;
    return method;
}
