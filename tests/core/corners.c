#include "tests/core/corners.h"

#include "host/selftest/arithmetic.h"
#include "model/unsupervised.h"
#include "tests/core/lockstep.h"

#include <sys/param.h>

typedef struct {
    case_runner base;
    core_rig *rig;
} rig_runner;

static void run_in_lockstep(case_runner *runner, const random_case *model) {
    lockstep(((rig_runner *)runner)->rig, model);
}

#define RUNNER(rig) (&(rig_runner){{&(rig)->capacity, &(rig)->dice, run_in_lockstep}, rig}.base)

static void run(core_rig *rig, blank_case *filled) {
    run_filled(RUNNER(rig), filled);
}

void corner_extremes(core_rig *rig) {
    uint32_t longest = MIN(ADALINE_MAX_INPUTS, rig->capacity.input_words * rig->capacity.lanes);
    for (int variant = 0; variant < 4; variant++) {
        bool filter = variant & 1, negative_weights = variant & 2;
        uint16_t inputs = (uint16_t)(longest - !filter);
        adaline_settings settings = shaped_settings(
            filter ? ADALINE_RULE_NLMS : ADALINE_RULE_ADALINE, (uint16_t[]){inputs, 1, 0});
        settings.reg[ADALINE_REG_NET_SHIFT] = 15;
        settings.reg[ADALINE_REG_RATE] = 255;
        settings.reg[ADALINE_REG_RATE_SHIFT] = filter ? 0 : 12;
        settings.reg[ADALINE_REG_GUARD] = 12;
        blank_case filled = blank_case_create(settings, filter ? MIN(inputs, 1024U) + 8U : 4U);
        for (size_t i = 0; i < adaline_weight_count(&settings); i++)
            filled.model.weights[i] = negative_weights ? WEIGHT_MIN : WEIGHT_MAX;
        for (size_t i = 0; i < filled.model.samples.count * adaline_sample_width(&settings); i++)
            filled.inputs[i] = INT16_MIN;
        run(rig, &filled);
    }
}

void corner_arithmetic(core_rig *rig) {
    cases_for_sums(RUNNER(rig));
    cases_for_updates(RUNNER(rig));
    cases_for_classes(RUNNER(rig));
    cases_for_decisions(RUNNER(rig));
    cases_for_activations(RUNNER(rig));
}

void corner_sum_bits(core_rig *rig) {
    uint16_t inputs = (uint16_t)(rig->capacity.input_words * rig->capacity.lanes - 1);
    size_t samples = 16;
    while (1U << (samples - 15) <= inputs)
        samples++;
    for (uint16_t shift = 0; shift < 16; shift += 5) {
        adaline_settings settings =
            shaped_settings(ADALINE_RULE_ADALINE, (uint16_t[]){inputs, 1, 0});
        settings.reg[ADALINE_REG_NET_SHIFT] = shift;
        settings.reg[ADALINE_REG_RATE_SHIFT] = 63;
        blank_case filled = blank_case_create(settings, samples);
        for (size_t i = 0; i < inputs; i++)
            filled.model.weights[i] = WEIGHT_MIN;
        /* The inputs of sample n add up to -2^n, so its sum is 2^(n + 15). */
        for (size_t n = 0; n < samples; n++)
            for (size_t i = 0; i < (size_t)1 << (MAX(n, 15) - 15); i++)
                filled.inputs[n * inputs + i] = (int16_t) - (1 << MIN(n, 15));
        run(rig, &filled);
    }
}

static void run_tame(core_rig *rig, adaline_settings settings, int32_t classes) {
    enum { SAMPLES = 24 };
    settings.reg[ADALINE_REG_RATE] = 200;
    settings.reg[ADALINE_REG_RATE_SHIFT] = 20;
    blank_case filled = blank_case_create(settings, SAMPLES);
    for (size_t i = 0; i < adaline_weight_count(&settings); i++)
        filled.model.weights[i] = roll(&rig->dice, -(1 << 18), 1 << 18);
    for (size_t i = 0; i < SAMPLES * adaline_sample_width(&settings); i++)
        filled.inputs[i] = (int16_t)roll(&rig->dice, -4096, 4096);
    for (size_t i = 0; i < SAMPLES; i++)
        filled.targets[i] = (int16_t)roll(&rig->dice, 0, classes - 1);
    run(rig, &filled);
}

void corner_full_rams(core_rig *rig) {
    const adaline_capacity *capacity = &rig->capacity;
    uint16_t rows = (uint16_t)(capacity->weight_words / howmany(2, capacity->lanes));
    adaline_settings madaline = shaped_settings(ADALINE_RULE_MADALINE, (uint16_t[]){1, rows, 0});
    madaline.reg[ADALINE_REG_GROUP] = 2;
    run_tame(rig, madaline, rows / 2);

    /* Two words are left for the hidden layer's outputs, and two for the errors. */
    uint16_t inputs = (uint16_t)((capacity->input_words - 4) * capacity->lanes - 1);
    run_tame(rig, shaped_settings(ADALINE_RULE_BACKPROP, (uint16_t[]){inputs, 1, 1, 0}), 2);
}

void corner_short_rows(core_rig *rig) {
    static const enum adaline_rule rules[] = {ADALINE_RULE_PERCEPTRON, ADALINE_RULE_RIVAL};
    for (size_t r = 0; r < sizeof rules / sizeof *rules; r++)
        for (uint16_t words = 1; words <= 6; words++)
            for (uint16_t rows = 1; rows <= 7; rows++) {
                uint16_t inputs = (uint16_t)((words - 1U) * rig->capacity.lanes + 1);
                adaline_settings settings =
                    shaped_settings(rules[r], (uint16_t[]){inputs, rows, 0});
                settings.reg[ADALINE_REG_DECAY] = one_in(&rig->dice, 3) ? 300 : 0;
                settings.reg[ADALINE_REG_DECAY_GAP] = 1;
                run_tame(rig, settings, rows);
            }
}

/* A map's other units are as far from its first sample as can be, and ART's last alone is free. */
static void run_largest(core_rig *rig, adaline_settings settings, enum adaline_register size) {
    enum { SAMPLES = 4 };
    enlarge(&rig->capacity, &settings, size, 1);
    blank_case filled = blank_case_create(settings, SAMPLES);
    size_t width = adaline_sample_width(&settings);
    for (size_t i = 0; i + width < adaline_weight_count(&settings); i++)
        filled.model.weights[i] =
            i % width == 0 || !adaline_is_art(&settings) ? 256 * ADALINE_ART_ONE : 0;
    for (size_t sample = 0; sample < SAMPLES; sample++)
        for (size_t i = 0; i < width; i++) {
            bool lowest =
                i == 0 || (sample == 0 && !adaline_is_art(&settings)) || one_in(&rig->dice, 8);
            filled.inputs[sample * width + i] = (int16_t)(lowest ? INT16_MIN : INT16_MAX);
        }
    run(rig, &filled);
}

void corner_unsupervised(core_rig *rig) {
    static const enum adaline_rule rules[] = {ADALINE_RULE_KOHONEN, ADALINE_RULE_ART1,
                                              ADALINE_RULE_ART2};
    for (size_t r = 0; r < sizeof rules / sizeof *rules; r++) {
        adaline_settings settings = shaped_settings(rules[r], (uint16_t[]){2, 2, 0});
        bool art = adaline_is_art(&settings);
        settings.reg[ADALINE_REG_RATE] = 100;
        settings.reg[ADALINE_REG_RADIUS] = 8192;
        settings.reg[ADALINE_REG_NET_SHIFT] = art ? 0 : 7;
        run_largest(rig, settings, ADALINE_REG_NEURONS0);
        run_largest(rig, settings, ADALINE_REG_INPUTS);
    }
}
