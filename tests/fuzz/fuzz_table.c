/* A table, from its bytes to scaled rows, and the same bytes as a filter's signals. */
#include "host/signal/pair.h"
#include "tests/fuzz/harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *path = memory_file(0, data, size);
    adaline_recipe_options options = {.products = size % 5 == 0,
                                      .unscaled = size % 11 == 0,
                                      .lags = size % 7 == 0 ? 2 : 0,
                                      .target = size % 3 == 0 ? "1" : NULL,
                                      .categories = size % 13 == 0 ? "2" : NULL};
    prepare_training(path, &(adaline_read_options){.target = options.target}, &options);

    adaline_read_options converted = {.encoding = size % 2 ? "windows-1252" : "UTF-16",
                                      .other_case = ADALINE_OWN_LABEL,
                                      .missing_words = ADALINE_OWN_LABEL};
    if (size % 4 == 3 || size % 8 == 0)
        prepare_training(path, &converted, &options);

    adaline_pair_options signals = {.input = path,
                                    .desired = size % 2 ? path : NULL,
                                    .desired_channel = size % 4 == 1 ? "2" : NULL,
                                    .encoding = ADALINE_ENCODING_TABLE,
                                    .limit = 1e30};
    adaline_pair pair;
    adaline_error error;
    double inputs[16], desired[16];
    size_t count = G_N_ELEMENTS(inputs), desired_count;
    int status = adaline_pair_open(&pair, &signals, &error);
    while (!status && count == G_N_ELEMENTS(inputs))
        status = adaline_pair_read(&pair, count, inputs, &count, desired, &desired_count, &error);
    adaline_pair_close(&pair);
    return 0;
}
