#include "driver/usb/ftdi.h"

enum request { RESET = 0, FLOW = 2, BAUD = 3, FORMAT = 4, LATENCY = 9, BIT_MODE = 11 };
enum { RESET_CHANNEL, PURGE_TO_BOARD, PURGE_TO_HOST };
enum { EIGHT_N_ONE = 8, REQUEST_TIMEOUT_MS = 3000 };

uint32_t adaline_ftdi_divisor(const adaline_ftdi_chip *chip, uint32_t baud) {
    static const uint32_t fraction_codes[8] = {0, 3, 2, 4, 1, 5, 6, 7};
    const uint32_t base = chip->high_speed ? 12000000 : 3000000;
    const uint32_t eighths = (8 * base + baud / 2) / baud;
    uint32_t code = eighths / 8 | fraction_codes[eighths % 8] << 14;
    /* Below 2, only 1 and 1.5 exist, and they have codes of their own. */
    if (eighths < 14)
        code = eighths >= 10;
    else if (eighths < 16)
        code = 2;
    return code | (uint32_t)chip->high_speed << 17;
}

int adaline_ftdi_configure(libusb_device_handle *handle, const adaline_usb_board *board,
                           uint32_t baud) {
    const uint32_t divisor = adaline_ftdi_divisor(board->chip, baud);
    const struct {
        enum request request;
        uint32_t value; /* bits above 15 travel in the high byte of wIndex */
    } steps[] = {
        {RESET, RESET_CHANNEL},
        /* A programmer may have left the ULX3S's only channel bit-banging. */
        {BIT_MODE, 0},
        {BAUD, divisor},
        {FORMAT, EIGHT_N_ONE},
        {FLOW, 0},
        {LATENCY, 1},
        {RESET, PURGE_TO_BOARD},
        {RESET, PURGE_TO_HOST},
    };
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        const uint16_t index = (uint16_t)(steps[i].value >> 16 << 8 | (board->interface + 1U));
        const int status =
            libusb_control_transfer(handle, LIBUSB_REQUEST_TYPE_VENDOR, (uint8_t)steps[i].request,
                                    (uint16_t)steps[i].value, index, NULL, 0, REQUEST_TIMEOUT_MS);
        if (status < 0)
            return status;
    }
    return LIBUSB_SUCCESS;
}
