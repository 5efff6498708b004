/* adaline.h, against the command line and on bad input. */
#include "adaline.h"
#include "tests/support/device_case.h"
#include "tests/support/tables.h"

#include <glib.h>
#include <math.h>

enum { ROWS = 60, WIDTH = 2 };
static double inputs[ROWS * WIDTH], labels[ROWS], values[ROWS], answers[ROWS];

/* The first input counts the rows, as an id would, and is all that the labels depend on. */
static int make_rows(void **state) {
    for (size_t i = 0; i < ROWS; i++) {
        inputs[i * WIDTH] = (double)i + 1;
        inputs[i * WIDTH + 1] = 1000 + (double)(i * 7 % 11) / 4;
        labels[i] = i < ROWS / 2 ? -1.0 / 3 : 300;
        values[i] = 5 * inputs[i * WIDTH] - 20 * inputs[i * WIDTH + 1];
    }
    return scratch_enter(state);
}

static adaline_learner *trained(const char *backend, const double *targets, bool regress) {
    adaline_learner *learner;
    const adaline_learning learning = {.regress = regress, .epochs = 30};
    assert_works(adaline_learner_open(&learner, backend, &error));
    assert_works(adaline_learner_train(learner, inputs, targets, ROWS, WIDTH, &learning, &error));
    assert_works(adaline_learner_predict(learner, inputs, ROWS, answers, &error));
    return learner;
}

static void predictions_are_the_callers_own_labels_and_units(void **state) {
    (void)state;
    adaline_learner_close(trained("ref", labels, false));
    assert_true(answers[0] == labels[0] && answers[ROWS - 1] == labels[ROWS - 1]);
    adaline_learner_close(trained("float", values, true));
    for (size_t i = 0; i < ROWS; i++)
        assert_true(fabs(answers[i] - values[i]) < 1);
}

static void the_simulator_and_the_command_line_give_the_same_model(void **state) {
    (void)state;
    g_autoptr(GString) table = g_string_new(NULL);
    for (size_t i = 0; i < ROWS; i++)
        g_string_append_printf(table, "%g,%g,%g\n", inputs[2 * i], inputs[2 * i + 1], values[i]);
    write_text("rows.csv", table->str);
    const json_t *run = run_json("adaline train rows.csv --regress --keep 1 --epochs 30 --json "
                                 "-o command.json");
    const json_t *row = json_array_get(json_array_get(json_object_get(run, "weights"), 0), 0);

    adaline_learner *learner = trained("sim:icebreaker", values, true);
    size_t count;
    const double *weights = adaline_learner_weights(learner, &count);
    assert_int_equal(count, WIDTH + 1);
    for (size_t i = 0; i < count; i++)
        assert_true(weights[i] == json_number_value(json_array_get(row, i)));
    assert_works(adaline_learner_save(learner, "library.json", &error));
    adaline_learner_close(learner);
    assert_string_equal(run_ok("adaline predict library.json rows.csv").out,
                        run_ok("adaline predict command.json rows.csv").out);
}

static void one_row_at_a_time_is_the_same_as_all_at_once(void **state) {
    (void)state;
    double later[ROWS], singly[ROWS];
    for (size_t i = 0; i < ROWS; i++)
        later[i] = i % 5 == 0 ? NAN : i % 3 ? labels[ROWS - 1 - i] : 12;
    adaline_learner *many = trained("ref", labels, false), *one = trained("sim", labels, false);
    assert_works(adaline_learner_learn(many, inputs, later, ROWS, answers, NULL, &error));
    for (size_t i = 0; i < ROWS; i++)
        assert_works(
            adaline_learner_learn(one, inputs + i * WIDTH, later + i, 1, singly + i, NULL, &error));
    assert_memory_equal(answers, singly, sizeof singly);
    assert_int_equal(adaline_learner_shape(one)->weights, 3 * (WIDTH + 1));
    assert_memory_equal(adaline_learner_weights(many, NULL), adaline_learner_weights(one, NULL),
                        sizeof(double[3][WIDTH + 1]));
    assert_string_equal(adaline_learner_class_name(one, 12), "12");
    assert_int_equal(adaline_learner_tally(one).learned, ROWS * 4 / 5);
    assert_int_equal(adaline_learner_learn(one, inputs, (double[]){13}, 1, NULL, singly, NULL),
                     ADALINE_EUSAGE);
    adaline_learner_close(many);
    adaline_learner_close(one);
}

static void a_class_learns_the_same_whether_it_is_added_or_met(void **state) {
    (void)state;
    adaline_learner *learners[] = {trained("ref", labels, false), trained("ref", labels, false)};
    assert_works(adaline_learner_add_class(learners[0], "12", NULL, &error));
    for (size_t k = 0; k < 2; k++)
        assert_works(
            adaline_learner_learn(learners[k], inputs, (double[]){12}, 1, NULL, NULL, &error));
    assert_memory_equal(adaline_learner_weights(learners[0], NULL),
                        adaline_learner_weights(learners[1], NULL), sizeof(double[3][WIDTH + 1]));
    adaline_learner_close(learners[0]);
    adaline_learner_close(learners[1]);
}

static void a_tables_model_has_names_for_its_numbers(void **state) {
    (void)state;
    make_table("colour,size,fruit", "(i % 3 ? i % 3 == 1 ? \"red\" : \"green\" : \"blue\"), i % 7, "
                                    "(i % 3 == 1 ? \"cherry\" : \"other\")");
    run_ok("adaline train t.csv -o fruit.json");
    adaline_learner *learner = trained("ref", labels, false);
    assert_int_equal(adaline_learner_load(learner, "t.csv", NULL), ADALINE_EINPUT);
    assert_non_null(adaline_learner_class_name(learner, 300));
    assert_works(adaline_learner_load(learner, "fruit.json", &error));
    assert_string_equal(adaline_learner_input_name(learner, 1), "size");
    assert_string_equal(adaline_learner_category(learner, 0, 2), "red");
    double scores[2];
    assert_works(adaline_learner_score(learner, (double[]){2, 3}, 1, answers, scores, &error));
    assert_string_equal(adaline_learner_class_name(learner, answers[0]), "cherry");
    assert_true(scores[0] > 0 && scores[1] == -scores[0]);
    assert_int_equal(adaline_learner_predict(learner, (double[]){3, 3}, 1, answers, NULL),
                     ADALINE_EINPUT);
    adaline_learner_close(learner);
}

static void a_map_places_its_units_among_the_inputs(void **state) {
    (void)state;
    adaline_learner *learner;
    const adaline_learning learning = {.rule = "kohonen", .map = {2, 3}};
    double places[6 * WIDTH], distances[6];
    assert_works(adaline_learner_open(&learner, "ref", &error));
    assert_works(adaline_learner_train(learner, inputs, NULL, ROWS, WIDTH, &learning, &error));
    assert_works(adaline_learner_export(learner, places, &error));
    assert_works(adaline_learner_score(learner, places, 6, answers, distances, &error));
    for (size_t unit = 0; unit < 6; unit++)
        assert_true(answers[unit] == (double)unit + 1 && distances[unit] < 0.01);
    assert_works(
        adaline_learner_learn(learner, (double[]){30, 2000}, NULL, 1, answers, NULL, &error));
    assert_true(answers[0] == 0);
    adaline_learner_close(learner);
}

static void assert_refused(adaline_learner *learner, const double *rows, size_t count,
                           adaline_learning learning, const char *message) {
    adaline_error error;
    assert_true(adaline_learner_train(learner, rows, labels, count, WIDTH, &learning, &error) < 0);
    assert_contains(error.message, message);
    assert_null(strstr(error.message, "--target"));
}

static void bad_input_is_named_and_costs_no_model(void **state) {
    (void)state;
    adaline_learner *learner;
    assert_int_equal(adaline_learner_open(&learner, "sim:arty", NULL), ADALINE_EUSAGE);
    assert_null(learner);
    assert_int_equal(adaline_learner_open(&learner, "ref:icebreaker", NULL), ADALINE_EUSAGE);
    assert_works(adaline_learner_open(&learner, "ref", &error));
    assert_int_equal(adaline_learner_predict(learner, inputs, 1, answers, NULL), ADALINE_EUSAGE);
    assert_int_equal(adaline_learner_save(learner, "none.json", NULL), ADALINE_EUSAGE);
    adaline_learner_close(learner);

    learner = trained("ref", labels, false);
    assert_refused(learner, inputs, 0, (adaline_learning){0}, "at least one row");
    assert_refused(learner, inputs, 2, (adaline_learning){0}, "a single class");
    assert_refused(learner, (double[]){1, INFINITY}, 1, (adaline_learning){0}, "infinite");
    assert_refused(learner, (double[]){1, 1e300}, 1, (adaline_learning){0}, "too large");
    assert_refused(learner, inputs, ROWS, (adaline_learning){.rule = "lms"}, "not 'lms'");
    assert_refused(learner, inputs, ROWS, (adaline_learning){.rate = NAN}, "rate");
    assert_refused(learner, inputs, ROWS, (adaline_learning){.hidden = {65537}}, "65537");
    assert_refused(learner, inputs, ROWS, (adaline_learning){.rule = "kohonen", .radius = 1.5},
                   "`radius` counts whole steps");
    assert_works(adaline_learner_predict(learner, (double[]){ROWS, NAN}, 1, answers, &error));
    assert_true(answers[0] == labels[ROWS - 1]);
    adaline_learner_close(learner);
}

#define ASSERT_NULL_IS_NAMED(name, call)                                                           \
    do {                                                                                           \
        adaline_error error;                                                                       \
        assert_int_equal(call, ADALINE_EUSAGE);                                                    \
        assert_contains(error.message, "`" name "` is NULL");                                      \
    } while (0)

static void null_arguments_are_named(void **state) {
    (void)state;
    adaline_learner *failed, *good = trained("ref", labels, false);
    assert_int_equal(adaline_learner_open(&failed, "abacus", NULL), ADALINE_EUSAGE);
    ASSERT_NULL_IS_NAMED("learner", adaline_learner_open(NULL, "ref", &error));
    ASSERT_NULL_IS_NAMED("learner",
                         adaline_learner_train(failed, inputs, labels, ROWS, WIDTH, NULL, &error));
    ASSERT_NULL_IS_NAMED("learner", adaline_learner_predict(failed, inputs, 1, answers, &error));
    ASSERT_NULL_IS_NAMED("learner", adaline_learner_save(failed, "none.json", &error));
    ASSERT_NULL_IS_NAMED("inputs",
                         adaline_learner_train(good, NULL, labels, ROWS, WIDTH, NULL, &error));
    ASSERT_NULL_IS_NAMED("targets",
                         adaline_learner_train(good, inputs, NULL, ROWS, WIDTH, NULL, &error));
    ASSERT_NULL_IS_NAMED("inputs", adaline_learner_predict(good, NULL, 1, answers, &error));
    ASSERT_NULL_IS_NAMED("predictions", adaline_learner_predict(good, inputs, 1, NULL, &error));
    ASSERT_NULL_IS_NAMED("path", adaline_learner_save(good, NULL, &error));
    size_t count = 1;
    assert_null(adaline_learner_weights(failed, &count));
    assert_int_equal(count, 0);
    assert_non_null(adaline_learner_weights(good, NULL));
    adaline_learner_close(good);
}

static void the_driver_names_them_too(void **state) {
    (void)state;
    adaline_device *failed, *good;
    adaline_settings settings = adaline_settings_default();
    adaline_counters counters;
    int32_t words[ADALINE_GOVERNOR_VARIABLES] = {0};
    const adaline_samples empty = {.count = 1};
    const adaline_pass pass = {0, 1, 1, false};
    assert_int_equal(adaline_device_open(&failed, "ref", NULL), ADALINE_EUSAGE);
    assert_null(adaline_device_capacity(failed));
    ASSERT_NULL_IS_NAMED("device", adaline_device_write(failed, ADALINE_REG_RESTART, 0, &error));
    ASSERT_NULL_IS_NAMED("device", adaline_device_configure(failed, &settings, &error));
    ASSERT_NULL_IS_NAMED("device", adaline_device_read_settings(failed, &settings, &error));
    ASSERT_NULL_IS_NAMED("device", adaline_device_write_weights(failed, words, &error));
    ASSERT_NULL_IS_NAMED("device", adaline_device_read_weights(failed, words, &error));
    ASSERT_NULL_IS_NAMED("device", adaline_device_write_governor(failed, words, &error));
    ASSERT_NULL_IS_NAMED("device", adaline_device_read_governor(failed, words, &error));
    ASSERT_NULL_IS_NAMED("device", adaline_device_keep(failed, NULL, &error));
    ASSERT_NULL_IS_NAMED("device", adaline_device_run(failed, &empty, &pass, NULL, &error));
    ASSERT_NULL_IS_NAMED("device", adaline_device_counters(failed, &counters, &error));

    assert_works(adaline_device_open(&good, "sim", &error));
    ASSERT_NULL_IS_NAMED("settings", adaline_device_configure(good, NULL, &error));
    ASSERT_NULL_IS_NAMED("weights", adaline_device_read_weights(good, NULL, &error));
    ASSERT_NULL_IS_NAMED("pass", adaline_device_run(good, &empty, NULL, NULL, &error));
    ASSERT_NULL_IS_NAMED("inputs", adaline_device_run(good, &empty, &pass, NULL, &error));
    ASSERT_NULL_IS_NAMED("inputs", adaline_device_keep(good, &empty, &error));
    adaline_device_close(good);
}

static void names_given_to_arrays_find_a_tables_columns(void **state) {
    (void)state;
    adaline_learner *learner = trained("ref", labels, false);
    const char *const columns[] = {"count", "level", "half"}, *const classes[] = {"early", "late"};
    assert_int_equal(adaline_learner_name(learner, columns, (const char *[]){"1", "1.0"}, NULL),
                     ADALINE_EINPUT);
    assert_int_equal(adaline_learner_name(learner, (const char *[]){"a", "", "b"}, classes, NULL),
                     ADALINE_EINPUT);
    assert_string_equal(adaline_learner_input_name(learner, 0), "column1");
    assert_works(adaline_learner_name(learner, columns, classes, &error));
    assert_string_equal(adaline_learner_class_name(learner, 1), "late");
    assert_works(adaline_learner_save(learner, "named.json", &error));
    adaline_learner_close(learner);
    write_text("swapped.csv", "level,count\n1001,2\n1001,59\n");
    assert_string_equal(run_ok("adaline predict named.json swapped.csv").out, "early\nlate\n");
}

static void bytes_teach_what_the_same_doubles_do(void **state) {
    (void)state;
    uint8_t bytes[ROWS * WIDTH];
    double doubles[ROWS * WIDTH], weights[2][WIDTH + 1];
    for (size_t i = 0; i < G_N_ELEMENTS(bytes); i++)
        doubles[i] = bytes[i] = (uint8_t)(i * i);
    adaline_learner *learner = trained("ref", labels, false);
    assert_works(adaline_learner_train(learner, doubles, labels, ROWS, WIDTH, NULL, &error));
    assert_works(adaline_learner_export(learner, weights[0], &error));
    assert_works(adaline_learner_train_bytes(learner, bytes, labels, ROWS, WIDTH, NULL, &error));
    assert_works(adaline_learner_export(learner, weights[1], &error));
    adaline_learner_close(learner);
    assert_memory_equal(weights[0], weights[1], sizeof *weights);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(predictions_are_the_callers_own_labels_and_units),
        cmocka_unit_test(the_simulator_and_the_command_line_give_the_same_model),
        cmocka_unit_test(one_row_at_a_time_is_the_same_as_all_at_once),
        cmocka_unit_test(a_class_learns_the_same_whether_it_is_added_or_met),
        cmocka_unit_test(a_tables_model_has_names_for_its_numbers),
        cmocka_unit_test(a_map_places_its_units_among_the_inputs),
        cmocka_unit_test(bad_input_is_named_and_costs_no_model),
        cmocka_unit_test(null_arguments_are_named),
        cmocka_unit_test(the_driver_names_them_too),
        cmocka_unit_test(names_given_to_arrays_find_a_tables_columns),
        cmocka_unit_test(bytes_teach_what_the_same_doubles_do),
    };
    return cmocka_run_group_tests(tests, make_rows, scratch_leave);
}
