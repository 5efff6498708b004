#include "host/backend/governor.h"

#include <math.h>

enum { SIGNAL_FRACTION_BITS = 13 };
enum unit { COUNT, OCTAVES, OF_INPUT, OF_TARGET };

static const struct {
    const char *name;
    enum unit unit;
} described[ADALINE_GOVERNOR_VARIABLES] = {
    [ADALINE_GOVERNOR_AGE] = {"age", COUNT},
    [ADALINE_GOVERNOR_INPUT_MEAN] = {"input_mean", OF_INPUT},
    [ADALINE_GOVERNOR_SPREAD] = {"spread", OF_INPUT},
    [ADALINE_GOVERNOR_ROUGHNESS] = {"roughness", OF_INPUT},
    [ADALINE_GOVERNOR_LAST_INPUT] = {"last_input", OF_INPUT},
    [ADALINE_GOVERNOR_REBUILT_INPUT] = {"rebuilt_input", OF_INPUT},
    [ADALINE_GOVERNOR_LAST_TARGET] = {"last_target", OF_TARGET},
    [ADALINE_GOVERNOR_STEADY_LEVEL] = {"steady_level", OF_TARGET},
    [ADALINE_GOVERNOR_BOLD_LEVEL] = {"bold_level", OF_TARGET},
    [ADALINE_GOVERNOR_WHITE_LEVEL] = {"white_level", OF_TARGET},
    [ADALINE_GOVERNOR_ESTIMATE] = {"estimate", OF_TARGET},
    [ADALINE_GOVERNOR_TARGET_OFFSET] = {"target_offset", OF_TARGET},
    [ADALINE_GOVERNOR_TARGET_LEVEL] = {"target_level", OF_TARGET},
    [ADALINE_GOVERNOR_RESIDUE_LEVEL] = {"residue_level", OF_TARGET},
    [ADALINE_GOVERNOR_FADE] = {"fade", COUNT},
    [ADALINE_GOVERNOR_CAUTION] = {"caution", OCTAVES},
    [ADALINE_GOVERNOR_CLAMPED] = {"clamped", COUNT},
    [ADALINE_GOVERNOR_PHASE] = {"phase", COUNT},
    [ADALINE_GOVERNOR_STREAK] = {"streak", COUNT},
    [ADALINE_GOVERNOR_SHIFT] = {"shift", COUNT},
    [ADALINE_GOVERNOR_PEAK_SPREAD] = {"peak_spread", OF_INPUT},
    [ADALINE_GOVERNOR_EMPHASIS] = {"emphasis", COUNT},
    [ADALINE_GOVERNOR_INPUT_OFFSET] = {"input_offset", OF_INPUT},
    [ADALINE_GOVERNOR_TARGET_MEAN] = {"target_mean", OF_TARGET},
    [ADALINE_GOVERNOR_OVERFLOWS] = {"overflows", COUNT},
    [ADALINE_GOVERNOR_UNREST] = {"unrest", COUNT},
};

const char *adaline_governor_name(enum adaline_governor variable) {
    return described[variable].name;
}

static int fraction_bits(adaline_format format, size_t variable) {
    const int bits[] = {[COUNT] = 0,
                        [OCTAVES] = ADALINE_CAUTION_FRACTION_BITS,
                        [OF_INPUT] = format.input + SIGNAL_FRACTION_BITS,
                        [OF_TARGET] = format.net + SIGNAL_FRACTION_BITS};
    return bits[described[variable].unit];
}

static int32_t nearest_raw(double value) {
    return (int32_t)fmin(fmax(round(value), INT32_MIN), INT32_MAX);
}

double adaline_emphasis_share(int32_t raw) {
    return (1 - exp2(-raw)) / ADALINE_FULL_CARRY;
}

int32_t adaline_emphasis_raw(double share) {
    return nearest_raw(-log2(1 - share * ADALINE_FULL_CARRY));
}

void adaline_governor_to_raw(adaline_format format, const double *variables, int32_t *raw) {
    for (size_t i = 0; i < ADALINE_GOVERNOR_VARIABLES; i++)
        raw[i] = nearest_raw(ldexp(variables[i], fraction_bits(format, i)));
    raw[ADALINE_GOVERNOR_EMPHASIS] = adaline_emphasis_raw(variables[ADALINE_GOVERNOR_EMPHASIS]);
}

void adaline_governor_from_raw(adaline_format format, const int32_t *raw, double *variables) {
    for (size_t i = 0; i < ADALINE_GOVERNOR_VARIABLES; i++)
        variables[i] = ldexp(raw[i], -fraction_bits(format, i));
    variables[ADALINE_GOVERNOR_EMPHASIS] = adaline_emphasis_share(raw[ADALINE_GOVERNOR_EMPHASIS]);
}

void adaline_setup_shift(adaline_setup *setup, int shift) {
    setup->format.weight = shift + setup->format.net - setup->format.input;
    setup->settings.reg[ADALINE_REG_NET_SHIFT] = (uint16_t)shift;
}
