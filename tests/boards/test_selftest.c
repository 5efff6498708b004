/* The self-test must fail on a core that is wrong in any one lane, under every rule. */
#include "host/selftest/selftest.h"
#include "tests/support/cli.h"

enum { LANES = 8 };
static size_t broken_weight;

/* A core in which one weight never learns. */
static int run_broken(adaline_backend *self, const adaline_data *data, const adaline_pass *pass,
                      const adaline_answers *answers, adaline_error *error) {
    double before[256], after[256];
    adaline_backend *sound = self->inner;
    sound->read_weights(sound, before, error);
    sound->run(sound, data, pass, answers, error);
    sound->read_weights(sound, after, error);
    after[broken_weight] = before[broken_weight];
    return sound->write_weights(sound, after, error);
}

static int verdict(enum adaline_rule rule, bool broken) {
    adaline_backend tested = adaline_backend_wrapping(
        adaline_backend_ref(), (adaline_backend){.run = broken ? run_broken : NULL});
    adaline_backend *comparing = adaline_backend_compare(&tested, adaline_backend_ref());
    adaline_error error;
    const int status =
        adaline_selftest(comparing, &(adaline_capacity){.lanes = LANES}, rule, 1, &error);
    adaline_backend_close(comparing);
    return status;
}

static void a_lane_that_does_not_learn_is_found(void **state) {
    (void)state;
    for (unsigned rule = 0; rule < ADALINE_RULE_COUNT; rule++) {
        assert_int_equal(verdict(rule, false), ADALINE_OK);
        for (broken_weight = 0; broken_weight < LANES; broken_weight++)
            assert_int_equal(verdict(rule, true), ADALINE_EMISMATCH);
    }
}

static void the_command_checks_the_simulator_too(void **state) {
    (void)state;
    assert_contains(run_ok("adaline selftest --backend sim --seed 7").out, "passed: 16 rules");
    run_fails(2, "--backend", "adaline selftest --backend ref");
    run_fails(2, "--seed", "adaline selftest --seed x");
    run_fails(2, "--board needs", "adaline selftest --board ulx3s-25f");
    run_fails(2, "--device needs", "adaline read --backend sim --device 1-1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lane_that_does_not_learn_is_found),
        cmocka_unit_test(the_command_checks_the_simulator_too),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
