/* Weights in the user's own units, in and out, against networks that are worked out here. */
#include "adaline.h"
#include "tests/support/cli.h"

#include <glib.h>
#include <math.h>

enum { ROWS = 400, WIDTH = 4, HIDDEN = 5, CLASSES = 3, MOST_WEIGHTS = 64 };
static const double centres[WIDTH] = {0, 1000, -3e-3, 5}, spreads[WIDTH] = {1, 20, 1e-4, 0.5};
static double inputs[ROWS * WIDTH], answers[ROWS * CLASSES], weights[MOST_WEIGHTS];
static GRand *dice;

static int make_rows(void **state) {
    dice = g_rand_new_with_seed(1);
    for (size_t i = 0; i < G_N_ELEMENTS(inputs); i++)
        inputs[i] = centres[i % WIDTH] + spreads[i % WIDTH] * g_rand_double_range(dice, -1, 1);
    return scratch_enter(state);
}

/* The last layer is `size` times as large as the others. */
static void draw_weights(const adaline_shape *shape, double size) {
    double *next = weights;
    for (size_t layer = 0, length = WIDTH; shape->neurons[layer]; length = shape->neurons[layer++])
        for (size_t n = 0; n < shape->neurons[layer]; n++, next += length + 1) {
            next[length] = 0;
            for (size_t i = 0; i < length; i++) {
                next[i] = g_rand_double_range(dice, -2, 2) *
                          (shape->neurons[layer + 1] ? 1 : size) / (layer ? 1 : spreads[i]);
                next[length] -= layer ? 0 : next[i] * centres[i];
            }
        }
}

static void run_network(const adaline_shape *shape, const double *from, const double *row,
                        double *outputs) {
    double below[HIDDEN];
    for (size_t layer = 0, length = WIDTH; shape->neurons[layer];
         length = shape->neurons[layer++]) {
        for (size_t i = 0; i < length; i++)
            below[i] = layer ? tanh(outputs[i]) : row[i];
        for (size_t n = 0; n < shape->neurons[layer]; n++, from += length + 1) {
            outputs[n] = from[length];
            for (size_t i = 0; i < length; i++)
                outputs[n] += from[i] * below[i];
        }
    }
}

static double label_of(const adaline_shape *shape, const double *from, size_t row) {
    double outputs[HIDDEN] = {0};
    run_network(shape, from, inputs + row * WIDTH, outputs);
    size_t best = shape->classes == 2 && outputs[0] >= 0;
    for (size_t k = 1; shape->classes > 2 && k < shape->classes; k++)
        best = outputs[k] > outputs[best] ? k : best;
    return shape->labels[best];
}

static adaline_learner *imported(const adaline_shape *shape, size_t typical_rows) {
    adaline_learner *learner;
    assert_works(adaline_learner_open(&learner, "ref", &error));
    assert_works(adaline_learner_import(learner, shape, weights, inputs, typical_rows, &error));
    assert_works(adaline_learner_predict(learner, inputs, ROWS, answers, &error));
    return learner;
}

static size_t agreements(const adaline_shape *shape, const double *from, size_t first) {
    size_t count = 0;
    for (size_t row = first; row < ROWS; row++)
        count += answers[row] == label_of(shape, from, row);
    return count;
}

static const double labels[] = {7, -2, 0.5};
static const adaline_shape classifiers[] = {
    {ADALINE_CLASSIFIER, WIDTH, {1}, .classes = 2, .labels = labels},
    {ADALINE_CLASSIFIER, WIDTH, {CLASSES}, .classes = CLASSES, .labels = labels},
    {ADALINE_CLASSIFIER, WIDTH, {HIDDEN, 1}, "tanh", 2, .labels = labels},
    {ADALINE_CLASSIFIER, WIDTH, {HIDDEN, CLASSES}, "tanh", CLASSES, .labels = labels},
};

static void classifiers_of_any_size_agree_and_come_back_out(void **state) {
    (void)state;
    static const double sizes[] = {1e-4, 1, 30, 1e6};
    for (size_t i = 0; i < G_N_ELEMENTS(classifiers) * G_N_ELEMENTS(sizes); i++) {
        const adaline_shape *shape = &classifiers[i / G_N_ELEMENTS(sizes)];
        draw_weights(shape, sizes[i % G_N_ELEMENTS(sizes)]);
        adaline_learner *learner = imported(shape, ROWS / 4);
        assert_in_range(agreements(shape, weights, 0), ROWS * 99 / 100, ROWS);
        double back[MOST_WEIGHTS];
        assert_works(adaline_learner_export(learner, back, &error));
        assert_in_range(agreements(shape, back, 0), ROWS * 99 / 100, ROWS);
        adaline_learner_close(learner);
    }
}

static void an_imported_classifier_is_tuned(void **state) {
    (void)state;
    for (const adaline_shape *shape = classifiers; shape < classifiers + G_N_ELEMENTS(classifiers);
         shape++) {
        draw_weights(shape, 1);
        adaline_learner *learner = imported(shape, ROWS);
        const size_t outputs = shape->classes == 2 ? 1 : shape->classes,
                     count = adaline_learner_shape(learner)->weights;
        for (size_t i = count - outputs * (shape->activation ? HIDDEN + 1 : WIDTH + 1U); i < count;
             i++)
            weights[i] = -weights[i];
        double targets[ROWS];
        for (size_t row = 0; row < ROWS; row++)
            targets[row] = label_of(shape, weights, row);
        assert_in_range(agreements(shape, weights, 0), 0, ROWS / 10);
        for (int pass = 0; pass < 3; pass++)
            assert_works(
                adaline_learner_learn(learner, inputs, targets, ROWS, answers, NULL, &error));
        assert_in_range(agreements(shape, weights, 0), ROWS * 85 / 100, ROWS);
        adaline_learner_close(learner);
    }
}

/* The first input is constant in the typical rows, and must count all the same. */
static void regressors_keep_their_units(void **state) {
    (void)state;
    static const adaline_shape shapes[] = {
        {ADALINE_REGRESSOR, WIDTH, .neurons = {2}},
        {ADALINE_REGRESSOR, WIDTH, {HIDDEN, 2}, .activation = "tanh"}};
    for (const adaline_shape *shape = shapes; shape < shapes + G_N_ELEMENTS(shapes); shape++) {
        draw_weights(shape, 500);
        for (size_t row = 0; row < ROWS / 4; row++)
            inputs[row * WIDTH] = 0;
        adaline_learner *learner = imported(shape, ROWS / 4);
        for (size_t row = 0; row < ROWS; row++) {
            double outputs[HIDDEN] = {0};
            run_network(shape, weights, inputs + row * WIDTH, outputs);
            assert_true(fabs(answers[2 * row] - outputs[0]) +
                            fabs(answers[2 * row + 1] - outputs[1]) <
                        (shape->activation ? 40 : 3));
        }
        double back[MOST_WEIGHTS];
        assert_works(adaline_learner_export(learner, back, &error));
        for (size_t i = 0; i < adaline_learner_shape(learner)->weights; i++)
            assert_true(fabs(back[i] - weights[i]) <= 1e-9 * (1 + fabs(weights[i])));
        adaline_learner_close(learner);
    }
}

static void what_the_core_cannot_run_is_refused_and_costs_no_model(void **state) {
    (void)state;
    static const double twins[] = {1, 1};
    static const struct {
        adaline_shape shape;
        const char *message;
    } cases[] = {
        {{ADALINE_CLASSIFIER, WIDTH, {HIDDEN, 1}, "relu", .classes = 2}, "`activation` must be"},
        {{ADALINE_CLASSIFIER, WIDTH, {2}, .classes = 2}, "one neuron for two"},
        {{ADALINE_CLASSIFIER, WIDTH, {1}, .classes = 2, .labels = twins}, "are equal"},
        {{ADALINE_REGRESSOR, WIDTH, .neurons = {0}}, "no layer"},
        {{ADALINE_REGRESSOR, WIDTH, .neurons = {65}}, "at most 64"},
        {{ADALINE_REGRESSOR, WIDTH, {5000, 1}, .activation = "tanh"}, "5000 neurons"},
    };
    draw_weights(classifiers, 1);
    adaline_learner *learner = imported(classifiers, ROWS);
    adaline_error error;
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_true(
            adaline_learner_import(learner, &cases[i].shape, weights, inputs, ROWS, &error) < 0);
        assert_contains(error.message, cases[i].message);
    }
    weights[2] = NAN;
    assert_int_equal(adaline_learner_import(learner, classifiers, weights, inputs, ROWS, &error),
                     ADALINE_EINPUT);
    assert_string_equal(error.message, "`weights`[2] is NaN");
    assert_int_equal(adaline_learner_shape(learner)->weights, WIDTH + 1);
    adaline_learner_close(learner);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(classifiers_of_any_size_agree_and_come_back_out),
        cmocka_unit_test(an_imported_classifier_is_tuned),
        cmocka_unit_test(regressors_keep_their_units),
        cmocka_unit_test(what_the_core_cannot_run_is_refused_and_costs_no_model),
    };
    return cmocka_run_group_tests(tests, make_rows, scratch_leave);
}
