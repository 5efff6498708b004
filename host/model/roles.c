#include "host/model/roles.h"
#include "host/files/limits.h"
#include "host/files/text.h"
#include "host/model/labels.h"

#include <math.h>

enum {
    FEW = 5,
    THINNING = 10,
    DIGITS = 10,
    RARE_TEXT = 10,
    MANY_CLASSES = 20,
    UNEVEN_CLASSES = 50
};

#define MONTH "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
#define WORD(words) "(?i)(^|[ _.-])(" words ")($|[ _.(\\[-])"

/* Of cells: "12:00:01 0.25" is stamped, "5.1 cm" measured, and "x=0.25" or "12 kg" wrapped. */
static const char DATE[] =
    "(?i)^(\\d{4}[-/.]\\d\\d?[-/.]\\d|\\d\\d?[-/.]\\d\\d?[-/.]\\d\\d|\\d{4}[-/]?q\\d$|\\d{4}[-/"
    "]\\d\\d$|\\[?\\d\\d?:\\d\\d)|"
    "\\d[-. /]*" MONTH "[-., /]*\\d|^" MONTH "[-. /]+\\d|^\\d\\d?[-. /]+" MONTH "$";
static const char STAMPED[] = "\\d:\\d\\d\\S*\\s+([-=>:|]+\\s+)?-?(\\d+[.,]\\d+|\\d{1,3})$";
static const char MEASURED[] = "^[-+<>~ ]*\\d+[.,]\\d++(?![.]\\d)";
static const char WRAPPED[] = "[:=>\\]] *[-+]?\\d+([.,]\\d+)?$|^-?\\d+( \\S{1,4}|\\D{1,4})$";
/* Of names. "Id" is also a drain current, as "ID" and "patient_id" are not. */
static const char DATE_NAME[] =
    "[a-z]Date$|" WORD("date|datum|datetime|time_?stamp|when|created|updated|epoch|"
                       "unix|millis|micros|elapsed|uptime");
static const char TIME_NAME[] = "^t($|[ _(\\[])|(?i)time|zeit|[(\\[]([mun]|µ)?s[)\\]]$|" WORD(
    "ts|at|[mu]s|secs?|seconds?|ticks?|clock|stamp");
static const char ID_NAME[] = WORD("id|uuid");
static const char SURE_ID_NAME[] =
    "^(id|ID)$|[a-z](Id|ID)$|(?i)(\\w[ _.-]|row|user|customer|client|patient|passenger|"
    "student|order|item|product|account)id$";
static const char COUNT_NAME[] =
    "[a-z](No|Nr|Number)$|"
    "(?i)(^|[ _.-])(index|idx|no|nr|num|number|row|key|serial|code|#)\\.?$|^unnamed";

static const adaline_role subjects = {ADALINE_ROLE_UNSURE,
                                      .holds = "the ids of subjects or trials"};

/* Whether most of the column's different words have the form. Sets *row to the first that has. */
static bool has_form(const GArray *tally, const char *form, size_t *row) {
    size_t words = 0, count = 0, first = SIZE_MAX;
    for (const adaline_label *label = ADALINE_LABEL(tally, 0);
         label < ADALINE_LABEL(tally, tally->len); label++) {
        words += isnan(label->number) != 0;
        if (isnan(label->number) && adaline_matches(form, label->text, -1)) {
            count++;
            first = MIN(first, label->first_row);
        }
    }
    *row = 2 * count > words ? first : *row;
    return 2 * count > words;
}

static bool mostly_different(const GArray *tally, size_t cells) {
    size_t count = 1;
    for (size_t i = 1; i < tally->len; i++)
        count += !g_str_equal(ADALINE_LABEL(tally, i - 1)->folded, ADALINE_LABEL(tally, i)->folded);
    return tally->len > ADALINE_MAX_CLASSES || (count == cells && cells >= FEW) ||
           (2 * count > cells && cells >= ADALINE_ENOUGH_ROWS);
}

static adaline_role role_of_text(const adaline_sheet *sheet, size_t column,
                                 const adaline_profile *values, bool kept) {
    const char *name = sheet->columns[column].name;
    g_autoptr(GArray) tally = adaline_labels_tally(sheet, column, false);
    bool different = mostly_different(tally, values->numbers + values->texts);
    /* Ticket numbers and the like are whole numbers among much varied text. */
    bool codes = values->whole && RARE_TEXT * values->texts > values->numbers &&
                 g_hash_table_size(sheet->columns[column].cells) > ADALINE_ENOUGH_ROWS;
    size_t row = values->first_text_row;
    if (values->numbers >= values->texts && !codes)
        return (adaline_role){ADALINE_ROLE_UNREADABLE, .row = row};
    if (has_form(tally, STAMPED, &row))
        return (adaline_role){ADALINE_ROLE_UNREADABLE, "a time stamp joined to a value",
                              .row = row};
    if (has_form(tally, DATE, &row))
        return (adaline_role){kept ? ADALINE_ROLE_LABELS : ADALINE_ROLE_NONE, .holds = "dates"};
    if (has_form(tally, MEASURED, &row) ||
        ((different || tally->len >= ADALINE_ENOUGH_ROWS) && has_form(tally, WRAPPED, &row)))
        return (adaline_role){ADALINE_ROLE_UNREADABLE, .row = row};
    bool id_name = adaline_matches(ID_NAME, name, -1) || adaline_matches(SURE_ID_NAME, name, -1);
    if (!kept && (different || (id_name && tally->len >= FEW)))
        return (adaline_role){ADALINE_ROLE_NONE, .holds = "ids or free text", .by_chance = true};
    return !kept && adaline_names_subjects(sheet, column)
               ? subjects
               : (adaline_role){.kind = ADALINE_ROLE_LABELS};
}

static bool lie_within(const adaline_profile *values, double least, double greatest) {
    return values->least >= least && values->greatest <= greatest;
}

static adaline_role role_of_numbers(const adaline_sheet *sheet, size_t column,
                                    const adaline_profile *values, adaline_role_context context) {
    const char *name = sheet->columns[column].name;
    g_autofree char *default_name = g_strdup_printf("column%zu", column + 1);
    bool nameless = g_str_equal(name, default_name), many = values->numbers >= ADALINE_ENOUGH_ROWS;
    bool date_name = adaline_matches(DATE_NAME, name, -1);
    bool time_name = date_name || adaline_matches(TIME_NAME, name, -1);
    bool surely_id = adaline_matches(SURE_ID_NAME, name, -1);
    bool id_name = surely_id || adaline_matches(ID_NAME, name, -1);
    bool count_name = id_name || adaline_matches(COUNT_NAME, name, -1);
    bool steady = many && values->even, ticks = steady && values->strict;
    bool numbering =
        values->whole && values->least >= 0 && values->greatest - values->least + 1 >= FEW;

    /* From 2001 to 2039 in seconds or thousandths of them, and from 1950 to 2050 in days. */
    double unit = pow(1000, floor(log10(MAX(values->least, 1e9)) / 3) - 3);
    if (values->dates || (lie_within(values, 1e9 * unit, 2.2e9 * unit) && time_name) ||
        (lie_within(values, 18264, 54789) && date_name))
        return (adaline_role){ADALINE_ROLE_NONE, .holds = "dates"};
    if ((values->ordered && date_name) || (time_name && (context.classes ? steady : ticks)))
        return (adaline_role){ADALINE_ROLE_ORDER, .holds = "a clock"};
    /* pandas and R write their row numbers, in any order, under an empty name. */
    if ((values->consecutive && ((many && (context.classes || nameless)) || context.has_lags ||
                                 (nameless && sheet->named))) ||
        (values->distinct && nameless && sheet->named && column == 0))
        return (adaline_role){ADALINE_ROLE_ORDER, .holds = id_name ? "ids" : "row numbers",
                              .by_chance = !id_name};
    if ((values->distinct && count_name) ||
        (numbering && id_name && (surely_id || values->ordered || values->least >= 1e4)))
        return (adaline_role){values->consecutive ? ADALINE_ROLE_ORDER : ADALINE_ROLE_NONE,
                              .holds = "ids"};
    if ((ticks && context.in_runs) ||
        (many && time_name && values->ordered && (values->even || context.in_runs)))
        return (adaline_role){ADALINE_ROLE_UNSURE,
                              .holds = "a clock, or a measurement that the rows are sorted by"};
    if (adaline_names_subjects(sheet, column))
        return subjects;
    bool doubt = values->consecutive || (values->whole && count_name) || steady ||
                 (many && (values->distinct || values->strict || (values->ordered && time_name)));
    return (adaline_role){ADALINE_ROLE_NUMBERS, .holds = doubt ? "ids or times" : NULL};
}

adaline_role adaline_input_role(const adaline_sheet *sheet, size_t column,
                                adaline_role_context context) {
    if (sheet->images)
        return (adaline_role){.kind = ADALINE_ROLE_NUMBERS};
    adaline_profile values = adaline_profile_column(sheet, column);
    if (values.numbers + values.texts == 0)
        return (adaline_role){.kind = ADALINE_ROLE_EMPTY};
    if (values.texts)
        return role_of_text(sheet, column, &values, context.kept);
    return context.kept ? (adaline_role){.kind = ADALINE_ROLE_NUMBERS}
                        : role_of_numbers(sheet, column, &values, context);
}

/* Classes are numbered closely, and each has rows. Amounts lie far apart, or seldom repeat.
 * Counts are numbered closely too, but thin out towards the largest. */
static adaline_role_kind kind_of_levels(const GArray *levels, size_t rows) {
    size_t count = levels->len, fewest = SIZE_MAX, most = 0;
    double least = ADALINE_LABEL(levels, 0)->number, divisor = 0;
    double span = ADALINE_LABEL(levels, count - 1)->number - least + 1;
    for (size_t i = 0; i < count; i++) {
        fewest = MIN(fewest, ADALINE_LABEL(levels, i)->rows);
        most = MAX(most, ADALINE_LABEL(levels, i)->rows);
        for (double rest = fabs(ADALINE_LABEL(levels, i)->number); rest > 0;) { /* Euclid's */
            double next = fmod(divisor, rest);
            divisor = rest;
            rest = next;
        }
    }
    bool numbered = (least == 0 || least == 1) && span == (double)count;
    size_t top = ADALINE_LABEL(levels, count - 1)->rows;
    bool thins_out = count >= FEW && top <= 2 && most >= THINNING * top;
    if (numbered && !thins_out &&
        (count <= DIGITS || (fewest > 1 && fewest * UNEVEN_CLASSES >= most)))
        return ADALINE_ROLE_LABELS;
    if (count < FEW)
        return count < rows ? ADALINE_ROLE_LABELS : ADALINE_ROLE_NUMBERS;
    if (count > MANY_CLASSES || 2 * count > rows || divisor > 1)
        return ADALINE_ROLE_NUMBERS;
    return span <= 2 * (double)count && !thins_out ? ADALINE_ROLE_LABELS : ADALINE_ROLE_UNSURE;
}

adaline_role adaline_target_role(const adaline_sheet *sheet, size_t column, bool has_lags) {
    adaline_profile values = adaline_profile_column(sheet, column);
    g_autoptr(GArray) tally = adaline_labels_tally(sheet, column, false);
    size_t row = values.first_text_row;
    if (values.texts &&
        (RARE_TEXT * values.texts < values.numbers ||
         (values.numbers > values.texts && !values.whole) || has_form(tally, MEASURED, &row)))
        return (adaline_role){ADALINE_ROLE_UNREADABLE, .row = row};
    if (values.texts && tally->len <= ADALINE_MAX_CLASSES &&
        values.numbers + values.texts >= ADALINE_ENOUGH_ROWS &&
        mostly_different(tally, values.numbers + values.texts))
        return (adaline_role){
            ADALINE_ROLE_UNSURE,
            .holds = "has a different label in most rows; if they are classes, give `classify`"};
    if (values.texts || tally->len <= 2 || (sheet->images && values.whole && !has_lags))
        return (adaline_role){.kind = ADALINE_ROLE_LABELS};
    if (tally->len > ADALINE_MAX_CLASSES || !values.whole || has_lags)
        return (adaline_role){.kind = ADALINE_ROLE_NUMBERS};
    return (adaline_role){kind_of_levels(tally, values.numbers),
                          .holds = "may hold codes or amounts; give `classify` or `regress`"};
}
