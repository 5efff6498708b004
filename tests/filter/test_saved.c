/* Filters saved in format 1. The files in frozen/ are never made again: each NAME-1.json came from
 * the released program, and so did the outputs with which it carried on. */
#include "tests/support/cli.h"
#include "tests/support/signals.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define FROZEN "tests/filter/frozen/"
#define INPUT(file, channel) "--input " FROZEN file " --input-channel " channel
#define DESIRED(file, channel) "--desired " FROZEN file " --desired-channel " channel
#define PAIR(file, input, desired) INPUT(file, input), DESIRED(file, desired)

enum { COUNT = 40 };

static const struct {
    const char *name, *input, *desired, *rule;
    double likeness_db; /* to the release's outputs */
} saved[] = {
    {"model", PAIR("next.csv", "x", "d"), "governed", 40},
    {"audio", PAIR("next-kinds.wav", "1", "2"), "governed", 60},
    {"audio-offsets", PAIR("next-kinds.wav", "3", "4"), "governed", 55},
    {"guard", PAIR("next-kinds.csv", "x", "d"), "nlms", 50},
    {"lms", PAIR("next-kinds.csv", "x", "d"), "lms", 50},
    {"textbook", PAIR("next-kinds.csv", "x", "d"), "nlms", 70},
    {"levels", INPUT("next-kinds.csv", "tone"), "", "nlms", 35},
    {"changes", INPUT("next-kinds.csv", "level"), "", "nlms", 5},
    {"young", INPUT("next-kinds.csv", "tone"), "", "nlms", 15},
    {"equaliser", INPUT("next-kinds.csv", "received"), "", "nlms", 35},
};

static void take_mean_out(double *signal) {
    double sum = 0;
    for (size_t i = 0; i < COUNT; i++)
        sum += signal[i];
    for (size_t i = 0; i < COUNT; i++)
        signal[i] -= sum / COUNT;
}

/* How far y.f64 is from the release's outputs. */
static double likeness_db(size_t kind, bool with_offset) {
    char *text = (char *)run_ok("cat " FROZEN "%s-1-outputs.txt", saved[kind].name).out;
    g_autofree double *outputs = read_f64("y.f64", COUNT);
    double released[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        released[i] = g_ascii_strtod(text, &text);
        outputs[i] -= released[i];
    }
    take_mean_out(released);
    if (!with_offset)
        take_mean_out(outputs);
    return decibels(energy(released, COUNT) / energy(outputs, COUNT));
}

static json_t *resume(size_t kind, const char *options) {
    return run_json("adaline filter --resume " FROZEN "%s-1.json %s %s --output y.f64 --json %s",
                    saved[kind].name, saved[kind].input, saved[kind].desired, options);
}

static json_t *file_of(size_t kind) {
    return run_json("cat " FROZEN "%s-1.json", saved[kind].name);
}

static json_t *taps_in(const json_t *file) {
    json_t *taps = json_array_get(json_array_get(json_object_get(file, "weights"), 0), 0);
    assert_true(json_array_size(taps) > 0);
    return taps;
}

static void each_kind_carries_on(void **state) {
    (void)state;
    for (size_t kind = 0; kind < G_N_ELEMENTS(saved); kind++) {
        json_t *result = resume(kind, "");
        double likeness = likeness_db(kind, !*saved[kind].desired);
        print_message("%s: %.1f dB\n", saved[kind].name, likeness);
        assert_string_equal(json_string_value(json_object_get(result, "rule")), saved[kind].rule);
        assert_true(likeness > saved[kind].likeness_db);
    }
}

static void each_kind_keeps_its_taps_through_a_new_file(void **state) {
    (void)state;
    for (size_t kind = 0; kind < G_N_ELEMENTS(saved); kind++) {
        json_t *taps = taps_in(file_of(kind)), *tap;
        size_t i;
        resume(kind, "--new-stream --freeze 0 -o new.json");
        json_t *file = run_json("cat new.json");
        assert_true(number_at(file, "version") == 2);
        json_array_foreach(taps, i, tap) {
            assert_true(json_number_value(tap) ==
                        json_number_value(json_array_get(taps_in(file), i)));
        }
    }
}

/* Both runs begin with an empty line, so they are compared once it has filled. */
static void a_canceller_applies_its_taps_and_offsets(void **state) {
    (void)state;
    for (size_t kind = 0; *saved[kind].desired; kind++) {
        run_ok("adaline filter --resume " FROZEN "%s-1.json %s --output applied.f64",
               saved[kind].name, saved[kind].input);
        resume(kind, "--fixed --freeze 0 --error e.f64");
        g_autofree double *applied = read_f64("applied.f64", COUNT), *y = read_f64("y.f64", COUNT);
        g_autofree double *e = read_f64("e.f64", COUNT), *d = g_new(double, COUNT);
        for (size_t i = 0; i < COUNT; i++)
            d[i] = y[i] + e[i];
        double missed = distance_squared(applied + 10, d + 10, COUNT - 10);
        take_mean_out(d);
        assert_true(decibels(energy(d + 10, COUNT - 10) / missed) > 20);
    }
}

static void each_kind_exports_its_taps(void **state) {
    (void)state;
    for (size_t kind = 0; kind < G_N_ELEMENTS(saved); kind++) {
        run_ok("adaline export " FROZEN "%s-1.json -o out %s %s", saved[kind].name,
               saved[kind].input, saved[kind].desired);
        resume(kind, "--fixed --freeze 0 -o fixed.json");
        json_t *bits = json_object_get(run_json("cat fixed.json"), "fraction_bits"), *tap;
        json_t *taps = taps_in(file_of(kind));
        char *words = strchr(strstr(read_text("out/model.h"), "model_weights["), '{');
        size_t i;
        json_array_foreach(taps, i, tap) {
            double word = ldexp(json_number_value(tap), 8 + (int)number_at(bits, "weight"));
            assert_true(fabs((double)strtol(words + 1, &words, 10) - 128 - word) <= 0.5);
        }
    }
}

static void damage_is_named(void **state) {
    (void)state;
    static const char *const cases[][3] = {{"changes", "series", "stream"},
                                           {"audio", "bases", "stream"},
                                           {"audio", "signals", "offsets"},
                                           {"lms", "design", "design"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *message = g_strconcat(cases[i][2], " key is missing or damaged", NULL);
        run_fails(1, message,
                  "sed 's/\"%s\"/\"lost\"/' " FROZEN
                  "%s-1.json > bad.json && adaline export bad.json -o bad",
                  cases[i][1], cases[i][0]);
    }
    /* Its symbols are so small that no format holds the taps that would scale them up. */
    run_fails(1, "outside the fixed-point range",
              "adaline export tests/fuzz/seeds/model/infinite-tap.json -o bad --headroom 20");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_carries_on),
        cmocka_unit_test(each_kind_keeps_its_taps_through_a_new_file),
        cmocka_unit_test(a_canceller_applies_its_taps_and_offsets),
        cmocka_unit_test(each_kind_exports_its_taps),
        cmocka_unit_test(damage_is_named),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
