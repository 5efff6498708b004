#include "driver/usb/discover.h"
#include "driver/require.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    adaline_usb_candidate *all;
    size_t count;
} survey;

const char adaline_usb_no_board[] =
    "no board found. Plug one in with a cable that carries data (on a ULX3S, into US1); without a "
    "board, use `backend` sim";
const char adaline_usb_udev_advice[] = "Copy 70-adaline.rules from the source tree's driver/usb to "
                                       "/etc/udev/rules.d/, unless the .deb "
                                       "or `sudo make install` has installed it, and plug the "
                                       "board in again. Over ssh, also join the group plugdev";

int adaline_usb_fail(const adaline_usb_entry *entry, int libusb_status, adaline_error *error) {
    const char *what = entry->board ? entry->board : entry->chip;
    if (libusb_status == LIBUSB_ERROR_ACCESS)
        return adaline_fail(error, ADALINE_EDEVICE,
                            "no permission to open the %s at USB port %s. %s", what, entry->port,
                            adaline_usb_udev_advice);
    if (libusb_status == LIBUSB_ERROR_BUSY)
        return adaline_fail(error, ADALINE_EDEVICE,
                            "the %s at USB port %s is busy. Close the program that is using it "
                            "(another adaline, or openFPGALoader), and try again",
                            what, entry->port);
    if (libusb_status == LIBUSB_ERROR_NO_DEVICE)
        return adaline_fail(error, ADALINE_EDEVICE,
                            "the %s at USB port %s was unplugged. Check the cable and plug it in "
                            "again; an ECP5 board then needs `make flash` again",
                            what, entry->port);
    return adaline_fail(error, ADALINE_EDEVICE,
                        "the %s at USB port %s failed (%s). Check that its cable is not unplugged "
                        "or loose, and plug it in again",
                        what, entry->port, libusb_strerror(libusb_status));
}

int adaline_usb_start(libusb_context **context, adaline_error *error) {
    const int status = libusb_init(context);
    if (status < 0)
        return adaline_fail(error, ADALINE_EDEVICE,
                            "no board found: USB is not available here (%s). In a container, pass "
                            "/dev/bus/usb in; without a board, use `backend` sim",
                            libusb_strerror(status));
    return ADALINE_OK;
}

static const adaline_usb_board *find_board(uint16_t product_id, const char *product) {
    for (const adaline_usb_board *board = adaline_usb_boards; board->name; board++) {
        const size_t length = strlen(board->product);
        if (board->chip->product_id == product_id &&
            (!product || (length && !strncmp(product, board->product, length))))
            return board;
    }
    return NULL;
}

static void name_port(libusb_device *device, char *port) {
    uint8_t hops[7];
    const int depth = libusb_get_port_numbers(device, hops, sizeof hops);
    port += sprintf(port, "%u", libusb_get_bus_number(device));
    for (int i = 0; i < depth; i++)
        port += sprintf(port, "%c%u", i ? '.' : '-', hops[i]);
}

/* The strings are whatever is in the chip's EEPROM, and they end up on a terminal. */
static void read_string(libusb_device_handle *handle, uint8_t index, char *text) {
    if (!index ||
        libusb_get_string_descriptor_ascii(handle, index, (uint8_t *)text, ADALINE_USB_TEXT) < 0)
        *text = '\0';
    for (; *text; text++)
        if (!isprint((unsigned char)*text))
            *text = '?';
}

static bool examine(libusb_device *device, adaline_usb_candidate *candidate) {
    struct libusb_device_descriptor descriptor;
    if (libusb_get_device_descriptor(device, &descriptor) < 0 ||
        descriptor.idVendor != ADALINE_FTDI_VENDOR)
        return false;
    candidate->wiring = find_board(descriptor.idProduct, NULL);
    if (!candidate->wiring)
        return false;
    adaline_usb_entry *entry = &candidate->entry;
    entry->chip = candidate->wiring->chip->name;
    name_port(device, entry->port);
    candidate->open_status = libusb_open(device, &candidate->handle);
    entry->permitted = candidate->open_status != LIBUSB_ERROR_ACCESS;
    if (candidate->open_status < 0)
        return true;
    read_string(candidate->handle, descriptor.iProduct, entry->product);
    read_string(candidate->handle, descriptor.iSerialNumber, entry->serial);
    const adaline_usb_board *board = find_board(descriptor.idProduct, entry->product);
    if (board) {
        candidate->wiring = board;
        entry->board = board->name;
    }
    return true;
}

static int by_port(const void *left, const void *right) {
    const adaline_usb_candidate *a = left, *b = right;
    return strverscmp(a->entry.port, b->entry.port);
}

static int take_survey(libusb_context *context, survey *found, adaline_error *error) {
    libusb_device **devices;
    const ssize_t count = libusb_get_device_list(context, &devices);
    if (count < 0)
        return adaline_fail(error, ADALINE_EDEVICE, "cannot list the USB devices: %s",
                            libusb_strerror((int)count));
    found->all = calloc((size_t)count + 1, sizeof *found->all);
    for (ssize_t i = 0; found->all && i < count; i++)
        found->count += examine(devices[i], &found->all[found->count]);
    libusb_free_device_list(devices, true);
    if (!found->all)
        return adaline_fail(error, ADALINE_ENOMEM, "out of memory");
    qsort(found->all, found->count, sizeof *found->all, by_port);
    return ADALINE_OK;
}

static void end_survey(survey *found) {
    for (size_t i = 0; i < found->count; i++)
        libusb_close(found->all[i].handle);
    free(found->all);
}

int adaline_usb_list(adaline_usb_entry **entries, size_t *count, adaline_error *error) {
    if (adaline_require(entries, "entries", error) || adaline_require(count, "count", error))
        return ADALINE_EUSAGE;
    *entries = NULL;
    *count = 0;
    libusb_context *context;
    int status = adaline_usb_start(&context, error);
    if (status)
        return status;
    survey found = {0};
    status = take_survey(context, &found, error);
    if (!status && !(*entries = calloc(found.count + 1, sizeof **entries)))
        status = adaline_fail(error, ADALINE_ENOMEM, "out of memory");
    for (size_t i = 0; *entries && i < found.count; i++)
        (*entries)[(*count)++] = found.all[i].entry;
    end_survey(&found);
    libusb_exit(context);
    return status;
}

static int explain_no_match(const survey *found, const char *name, adaline_error *error) {
    /* One that cannot be opened may be the one that is wanted. */
    for (size_t i = 0; i < found->count; i++)
        if (found->all[i].open_status < 0)
            return adaline_usb_fail(&found->all[i].entry, found->all[i].open_status, error);
    if (name)
        return adaline_fail(error, ADALINE_EDEVICE,
                            "no board has the serial number or USB port \"%s\". Run `adaline "
                            "devices` to see those that are plugged in",
                            name);
    if (!found->count)
        return adaline_fail(error, ADALINE_EDEVICE, "%s", adaline_usb_no_board);
    const adaline_usb_entry *entry = &found->all[0].entry;
    return adaline_fail(error, ADALINE_EDEVICE,
                        "no board recognised. The %s \"%s\" at USB port %s could be any device, so "
                        "it was left alone. If it is your board (an ECPIX-5 looks like this), add "
                        "`device` %s; `adaline devices` lists them all",
                        entry->chip, entry->product, entry->port, entry->port);
}

static int pick(const survey *found, const char *name, adaline_usb_candidate *chosen,
                adaline_error *error) {
    adaline_usb_candidate *match = NULL;
    for (size_t i = 0; i < found->count; i++) {
        const adaline_usb_entry *entry = &found->all[i].entry;
        if (name ? strcmp(name, entry->serial) != 0 && strcmp(name, entry->port) != 0
                 : !entry->board)
            continue;
        if (match)
            return adaline_fail(error, ADALINE_EDEVICE,
                                "more than one board fits. Choose with `device` %s or `device` %s; "
                                "`adaline devices` lists them all",
                                match->entry.port, entry->port);
        match = &found->all[i];
    }
    if (!match)
        return explain_no_match(found, name, error);
    if (match->open_status < 0)
        return adaline_usb_fail(&match->entry, match->open_status, error);
    *chosen = *match;
    match->handle = NULL;
    return ADALINE_OK;
}

int adaline_usb_choose(libusb_context *context, const char *name, adaline_usb_candidate *chosen,
                       adaline_error *error) {
    survey found = {0};
    int status = take_survey(context, &found, error);
    /* An empty name would match every chip that has no serial number. */
    if (!status)
        status = pick(&found, name && *name ? name : NULL, chosen, error);
    end_survey(&found);
    return status;
}
