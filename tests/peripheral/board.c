#include "tests/peripheral/board.h"

#include <stdlib.h>

enum { LAST_AND_LEARN = 3 << 16, MOST_WEIGHTS = LANES * WEIGHT_WORDS };

int16_t stream_value(size_t n) {
    return (int16_t)(n * 2654435761U % 4096 - 2048);
}

void board_run(board *it, unsigned clocks) {
    wishbone_pins *pins = &it->pins;
    while (clocks-- > 0) {
        pins->s_valid = it->streamed < it->to_stream;
        pins->s_data = (uint16_t)stream_value(it->streamed);
        pins->s_user = LAST_AND_LEARN | pins->s_data;
        wishbone_clock(it->design, pins);
        it->streamed += pins->s_valid && pins->s_ready;
        if (pins->m_valid && pins->m_ready)
            it->results[it->results_taken++ % MOST_STREAMED] = pins->m_data;
    }
}

static uint32_t access_bus(board *it, bool write, unsigned address, uint32_t value) {
    wishbone_pins *pins = &it->pins;
    pins->request = true;
    pins->write = write;
    pins->address = (uint8_t)address;
    pins->write_data = value;
    it->access_clocks = 0;
    do {
        board_run(it, 1);
        /* Stricter than the proof, which allows the core a whole TIMEOUT. */
        assert_true(++it->access_clocks <= TIMEOUT + WEIGHT_WORDS + 32);
    } while (!pins->ack);
    pins->request = false;
    return pins->read_data;
}

uint32_t board_read(void *it, unsigned address) {
    return access_bus(it, false, address, 0);
}

void board_write(void *it, unsigned address, uint32_t value) {
    access_bus(it, true, address, value);
}

int board_attach(board *it, unsigned route) {
    return adaline_peripheral_attach(&it->core,
                                     (adaline_peripheral_bus){board_read, board_write, it}, route);
}

int board_power_up(void **state) {
    board *it = *state = calloc(1, sizeof *it);
    it->design = wishbone_create();
    it->ref = adaline_ref_create();
    it->pins = (wishbone_pins){.rst = true, .select = 0xf};
    board_run(it, 1);
    it->pins.rst = false;
    return board_attach(it, BOTH_WAYS);
}

int board_power_down(void **state) {
    board *it = *state;
    wishbone_destroy(it->design);
    adaline_ref_destroy(it->ref);
    free(it);
    return 0;
}

adaline_exported exported_from(const adaline_settings *settings, const int32_t *weights) {
    return (adaline_exported){.arithmetic_version = ADALINE_ARITHMETIC_VERSION,
                              .rate_exponent = 4,
                              .settings = settings->reg + ADALINE_REG_FIRST_SETTING,
                              .setting_count = ADALINE_REG_END - ADALINE_REG_FIRST_SETTING,
                              .weights = weights,
                              .weight_count = adaline_weight_count(settings)};
}

void board_load(board *it, const adaline_exported *model) {
    adaline_settings settings;
    assert_int_equal(adaline_peripheral_load(&it->core, model), ADALINE_OK);
    assert_int_equal(adaline_exported_settings(model, &settings), ADALINE_OK);
    assert_works(adaline_ref_configure(it->ref, &settings, &error));
    adaline_ref_write_weights(it->ref, model->weights);
}

void board_receive(board *it, const int16_t *inputs, int16_t target, bool learn) {
    int16_t outputs[WEIGHT_WORDS] = {0}, expected[WEIGHT_WORDS] = {0}, verdict;
    assert_int_equal(adaline_peripheral_receive(&it->core, outputs, &verdict), ADALINE_OK);
    assert_int_equal(verdict, adaline_ref_step(it->ref, inputs, target, learn, expected));
    assert_memory_equal(outputs, expected, sizeof outputs);
}

void board_compare_weights(board *it) {
    int32_t weights[MOST_WEIGHTS] = {0}, expected[MOST_WEIGHTS] = {0};
    assert_int_equal(adaline_peripheral_read_weights(&it->core, weights), ADALINE_OK);
    adaline_ref_read_weights(it->ref, expected);
    assert_memory_equal(weights, expected, sizeof weights);
}
