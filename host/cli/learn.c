/* adaline learn MODEL DATA: predicts each row as it comes, and then learns from it. */
#include "host/cli/interrupt.h"
#include "host/cli/learn_summary.h"
#include "host/cli/stream.h"
#include "host/files/atomic.h"
#include "host/model/labels.h"

#include <inttypes.h>
#include <math.h>

cli_command cli_learn;

enum { CHECKPOINT_US = 10 * G_USEC_PER_SEC };

static char *output, *rate_text, *decay_text;

static struct poptOption options[] = {
    {"model", 'o', POPT_ARG_STRING, &output, 0, "save the model here, however the run ends",
     "MODEL"},
    CLI_TEXT("rate", rate_text, "the constant rate (default automatic)", "RATE"),
    CLI_TEXT("decay", decay_text, "how fast old rows are forgotten (default automatic)", "R"),
    CLI_SCORES_OPTION,
    POPT_TABLEEND,
};

typedef struct {
    gint64 saved_us; /* 0 until the first rows have come */
    cli_learn_score score;
} learning;

static int tune(adaline_learner *learner, adaline_error *error) {
    double rate = 0, decay = 0;
    if (!rate_text && !decay_text)
        return ADALINE_OK;
    if (cli_real("--rate", rate_text, 1e-60, 1e60, &rate, error) ||
        cli_real("--decay", decay_text, 0, 1e60, &decay, error))
        return ADALINE_EUSAGE;
    return adaline_learner_tune(learner, rate, decay_text && decay == 0 ? ADALINE_NONE : decay,
                                error);
}

/* A class's place, a measurement, NaN for none, or ADALINE_LABEL_UNKNOWN for a new class. */
static double target_at(const adaline_view *view, size_t index, size_t n) {
    if (view->columns[view->recipe->targets[n]] < 0)
        return NAN;
    double target = adaline_view_nth_target(view, g_array_index(view->rows, uint32_t, index), n);
    return view->recipe->classes && target == ADALINE_LABEL_GAP ? NAN : target;
}

static bool has_new_class(const adaline_view *view, size_t index) {
    return view->recipe->classes && target_at(view, index, 0) == ADALINE_LABEL_UNKNOWN;
}

static int add_class(cli_applied *run, size_t index, adaline_error *error) {
    adaline_view *view = &run->data.view;
    const adaline_sheet *sheet = view->sheet;
    const size_t row = g_array_index(view->rows, uint32_t, index);
    const size_t column = (size_t)view->columns[run->recipe->targets[0]];
    g_autofree char *label = adaline_label_at(sheet, row, column);
    if (sheet->unterminated && row + 1 == sheet->row_count && column + 1 == sheet->column_count)
        return adaline_sheet_fail(sheet, row, column, error,
                                  "'%.60s' is no class, and its line has no end; is it cut off?",
                                  label);
    adaline_error cause;
    int status = adaline_learner_add_class(run->learner, label, NULL, &cause);
    if (!status) {
        adaline_view_advance_targets(view, NULL); /* any fault is one that was found before */
        cli_say("note: %s: line %u has the new class '%.60s'", sheet->name, sheet->lines[row],
                label);
        return ADALINE_OK;
    }
    adaline_sheet_fail(sheet, row, column, error, "%s", cause.message);
    return status;
}

static void judge(learning *so_far, const cli_applied *run, size_t first) {
    const size_t targets = run->recipe->target_count;
    for (size_t row = 0; row < run->answered; row++) {
        double loss = 0;
        for (size_t n = 0; n < targets; n++) {
            double miss =
                run->data.answers[row * targets + n] - target_at(&run->data.view, first + row, n);
            loss += run->recipe->classes ? (isnan(miss) ? NAN : (double)(miss != 0))
                                         : miss * miss / (double)targets;
        }
        so_far->score.judged += isnan(loss) ? 0 : 1;
        so_far->score.loss += isnan(loss) ? 0 : loss;
    }
}

/* From *first up to the next new class, where it leaves *first. */
static int learn_stretch(cli_stream *stream, size_t *first, adaline_error *error) {
    const adaline_view *view = &stream->run.data.view;
    const adaline_shape *shape = adaline_learner_shape(stream->run.learner);
    size_t count = 1;
    while (*first + count < view->rows->len && !has_new_class(view, *first + count))
        count++;
    g_autofree double *targets = g_new(double, (count * shape->outputs));
    for (size_t i = 0; i < count * shape->outputs; i++) {
        double target = target_at(view, *first + i / shape->outputs, i % shape->outputs);
        targets[i] = shape->labels && !isnan(target) ? shape->labels[(size_t)target] : target;
    }
    int status =
        cli_stream_stretch(stream, (cli_stretch){*first, count, .learn = true, targets}, error);
    judge(stream->context, &stream->run, *first);
    *first += count;
    return status;
}

static int learn_targets(cli_stream *stream, adaline_error *error) {
    adaline_view *view = &stream->run.data.view;
    int fault = adaline_view_advance_targets(view, error), status = ADALINE_OK;
    for (size_t first = 0; !status && first < view->rows->len;) {
        if (has_new_class(view, first))
            status = add_class(&stream->run, first, error);
        if (!status)
            status = learn_stretch(stream, &first, error);
    }
    return status ? status : fault;
}

static int learn_units(cli_stream *stream, adaline_error *error) {
    learning *so_far = stream->context;
    const cli_applied *run = &stream->run;
    int status = cli_stream_stretch(
        stream, (cli_stretch){.count = run->data.view.rows->len, .learn = true}, error);
    for (size_t row = 0; row < run->answered; row++)
        so_far->score.loss += run->data.answers[row] == 0;
    so_far->score.judged += run->answered;
    return status;
}

/* So that a kill or a power cut loses little. A pipe or a device takes only the last model. */
static int checkpoint(cli_stream *stream, adaline_error *error) {
    learning *so_far = stream->context;
    if (!output || g_get_monotonic_time() - so_far->saved_us < CHECKPOINT_US)
        return ADALINE_OK;
    g_autofree char *is_file = adaline_unfinished_path(output);
    int status = is_file ? adaline_learner_save(stream->run.learner, output, error) : ADALINE_OK;
    so_far->saved_us = g_get_monotonic_time();
    return status;
}

static int fail_interrupted(const cli_stream *stream, adaline_error *error) {
    return adaline_fail(error, ADALINE_EINTERRUPTED, "interrupted after %" PRIu64 " rows",
                        adaline_learner_tally(stream->run.learner).rows);
}

/* At once, since a stream may run for days before its summary says that nothing was learned. */
static void note_absent_target(const adaline_view *view) {
    const adaline_recipe *recipe = view->recipe;
    for (size_t n = 0; !recipe->unsupervised && n < recipe->target_count; n++)
        if (view->columns[recipe->targets[n]] < 0)
            cli_say("note: %s has no column for the target '%.60s', so its rows are only predicted",
                    view->sheet->name, recipe->columns[recipe->targets[n]]);
}

static int answer(cli_stream *stream, adaline_error *error) {
    learning *so_far = stream->context;
    if (!so_far->saved_us) { /* until now there was nothing to save */
        so_far->saved_us = g_get_monotonic_time();
        note_absent_target(&stream->run.data.view);
        cli_catch_interrupt();
        cli_end_input_on_interrupt(stream->run.data_path);
    }
    if (cli_interrupted)
        return fail_interrupted(stream, error);
    const uint64_t too_large = adaline_learner_tally(stream->run.learner).too_large;
    int status = stream->run.recipe->unsupervised ? learn_units(stream, error)
                                                  : learn_targets(stream, error);
    if (!too_large && adaline_learner_tally(stream->run.learner).too_large)
        cli_say("note: a row so large that a step would raise its error is only predicted, though "
                "an export would learn it; if such rows are normal, train again with them, or give "
                "a lower --rate");
    return status ? status : checkpoint(stream, error);
}

/* Whatever ended the rows stays the run's result, unless the model cannot be saved. */
static int save(adaline_learner *learner, int ending, adaline_error *error) {
    int read = adaline_learner_settle(learner, ending ? NULL : error);
    adaline_error cause;
    int saved = output ? adaline_learner_save(learner, output, &cause) : ADALINE_OK;
    if (saved && (ending || read))
        cli_say("adaline learn: %s", error->message);
    if (saved)
        return adaline_fail(error, saved, "%s", cause.message);
    return ending ? ending : read;
}

int cli_learn(int argc, const char **argv, adaline_error *error) {
    learning so_far = {0};
    g_auto(cli_stream) stream = {.answer = answer, .context = &so_far};
    int status = cli_applied_open(&stream.run, argc, argv, options, &output, error);
    if (!status)
        status = tune(stream.run.learner, error);
    if (!status)
        status = cli_stream_rows(&stream, error);
    if (cli_interrupted)
        status = fail_interrupted(&stream, error);
    json_t *result = json_object();
    if (adaline_learner_tally(stream.run.learner).rows) {
        status = save(stream.run.learner, status, error);
        cli_learn_summarise(&stream.run, &so_far.score, output, result);
    }
    cli_stream_conclude(&stream, status, result);
    if (so_far.saved_us)
        cli_release_interrupt();
    return cli_conclude(status, error);
}
