/* Predicts with an exported header: from model_readings.hex, or given an argument, from numbers. */
#include "model.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void print(int prediction) {
#if defined(MODEL_UNITS)
    printf(prediction == MODEL_NOVEL ? "novel" : "%d", prediction);
#elif MODEL_CLASSES
    puts(model_classes[prediction]);
#else
    printf("%.17g\n", model_value(prediction));
#endif
}

int main(int argc, char **argv) {
    model_reading readings[MODEL_READINGS];
    double values[MODEL_READINGS];
    int16_t outputs[MODEL_OUTPUTS];
    char word[64];
    (void)argv;
    for (int i = 0; scanf("%63s", word) == 1; i = (i + 1) % MODEL_READINGS) {
        if (argc > 1)
            values[i] = strtod(word, NULL);
        else
            readings[i] = word[0] == '0' ? (model_reading)strtoull(strchr(word, '_') + 1, NULL, 16)
                                         : MODEL_MISSING;
        if (i + 1 == MODEL_READINGS)
            print(argc > 1 ? model_predict_real(values, outputs)
                           : model_predict(readings, outputs));
#if defined(MODEL_UNITS)
        if (i + 1 == MODEL_READINGS)
            printf(" %.17g\n", model_distance(outputs[0]));
#elif !MODEL_CLASSES
        for (int n = 1; argc == 1 && i + 1 == MODEL_READINGS && n < MODEL_OUTPUTS; n++)
            printf("%.17g\n", model_target_value(n, outputs[n]));
#endif
    }
    return 0;
}
