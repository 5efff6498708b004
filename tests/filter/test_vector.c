/* Random vector filters as streams: cut, saved, and run on every backend. */
#include "tests/support/links.h"
#include "tests/support/virtual_board.h"

#include <math.h>
#include <string.h>

enum { COUNT = 700, QUIET = 40, TRAINING = 300, PATH = 12, SEEDS = 30 };
enum { REFERENCES, TRAINED, FEEDBACK, BLIND, NOISE_CONTROL, KINDS };

typedef struct {
    adaline_filter_design design;
    adaline_filter_shape shape;
    double *x, *d, *path;
} vector_scene;

static void free_scene(vector_scene *s) {
    g_free(s->x);
    g_free(s->d);
    g_free(s->path);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(vector_scene, free_scene)

static vector_scene equaliser_scene(uint32_t seed, GRand *random) {
    const int symbols = 1 + (int)(seed / KINDS % 4);
    double complex channel[CHANNEL_TAPS];
    closing_channel(seed, symbols != ADALINE_SYMBOLS_PAM4, channel);
    radio_link link = link_through(channel, CHANNEL_TAPS, 1 + seed % 2, symbols, COUNT, 40, seed);
    vector_scene s = {
        .design = equaliser_for(&link, link.per_symbol * (size_t)g_rand_int_range(random, 3, 12),
                                seed % KINDS == FEEDBACK || seed == 13 ? 3 : 0),
        .x = link.received,
        .d = link.sent};
    s.design.blind = seed % KINDS == BLIND ? TRAINING : 0;
    s.design.update_delay = seed % KINDS == TRAINED ? seed % 7 : 0;
    if (s.design.blind)
        amplify(s.d, COUNT * link.parts, 0);
    return s;
}

static vector_scene canceller_scene(uint32_t seed, GRand *random) {
    vector_scene s = {.design = plain_design((size_t)g_rand_int_range(random, 1, 30))};
    if (seed % KINDS == NOISE_CONTROL) {
        s.design.secondary = PATH;
        s.design.guard = seed % 2 ? 1 : -1;
        s.path = random_path(PATH, 20, seed);
        amplify(s.path, PATH, pow(10, g_rand_double_range(random, -2, 2)));
        amplify(s.path, seed % 7, 0);
    } else {
        s.design.references = 2 + seed % 7;
        s.design.is_complex = seed % 2;
        s.design.update_delay = seed % 4;
        s.design.delay = seed % 3;
        s.design.input_delay = seed % 3 ? 0 : 2;
    }
    const adaline_filter_shape shape = adaline_filter_shape_of(&s.design);
    s.x = white_noise(COUNT * shape.width, 1, seed);
    s.d = white_noise(COUNT * shape.parts, 0.01, seed + 1);
    for (size_t i = 8 * shape.parts; i < COUNT * shape.parts; i++)
        s.d[i] += s.x[(i / shape.parts - (s.path || s.design.input_delay ? 8U : 0U)) * shape.width +
                      i % shape.parts];
    return s;
}

/* The input grows louder part of the way through, so the scale changes, and some have offsets. */
static vector_scene scene_of(uint32_t seed) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    const bool cancels = seed % KINDS == REFERENCES || seed % KINDS == NOISE_CONTROL;
    vector_scene s = (cancels ? canceller_scene : equaliser_scene)(seed, random);
    s.shape = adaline_filter_shape_of(&s.design);
    if (seed % 3 == 0 && !s.path)
        s.design.rule = ADALINE_RULE_LMS;
    s.design.leak = seed % 4 == 1 ? 1e-4 : 0;
    amplify(s.x, QUIET * s.shape.width, 0.2);
    for (size_t i = 0; s.design.references > 1 && i < COUNT; i++) /* the last reference is weak */
        amplify(s.x + (i + 1) * s.shape.width - s.shape.parts, s.shape.parts, i < 400 ? 0.01 : 0.3);
    for (size_t i = 0; seed % 6 == 4 && i < COUNT * s.shape.width; i++)
        s.x[i] += 30 + (double)(i % s.shape.width);
    amplify(s.x, COUNT * s.shape.width, pow(10, g_rand_double_range(random, -4, 4)));
    amplify(s.d, COUNT * s.shape.parts, pow(10, g_rand_double_range(random, -4, 4)));
    assert_works(adaline_filter_check_design(&s.design, &error));
    return s;
}

static trial start(const vector_scene *s, adaline_backend_options options) {
    adaline_filter *filter = adaline_filter_create(&s->design, NULL);
    if (s->path)
        adaline_filter_set_paths(filter, s->path, s->path);
    return trial_start(filter, &options);
}

static void run_part(trial *run, const vector_scene *s, size_t from, size_t until, size_t block,
                     double *outputs) {
    for (size_t end; from < until; from = end) {
        end = from < TRAINING ? MIN(until, TRAINING) : until;
        if (from == TRAINING && s->design.equalise && !s->design.blind)
            assert_works(adaline_filter_decide(run->filter, true, &error));
        trial_run(run, s->x + from * s->shape.width, s->d + from * s->shape.parts, end - from,
                  block);
        memcpy(outputs + from * s->shape.parts, run->outputs,
               (end - from) * s->shape.parts * sizeof(double));
    }
}

static double *outputs_of(const vector_scene *s, size_t block) {
    double *outputs = g_new0(double, 2 * (size_t)COUNT);
    g_auto(trial) run = start(s, (adaline_backend_options){0});
    run_part(&run, s, 0, COUNT, block, outputs);
    assert_true(energy(outputs, COUNT) > 0);
    return outputs;
}

static void assert_same(const double *expected, const double *outputs, uint32_t seed) {
    for (size_t i = 0; i < 2 * (size_t)COUNT; i++)
        if (outputs[i] != expected[i])
            fail_msg("seed %u, value %zu: %.17g, not %.17g", seed, i, outputs[i], expected[i]);
}

static void no_result_depends_on_the_blocks(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        g_auto(vector_scene) s = scene_of(seed);
        g_autofree double *whole = outputs_of(&s, 0);
        g_autofree double *cut = outputs_of(&s, seed % 2 ? 1 : 7);
        assert_same(whole, cut, seed);
    }
}

static void a_saved_filter_carries_on_to_the_bit(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        g_auto(vector_scene) s = scene_of(seed);
        g_autofree double *whole = outputs_of(&s, 0);
        g_autofree double *joined = g_new0(double, 2 * (size_t)COUNT);
        const size_t cuts[] = {0, 1 + seed % 5, 150 + seed, TRAINING + seed % 3, 500, COUNT};
        g_auto(trial) run = start(&s, (adaline_backend_options){0});
        for (size_t i = 1; i < G_N_ELEMENTS(cuts); i++) {
            run_part(&run, &s, cuts[i - 1], cuts[i], 0, joined);
            adaline_filter *loaded;
            assert_works(adaline_filter_save(run.filter, "cut.json", &error));
            assert_works(adaline_filter_load(&loaded, "cut.json", &error));
            trial_end(&run);
            run = trial_start(loaded, &(adaline_backend_options){0});
        }
        assert_same(whole, joined, seed);
    }
}

/* A step that saturates, as at a jump in level, sets the two apart. So can a decision. */
static void double_precision_stays_near(void **state) {
    (void)state;
    unsigned kinds = 0;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        g_auto(vector_scene) s = scene_of(seed);
        g_auto(trial) fixed = start(&s, (adaline_backend_options){0});
        g_auto(trial) exact = start(&s, (adaline_backend_options){.name = "float"});
        trial_run(&fixed, s.x, s.d, TRAINING, 0);
        trial_run(&exact, s.x, s.d, TRAINING, 0);
        if (trial_tally(&fixed)->counters.saturations ||
            (s.design.blind && s.design.symbols != ADALINE_SYMBOLS_QPSK))
            continue;
        /* The constant-modulus rule has clamps that are not counted. */
        const size_t count = (s.design.blind ? QUIET : TRAINING) * s.shape.parts;
        assert_true(distance_squared(fixed.outputs, exact.outputs, count) <
                    1e-3 * energy(exact.outputs, count));
        kinds |= 1U << seed % KINDS;
    }
    assert_int_equal(kinds, (1 << KINDS) - 1);
}

static void the_simulated_boards_give_the_same_bits(void **state) {
    (void)state;
    for (uint32_t seed = KINDS, board = 0; seed < 2 * KINDS; seed++, board++) {
        board = simulated_board(board) ? board : 0;
        double outputs[2][2 * COUNT] = {{0}};
        g_auto(vector_scene) s = scene_of(seed);
        g_auto(trial) ref = start(&s, (adaline_backend_options){0});
        g_auto(trial) sim =
            start(&s, (adaline_backend_options){.name = "sim", .board = simulated_board(board)});
        const size_t count = s.design.equalise ? TRAINING + 30 : 80;
        run_part(&ref, &s, 0, count, 0, outputs[0]);
        run_part(&sim, &s, 0, count, 0, outputs[1]);
        assert_true(energy(outputs[0], count) > 0);
        assert_same(outputs[0], outputs[1], seed);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_result_depends_on_the_blocks),
        cmocka_unit_test(a_saved_filter_carries_on_to_the_bit),
        cmocka_unit_test(double_precision_stays_near),
        cmocka_unit_test(the_simulated_boards_give_the_same_bits),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
