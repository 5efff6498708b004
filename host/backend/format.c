#include "host/backend/format.h"
#include "model/unsupervised.h"

#include <math.h>

#define SETTING(name) (setup->settings.reg[ADALINE_REG_##name])

enum { WEIGHT_LIMIT = 1 << 23, RATE_BITS = 8, LARGEST_RATE_SHIFT = 63 };
/* Decays are counted in parts of a weight. One of 256 parts is too small to jolt the learning. */
enum { DECAY_PARTS = 32768, GATHERED_PARTS = 256, MOST_PARTS = 1023, LONGEST_PERIOD = 256 };

int16_t adaline_quantise(double value, int fraction_bits) {
    double nearest = floor(ldexp(value, fraction_bits) + 0.5);
    return (int16_t)(isnan(nearest) ? 0 : fmin(fmax(nearest, INT16_MIN), INT16_MAX));
}

void adaline_setup_format(adaline_setup *setup, adaline_format format) {
    setup->format = format;
    /* A distance is a root, and so has the weights' own fraction bits. */
    int fraction_bits =
        format.weight + (adaline_is_unsupervised(&setup->settings) ? 0 : format.input);
    SETTING(NET_SHIFT) = (uint16_t)(fraction_bits - format.net);
    SETTING(BIAS) = (uint16_t)adaline_quantise(1, format.input);
    SETTING(UNIT) = (uint16_t)adaline_quantise(1, format.net);
}

int adaline_rate_exponent(const adaline_setup *setup) {
    adaline_format format = setup->format;
    bool normalised = adaline_rule_of(&setup->settings)->gain == ADALINE_GAIN_NORMALISED;
    if (adaline_is_unsupervised(&setup->settings))
        return -RATE_BITS;
    return normalised ? 8 + format.net - format.input - format.weight
                      : format.net + format.input - format.weight - 8;
}

double adaline_setup_rate(adaline_setup *setup, double rate) {
    int unit = adaline_rate_exponent(setup);
    int shift = LARGEST_RATE_SHIFT;
    while (shift > 0 && round(ldexp(rate, shift - unit)) >= 1 << RATE_BITS)
        shift--;
    double mantissa = fmin(round(ldexp(rate, shift - unit)), (1 << RATE_BITS) - 1);
    setup->rate = rate;
    SETTING(RATE) = (uint16_t)fmax(mantissa, 0);
    SETTING(RATE_SHIFT) = (uint16_t)shift;
    return ldexp(SETTING(RATE), unit - shift);
}

double adaline_setup_threshold(adaline_setup *setup, double threshold) {
    setup->threshold = threshold;
    /* Rounded down: a net is at most the threshold exactly when it is at most its floor. */
    double whole = floor(ldexp(threshold, setup->format.net));
    SETTING(THRESHOLD) = (uint16_t)fmin(fmax(whole, 0), INT16_MAX);
    return ldexp(SETTING(THRESHOLD), -setup->format.net);
}

void adaline_setup_vigilance(adaline_setup *setup, double vigilance) {
    const double most = ADALINE_ART_ONE - 1;
    SETTING(RADIUS) = (uint16_t)(adaline_rule_of(&setup->settings)->error == ADALINE_ERROR_OVERLAP
                                     ? most - fmin(floor(vigilance * ADALINE_ART_ONE), most)
                                     : floor(ldexp(sqrt(2 - 2 * vigilance), setup->format.net)));
}

void adaline_setup_noise_floor(adaline_setup *setup, double noise) {
    SETTING(NOISE_FLOOR) = (uint16_t)fmin(floor(noise * ADALINE_ART_ONE), ADALINE_ART_ONE - 1);
}

double adaline_setup_decay(adaline_setup *setup, bool every_sample) {
    double parts = setup->rate * setup->decay * DECAY_PARTS;
    double period = every_sample || parts == 0
                        ? 1
                        : fmin(fmax(floor(GATHERED_PARTS / parts), 1), LONGEST_PERIOD);
    SETTING(DECAY) = (uint16_t)fmin(round(parts * period), MOST_PARTS);
    SETTING(DECAY_GAP) = (uint16_t)(period - 1);
    return parts == 0 ? 0 : setup->decay * SETTING(DECAY) / (parts * period);
}

static double nearest_word(double weight, double scale) {
    return floor(weight * scale + 0.5) + ADALINE_WEIGHT_ZERO;
}

double adaline_raw_weight(const adaline_setup *setup, double weight) {
    double word = nearest_word(weight, ldexp(1, setup->format.weight + 8));
    return fmin(fmax(word, -WEIGHT_LIMIT), WEIGHT_LIMIT - 1);
}

int adaline_weights_to_raw(const adaline_setup *setup, const double *weights, int32_t *raw,
                           adaline_error *error) {
    double scale = ldexp(1, setup->format.weight + 8);
    for (size_t i = 0, count = adaline_weight_count(&setup->settings); i < count; i++) {
        double nearest = nearest_word(weights[i], scale);
        if (!(nearest >= -WEIGHT_LIMIT && nearest < WEIGHT_LIMIT))
            return adaline_fail(error, ADALINE_EINPUT,
                                "a weight of %g is outside the fixed-point range of +/-%g",
                                weights[i], WEIGHT_LIMIT / scale);
        raw[i] = (int32_t)nearest;
    }
    return ADALINE_OK;
}

void adaline_weights_from_raw(const adaline_setup *setup, const int32_t *raw, double *weights) {
    double scale = ldexp(1, -setup->format.weight - 8);
    for (size_t i = 0, count = adaline_weight_count(&setup->settings); i < count; i++)
        weights[i] = (raw[i] - ADALINE_WEIGHT_ZERO) * scale;
}
