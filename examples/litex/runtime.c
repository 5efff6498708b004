#include "runtime.h"

#include <generated/csr.h>
#include <stddef.h>

void put_char(char c) {
    while (uart_txfull_read())
        continue;
    uart_rxtx_write((uint8_t)c);
}

static char get_char(void) {
    while (uart_rxempty_read())
        continue;
    char c = (char)uart_rxtx_read();
    uart_ev_pending_write(1 << CSR_UART_EV_PENDING_RX_OFFSET);
    return c;
}

void put_number(int32_t number) {
    if (number < 0)
        put_char('-');
    int32_t rest = number / 10, digit = number % 10;
    if (rest)
        put_number(rest < 0 ? -rest : rest);
    put_char((char)('0' + (digit < 0 ? -digit : digit)));
}

char get_number(int32_t *number) {
    char c = get_char();
    int negative = c == '-';
    uint32_t size = 0;
    for (c = negative ? get_char() : c; c >= '0' && c <= '9'; c = get_char())
        size = 10 * size + (uint32_t)(c - '0');
    *number = (int32_t)(negative ? -size : size);
    return c;
}

/* GCC may call these two from any C, and crt0.S names the third. */
__attribute__((used)) void *memset(void *to, int byte, size_t size) {
    while (size-- > 0)
        ((char *)to)[size] = (char)byte;
    return to;
}

__attribute__((used)) void *memcpy(void *to, const void *from, size_t size) {
    while (size-- > 0)
        ((char *)to)[size] = ((const char *)from)[size];
    return to;
}

void isr(void) {}
