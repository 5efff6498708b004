#include "host/train/conclude.h"

#include <inttypes.h>
#include <math.h>

static int report_clamping(const adaline_job *job) {
    const adaline_learned *learned = job->learned;
    uint64_t saturations = job->report->counters.saturations;
    double limit = ldexp(1, 15 - learned->setup.format.weight);
    double largest =
        adaline_largest_magnitude(learned->weights, adaline_weight_count(&learned->setup.settings));
    if (saturations == 0)
        return ADALINE_OK;
    if (!learned->method.unscaled) {
        if (largest > 0.99 * limit)
            adaline_note(
                job->options->notes,
                "some weights reached their limit of %g; `backend` float shows what that costs",
                limit);
        return ADALINE_OK;
    }
    if (!job->nets_may_clamp || largest > (adaline_backpropagates(job) ? 0.999 : 0.75) * limit)
        return adaline_fail(
            job->error, ADALINE_EINPUT,
            "%" PRIu64
            " values outgrew their 16-bit formats, so this is not the textbook's result. "
            "Leave out `textbook`, or use `backend` float",
            saturations);
    adaline_note(job->options->notes,
                 "%" PRIu64 " nets were clamped to +/-%g, which changes no update", saturations,
                 ldexp(1, 15 - learned->setup.format.net));
    return ADALINE_OK;
}

/* A rule that learns from mistakes has converged only when it makes none. */
static int count_mistakes(const adaline_job *job, adaline_score *score) {
    int status = ADALINE_OK;
    if (score->wrong == 0 && score->rows < job->rows->count)
        status = adaline_judge(job, job->learned->weights, job->rows->count, score);
    job->report->converged =
        score->wrong == 0 && (job->report->converged || !job->learned->method.stops_when_settled);
    return status;
}

static void note_mistakes(const adaline_job *job, adaline_score score, bool repeats) {
    bool margin = adaline_has_margin(job);
    const char *name = adaline_error_of(job) == ADALINE_ERROR_RIVAL ? "the rival rule"
                       : margin                                     ? "the perceptron"
                                                                    : "MADALINE";
    const char *hint =
        margin && SETTING(LAYERS) == 1 ? "; the classes may not be linearly separable" : "";
    if (repeats)
        adaline_note(job->options->notes,
                     "%s did not converge, and never will: each epoch brings the weights back to "
                     "where they were, with %zu of %zu rows wrong%s",
                     name, score.wrong, score.rows, hint);
    else
        adaline_note(
            job->options->notes,
            "%s did not converge in %u epoch%s: %zu of %zu training rows checked are wrong%s", name,
            job->learned->epochs_done, adaline_plural(job->learned->epochs_done), score.wrong,
            score.rows, score.wrong ? hint : "");
}

static bool no_better_than_a_constant(const adaline_job *job, adaline_score score) {
    if (!adaline_learns_from_mistakes(job))
        return score.mse > 0.99 * score.constant_mse && score.constant_mse > 0;
    g_autofree size_t *sizes = adaline_class_sizes(job->rows);
    size_t commonest = 0;
    for (size_t k = 0; k < job->rows->classes; k++)
        commonest = MAX(commonest, sizes[k]);
    double constant_wrong = 1 - (double)commonest / (double)job->rows->count;
    return !SETTING(BALANCE) && constant_wrong > 0 &&
           (double)score.wrong > 0.99 * constant_wrong * (double)score.rows;
}

static void note_weak_fit(const adaline_job *job, adaline_score score) {
    GPtrArray *notes = job->options->notes;
    bool one_layer = SETTING(LAYERS) == 1;
    if (job->learned->method.stops_when_settled && !job->report->converged)
        adaline_note(notes, "the weights were still changing after %u epochs",
                     job->learned->epochs_done);
    else if (no_better_than_a_constant(job, score))
        adaline_note(notes, "the model does no better than a constant%s",
                     one_layer ? "; one layer learns only linear relations, and `hidden` adds more"
                               : "");
    else if (one_layer && job->rows->classes > 2 && 3 * score.wrong > score.rows &&
             adaline_error_of(job) != ADALINE_ERROR_RIVAL)
        adaline_note(notes, "this rule cannot pick out a class that lies between others, as "
                            "grades do; try `rule` rival, or `regress` for grades");
}

/* Few real tables are separable, so only a user who named the rule is told that it did not
 * converge. */
int adaline_conclude(const adaline_job *job, adaline_score score) {
    bool repeats = job->report->converged, mistakes = adaline_learns_from_mistakes(job);
    int status = report_clamping(job);
    if (!status && mistakes)
        status = count_mistakes(job, &score);
    if (status || (mistakes && job->report->converged))
        return status;
    if (mistakes && (job->options->rule != ADALINE_AUTOMATIC || job->learned->method.plain_rules))
        note_mistakes(job, score, repeats);
    else if (job->options->epochs == 0)
        note_weak_fit(job, score);
    return ADALINE_OK;
}
