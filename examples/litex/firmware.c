/* Loads an exported model, and goes on training it from the serial port. A line of readings, each
 * followed by a comma, and then the class's number, is answered with the prediction and then
 * learned. An empty line is answered with the weights. Wait for each answer before sending more. */
#include "runtime.h"
#include "wine.h"

#include <adaline/peripheral.h>
#include <generated/csr.h>
#include <generated/mem.h>

static const adaline_exported wine = ADALINE_EXPORTED(wine, WINE);
static adaline_peripheral core;

static int start(void) {
    int status = adaline_peripheral_open(&core, (void *)ADALINE_BASE,
                                         ADALINE_SENDS_SAMPLES | ADALINE_TAKES_RESULTS);
    if (!status)
        status = adaline_peripheral_load(&core, &wine);
    if (!status)
        status = adaline_peripheral_set_rate(&core, &wine, 1, 100);
    adaline_peripheral_interrupt_on(&core, 1 << ADALINE_CONDITION_RESULT);
    return status;
}

/* adaline_peripheral_step would do as well. SERV takes no interrupts, so this watches the line. */
static int learn(const wine_reading *readings, int16_t target) {
    int16_t inputs[WINE_FEATURES], prediction;
    wine_inputs(readings, inputs);
    int status = adaline_peripheral_send(&core, inputs, target, true);
    while (!status && !adaline_ev_pending_read())
        continue;
    if (!status)
        status = adaline_peripheral_receive(&core, NULL, &prediction);
    if (!status)
        put_number(prediction);
    return status;
}

static int tell_weights(void) {
    int32_t weights[WINE_WEIGHTS];
    int status = adaline_peripheral_read_weights(&core, weights);
    for (int i = 0; !status && i < WINE_WEIGHTS; i++) {
        put_number(weights[i]);
        put_char(',');
    }
    return status;
}

static int answer_line(void) {
    int32_t fields[WINE_READINGS + 1];
    int commas = 0;
    while (get_number(&fields[commas < WINE_READINGS ? commas : WINE_READINGS]) == ',')
        commas++;
    if (commas == 0)
        return tell_weights();
    int32_t target = fields[WINE_READINGS];
    if (commas != WINE_READINGS || target < 0 || target >= WINE_CLASSES)
        return ADALINE_EINPUT;
    return learn(fields, (int16_t)target);
}

/* The first line that it sends says that it is ready. A failure is its negative status. */
int main(void) {
    for (int status = start();; status = answer_line()) {
        if (status)
            put_number(status);
        put_char('\n');
    }
}
