/* The names and the sums are those of rtl/lms/adaline_lms.v, and tests/lms holds the
 * two together. */
#include "host/export/folding.h"

#include "model/vector.h"

#define SETTING(name) ((uint32_t)lms->settings.reg[ADALINE_REG_##name])

enum { WEIGHTS_A_LINE = 8 };

static uint32_t groups(uint32_t count, uint32_t size) {
    return (count + size - 1) / size;
}

static uint32_t offer_stage(const adaline_lms *lms, bool shared, uint32_t lanes, uint32_t words) {
    uint32_t parts = 1 + SETTING(COMPLEX), stride = parts * lanes;
    uint32_t dot = shared ? 0 : 4 + parts;
    uint32_t output = dot + (stride > 1 ? g_bit_storage(stride - 1) : 0) + (words > 1 ? 5 : 4);
    uint32_t error = output + (lms->blind ? 8 : lms->decisions ? 2 : 1);
    return error + (SETTING(RATE) & (SETTING(RATE) - 1) ? 3 : 0) + 1;
}

adaline_folding adaline_lms_fold(const adaline_lms *lms) {
    uint32_t parts = 1 + SETTING(COMPLEX), products = parts * parts, taps = SETTING(INPUTS) / parts;
    bool shared = SETTING(UPDATE_DELAY) == 0 || lms->multipliers < 2 * products;
    uint32_t beats = lms->multipliers < products ? products : 1;
    uint32_t in_lane = shared ? products / beats : 2 * products;
    uint32_t words = groups(taps, lms->multipliers / in_lane), lanes = groups(taps, words);

    uint32_t pass = words * beats, period = shared ? 2 * pass + 2 + parts : pass;
    uint32_t latency = pass + offer_stage(lms, shared, lanes, words) + 2;
    adaline_folding folding = {.multipliers = lanes * in_lane + (lms->blind ? 2 * parts : 0),
                               .samples = 1,
                               .clocks = period,
                               .latency = latency};
    if (SETTING(UPDATE_DELAY) == 0) {
        folding.clocks = latency + period - pass - 1;
    } else if (SETTING(UPDATE_DELAY) * period < latency + 1) {
        folding.samples = SETTING(UPDATE_DELAY);
        folding.clocks = latency + 1;
    }
    return folding;
}

uint32_t adaline_lms_address_bits(const adaline_lms *lms) {
    return g_bit_storage(SETTING(INPUTS) / (1 + SETTING(COMPLEX)) - 1) + SETTING(COMPLEX);
}

void adaline_lms_append_parameters(const adaline_lms *lms, const char *indent, GString *text) {
    g_string_append_printf(text,
                           "%s.TAPS(%u), .COMPLEX(%u), .MULTIPLIERS(%u), .UPDATE_DELAY(%u), "
                           ".DELAY(%u),\n%s.NET_SHIFT(%u), .RATE(%u), .RATE_SHIFT(%u),\n",
                           indent, SETTING(INPUTS) / (1 + SETTING(COMPLEX)), SETTING(COMPLEX),
                           lms->multipliers, SETTING(UPDATE_DELAY), SETTING(DELAY), indent,
                           SETTING(NET_SHIFT), SETTING(RATE), SETTING(RATE_SHIFT));
    if (lms->decisions)
        g_string_append_printf(text, "%s.DECISIONS(1), .SYMBOLS(%u),\n", indent, SETTING(SYMBOLS));
    if (lms->blind)
        g_string_append_printf(text, "%s.BLIND(1), .THRESHOLD(%u),\n", indent, SETTING(THRESHOLD));
    g_string_append_printf(text, "%s.START_TAPS({", indent);
    for (uint32_t written = 0; written < SETTING(INPUTS); written++) {
        if (written % WEIGHTS_A_LINE == 0)
            g_string_append_printf(text, "\n%s   ", indent);
        uint32_t i = SETTING(INPUTS) - 1 - written;
        g_string_append_printf(text, " 24'h%06x%s", (uint32_t)lms->weights[i] & 0xffffff,
                               i ? "," : "");
    }
    g_string_append_printf(text, "\n%s})", indent);
}
