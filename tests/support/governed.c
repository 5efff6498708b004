#include "tests/support/governed.h"
#include "tests/support/cli.h"
#include "tests/support/reference.h"
#include "tests/support/signals.h"

#include <math.h>

adaline_settings governed_settings(size_t taps) {
    adaline_settings settings = adaline_settings_default();
    settings.reg[ADALINE_REG_RULE] = ADALINE_RULE_GOVERNED;
    settings.reg[ADALINE_REG_TARGETS] = ADALINE_TARGETS_VALUE;
    settings.reg[ADALINE_REG_INPUTS] = (uint16_t)taps;
    settings.reg[ADALINE_REG_NEURONS0] = 2;
    settings.reg[ADALINE_REG_NET_SHIFT] = 15;
    return settings;
}

int16_t *as_16_bits(const double *signal, size_t count) {
    int16_t *samples = g_new(int16_t, count);
    for (size_t i = 0; i < count; i++)
        samples[i] = (int16_t)fmin(fmax(round(signal[i] * 32768), INT16_MIN), INT16_MAX);
    return samples;
}

double *cancel(size_t taps, const double *x, const double *d, size_t count) {
    const adaline_settings settings = governed_settings(taps);
    adaline_ref *ref = reference_with(&settings, NULL);
    g_autofree int16_t *inputs = as_16_bits(x, count), *targets = as_16_bits(d, count);
    double *errors = g_new(double, count);
    for (size_t i = 0; i < count; i++)
        errors[i] = adaline_ref_step(ref, inputs + i, targets[i], true, NULL) / 32768.0;
    adaline_ref_destroy(ref);
    return errors;
}

void echo_scene_clear(echo_scene *old) {
    g_free(old->x), g_free(old->echo), g_free(old->wanted), g_free(old->left);
}

double *microphone(const echo_scene *heard, size_t count) {
    double *d = g_new(double, count);
    for (size_t i = 0; i < count; i++)
        d[i] = heard->echo[i] + heard->wanted[i];
    return d;
}

cancelled outcome(echo_scene *heard, double *errors, size_t count, int rate) {
    for (size_t i = 0; i < count; i++)
        errors[i] -= heard->wanted[i];
    g_free(heard->left);
    heard->left = errors;
    return (cancelled){heard->echo, errors, rate};
}

static double power_between(const double *signal, int rate, double from, double to) {
    size_t first = (size_t)lround(from * rate), count = (size_t)lround(to * rate) - first;
    return energy(signal + first, count) / (double)count;
}

double depth_db(cancelled result, double from_second, double to_second) {
    return decibels(power_between(result.echo, result.rate, from_second, to_second) /
                    power_between(result.left, result.rate, from_second, to_second));
}

double seconds_to_20_db(cancelled result, double from_second, double to_second) {
    double pause = power_between(result.echo, result.rate, from_second, to_second) / 10;
    for (int twentieths = 10; from_second + twentieths / 20.0 < to_second; twentieths++) {
        double end = from_second + twentieths / 20.0;
        if (power_between(result.echo, result.rate, end - 0.5, end) > pause &&
            depth_db(result, end - 0.5, end) >= 20)
            return end - from_second;
    }
    return to_second - from_second;
}
