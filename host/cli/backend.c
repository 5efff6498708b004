#include "host/cli/backend.h"
#include "driver/line.h"
#include "host/cli/waves.h"

#include <limits.h>

static struct poptOption device_options[] = {
    CLI_TEXT("board", cli_shared.board, "the kind of board (sim's default is icebreaker)", "NAME"),
    CLI_TEXT("device", cli_shared.device, "a serial port, or a USB board's serial number or port",
             "DEVICE"),
    CLI_TEXT("baud", cli_shared.baud, "the line's rate, if not the board's own", "RATE"),
    POPT_TABLEEND,
};

struct poptOption cli_backend_table[] = {
    CLI_TEXT("backend", cli_shared.backend, "ref (default), float, sim, usb or serial", "NAME"),
    CLI_FLAG("compare", cli_shared.compare, "also run the reference, and compare every bit"),
    CLI_TEXT("waves", cli_shared.waves, "write the simulator's FST trace", "FILE"),
    CLI_TEXT("wave-clocks", cli_shared.wave_clocks, "end the trace after N simulated clocks", "N"),
    CLI_TABLE(device_options, NULL),
    POPT_TABLEEND,
};

struct poptOption cli_core_table[] = {
    CLI_TEXT("backend", cli_shared.backend, "usb, serial or sim (default: as the device needs)",
             "NAME"),
    CLI_TABLE(device_options, NULL),
    POPT_TABLEEND,
};

const char *cli_backend_name(void) {
    return cli_shared.backend ? cli_shared.backend : "ref";
}

static bool backend_is(const char *name) {
    return g_str_equal(cli_backend_name(), name);
}

int cli_open_backend(adaline_backend **backend, adaline_error *error) {
    long clocks = ADALINE_WAVE_CLOCKS, baud = 0;
    if (cli_integer("--wave-clocks", cli_shared.wave_clocks, 1, LONG_MAX, &clocks, error) ||
        cli_integer("--baud", cli_shared.baud, 1, INT_MAX, &baud, error))
        return ADALINE_EUSAGE;
    if (cli_shared.wave_clocks && !cli_shared.waves)
        return adaline_fail(error, ADALINE_EUSAGE, "--wave-clocks needs --waves");
    if (cli_shared.waves && !cli_shared.wave_clocks && backend_is("sim"))
        cli_say("note: the waves end after %ld simulated clocks, unless --wave-clocks says more",
                clocks);
    adaline_backend_options options = {.name = cli_shared.backend,
                                       .board = cli_shared.board,
                                       .device = cli_shared.device,
                                       .compare = cli_shared.compare,
                                       .wave_clocks = (uint64_t)clocks,
                                       .baud = (uint32_t)baud};
    if ((options.board || baud) && !adaline_backend_has_device(cli_backend_name()))
        return adaline_fail(error, ADALINE_EUSAGE, "%s needs --backend sim, usb or serial",
                            options.board ? "--board" : "--baud");
    if (options.device && !backend_is("usb") && !backend_is("serial"))
        return adaline_fail(error, ADALINE_EUSAGE, "--device needs --backend usb or serial");
    int status = cli_open_waves(&options.waves, error);
    if (!status)
        status = adaline_backend_open(backend, &options, error);
    if (!status && (*backend)->device && adaline_device_store_fault((*backend)->device))
        cli_say("note: %s; samples are streamed instead",
                adaline_device_store_fault((*backend)->device));
    return status;
}

int cli_open_core(adaline_backend **backend, adaline_error *error) {
    static char usb[] = "usb", serial[] = "serial";
    const adaline_line_options line = {.device = cli_shared.device, .board = cli_shared.board};
    if (!cli_shared.backend)
        cli_shared.backend = adaline_line_is_serial(&line) ? serial : usb;
    if (!adaline_backend_has_device(cli_shared.backend))
        return adaline_fail(error, ADALINE_EUSAGE, "--backend is usb, serial or sim here, not '%s'",
                            cli_shared.backend);
    return cli_open_backend(backend, error);
}
