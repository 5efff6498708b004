/* The training loop: its order, schedule, interruptions and refusals. */
#include "host/files/limits.h"
#include "host/train/names.h"
#include "host/train/order.h"
#include "host/train/predict.h"
#include "host/train/units/shape.h"
#include "tests/support/learning.h"
#include "tests/support/watched_backend.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { ROWS = 300, WIDTH = 12, CLASSES = 4 };

static adaline_dataset rows;
static adaline_train_options options;
static adaline_train_report report;
static adaline_error error;
static adaline_backend *ref;

static int set_up(void **state) {
    (void)state;
    rows = cloud_rows(ROWS, WIDTH, CLASSES);
    options = adaline_train_defaults();
    options.epochs = 12;
    ref = adaline_backend_ref();
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    free(rows.inputs);
    adaline_backend_close(ref);
    return 0;
}

static adaline_learned train_on(adaline_backend *backend, int status) {
    adaline_learned learned;
    error.message[0] = '\0';
    if (adaline_train(backend, &rows, &options, &learned, &report, &error) != status)
        fail_msg("the status is not %d: '%s'", status, error.message);
    return learned;
}

static void refused(int status, const char *message) {
    assert_null(train_on(ref, status).weights);
    assert_contains(error.message, message);
}

/* Frees both. */
static bool same_weights(adaline_learned a, adaline_learned b) {
    bool same = true;
    for (size_t i = 0; i < adaline_weight_count(&a.setup.settings); i++)
        same &= a.weights[i] == b.weights[i];
    adaline_learned_free(&a);
    adaline_learned_free(&b);
    return same;
}

/* Frees the model. */
static double accuracy(adaline_learned learned, const adaline_dataset *on) {
    double predictions[ROWS], right = 0;
    assert_int_equal(adaline_predict(ref, &learned, on, predictions, NULL), ADALINE_OK);
    for (size_t row = 0; row < on->count; row++)
        right += predictions[row] == on->targets[row];
    adaline_learned_free(&learned);
    return right / (double)on->count;
}

static void every_epoch_visits_every_row_once(void **state) {
    (void)state;
    for (size_t count = 1; count < 64; count++)
        for (uint32_t epoch = 0; epoch < 8; epoch++) {
            adaline_pass pass = adaline_epoch_pass(count, 1, epoch);
            uint64_t seen = 0;
            for (size_t k = 0; k < pass.count; k++)
                seen |= (uint64_t)1 << (pass.first + k * pass.stride) % count;
            assert_int_equal(seen + 1, (uint64_t)1 << count);
        }
}

static void a_seed_fixes_the_bits_and_the_rows_are_put_back(void **state) {
    (void)state;
    adaline_learned first = train_on(ref, ADALINE_OK);
    assert_true(same_weights(first, train_on(ref, ADALINE_OK)));
    first = train_on(ref, ADALINE_OK);
    options.seed = 2;
    assert_false(same_weights(first, train_on(ref, ADALINE_OK)));

    adaline_dataset fresh = cloud_rows(ROWS, WIDTH, CLASSES);
    assert_memory_equal(rows.inputs, fresh.inputs, ROWS * (WIDTH + 1) * sizeof(int16_t));
    free(fresh.inputs);
}

static void short_epochs_are_not_read_back(void **state) {
    (void)state;
    watched_backend device = watch(ref);
    adaline_learned learned = train_on(&device.base, ADALINE_OK);
    assert_int_equal(device.weight_readings, 1);
    adaline_learned_free(&learned);
}

static void count_changed_rows(const adaline_trace_step *step, void *rows_changed) {
    static double before[CLASSES * (WIDTH + 1)];
    for (size_t at = WIDTH; at < step->weight_count; at += WIDTH + 1)
        *(uint64_t *)rows_changed += step->weights[at] != before[at];
    memcpy(before, step->weights, sizeof before);
}

static void only_rows_that_change_count_as_updated(void **state) {
    (void)state;
    uint64_t rows_changed = 0;
    options.decay = 0;
    options.trace = count_changed_rows;
    options.context = &rows_changed;
    adaline_learned learned = train_on(ref, ADALINE_OK);
    assert_in_range(rows_changed, 1, 2 * report.samples - 1);
    assert_int_equal(report.counters.updates, rows_changed * (WIDTH + 1));
    assert_int_equal(report.multiplications,
                     (report.samples * CLASSES + rows_changed) * (WIDTH + 1));
    adaline_learned_free(&learned);
}

static void cut_and_resume(adaline_backend *backend, int status, uint64_t after,
                           uint32_t epochs_kept) {
    volatile sig_atomic_t stop = 0;
    adaline_train_options unbroken = options;
    watched_backend device = watch(backend);
    device.after = after;
    device.stop = &stop;
    device.status = status == ADALINE_EDEVICE ? status : ADALINE_OK;
    options.stop = status == ADALINE_EDEVICE ? NULL : &stop;
    adaline_learned part = train_on(&device.base, status);
    assert_int_equal(part.epochs_done, epochs_kept);

    options = adaline_train_defaults();
    options.seed = 99; /* the saved one counts */
    options.resume = &part;
    adaline_learned finished = train_on(backend, ADALINE_OK);
    assert_int_equal(report.epochs, 12 - epochs_kept);
    adaline_learned_free(&part);
    options = unbroken;
    assert_true(same_weights(finished, train_on(backend, ADALINE_OK)));
}

static void an_interrupted_run_resumes_to_the_same_bits(void **state) {
    (void)state;
    adaline_backend *exact = adaline_backend_float();
    for (options.rule = 0; options.rule <= ADALINE_RULE_BACKPROP; options.rule++) {
        cut_and_resume(ref, ADALINE_EINTERRUPTED, 5 * ROWS, 5);
        cut_and_resume(exact, ADALINE_EINTERRUPTED, 5 * ROWS, 5);
        cut_and_resume(ref, ADALINE_EDEVICE, 7 * ROWS + 1, 7);
    }
    options.rule = ADALINE_RULE_RIVAL;
    options.balance = true;
    cut_and_resume(ref, ADALINE_EDEVICE, 7 * ROWS + 1, 7);
    /* The rate halves in the middle of the fifth epoch, which is then dropped. */
    options.rule = ADALINE_RULE_ADALINE;
    cut_and_resume(ref, ADALINE_EINTERRUPTED, 4 * ROWS + 1, 4);
    adaline_backend_close(exact);
}

static void a_run_cut_in_its_first_epoch_has_nothing_to_save(void **state) {
    (void)state;
    watched_backend device = watch(ref);
    device.after = 1;
    device.status = ADALINE_EDEVICE;
    assert_null(train_on(&device.base, ADALINE_EDEVICE).weights);
    device.after = 2 * ROWS + 1;
    device.status = ADALINE_EMISMATCH;
    assert_null(train_on(&device.base, ADALINE_EMISMATCH).weights);
}

static int differ_at_the_end(adaline_backend *self, const adaline_samples *samples,
                             adaline_error *cause) {
    (void)self;
    return samples ? ADALINE_OK
                   : adaline_fail(cause, ADALINE_EMISMATCH, "the last stretch differs");
}

static void an_interruption_hides_no_difference(void **state) {
    (void)state;
    volatile sig_atomic_t stop = 0;
    watched_backend device = watch(ref);
    device.base.keep = differ_at_the_end;
    device.after = 4 * ROWS + 1;
    options.stop = device.stop = &stop;
    assert_null(train_on(&device.base, ADALINE_EMISMATCH).weights);
    assert_string_equal(error.message, "the last stretch differs");
}

static void new_rows_of_one_class_do_not_erase_the_others(void **state) {
    (void)state;
    adaline_dataset all = rows, few = cloud_rows(30, WIDTH, 1);
    few.classes = CLASSES;
    for (int rule = 0; rule <= ADALINE_RULE_BACKPROP; rule++) {
        options = adaline_train_defaults();
        options.rule = rule;
        adaline_learned before = train_on(ref, ADALINE_OK);
        options.resume = &before;
        rows = few;
        adaline_learned after = train_on(ref, ADALINE_OK);
        rows = all;
        assert_int_equal(report.samples, 5 * few.count);
        double was = accuracy(before, &rows), now = accuracy(after, &rows);
        if (now < was - 0.05)
            fail_msg("%s fell from %g to %g", adaline_rule_name(rule), was, now);
    }
    free(few.inputs);
}

static void divergence_names_a_rate_that_works(void **state) {
    (void)state;
    adaline_backend *backends[] = {ref, adaline_backend_float()};
    static const struct {
        int rule;
        double rate;
    } cases[] = {{ADALINE_RULE_ADALINE, 1.5},  {ADALINE_RULE_ADALINE, 9},
                 {ADALINE_RULE_ADALINE, 1e30}, {ADALINE_RULE_MADALINE, 9},
                 {ADALINE_RULE_BACKPROP, 9},   {ADALINE_RULE_BACKPROP, 1e30}};
    for (size_t b = 0; b < 2; b++)
        for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
            options.rule = cases[i].rule;
            options.rate = cases[i].rate;
            assert_null(train_on(backends[b], ADALINE_EINPUT).weights);
            assert_contains(error.message, "diverges");
            options.rate = strtod(strrchr(error.message, ' '), NULL);
            assert_true(accuracy(train_on(backends[b], ADALINE_OK), &rows) > 0.6);
        }
    adaline_backend_close(backends[1]);
}

static void a_perceptron_on_inseparable_rows_says_so_and_keeps_good_weights(void **state) {
    (void)state;
    const double least_squares = 0.67; /* the accuracy of ADALINE on these rows */
    options.rule = ADALINE_RULE_PERCEPTRON;
    g_autoptr(GPtrArray) notes = options.notes = g_ptr_array_new_with_free_func(g_free);
    for (options.seed = 1; options.seed <= 10; options.seed++) {
        options.rate = options.seed % 2 ? ADALINE_AUTOMATIC : 1;
        assert_true(accuracy(train_on(ref, ADALINE_OK), &rows) > least_squares - 0.03);
        assert_false(report.converged);
        assert_int_equal(notes->len, options.seed);
        assert_contains(notes->pdata[options.seed - 1], "did not converge");
    }
}

static void keep_best(const adaline_progress *progress, void *best) {
    if (progress->judged)
        *(double *)best = fmax(*(double *)best, progress->holdout_accuracy);
}

static void held_out_rows_stop_an_overfitting_run_at_its_best(void **state) {
    (void)state;
    adaline_dataset held = {ROWS - 40, WIDTH, CLASSES, .inputs = rows.inputs + 40 * WIDTH,
                            .targets = rows.targets + 40};
    double best = 0;
    rows.count = 40;
    options.rule = ADALINE_RULE_BACKPROP;
    options.epochs = 300;
    options.holdout = &held;
    options.progress = keep_best;
    options.context = &best;
    assert_true(fabs(accuracy(train_on(ref, ADALINE_OK), &held) - best) < 1e-12);
    assert_int_equal(report.epochs, report.best_epoch + 101);
}

static void check_row(const adaline_trace_step *step, void *original) {
    const adaline_dataset *given = original;
    assert_true(step->inputs[1] * 4096 == given->inputs[step->row * WIDTH + 1]);
    for (size_t n = 0; n < step->neurons; n++) {
        assert_true(step->targets[n] == ((int)n == given->targets[step->row] ? 1 : -1));
        assert_true(fabs(step->outputs[n] - tanh(step->nets[n])) < 0.01);
    }
}

static void a_trace_names_the_given_rows_and_changes_nothing(void **state) {
    (void)state;
    adaline_dataset given = cloud_rows(ROWS, WIDTH, CLASSES);
    options.rule = ADALINE_RULE_BACKPROP;
    options.epochs = 2;
    adaline_learned plain = train_on(ref, ADALINE_OK);
    options.trace = check_row;
    options.context = &given;
    assert_true(same_weights(plain, train_on(ref, ADALINE_OK)));
    free(given.inputs);
}

/* A reading crosses the link, and so costs as much as a hundred samples. */
static void a_trace_does_not_read_the_weights_at_every_step(void **state) {
    (void)state;
    adaline_dataset given = cloud_rows(ROWS, WIDTH, CLASSES);
    watched_backend watched = watch(ref);
    options.rule = ADALINE_RULE_BACKPROP;
    options.epochs = 8;
    options.trace = check_row;
    options.context = &given;
    g_auto(adaline_learned) learned = train_on(&watched.base, ADALINE_OK);
    assert_non_null(learned.weights);
    assert_in_range(watched.weight_readings, options.epochs, options.epochs * ROWS / 50);
    free(given.inputs);
}

#define REFUSES(status, message, ...)                                                              \
    (options = adaline_train_defaults(), __VA_ARGS__, refused(status, message))

/* A model past the limit could be trained and saved, and then never opened. */
static void a_default_map_stays_within_the_limit_of_weights(void **state) {
    (void)state;
    const adaline_dataset wide = {.count = 2000, .width = ADALINE_MAX_COLUMNS - 1};
    adaline_learned learned = {0};
    options.rule = ADALINE_RULE_KOHONEN;
    adaline_job job = {.rows = &wide, .options = &options, .learned = &learned};
    assert_int_equal(adaline_plan_unit_shape(&job), ADALINE_OK);
    assert_in_range(adaline_weight_count(&learned.setup.settings), ADALINE_MAX_WEIGHTS / 2,
                    ADALINE_MAX_WEIGHTS);
}

static void senseless_options_are_refused_with_the_reason(void **state) {
    (void)state;
    const int usage = ADALINE_EUSAGE;
    REFUSES(usage, "slope is zero", options.hidden[0] = 3,
            options.activation = ADALINE_ACTIVATION_STEP);
    REFUSES(usage, "before any activation", options.activation = ADALINE_ACTIVATION_TANH);
    REFUSES(usage, "hard decisions", options.rule = ADALINE_RULE_MADALINE,
            options.activation = ADALINE_ACTIVATION_RAMP);
    REFUSES(usage, "cannot teach hidden layers", options.rule = ADALINE_RULE_PERCEPTRON,
            options.hidden[0] = 3);
    REFUSES(usage, "adaline filter", options.rule = ADALINE_RULE_NLMS);
    REFUSES(usage, "above 0", options.rate = 0);
    REFUSES(usage, "for the perceptron", options.rule = ADALINE_RULE_ADALINE,
            options.threshold = 1);
    REFUSES(usage, "row 1 has 2 numbers, and needs 13", options.init = "1,2");
    REFUSES(usage, "'2x' in row 1 is not a number", options.init = "1,2x,3");
    REFUSES(usage, "needs 4 rows", options.init = "1,2,3,4,5,6,7,8,9,0,1,2,3");
    REFUSES(ADALINE_EINPUT, "5000 neurons", options.hidden[0] = 5000);
    REFUSES(ADALINE_EINPUT, "too small", options.rate = 1e-12);

    options = adaline_train_defaults();
    adaline_learned saved = train_on(ref, ADALINE_OK);
    REFUSES(usage, "model's rule", options.resume = &saved, options.rule = ADALINE_RULE_PERCEPTRON);
    REFUSES(usage, "model's layers", options.resume = &saved, options.hidden[0] = 2);
    adaline_learned_free(&saved);
    REFUSES(ADALINE_EINPUT, "same class", rows.classes = 1);
    REFUSES(usage, "learn classes", rows.classes = 0, options.rule = ADALINE_RULE_PERCEPTRON);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(every_epoch_visits_every_row_once),
        TEST(a_seed_fixes_the_bits_and_the_rows_are_put_back),
        TEST(short_epochs_are_not_read_back),
        TEST(only_rows_that_change_count_as_updated),
        TEST(an_interrupted_run_resumes_to_the_same_bits),
        TEST(a_run_cut_in_its_first_epoch_has_nothing_to_save),
        TEST(an_interruption_hides_no_difference),
        TEST(new_rows_of_one_class_do_not_erase_the_others),
        TEST(divergence_names_a_rate_that_works),
        TEST(a_perceptron_on_inseparable_rows_says_so_and_keeps_good_weights),
        TEST(held_out_rows_stop_an_overfitting_run_at_its_best),
        TEST(a_trace_names_the_given_rows_and_changes_nothing),
        TEST(a_trace_does_not_read_the_weights_at_every_step),
        TEST(a_default_map_stays_within_the_limit_of_weights),
        TEST(senseless_options_are_refused_with_the_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
