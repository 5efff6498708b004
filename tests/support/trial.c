#include "tests/support/trial.h"
#include "tests/support/cli.h"

#include <math.h>

adaline_filter_design default_design(size_t taps) {
    return (adaline_filter_design){
        .taps = taps, .rule = ADALINE_RULE_GOVERNED, .guard = -1, .offsets = ADALINE_OPEN};
}

adaline_filter_design plain_design(size_t taps) {
    adaline_filter_design design = default_design(taps);
    design.rule = ADALINE_RULE_NLMS;
    return design;
}

trial trial_start(adaline_filter *filter, const adaline_backend_options *options) {
    trial run = {.filter = filter};
    assert_works(adaline_backend_open(&run.backend, options, &error));
    assert_works(adaline_filter_start(filter, run.backend, &error));
    return run;
}

trial trial_on(const char *backend, adaline_filter_design design) {
    return trial_start(adaline_filter_create(&design, NULL),
                       &(adaline_backend_options){.name = backend});
}

trial trial_on_audio(const char *backend, adaline_filter_design design) {
    adaline_filter *filter = adaline_filter_create(&design, NULL);
    adaline_filter_set_source(filter, (adaline_filter_source){.fraction_bits = 15});
    return trial_start(filter, &(adaline_backend_options){.name = backend});
}

void trial_run(trial *run, const double *inputs, const double *desired, size_t count,
               size_t block) {
    const adaline_filter_shape shape =
        adaline_filter_shape_of(adaline_filter_design_of(run->filter));
    run->outputs = g_renew(double, run->outputs, count *shape.parts);
    run->errors = g_renew(double, run->errors, count *shape.parts);
    for (size_t done = 0, span; done < count; done += span) {
        span = block ? MIN(block, count - done) : count;
        const size_t at = done * shape.parts;
        assert_works(adaline_filter_run(run->filter, inputs + done * shape.width, desired + at,
                                        span, run->outputs + at, run->errors + at, &error));
    }
    assert_works(adaline_filter_finish(run->filter, &error));
}

const adaline_filter_tally *trial_tally(const trial *run) {
    return adaline_filter_tally_of(run->filter);
}

void trial_end(trial *run) {
    adaline_filter_destroy(run->filter);
    adaline_backend_close(run->backend);
    g_free(run->outputs);
    g_free(run->errors);
}

scene random_scene(uint32_t seed, size_t count) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    scene s = {.design = default_design((size_t)g_rand_int_range(random, 1, 80)),
               .x = white_noise(count, 1, seed)};
    if (seed % 3 == 0 || seed % 4 == 0 || seed % 7 == 5)
        s.design.rule = seed % 3 ? ADALINE_RULE_NLMS : ADALINE_RULE_LMS;
    s.design.leak = seed % 7 == 1 ? 1e-4 : 0;
    if (seed % 4 == 0) {
        s.design.ahead = (size_t)g_rand_int_range(random, 1, 200);
        s.design.changes = ADALINE_OPEN;
    } else
        s.design.delay = seed % 2 ? (size_t)g_rand_int_range(random, 0, 200) : 0;
    for (size_t part = 0; part < 6; part++)
        amplify(s.x + part * (count / 6), count / 6,
                part == seed % 7 ? 0 : pow(10, g_rand_double_range(random, -3, 3)));
    g_autofree double *path = random_path(8, 10, seed);
    s.d = convolve(s.x, count, path, 8);
    for (size_t part = 0; part < 4; part++)
        add_noise(s.d + part * (count / 4), count / 4, pow(10, g_rand_double_range(random, -5, 2)),
                  seed + 1);
    if (seed % 6 == 2 && !s.design.ahead)
        s.design.input_delay = seed;
    for (size_t i = 0; seed % 5 >= 3 && i < count; i++) {
        s.x[i] += pow(10, seed % 4);
        s.d[i] -= pow(10, seed % 3);
    }
    return s;
}

void scene_free(scene *s) {
    g_free(s->x);
    g_free(s->d);
}
