/* Holds the cycles of each size of core to the estimates in docs/resources.md. */
#include "model/governor.h"
#include "tests/core/cycles.h"
#include "tests/core/maps.h"
#include "tests/support/cli.h"

#include <glib.h>
#include <sys/param.h>

/* What "about" allows. */
#define ROUGHLY 1.1

/* With the page's L and D. */
typedef struct {
    const char *model;
    uint32_t port_lanes, levels, deep;
    core_rig rig;
} sized_core;

static sized_core cores[] = {{.model = "lanes3", .port_lanes = 3, .levels = 2},
                             {.model = "lanes8", .port_lanes = 1, .levels = 3},
                             {.model = "deep24", .port_lanes = 4, .levels = 5, .deep = 1},
                             {0}};

static int open_cores(void **state) {
    (void)state;
    for (sized_core *core = cores; core->model; core++) {
        rig_open(&core->rig, rig_find_model(core->model), NULL);
    }
    return 0;
}

static int close_cores(void **state) {
    (void)state;
    for (sized_core *core = cores; core->model; core++) {
        rig_close(&core->rig);
    }
    return 0;
}

static void assert_at_most(const sized_core *core, const adaline_settings *settings,
                           uint32_t cycles, double most) {
    assert_string_equal(core->rig.fault.message, "");
    if (cycles == 0 || cycles > most)
        fail_msg("on %s, rule %u with %zu weights takes %u cycles, where the estimate is %.0f",
                 core->model, settings->reg[ADALINE_REG_RULE], adaline_weight_count(settings),
                 cycles, most);
}

static void assert_cycles(sized_core *core, adaline_settings settings, bool learn, double most) {
    assert_at_most(core, &settings, cycles_a_sample(&core->rig, &settings, learn), most);
}

static void layers(void **state) {
    (void)state;
    static const uint16_t shapes[][2] = {{2, 30}, {5, 7}, {12, 10}, {28, 2}};
    for (sized_core *core = cores; core->model; core++) {
        for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
            const uint32_t w = shapes[i][0], n = shapes[i][1];
            const uint16_t sizes[] = {(uint16_t)(w * core->rig.capacity.lanes - 1), shapes[i][1],
                                      0};
            const uint32_t loading = howmany(sizes[0], core->port_lanes) + 4;
            const adaline_settings delta = shaped_settings(ADALINE_RULE_ADALINE, sizes);
            assert_cycles(core, delta, true, MAX(loading, 2 * n * w + 2 + (core->deep ? 0 : n)));
            assert_cycles(core, delta, false, MAX(loading, n * w + 1));
            const uint32_t rival = n * w + 13 + core->levels + 3 * core->deep + 2 * n + 2 * w + 2;
            assert_cycles(core, shaped_settings(ADALINE_RULE_RIVAL, sizes), true,
                          ROUGHLY * MAX(loading, rival));
        }
    }
}

static void the_governor(void **state) {
    (void)state;
    for (sized_core *core = cores; core->model; core++) {
        for (uint32_t w = 1; 2 * w <= core->rig.capacity.weight_words; w *= 4) {
            const uint16_t sizes[] = {(uint16_t)(w * core->rig.capacity.lanes), 2, 0};
            adaline_settings settings = shaped_settings(ADALINE_RULE_GOVERNED, sizes);
            const uint32_t usual = MAX(870, 4 * w + 450);
            assert_cycles(core, settings, true, ROUGHLY * usual);
            settings.reg[ADALINE_REG_DECAY] = 1;
            assert_cycles(core, settings, true, ROUGHLY * (usual + 4 * w));
        }
    }
}

/* One sample that ends in a review, from idle to idle. The row whose level is `behind` loses. */
static uint32_t reviewed_cycles(core_rig *rig, const adaline_settings *settings,
                                enum adaline_governor behind, int32_t streak, bool copies) {
    int32_t variables[ADALINE_GOVERNOR_VARIABLES];
    rig->source_stalls = rig->sink_stalls = 0;
    rig_configure(rig, settings);
    rig_write(rig, ADALINE_REG_WEIGHT_FILL, ADALINE_WEIGHT_ZERO);
    rig_move_governor(rig, variables, false);
    variables[behind] = 1 << 29;
    variables[ADALINE_GOVERNOR_STREAK] = streak;
    variables[ADALINE_GOVERNOR_PHASE] = ADALINE_REVIEW_PERIOD - 1;
    rig_move_governor(rig, variables, true);
    const uint64_t start = rig->clocks;
    rig_send(rig, &(int16_t){1000}, 1, 500, true);
    rig_drain(rig);
    const uint64_t clocks = rig->clocks - start;
    rig_move_governor(rig, variables, false);
    assert_int_equal(variables[ADALINE_GOVERNOR_STREAK] == 0, copies);
    return (uint32_t)clocks;
}

/* The fifth review of a streak copies the row that leads. The fourth does all but that. */
static void the_governors_copies(void **state) {
    (void)state;
    for (sized_core *core = cores; core->model; core++) {
        for (uint32_t w = 1; 2 * w <= core->rig.capacity.weight_words; w *= 2) {
            const uint16_t sizes[] = {(uint16_t)(w * core->rig.capacity.lanes), 2, 0};
            const adaline_settings settings = shaped_settings(ADALINE_RULE_GOVERNED, sizes);
            for (int32_t lead = -1; lead <= 1; lead += 2) {
                const enum adaline_governor behind =
                    lead > 0 ? ADALINE_GOVERNOR_STEADY_LEVEL : ADALINE_GOVERNOR_BOLD_LEVEL;
                const uint32_t rest =
                    reviewed_cycles(&core->rig, &settings, behind, 3 * lead, false);
                const uint32_t whole =
                    reviewed_cycles(&core->rig, &settings, behind, 4 * lead, true);
                assert_at_most(core, &settings, whole, rest + ROUGHLY * MAX(2 * w, 140));
            }
        }
    }
}

static void a_decay_gap_of_15_keeps_up_with_48_khz(void **state) {
    (void)state;
    adaline_settings settings = shaped_settings(ADALINE_RULE_GOVERNED, (uint16_t[]){1024, 2, 0});
    settings.reg[ADALINE_REG_DECAY] = 1;
    settings.reg[ADALINE_REG_DECAY_GAP] = 15;
    assert_cycles(&cores[1], settings, true, 48e6 / 48e3);
}

/* As docs/processor.md says. The read waits for whatever came before. */
static void filling_the_weights(void **state) {
    (void)state;
    for (sized_core *core = cores; core->model; core++) {
        rig_read(&core->rig, ADALINE_REG_VERSION);
        const uint64_t start = core->rig.clocks;
        rig_write(&core->rig, ADALINE_REG_WEIGHT_FILL, ADALINE_WEIGHT_ZERO);
        assert_in_range(core->rig.clocks - start, 1, 20 + core->rig.capacity.weight_words);
    }
}

static void assert_vector_cycles(sized_core *core, uint16_t inputs, uint16_t parts, uint32_t w) {
    const uint16_t taps = (uint16_t)(w * core->rig.capacity.lanes / inputs / parts);
    const uint32_t shift = w + 9 + 2 * core->deep, values = (uint32_t)inputs * parts;
    const uint32_t shifts = values * parts * shift, rest = 2 * w * parts + (parts == 2 ? 54 : 38);
    adaline_settings settings = vector_settings(ADALINE_RULE_VECTOR_NLMS, inputs, parts, taps, 0);
    assert_cycles(core, settings, true,
                  ROUGHLY * (shifts + values * (MAX(shift, 64) - shift) + rest));
    settings.reg[ADALINE_REG_RULE] = ADALINE_RULE_VECTOR_LMS;
    assert_cycles(core, settings, true, ROUGHLY * (shifts + rest));
    settings.reg[ADALINE_REG_UPDATE_DELAY] = 2;
    assert_cycles(core, settings, true, ROUGHLY * (2.5 * shifts + rest));
    settings.reg[ADALINE_REG_UPDATE_DELAY] = 0;
    settings.reg[ADALINE_REG_TARGETS] = ADALINE_TARGETS_DECISION;
    settings.reg[ADALINE_REG_SYMBOLS] = ADALINE_SYMBOLS_MODULUS;
    assert_cycles(core, settings, true, ROUGHLY * (shifts + rest + 30U * parts));
}

static void vector_filters(void **state) {
    (void)state;
    for (sized_core *core = cores; core->model; core++) {
        for (uint32_t w = 4; w <= 16; w *= 4) {
            assert_vector_cycles(core, 1, 1, w);
            assert_vector_cycles(core, 2, 1, w);
            assert_vector_cycles(core, 1, 2, w);
        }
    }
}

/* Each row has its own cluster, and at this vigilance passes no other's test. A row's length
 * is between 1/4 and 1, so ART2 may need 2 more iterations at first. */
static void art(void **state) {
    (void)state;
    enum { INPUTS = 24, CLUSTERS = 16, VIGILANCE = 4000, ITERATIONS = 5 };
    for (sized_core *core = cores; core->model; core++) {
        if (core->rig.capacity.lanes < 8)
            continue; /* the clusters would not fit */
        const uint32_t w = howmany(INPUTS, core->rig.capacity.lanes), pass = CLUSTERS * MAX(w, 2);
        unit_job job = {"", ADALINE_RULE_ART1, INPUTS, CLUSTERS, 1, VIGILANCE, 0, 0};
        adaline_settings settings = unit_job_settings(&job);
        assert_at_most(core, &settings, unit_cycles(&core->rig, &settings, true),
                       ROUGHLY * (pass + CLUSTERS * (w + 70) + w + 80));
        job.rule = ADALINE_RULE_ART2;
        settings = unit_job_settings(&job);
        for (uint32_t learn = 0; learn < 2; learn++)
            assert_at_most(core, &settings, unit_cycles(&core->rig, &settings, learn),
                           ROUGHLY * (2 * pass + ((2 + 2 * learn) * ITERATIONS + 2) *
                                                     (5 * w + 25 + 5 * core->deep)));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(layers),
                                       cmocka_unit_test(the_governor),
                                       cmocka_unit_test(the_governors_copies),
                                       cmocka_unit_test(a_decay_gap_of_15_keeps_up_with_48_khz),
                                       cmocka_unit_test(filling_the_weights),
                                       cmocka_unit_test(vector_filters),
                                       cmocka_unit_test(art)};
    return cmocka_run_group_tests(tests, open_cores, close_cores);
}
