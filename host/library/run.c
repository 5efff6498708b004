/* Rows through a learner's model, to predict, and perhaps to learn. The backend keeps the weights
 * from call to call, and no result depends on how the rows are shared among calls. */
#include "host/library/request.h"
#include "host/model/answers.h"
#include "host/model/labels.h"
#include "host/train/online.h"
#include "host/train/predict.h"
#include "host/train/samples.h"
#include "host/train/units/place.h"

#include <math.h>

/* Writes a row's targets as a view has them, and returns whether it has them all. */
static bool read_targets(const adaline_learner *learner, const double *given, double *targets) {
    const adaline_recipe *recipe = &learner->model.recipe;
    if (recipe->classes) {
        *targets = isnan(*given) ? 0 : (double)adaline_learner_class_of(learner, *given);
        return !isnan(*given);
    }
    bool whole = true;
    for (size_t n = 0; n < recipe->target_count; n++) {
        whole &= !isnan(given[n]);
        targets[n] = isnan(given[n]) ? recipe->target_scales[n].centre : given[n];
    }
    return whole;
}

/* A map learns from every row, and any other model from those that have all their targets. */
static bool is_taught(const adaline_learner *learner, const adaline_request *asked, size_t row) {
    double targets[ADALINE_MAX_TARGETS];
    return learner->shape.kind == ADALINE_MAP ||
           read_targets(learner, asked->targets + row * learner->shape.outputs, targets);
}

/* Also says which rows are to be learned. */
static int scale(adaline_learner *learner, const adaline_request *part, adaline_dataset *rows,
                 bool *teaches, adaline_error *error) {
    const adaline_learned *learned = &learner->model.learned;
    const size_t outputs = learner->shape.outputs;
    const bool taught = part->learn && learner->shape.kind != ADALINE_MAP;
    g_autofree double *targets = taught ? g_new(double, (part->rows * outputs)) : NULL;
    for (size_t row = 0; part->learn && row < part->rows; row++)
        teaches[row] = !taught || read_targets(learner, part->targets + row * outputs,
                                               targets + row * outputs);

    const adaline_arrays arrays = {part->inputs, targets, .gains = learner->gains};
    g_auto(adaline_view) view = adaline_view_of_arrays(&learner->model.recipe, arrays, part->rows);
    adaline_clamps *clamped = &learner->clamped;
    const bool none_before = clamped->count == 0;
    int status =
        learner->backend->is_float
            ? adaline_scale_rows(rows, &view, view.rows, targets, true, clamped, error)
            : adaline_scale_compactly(rows, &view, view.rows, targets, false, clamped, error);
    if (none_before)
        clamped->row = clamped->count ? clamped->row + learner->tally.rows : 0;

    for (size_t row = 0; !status && row < part->rows; row++) {
        if (teaches[row] && adaline_step_overshoots(learned, rows, row)) {
            teaches[row] = false;
            learner->tally.too_large++;
        }
        int16_t *class = &rows->targets[row];
        if (teaches[row] && learned->class_weights)
            *class = (int16_t)(*class | adaline_nearest_halvings(learned->class_weights[*class])
                                            << ADALINE_CLASS_BITS);
    }
    return status;
}

/* From class numbers and scaled values. */
static void hand_over(adaline_learner *learner, double *predictions, size_t rows) {
    const adaline_recipe *recipe = &learner->model.recipe;
    for (size_t row = 0; learner->shape.labels && row < rows; row++)
        predictions[row] = learner->shape.labels[(size_t)predictions[row]];
    adaline_unscale_answers(recipe, predictions, rows);
    learner->tally.rows += rows;
}

static int run_pass(adaline_learner *learner, adaline_data data, const adaline_pass *pass,
                    adaline_verdicts to, adaline_error *error) {
    adaline_learned *learned = &learner->model.learned;
    data.epoch_start = learned->online_rows;
    int status = adaline_answer_pass(learner->backend, &learned->setup, data, pass, to, error);
    if (!status && pass->learn && learner->standby)
        status = adaline_run_rows(learner->standby, &data, pass, 0, NULL, error);
    if (status) {
        adaline_learner_unload(learner);
        return status;
    }
    hand_over(learner, to.predictions, pass->count);
    learner->ahead |= pass->learn;
    learned->online_rows += pass->learn ? pass->count : 0;
    learner->tally.learned += pass->learn ? pass->count : 0;
    return ADALINE_OK;
}

/* An unscaled model's formats are widened to suit the rows, for this once. */
static int predict_unscaled(adaline_learner *learner, const adaline_dataset *rows,
                            adaline_verdicts to, adaline_error *error) {
    adaline_learner_unload(learner);
    adaline_learned widened = learner->model.learned;
    if (learner->shape.kind == ADALINE_MAP)
        adaline_widen_unit_format(&widened.setup, rows);
    int status = adaline_predict_verdicts(learner->backend, &widened, rows, to, error);
    if (!status)
        hand_over(learner, to.predictions, rows->count);
    return status;
}

static int run_part(adaline_learner *learner, adaline_request part, adaline_error *error) {
    const adaline_learned *learned = &learner->model.learned;
    g_auto(adaline_dataset) rows = {0};
    g_auto(adaline_sample_set) set = {0};
    g_autofree bool *teaches = g_new0(bool, part.rows);
    g_autofree double *unwanted =
        part.to.predictions ? NULL : g_new(double, (part.rows * learner->shape.outputs));
    part.to.predictions = unwanted ? unwanted : part.to.predictions;
    int status = scale(learner, &part, &rows, teaches, error);
    if (!status && learned->method.unscaled && !part.learn)
        return predict_unscaled(learner, &rows, part.to, error);
    if (!status)
        status = adaline_samples_prepare(&set, &rows, &learned->setup, learned->method.unscaled,
                                         !learner->backend->is_float, error);
    if (!status)
        status = adaline_learner_prime(learner, error);
    for (size_t first = 0, end = 0; !status && first < part.rows; first = end) {
        while (end < part.rows && teaches[end] == teaches[first])
            end++;
        const adaline_pass pass = {first, 1, end - first, teaches[first]};
        status = run_pass(learner, set.data, &pass, adaline_request_rest(learner, part, first).to,
                          error);
    }
    return status;
}

/* Whether the model has to change before it can learn from this row. */
static bool needs_room(const adaline_learner *learner, const adaline_request *asked, size_t row) {
    const double *inputs = asked->inputs + row * learner->shape.inputs;
    return adaline_brings_class(learner, asked, row) ||
           (asked->learn && adaline_learner_would_wake(learner, inputs) &&
            is_taught(learner, asked, row));
}

static int meet_class(adaline_learner *learner, const adaline_request *asked,
                      adaline_error *error) {
    if (!adaline_brings_class(learner, asked, 0))
        return ADALINE_OK;
    g_autofree char *name = adaline_number_label(*asked->targets + 0.0);
    return adaline_learner_add_class(learner, name, NULL, error);
}

static int make_room(adaline_learner *learner, const adaline_request *asked, adaline_error *error) {
    int status = adaline_learner_wake(learner, asked->inputs, error);
    return status ? status : meet_class(learner, asked, error);
}

static int run(adaline_learner *learner, adaline_request asked, adaline_error *error) {
    const size_t most = adaline_batch_rows(&learner->model.recipe);
    int status = ADALINE_OK;
    while (!status && asked.rows) {
        if (needs_room(learner, &asked, 0))
            status = make_room(learner, &asked, error);
        adaline_request part = asked;
        for (part.rows = 1; part.rows < MIN(asked.rows, most); part.rows++)
            if (needs_room(learner, &asked, part.rows))
                break;
        if (!status)
            status = run_part(learner, part, error);
        asked = adaline_request_rest(learner, asked, part.rows);
    }
    return status;
}

int adaline_learner_score(adaline_learner *learner, const double *inputs, size_t rows,
                          double *predictions, double *scores, adaline_error *error) {
    const adaline_request asked = {inputs, NULL, rows, {predictions, scores}, .learn = false};
    int status = adaline_learner_check_model(learner, error);
    if (!status)
        status = adaline_check_request(learner, &asked, error);
    return status ? status : run(learner, asked, error);
}

int adaline_learner_predict(adaline_learner *learner, const double *inputs, size_t rows,
                            double *predictions, adaline_error *error) {
    if (adaline_require(predictions, "predictions", error))
        return ADALINE_EUSAGE;
    return adaline_learner_score(learner, inputs, rows, predictions, NULL, error);
}

/* The model stays just as it is until there is something to learn. Leaves the rest in *asked. */
static int go_online(adaline_learner *learner, adaline_request *asked, adaline_error *error) {
    adaline_request before = *asked;
    for (before.rows = 0; before.rows < asked->rows && !is_taught(learner, asked, before.rows);)
        before.rows++;
    before.learn = false;
    *asked = adaline_request_rest(learner, *asked, before.rows);
    int status = run(learner, before, error);
    if (status || !asked->rows)
        return status;
    /* The rate depends on the neurons, and must not depend on who added this one. */
    status = meet_class(learner, asked, error);
    return status ? status : adaline_learner_tune(learner, 0, 0, error);
}

int adaline_learner_learn(adaline_learner *learner, const double *inputs, const double *targets,
                          size_t rows, double *predictions, double *scores, adaline_error *error) {
    adaline_request asked = {inputs, targets, rows, {predictions, scores}, .learn = true};
    int status = adaline_learner_check_model(learner, error);
    if (!status)
        status = adaline_check_request(learner, &asked, error);

    if (!status && !learner->model.learned.online)
        status = go_online(learner, &asked, error);
    /* Only the plain reference and `float` wrap no other backend, and they cannot fail. */
    if (!status && learner->backend->inner && !learner->standby) {
        adaline_learner_unload(learner);
        status = adaline_backend_open_host(&learner->standby, false, error);
    }
    return status ? status : run(learner, asked, error);
}
