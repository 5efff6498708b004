/* The textbook's worked examples, on every backend. */
#include "host/train/predict.h"
#include "tests/support/learning.h"

#include <math.h>
#include <string.h>

enum { AND = 8, OR = 14, XOR = 6 };

typedef struct {
    int status;
    adaline_learned learned;
    adaline_train_report report;
    adaline_error error;
    char notes[1024];
} outcome;

static double inputs[8];
static int16_t classes[4];

/* Rows run (high, high), (high, low), (low, high), (low, low); `truth` has the first in bit 3. */
static adaline_dataset gate(int truth, double low, double high) {
    for (int row = 0; row < 4; row++) {
        inputs[2 * row] = row < 2 ? high : low;
        inputs[2 * row + 1] = row % 2 == 0 ? high : low;
        classes[row] = (int16_t)(truth >> (3 - row) & 1);
    }
    return (adaline_dataset){4, 2, 2, .targets = classes, .real_inputs = inputs};
}

static adaline_train_options textbook(int rule, double rate, double threshold) {
    adaline_train_options options = adaline_train_defaults();
    options.method = adaline_method_for(true);
    options.rule = rule;
    options.rate = rate;
    if (rule == ADALINE_RULE_PERCEPTRON)
        options.threshold = threshold;
    return options;
}

static outcome train(void **state, adaline_dataset rows, adaline_train_options options) {
    outcome result = {0};
    g_autoptr(GPtrArray) notes = options.notes = g_ptr_array_new_with_free_func(g_free);
    result.status =
        adaline_train(*state, &rows, &options, &result.learned, &result.report, &result.error);
    for (size_t i = 0; i < notes->len; i++)
        g_strlcat(result.notes, notes->pdata[i], sizeof result.notes);
    return result;
}

static void assert_near(const double *values, const double *wanted, size_t count,
                        double tolerance) {
    for (size_t i = 0; i < count; i++)
        if (!(fabs(values[i] - wanted[i]) <= tolerance))
            fail_msg("value %zu is %.9g, not %.9g", i, values[i], wanted[i]);
}

/* Frees the outcome. Epochs of 0 are not checked. */
static void expect(outcome result, const double *weights, double tolerance, uint32_t epochs) {
    assert_string_equal(result.error.message, "");
    assert_near(result.learned.weights, weights,
                adaline_weight_count(&result.learned.setup.settings), tolerance);
    if (epochs)
        assert_int_equal(result.report.epochs, epochs);
    adaline_learned_free(&result.learned);
}

static bool noted(const outcome *result, const char *text) {
    return strstr(result->notes, text);
}

static bool is_float(void **state) {
    return ((adaline_backend *)*state)->is_float;
}

static void the_perceptron_learns_and_and_or_exactly(void **state) {
    adaline_train_options options = textbook(ADALINE_RULE_PERCEPTRON, 1, 0.5);
    outcome result = train(state, gate(AND, -1, 1), options);
    assert_true(result.report.converged);
    assert_string_equal(result.notes, "");
    expect(result, (double[]){1, 1, -1}, 0, 2);
    expect(train(state, gate(OR, -1, 1), options), (double[]){1, 1, 1}, 0, 2);

    result = train(state, gate(AND, 0, 1), textbook(ADALINE_RULE_PERCEPTRON, 1, 0.2));
    assert_int_equal(noted(&result, "the threshold 0.2 was rounded"), !is_float(state));
    expect(result, (double[]){2, 3, -4}, 0, 10);
}

static void the_perceptron_says_that_xor_never_converges(void **state) {
    outcome result = train(state, gate(XOR, -1, 1), textbook(ADALINE_RULE_PERCEPTRON, 1, 0.5));
    assert_false(result.report.converged);
    assert_true(noted(&result, "never will"));
    expect(result, (double[]){0, 0, 0}, 0, 1);
}

static void adaline_takes_the_worked_epoch(void **state) {
    adaline_train_options options = textbook(ADALINE_RULE_ADALINE, 0.1, 0);
    options.init = "0.1, 0.1, 0.1";
    options.epochs = 1;
    outcome result = train(state, gate(OR, -1, 1), options);
    assert_int_equal(noted(&result, "the rate 0.1 was rounded to 0.100097656"), !is_float(state));
    expect(result, (double[]){0.26213, 0.27873, 0.24387}, 0.002, 1);
}

static void adaline_settles_on_least_squares(void **state) {
    adaline_train_options options = textbook(ADALINE_RULE_ADALINE, 0.002, 0);
    expect(train(state, gate(AND, -1, 1), options), (double[]){0.5, 0.5, -0.5}, 0.002, 0);
    expect(train(state, gate(OR, -1, 1), options), (double[]){0.5, 0.5, 0.5}, 0.002, 0);
    options.rate = 0.0005;
    expect(train(state, gate(XOR, -1, 1), options), (double[]){0, 0, 0}, 0.002, 0);
    options.rate = 0.125;
    outcome result = train(state, gate(XOR, -1, 1), options);
    assert_true(result.report.converged && noted(&result, "no better than a constant"));
    adaline_learned_free(&result.learned);
}

static void check_madaline_step(const adaline_trace_step *step, void *steps) {
    assert_int_equal(step->row, *(size_t *)steps % 4);
    if (++*(size_t *)steps == 1) {
        assert_near(step->nets, (double[]){0.55, 0.45}, 2, 0.002);
        assert_near(step->units, (double[]){1, 1}, 2, 0);
        assert_true(step->output_count == 1 && step->outputs[0] == 1 && step->targets[0] == -1);
        assert_near(step->weights, (double[]){-0.725, -0.575, -0.475, -0.625, -0.525, -0.575}, 6,
                    0.002);
    } else if (*(size_t *)steps == 4) {
        assert_near(step->weights,
                    (double[]){1.40625, -0.06875, -0.98125, -0.20625, 1.36875, -0.99375}, 6, 0.002);
    }
}

static void madaline_learns_xor_step_by_step(void **state) {
    adaline_train_options options = textbook(ADALINE_RULE_MADALINE, 0.5, 0);
    size_t steps = 0;
    options.init = "0.05,0.2,0.3;0.1,0.2,0.15";
    options.trace = check_madaline_step;
    options.context = &steps;
    outcome result = train(state, gate(XOR, -1, 1), options);
    assert_true(result.report.converged);
    assert_int_equal(steps, 12);
    expect(result, (double[]){1.3203, -1.3391, -1.0672, -1.2922, 1.2859, -1.0766}, 0.001, 3);
}

static double logistic(double net) {
    return 1 / (1 + exp(-net));
}

/* The first row is (1, 1), whose target is 0. Each delta has its unit's slope. */
static void check_backpropagation_step(const adaline_trace_step *step, void *steps) {
    if ((*(size_t *)steps)++ > 0)
        return;
    double h1 = logistic(0.5 + 0.4 - 0.8), h2 = logistic(0.9 + 1 + 0.1);
    double net = -1.2 * h1 + 1.1 * h2 - 0.3, y = logistic(net), delta = -y * y * (1 - y);
    double step1 = 0.5 * delta * -1.2 * h1 * (1 - h1), step2 = 0.5 * delta * 1.1 * h2 * (1 - h2);
    assert_near((double[]){step->nets[0], step->outputs[0]}, (double[]){net, y}, 2, 0.005);
    assert_near(step->weights,
                (double[]){0.5 + step1, 0.4 + step1, -0.8 + step1, 0.9 + step2, 1 + step2,
                           0.1 + step2, -1.2 + 0.5 * delta * h1, 1.1 + 0.5 * delta * h2,
                           -0.3 + 0.5 * delta},
                9, 0.001);
}

static void backpropagation_follows_the_hand_calculation_and_learns_xor(void **state) {
    adaline_train_options options = textbook(ADALINE_AUTOMATIC, ADALINE_AUTOMATIC, 0);
    options.hidden[0] = 2;
    options.activation = ADALINE_ACTIVATION_SIGMOID;
    outcome result = train(state, gate(XOR, 0, 1), options);
    adaline_dataset rows = gate(XOR, 0, 1);
    double wrong = 1;
    assert_string_equal(result.error.message, "");
    assert_works(adaline_loss(*state, &result.learned, &rows, &wrong, &error));
    assert_true(result.report.converged && wrong == 0);
    adaline_learned_free(&result.learned);

    size_t steps = 0;
    options.rate = 0.5;
    options.epochs = 1;
    options.init = "0.5,0.4,-0.8; 0.9,1,0.1; -1.2,1.1,-0.3";
    options.trace = check_backpropagation_step;
    options.context = &steps;
    result = train(state, rows, options);
    assert_int_equal(steps, 4);
    adaline_learned_free(&result.learned);
}

static void large_inputs_give_the_exact_perceptron_or_a_refusal(void **state) {
    adaline_train_options options = textbook(ADALINE_RULE_PERCEPTRON, 1, 0.5);
    void *exact = adaline_backend_float();
    options.epochs = 40;
    static const double levels[][2] = {{-5, 5}, {0, 5}, {-100, 100}, {5, 100}, {0, 1000}};
    for (size_t i = 0; i < sizeof levels / sizeof *levels; i++) {
        outcome wanted = train(&exact, gate(AND, levels[i][0], levels[i][1]), options);
        outcome result = train(state, gate(AND, levels[i][0], levels[i][1]), options);
        assert_int_equal(noted(&result, "were clamped"), result.report.counters.saturations > 0);
        expect(result, wanted.learned.weights, 0, wanted.report.epochs);
        adaline_learned_free(&wanted.learned);
    }
    outcome result = train(state, gate(AND, 0, 1e5), options);
    assert_int_equal(result.status, is_float(state) ? ADALINE_OK : ADALINE_EINPUT);
    assert_contains(result.error.message, is_float(state) ? "" : "inputs reach 100000");
    adaline_learned_free(&result.learned);
    adaline_backend_close(exact);
}

static void large_inputs_need_a_smaller_rate_from_adaline(void **state) {
    adaline_train_options options = textbook(ADALINE_RULE_ADALINE, 0.1, 0);
    options.epochs = 1;
    outcome result = train(state, gate(OR, -100, 100), options);
    assert_contains(result.error.message, "diverges at a rate of 0.1; try `rate` 1.2e-05");
    assert_null(result.learned.weights);

    options.rate = 1.2e-5;
    options.epochs = 20;
    void *exact = adaline_backend_float();
    outcome wanted = train(&exact, gate(OR, -100, 100), options);
    expect(train(state, gate(OR, -100, 100), options), wanted.learned.weights, 2e-5, 20);
    adaline_learned_free(&wanted.learned);
    adaline_backend_close(exact);
}

static void a_run_in_two_parts_has_the_bits_of_one(void **state) {
    adaline_train_options options = textbook(ADALINE_RULE_ADALINE, 0.01, 0);
    options.epochs = 7;
    outcome whole = train(state, gate(AND, 0.3, 5), options);
    assert_int_equal(noted(&whole, "inputs were rounded"), !is_float(state));
    options.epochs = 1;
    outcome first = train(state, gate(AND, 0.3, 5), options);
    options = adaline_train_defaults();
    options.resume = &first.learned;
    options.epochs = 6;
    expect(train(state, gate(AND, 0.3, 5), options), whole.learned.weights, 0, 6);
    adaline_learned_free(&first.learned);
    adaline_learned_free(&whole.learned);
}

static void predictions_reach_beyond_the_training_range(void **state) {
    adaline_dataset rows = gate(AND, -1, 1);
    rows.classes = 0;
    rows.real_targets = (double[]){6, 0, 2, -4}; /* 2 x1 + 3 x2 + 1 */
    outcome result = train(state, rows, textbook(ADALINE_RULE_ADALINE, 0.125, 0));
    double predictions[4];
    rows = gate(AND, 10, 100);
    assert_int_equal(adaline_predict(*state, &result.learned, &rows, predictions, NULL),
                     ADALINE_OK);
    assert_near(predictions, (double[]){501, 231, 321, 51}, 4, 0.2);
    rows = gate(AND, 10, 1e5);
    assert_int_equal(adaline_predict(*state, &result.learned, &rows, predictions, NULL),
                     is_float(state) ? ADALINE_OK : ADALINE_EINPUT);
    expect(result, (double[]){2, 3, 1}, 0.002, 0);
}

static const char *backend_name;

static int open_backend(void **state) {
    adaline_backend_options options = {backend_name, .compare = strcmp(backend_name, "sim") == 0};
    return adaline_backend_open((adaline_backend **)state, &options, NULL);
}

static int close_backend(void **state) {
    adaline_backend_close(*state);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_perceptron_learns_and_and_or_exactly),
        cmocka_unit_test(the_perceptron_says_that_xor_never_converges),
        cmocka_unit_test(adaline_takes_the_worked_epoch),
        cmocka_unit_test(adaline_settles_on_least_squares),
        cmocka_unit_test(madaline_learns_xor_step_by_step),
        cmocka_unit_test(backpropagation_follows_the_hand_calculation_and_learns_xor),
        cmocka_unit_test(large_inputs_give_the_exact_perceptron_or_a_refusal),
        cmocka_unit_test(large_inputs_need_a_smaller_rate_from_adaline),
        cmocka_unit_test(a_run_in_two_parts_has_the_bits_of_one),
        cmocka_unit_test(predictions_reach_beyond_the_training_range),
    };
    static const char *const names[] = {"ref", "float", "sim"};
    int failed = 0;
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        backend_name = names[i];
        failed += cmocka_run_group_tests_name(backend_name, tests, open_backend, close_backend);
    }
    return failed;
}
