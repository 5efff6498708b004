/* Chooses the core's formats and settings from the levels so far: docs/signals.md. */
#include "host/filter/state.h"
#include "model/governor.h"
#include "model/rules.h"

#include <glib.h>
#include <math.h>

#define LMS_RATE 0.25    /* times the line's mean energy */
#define LMS_LIMIT 1.5    /* of rate * energy; at 2 a step makes the error worse */
#define TAP_ROOM 24576.0 /* the rest is for taps to grow into */

enum { LEAST_FRACTION_BITS = -400, MOST_FRACTION_BITS = 120 };
enum { MOST_EPSILON_SHIFT = 45, MOST_GUARD = 12, SYMBOL_BITS = 12 };

/* The most fraction bits with which `peak` stays within `room`, even if it is zero or infinite. */
static int fraction_bits(double peak, double room) {
    peak = fmin(fmax(peak, ldexp(room, -MOST_FRACTION_BITS)), ldexp(room, -LEAST_FRACTION_BITS));
    int bits = ilogb(room / peak);
    return ldexp(peak, bits) > room ? bits - 1 : bits;
}

/* Both energies count a peak whose sample is still on its way in. */
static double input_energy(const adaline_filter_levels *levels) {
    return fmax(levels->input_energy, levels->input_peak * levels->input_peak);
}

static double desired_energy(const adaline_filter_levels *levels) {
    return fmax(levels->desired_energy, levels->desired_peak * levels->desired_peak);
}

static double mean_line_energy(const adaline_filter *filter) {
    return (double)filter->shape.span * input_energy(&filter->levels) /
           fmax(filter->levels.heard, 1);
}

/* That of the symbols in the second row's line, as if they were inputs. */
static double feedback_energy(const adaline_filter *filter, adaline_format format) {
    const int symbols = filter->design.symbols;
    return (double)filter->design.feedback * adaline_symbol_power(symbols) *
           pow(ldexp(adaline_symbol_unit((unsigned)symbols), -format.input), 2);
}

static double safe_rate(const adaline_filter *filter, adaline_format format) {
    const adaline_filter_method *method = &filter->method;
    const adaline_filter_design *design = &filter->design;
    double late = design->secondary ? filter->loop.lateness : (double)design->update_delay;
    /* About half of the rate at which the strongest mode would swing ever wider. */
    double tonality = design->secondary ? adaline_filter_loop_tonality(filter) : method->tonality;
    double most = 1 / (1 + tonality * late);
    double rate = filter->deciding ? fmin(method->deciding_rate, most)
                  : design->blind  ? method->blind_rate * fmin(1, most / method->rate)
                                   : fmin(method->rate, most);
    if (is_normalised(filter))
        return rate;
    double fed_back = feedback_energy(filter, format);
    double energy = fmax((mean_line_energy(filter) + fed_back) / fmin(rate, LMS_RATE),
                         (filter->levels.line_peak + fed_back) * 2 / LMS_LIMIT);
    return isnormal(energy) ? 1 / energy : 0;
}

double adaline_filter_safe_rate(const adaline_filter *filter) {
    return safe_rate(filter, filter->setup.format);
}

/* The most fraction bits with which the core holds the taps. A complex row has one bit fewer. */
static int tap_bits_in(const adaline_filter *filter, adaline_format format) {
    const adaline_filter_shape shape = filter->shape;
    double peaks[2] = {0, 0};
    for (size_t i = 0; i < shape.first_row + (shape.is_vector ? shape.second_row : 0); i++)
        peaks[i >= shape.first_row] = fmax(peaks[i >= shape.first_row], fabs(filter->taps[i]));
    return fraction_bits(fmax(peaks[0] * adaline_filter_row_gain(filter, 0, format),
                              peaks[1] * adaline_filter_row_gain(filter, 1, format)),
                         TAP_ROOM / (double)shape.parts);
}

static adaline_format choose_format(const adaline_filter *filter) {
    const adaline_filter_levels *levels = &filter->levels;
    const adaline_filter_method *method = &filter->method;
    /* The governor's output follows the desired signal or fades, whatever its taps. */
    double given_peak = is_governed(filter) ? 0 : levels->given_gain * levels->input_peak;
    double output_peak =
        fmax(levels->desired_peak, fmax(given_peak, levels->output_peak) * filter->loop.gain);
    adaline_format format = {.input = fraction_bits(levels->input_peak, method->input_room),
                             .net = fraction_bits(output_peak, method->desired_room)};
    const int least_shift = is_governed(filter) ? ADALINE_LEAST_GOVERNED_SHIFT : 0;
    /* A signal that has been silent so far is held exactly by any format. */
    if (output_peak == 0)
        format.net = format.input;
    if (has_levels(filter))
        format.net = SYMBOL_BITS;
    if (levels->input_peak == 0) {
        format.input = format.net;
        format.input += MAX(0, least_shift - tap_bits_in(filter, format));
    }
    /* A loudspeaker's hiss at full scale would have the governor look for a huge gain. */
    if (is_governed(filter) && filter->source.is_audio && output_peak > 0)
        format.input = MIN(format.input, format.net);
    if (filter->direct)
        format.input = format.net = FILTER_AUDIO_BITS;
    const int lacking = format.net - (format.input + tap_bits_in(filter, format) - least_shift);
    if (lacking > 0 && has_levels(filter))
        format.input += lacking;
    else if (lacking > 0)
        format.net -= lacking;
    format.weight =
        MIN(tap_bits_in(filter, format), method->finest_net_shift + format.net - format.input);
    /* A tap at the edge of its range must not change the format at every reading. */
    const adaline_format now = filter->setup.format;
    bool one_spare_bit =
        format.input == now.input && format.net == now.net && format.weight == now.weight + 1;
    return one_spare_bit && !is_governed(filter) ? now : format;
}

/* GUARD, which may be past the register's range if an automatic rate can make up for that. */
static int guard_setting(const adaline_filter *filter, adaline_format format) {
    const adaline_filter_shape shape = filter->shape;
    double strength = filter->method.guard * (double)(shape.span * shape.parts);
    double desired = desired_energy(&filter->levels) *
                     pow(adaline_filter_row_gain(filter, 0, format) / filter->loop.gain, 2);
    if (strength == 0 || desired == 0)
        return strength != 0;
    double guard = log2(strength * input_energy(&filter->levels) / desired) - 5 +
                   2 * (format.input - format.net);
    return (int)lround(CLAMP(guard, 1, filter->design.rate > 0 ? MOST_GUARD : 2 * MOST_GUARD));
}

static void set_plain_gain(adaline_setup *setup, const adaline_filter *filter) {
    const adaline_format format = setup->format;
    double rate = filter->design.rate > 0 ? filter->design.rate : safe_rate(filter, format);
    if (is_normalised(filter)) {
        int guard = guard_setting(filter, format), excess = MAX(guard - MOST_GUARD, 0);
        /* The core measures only the first row's line, so epsilon stands for the second's. */
        double epsilon =
            log2(filter->method.epsilon * filter->loop.power * mean_line_energy(filter) +
                 feedback_energy(filter, format)) +
            2 * format.input;
        SETTING(setup, GUARD) = (uint16_t)(guard - excess);
        SETTING(setup, EPSILON_SHIFT) = (uint16_t)lround(CLAMP(epsilon, 0, MOST_EPSILON_SHIFT));
        rate = ldexp(rate, -excess);
    }
    adaline_setup_rate(setup, rate);
}

void adaline_filter_set_stage(const adaline_filter *filter, adaline_setup *setup) {
    const int symbols = filter->design.symbols;
    SETTING(setup, TARGETS) =
        filter->deciding || filter->design.blind ? ADALINE_TARGETS_DECISION : ADALINE_TARGETS_VALUE;
    SETTING(setup, SYMBOLS) = (uint16_t)adaline_filter_stage_symbols(filter);
    if (filter->design.blind)
        adaline_setup_threshold(
            setup, adaline_symbol_modulus(symbols) *
                       pow(ldexp(adaline_symbol_unit((unsigned)symbols), -SYMBOL_BITS), 2));
}

adaline_setup adaline_filter_suited_setup(const adaline_filter *filter) {
    if (filter->fixed)
        return filter->setup;
    adaline_setup setup = {.settings = adaline_settings_default(), .rate = 1};
    adaline_filter_shape_settings(&filter->design, &setup.settings);
    adaline_setup_format(&setup, choose_format(filter));
    adaline_filter_set_stage(filter, &setup);
    if (is_governed(filter))
        SETTING(&setup, GUARD) = (uint16_t)(VARIABLE(filter, CAUTION) / 2);
    else
        set_plain_gain(&setup, filter);
    if (!is_governed(filter) && !filter->shape.is_vector)
        SETTING(&setup, UNIT) =
            (uint16_t)adaline_quantise(filter->levels.desired_peak, setup.format.net);
    setup.decay = setup.rate > 0 ? filter->design.leak / setup.rate : 0;
    adaline_setup_decay(&setup, !filter->method.gathers_leak);
    return setup;
}

static bool has_automatic_lms_rate(const adaline_filter *filter) {
    return adaline_filter_gain(&filter->design) == ADALINE_GAIN_FIXED && filter->design.rate == 0;
}

/* Integer audio cannot pass full scale, however much room is asked for, unless it is raised. */
static int missing_bits(const adaline_filter *filter, double peak, int fraction_bits) {
    bool bounded = filter->source.fraction_bits > 0 && !filter->offsets.removed &&
                   filter->design.changes != ADALINE_YES &&
                   adaline_filter_finest_input_bits(filter) == filter->setup.format.input;
    return peak > 0 ? (int)ceil(log2(fmin(peak, bounded ? 1 : INFINITY))) + fraction_bits - 15 : 0;
}

/* Both signals give up as many bits, so the taps, NET_SHIFT and the guard keep their meaning.
 * Symbols need no room, and cannot leave their levels. */
void adaline_filter_make_headroom(adaline_filter *filter, double gain) {
    adaline_filter_levels *levels = &filter->levels;
    adaline_setup *setup = &filter->setup;
    int bits = missing_bits(filter, gain * levels->input_peak, setup->format.input);
    if (!has_levels(filter)) {
        bits = MAX(bits, missing_bits(filter, gain * levels->desired_peak, setup->format.net));
    } else if (bits > 0) {
        levels->input_peak = ldexp(filter->method.input_room, bits - setup->format.input);
        *setup = adaline_filter_suited_setup(filter);
        bits = 0;
    }
    double loudest_line = gain * gain * levels->line_peak;
    if (has_automatic_lms_rate(filter) && setup->rate * loudest_line > LMS_LIMIT) {
        adaline_setup_rate(setup, LMS_LIMIT / loudest_line);
        setup->decay = filter->design.leak / setup->rate;
    }
    if (bits <= 0)
        return;
    adaline_format format = setup->format;
    format.input -= bits;
    format.net -= bits;
    adaline_setup_format(setup, format);
    if (is_governed(filter))
        return;
    adaline_setup_rate(setup, setup->rate);
    SETTING(setup, UNIT) = (uint16_t)adaline_quantise(levels->desired_peak, format.net);
    SETTING(setup, EPSILON_SHIFT) = (uint16_t)MAX(SETTING(setup, EPSILON_SHIFT) - 2 * bits, 0);
}

adaline_filter_limits adaline_filter_limits_of(const adaline_filter *filter) {
    if (filter->fixed || filter->direct)
        return (adaline_filter_limits){INFINITY, INFINITY, INFINITY};
    const adaline_filter_levels *levels = &filter->levels;
    const adaline_setup *setup = &filter->setup;
    return (adaline_filter_limits){
        /* Taps too large for NET_SHIFT can leave the input less room than it has taken. */
        levels->input_peak > 0
            ? fmax(ldexp(filter->method.input_room, -setup->format.input), levels->input_peak)
            : 0,
        levels->desired_peak > 0 && !has_levels(filter)
            ? ldexp(filter->method.desired_room, -setup->format.net)
            : levels->desired_peak,
        has_automatic_lms_rate(filter) && setup->rate > 0 ? LMS_LIMIT / setup->rate : INFINITY,
    };
}
