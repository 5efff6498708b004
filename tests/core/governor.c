#include "tests/core/governor.h"

#include "model/governor.h"
#include "tests/core/lockstep.h"

#include <stdlib.h>
#include <string.h>

#define G(name) ADALINE_GOVERNOR_##name
enum { QUIET = 1 << 18, USUAL = 1 << 24, LOUD = 1 << 29, CAUTION = 1 << 26, DOUBT = 1 << 21 };
enum { MILD = 2, FULL = ADALINE_FULL_EMPHASIS };

static bool has_governor(const core_rig *rig) {
    return rig->capacity.rules >> ADALINE_RULE_GOVERNED & 1;
}

/* White noise, a target of twice that, and rows that start apart. */
static random_case echo_case(core_rig *rig, uint32_t taps, size_t count) {
    random_case made = {
        .settings = shaped_settings(ADALINE_RULE_GOVERNED, (uint16_t[]){(uint16_t)taps, 2, 0}),
        .weights = calloc(2 * (size_t)taps, sizeof(int32_t))};
    made.settings.reg[ADALINE_REG_NET_SHIFT] = 13;
    for (size_t i = 0; i < 2 * (size_t)taps; i++)
        made.weights[i] = roll(&rig->dice, -4096, 4096);
    int16_t *inputs = calloc(count, sizeof *inputs), *targets = calloc(count, sizeof *targets);
    for (size_t i = 0; i < count; i++) {
        inputs[i] = (int16_t)roll(&rig->dice, -2000, 2000);
        targets[i] = (int16_t)(2 * inputs[i]);
    }
    made.samples = (adaline_samples){inputs, targets, count};
    return made;
}

static int32_t run_for(core_rig *rig, random_case *made, enum adaline_governor variable) {
    int32_t variables[ADALINE_GOVERNOR_VARIABLES];
    lockstep_learning(rig, made);
    rig_move_governor(rig, variables, false);
    random_case_destroy(made);
    return variables[variable];
}

typedef struct {
    const char *name;
    size_t samples;
    struct {
        enum adaline_governor variable;
        int32_t value;
    } given[4], wanted; /* the age, which is variable 0, ends the list */
    int32_t weight;     /* of every tap, if not 0 */
} event;

/* clang-format off */
static const event events[] = {
    {"a lead", 2, {{G(STEADY_LEVEL), LOUD}, {G(STREAK), -3}}, {G(STREAK), 1}, 0},
    {"half a lead", 2, {{G(BOLD_LEVEL), 4 * USUAL / 7}}, {G(STREAK), 0}, 0},
    {"half a lead on trial", 2, {{G(BOLD_LEVEL), 4 * USUAL / 7}, {G(STREAK), 2}}, {G(STREAK), 3}, 0},
    {"a slight lead over taps that do harm", 1, {{G(STEADY_LEVEL), 20 * USUAL}, {G(BOLD_LEVEL), 19 * USUAL}, {G(WHITE_LEVEL), 17 * USUAL}}, {G(STREAK), 1}, 0},
    {"the same over taps that hardly do", 1, {{G(STEADY_LEVEL), 20 * USUAL}, {G(BOLD_LEVEL), 19 * USUAL}, {G(WHITE_LEVEL), 18 * USUAL}}, {G(STREAK), 0}, 0},
    {"harm with no lead", 1, {{G(STEADY_LEVEL), 20 * USUAL}, {G(BOLD_LEVEL), 21 * USUAL}, {G(WHITE_LEVEL), 17 * USUAL}}, {G(STREAK), 0}, 0},
    {"a failed trial", 2, {{G(STREAK), 4}}, {G(STREAK), 0}, 0},
    {"a copy to the steady row", 1, {{G(STEADY_LEVEL), LOUD}, {G(BOLD_LEVEL), 4 * USUAL}, {G(STREAK), 4}}, {G(CAUTION), 0}, 0},
    {"a copy that earns caution", 2, {{G(BOLD_LEVEL), 0}, {G(STREAK), 4}}, {G(STREAK), 0}, 0},
    {"a longer trial", 2, {{G(BOLD_LEVEL), 0}, {G(WHITE_LEVEL), LOUD}, {G(STREAK), 11}, {G(CAUTION), 2 * CAUTION}}, {G(STREAK), 12}, 0},
    {"the longer trial's end", 2, {{G(BOLD_LEVEL), 0}, {G(WHITE_LEVEL), LOUD}, {G(STREAK), 12}, {G(CAUTION), 2 * CAUTION}}, {G(STREAK), 0}, 0},
    {"no longer trial with little caution", 2, {{G(BOLD_LEVEL), 0}, {G(WHITE_LEVEL), LOUD}, {G(STREAK), 4}, {G(CAUTION), CAUTION / 2}}, {G(STREAK), 0}, 0},
    {"a longer trial under a loud voice", 1, {{G(STEADY_LEVEL), 4 * USUAL}, {G(RESIDUE_LEVEL), 5 * USUAL}, {G(STREAK), 4}, {G(CAUTION), 2 * CAUTION}}, {G(STREAK), 5}, 0},
    {"none under a softer voice", 1, {{G(STEADY_LEVEL), 4 * USUAL}, {G(RESIDUE_LEVEL), 3 * USUAL}, {G(STREAK), 4}, {G(CAUTION), 2 * CAUTION}}, {G(STREAK), 0}, 0},
    {"a noise's new path", 1, {{G(UNREST), -1}, {G(STEADY_LEVEL), 20 * USUAL}, {G(BOLD_LEVEL), 19 * USUAL}, {G(WHITE_LEVEL), 17 * USUAL}}, {G(STREAK), 1}, 0},
    {"its trial, in which the bold row learns", 1, {{G(UNREST), -1}, {G(STREAK), 2}, {G(STEADY_LEVEL), LOUD}}, {G(STREAK), 3}, 0},
    {"a trial of a noise's harmless taps", 1, {{G(UNREST), -1}, {G(STREAK), 2}, {G(WHITE_LEVEL), LOUD}}, {G(STREAK), 0}, 0},
    {"a noise that is being learned", 8, {{G(UNREST), -1}, {G(PHASE), 120}, {G(CAUTION), 0}, {G(SPREAD), 0}}, {G(UNREST), ADALINE_MOST_UNREST}, 0},
    {"a noise that is nearly learned", 8, {{G(UNREST), -1}, {G(PHASE), 120}, {G(SPREAD), 0}}, {G(UNREST), ADALINE_MOST_UNREST}, 0},
    {"trailing", 2, {{G(BOLD_LEVEL), LOUD}, {G(STREAK), 3}}, {G(STREAK), -1}, 0},
    {"a copy to the bold row", 2, {{G(BOLD_LEVEL), LOUD}, {G(STREAK), -4}}, {G(STREAK), 0}, 0},
    {"doubt at no caution", 1, {{G(STEADY_LEVEL), LOUD}, {G(CAUTION), 1}}, {G(CAUTION), 0}, 0},
    {"the most caution", 8, {{G(CAUTION), ADALINE_MOST_CAUTION}}, {G(CAUTION), ADALINE_MOST_CAUTION}, 0},
    {"a steady row that lags", 8, {{G(CAUTION), 2 * CAUTION}, {G(WHITE_LEVEL), 2 * LOUD}, {G(BOLD_LEVEL), 3 * USUAL / 4}}, {G(STREAK), 0}, 0},
    {"small steps on a smooth input", 8, {{G(CAUTION), 3 * CAUTION - 1}, {G(WHITE_LEVEL), LOUD}, {G(BOLD_LEVEL), 3 * USUAL / 2}}, {G(STREAK), 0}, 0},
    {"small steps on a rough input", 8, {{G(CAUTION), 3 * CAUTION - 1}, {G(WHITE_LEVEL), LOUD}, {G(ROUGHNESS), 2 * USUAL}}, {G(EMPHASIS), 0}, 0},
    {"an emphasis that is too strong", 8, {{G(ROUGHNESS), 3 * USUAL / 4}, {G(STEADY_LEVEL), LOUD}}, {G(STREAK), 1}, 0},
    {"the same, unsettled", 8, {{G(ROUGHNESS), 3 * USUAL / 4}, {G(STEADY_LEVEL), LOUD}, {G(CAUTION), CAUTION / 2}}, {G(STREAK), 1}, 0},
    {"the same, settled", 8, {{G(ROUGHNESS), 3 * USUAL / 4}, {G(STEADY_LEVEL), LOUD}, {G(CAUTION), 2 * CAUTION}}, {G(STREAK), 1}, 0},
    {"short taps that do a little harm", 2, {{G(WHITE_LEVEL), 2 * LOUD / 3}, {G(STEADY_LEVEL), LOUD - QUIET}, {G(BOLD_LEVEL), 3 * (LOUD / 2)}}, {G(FADE), ADALINE_FULL_FADE}, 0},
    {"taps that do harm", 2, {{G(WHITE_LEVEL), 3 * (LOUD / 5)}, {G(STEADY_LEVEL), LOUD}, {G(BOLD_LEVEL), 3 * (LOUD / 2)}}, {G(FADE), 30}, 0},
    {"harm that a vowel could explain", 2, {{G(WHITE_LEVEL), 3 * (LOUD / 5)}, {G(STEADY_LEVEL), LOUD}, {G(BOLD_LEVEL), 3 * (LOUD / 2)}, {G(CAUTION), 2 * CAUTION}}, {G(FADE), ADALINE_FULL_FADE}, 0},
    {"more harm than that", 2, {{G(WHITE_LEVEL), LOUD / 2 - USUAL}, {G(STEADY_LEVEL), LOUD}, {G(BOLD_LEVEL), 3 * (LOUD / 2)}, {G(CAUTION), 2 * CAUTION}}, {G(FADE), 30}, 0},
    {"a lead over settled taps, under a voice", 1, {{G(STEADY_LEVEL), LOUD}, {G(RESIDUE_LEVEL), LOUD}, {G(CAUTION), 3 * CAUTION}}, {G(CAUTION), 3 * CAUTION}, 0},
    {"a lead over a noise's taps, under a voice", 1, {{G(STEADY_LEVEL), LOUD}, {G(RESIDUE_LEVEL), 2 * LOUD}, {G(UNREST), -1}, {G(CAUTION), CAUTION}}, {G(STREAK), 1}, 0},
    {"a lead with no voice", 1, {{G(WHITE_LEVEL), LOUD}, {G(RESIDUE_LEVEL), LOUD / 4}, {G(BOLD_LEVEL), 0}, {G(CAUTION), 3 * CAUTION}}, {G(CAUTION), 3 * CAUTION - DOUBT}, 0},
    {"a very smooth input", 8, {{G(ROUGHNESS), USUAL / 16}, {G(WHITE_LEVEL), LOUD}, {G(CAUTION), 2 * CAUTION}}, {G(EMPHASIS), FULL}, 0},
    {"the same, under a voice", 8, {{G(ROUGHNESS), USUAL / 16}, {G(RESIDUE_LEVEL), USUAL}, {G(CAUTION), 2 * CAUTION}}, {G(EMPHASIS), FULL}, 0},
    {"a weight that clamps", 8, {{G(PHASE), 0}, {G(CAUTION), 0}, {G(SHIFT), 15}}, {G(CLAMPED), 1}, WEIGHT_MAX},
    {"widening", 3, {{G(CLAMPED), 1}}, {G(SHIFT), 12}, WEIGHT_MIN},
    {"the widest range", 3, {{G(CLAMPED), 1}, {G(SHIFT), 8}}, {G(SHIFT), 8}, 0},
    {"a rough input", 3, {{G(ROUGHNESS), 2 * USUAL}}, {G(EMPHASIS), 0}, 0},
    {"a nearly rough input", 3, {{G(ROUGHNESS), USUAL}}, {G(EMPHASIS), FULL}, 0},
    {"a nearly smooth input", 3, {{G(ROUGHNESS), USUAL}, {G(EMPHASIS), 0}}, {G(EMPHASIS), 0}, 0},
    {"a smooth input", 3, {{G(EMPHASIS), 0}}, {G(EMPHASIS), FULL}, 0},
    {"a rather rough input", 1, {{G(ROUGHNESS), 5 * USUAL / 8}, {G(CAUTION), CAUTION / 2}}, {G(EMPHASIS), MILD}, 0},
    {"the same, once much is learned", 1, {{G(ROUGHNESS), 5 * USUAL / 8}}, {G(EMPHASIS), FULL}, 0},
    {"the same, from no emphasis", 1, {{G(ROUGHNESS), 5 * USUAL / 8}, {G(EMPHASIS), 0}}, {G(EMPHASIS), MILD}, 0},
    {"a mild emphasis on a smooth input", 1, {{G(EMPHASIS), MILD}, {G(CAUTION), CAUTION / 2}}, {G(EMPHASIS), FULL}, 0},
    {"a level input", 3, {{G(ROUGHNESS), USUAL / 128}}, {G(EMPHASIS), 0}, 0},
    {"a pause", 3, {{G(ROUGHNESS), 2 * USUAL}, {G(PEAK_SPREAD), LOUD}}, {G(EMPHASIS), FULL}, 0},
    {"an input that swings", 1, {{G(LAST_INPUT), -LOUD / 2}}, {G(OVERFLOWS), 63}, 0},
    {"an estimate that swings", 1, {{G(ESTIMATE), -LOUD / 2}, {G(EMPHASIS), 0}}, {G(OVERFLOWS), 63}, 0},
    {"a few overflows", 1, {{G(OVERFLOWS), 257}}, {G(EMPHASIS), FULL}, 0},
    {"many overflows", 1, {{G(OVERFLOWS), 258}}, {G(EMPHASIS), 0}, 0},
    {"an old overflow", 1, {{G(OVERFLOWS), 2}, {G(EMPHASIS), 0}}, {G(EMPHASIS), 0}, 0},
    {"an offset that stays", 1, {{G(INPUT_OFFSET), -USUAL / 2}}, {G(INPUT_OFFSET), -USUAL / 2}, 0},
    {"an offset that has moved", 1, {{G(INPUT_OFFSET), -USUAL}}, {G(AGE), 0}, 0},
    {"a loud residue", 36, {{G(TARGET_LEVEL), -LOUD}}, {G(FADE), 0}, 0},
    {"the same, settled", 36, {{G(TARGET_LEVEL), -LOUD}, {G(CAUTION), 3 * CAUTION}, {G(PHASE), 0}}, {G(FADE), 0}, 0},
    {"a loud error", 5, {{G(STEADY_LEVEL), LOUD}}, {G(FADE), 27}, 0},
    {"fading in", 5, {{G(FADE), 29}}, {G(FADE), ADALINE_FULL_FADE}, 0},
};
/* clang-format on */

/* Long settled, with a review after the next sample. */
static const int32_t settled[ADALINE_GOVERNOR_VARIABLES] = {
    [G(AGE)] = ADALINE_OLDEST,
    [G(SPREAD)] = USUAL,
    [G(ROUGHNESS)] = USUAL / 4,
    [G(STEADY_LEVEL)] = USUAL,
    [G(BOLD_LEVEL)] = USUAL,
    [G(WHITE_LEVEL)] = USUAL,
    [G(TARGET_LEVEL)] = USUAL,
    [G(FADE)] = ADALINE_FULL_FADE,
    [G(CAUTION)] = CAUTION,
    [G(PHASE)] = ADALINE_REVIEW_PERIOD - 1,
    [G(SHIFT)] = 13,
    [G(EMPHASIS)] = FULL,
    [G(UNREST)] = ADALINE_MOST_UNREST,
};

static random_case settled_case(core_rig *rig, size_t samples) {
    random_case made =
        echo_case(rig, (uint32_t)roll(&rig->dice, 1, 3 * (int32_t)rig->capacity.lanes), samples);
    made.has_governor = true;
    memcpy(made.governor, settled, sizeof settled);
    return made;
}

/* A row that lags loses caution only down to what is ample. With an emphasis, this residue is no
 * more than rounding. */
static void check_ample_caution(core_rig *rig) {
    static const struct {
        int32_t emphasis, unrest, ample;
    } cases[] = {{0, 0, 12}, {0, -1, 16}, {FULL, 0, 18}, {FULL, -1, 18}};
    for (size_t i = 0; i < 2 * sizeof cases / sizeof *cases; i++) {
        const bool above = i % 2;
        const int32_t caution = (cases[i / 2].ample << 23) + above;
        random_case made = settled_case(rig, 1);
        *(int16_t *)made.samples.inputs = INT16_MAX / 2;
        *(int16_t *)made.samples.targets = 0;
        memset(made.weights, 0, adaline_weight_count(&made.settings) * sizeof *made.weights);
        made.governor[G(PHASE)] = 0;
        made.governor[G(BOLD_LEVEL)] = made.governor[G(STEADY_LEVEL)] / 2;
        made.governor[G(CAUTION)] = caution;
        made.governor[G(EMPHASIS)] = cases[i / 2].emphasis;
        made.governor[G(UNREST)] = cases[i / 2].unrest;
        if ((run_for(rig, &made, G(CAUTION)) < caution) != above)
            RIG_FAIL(rig, "a caution of %d %s in case %zu", caution, above ? "held" : "fell", i);
    }
}

/* The line is one sample, and its usual level is 1,024. */
static void check_unrest(core_rig *rig) {
    static const struct {
        int16_t input;
        int32_t before, after;
    } cases[] = {{240, -1, ADALINE_MOST_UNREST},
                 {280, 9, 8},
                 {1024, 0, -1},
                 {4000, -1, -1},
                 {4400, 9, ADALINE_MOST_UNREST}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        random_case made = echo_case(rig, 1, 1);
        made.has_governor = true;
        memcpy(made.governor, settled, sizeof settled);
        *(int16_t *)made.samples.inputs = cases[i].input;
        made.governor[G(UNREST)] = cases[i].before;
        made.governor[G(CAUTION)] = 0; /* so that it grows as fast as it can */
        int32_t unrest = run_for(rig, &made, G(UNREST));
        if (unrest != cases[i].after)
            RIG_FAIL(rig, "an input of %d left an unrest of %d", cases[i].input, unrest);
    }
}

void check_governor_events(core_rig *rig) {
    if (!has_governor(rig))
        return;
    check_ample_caution(rig);
    check_unrest(rig);
    for (const event *e = events; e < events + sizeof events / sizeof *events; e++) {
        random_case made = settled_case(rig, e->samples);
        for (size_t i = 0; i < 4 && e->given[i].variable; i++)
            made.governor[e->given[i].variable] = e->given[i].value;
        for (size_t i = 0; e->weight && i < adaline_weight_count(&made.settings); i++)
            made.weights[i] = e->weight;
        int32_t got = run_for(rig, &made, e->wanted.variable);
        if (got != e->wanted.value)
            RIG_FAIL(rig, "%s left %d, not %d", e->name, got, e->wanted.value);
    }

    /* Errors no larger than rounding need a target that is as quiet. */
    random_case quiet = settled_case(rig, 8);
    memset((int16_t *)quiet.samples.targets, 0, quiet.samples.count * sizeof(int16_t));
    memset(quiet.weights, 0, adaline_weight_count(&quiet.settings) * sizeof *quiet.weights);
    quiet.governor[G(STEADY_LEVEL)] = 0;
    quiet.governor[G(ESTIMATE)] = quiet.governor[G(RESIDUE_LEVEL)] = LOUD / 4;
    run_for(rig, &quiet, G(AGE));

    /* The smoother the input, the larger a mean must be to count as an offset. */
    static const struct {
        int32_t roughness, mean;
        bool taken;
    } means[] = {
        {USUAL, -USUAL / 8, true},    {USUAL, -USUAL / 16, false}, {USUAL / 4, USUAL / 4, false},
        {USUAL / 4, USUAL / 2, true}, {0, USUAL, false},           {0, -2 * USUAL, true}};
    for (size_t i = 0; i < sizeof means / sizeof *means; i++) {
        random_case made = settled_case(rig, 3);
        made.governor[G(AGE)] -= ADALINE_REVIEW_PERIOD;
        made.governor[G(INPUT_OFFSET)] = QUIET;
        made.governor[G(ROUGHNESS)] = means[i].roughness;
        made.governor[G(INPUT_MEAN)] = means[i].mean;
        int32_t offset = run_for(rig, &made, G(INPUT_OFFSET));
        if (means[i].taken ? abs(offset - means[i].mean) > QUIET : offset != 0)
            RIG_FAIL(rig, "a mean of %d gave an offset of %d", means[i].mean, offset);
    }
}

void check_governor_verdict(core_rig *rig) {
    if (strcmp(rig->model->name, "deep3") != 0)
        return;
    random_case made = echo_case(rig, 5, 7 * (size_t)ADALINE_REVIEW_PERIOD);
    made.settings.reg[ADALINE_REG_GUARD] = 12;
    /* Without a verdict, a review takes no more than one doubt. */
    if (run_for(rig, &made, G(CAUTION)) >= ADALINE_MOST_CAUTION - 7 * DOUBT)
        RIG_FAIL(rig, "the bold row never replaced the steady one");
}

void check_governor_full_scale(core_rig *rig) {
    if (strcmp(rig->model->name, "lanes8") != 0)
        return;
    enum { TAPS = 1024, SAMPLES = TAPS + 40 };
    random_case made = echo_case(rig, TAPS, SAMPLES);
    for (size_t i = 0; i < 2 * (size_t)TAPS; i++)
        made.weights[i] = i % 2 == i / TAPS ? WEIGHT_MAX : WEIGHT_MIN;
    for (size_t i = 0; i < SAMPLES; i++) {
        ((int16_t *)made.samples.inputs)[i] = i % 2 ? INT16_MAX : INT16_MIN;
        ((int16_t *)made.samples.targets)[i] = one_in(&rig->dice, 2) ? INT16_MAX : INT16_MIN;
    }
    if (run_for(rig, &made, G(SHIFT)) >= 13)
        RIG_FAIL(rig, "weights that clamped did not widen their range");
}

void check_governor_resets(core_rig *rig) {
    for (int wait = 0; has_governor(rig) && wait < 1000; wait += 23) {
        random_case made = settled_case(rig, 1);
        made.governor[G(CLAMPED)] = 1;
        made.governor[G(PHASE)]--;
        run_for(rig, &made, G(AGE));
        rig_send(rig, &(int16_t){1000}, 1, 500, true);
        for (int clock = 0; clock < wait; clock++)
            rig_clock(rig);
        rig_reset(rig);

        int32_t variables[ADALINE_GOVERNOR_VARIABLES];
        const int32_t fresh[ADALINE_GOVERNOR_VARIABLES] = {[G(FADE)] = ADALINE_FULL_FADE,
                                                           [G(SHIFT)] = 13,
                                                           [G(EMPHASIS)] = FULL,
                                                           [G(UNREST)] = ADALINE_MOST_UNREST};
        rig_move_governor(rig, variables, false);
        if (memcmp(variables, fresh, sizeof fresh) != 0 || rig->beat_count ||
            rig_read(rig, ADALINE_REG_CYCLES))
            RIG_FAIL(rig, "something survived a reset %d clocks into a sample", wait);
    }
}
