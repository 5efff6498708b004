/* Prints the 24-bit weights that a running board holds.
 * cc weights.c $(pkg-config --cflags --libs adaline) -o weights && ./weights usb */
#include <adaline/device.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    adaline_device *device;
    adaline_settings settings;
    adaline_error error;

    int status = adaline_device_open(&device, argc > 1 ? argv[1] : "usb", &error);
    if (!status)
        status = adaline_device_read_settings(device, &settings, &error);
    if (!status) {
        size_t count = adaline_weight_count(&settings);
        int32_t *weights = calloc(count, sizeof *weights);
        status = weights ? adaline_device_read_weights(device, weights, &error)
                         : adaline_fail(&error, ADALINE_ENOMEM, "no memory for the weights");
        for (size_t i = 0; weights && !status && i < count; i++)
            printf("%d\n", weights[i]);
        free(weights);
    }
    if (status)
        fprintf(stderr, "%s\n", error.message);
    adaline_device_close(device);
    return status != 0;
}
