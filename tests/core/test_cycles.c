/* How busy the iCEBreaker's lanes are, and what CYCLES counts. */
#include "tests/core/cycles.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static void close_rig(core_rig *rig) {
    rig_close(rig);
    assert_string_equal(rig->fault.message, "");
}

static void delta_rule_keeps_eight_lanes_85_percent_busy(void **state) {
    (void)state;
    core_rig rig;
    rig_open(&rig, rig_find_model("lanes8"), NULL);
    /* Padding and latency weigh most on the smallest layers, so try every one of those. */
    for (uint16_t inputs = 100; inputs <= 511;
         inputs = (uint16_t)(inputs + (inputs < 140 ? 1 : 53)))
        for (int neurons = 4; neurons <= 256 / (inputs / 8 + 1); neurons += 5) {
            adaline_settings settings =
                shaped_settings(ADALINE_RULE_ADALINE, (uint16_t[]){inputs, (uint16_t)neurons, 0});
            size_t slots = 8 * (size_t)cycles_a_sample(&rig, &settings, true);
            assert_true(100 * multiplications_a_sample(&settings, true) >= 85 * slots);
        }
    close_rig(&rig);
}

static void waiting_for_a_slow_source_is_not_counted(void **state) {
    (void)state;
    core_rig rig;
    rig_open(&rig, rig_find_model("lanes8"), NULL);
    adaline_settings settings = shaped_settings(ADALINE_RULE_ADALINE, (uint16_t[]){199, 10, 0});
    uint32_t fed = cycles_a_sample(&rig, &settings, true),
             before = rig_read(&rig, ADALINE_REG_CYCLES);
    rig.source_stalls = 90;
    for (int sample = 0; sample < 3; sample++)
        rig_send(&rig, (int16_t[199]){0}, 199, 4095, true);
    uint32_t counted = rig_read(&rig, ADALINE_REG_CYCLES) - before;
    close_rig(&rig);
    /* With nothing to overlap, each sample also pays for filling and emptying the pipeline. */
    assert_in_range(counted, 3 * fed, 3 * (fed + 7));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(delta_rule_keeps_eight_lanes_85_percent_busy),
        cmocka_unit_test(waiting_for_a_slow_source_is_not_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
