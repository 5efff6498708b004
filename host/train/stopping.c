#include "host/train/stopping.h"
#include "host/train/predict.h"

#include <string.h>

enum { LEAST_PATIENCE = 5 };

static int measure(const adaline_job *job, double *loss) {
    adaline_backend *host = NULL;
    int status = adaline_open_twin(&host, job);
    if (!status)
        status = adaline_loss(host, job->learned, job->options->holdout, loss, job->error);
    adaline_backend_close(host);
    return status;
}

int adaline_stopping_judge(adaline_stopping *stopping, const adaline_job *job) {
    adaline_learned *learned = job->learned;
    uint32_t *best_epoch = &job->report->best_epoch;
    size_t bytes = adaline_weight_count(&learned->setup.settings) * sizeof(double);
    if (!stopping->best_weights)
        stopping->best_weights = g_malloc(bytes);
    int status = measure(job, &stopping->loss);
    if (status)
        return status;

    /* Of equals, the later has learned at a lower rate. */
    if (*best_epoch == 0 || stopping->loss <= stopping->best_loss) {
        *best_epoch = learned->epochs_done;
        stopping->best_loss = stopping->loss;
        memcpy(stopping->best_weights, learned->weights, bytes);
    }
    /* Patience outlasts a stage of the schedule, since the next halving of the rate may help. */
    uint32_t waited = learned->epochs_done - *best_epoch;
    if (waited >= LEAST_PATIENCE && waited > learned->epochs_planned / 3)
        learned->epochs_planned = learned->epochs_done;
    if (learned->epochs_done == learned->epochs_planned)
        memcpy(learned->weights, stopping->best_weights, bytes);
    return ADALINE_OK;
}
