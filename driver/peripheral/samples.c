/* Samples and results, through the registers. */
#include "driver/peripheral/access.h"
#include "model/layout.h"

enum { LEARN_BIT = 16 };

int adaline_peripheral_send(adaline_peripheral *core, const int16_t *inputs, int16_t target,
                            bool learn) {
    if (!(core->route & ADALINE_SENDS_SAMPLES))
        return ADALINE_EUSAGE;
    /* Results that wait for this processor may be what leaves no room. */
    unsigned cause = core->route & ADALINE_TAKES_RESULTS ? HAS_RESULT : 0;
    if (!(adaline_await(core, HAS_ROOM | cause, 0) & HAS_ROOM))
        return ADALINE_EBUSY;

    put(core, ADALINE_REG_SAMPLE_TARGET, (uint32_t)learn << LEARN_BIT | (uint16_t)target);
    size_t width = adaline_sample_width(&core->settings);
    bool padded = core->capacity.port_lanes > 1;
    for (size_t i = 0, place = 0; i < width; i++, place++) {
        for (; padded && place < adaline_port_place(&core->capacity, &core->settings, i); place++)
            put(core, ADALINE_REG_SAMPLE_DATA, 0);
        put(core, i + 1 < width ? ADALINE_REG_SAMPLE_DATA : ADALINE_REG_SAMPLE_LAST,
            (uint16_t)inputs[i]);
    }
    int status = adaline_check_refusals(core);
    core->unanswered += !status && core->route & ADALINE_TAKES_RESULTS;
    return status;
}

int adaline_peripheral_receive(adaline_peripheral *core, int16_t *outputs, int16_t *verdict) {
    if (!(core->route & ADALINE_TAKES_RESULTS))
        return ADALINE_EUSAGE;
    if (!(adaline_await(core, HAS_RESULT | IS_IDLE, 0) & HAS_RESULT))
        return ADALINE_EBUSY;

    uint32_t result = 0;
    for (size_t i = 0, count = adaline_output_count(&core->settings); i < count; i++) {
        result = get(core, ADALINE_REG_RESULT);
        if (outputs)
            outputs[i] = (int16_t)result;
    }
    if (verdict)
        *verdict = (int16_t)(result >> 16);
    core->unanswered -= core->unanswered > 0;
    return adaline_check_refusals(core);
}

int adaline_peripheral_step(adaline_peripheral *core, const int16_t *inputs, int16_t target,
                            bool learn, int16_t *outputs, int16_t *verdict) {
    if (!(core->route & ADALINE_TAKES_RESULTS))
        return ADALINE_EUSAGE;
    int status =
        core->unanswered ? ADALINE_EBUSY : adaline_peripheral_send(core, inputs, target, learn);
    return status ? status : adaline_peripheral_receive(core, outputs, verdict);
}
