/* Moves the governor's variables through the core's window, 16 bits at a time. */
#include "model/governor.h"
#include "driver/commands.h"

static int seek_first(adaline_device *device, adaline_error *error) {
    if (!(device->capacity.rules & adaline_rules_with_pass(ADALINE_PASS_COPY)))
        return adaline_fail(error, ADALINE_EINPUT, "the core that runs has no governor");
    adaline_command_write(device, ADALINE_REG_GOVERNOR_SEEK, 0);
    return ADALINE_OK;
}

int adaline_device_write_governor(adaline_device *device, const int32_t *variables,
                                  adaline_error *error) {
    if (adaline_require(device, "device", error) || adaline_require(variables, "variables", error))
        return ADALINE_EUSAGE;
    int status = adaline_check_governor(variables, error);
    if (!status)
        status = seek_first(device, error);
    if (status)
        return status;
    for (size_t i = 0; i < ADALINE_GOVERNOR_VARIABLES; i++) {
        adaline_command_write(device, ADALINE_REG_GOVERNOR_DATA, (uint16_t)variables[i]);
        adaline_command_write(device, ADALINE_REG_GOVERNOR_DATA, (uint32_t)variables[i] >> 16);
    }
    adaline_stream_flush(&device->stream);
    return adaline_stream_status(&device->stream, error);
}

int adaline_device_read_governor(adaline_device *device, int32_t *variables, adaline_error *error) {
    if (adaline_require(device, "device", error) || adaline_require(variables, "variables", error))
        return ADALINE_EUSAGE;
    int status = seek_first(device, error);
    if (status)
        return status;
    for (int half = 0; half < 2 * ADALINE_GOVERNOR_VARIABLES; half++)
        adaline_command_read(device, ADALINE_REG_GOVERNOR_DATA, 0);
    adaline_settle_tallies(device, 0);
    for (size_t i = 0; i < ADALINE_GOVERNOR_VARIABLES; i++) {
        uint16_t words[4];
        adaline_stream_take(&device->stream, words, 4);
        variables[i] = (int32_t)(adaline_reply_value(words + 2) << 16 | adaline_reply_value(words));
    }
    return adaline_stream_status(&device->stream, error);
}
