#include "tests/core/flags.h"

#include <stdlib.h>
#include <sys/param.h>

#define RANGE(name, least, greatest, power_up) {ADALINE_REG_##name, least, greatest},
static const struct { unsigned address, least, greatest; } ranges[] = {ADALINE_SETTINGS(RANGE)};
#undef RANGE

static bool has(const core_rig *rig, enum adaline_feature feature) {
    return rig->capacity.features >> feature & 1;
}

static bool has_networks(const core_rig *rig) {
    return rig->capacity.rules & adaline_rules_with_pass(ADALINE_PASS_BACK);
}

/* "Flags" in docs/ports.md. */
static uint32_t greatest_here(const core_rig *rig, unsigned address, uint32_t greatest) {
    const adaline_capacity *core = &rig->capacity;
    if (address >= ADALINE_REG_NEURONS0 && address <= ADALINE_REG_GROUP)
        return core->weight_words;
    switch (address) {
    case ADALINE_REG_INPUTS:
    case ADALINE_REG_SECOND_INPUTS:
        return MIN(core->input_words * core->lanes, ADALINE_MAX_INPUTS);
    case ADALINE_REG_DELAY:
        return core->max_delay;
    case ADALINE_REG_LAYERS:
        return has_networks(rig)                                           ? greatest
               : core->rules & adaline_rules_with_pass(ADALINE_PASS_SHIFT) ? 2
                                                                           : 1;
    case ADALINE_REG_OUTPUT_ACTIVATION:
        return has_networks(rig) ? greatest : ADALINE_ACTIVATION_LINEAR;
    case ADALINE_REG_DECAY:
        return has(rig, ADALINE_FEATURE_DECAY) ? greatest : 0;
    case ADALINE_REG_BALANCE:
        return has(rig, ADALINE_FEATURE_BALANCE) ? greatest : 0;
    case ADALINE_REG_TARGETS:
        return has(rig, ADALINE_FEATURE_VALUES) ? greatest : ADALINE_TARGETS_DECISION;
    default:
        return greatest;
    }
}

static void try_value(core_rig *rig, unsigned address, uint32_t value, bool legal) {
    uint32_t before = rig_read(rig, address);
    rig_write(rig, ADALINE_REG_FLAGS, 0);
    rig_write(rig, address, value);
    uint32_t after = rig_read(rig, address), flags = rig_read(rig, ADALINE_REG_FLAGS);
    if (after != (legal ? value : before) || flags != (legal ? 0 : 1U << ADALINE_FLAG_RANGE))
        RIG_FAIL(rig, "writing %u to register %u left %u, with flags %u", value, address, after,
                 flags);
}

static void try_range(core_rig *rig, unsigned address, uint32_t least, uint32_t greatest) {
    try_value(rig, address, least, true);
    try_value(rig, address, greatest, true);
    try_value(rig, address, greatest + 1, false);
    try_value(rig, address, 0, least == 0);
    for (uint32_t bit = 1; bit < 1U << 24; bit *= 2)
        try_value(rig, address, bit, bit <= greatest);
}

void check_range_flag(core_rig *rig) {
    if (!has(rig, ADALINE_FEATURE_CHECKS))
        return;
    for (uint32_t rule = 0; rule <= ADALINE_RULE_COUNT; rule++)
        try_value(rig, ADALINE_REG_RULE, rule, rig->capacity.rules >> rule & 1);
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges; i++)
        if (ranges[i].address != ADALINE_REG_RULE)
            try_range(rig, ranges[i].address, ranges[i].least,
                      greatest_here(rig, ranges[i].address, ranges[i].greatest));
}

static bool fits(const core_rig *rig, const adaline_settings *settings) {
    return adaline_check_fit(&rig->capacity, settings, NULL) == ADALINE_OK;
}

static void try_model(core_rig *rig, const adaline_settings *settings) {
    size_t width = adaline_sample_width(settings);
    int16_t *inputs = calloc(width, sizeof *inputs);
    rig_write(rig, ADALINE_REG_FLAGS, 0);
    rig_configure(rig, settings);
    if (!rig_read(rig, ADALINE_REG_FLAGS))
        rig_send(rig, inputs, width, 0, true);
    free(inputs);
    uint32_t flags = rig_read(rig, ADALINE_REG_FLAGS);
    bool refused = flags & (1U << ADALINE_FLAG_RANGE | 1U << ADALINE_FLAG_FIT);
    if (fits(rig, settings) ? flags != 0 : !refused)
        RIG_FAIL(rig, "%u inputs and layers of %u and %u give flags %u",
                 settings->reg[ADALINE_REG_INPUTS], settings->reg[ADALINE_REG_NEURONS0],
                 settings->reg[ADALINE_REG_NEURONS1], flags);
    rig_drain(rig);
}

/* Grows one size of a small model until it no longer fits, and tries both sides of that. */
static void try_limit(core_rig *rig, adaline_settings settings, enum adaline_register size) {
    if (!fits(rig, &settings))
        return;
    while (fits(rig, &settings))
        settings.reg[size]++;
    /* Two that fit, since a limit is often a power of two, which has only one bit set. */
    for (int i = 0; i < 3 && settings.reg[size]; i++, settings.reg[size]--)
        try_model(rig, &settings);
}

void check_fit_flag(core_rig *rig) {
    static const struct {
        enum adaline_rule rule;
        uint16_t sizes[5];
    } models[] = {
        {ADALINE_RULE_ADALINE, {1, 1}},        {ADALINE_RULE_ADALINE, {20, 3}},
        {ADALINE_RULE_ADALINE, {1, 1, 1}},     {ADALINE_RULE_BACKPROP, {1, 1, 1}},
        {ADALINE_RULE_BACKPROP, {9, 2, 3, 2}}, {ADALINE_RULE_KOHONEN, {1, 1}},
        {ADALINE_RULE_KOHONEN, {20, 3}},       {ADALINE_RULE_ART1, {20, 3}},
        {ADALINE_RULE_ART2, {1, 1}},
    };
    if (has(rig, ADALINE_FEATURE_CHECKS)) {
        adaline_settings two_rows = shaped_settings(ADALINE_RULE_GOVERNED, (uint16_t[]){1, 2, 0});
        try_limit(rig, two_rows, ADALINE_REG_INPUTS);
        two_rows.reg[ADALINE_REG_INPUTS] = (uint16_t)greatest_here(rig, ADALINE_REG_INPUTS, 0);
        if (rig->capacity.rules >> ADALINE_RULE_GOVERNED & 1)
            try_model(rig, &two_rows);
    }
    for (size_t i = 0; has(rig, ADALINE_FEATURE_CHECKS) && i < sizeof models / sizeof *models;
         i++) {
        adaline_settings settings = shaped_settings(models[i].rule, models[i].sizes);
        for (unsigned size = 0; models[i].sizes[size]; size++)
            try_limit(rig, settings, ADALINE_REG_INPUTS + size);
        settings.reg[ADALINE_REG_TARGETS] = ADALINE_TARGETS_VALUES;
        try_limit(rig, settings, ADALINE_REG_NEURONS0 + settings.reg[ADALINE_REG_LAYERS] - 1);
    }
}

/* Each limit is passed by one tap, or by one sample of delay. */
void check_vector_fit_flag(core_rig *rig) {
    for (uint16_t parts = 1; has(rig, ADALINE_FEATURE_CHECKS) && parts <= 2; parts++) {
        const adaline_settings small = vector_settings(ADALINE_RULE_VECTOR_LMS, 2, parts, 2, 3);
        static const enum adaline_register sizes[] = {ADALINE_REG_INPUTS, ADALINE_REG_SECOND_INPUTS,
                                                      ADALINE_REG_DELAY};
        for (size_t i = 0; i < sizeof sizes / sizeof *sizes && fits(rig, &small); i++) {
            adaline_settings settings = small, largest = small;
            uint16_t step = (uint16_t)(sizes[i] == ADALINE_REG_DELAY ? 1 : 2 * parts);
            for (; fits(rig, &settings); settings.reg[sizes[i]] += step)
                largest = settings;
            try_model(rig, &largest);
            try_model(rig, &settings);
        }
    }
    /* Eight values a sample fill the ring in 32 samples. */
    adaline_settings late = vector_settings(ADALINE_RULE_VECTOR_LMS, 2, 2, 1, 1);
    if (!has(rig, ADALINE_FEATURE_CHECKS) || !fits(rig, &late))
        return;
    for (uint16_t delay = 31; delay <= 32; delay++) {
        late.reg[ADALINE_REG_UPDATE_DELAY] = delay;
        rig_write(rig, ADALINE_REG_FLAGS, 0);
        rig_configure(rig, &late);
        for (int sample = 0; sample < 40; sample++)
            rig_send(rig, (int16_t[5]){0}, 5, 0, true);
        if (rig_read(rig, ADALINE_REG_FLAGS) != (fits(rig, &late) ? 0 : 1U << ADALINE_FLAG_FIT))
            RIG_FAIL(rig, "an update %u samples late has the wrong flags", delay);
    }
}

/* One size may be as large as its register allows. More would only make a sample slow. */
static adaline_settings roll_any_settings(core_rig *rig) {
    adaline_settings settings = adaline_settings_default();
    unsigned large = (unsigned)roll(&rig->dice, ADALINE_REG_INPUTS, ADALINE_REG_NEURONS3);
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges; i++) {
        unsigned address = ranges[i].address;
        bool small =
            address >= ADALINE_REG_INPUTS && address <= ADALINE_REG_GROUP && address != large;
        uint32_t greatest = small ? 3 : greatest_here(rig, address, ranges[i].greatest);
        settings.reg[address] =
            (uint16_t)roll(&rig->dice, (int32_t)ranges[i].least, (int32_t)greatest);
    }
    return settings;
}

void check_any_settings(core_rig *rig) {
    for (int trial = 0; trial < 100 && !rig_failed(rig); trial++) {
        adaline_settings settings = roll_any_settings(rig);
        if (!(rig->capacity.rules >> settings.reg[ADALINE_REG_RULE] & 1))
            continue;
        size_t width = adaline_sample_width(&settings);
        int16_t *inputs = calloc(width, sizeof *inputs);
        rig_configure(rig, &settings);
        for (int sample = 0; sample < 2; sample++)
            rig_send(rig, inputs, width, (int16_t)settings.reg[ADALINE_REG_FIRST_CLASS], true);
        free(inputs);
        rig_read(rig, ADALINE_REG_FLAGS);
    }
}
