/* The pages of --report: what they hold, and that users' names stay text. */
#include "tests/support/cli.h"

#include <glib.h>
#include <string.h>

#define PICTURE "src=\"data:image/svg+xml;base64,"

static size_t occurrences(const char *text, const char *part) {
    size_t count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

/* The SVG of the page's nth picture, for g_free. */
static char *picture(const char *page, size_t n) {
    g_auto(GStrv) parts = g_strsplit(page, PICTURE, -1);
    assert_true(n + 1 < g_strv_length(parts));
    *strchr(parts[n + 1], '"') = '\0';
    gsize size;
    g_autofree guchar *svg = g_base64_decode(parts[n + 1], &size);
    return g_strndup((char *)svg, size);
}

/* Reads a page that must load nothing, and have this many whole pictures. */
static const char *page_of(const char *path, size_t pictures) {
    const char *page = read_text(path);
    assert_int_equal(occurrences(page, PICTURE), pictures);
    assert_int_equal(occurrences(page, " src=") + occurrences(page, " href="), pictures);
    assert_true(g_utf8_validate(page, -1, NULL) && g_str_has_suffix(page, "</html>\n"));
    for (size_t i = 0; i < pictures; i++) {
        g_autofree char *svg = picture(page, i);
        assert_contains(svg, "</svg>");
    }
    return page;
}

static void a_report_changes_neither_the_model_nor_the_summary(void **state) {
    (void)state;
    const char *train =
        "adaline train examples/data/wine.csv --holdout 0.3 --epochs 20 --rule adaline";
    const char *plain = run_ok("%s -o a.json && mv a.json b.json", train).out;
    assert_string_equal(plain,
                        run_ok("%s -o a.json --report wine.html && cmp a.json b.json", train).out);
    const char *page = page_of("wine.html", 2);
    assert_contains(page, "double precision, held-out rows");
    assert_contains(page, "<th>alcohol</th>");
    assert_contains(page, "Mean squared error against Epoch");
    g_autofree char *curves = picture(page, 0);
    assert_int_equal(occurrences(curves, "<g id=\"gnuplot_plot_"), 4);
}

static void the_confusion_matrix_counts_the_test_rows(void **state) {
    (void)state;
    write_text("train.csv", "x,side\n-2,left\n-1,left\n1,right\n2,right\n");
    write_text("test.csv", "x,side\n-2,left\n3,left\n4,left\n5,right\n6,right\n7,right\n0,up\n");
    run_ok("adaline train train.csv --test test.csv --report sides.html");
    g_autoptr(GRegex) tags = g_regex_new("(<[^>]*>|\n)+", 0, 0, NULL);
    g_autofree char *text = g_regex_replace(tags, page_of("sides.html", 1), -1, 0, " ", 0, NULL);
    assert_contains(text, "predicted left right left 1 2 right 0 3 ");
    assert_contains(text, "that the model lacks: 1.");
    assert_contains(text, "57.14 % on 7 test rows");
}

static void each_kind_of_model_gets_its_pictures(void **state) {
    (void)state;
    static const struct {
        const char *arguments, *shows;
        size_t pictures;
    } cases[] = {
        {"examples/data/digits-train.csv --epochs 2", "class=\"tiles\"", 11},
        {"examples/data/wine.csv --target alcohol --epochs 1", "a perfect fit", 2},
        {"examples/data/wine.csv --hidden 20 --epochs 2", "A row for each neuron", 3},
        {"examples/gates/xor-bipolar.csv --rule madaline --epochs 50", "target=1, unit 2", 2},
        {"examples/gates/xor-bipolar.csv --products --rule adaline --epochs 9 --backend float",
         "are training", 3},
        {"examples/gates/and-binary.csv --rule perceptron --textbook", "are training rows", 2},
        {"many.csv --classify --epochs 1", "Commonest confusions", 2},
    };
    run_ok("seq 300 | awk '{ print $1 %% 7 / 3 \",\" $1 %% 50 }' > many.csv");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        run_ok("adaline train %s --report kind.html", cases[i].arguments);
        assert_contains(page_of("kind.html", cases[i].pictures), cases[i].shows);
    }
    run_ok("adaline analyze examples/gates/and-bipolar.csv --epochs 5 --report rates.html");
    const char *page = page_of("rates.html", 3);
    assert_contains(page, "stable below a rate of 2<");
    g_autofree char *lms = picture(page, 2);
    assert_true(occurrences(lms, "<g id=\"gnuplot_plot_") >= 4);
}

static void names_stay_text(void **state) {
    (void)state;
    write_text("<i>&.csv", "<script>alert(1)</script>,\"'\"\"`touch ran`\",$(touch ran)\n"
                           "0,0,</td><u>\n0,1,</td><u>\n1,0,</td><u>\n1,1,\"\"\" onload=\"\"x\"\n");
    run_ok(
        "adaline train '<i>&.csv' --epochs 50 -o names.json --report names.html && test ! -e ran");
    assert_string_equal(run_ok("adaline predict names.json '<i>&.csv' | uniq").out,
                        "</td><u>\n\" onload=\"x\n");
    run_ok("adaline analyze '<i>&.csv' --epochs 2 --report rates.html && test ! -e ran");
    assert_contains(page_of("rates.html", 3), "<h1>Rates for &lt;i&gt;&amp;.csv</h1>");
    const char *page = page_of("names.html", 2);
    static const char *const markup[] = {"<script", "<u>", "<i>", "\" onload"};
    for (size_t i = 0; i < G_N_ELEMENTS(markup); i++)
        assert_null(strstr(page, markup[i]));
    assert_contains(page, "<figcaption>&lt;script&gt;alert(1)&lt;/script&gt;</figcaption>");
    assert_contains(page, "&lt;/td&gt;&lt;u&gt;</th>");
    assert_contains(page, "<dd>$(touch ran)</dd>");
    assert_contains(page, "Learning from &lt;i&gt;&amp;.csv");
}

static void a_filters_page_has_both_arithmetics_and_its_responses(void **state) {
    (void)state;
    const char *filter = "adaline filter --input examples/filters/sunspots.csv --taps 12";
    run_ok("%s --ahead 1 --error a.f64 && %s --ahead 1 --error b.f64 --report filter.html && "
           "cmp a.f64 b.f64",
           filter, filter);
    const char *page = page_of("filter.html", 5);
    json_t *exact = run_json("%s --ahead 1 --backend float --json", filter);
    g_autofree char *fact = g_strdup_printf("Double precision</dt><dd>error down %.1f dB",
                                            number_at(exact, "reduction_db"));
    assert_contains(page, fact);
    assert_contains(page, "Gain, dB");

    write_text("zero.csv", "0\n");
    run_ok("adaline filter --input zero.csv --desired zero.csv --taps 1 --report zero.html");
    assert_contains(page_of("zero.html", 2), "Every tap is zero");
}

static void a_report_that_cannot_be_made_is_refused_first(void **state) {
    (void)state;
    run_ok("cp examples/gates/and-bipolar.csv and.csv");
    run_fails(2, "--report would overwrite and.csv", "adaline train and.csv --report and.csv");
    run_fails(1, "nowhere/r.html", "adaline train and.csv -o m.json --report nowhere/r.html");
    run_fails(1, "needs gnuplot",
              "program=$(command -v adaline); PATH=$PWD $program train and.csv -o m.json "
              "--report r.html");
    run_ok("test ! -e m.json && test ! -e r.html");
}

static void a_maps_page_shows_its_units_and_the_novelty(void **state) {
    (void)state;
    write_text("rows.csv", "<i>x,y,kind\n0,0,<script>\n0,1,<script>\n1,0,<script>\n9,9,far\n");
    run_ok("adaline train rows.csv --target kind --rule kohonen --map 2 --radius 0 --report "
           "line.html");
    const char *page = page_of("line.html", 1);
    assert_contains(page, "<b>&lt;script&gt;</b>3 rows</td>");
    assert_contains(page, "<th>&lt;i&gt;x</th>");
    assert_contains(page, ">9</td>"); /* a weight, in the table's own units */
    run_ok("adaline train rows.csv --target kind --rule kohonen --map 2x2 --report grid.html");
    assert_contains(page_of("grid.html", 3), "Rows, % against Distance");
    run_ok("head -n 60 examples/data/digits-train.csv | adaline train - --target digit --rule art2 "
           "--report digits.html");
    assert_contains(page_of("digits.html", 2), "Each unit&apos;s weights");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_maps_page_shows_its_units_and_the_novelty),
        cmocka_unit_test(a_report_changes_neither_the_model_nor_the_summary),
        cmocka_unit_test(the_confusion_matrix_counts_the_test_rows),
        cmocka_unit_test(each_kind_of_model_gets_its_pictures),
        cmocka_unit_test(names_stay_text),
        cmocka_unit_test(a_filters_page_has_both_arithmetics_and_its_responses),
        cmocka_unit_test(a_report_that_cannot_be_made_is_refused_first),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
