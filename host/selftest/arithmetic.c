#include "host/selftest/arithmetic.h"

#include <sys/param.h>

#define SET(name, value) (settings.reg[ADALINE_REG_##name] = (uint16_t)(value))

enum { ONE = 4096, WEIGHT_ONE = 256 * ONE };

/* Of any number of bits, and often the greatest or the least of those. */
static int16_t any_size(random_dice *dice) {
    int32_t size = 1 << roll(dice, 0, 15);
    return (int16_t)(one_in(dice, 4) ? (one_in(dice, 2) ? -size : size - 1)
                                     : roll(dice, -size, size - 1));
}

static void roll_any_sizes(random_dice *dice, blank_case *filled) {
    blank_case_roll(dice, filled, WEIGHT_MAX, 0, 0);
    for (size_t i = 0; i < filled->input_count; i++)
        filled->inputs[i] = any_size(dice);
    for (size_t i = 0; i < filled->model.samples.count; i++)
        filled->targets[i] = any_size(dice);
}

/* A filter's line takes a sample for each place. */
static blank_case blank_with_full_line(adaline_settings settings, size_t samples) {
    size_t filling = adaline_is_filter(&settings) ? settings.reg[ADALINE_REG_INPUTS] : 0;
    return blank_case_create(settings, filling + samples);
}

void cases_for_lanes(case_runner *runner) {
    /* Each operand is long in turn, and then both are, for the product's top bits. */
    static const struct {
        int32_t weight, input, shift;
    } sizes[] = {{127 * 256, 15, 0},
                 {WEIGHT_MAX, 3, 6},
                 {3 * 256, INT16_MAX, 6},
                 {WEIGHT_MAX / 8, INT16_MAX / 2, 15}};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        adaline_settings settings = plainest_neuron(runner->core, runner->core->lanes);
        SET(NET_SHIFT, sizes[i].shift);
        SET(BIAS, 1);
        blank_case filled = blank_with_full_line(settings, 16);
        blank_case_roll(runner->dice, &filled, sizes[i].weight, sizes[i].input, 0);
        filled.model.unlearned = filled.model.samples.count;
        run_filled(runner, &filled);
    }
}

/* The sum is 65535, which is half a unit above the greatest net and must not round up. With `rate`
 * it is 0, and the same goes for the step. */
static void round_at_the_top(case_runner *runner, bool rate) {
    enum { SAMPLES = 4 };
    adaline_settings settings = plainest_neuron(runner->core, 1);
    SET(NET_SHIFT, 1);
    SET(BIAS, 1);
    SET(RATE, rate);
    SET(RATE_SHIFT, 8);
    blank_case filled = blank_case_create(settings, SAMPLES);
    filled.model.weights[0] = 3 * 256;
    for (size_t i = 0; i < SAMPLES; i++) {
        filled.inputs[i] = rate ? 0 : 21845;
        filled.targets[i] = INT16_MAX;
    }
    run_filled(runner, &filled);
}

void cases_for_sums(case_runner *runner) {
    for (int shift = 0; shift < 16; shift++) {
        adaline_settings settings = plainest_neuron(runner->core, 2);
        SET(NET_SHIFT, shift);
        SET(BIAS, 1);
        blank_case filled = blank_case_create(settings, 48);
        roll_any_sizes(runner->dice, &filled);
        filled.model.unlearned = filled.model.samples.count;
        run_filled(runner, &filled);
    }
    round_at_the_top(runner, false);

    /* Sample n of a layer has 2^n products of 2^30, so one high bit alone must clamp its net. A
     * filter passes through those sums as its line fills. */
    enum { DOUBLINGS = 8, LONGEST = 1 << DOUBLINGS };
    adaline_settings settings = plainest_neuron(runner->core, LONGEST);
    SET(NET_SHIFT, 15);
    SET(BIAS, 0);
    blank_case filled = blank_with_full_line(settings, DOUBLINGS + 1);
    for (size_t i = 0; i < filled.weight_count; i++)
        filled.model.weights[i] = WEIGHT_MIN;
    for (size_t i = 0; i < filled.input_count; i++)
        filled.inputs[i] =
            i % LONGEST < 1U << i / LONGEST || adaline_is_filter(&settings) ? INT16_MIN : 0;
    filled.model.unlearned = filled.model.samples.count;
    run_filled(runner, &filled);
}

void cases_for_updates(case_runner *runner) {
    for (int shift = 0; shift < 64; shift++) {
        adaline_settings settings = plainest_neuron(runner->core, 2);
        SET(NET_SHIFT, shift % 16);
        SET(RATE, roll(runner->dice, 128, 255));
        SET(RATE_SHIFT, shift);
        SET(BIAS, 1);
        /* Past this shift, every step is zero. */
        blank_case filled = blank_case_create(settings, shift <= 40 ? 64 : 8);
        roll_any_sizes(runner->dice, &filled);
        run_filled(runner, &filled);
    }
    round_at_the_top(runner, true);

    for (int shift = 8; shift <= 20; shift += 4) {
        adaline_settings settings = plainest_neuron(runner->core, runner->core->lanes);
        SET(RATE, 255);
        SET(RATE_SHIFT, shift);
        blank_case filled = blank_with_full_line(settings, 24);
        blank_case_roll(runner->dice, &filled, WEIGHT_MAX, INT16_MAX, INT16_MAX);
        run_filled(runner, &filled);
    }
}

void cases_for_classes(case_runner *runner) {
    enum { CLASSES = 5, SAMPLES = 24 };
    static const uint16_t firsts[] = {0, 1, 0x555, 0xAAA, 4096 - CLASSES};
    for (size_t i = 0; i < sizeof firsts / sizeof *firsts; i++) {
        adaline_settings settings =
            shaped_settings(ADALINE_RULE_ADALINE, (uint16_t[]){2, CLASSES, 0});
        SET(FIRST_CLASS, firsts[i]);
        SET(RATE, 201);
        SET(RATE_SHIFT, 15);
        blank_case filled = blank_case_create(settings, SAMPLES);
        blank_case_roll(runner->dice, &filled, WEIGHT_ONE, ONE, 0);
        /* Half of the targets are one bit away from a class. */
        for (int n = 0; n < SAMPLES; n++)
            filled.targets[n] =
                (int16_t)((firsts[i] + roll(runner->dice, 0, CLASSES - 1)) ^ n % 2 << n / 2);
        run_filled(runner, &filled);
    }
}

static void decide(case_runner *runner, adaline_settings settings) {
    SET(TARGETS, ADALINE_TARGETS_DECISION);
    SET(THRESHOLD, ONE);
    SET(RATE, 201);
    SET(RATE_SHIFT, 19);
    blank_case filled = blank_case_create(settings, 48);
    blank_case_roll(runner->dice, &filled, WEIGHT_ONE, 3 * ONE, ONE);
    run_filled(runner, &filled);
}

void cases_for_decisions(case_runner *runner) {
    decide(runner, plainest_neuron(runner->core, 2));
    for (int symbols = 0; symbols <= ADALINE_SYMBOLS_MODULUS; symbols++) {
        adaline_settings settings = vector_settings(ADALINE_RULE_VECTOR_LMS, 1, 2, 1, 0);
        SET(SYMBOLS, symbols);
        decide(runner, settings);
    }
}

void cases_for_activations(case_runner *runner) {
    for (int kind = 0; kind <= ADALINE_ACTIVATION_SIGMOID; kind++) {
        adaline_settings settings =
            shaped_settings(ADALINE_RULE_BACKPROP, (uint16_t[]){1, 1, 1, 0});
        SET(HIDDEN_ACTIVATION, kind);
        SET(TARGETS, ADALINE_TARGETS_VALUE);
        SET(RATE, 201);
        SET(RATE_SHIFT, 26);
        /* The table's entries are 64 wide for TANH, and twice that for the other curves. */
        const int spacing = kind == ADALINE_ACTIVATION_TANH  ? 64
                            : kind > ADALINE_ACTIVATION_TANH ? 128
                                                             : 512;
        const int samples = 65536 / spacing;
        blank_case filled = blank_case_create(settings, (size_t)samples);
        blank_case_roll(runner->dice, &filled, 0, 0, 2 * ONE);
        /* Both layers pass their input on, and learn too slowly to move it off its entry. */
        filled.model.weights[0] = filled.model.weights[2] = WEIGHT_ONE + ADALINE_WEIGHT_ZERO;
        for (int i = 0; i < samples; i++)
            filled.inputs[i] = (int16_t)((i * 389 % samples - samples / 2) * spacing + 32);
        run_filled(runner, &filled);
    }
}
