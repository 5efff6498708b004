/* Comparing two backends, and running a layer in slices. */
#include "host/train/predict.h"
#include "sim/sim.h"
#include "tests/support/learning.h"
#include "tests/support/watched_backend.h"

#include <stdlib.h>

enum fault { NONE, WEIGHT, OUTPUT, WINNER, SATURATION, WEIGHT_ONCE };
enum { ROWS = 30000, BAD_ROW = 20011, WIDTH = 5 };

static enum fault fault;
static uint64_t false_saturations;

static void plant(adaline_backend *inner, const adaline_answers *answers) {
    double weights[3 * (WIDTH + 1)];
    if (fault == WEIGHT || fault == WEIGHT_ONCE) {
        inner->read_weights(inner, weights, NULL);
        weights[2 * (WIDTH + 1) + 3] += 1.0 / (1 << 20);
        inner->write_weights(inner, weights, NULL);
    }
    if (fault == OUTPUT)
        answers->raw.outputs[1] ^= 1;
    if (fault == WINNER)
        answers->raw.verdicts[0] ^= 1;
    false_saturations += fault == SATURATION;
    if (fault == WEIGHT_ONCE)
        fault = NONE;
}

/* Flips one bit whenever it meets the bad row. */
static int run_faulty(adaline_backend *base, const adaline_data *data, const adaline_pass *pass,
                      const adaline_answers *answers, adaline_error *error) {
    adaline_backend *inner = base->inner;
    for (size_t k = 0; k < pass->count; k++) {
        adaline_pass one = adaline_pass_part(pass, data->raw.count, k, 1);
        adaline_answers part = {.raw = {answers->raw.outputs + 3 * k, answers->raw.verdicts + k}};
        inner->run(inner, data, &one, &part, error);
        if (one.first == BAD_ROW)
            plant(inner, &part);
    }
    return ADALINE_OK;
}

static int count_faulty(adaline_backend *base, adaline_counters *totals, adaline_error *error) {
    adaline_backend *inner = base->inner;
    int status = inner->counters(inner, totals, error);
    totals->saturations += false_saturations;
    return status;
}

static void one_flipped_bit_is_found_and_named(void **state) {
    (void)state;
    static const char *const messages[] = {
        [NONE] = "",
        [WEIGHT] = "first at sample 20012; layer 1, neuron 3, weight 4 is ",
        [OUTPUT] = "first at sample 20012; the output of neuron 2 is ",
        [WINNER] = "first at sample 20012; the winner is ",
        [SATURATION] = "first at sample 20012; saturations rose by 1, not 0",
        [WEIGHT_ONCE] = "a replay did not repeat it",
    };
    adaline_dataset rows = cloud_rows(ROWS, WIDTH, 3);
    adaline_data data = {.raw = {rows.inputs, rows.targets, ROWS}};
    adaline_setup setup = {busy_settings(ADALINE_RULE_ADALINE), .format = {12, 12, 12}};
    setup.settings.reg[ADALINE_REG_INPUTS] = WIDTH;
    adaline_setup_rate(&setup, 1e-5);
    for (enum fault kind = NONE; kind <= WEIGHT_ONCE; kind++) {
        watched_backend faulty = watch(adaline_backend_ref());
        faulty.base.run = run_faulty;
        faulty.base.counters = count_faulty;
        adaline_backend *both = adaline_backend_compare(&faulty.base, adaline_backend_ref());
        adaline_error error = {""};
        fault = kind;
        assert_int_equal(both->configure(both, &setup, &error), ADALINE_OK);
        assert_int_equal(both->run(both, &data, &(adaline_pass){0, 1, ROWS, true}, NULL, &error),
                         kind == NONE ? ADALINE_OK : ADALINE_EMISMATCH);
        assert_contains(error.message, messages[kind]);
        adaline_backend_close(both);
    }
    free(rows.inputs);
}

static int train_sliced(adaline_train_options options, size_t width, size_t *runs,
                        adaline_error *error) {
    const adaline_board *board = adaline_find_board("icebreaker", NULL);
    adaline_dataset rows = cloud_rows(50, width, 7);
    watched_backend inner = watch(adaline_backend_ref());
    adaline_backend *both =
        adaline_backend_compare(adaline_backend_sliced(&inner.base, board), adaline_backend_ref());
    adaline_learned learned;
    adaline_train_report report;
    double predictions[50];
    options.epochs = 8;
    int status = adaline_train(both, &rows, &options, &learned, &report, error);
    if (!status)
        status = adaline_predict(both, &learned, &rows, predictions, error);
    *runs = inner.runs;
    adaline_learned_free(&learned);
    adaline_backend_close(both);
    free(rows.inputs);
    return status;
}

static void a_layer_in_slices_equals_the_whole(void **state) {
    (void)state;
    adaline_train_options options = adaline_train_defaults();
    for (options.rule = 0; options.rule <= ADALINE_RULE_MADALINE; options.rule++) {
        size_t runs;
        assert_int_equal(train_sliced(options, 400, &runs, NULL), ADALINE_OK);
        /* Eight epochs and a prediction, five neurons at a time. MADALINE goes two classes at a
         * time, and makes its last epoch in 25 parts. */
        assert_int_equal(runs, options.rule == ADALINE_RULE_MADALINE ? 4 * (8 + 25) : 2 * 9);
    }
}

/* The default decays, and these rows give the rival rule no clear lead. */
static void a_default_layer_in_slices_has_the_bits_of_the_reference(void **state) {
    (void)state;
    adaline_dataset rows = cloud_rows(50, 400, 7);
    adaline_train_options options = adaline_train_defaults();
    options.epochs = 8;
    adaline_backend *backends[] = {
        adaline_backend_ref(), adaline_backend_sliced(adaline_backend_ref(), adaline_board_at(0))};
    adaline_learned learned[2];
    adaline_train_report report;
    for (size_t b = 0; b < 2; b++) {
        assert_works(adaline_train(backends[b], &rows, &options, &learned[b], &report, &error));
        adaline_backend_close(backends[b]);
    }
    assert_true(learned[1].setup.decay > 0);
    assert_memory_equal(learned[0].weights, learned[1].weights, 7 * 401 * sizeof(double));
    adaline_learned_free(&learned[0]);
    adaline_learned_free(&learned[1]);
    free(rows.inputs);
}

/* Class k lies at k on every input, so only the rival rule can pick out the inner ones. */
static void a_board_that_must_slice_says_why_it_takes_the_perceptron(void **state) {
    (void)state;
    adaline_dataset rows = cloud_rows(700, 400, 7);
    for (size_t i = 0; i < rows.count * rows.width; i++)
        rows.inputs[i] = (int16_t)((rows.targets[i / rows.width] - 3) * 60);
    adaline_train_options options = adaline_train_defaults();
    g_autoptr(GPtrArray) notes = options.notes = g_ptr_array_new_with_free_func(g_free);
    options.epochs = 4;
    for (size_t sliced = 0; sliced < 2; sliced++) {
        adaline_backend *backend = adaline_backend_ref();
        if (sliced)
            backend = adaline_backend_sliced(backend, adaline_board_at(0));
        g_auto(adaline_learned) learned = {0};
        adaline_train_report report;
        assert_works(adaline_train(backend, &rows, &options, &learned, &report, &error));
        assert_int_equal(learned.choice.rule,
                         sliced ? ADALINE_RULE_PERCEPTRON : ADALINE_RULE_RIVAL);
        assert_int_equal(notes->len, sliced);
        adaline_backend_close(backend);
    }
    assert_contains(notes->pdata[0], "cannot hold all its classes");
    free(rows.inputs);
}

static void what_cannot_be_sliced_is_refused(void **state) {
    (void)state;
    adaline_train_options options = adaline_train_defaults();
    size_t runs;
    assert_int_equal(train_sliced(options, 3000, &runs, NULL), ADALINE_ENOFIT);
    adaline_error error;
    options.rule = ADALINE_RULE_RIVAL;
    assert_int_equal(train_sliced(options, 400, &runs, &error), ADALINE_ENOFIT);
    assert_contains(error.message, "`rule` perceptron learns a few at a time");
    options.rule = ADALINE_RULE_BACKPROP;
    assert_int_equal(train_sliced(options, 400, &runs, NULL), ADALINE_ENOFIT);
    assert_int_equal(runs, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_flipped_bit_is_found_and_named),
        cmocka_unit_test(a_layer_in_slices_equals_the_whole),
        cmocka_unit_test(a_default_layer_in_slices_has_the_bits_of_the_reference),
        cmocka_unit_test(a_board_that_must_slice_says_why_it_takes_the_perceptron),
        cmocka_unit_test(what_cannot_be_sliced_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
