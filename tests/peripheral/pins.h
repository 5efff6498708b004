/* A simulated adaline_wishbone, seen at its pins. mk/peripheral.mk gives its size. */
#ifndef TESTS_PERIPHERAL_PINS_H
#define TESTS_PERIPHERAL_PINS_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    /* To the design. */
    bool rst, request, write, s_valid, m_ready;
    uint8_t address, select;
    uint32_t write_data, s_data, s_user;
    /* From it, as they stood just before the last rising edge. */
    bool ack, irq, s_ready, m_valid;
    uint32_t read_data, m_data;
} wishbone_pins;

void *wishbone_create(void);
void wishbone_destroy(void *design);
void wishbone_clock(void *design, wishbone_pins *pins);

#ifdef __cplusplus
}
#endif
#endif
