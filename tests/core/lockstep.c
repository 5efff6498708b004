#include "tests/core/lockstep.h"

#include "adaline/reference.h"
#include "model/unsupervised.h"
#include "model/vector.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    core_rig *rig;
    adaline_ref *ref;
    adaline_settings settings;
    size_t outputs, sent;
    int16_t *expected_outputs, *expected_verdicts;
    uint32_t flags;
} pair;

static void write_both(pair *both, enum adaline_register address, uint32_t value) {
    rig_write(both->rig, address, value);
    adaline_ref_write(both->ref, address, value, NULL);
}

static void check_weights(pair *both) {
    size_t count = adaline_weight_count(&both->settings);
    int32_t *weights = calloc(2 * count, sizeof *weights), *expected = weights + count;
    rig_move_weights(both->rig, &both->settings, weights, false);
    adaline_ref_read_weights(both->ref, expected);
    for (size_t i = 0; i < count; i++)
        if (weights[i] != expected[i])
            RIG_FAIL(both->rig, "after %zu samples weight %zu is %d, not %d", both->sent, i,
                     weights[i], expected[i]);
    free(weights);
}

static void check_governor(pair *both) {
    int32_t variables[ADALINE_GOVERNOR_VARIABLES], expected[ADALINE_GOVERNOR_VARIABLES];
    rig_move_governor(both->rig, variables, false);
    adaline_ref_read_governor(both->ref, expected);
    for (size_t i = 0; i < ADALINE_GOVERNOR_VARIABLES; i++)
        if (variables[i] != expected[i])
            RIG_FAIL(both->rig, "after %zu samples governor variable %zu is %d, not %d", both->sent,
                     i, variables[i], expected[i]);
}

static void write_governor(pair *both, const int32_t *given) {
    int32_t variables[ADALINE_GOVERNOR_VARIABLES];
    memcpy(variables, given, sizeof variables);
    rig_move_governor(both->rig, variables, true);
    if (adaline_ref_write_governor(both->ref, variables, NULL))
        RIG_FAIL(both->rig, "the case's governor is out of range");
}

static void check_results(const pair *both) {
    core_rig *rig = both->rig;
    if (rig->beat_count != both->sent * both->outputs) {
        RIG_FAIL(rig, "%zu results came, not %zu", rig->beat_count, both->sent * both->outputs);
        return;
    }
    for (size_t i = 0; i < rig->beat_count; i++) {
        size_t sample = i / both->outputs, neuron = i % both->outputs;
        rig_beat beat = rig->beats[i];
        int16_t output = (int16_t)beat.data, verdict = (int16_t)(beat.data >> 16);
        if (output != both->expected_outputs[i])
            RIG_FAIL(rig, "sample %zu, neuron %zu gave %d, not %d", sample, neuron, output,
                     both->expected_outputs[i]);
        if (beat.last != (neuron + 1 == both->outputs))
            RIG_FAIL(rig, "sample %zu, neuron %zu has the wrong last flag", sample, neuron);
        if (beat.last && verdict != both->expected_verdicts[sample])
            RIG_FAIL(rig, "sample %zu has verdict %d, not %d", sample, verdict,
                     both->expected_verdicts[sample]);
    }
}

/* A sample with too few beats or too many, which must leave no trace but the flag. */
static void send_misframed(pair *both) {
    core_rig *rig = both->rig;
    size_t port = rig->capacity.port_lanes;
    int32_t right =
        (int32_t)((adaline_port_width(&rig->capacity, &both->settings) + port - 1) / port);
    int32_t beats = right == 1 || one_in(&rig->dice, 2) ? right + roll(&rig->dice, 1, 3)
                    : one_in(&rig->dice, 2)             ? right - 1
                                                        : roll(&rig->dice, 1, right - 1);
    while (beats-- > 0)
        rig_send_beat(rig, &(int16_t){INT16_MAX}, 1, beats == 0);
    both->flags |= 1U << ADALINE_FLAG_FRAMING;
}

/* Changes a setting that needs no restart, if the model allows the new value. */
static void retune(pair *both) {
    static const enum adaline_register live[] = {ADALINE_REG_GROUP,
                                                 ADALINE_REG_FIRST_CLASS,
                                                 ADALINE_REG_HIDDEN_ACTIVATION,
                                                 ADALINE_REG_UNIT,
                                                 ADALINE_REG_THRESHOLD,
                                                 ADALINE_REG_OUTPUT_ACTIVATION,
                                                 ADALINE_REG_NET_SHIFT,
                                                 ADALINE_REG_RATE,
                                                 ADALINE_REG_RATE_SHIFT,
                                                 ADALINE_REG_EPSILON_SHIFT,
                                                 ADALINE_REG_GUARD,
                                                 ADALINE_REG_DECAY,
                                                 ADALINE_REG_DECAY_GAP,
                                                 ADALINE_REG_BALANCE,
                                                 ADALINE_REG_SYMBOLS,
                                                 ADALINE_REG_RADIUS,
                                                 ADALINE_REG_NEIGHBOUR_SHIFT,
                                                 ADALINE_REG_NOISE_FLOOR};
    random_dice *dice = &both->rig->dice;
    enum adaline_register address = live[roll(dice, 0, sizeof live / sizeof *live - 1)];
    adaline_settings changed = both->settings;
    changed.reg[address] = (uint16_t)roll(dice, 0, changed.reg[address] + 2);
    if (adaline_check_fit(&both->rig->capacity, &changed, NULL) == ADALINE_OK) {
        both->settings = changed;
        write_both(both, address, changed.reg[address]);
    }
}

/* Unlike after a restart, the lanes now hold inputs, which must not leak into any weight. */
static void rewrite_weights(pair *both) {
    size_t count = adaline_weight_count(&both->settings);
    if (count > 64)
        return;
    int32_t weights[64];
    adaline_ref_read_weights(both->ref, weights);
    weights[roll(&both->rig->dice, 0, (int32_t)count - 1)] ^=
        adaline_is_art(&both->settings) ? 256 * ADALINE_ART_ONE : 1 << 18;
    adaline_ref_write_weights(both->ref, weights);
    rig_move_weights(both->rig, &both->settings, weights, true);
}

/* A complex filter's padding must fit 23 bits, and a map's must have a top of zero. */
static uint32_t roll_padding(pair *both) {
    int32_t most = adaline_is_unsupervised(&both->settings) ? 0xFF
                   : adaline_parts(&both->settings) == 2    ? 0x3FFFFF
                                                            : 0xFFFFFF;
    return (uint32_t)roll(&both->rig->dice, 0, most);
}

/* Something that a design may do between two samples, while the first is still in the core. */
static void interrupt(pair *both) {
    core_rig *rig = both->rig;
    unsigned setting = (unsigned)roll(&rig->dice, ADALINE_REG_FIRST_SETTING, ADALINE_REG_END - 1);
    switch (roll(&rig->dice, 0, 8)) {
    case 0:
        for (int i = 0; i < 4; i++)
            retune(both);
        break;
    case 1:
        write_both(both, ADALINE_REG_RESTART, 0);
        break;
    case 2:
        if (adaline_is_governed(&both->settings)) {
            int32_t variables[ADALINE_GOVERNOR_VARIABLES];
            check_governor(both);
            roll_governor(&rig->dice, variables);
            write_governor(both, variables);
        } else if ((adaline_rule_of(&both->settings)->targets >> ADALINE_TARGETS_DECISION & 1) &&
                   !adaline_has_classes(&both->settings) &&
                   !adaline_trailing_targets(&both->settings)) {
            both->settings.reg[ADALINE_REG_TARGETS] ^=
                ADALINE_TARGETS_VALUE ^ ADALINE_TARGETS_DECISION;
            write_both(both, ADALINE_REG_TARGETS, both->settings.reg[ADALINE_REG_TARGETS]);
        }
        break;
    case 3:
        if (rig_read(rig, setting) != both->settings.reg[setting])
            RIG_FAIL(rig, "register %u reads back wrongly", setting);
        break;
    case 4:
        rig->sink_sleeps_until = rig->clocks + (uint64_t)roll(&rig->dice, 100, 3000);
        break;
    case 5:
        write_both(both, ADALINE_REG_DECAY_COUNT,
                   (uint32_t)roll(&rig->dice, 0, both->settings.reg[ADALINE_REG_DECAY_GAP]));
        break;
    case 6:
        if (rig->model->framed && adaline_rule_of(&both->settings)->input != ADALINE_INPUT_LINE)
            send_misframed(both);
        break;
    case 7:
        rewrite_weights(both);
        break;
    default:
        if (one_in(&rig->dice, 4))
            write_both(both, ADALINE_REG_WEIGHT_FILL, roll_padding(both));
        else
            rig_drain(rig);
    }
}

static uint64_t compare(core_rig *rig, const random_case *model, bool disturbed) {
    const adaline_samples *samples = &model->samples;
    pair both = {.rig = rig,
                 .ref = adaline_ref_create(),
                 .settings = model->settings,
                 .outputs = adaline_output_count(&model->settings)};
    both.expected_outputs = calloc(samples->count * both.outputs, sizeof(int16_t));
    both.expected_verdicts = calloc(samples->count, sizeof(int16_t));
    size_t width = adaline_sample_width(&both.settings);

    rig_write(rig, ADALINE_REG_FLAGS, 0);
    rig_configure(rig, &both.settings);
    if (adaline_parts(&both.settings) == 2 || adaline_is_unsupervised(&both.settings))
        rig_write(rig, ADALINE_REG_WEIGHT_FILL, ADALINE_WEIGHT_ZERO);
    rig_move_weights(rig, &both.settings, model->weights, true);
    adaline_ref_configure(both.ref, &both.settings, NULL);
    adaline_ref_write_weights(both.ref, model->weights);
    if (model->has_governor)
        write_governor(&both, model->governor);
    uint32_t earlier_saturations = rig_read(rig, ADALINE_REG_SATURATIONS);
    uint32_t earlier_updates = rig_read(rig, ADALINE_REG_UPDATES);
    rig->beat_count = 0;
    rig->source_stalls = one_in(&rig->dice, 2) ? 0 : roll(&rig->dice, 1, 70);
    rig->sink_stalls = one_in(&rig->dice, 2) ? 0 : roll(&rig->dice, 1, 90);

    const uint64_t first_clock = rig->clocks;
    for (bool learn = true; both.sent < samples->count && !rig_failed(rig); both.sent++) {
        if (disturbed && one_in(&rig->dice, (int32_t)samples->count / 2 + 2))
            interrupt(&both);
        learn ^= disturbed && one_in(&rig->dice, learn ? 8 : 3);
        const int16_t *inputs = samples->inputs + both.sent * width;
        int16_t target = samples->targets[both.sent];
        rig_send(rig, inputs, width, target, learn);
        both.expected_verdicts[both.sent] = adaline_ref_step(
            both.ref, inputs, target, learn, both.expected_outputs + both.sent * both.outputs);
    }

    uint32_t saturations = rig_read(rig, ADALINE_REG_SATURATIONS) - earlier_saturations;
    rig_drain(rig);
    rig->sample_clocks = rig->clocks - first_clock;
    check_results(&both);
    if (adaline_is_governed(&both.settings))
        check_governor(&both);
    check_weights(&both);
    if (saturations != adaline_ref_saturations(both.ref))
        RIG_FAIL(rig, "%u saturations, not %ju", saturations,
                 (uintmax_t)adaline_ref_saturations(both.ref));
    uint64_t updates = adaline_ref_updates(both.ref);
    uint32_t counted = rig_read(rig, ADALINE_REG_UPDATES) - earlier_updates;
    if (counted != (rig->capacity.features >> ADALINE_FEATURE_UPDATES & 1 ? updates : 0))
        RIG_FAIL(rig, "%u updates, not %ju", counted, (uintmax_t)updates);
    uint32_t flags = rig_read(rig, ADALINE_REG_FLAGS);
    if (flags != both.flags)
        RIG_FAIL(rig, "the flags are %u, not %u", flags, both.flags);

    adaline_ref_destroy(both.ref);
    free(both.expected_outputs);
    free(both.expected_verdicts);
    return updates;
}

uint64_t lockstep(core_rig *rig, const random_case *model) {
    return compare(rig, model, true);
}

uint64_t lockstep_learning(core_rig *rig, const random_case *model) {
    return compare(rig, model, false);
}

uint64_t lockstep_seed(core_rig *rig, uint32_t seed, size_t clocks) {
    if (rig_failed(rig))
        return 0;
    rig->dice = dice_seeded(seed);
    random_case model = random_case_create(&rig->dice, &rig->capacity, clocks);
    uint64_t updates = lockstep(rig, &model);
    if (rig_failed(rig)) {
        adaline_error cause = rig->fault;
        const uint16_t *reg = model.settings.reg;
        adaline_fail(&rig->fault, 0,
                     "seed %u, %s with %u inputs, %u layers, targets %u and decay %u: %s", seed,
                     adaline_rule_of(&model.settings)->name, reg[ADALINE_REG_INPUTS],
                     reg[ADALINE_REG_LAYERS], reg[ADALINE_REG_TARGETS], reg[ADALINE_REG_DECAY],
                     cause.message);
    }

    /* Sometimes leave by a reset in the middle of things, as a killed host does. */
    if (one_in(&rig->dice, 3)) {
        size_t width = adaline_sample_width(&model.settings);
        rig_send(rig, model.samples.inputs, width, 0, true);
        rig_send(rig, model.samples.inputs, (size_t)roll(&rig->dice, 0, (int32_t)width), 0, true);
        for (int32_t wait = roll(&rig->dice, 0, 40); wait > 0; wait--)
            rig_clock(rig);
        rig_reset(rig);
        rig_drain(rig);
        if (rig->beat_count || rig_read(rig, ADALINE_REG_SATURATIONS) ||
            rig_read(rig, ADALINE_REG_CYCLES) || rig_read(rig, ADALINE_REG_UPDATES) ||
            rig_read(rig, ADALINE_REG_FLAGS))
            RIG_FAIL(rig, "a result or a count survived the reset");
    }
    random_case_destroy(&model);
    return updates;
}
