/* Moves weights between plain arrays and the core's padded rows. */
#include "driver/commands.h"
#include "model/vector.h"

enum { WEIGHT_SIGN = 1 << 23 };

typedef struct {
    adaline_device *device;
    size_t layer, neuron, column;
    int32_t *weights;
} walk;

/* Points the core at the next weight. Within a row it moves on by itself. */
static void step(walk *at) {
    const adaline_settings *settings = &at->device->settings;
    size_t length = adaline_row_length(settings, at->layer);
    if (at->column == 0)
        adaline_command_write(
            at->device, ADALINE_REG_WEIGHT_SEEK,
            adaline_row_seek(&at->device->capacity, settings, at->layer, at->neuron));
    if (++at->column < length)
        return;
    at->column = 0;
    if (++at->neuron < adaline_layer_neurons(settings, at->layer))
        return;
    at->neuron = 0;
    at->layer++;
}

static void write_zeros(adaline_device *device, size_t count) {
    for (; count > 0; count--)
        adaline_command_write(device, ADALINE_REG_WEIGHT_DATA, ADALINE_WEIGHT_ZERO);
}

/* It comes before each row, and what another model left there could count as a saturation. */
static void clear_complex_padding(adaline_device *device) {
    for (size_t row = 0; row < device->settings.reg[ADALINE_REG_LAYERS]; row++) {
        uint32_t seek = adaline_row_seek(&device->capacity, &device->settings, row, 0);
        adaline_command_write(device, ADALINE_REG_WEIGHT_SEEK, seek - seek % 256);
        write_zeros(device, seek % 256);
    }
}

int adaline_device_write_weights(adaline_device *device, const int32_t *weights,
                                 adaline_error *error) {
    if (adaline_require(device, "device", error) || adaline_require(weights, "weights", error))
        return ADALINE_EUSAGE;
    int status = adaline_device_ready(device, error);
    if (status)
        return status;
    if (adaline_parts(&device->settings) == 2)
        clear_complex_padding(device);
    walk at = {.device = device};
    for (size_t i = 0, count = adaline_weight_count(&device->settings); i < count; i++) {
        step(&at);
        adaline_command_write(device, ADALINE_REG_WEIGHT_DATA, (uint32_t)weights[i]);
        if (at.column == 0)
            write_zeros(device, adaline_counted_padding(&device->capacity, &device->settings));
    }
    adaline_stream_flush(&device->stream);
    return adaline_stream_status(&device->stream, error);
}

static void ask_weights(void *context, size_t first, size_t count) {
    (void)first;
    walk *at = context;
    for (size_t i = 0; i < count; i++) {
        step(at);
        adaline_command_read(at->device, ADALINE_REG_WEIGHT_DATA, 0);
    }
}

static void hear_weight(void *context, size_t item, const uint16_t *words) {
    uint32_t bits = adaline_reply_value(words) & (2 * WEIGHT_SIGN - 1);
    ((walk *)context)->weights[item] = (int32_t)(bits ^ WEIGHT_SIGN) - WEIGHT_SIGN;
}

int adaline_device_read_weights(adaline_device *device, int32_t *weights, adaline_error *error) {
    if (adaline_require(device, "device", error) || adaline_require(weights, "weights", error))
        return ADALINE_EUSAGE;
    int status = adaline_device_ready(device, error);
    if (status)
        return status;
    walk at = {.device = device, .weights = weights};
    adaline_command_exchange(device,
                             &(adaline_exchange){.count = adaline_weight_count(&device->settings),
                                                 .replies = 2,
                                                 .batch = 1,
                                                 .ask = ask_weights,
                                                 .hear = hear_weight,
                                                 .context = &at});
    return adaline_stream_status(&device->stream, error);
}
