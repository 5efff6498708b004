/* Filters with a vector filter's exported header: from model_readings.hex, or with an argument,
 * from each sample's inputs and desired values as numbers. Prints each part's output and error. */
#include "model.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { VALUES = MODEL_WIDTH + MODEL_PARTS };

int main(int argc, char **argv) {
    static model_filter filter;
    char line[1024];
    (void)argv;
    model_start(&filter);
    while (fgets(line, sizeof line, stdin)) {
        model_reading readings[VALUES];
        double values[VALUES];
        char *rest = line + (argc == 1);
        for (int i = 0; i < VALUES; i++)
            if (argc == 1)
                readings[VALUES - 1 - i] = (model_reading)strtoull(rest + 1, &rest, 16);
            else
                values[i] = strtod(rest, &rest);
        model_result result = argc == 1 ? model_step(&filter, readings, readings + MODEL_WIDTH, 1)
                                        : model_step_real(&filter, values, values + MODEL_WIDTH, 1);
        for (int part = 0; part < MODEL_PARTS; part++)
            printf("%.17g %.17g\n", (double)result.output[part] * MODEL_OUTPUT_STEP,
                   result.error[part] * MODEL_ERROR_STEP);
    }
    return 0;
}
