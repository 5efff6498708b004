/* write_size NAME SAMPLES: writes that size's parameters and script in the current folder, and
 * prints the clocks that it takes for a sample, which the script checks. */
#include "tests/lms/script.h"
#include "tests/lms/sizes.h"

#include <stdio.h>

int main(int argc, char **argv) {
    if (argc != 3)
        return 2;
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    adaline_lms lms = lms_size(argv[1]);
    g_autofree int32_t *weights = lms_random_weights(&lms, dice);
    lms.weights = weights;
    lms_write_script(&lms, dice, (uint32_t)g_ascii_strtoull(argv[2], NULL, 10));
    adaline_folding folding = adaline_lms_fold(&lms);
    printf("%g\n", (double)folding.clocks / folding.samples);
    return 0;
}
