#include "tests/core/maps.h"

#include "model/unsupervised.h"
#include "tests/core/cycles.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#define SET(name) settings.reg[ADALINE_REG_##name]

enum {
    NOVEL = ADALINE_VERDICT_NOVEL,
    NEW = ADALINE_VERDICT_UNMATCHED,
    FULL = ADALINE_VERDICT_FULL
};
enum { SAMPLES = 4, WIDTH = 4, UNITS = 2, WEIGHTS = UNITS * WIDTH };

/* Weights are given by their tops. */
static const struct {
    enum adaline_rule rule;
    uint16_t rate, radius, threshold;
    int16_t start[WEIGHTS], inputs[SAMPLES][WIDTH];
    int16_t distances[SAMPLES], verdicts[SAMPLES], end[WEIGHTS];
} examples[] = {
    {ADALINE_RULE_KOHONEN,
     154,
     0,
     3400,
     {819, 2458, 2048, 3686, 3277, 1638, 2867, 1229},
     {{4096, 4096, 0, 0}, {0, 0, 0, 4096}, {4096, 0, 0, 0}, {0, 0, 4096, 4096}},
     {4055, 3328, 3371, 3443},
     {NOVEL | 1, 0, 1, NOVEL},
     {130, 390, 2789, 4031, 3966, 1242, 455, 195}},
    {ADALINE_RULE_ART1,
     0,
     4915,
     4915,
     {0},
     {{1, 1, 0, 0}, {0, 0, 0, 1}, {1, 0, 0, 0}, {0, 0, 1, 1}},
     {32767, 16383, 0, 8191},
     {NOVEL | NEW, NOVEL | NEW | 1, 0, NOVEL | NEW | FULL | 1},
     {16384, 0, 0, 0, 0, 0, 0, 16384}},
    {ADALINE_RULE_ART2,
     128,
     7327,
     7327,
     {0},
     {{3000, 4000, 0, 0}, {8000, 6000, 0, 0}, {0, 0, 0, 500}, {0, 0, 4000, 3000}},
     {32767, 4634, 23170, 14654},
     {NOVEL | NEW, 0, NOVEL | NEW | 1, NOVEL | NEW | FULL | 1},
     {11585, 11585, 0, 0, 0, 0, 0, 16384}},
};

/* Returns whether the core can hold the model. */
static bool start(core_rig *rig, const adaline_settings *settings) {
    if (adaline_check_fit(&rig->capacity, settings, NULL) != ADALINE_OK)
        return false;
    rig_configure(rig, settings);
    rig_write(rig, ADALINE_REG_WEIGHT_FILL, ADALINE_WEIGHT_ZERO);
    rig->beat_count = 0;
    return true;
}

/* The expected values are the real ones, from which the core may be off by its rounding. */
static void expect_near(core_rig *rig, size_t example, const char *what, int got, int wanted) {
    if (abs(got - wanted) > 3)
        RIG_FAIL(rig, "example %zu has a %s of %d, not %d", example, what, got, wanted);
}

void check_map_examples(core_rig *rig) {
    for (size_t e = 0; e < sizeof examples / sizeof *examples; e++) {
        adaline_settings settings =
            shaped_settings(examples[e].rule, (uint16_t[]){WIDTH, UNITS, 0});
        SET(NET_SHIFT) = 0;
        SET(RATE) = examples[e].rate;
        SET(RADIUS) = examples[e].radius;
        SET(THRESHOLD) = examples[e].threshold;
        if (!start(rig, &settings))
            continue;
        int32_t weights[WEIGHTS];
        for (size_t i = 0; i < WEIGHTS; i++)
            weights[i] = examples[e].start[i] * 256 + ADALINE_WEIGHT_ZERO;
        rig_move_weights(rig, &settings, weights, true);
        for (size_t k = 0; k < SAMPLES; k++)
            rig_send(rig, examples[e].inputs[k], WIDTH, 0, true);
        rig_move_weights(rig, &settings, weights, false);
        for (size_t i = 0; i < WEIGHTS; i++)
            expect_near(rig, e, "weight", weights[i] >> 8, examples[e].end[i]);
        if (rig->beat_count != SAMPLES)
            RIG_FAIL(rig, "example %zu has %zu results", e, rig->beat_count);
        for (size_t k = 0; k < SAMPLES && !rig_failed(rig); k++) {
            expect_near(rig, e, "distance", (int16_t)rig->beats[k].data, examples[e].distances[k]);
            if ((int16_t)(rig->beats[k].data >> 16) != examples[e].verdicts[k])
                RIG_FAIL(rig, "example %zu, sample %zu has the wrong verdict", e, k);
        }
    }
}

void check_map_cycles(core_rig *rig) {
    enum { SIDE = 5, CENTRE = SIDE * SIDE / 2 };
    uint32_t deep = strncmp(rig->model->name, "deep", 4) == 0;
    uint32_t lanes = rig->capacity.lanes, levels = 0;
    while (1U << levels < lanes)
        levels++;
    for (uint32_t words = 1; words <= 8; words *= 2) {
        adaline_settings settings = shaped_settings(
            ADALINE_RULE_KOHONEN, (uint16_t[]){(uint16_t)(words * lanes), SIDE * SIDE, 0});
        SET(GROUP) = SIDE;
        SET(NET_SHIFT) = 0;
        if (!start(rig, &settings))
            continue;
        /* The centre is nearest to a sample of zeros, and stays so since the rate is zero. */
        rig_write(rig, ADALINE_REG_WEIGHT_FILL, 1U << 16);
        rig_write(rig, ADALINE_REG_WEIGHT_SEEK, CENTRE * words * 256);
        rig_write(rig, ADALINE_REG_WEIGHT_DATA, ADALINE_WEIGHT_ZERO);
        for (uint32_t radius = 0; radius <= 2; radius++) {
            rig_write(rig, ADALINE_REG_RADIUS, radius);
            uint32_t cycles = running_cycles(rig, SET(INPUTS), 0, true);
            uint32_t pulled = 2 * radius * (radius + 1) + 1;
            uint32_t search = SIDE * SIDE * MAX(words, 2) + levels + 2 * deep;
            uint32_t most = search + MAX(65, 28 + 2 * deep + pulled * MAX(2 * words, 5));
            if (cycles > most)
                RIG_FAIL(rig, "%u words at radius %u take %u cycles, more than %u", words, radius,
                         cycles, most);
        }
    }
}

const unit_job unit_jobs[] = {
    {"8 x 8 map of 32 inputs, radius 1", ADALINE_RULE_KOHONEN, 32, 8, 8, 1, 325, 324},
    {"8 x 8 map of 264 inputs, radius 1", ADALINE_RULE_KOHONEN, 264, 8, 8, 1, 0, 0},
    {"ART1, 16 clusters of 64 inputs", ADALINE_RULE_ART1, 64, 16, 1, 2048, 1480, 1422},
    {"ART2, 16 clusters of 64 inputs", ADALINE_RULE_ART2, 64, 16, 1, 2048, 1213, 961},
    {0},
};

adaline_settings unit_job_settings(const unit_job *job) {
    adaline_settings settings = shaped_settings(
        job->rule, (uint16_t[]){job->inputs, (uint16_t)(job->lines * job->columns), 0});
    SET(GROUP) = job->columns;
    SET(RADIUS) = job->radius;
    SET(NET_SHIFT) = 0;
    SET(RATE) = 128;
    SET(RATE_SHIFT) = 2;
    return settings;
}

enum { ROWS = 16, ONE = 4096 };

/* Returns the clocks. Half of the inputs are negative, which ART takes as 0. */
static uint64_t send_rows(core_rig *rig, size_t width, bool learn) {
    random_dice dice = dice_seeded(1);
    int16_t *inputs = calloc(width, sizeof *inputs);
    uint64_t began = rig->clocks;
    for (int row = 0; row < ROWS; row++) {
        for (size_t i = 0; i < width; i++)
            inputs[i] = (int16_t)roll(&dice, -ONE, ONE);
        rig_send(rig, inputs, width, 0, learn);
    }
    free(inputs);
    return rig->clocks - began;
}

uint32_t unit_cycles(core_rig *rig, const adaline_settings *settings, bool learn) {
    if (!start(rig, settings))
        return 0;
    random_dice dice = dice_seeded(2);
    size_t count = adaline_weight_count(settings), width = adaline_row_length(settings, 0);
    int32_t *weights = calloc(count, sizeof *weights);
    for (size_t i = 0; i < count; i++)
        weights[i] = 256 * roll(&dice, -ONE, ONE);
    if (!adaline_is_art(settings))
        rig_move_weights(rig, settings, weights, true);
    free(weights);
    rig->source_stalls = rig->sink_stalls = 0;
    send_rows(rig, width, true);
    send_rows(rig, width, learn); /* so that the timed rows wait only for their like */
    uint64_t clocks = send_rows(rig, width, learn);
    rig_drain(rig);
    return (uint32_t)howmany(clocks, ROWS);
}

void check_unit_job_cycles(core_rig *rig) {
    for (const unit_job *job = unit_jobs; job->name && !strcmp(rig->model->name, "lanes8"); job++) {
        if (!job->learning) /* it has no published count */
            continue;
        adaline_settings settings = unit_job_settings(job);
        uint32_t learning = unit_cycles(rig, &settings, true);
        uint32_t inferring = unit_cycles(rig, &settings, false);
        if (!learning || learning > job->learning || inferring > job->inferring)
            RIG_FAIL(rig, "%s takes %u and %u cycles", job->name, learning, inferring);
    }
}
