#include "driver/require.h"
#include "driver/usb/usb.h"
#include "host/backend/backend.h"
#include "sim/sim.h"

#include <string.h>

static int open_device(adaline_device **device, const adaline_backend_options *options,
                       adaline_error *error) {
    adaline_sim_options model = {
        .board = options->board, .waves = options->waves, .wave_clocks = options->wave_clocks};
    adaline_transport *transport = NULL;
    int status = strcmp(options->name, "sim") == 0
                     ? adaline_sim_open(&transport, &model, error)
                     : adaline_usb_open(&transport, options->serial, error);
    return status ? status : adaline_device_attach(device, transport, error);
}

static bool has_device(const char *name) {
    return strcmp(name, "sim") == 0 || strcmp(name, "usb") == 0;
}

int adaline_backend_open(adaline_backend **backend, const adaline_backend_options *options,
                         adaline_error *error) {
    const char *name = options->name ? options->name : "ref";
    bool sim = strcmp(name, "sim") == 0, ref = strcmp(name, "ref") == 0;
    *backend = NULL;
    if (options->waves && !sim)
        return adaline_fail(error, ADALINE_EUSAGE, "`waves` needs `backend` sim");

    if (ref) {
        *backend = adaline_backend_ref();
    } else if (strcmp(name, "float") == 0) {
        if (options->compare)
            return adaline_fail(error, ADALINE_EUSAGE,
                                "`compare` checks bits, which `backend` float does not share");
        *backend = adaline_backend_float();
    } else if (has_device(name)) {
        adaline_device *device = NULL;
        int status = open_device(&device, options, error);
        if (status)
            return status;
        *backend = adaline_backend_device(device);
    } else {
        return adaline_fail(error, ADALINE_EUSAGE,
                            "unknown backend '%s': choose ref, float, sim or usb", name);
    }
    /* The reference's own vector code is checked against its portable code. */
    if (options->compare)
        *backend = adaline_backend_compare(*backend, ref ? adaline_backend_portable_ref()
                                                         : adaline_backend_ref());
    return *backend ? ADALINE_OK : adaline_fail(error, ADALINE_ENOMEM, "no memory for a backend");
}

int adaline_backend_open_host(adaline_backend **backend, bool is_float, adaline_error *error) {
    adaline_backend_options options = {.name = is_float ? "float" : "ref"};
    return adaline_backend_open(backend, &options, error);
}

/* The public library's spelling: a name, and for a device perhaps a colon and which one. */
static adaline_backend_options options_spelled(const char *text) {
    static const char *const devices[] = {"sim", "usb"};
    for (size_t i = 0; i < sizeof devices / sizeof *devices; i++) {
        size_t length = strlen(devices[i]);
        if (text && strncmp(text, devices[i], length) == 0 && text[length] == ':')
            return (adaline_backend_options){
                .name = devices[i], .board = text + length + 1, .serial = text + length + 1};
    }
    return (adaline_backend_options){.name = text};
}

int adaline_backend_open_named(adaline_backend **backend, const char *text, adaline_error *error) {
    const adaline_backend_options options = options_spelled(text);
    return adaline_backend_open(backend, &options, error);
}

int adaline_device_open(adaline_device **device, const char *backend, adaline_error *error) {
    const adaline_backend_options options = options_spelled(backend ? backend : "usb");
    if (adaline_require(device, "device", error))
        return ADALINE_EUSAGE;
    *device = NULL;
    return has_device(options.name)
               ? open_device(device, &options, error)
               : adaline_fail(error, ADALINE_EUSAGE, "a device's backend is sim or usb, not '%s'",
                              backend);
}
