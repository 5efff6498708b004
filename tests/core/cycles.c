#include "tests/core/cycles.h"

#include "model/governor.h"
#include "model/vector.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { FEW = 4, MORE = 8, NO_CLASS = 4095 };

typedef struct {
    uint64_t clocks;
    uint32_t counted;
} duration;

static duration time_samples(core_rig *rig, size_t width, int16_t target, int count, bool learn) {
    int16_t *inputs = calloc(width, sizeof *inputs);
    uint32_t counted = rig_read(rig, ADALINE_REG_CYCLES);
    uint64_t began = rig->clocks;
    for (int i = 0; i < count; i++)
        rig_send(rig, inputs, width, target, learn);
    rig_drain(rig);
    free(inputs);
    uint64_t clocks = rig->clocks - began;
    return (duration){clocks, rig_read(rig, ADALINE_REG_CYCLES) - counted};
}

uint32_t running_cycles(core_rig *rig, size_t width, int16_t target, bool learn) {
    rig->source_stalls = rig->sink_stalls = 0;
    duration few = time_samples(rig, width, target, FEW, learn);
    duration more = time_samples(rig, width, target, FEW + MORE, learn);
    uint64_t clocks = more.clocks - few.clocks;
    if (more.counted - few.counted != clocks)
        RIG_FAIL(rig, "CYCLES counted %u of %ju clocks", more.counted - few.counted,
                 (uintmax_t)clocks);
    return (uint32_t)((clocks + MORE - 1) / MORE);
}

static uint32_t steady_cycles(core_rig *rig, const adaline_settings *settings, int16_t target,
                              bool learn) {
    adaline_error misfit;
    if (adaline_check_fit(&rig->capacity, settings, &misfit))
        RIG_FAIL(rig, "%s", misfit.message);
    rig_configure(rig, settings);
    rig_write(rig, ADALINE_REG_WEIGHT_FILL, 1U << 16);
    return running_cycles(rig, adaline_sample_width(settings), target, learn);
}

/* With no input and no bias every net is 0, and stays so, since no weight can move. */
static adaline_settings never_learning(const adaline_settings *settings) {
    adaline_settings stuck = *settings;
    stuck.reg[ADALINE_REG_BIAS] = 0;
    stuck.reg[ADALINE_REG_RATE] = 128;
    stuck.reg[ADALINE_REG_RATE_SHIFT] = 16;
    return stuck;
}

typedef struct {
    uint32_t mean, most;
} governed_time;

/* The averages' shifts lengthen with age, and a settled row has more to do, so a fresh governor
 * would look a tenth faster than it is for the rest of its life. */
static void age_governor(core_rig *rig) {
    int32_t variables[ADALINE_GOVERNOR_VARIABLES];
    rig_move_governor(rig, variables, false);
    variables[ADALINE_GOVERNOR_AGE] = ADALINE_OLDEST;
    variables[ADALINE_GOVERNOR_CAUTION] = 15 << 23;
    variables[ADALINE_GOVERNOR_UNREST] = -1;
    variables[ADALINE_GOVERNOR_SPREAD] = variables[ADALINE_GOVERNOR_ROUGHNESS] = 1 << 26;
    rig_move_governor(rig, variables, true);
}

/* Two reviews' worth of samples. The signals are unrelated, so both rows take every step. */
static governed_time governed_cycles(core_rig *rig, const adaline_settings *settings, bool learn) {
    enum { SAMPLES = 256 };
    rig->source_stalls = rig->sink_stalls = 0;
    rig_configure(rig, settings);
    rig_write(rig, ADALINE_REG_WEIGHT_FILL, ADALINE_WEIGHT_ZERO);
    age_governor(rig);
    rig->dice = dice_seeded(0);
    uint64_t total = 0, most = 0;
    for (int i = -1; i <= SAMPLES; i++) {
        uint64_t began = rig->clocks;
        int16_t input = (int16_t)roll(&rig->dice, -16384, 16383);
        rig_send(rig, &input, 1, (int16_t)roll(&rig->dice, -16384, 16383), learn);
        /* Each beat waits for the sample before it. */
        total += i > 0 ? rig->clocks - began : 0;
        most = MAX(most, i > 0 ? rig->clocks - began : 0);
    }
    rig_drain(rig);
    return (governed_time){(uint32_t)howmany(total, SAMPLES), (uint32_t)most};
}

void check_governed_cycles(core_rig *rig) {
    if (strcmp(rig->model->name, "lanes8") != 0)
        return;
    adaline_settings settings = shaped_settings(ADALINE_RULE_GOVERNED, (uint16_t[]){1024, 2, 0});
    governed_time time = governed_cycles(rig, &settings, true);
    uint32_t inferring = governed_cycles(rig, &settings, false).mean;
    if (time.mean > 930 || time.most > 1332 || inferring > 584)
        RIG_FAIL(rig, "a sample takes %u cycles, at most %u, and %u without learning", time.mean,
                 time.most, inferring);
}

/* A net of 0 is wrong for every row but the sample's own, so the class is one that no row has. A
 * rule that competes would learn nothing from that. */
uint32_t cycles_a_sample(core_rig *rig, const adaline_settings *settings, bool learn) {
    if (adaline_is_governed(settings))
        return governed_cycles(rig, settings, learn).mean;
    adaline_settings stuck = never_learning(settings);
    bool competes = adaline_rule_has_pass(adaline_rule_of(settings), ADALINE_PASS_COMPETE);
    return steady_cycles(rig, &stuck, competes ? 0 : NO_CLASS, learn);
}

void check_skipped_cycles(core_rig *rig) {
    static const struct {
        const char *model;
        enum adaline_rule rule;
        uint16_t sizes[3], rate, decay;
        uint32_t cycles;
    } jobs[] = {
        {"lanes8", ADALINE_RULE_ADALINE, {199, 10}, 0, 0, 282},
        {"lanes8", ADALINE_RULE_ADALINE, {199, 10}, 0, 1, 784},
        {"lanes8", ADALINE_RULE_RIVAL, {64, 10}, 128, 0, 106},
        {"lanes8", ADALINE_RULE_LMS, {1024, 1}, 0, 0, 151},
        {"lanes3", ADALINE_RULE_RIVAL, {20, 4}, 128, 0, 43},
        {"deep132", ADALINE_RULE_RIVAL, {784, 10}, 128, 0, 84},
    };
    for (size_t i = 0; i < sizeof jobs / sizeof *jobs; i++) {
        if (strcmp(jobs[i].model, rig->model->name) != 0 ||
            !(rig->capacity.rules >> jobs[i].rule & 1))
            continue;
        adaline_settings settings = shaped_settings(jobs[i].rule, jobs[i].sizes);
        settings = never_learning(&settings);
        settings.reg[ADALINE_REG_RATE] = jobs[i].rate;
        settings.reg[ADALINE_REG_DECAY] = jobs[i].decay;
        uint32_t cycles = steady_cycles(rig, &settings, NO_CLASS, true);
        if (cycles > jobs[i].cycles)
            RIG_FAIL(rig, "job %zu takes %u cycles with no step", i, cycles);
    }
}

void check_job_cycles(core_rig *rig) {
    static const struct {
        const char *model;
        enum adaline_rule rule;
        uint16_t sizes[4];
        uint32_t learning, inferring;
    } jobs[] = {
        {"lanes8", ADALINE_RULE_ADALINE, {199, 10}, 512, 251},
        {"lanes8", ADALINE_RULE_PERCEPTRON, {64, 10}, 192, 91},
        {"lanes8", ADALINE_RULE_MADALINE, {64, 20}, 382, 181},
        {"lanes8", ADALINE_RULE_BACKPROP, {64, 24, 10}, 670, 295},
        {"lanes8", ADALINE_RULE_RIVAL, {64, 10}, 146, 91},
        {"lanes8", ADALINE_RULE_LMS, {32, 1}, 31, 26},
        {"lanes8", ADALINE_RULE_NLMS, {1024, 1}, 279, 150},
        {"lanes3", ADALINE_RULE_BACKPROP, {20, 8, 4}, 218, 105},
        {"deep24", ADALINE_RULE_ADALINE, {784, 10}, 662, 331},
        {"deep24", ADALINE_RULE_NLMS, {4096, 1}, 370, 198},
        {"deep132", ADALINE_RULE_NLMS, {4096, 1}, 116, 82},
        {"deep132", ADALINE_RULE_ADALINE, {784, 10}, 122, 69},
        {"deep132", ADALINE_RULE_BACKPROP, {784, 32, 10}, 544, 266},
    };
    for (size_t i = 0; i < sizeof jobs / sizeof *jobs; i++) {
        if (strcmp(jobs[i].model, rig->model->name) != 0 ||
            !(rig->capacity.rules >> jobs[i].rule & 1))
            continue;
        adaline_settings settings = shaped_settings(jobs[i].rule, jobs[i].sizes);
        uint32_t learning = cycles_a_sample(rig, &settings, true);
        uint32_t inferring = cycles_a_sample(rig, &settings, false);
        if (learning > jobs[i].learning || inferring > jobs[i].inferring)
            RIG_FAIL(rig, "job %zu takes %u and %u cycles", i, learning, inferring);
    }
}

void check_vector_cycles(core_rig *rig) {
    static const struct {
        const char *model;
        enum adaline_rule rule;
        uint16_t inputs, parts, taps, second_taps;
        uint32_t learning, inferring;
    } jobs[] = {
        {"lanes8", ADALINE_RULE_VECTOR_LMS, 1, 2, 16, 0, 121, 87},
        {"lanes8", ADALINE_RULE_VECTOR_NLMS, 3, 1, 128, 0, 323, 265},
        {"lanes8", ADALINE_RULE_FILTERED_X, 1, 1, 256, 128, 222, 180},
        {"deep24", ADALINE_RULE_VECTOR_LMS, 1, 2, 16, 0, 120, 87},
    };
    for (size_t i = 0; i < sizeof jobs / sizeof *jobs; i++) {
        if (strcmp(jobs[i].model, rig->model->name) != 0 ||
            !(rig->capacity.rules >> jobs[i].rule & 1))
            continue;
        adaline_settings settings = vector_settings(jobs[i].rule, jobs[i].inputs, jobs[i].parts,
                                                    jobs[i].taps, jobs[i].second_taps);
        uint32_t learning = cycles_a_sample(rig, &settings, true);
        uint32_t inferring = cycles_a_sample(rig, &settings, false);
        if (learning > jobs[i].learning || inferring > jobs[i].inferring)
            RIG_FAIL(rig, "job %zu takes %u and %u cycles", i, learning, inferring);
    }
}

/* The formula in docs/resources.md. */
static uint32_t filter_cycles(uint32_t lanes, uint32_t deep, uint32_t taps, bool normalised) {
    uint32_t words = howmany(taps, lanes), levels = 0;
    while (1U << levels < lanes)
        levels++;
    return words + MAX(words, normalised ? 53 : 0) + 20 + levels + 3 * deep +
           (words < 4 + 2 * deep ? 3 + 2 * deep : 0);
}

static void check_filter_length(core_rig *rig, uint32_t taps) {
    uint32_t deep = strncmp(rig->model->name, "deep", 4) == 0;
    for (enum adaline_rule rule = ADALINE_RULE_LMS; rule <= ADALINE_RULE_NLMS; rule++) {
        adaline_settings settings = shaped_settings(rule, (uint16_t[]){(uint16_t)taps, 1, 0});
        if (adaline_check_fit(&rig->capacity, &settings, NULL) != ADALINE_OK)
            continue;
        uint32_t cycles = cycles_a_sample(rig, &settings, true);
        uint32_t wanted = filter_cycles(rig->capacity.lanes, deep, taps, rule == ADALINE_RULE_NLMS);
        if (cycles != wanted)
            RIG_FAIL(rig, "%u taps take %u cycles, not %u", taps, cycles, wanted);
    }
}

void check_filter_cycles(core_rig *rig) {
    static const uint16_t lengths[] = {1,  2,  3,   9,   17,  25,  32,   51,
                                       53, 54, 121, 159, 256, 425, 1024, 4096};
    for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++)
        check_filter_length(rig, lengths[i]);
    /* The last word's address is a single bit, and must not pass for that of a short row. */
    for (uint32_t words = 4; words < rig->capacity.input_words; words *= 2)
        check_filter_length(rig, words * rig->capacity.lanes + 1);
}

void check_bus_cycles(core_rig *rig) {
    enum { REQUEST = 20, OVERLAP = 15 };
    uint64_t start = rig->clocks;
    rig_write(rig, ADALINE_REG_RESTART, 0);
    uint64_t restarted = rig->clocks;
    rig_read(rig, ADALINE_REG_VERSION);
    uint64_t request = restarted - start, wait = rig->clocks - restarted - request;
    /* A restart wipes both banks of the input RAM, and begins before its own request ends. */
    if (request != REQUEST || wait != 2 * rig->capacity.input_words - OVERLAP)
        RIG_FAIL(rig, "a request takes %ju cycles, and %ju more after a restart",
                 (uintmax_t)request, (uintmax_t)wait);
}

size_t updates_a_sample(const adaline_settings *settings) {
    size_t last = settings->reg[ADALINE_REG_LAYERS] - 1U, spared = 0;
    if (adaline_rule_of(settings)->error == ADALINE_ERROR_RIVAL)
        spared = (adaline_output_count(settings) - 2) * adaline_row_length(settings, last);
    if (adaline_rule_of(settings)->error == ADALINE_ERROR_MEASURED)
        spared = adaline_row_length(settings, last);
    return adaline_parts(settings) * adaline_weight_count(settings) - spared;
}

size_t multiplications_a_sample(const adaline_settings *settings, bool learn) {
    size_t count = adaline_parts(settings) * adaline_weight_count(settings) +
                   (learn ? updates_a_sample(settings) : 0);
    for (size_t layer = 1;
         learn && !adaline_is_filter(settings) && layer < settings->reg[ADALINE_REG_LAYERS];
         layer++)
        count +=
            adaline_layer_neurons(settings, layer) * adaline_layer_neurons(settings, layer - 1);
    return count;
}
