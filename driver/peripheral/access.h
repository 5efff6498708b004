/* How the driver reaches the core. It polls STATUS before any access that could wait, because a
 * refusal is a bus error on AXI, and many processors trap on those. */
#ifndef ADALINE_DRIVER_PERIPHERAL_ACCESS_H
#define ADALINE_DRIVER_PERIPHERAL_ACCESS_H

#include "adaline/peripheral.h"

enum {
    HAS_ROOM = 1 << ADALINE_CONDITION_ROOM,
    HAS_RESULT = 1 << ADALINE_CONDITION_RESULT,
    IS_IDLE = 1 << ADALINE_CONDITION_IDLE,
    WAS_REFUSED = 1 << ADALINE_CONDITION_REFUSED,
};

static inline uint32_t get(const adaline_peripheral *core, unsigned address) {
    return core->bus.read(core->bus.context, address);
}

static inline void put(const adaline_peripheral *core, unsigned address, uint32_t value) {
    core->bus.write(core->bus.context, address, value);
}

/* Polls until any of the conditions holds and none of `absent` does, or for longer than the core
 * can need. Returns the last status, and leaves REFUSED clear. */
unsigned adaline_await(const adaline_peripheral *core, unsigned conditions, unsigned absent);
/* ADALINE_EDEVICE if an access has been refused since adaline_await. */
int adaline_check_refusals(const adaline_peripheral *core);

/* Holds off the sample stream and waits for an idle core, with none of the conditions `absent`.
 * Unless that fails, adaline_resume must follow. */
int adaline_pause(const adaline_peripheral *core, unsigned absent);
int adaline_resume(const adaline_peripheral *core);

#endif
