/* Boards on USB: finding them, and a transport through their FTDI chip. */
#ifndef ADALINE_USB_H
#define ADALINE_USB_H

#include "adaline/device.h"
#include "driver/transport.h"

extern const char adaline_usb_no_board[], adaline_usb_udev_advice[];

/* `name` is a serial number or a port; NULL takes it from ADALINE_DEVICE. With neither, it opens
 * the one recognised board, and writes to no other FTDI device. */
int adaline_usb_open(adaline_transport **transport, const char *name, adaline_error *error);

#endif
