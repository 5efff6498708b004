#include "host/cli/stream.h"
#include "host/files/readers.h"
#include "host/files/text.h"
#include "host/model/recipe_json.h"

#include <errno.h>
#include <math.h>
#include <string.h>

static int wants_scores;

struct poptOption cli_scores_table[] = {
    CLI_FLAG("scores", wants_scores, "add each class's score, or the distance to a map's unit"),
    POPT_TABLEEND,
};

static int fail_to_write(const char *what, adaline_error *error) {
    return adaline_fail(error, ADALINE_EINPUT, "%s: %s", what, strerror(errno));
}

/* Enough digits to tell the core's steps apart, however far from zero the target lies. */
static int digits_for(adaline_scale target) {
    return (int)MIN(17, 7 + log10(1 + fabs(target.centre) / target.spread));
}

static json_t *numbers_json(const double *numbers, size_t count) {
    if (count == 1)
        return cli_json_number(*numbers);
    json_t *array = json_array();
    for (size_t n = 0; n < count; n++)
        json_array_append_new(array, cli_json_number(numbers[n]));
    return array;
}

static bool is_map(const cli_stream *stream) {
    return adaline_learner_shape(stream->run.learner)->kind == ADALINE_MAP;
}

static json_t *answer_json(const cli_stream *stream, const double *answer) {
    const adaline_recipe *recipe = stream->run.recipe;
    if (is_map(stream))
        return *answer > 0 ? json_integer((json_int_t)*answer) : json_string("novel");
    return recipe->classes ? json_string(recipe->classes[(size_t)*answer])
                           : numbers_json(answer, recipe->target_count);
}

static void print_json_row(cli_stream *stream, const double *answer, const double *scores) {
    const adaline_shape *shape = adaline_learner_shape(stream->run.learner);
    cli_print_json_item("predictions", answer_json(stream, answer));
    if (!scores)
        return;
    json_auto_t *item = numbers_json(scores, shape->scores);
    fputs(stream->any_answer ? ", " : "", stream->held_scores);
    json_dumpf(item, stream->held_scores, JSON_ENCODE_ANY);
}

/* With scores after it, a label is a cell of a CSV line. */
static char *printed_label(const char *label) {
    g_autofree char *printable = adaline_printable(label);
    if (!wants_scores || !strpbrk(printable, ",\""))
        return g_steal_pointer(&printable);
    g_autoptr(GString) cell = g_string_new(printable);
    g_string_replace(cell, "\"", "\"\"", 0);
    return g_strconcat("\"", cell->str, "\"", NULL);
}

static int print_answers(cli_stream *stream, adaline_error *error) {
    const cli_applied *run = &stream->run;
    const adaline_shape *shape = adaline_learner_shape(run->learner);
    int digits[ADALINE_MAX_TARGETS];
    for (size_t n = 0; shape->kind == ADALINE_REGRESSOR && n < shape->outputs; n++)
        digits[n] = digits_for(run->recipe->target_scales[n]);
    while (stream->labels->len < shape->classes)
        g_ptr_array_add(stream->labels, printed_label(run->recipe->classes[stream->labels->len]));

    for (size_t row = 0; row < run->answered; row++, stream->any_answer = true) {
        const double *answer = run->data.answers + row * shape->outputs;
        const double *scores = run->scores ? run->scores + row * shape->scores : NULL;
        if (cli_shared.json) {
            print_json_row(stream, answer, scores);
            continue;
        }
        if (shape->kind == ADALINE_CLASSIFIER)
            fputs(stream->labels->pdata[(size_t)*answer], stdout);
        else if (shape->kind == ADALINE_MAP)
            printf(*answer > 0 ? "%.0f" : "novel", *answer);
        for (size_t n = 0; shape->kind == ADALINE_REGRESSOR && n < shape->outputs; n++)
            printf(n ? ",%.*g" : "%.*g", digits[n], answer[n]);
        for (size_t k = 0; scores && k < shape->scores; k++)
            printf(",%.7g", scores[k]);
        putchar('\n');
    }
    if (stream->held_scores && fflush(stream->held_scores))
        return fail_to_write("a temporary file for the scores", error);
    return fflush(stdout) ? fail_to_write("standard output", error) : ADALINE_OK;
}

int cli_stream_stretch(cli_stream *stream, cli_stretch stretch, adaline_error *error) {
    stretch.scores = wants_scores;
    int status = cli_apply(&stream->run, stretch, error);
    int printed = print_answers(stream, status ? NULL : error);
    return status ? status : printed;
}

/* The rows before a faulty one are answered, since a pipe cannot bring them again. */
static int take_rows(void *context, size_t first, adaline_error *error) {
    cli_stream *stream = context;
    cli_data *data = &stream->run.data;
    int status = data->view.recipe
                     ? ADALINE_OK
                     : adaline_view_match(&data->view, stream->run.recipe, &data->sheet,
                                          ADALINE_TO_PREDICT, stream->notes, error);
    if (status)
        return status;
    cli_say_notes(stream->notes);
    g_ptr_array_set_size(stream->notes, 0);
    int fault = adaline_view_advance(&data->view, first, error);
    status = stream->answer(stream, error);
    return status ? status : fault;
}

static int prepare_scores(cli_stream *stream, adaline_error *error) {
    const adaline_shape *shape = adaline_learner_shape(stream->run.learner);
    if (!shape->scores)
        return adaline_fail(error, ADALINE_EUSAGE,
                            "--scores is for classes, and %s predicts measurements",
                            stream->run.model_path);
    if (cli_shared.json && !(stream->held_scores = tmpfile()))
        return fail_to_write("a temporary file for the scores", error);
    if (!cli_shared.json && shape->kind == ADALINE_CLASSIFIER) {
        g_autofree char *classes = adaline_list(stream->run.recipe->classes);
        cli_say("note: the scores are those of %s", classes);
    }
    return ADALINE_OK;
}

int cli_stream_rows(cli_stream *stream, adaline_error *error) {
    const adaline_recipe *recipe = stream->run.recipe;
    cli_data *data = &stream->run.data;
    stream->labels = g_ptr_array_new_with_free_func(g_free);
    stream->notes = g_ptr_array_new_with_free_func(g_free);
    adaline_read_options options = cli_options_for_model(recipe, cli_labels, ADALINE_TO_PREDICT);
    adaline_row_taker taker = {adaline_batch_rows(recipe), adaline_recipe_longest_lag(recipe),
                               take_rows, stream};
    int status = cli_read_table_options(&options, error);
    wants_scores |= cli_shared.json && is_map(stream);
    if (!status && wants_scores)
        status = prepare_scores(stream, error);
    if (!status)
        status = adaline_sheet_stream(&data->sheet, stream->run.data_path, &options, &taker,
                                      stream->notes, error);
    adaline_view_note_gaps(&data->view, stream->notes);
    cli_say_notes(stream->notes);
    cli_note_clamped(data);
    return status;
}

/* They follow the predictions, whose array is open. */
static void print_held_scores(cli_stream *stream) {
    printf("], \"%s\": [", is_map(stream) ? "novelty" : "scores");
    cli_copy_back(stream->held_scores, stdout);
}

/* After a fault, too, the answers so far make a whole object. A mismatch ends it in its own way. */
void cli_stream_conclude(cli_stream *stream, int status, json_t *result) {
    if (!cli_shared.json || !stream->any_answer || status == ADALINE_EMISMATCH) {
        json_decref(result);
        return;
    }
    if (stream->held_scores)
        print_held_scores(stream);
    if (stream->held_scores && !is_map(stream))
        json_object_set_new(result, "classes", adaline_strings_json(stream->run.recipe->classes));
    cli_print_applied_json(&stream->run, result);
}

void cli_stream_free(cli_stream *stream) {
    cli_applied_free(&stream->run);
    g_clear_pointer(&stream->notes, g_ptr_array_unref);
    g_clear_pointer(&stream->labels, g_ptr_array_unref);
    g_clear_pointer(&stream->held_scores, fclose);
}
