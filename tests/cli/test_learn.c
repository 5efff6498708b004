/* adaline learn, and --scores. */
#include "tests/support/cli.h"

#include <glib.h>
#include <math.h>

/* Writes points x and y from -1 to 1, and then whatever `rest` makes of them and of the row's i. */
static void make_stream(const char *path, int seed, int rows, const char *names, const char *rest) {
    run_ok("awk 'function r() { s = s * 16807 %% 2147483647; return s %% 2001 / 1000 - 1 } "
           "BEGIN { s = %d; OFS = \",\"; print \"x,y,%s\"; "
           "for (i = 0; i < %d; i++) { x = r(); y = r(); print x, y, %s } }' > %s",
           seed, names, rows, rest, path);
}

#define SIDE(test) "(" test " ? \"yes\" : \"no\")"

static int train_models(void **state) {
    if (scratch_enter(state))
        return -1;
    make_stream("first.csv", 1, 200, "side", SIDE("x + y > 0"));
    make_stream("turned.csv", 2, 600, "side", SIDE("x - y > 0"));
    make_stream("three.csv", 3, 400, "side", "(i > 20 && y > 0.5 ? \"up\" : " SIDE("x > 0") ")");
    make_stream("slope.csv", 4, 100, "z", "1000 + 3 * x");
    run_ok("adaline train first.csv -o m.json && adaline train slope.csv -o slope.json");
    return 0;
}

/* The share of a file's last rows that the command predicts rightly. */
static double right_at_the_end(const char *command, const char *file, int rows) {
    return g_ascii_strtod(run_ok("%s %s | tail -n %d > said && tail -n %d %s | paste -d, - said | "
                                 "awk -F, '{ right += $(NF - 1) == $NF } END { print right / NR }'",
                                 command, file, rows, rows, file)
                              .out,
                          NULL);
}

static void it_follows_a_boundary_that_turns(void **state) {
    (void)state;
    assert_true(right_at_the_end("adaline predict m.json", "turned.csv", 300) < 0.6);
    assert_true(right_at_the_end("adaline learn -o after.json m.json", "turned.csv", 300) >= 0.93);
    assert_true(right_at_the_end("adaline predict after.json", "turned.csv", 600) >= 0.9);
    make_stream("steeper.csv", 5, 400, "z", "1000 - x + 2 * y");
    run_ok("adaline learn slope.json steeper.csv -o after.json");
    assert_true(number_at(run_json("adaline eval after.json steeper.csv --json"), "mse") < 1e-4);
}

/* Predicting first means that a row's own target cannot help. */
static void a_row_is_predicted_before_it_is_learned(void **state) {
    (void)state;
    write_text("odd.csv", "x,y,side\n0.1,0,no\n0.1,0,no\n");
    assert_string_equal(run_ok("adaline learn m.json odd.csv --rate 3").out, "yes\nno\n");
}

static void neither_the_backend_nor_the_cuts_change_a_bit(void **state) {
    (void)state;
    const char *whole = run_ok("adaline learn m.json three.csv -o whole.json").out;
    assert_string_equal(
        run_ok("adaline learn m.json three.csv --backend sim --compare -o sim.json").out, whole);
    assert_string_equal(run_ok("head -n 132 three.csv | adaline learn m.json - -o cut.json && "
                               "sed 2,132d three.csv | adaline learn cut.json - -o cut.json")
                            .out,
                        whole);
    run_ok("cmp whole.json sim.json && cmp whole.json cut.json");
}

static void rows_with_no_target_are_only_predicted(void **state) {
    (void)state;
    const char *plain = run_ok("adaline predict m.json turned.csv").out;
    static const char *const edits[] = {"sed '2,$s/[a-z]*$//'", "sed '2,$s/[a-z]*$/NA/'",
                                        "cut -d, -f1,2"};
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++) {
        run_result result = run_ok("%s turned.csv | adaline learn m.json - -o same.json", edits[i]);
        assert_string_equal(result.out, plain);
        assert_contains(result.err, "nothing was learned");
        run_ok("cmp m.json same.json");
    }
    assert_contains(run_ok("sed 1s/side/label/ turned.csv | adaline learn m.json -").err,
                    "no column for the target 'side'");
    run_ok("sed 2~2d turned.csv | adaline learn m.json - -o half.json && "
           "sed '2~2s/[a-z]*$//' turned.csv | adaline learn m.json - -o gaps.json && cmp half.json "
           "gaps.json");
}

static void a_new_class_gets_a_neuron(void **state) {
    (void)state;
    static const char *const ways[] = {"", "--rule adaline", "--rule madaline", "--hidden 6",
                                       "--balance"};
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        run_ok("head -n 20 three.csv | adaline train - --epochs 50 %s -o two.json", ways[i]);
        const json_t *result = run_json("adaline learn two.json three.csv -o grown.json --json");
        assert_key(result, "classes", "[\"no\",\"yes\",\"up\"]");
        const json_t *scored = run_json("adaline eval grown.json three.csv --json");
        assert_true(number_at(json_object_get(scored, "recall"), "up") > 0.5);
        assert_true(number_at(scored, "accuracy") > 0.8);
    }
    run_ok("adaline train first.csv --lags 2 --epochs 2 -o lags.json && adaline learn lags.json "
           "three.csv -o lags.json && adaline eval lags.json three.csv | grep -q 'up: '");
    run_fails(1, "cut off", "printf 'x,y,side\\n1,1,yes\\n1,1,ye' | adaline learn m.json -");
    assert_key(run_json("printf 'x,y,side\\n1,1,YES\\n' | adaline learn m.json - --json"),
               "classes", "[\"no\",\"yes\"]");
}

static void an_input_that_was_constant_is_learned(void **state) {
    (void)state;
    make_stream("still.csv", 6, 60, "load,side", "7000, " SIDE("x > 0"));
    make_stream("moving.csv", 7, 400, "load,side", "7000 + 50 * (z = r()), " SIDE("z > 0"));
    run_ok("adaline train still.csv -o still.json");
    assert_true(right_at_the_end("adaline learn still.json", "moving.csv", 100) > 0.85);
    run_ok("adaline learn still.json still.csv -o before.json && (cat still.csv; echo 0,0,7001,) | "
           "adaline learn still.json - -o after.json && cmp before.json after.json");
}

static void a_row_that_would_throw_the_weights_out_is_passed_over(void **state) {
    (void)state;
    run_result result = run_ok(
        "(cat slope.csv; yes 99,-99,0 | head -n 50) | adaline learn slope.json - -o kept.json");
    assert_contains(result.err, "50 rows far larger");
    run_ok(": > said; (cat slope.csv; echo 99,-99,0; timeout 20 sh -c 'until grep -q \"only "
           "predicted\" said; do sleep 0.05; done' && touch early) | adaline learn slope.json - "
           "2>said; test -e early");
    assert_true(number_at(run_json("adaline eval kept.json slope.csv --json"), "mse") < 1e-4);
    run_fails(1, "diverges at a rate of 9; try --rate",
              "adaline learn slope.json slope.csv --rate 9");
    run_fails(1, "--decay must be below", "adaline learn m.json turned.csv --decay 9");
}

static void a_textbook_model_goes_on_as_another_epoch_would(void **state) {
    (void)state;
    const char *train = "adaline train examples/gates/and-bipolar.csv --textbook --rate 0.1";
    run_ok("%s --epochs 1 -o one.json && %s --epochs 2 -o two.json && adaline learn one.json "
           "examples/gates/and-bipolar.csv -o one.json",
           train, train);
    json_auto_t *one = json_loads(read_text("one.json"), 0, NULL),
                *two = json_loads(read_text("two.json"), 0, NULL);
    assert_true(json_equal(json_object_get(one, "weights"), json_object_get(two, "weights")));
}

/* The writer waits for each answer before it sends the next row, and then ends the run its way. */
static void a_pipe_is_answered_row_by_row_and_any_ending_saves(void **state) {
    (void)state;
    static const struct {
        const char *action;
        int status;
    } endings[] = {{"exec 3>&-", 0},
                   {"echo 1,1x,no >&3", 1},
                   {"kill -TERM $!; echo 1,1,no >&3", 130},
                   {"kill -HUP $!", 130}};
    const char *answers =
        run_ok("head -n 9 turned.csv | adaline learn m.json - -o wanted.json").out;
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
        run_result result = run(
            "rm -f in out live.json; mkfifo in out; adaline learn m.json - -o live.json <in >out & "
            "exec 3>in 4<out; for row in $(sed -n 2,9p turned.csv); do echo $row >&3; "
            "timeout 20 head -n 1 <&4; done; %s; wait $!",
            endings[i].action);
        assert_string_equal(result.out, answers);
        assert_int_equal(result.status, endings[i].status);
        run_ok("cmp wanted.json live.json");
    }
    run_ok("yes 1,1,yes | adaline learn m.json - -o closed.json | head -n 1; adaline eval "
           "closed.json first.csv");
    run_fails(2, "would overwrite", "adaline learn m.json first.csv -o first.csv");
}

static void scores_follow_the_prediction(void **state) {
    (void)state;
    write_text("named.csv", "x,kind\n-1,\"a, \"\"b\"\"\"\n1,c\n");
    run_result result =
        run_ok("adaline train named.csv --textbook --rule perceptron -o named.json >log && "
               "printf 'x\\n-1\\n0.25\\n' | adaline predict named.json - --scores");
    assert_string_equal(result.out, "\"a, \"\"b\"\"\",2,-2\nc,-0.5,0.5\n");

    const json_t *wine =
        run_json("adaline train examples/data/wine.csv --epochs 3 -o wine.json >log && "
                 "adaline predict wine.json examples/data/wine.csv --scores --json");
    const json_t *scores = json_object_get(wine, "scores"),
                 *classes = json_object_get(wine, "classes");
    assert_int_equal(json_array_size(scores), 178);
    for (size_t row = 0; row < 178; row++) {
        const json_t *own = json_array_get(scores, row);
        size_t best = 0;
        for (size_t k = 1; k < json_array_size(own); k++)
            if (json_real_value(json_array_get(own, k)) >
                json_real_value(json_array_get(own, best)))
                best = k;
        assert_true(json_equal(json_array_get(classes, best),
                               json_array_get(json_object_get(wine, "predictions"), row)));
    }
    run_fails(2, "--scores is for classes", "adaline predict slope.json slope.csv --scores");
}

static void a_map_gives_units_and_novelty(void **state) {
    (void)state;
    run_ok("cut -d, -f1,2 first.csv | adaline train - --rule kohonen --map 2x2 -o map.json");
    write_text("far.csv", "x,y\n0.5,0.5\n3,3\n");
    const char *lines = run_ok("adaline predict map.json far.csv --scores").out;
    assert_true(g_regex_match_simple("^[1-4],0\\.\\d+\nnovel,[1-9][.\\d]*\n$", lines, 0, 0));
    const json_t *novelty =
        json_object_get(run_json("adaline predict map.json far.csv --json"), "novelty");
    assert_true(
        fabs(json_real_value(json_array_get(novelty, 0)) - g_ascii_strtod(lines + 2, NULL)) < 1e-6);
    assert_true(g_regex_match_simple(
        "^novel\n[1-4]\n$",
        run_ok("yes 2,2 | head -n 300 | adaline learn map.json - | sed -n '1p;$p'").out, 0, 0));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_follows_a_boundary_that_turns),
        cmocka_unit_test(a_row_is_predicted_before_it_is_learned),
        cmocka_unit_test(neither_the_backend_nor_the_cuts_change_a_bit),
        cmocka_unit_test(rows_with_no_target_are_only_predicted),
        cmocka_unit_test(a_new_class_gets_a_neuron),
        cmocka_unit_test(an_input_that_was_constant_is_learned),
        cmocka_unit_test(a_row_that_would_throw_the_weights_out_is_passed_over),
        cmocka_unit_test(a_textbook_model_goes_on_as_another_epoch_would),
        cmocka_unit_test(a_pipe_is_answered_row_by_row_and_any_ending_saves),
        cmocka_unit_test(scores_follow_the_prediction),
        cmocka_unit_test(a_map_gives_units_and_novelty),
    };
    return cmocka_run_group_tests(tests, train_models, scratch_leave);
}
