#include "tests/support/device_case.h"

#include "tests/support/reference.h"

#include <stdlib.h>

enum { SEEDS_AN_IMAGE = 8 };

adaline_transport *open_simulator_with(adaline_sim_options options) {
    adaline_transport *transport;
    int status = adaline_sim_open(&transport, &options, NULL);
    if (status == ADALINE_EDEVICE)
        skip();
    assert_int_equal(status, ADALINE_OK);
    return transport;
}

adaline_transport *open_simulator(const char *board) {
    return open_simulator_with((adaline_sim_options){.board = board});
}

void skip_without_simulator(const char *board) {
    adaline_transport *transport = open_simulator(board);
    transport->close(transport);
}

adaline_device *open_device(adaline_transport *transport) {
    adaline_device *device;
    assert_works(adaline_device_attach(&device, transport, &error));
    return device;
}

random_case plain_case(size_t inputs, size_t neurons, size_t samples) {
    uint16_t sizes[] = {(uint16_t)inputs, (uint16_t)(neurons ? neurons : 1), 0};
    random_case made = {
        .settings = shaped_settings(neurons ? ADALINE_RULE_ADALINE : ADALINE_RULE_LMS, sizes)};
    made.settings.reg[ADALINE_REG_RATE] = 200;
    made.settings.reg[ADALINE_REG_RATE_SHIFT] = 22;
    made.weights = calloc(adaline_weight_count(&made.settings), sizeof *made.weights);

    random_dice dice = dice_seeded((uint32_t)samples);
    size_t values = samples * adaline_sample_width(&made.settings);
    int16_t *x = calloc(values, sizeof *x), *targets = calloc(samples, sizeof *targets);
    for (size_t i = 0; i < values; i++)
        x[i] = (int16_t)roll(&dice, -4096, 4095);
    for (size_t i = 0; i < samples; i++)
        targets[i] = (int16_t)roll(&dice, 0, neurons ? (int32_t)neurons - 1 : 4095);
    made.samples = (adaline_samples){x, targets, samples};
    return made;
}

void round_to_bytes(random_case *made) {
    int16_t *inputs = (int16_t *)made->samples.inputs;
    for (size_t i = 0; i < made->samples.count * adaline_sample_width(&made->settings); i++)
        inputs[i] = (int16_t)((int8_t)(inputs[i] >> 5) * 32);
}

static void check_pass(adaline_device *device, adaline_ref *ref, const random_case *made,
                       random_dice *dice) {
    int32_t count = (int32_t)made->samples.count;
    adaline_pass pass = {.first = (size_t)roll(dice, 0, 2 * count)};
    pass.stride = (size_t)roll(dice, 0, 2 * count);
    pass.count = (size_t)roll(dice, count / 2, count + 2);
    pass.learn = !one_in(dice, 4);
    size_t outputs = pass.count * adaline_output_count(&made->settings);
    size_t values = outputs + pass.count;
    bool want_outputs = one_in(dice, 2), want_verdicts = one_in(dice, 2);
    int16_t *got = calloc(2 * values + 1, sizeof *got), *wanted = got + values;
    adaline_results results[2];
    for (size_t side = 0; side < 2; side++)
        results[side] = (adaline_results){want_outputs ? got + side * values : NULL,
                                          want_verdicts ? got + side * values + outputs : NULL};

    assert_works(adaline_device_run(device, &made->samples, &pass, &results[0], &error));
    adaline_ref_run(ref, &made->samples, &pass, &results[1]);
    for (size_t i = 0; i < values; i++)
        if (got[i] != wanted[i])
            fail_msg("result %zu of %zu + %zu is %d, not %d", i, outputs, pass.count, got[i],
                     wanted[i]);
    free(got);
}

void check_case(adaline_device *device, const random_case *made, bool keep, random_dice *dice,
                int passes) {
    adaline_counters before, after;
    adaline_ref *ref = reference_with(&made->settings, made->weights);
    assert_works(adaline_device_counters(device, &before, &error));
    assert_works(adaline_device_configure(device, &made->settings, &error));
    assert_works(adaline_device_write_weights(device, made->weights, &error));
    if (made->has_governor) {
        assert_works(adaline_ref_write_governor(ref, made->governor, &error));
        assert_works(adaline_device_write_governor(device, made->governor, &error));
    }
    assert_works(adaline_device_keep(device, keep ? &made->samples : NULL, &error));

    for (int i = 0; i < passes; i++)
        check_pass(device, ref, made, dice);

    size_t count = adaline_weight_count(&made->settings);
    int32_t *weights = calloc(2 * count, sizeof *weights);
    assert_works(adaline_device_read_weights(device, weights, &error));
    adaline_ref_read_weights(ref, weights + count);
    for (size_t i = 0; i < count; i++)
        if (weights[i] != weights[count + i])
            fail_msg("weight %zu of %zu is %d, not %d", i, count, weights[i], weights[count + i]);
    if (adaline_is_governed(&made->settings)) {
        int32_t variables[ADALINE_GOVERNOR_VARIABLES], wanted[ADALINE_GOVERNOR_VARIABLES];
        assert_works(adaline_device_read_governor(device, variables, &error));
        adaline_ref_read_governor(ref, wanted);
        assert_memory_equal(variables, wanted, sizeof wanted);
    }
    assert_works(adaline_device_counters(device, &after, &error));
    assert_int_equal(after.saturations - before.saturations, adaline_ref_saturations(ref));
    assert_true(after.cycles > before.cycles);
    free(weights);
    adaline_ref_destroy(ref);
}

void check_random_case(adaline_device *device, uint32_t seed, size_t clocks) {
    size_t image = seed / SEEDS_AN_IMAGE % adaline_device_board(device)->image_count;
    assert_works(adaline_device_load_image(device, image, &error));
    random_dice dice = dice_seeded(seed);
    random_case made = random_case_create(&dice, adaline_device_capacity(device), clocks);
    if (one_in(&dice, 2))
        round_to_bytes(&made);
    check_case(device, &made, one_in(&dice, 2), &dice, 3);
    random_case_destroy(&made);
}
