/* The settings of an exported model, at its own rate or another. Only 32-bit numbers are divided,
 * which spares a small processor a kilobyte of library code. */
#include "adaline/peripheral.h"
#include "model/governor.h"

#define SETTING(name) (settings->reg[ADALINE_REG_##name])

enum { MANTISSAS = 256, LARGEST_SHIFT = 63 };
enum { MOST_PARTS = 1023, PART_BITS = 13 }; /* of a decay, and its fraction bits here */

int adaline_exported_settings(const adaline_exported *model, adaline_settings *settings) {
    /* A setting that is newer than the export changes nothing at 0. */
    *settings = (adaline_settings){{0}};
    if (model->arithmetic_version != ADALINE_ARITHMETIC_VERSION ||
        model->setting_count > ADALINE_REG_END - ADALINE_REG_FIRST_SETTING)
        return ADALINE_EINPUT;
    for (size_t i = 0; i < model->setting_count; i++)
        settings->reg[ADALINE_REG_FIRST_SETTING + i] = model->settings[i];
    if (adaline_settings_check(settings, NULL) ||
        adaline_weight_count(settings) != model->weight_count)
        return ADALINE_EINPUT;
    return ADALINE_OK;
}

/* The largest shift at which the rounded mantissa fits, as adaline_setup_rate chooses. */
static int set_rate(adaline_settings *settings, int exponent, uint64_t numerator,
                    uint64_t denominator) {
    int shift = exponent;
    for (; numerator && numerator < MANTISSAS * denominator; shift++)
        numerator *= 2;
    for (; numerator && 2 * numerator >= (2 * MANTISSAS - 1) * denominator; shift--)
        denominator *= 2;
    for (; shift > LARGEST_SHIFT && denominator <= 2 * numerator; shift--)
        denominator *= 2;
    unsigned mantissa = 0;
    for (uint64_t half_way = denominator; half_way <= 2 * numerator; half_way += 2 * denominator)
        mantissa++;
    if (numerator && (shift < 0 || mantissa == 0))
        return ADALINE_EINPUT;
    SETTING(RATE) = (uint16_t)mantissa;
    SETTING(RATE_SHIFT) = (uint16_t)(numerator ? shift : LARGEST_SHIFT);
    return ADALINE_OK;
}

/* Decays keep their spacing, unless each would then be more than DECAY can hold. */
static void scale_decay(adaline_settings *settings, unsigned old_rate, int old_shift) {
    const uint32_t most = (uint32_t)MOST_PARTS << PART_BITS;
    uint32_t period = SETTING(DECAY_GAP) + 1U;
    uint32_t parts = ((uint32_t)SETTING(DECAY) * SETTING(RATE) << PART_BITS) / (old_rate * period);
    for (int shift = old_shift; shift < SETTING(RATE_SHIFT); shift++)
        parts /= 2;
    for (int shift = old_shift; shift > SETTING(RATE_SHIFT) && parts < most; shift--)
        parts *= 2;
    if (parts > most)
        parts = most;
    if (parts * period > most)
        period = most / parts;
    SETTING(DECAY) = (uint16_t)((parts * period + (1U << (PART_BITS - 1))) >> PART_BITS);
    SETTING(DECAY_GAP) = (uint16_t)(period - 1);
}

int adaline_exported_at_rate(const adaline_exported *model, uint32_t numerator,
                             uint32_t denominator, adaline_settings *settings) {
    if (adaline_exported_settings(model, settings) || denominator == 0)
        return ADALINE_EINPUT;
    if (adaline_is_governed(settings))
        return ADALINE_EUSAGE;
    unsigned old_rate = SETTING(RATE);
    int old_shift = SETTING(RATE_SHIFT);
    int status = set_rate(settings, model->rate_exponent, numerator, denominator);
    if (!status && old_rate)
        scale_decay(settings, old_rate, old_shift);
    return status;
}
