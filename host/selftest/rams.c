#include "host/selftest/rams.h"

#include "model/governor.h"
#include "model/vector.h"

#include <sys/param.h>

#define SET(name, value) (settings.reg[ADALINE_REG_##name] = (uint16_t)(value))

enum { ONE = 4096, WEIGHT_ONE = 256 * ONE };
/* Where values are left to chance, a bit keeps one value through this many once in 2^23 times. */
enum { TURNS = 24 };

/* The model with the most weights, of the first kind that the core has. */
static adaline_settings most_weights(const adaline_capacity *core) {
    const uint16_t word = (uint16_t)core->lanes;
    struct {
        adaline_settings settings;
        enum adaline_register size;
    } kinds[] =
        {
            {shaped_settings(ADALINE_RULE_ADALINE, (uint16_t[]){(uint16_t)(2 * word - 1), 1, 0}),
             ADALINE_REG_NEURONS0},
            {shaped_settings(ADALINE_RULE_KOHONEN, (uint16_t[]){word, 1, 0}), ADALINE_REG_NEURONS0},
            {shaped_settings(ADALINE_RULE_GOVERNED, (uint16_t[]){1, 2, 0}), ADALINE_REG_INPUTS},
            {plainest_neuron(core, 1), ADALINE_REG_INPUTS},
        },
      *kind = kinds;
    while (kind + 1 < kinds + sizeof kinds / sizeof *kinds &&
           adaline_check_fit(core, &kind->settings, NULL))
        kind++;
    enlarge(core, &kind->settings, kind->size, 1);
    return kind->settings;
}

void cases_for_weight_ram(case_runner *runner) {
    const random_dice pattern = *runner->dice;
    for (int32_t inverse = 0; inverse >= -1; inverse--) {
        blank_case filled = blank_case_create(most_weights(runner->core), 0);
        *runner->dice = pattern;
        for (size_t i = 0; i < filled.weight_count; i++)
            filled.model.weights[i] = roll(runner->dice, ~WEIGHT_MAX, WEIGHT_MAX) ^ inverse;
        run_filled(runner, &filled);
    }
}

/* Random values whose running sum stays in range. With weights of one unit, an error in any bit of
 * one of them then shows in a net that has not clamped. Returns the sum. */
static int32_t roll_balanced(random_dice *dice, int16_t *values, size_t count, size_t stride) {
    int32_t sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += values[i * stride] = (int16_t)(roll(dice, 0, INT16_MAX) ^ -(sum >= 0));
    return sum;
}

/* Its nets are the sums of its inputs, and it learns fast enough to copy their every bit. */
static blank_case blank_adder(adaline_settings settings, size_t samples) {
    SET(TARGETS, ADALINE_TARGETS_VALUE);
    SET(NET_SHIFT, 0);
    SET(RATE, 201);
    SET(RATE_SHIFT, adaline_is_unsupervised(&settings) ? 4 : 19);
    blank_case made = blank_case_create(settings, samples);
    for (size_t i = 0; i < made.weight_count; i++)
        made.model.weights[i] = 256;
    return made;
}

/* The banks take turns, so each gets the same inputs and then their inverse. */
static void fill_banks(case_runner *runner, enum adaline_rule rule) {
    adaline_settings settings = shaped_settings(rule, (uint16_t[]){1, 1, 0});
    enlarge(runner->core, &settings, ADALINE_REG_INPUTS, 1);
    const size_t width = adaline_sample_width(&settings);
    const bool map = adaline_is_unsupervised(&settings);
    blank_case filled = blank_adder(settings, 4);
    roll_balanced(runner->dice, filled.inputs, width, 1);
    /* A map's inputs have 15 bits, and show only in what it learns. */
    for (size_t i = filled.input_count; i-- > 0;)
        filled.inputs[i] = (int16_t)(filled.inputs[i % width] / (1 + map) ^ -(i >= 2 * width));
    filled.model.unlearned = map ? 0 : 3;
    run_filled(runner, &filled);
}

/* Every value passes through every place. Only learning reads the copy that a late update keeps. */
static void fill_line(case_runner *runner, adaline_settings settings, enum adaline_register size) {
    const size_t parts = adaline_parts(&settings), width = adaline_sample_width(&settings);
    enlarge(runner->core, &settings, size, parts);
    const size_t longest = MAX(settings.reg[size], settings.reg[ADALINE_REG_INPUTS]) / parts;
    blank_case filled = blank_adder(settings, longest + 2 * (size_t)TURNS);
    for (size_t i = 0; i < width; i++)
        roll_balanced(runner->dice, filled.inputs + i, filled.model.samples.count, width);
    roll_balanced(runner->dice, filled.targets, filled.model.samples.count, 1);
    filled.model.unlearned = longest + TURNS;
    run_filled(runner, &filled);
}

void cases_for_input_ram(case_runner *runner) {
    fill_banks(runner, ADALINE_RULE_ADALINE);
    fill_banks(runner, ADALINE_RULE_KOHONEN);
    fill_line(runner, shaped_settings(ADALINE_RULE_LMS, (uint16_t[]){1, 1, 0}), ADALINE_REG_INPUTS);

    /* A vector filter has lines of its own, in both banks. */
    const uint16_t word = (uint16_t)MAX(1, runner->core->lanes / 2);
    adaline_settings settings = vector_settings(ADALINE_RULE_VECTOR_LMS, 1, 2, word, 1);
    SET(UPDATE_DELAY, 1);
    fill_line(runner, settings, ADALINE_REG_SECOND_INPUTS);
}

void cases_for_target_ram(case_runner *runner) {
    /* With no weights, a filter's error is its target. The third lap brings out the second. */
    adaline_settings settings = plainest_neuron(runner->core, 1);
    if (!adaline_is_filter(&settings))
        SET(RULE, ADALINE_RULE_LMS);
    SET(DELAY, runner->core->max_delay);
    const size_t lap = runner->core->max_delay + 1;
    blank_case filled = blank_case_create(settings, 3 * lap);
    blank_case_roll(runner->dice, &filled, 0, 0, INT16_MAX);
    for (size_t i = 0; i < lap; i++)
        filled.targets[lap + i] = (int16_t)~filled.targets[i];
    run_filled(runner, &filled);

    settings = shaped_settings(ADALINE_RULE_ADALINE, (uint16_t[]){1, ADALINE_MAX_TARGETS, 0});
    SET(TARGETS, ADALINE_TARGETS_VALUES);
    SET(RATE, 201);
    SET(RATE_SHIFT, 17);
    filled = blank_case_create(settings, 4);
    blank_case_roll(runner->dice, &filled, 0, INT16_MAX / 2, 0);
    for (size_t i = filled.input_count / 2; i-- > 0;)
        filled.inputs[filled.input_count / 2 + i] = (int16_t)~filled.inputs[i];
    run_filled(runner, &filled);
}

static blank_case random_learner(random_dice *dice, adaline_settings settings, size_t samples) {
    SET(TARGETS, ADALINE_TARGETS_VALUE);
    SET(RATE, 201);
    SET(RATE_SHIFT, adaline_is_unsupervised(&settings) ? 1 : 22);
    blank_case made = blank_case_create(settings, samples);
    blank_case_roll(dice, &made, 2 * WEIGHT_ONE, ONE, 2 * ONE);
    return made;
}

static void learn_at_random(case_runner *runner, adaline_settings settings) {
    blank_case filled = random_learner(runner->dice, settings, TURNS);
    run_filled(runner, &filled);
}

void cases_for_step_queue(case_runner *runner) {
    adaline_settings settings = shaped_settings(ADALINE_RULE_ADALINE, (uint16_t[]){1, 1, 0});
    enlarge(runner->core, &settings, ADALINE_REG_NEURONS0, 1);
    learn_at_random(runner, settings);
    /* With fewer rows than slots, each slot holds another row's address in each sample. */
    SET(NEURONS0, settings.reg[ADALINE_REG_NEURONS0] * 7 / 8 | 1);
    learn_at_random(runner, settings);

    settings = shaped_settings(ADALINE_RULE_KOHONEN, (uint16_t[]){2, 1, 0});
    enlarge(runner->core, &settings, ADALINE_REG_NEURONS0, 1);
    SET(RADIUS, settings.reg[ADALINE_REG_NEURONS0] / 2);
    SET(NEIGHBOUR_SHIFT, 3);
    learn_at_random(runner, settings);
}

void cases_for_slope_ram(case_runner *runner) {
    for (unsigned layer = 0; layer < 3; layer++) {
        uint16_t sizes[] = {1, 1, 1, 1, 1, 0};
        sizes[layer + 3] = 0;
        adaline_settings settings = shaped_settings(ADALINE_RULE_BACKPROP, sizes);
        SET(HIDDEN_ACTIVATION, ADALINE_ACTIVATION_TANH);
        enlarge(runner->core, &settings, ADALINE_REG_NEURONS0 + layer, 1);
        blank_case filled = random_learner(runner->dice, settings, 2 * (size_t)TURNS);
        /* Up to the wide layer, each row is a gain and a bias. These sweep its nets along the
         * curve. */
        const size_t rows = layer + adaline_layer_neurons(&settings, layer);
        for (size_t row = 0; row < rows; row++) {
            filled.model.weights[2 * row] = row < layer ? WEIGHT_ONE : 3 * WEIGHT_ONE;
            filled.model.weights[2 * row + 1] /= 8;
        }
        /* Every hidden neuron then gets a large error, in which its slope's last bit shows. */
        for (size_t i = 2 * rows; i < filled.weight_count; i++)
            filled.model.weights[i] = i % 2 ? WEIGHT_ONE : -WEIGHT_ONE;
        run_filled(runner, &filled);
    }
}

/* Each target is its sample's sum, so nothing is learned unless a bit of the target is wrong. With
 * this bias, that holds for the inverse too. */
void cases_for_store(case_runner *runner) {
    enum { INPUTS = 127, BIAS = INPUTS / 2, MOST_BYTES = 128 << 10 };
    adaline_settings settings = shaped_settings(ADALINE_RULE_ADALINE, (uint16_t[]){INPUTS, 1, 0});
    SET(BIAS, BIAS);
    const size_t samples = MIN(runner->core->store_bytes, MOST_BYTES) / 2 / (INPUTS + 1);
    const random_dice pattern = *runner->dice;
    for (int32_t inverse = 0; samples > 0 && inverse >= -1; inverse--) {
        blank_case filled = blank_adder(settings, samples);
        *runner->dice = pattern;
        for (size_t n = 0; n < samples; n++) {
            int16_t *inputs = filled.inputs + n * INPUTS;
            int32_t sum = roll_balanced(runner->dice, inputs, INPUTS, 1);
            filled.targets[n] = (int16_t)((sum + BIAS) ^ inverse);
            for (size_t i = 0; i < INPUTS; i++)
                inputs[i] = (int16_t)(inputs[i] ^ inverse);
        }
        filled.model.kept = true;
        run_filled(runner, &filled);
    }
}

void cases_for_governor_ram(case_runner *runner) {
    for (int turn = 0; turn < TURNS; turn++) {
        blank_case filled =
            blank_case_create(shaped_settings(ADALINE_RULE_GOVERNED, (uint16_t[]){1, 2, 0}), 0);
        int32_t *variables = filled.model.governor;
        filled.model.has_governor = true;
        roll_governor(runner->dice, variables);
        /* A variable with a range keeps its value, and the others take any. */
        for (size_t i = 0; i < ADALINE_GOVERNOR_VARIABLES; i++) {
            const int32_t in_range = variables[i];
            variables[i] = roll(runner->dice, INT16_MIN, INT16_MAX) * 65536;
            variables[i] += roll(runner->dice, 0, UINT16_MAX);
            if (adaline_check_governor(variables, NULL))
                variables[i] = in_range;
        }
        run_filled(runner, &filled);
    }
}
