/* Identifies a system from a stream of "input output" pairs, and prints its taps.
 * cc filter.c $(pkg-config --cflags --libs adaline) -o filter && ./filter sim < pairs.txt */
#include <adaline.h>
#include <stdio.h>
#include <stdlib.h>

enum { TAPS = 4 };

int main(int argc, char **argv) {
    const adaline_fir_design design = {.taps = TAPS};
    adaline_fir *fir;
    adaline_error error;
    char line[100], *rest;
    double taps[TAPS];

    int status = adaline_fir_open(&fir, argc > 1 ? argv[1] : "ref", &design, &error);
    while (!status && fgets(line, sizeof line, stdin)) {
        double input = strtod(line, &rest), desired = strtod(rest, NULL), output, left;
        status = adaline_fir_run(fir, &input, &desired, 1, &output, &left, &error);
        if (!status)
            printf("%g %g\n", output, left);
    }
    if (!status)
        status = adaline_fir_taps(fir, taps, &error);
    if (!status)
        printf("Taps: %.2f %.2f %.2f %.2f\n", taps[0], taps[1], taps[2], taps[3]);
    else
        fprintf(stderr, "%s\n", error.message);
    adaline_fir_close(fir);
    return status != 0;
}
