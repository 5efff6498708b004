#include "tests/support/reference.h"
#include "tests/support/cli.h"

adaline_ref *reference_with(const adaline_settings *settings, const int32_t *weights) {
    adaline_ref *ref = adaline_ref_create();
    assert_non_null(ref);
    assert_works(adaline_ref_configure(ref, settings, &error));
    if (weights)
        adaline_ref_write_weights(ref, weights);
    return ref;
}
