/* Prints the CPU seconds that adaline_learner_train takes with its defaults, and the sum of the
 * weights' sizes. Usage: fit ROWS WIDTH < FILE, which holds the inputs and then the labels, as
 * doubles. */
#include "adaline.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static int time_training(const double *values, size_t rows, size_t width, adaline_error *error) {
    adaline_learner *learner;
    const clock_t start = clock();
    int status = adaline_learner_open(&learner, "ref", error);
    if (!status)
        status =
            adaline_learner_train(learner, values, values + rows * width, rows, width, NULL, error);
    const double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
    size_t count;
    const double *weights = adaline_learner_weights(learner, &count);
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += fabs(weights[i]);
    printf("%.6f %.17g\n", seconds, sum);
    adaline_learner_close(learner);
    return status;
}

int main(int argc, char **argv) {
    if (argc != 3)
        return 2;
    const size_t rows = strtoul(argv[1], NULL, 10), width = strtoul(argv[2], NULL, 10);
    const size_t count = rows * (width + 1);
    double *values = calloc(count, sizeof *values);
    adaline_error error = {"cannot read the rows"};
    const bool failed = !values || fread(values, sizeof *values, count, stdin) != count ||
                        time_training(values, rows, width, &error);
    if (failed)
        fprintf(stderr, "fit: %s\n", error.message);
    free(values);
    return failed;
}
