#include "host/train/units/conclude.h"
#include "host/train/units/survey.h"
#include "model/unsupervised.h"

#include <inttypes.h>

static void note_blank_rows(const adaline_job *job) {
    size_t blank = 0;
    for (size_t row = 0; row < job->rows->count; row++)
        blank += adaline_is_blank(job->learned, job->rows, row);
    if (blank)
        adaline_note(
            job->options->notes,
            "ART cannot learn a row of zeros, and always calls it novel; %zu of %zu rows are such. "
            "A map can, and so can ART if the columns are read as `categories`",
            blank, job->rows->count);
}

static void note_art(const adaline_job *job) {
    adaline_train_report *report = job->report;
    const adaline_dataset *rows = job->rows;
    /* The core has no other way to saturate under these rules. */
    report->turned_away = report->counters.saturations;
    report->counters.saturations = 0;
    if (report->turned_away)
        adaline_note(job->options->notes,
                     "every unit is taken, so %" PRIu64 " of %" PRIu64
                     " samples matched no cluster and were not learned; raise `clusters` above "
                     "%u, or lower `vigilance`",
                     report->turned_away, report->samples, SETTING(NEURONS0));
    note_blank_rows(job);
    size_t negative = 0;
    for (size_t i = 0; job->learned->method.unscaled && i < rows->count * rows->width; i++)
        negative += rows->real_inputs[i] < 0;
    if (negative)
        adaline_note(job->options->notes,
                     "ART takes a negative input as 0, and the rows have %zu; without `textbook` "
                     "they are scaled to lie from 0 to 1",
                     negative);
}

int adaline_conclude_units(const adaline_job *job) {
    if (adaline_is_art(&job->learned->setup.settings))
        note_art(job);
    else if (job->learned->setup.threshold == ADALINE_NO_THRESHOLD &&
             !job->learned->method.unscaled)
        adaline_note(job->options->notes, "there are too few rows to choose a novelty threshold, "
                                          "so none will be novel; `threshold` sets one");
    if (!job->rows->classes)
        return ADALINE_OK;
    adaline_backend *host = NULL;
    int status = adaline_open_twin(&host, job);
    if (!status)
        status =
            adaline_label_units(job->learned, job->options->resume, host, job->rows, job->error);
    adaline_backend_close(host);
    return status;
}
