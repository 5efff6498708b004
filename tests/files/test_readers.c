/* Tables and IDX files are read as their owners meant, or refused with the cause. */
#include "host/files/limits.h"
#include "host/files/readers.h"
#include "host/signal/columns.h"
#include "tests/support/cli.h"

#include <string.h>
#include <unistd.h>

/* The sheet as "a|b/1|x/...", or the error. */
static void assert_reads(const char *path, adaline_read_options options, const char *expected) {
    g_auto(adaline_sheet) sheet = {0};
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    adaline_error error;
    if (adaline_sheet_read(&sheet, path, &options, notes, &error)) {
        assert_contains(error.message, expected);
        return;
    }
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < sheet.column_count; i++) {
        if (adaline_sheet_check(&sheet, i, &error)) {
            assert_contains(error.message, expected);
            return;
        }
        g_string_append_printf(text, "%s%s", i ? "|" : "", sheet.columns[i].name);
    }
    for (size_t row = 0; row < sheet.row_count; row++) {
        for (size_t i = 0; i < sheet.column_count; i++) {
            const char *word = adaline_sheet_text(&sheet, row, i);
            g_string_append_c(text, i ? '|' : '/');
            if (word)
                g_string_append(text, word);
            else if (!adaline_sheet_is_gap(&sheet, row, i))
                g_string_append_printf(text, "%g", adaline_sheet_number(&sheet, row, i));
        }
    }
    assert_string_equal(text->str, expected);
}

static void assert_table(const char *table, const char *expected) {
    write_text("t.csv", table);
    assert_reads("t.csv", (adaline_read_options){0}, expected);
}

static void variants_equal_the_clean_table(void **state) {
    (void)state;
    static const char *const variants[] = {
        "a,b,c\n1.5,2,x y\n-3,1000,z\n",
        "a,b,c\n1.5,2,x y\n-3,1000,z",
        "\ufeffa,b,c\r\n1.5,2,x y\r\n-3,1000,z\r\n",
        "a,b,c\r1.5,2,x y\r-3,1000,z\r",
        "a;b;c\n1,5;2;x y\n-3;1.000;z\n",
        "sep=;\na;b;c\n1.5;2;x y\n-3;1000;z\n",
        "a\tb\tc\n1,5\t2\tx y\n-3\t1 000\tz\n",
        "a|b|c\n1.5|2|x y\n-3|1e3|z\n",
        "a  b  c\n1.5  2  \"x y\"\n -3  1000  z\n",
        "\"a\",\"b\",\"c\"\n\"1,5\",\"2\",\"x y\"\n\"-3\",\"1000\",\"z\"\n",
        "\"a\";\"b\";\"c\"\n1,5;2;\"x y\"\n-3;1000;\"z\"\n",
        " a , b , c\n 1.5 ,\u00a02, \"x y\" \n-3,\"1,000\",z \n",
        "Results\n\na,b,c\n1.5,2,x y\n\n,,\n-3,1000,z\n\n\n",
        "Results,,\nSaved on,Monday\n,,\na,b,c\n1.5,2,x y\n-3,1000,z\n",
        "a,b,c,,\n1.5,2,x y,,\n-3,1000,z,,\n",
        "a,b,c\n1.5,2,x y,\n-3,1000,z,\n",
        "a,b,c\n(cm),m/s²,\n1.5,2,x y\n-3,1000,z\n",
        "a,b,c\n1.5,2,x y\n# second take, by hand\n-3,1000,z\n#end\n",
        "# made by a logger\n# on a Monday\n# at noon\n# in May\na,b,c\n1.5,2,x y\n-3,1000,z\n",
        "09:15:00.001 -> a,b,c\n09:15:00.101 -> 1.5,2,x y\n09:15:00.201 -> -3,1000,z\n",
        "a,b,c\n-,,-\n1.5,2,x y\n-3,1000,z\n",
        "a | b | c\n---|---|---\n1.5|2|x y\n-3|1000|z\n",
        "# a,b,c\n1.5,2,x y\n-3,1000,z\n",
        "a,b,c\n1.5,2,x y\n\ufeffa,b,c\n-3,1000,z\n",
        "a,b,c\n1.5,2,x y\n-3,1000,z\n-1.5,1002,Total\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(variants); i++)
        assert_table(variants[i], "a|b|c/1.5|2|x y/-3|1000|z");
    run_ok("(head -n 2 t.csv | gzip; tail -n +3 t.csv | gzip) > joined.gz");
    assert_reads("joined.gz", (adaline_read_options){0}, "a|b|c/1.5|2|x y/-3|1000|z");
}

static void headers_are_found(void **state) {
    (void)state;
    assert_table("1,2,x\n3,4,y\n", "column1|column2|column3/1|2|x/3|4|y");
    assert_table("NA,2,x\n3,,y\n", "column1|column2|column3/|2|x/3||y");
    assert_table("Title\n1,2.5\n3,4\n", "column1|column2/1|2.5/3|4");
    assert_table(",a\n0,5\n1,6\n", "column1|a/0|5/1|6");
    assert_table("0,1,2,3\n5,6,7,1\n", "0|1|2|3/5|6|7|1");
    assert_table(",0,1\n0,5,6\n1,7,8\n", "column1|0|1/0|5|6/1|7|8");
    assert_table(",0,1\n4,5,6\n1,7,8\n", "column1|column2|column3/|0|1/4|5|6/1|7|8");
    assert_table("\"a\" \"b\"\n1 \"x\"\n2 \"y\"\n", "a|b/1|x/2|y");
    assert_table("a,b\nx,1\ny,2\nz,3\nTotal,6\nMean,2\n", "a|b/x|1/y|2/z|3");
    assert_table("sky,play\nsun,yes\nrain,no\n", "sky|play/sun|yes/rain|no");
    assert_table("sun,yes\nsun,no\nrain,yes\n", "column1|column2/sun|yes/sun|no/rain|yes");
    assert_table("level\n1,5\n2\n2,25\n", "level/1.5/2/2.25");
    assert_table("a,b\n\"x,\"\"y\"\"\nz\",1\n5\" pipe,2\n", "a|b/x,\"y\"\nz|1/5\" pipe|2");
    assert_table("a,b\n-,-\n-,+\n+,-\n+,+\n", "a|b/|/|+/+|/+|+");
    assert_table("25,x\n1,2,x\n4,5,y\n", "column1|column2|column3/1|2|x/4|5|y");
    assert_table("X,CH1,Start,Increment,\nSequence,Volt,-1e-3,2e-5,\n0,0.5,\n1,0.7,\n2,0.9,\n",
                 "X|CH1/0|0.5/1|0.7/2|0.9");
    assert_table("a,b\n1,2\n#DIV/0!,3\n4,5\n", "a|b/1|2/#DIV/0!|3/4|5");
    assert_table("a,b\nNA,-\n1,2\n3,4\n", "a|b/|/1|2/3|4");
    assert_table("a,b\n4O,\n1,2\n3,4\n", "a|b/4O|/1|2/3|4");
    assert_table("x,400,410\n1,2,3\n4,5,6\n", "line 1: this mixes names and numbers");
    assert_reads("t.csv", (adaline_read_options){.header = ADALINE_HEADER_YES},
                 "x|400|410/1|2|3/4|5|6");
}

static void faults_are_named(void **state) {
    (void)state;
    assert_table("", "t.csv: the file is empty");
    assert_table("a,b\n", "there are no rows of data");
    assert_table("a,b,c\n1,2,3\n\n1,2\n4,5,6\n", "line 4: 2 columns, where other rows have 3");
    assert_table("a,b,c\n1,2,3\n1,2,3,4\n4,5,6\n", "line 3: 4 columns");
    assert_table("a,b\n1,2,3\n4,5,6\n", "line 1: 2 columns, where other rows have 3");
    assert_table("5\n7\n1,2\n3,4\n5,6\n", "line 2: 1 column");
    assert_table("a,b,c\n1,2\n4,5\n", "line 1: 3 columns, where other rows have 2");
    assert_reads("t.csv", (adaline_read_options){.header = ADALINE_HEADER_YES},
                 "line 1: 3 columns");
    assert_table("a,b,c\n1,2,3\n4,5", "is the file cut off?");
    assert_table("a,b\n1,2\n3,\"x\n", "line 3: a quote in column 2 is never closed");
    assert_table("a,b\n1,2\n3,\"x\"y\n", "line 3: column 2 has a stray quote");
    assert_table("a,b\r\n1,2\r\n3,-inf\r\n", "line 3, column 2 (b): '-inf' is infinite");
    assert_table("a,a\n1,2\n", "two columns are named 'a'");
    assert_table("a,b\n1,caf\xe9\n", "is not UTF-8 text");
    assert_table("a;b\n1,234;2\n", "line 2, column 1 (a): '1,234' may be a fraction or thousands");
    assert_reads("t.csv", (adaline_read_options){.decimal_mark = ','}, "a|b/1.234|2");
    write_bytes("t.csv",
                "\xff\xfe"
                "a\0,\0b\0",
                8);
    assert_reads("t.csv", (adaline_read_options){0}, "not UTF-8 text");
    run_ok("gzip < examples/data/wine.csv | head -c -5 > cut.gz");
    assert_reads("cut.gz", (adaline_read_options){0}, "the gzip data is cut off");
    assert_reads("absent", (adaline_read_options){0}, "absent: No such file");
    assert_reads(".", (adaline_read_options){0}, "Is a directory");
}

static void the_numbers_decide_what_is_a_row_of_totals(void **state) {
    (void)state;
    assert_table("a,b\nx,1\ny,2\naverage,7\n", "a|b/x|1/y|2/average|7");
    assert_table("a,b\nx,1\ny,3\naverage,2\nx,4\n", "a|b/x|1/y|3/average|2/x|4");
    assert_table("a,b\naverage,1\ny,3\naverage,2\n", "a|b/average|1/y|3/average|2");
    assert_table("a,b\n1,2\n2,5\nAll,7\n", "a|b/1|2/2|5");
    assert_table("a,b\nx,2\ny,5\n,7\n", "a|b/x|2/y|5");
    assert_table("a,b\nx,1\ny,2\nTotal,9\n", "line 4: 'Total' marks a row of totals, but");
}

static void other_formats_are_refused_by_name(void **state) {
    (void)state;
    assert_table("PK\3\4", "an .xlsx workbook");
    assert_table("\x93NUMPY\1", "a NumPy .npy array");
    assert_table("% a note\n@RELATION r\n@attribute a real\n@data\n1,2\n3,4\n", "an ARFF file");
    assert_table("+1 1:0.5 3:-2\n-1 2:1 3:4e-2\n", "a libsvm file");
}

static void other_character_sets_are_read_when_named(void **state) {
    (void)state;
    static const char *const sets[] = {"UTF-16", "UTF-16BE", "windows-1252"};
    for (size_t i = 0; i < G_N_ELEMENTS(sets); i++) {
        run_ok("printf '°C,where\\n1,café\\n' | iconv -f UTF-8 -t %s > t.csv", sets[i]);
        assert_reads("t.csv", (adaline_read_options){0}, "`encoding`");
        assert_reads("t.csv", (adaline_read_options){.encoding = sets[i]}, "°C|where/1|café");
    }
    assert_reads("t.csv", (adaline_read_options){.encoding = "ASCII"},
                 "is not in the character set");
    assert_reads("t.csv", (adaline_read_options){.encoding = "morse"}, "'morse' is unknown");
    run_ok(
        "seq 30000 | sed 's/$/,€/' > long.csv && iconv -f UTF-8 -t UTF-16 long.csv | gzip > t.csv");
    g_auto(adaline_sheet) sheet = {0};
    assert_works(adaline_sheet_read(&sheet, "t.csv", &(adaline_read_options){.encoding = "UTF-16"},
                                    NULL, &error));
    assert_int_equal(sheet.row_count, 30000);
    assert_int_equal(g_hash_table_size(sheet.columns[1].spellings), 1);
}

static void limits_are_kept(void **state) {
    (void)state;
    g_autofree char *columns = g_strnfill(ADALINE_MAX_COLUMNS, ',');
    assert_table(columns, "65537 columns are past the limit of 65536");
    g_autofree char *line = g_strnfill(ADALINE_MAX_ROW_BYTES + 1, '7');
    assert_table(line, "past the limit of 4 MiB");
}

static void assert_idx(const char *images, size_t size, const char *labels, const char *expected) {
    write_bytes("images", images, size);
    assert_reads("images", (adaline_read_options){.labels = labels}, expected);
}
#define IDX(bytes, labels, expected) assert_idx(bytes, sizeof(bytes) - 1, labels, expected)

static void idx_files_are_read(void **state) {
    (void)state;
    write_bytes("labels",
                "\0\0\10\1"
                "\0\0\0\2"
                "\7\1",
                10);
    IDX("\0\0\10\3"
        "\0\0\0\2"
        "\0\0\0\1"
        "\0\0\0\2"
        "\1\2\3\377",
        "labels", "pixel1|pixel2|label/1|2|7/3|255|1");
    IDX("\0\0\11\1"
        "\0\0\0\2"
        "\1\377",
        NULL, "pixel1/1/-1");
    IDX("\0\0\13\1"
        "\0\0\0\1"
        "\376\0",
        NULL, "pixel1/-512");
    IDX("\0\0\14\1"
        "\0\0\0\1"
        "\377\377\377\376",
        NULL, "pixel1/-2");
    IDX("\0\0\15\1"
        "\0\0\0\1"
        "\77\300\0\0",
        NULL, "pixel1/1.5");
    IDX("\0\0\16\1"
        "\0\0\0\1"
        "\300\4\0\0\0\0\0\0",
        NULL, "pixel1/-2.5");
    IDX("\0\0\15\1"
        "\0\0\0\1"
        "\177\200\0\0",
        NULL, "image 1, column 1 (pixel1): infinite");
    IDX("\0\0\10\1"
        "\0\0\0\3"
        "\1\2\3",
        "labels", "has 3 images, but labels has 2 labels");
    IDX("\0\0\10\1"
        "\0\0\0\1"
        "\1\2",
        NULL, "holds more than the 1 items");
    IDX("\0\0\10\3"
        "\0\0\0\1",
        NULL, "cut off within its header");
    IDX("\0\0\10\2"
        "\377\377\377\377"
        "\0\0\1\0",
        NULL, "past the limit");
    IDX("\0\0\10\3"
        "\0\0\0\1"
        "\377\377\377\377"
        "\377\377\377\377",
        NULL, "image size is outside");
}

static void a_lying_idx_header_allocates_nothing(void **state) {
    (void)state;
    write_bytes("images",
                "\0\0\10\2"
                "\0\20\0\0"
                "\0\0\3\0"
                "\1\2",
                14);
    g_auto(adaline_sheet) sheet = {0};
    adaline_error error;
    assert_int_equal(adaline_sheet_read(&sheet, "images", &(adaline_read_options){0}, NULL, &error),
                     ADALINE_EINPUT);
    assert_contains(error.message, "cut off after 0 of the 1048576 items");
    assert_in_range(sheet.capacity, 0, 4);
}

static void assert_series(const char *table, const char *expected) {
    adaline_columns *columns;
    adaline_error error;
    double values[4];
    size_t count;
    write_text("s.txt", table);
    if (!adaline_columns_open(&columns, "s.txt", (adaline_read_options){0}, false, NULL, &error) &&
        !adaline_columns_choose(columns, NULL, "--input-channel", &error) &&
        !adaline_columns_read(columns, values, 4, &count, &error)) {
        assert_int_equal(count, 2);
        adaline_fail(&error, 0, "[%g %g]", values[0], values[1]);
    }
    adaline_columns_close(columns);
    assert_contains(error.message, expected);
}

static void series_are_one_column_of_numbers(void **state) {
    (void)state;
    assert_series("1.5\n-2\n", "[1.5 -2]");
    assert_series("\ufeffA run, logged\r\n\r\nvolts\r\n\"1,5\"\r\n-2", "[1.5 -2]");
    assert_series("1,5\n2,7\n", "each line may be two columns or one number");
    assert_series("t,x\n1,5\n2,7\n", "[5 7]");
    assert_series("1 500\n2 700\n", "[500 700]");
    assert_series("x\n1\nNA\n", "line 3: 'NA' in column 1 is a missing value");
    assert_series("x\n1\n\"\"\n", "line 3: '' in column 1 is a missing value");
    assert_series("x\n1\nend\n", "line 3: 'end' in column 1 is not a number");
}

static void a_series_does_not_wait_for_its_pipe_to_fill(void **state) {
    (void)state;
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    assert_int_equal(write(ends[1], "x\n0.25\n", 7), 7);
    g_autofree char *path = g_strdup_printf("/dev/fd/%d", ends[0]);
    adaline_columns *columns;
    double value;
    size_t count;
    alarm(60);
    assert_works(
        adaline_columns_open(&columns, path, (adaline_read_options){0}, false, NULL, &error));
    assert_works(adaline_columns_choose(columns, NULL, "--input-channel", &error));
    assert_works(adaline_columns_read(columns, &value, 1, &count, &error));
    alarm(0);
    assert_true(count == 1 && value == 0.25);
    adaline_columns_close(columns);
    close(ends[0]);
    close(ends[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(variants_equal_the_clean_table),
        cmocka_unit_test(headers_are_found),
        cmocka_unit_test(faults_are_named),
        cmocka_unit_test(the_numbers_decide_what_is_a_row_of_totals),
        cmocka_unit_test(other_formats_are_refused_by_name),
        cmocka_unit_test(other_character_sets_are_read_when_named),
        cmocka_unit_test(limits_are_kept),
        cmocka_unit_test(idx_files_are_read),
        cmocka_unit_test(a_lying_idx_header_allocates_nothing),
        cmocka_unit_test(series_are_one_column_of_numbers),
        cmocka_unit_test(a_series_does_not_wait_for_its_pipe_to_fill),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
