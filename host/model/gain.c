#include "host/model/gain.h"
#include "host/train/dataset.h"

/* A spread spans at most this many counts, so the deviation's limit lies past the input's. */
#define SPREAD_COUNTS 0x1p24

adaline_input_range adaline_input_range_of(const adaline_recipe *recipe) {
    const int one = 1 << ADALINE_SCALED_BITS;
    const int most = recipe->limit ? recipe->limit * one : INT16_MAX;
    return recipe->bytes ? (adaline_input_range){INT8_MAX, INT8_MAX, one / 128}
                         : (adaline_input_range){one, most, 1};
}

/* pow() need not be exact, and every machine must get the same number. */
static double power_of_ten(int exponent) {
    double power = 1;
    for (int i = 0; i < ABS(exponent); i++)
        power *= 10;
    return exponent < 0 ? 1 / power : power;
}

static adaline_feature_gain gain_for(adaline_scale scale, bool product, int one) {
    int decimals = scale.decimals;
    while (decimals > -ADALINE_MOST_DECIMALS &&
           scale.spread * power_of_ten(decimals) > SPREAD_COUNTS)
        decimals--;
    adaline_feature_gain feature = {.per_unit = product ? ldexp(1, 2 * ADALINE_SCALED_BITS)
                                                        : power_of_ten(decimals)};
    double counts = scale.spread * feature.per_unit;
    if (!isnormal(counts))
        return feature;
    /* Where decimals were dropped, a reading is already as fine as the core can tell. */
    if (product || decimals == scale.decimals)
        feature.fine_bits = MAX(0, ilogb(SPREAD_COUNTS) - 1 - ilogb(counts));
    feature.resolution = ldexp(feature.per_unit, feature.fine_bits);
    feature.centre = floor(scale.centre * feature.resolution + 0.5);
    double gain = ldexp(one, ADALINE_GAIN_SHIFT) / ldexp(counts, feature.fine_bits);
    feature.gain = (int32_t)fmin(round(gain), INT32_MAX);
    return feature;
}

adaline_feature_gain *adaline_feature_gains(const adaline_recipe *recipe) {
    size_t plain = adaline_recipe_plain_width(recipe), width = adaline_recipe_width(recipe);
    adaline_feature_gain *gains = g_new0(adaline_feature_gain, width);
    for (size_t i = 0; recipe->scales && i < width; i++)
        gains[i] = gain_for(recipe->scales[i], i >= plain, adaline_input_range_of(recipe).one);
    return gains;
}
