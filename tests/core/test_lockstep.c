/* The Verilog core against the C reference, at every size in mk/core.mk. */
#include "tests/core/checks.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static void on_each_core(void **state) {
    assert_non_null(core_models);
    for (const core_model *model = core_models; model; model = model->next) {
#ifdef __SANITIZE_ADDRESS__
        /* The models are not sanitized, so one size covers all the C. */
        if (model != rig_find_model("lanes3"))
            continue;
#endif
        adaline_error fault;
        if (!check_passes(*state, model, &fault))
            fail_msg("%s: %s", model->name, fault.message);
    }
}

int main(void) {
    struct CMUnitTest tests[CORE_CHECKS];
    for (size_t i = 0; i < CORE_CHECKS; i++)
        tests[i] = (struct CMUnitTest){.name = core_checks[i].name,
                                       .test_func = on_each_core,
                                       .initial_state = (void *)&core_checks[i]};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
