/* One call of adaline_train, shared by its stages. */
#ifndef ADALINE_JOB_H
#define ADALINE_JOB_H

#include "host/files/text.h"
#include "host/train/train.h"
#include "host/train/traits.h"

#include <math.h>

#define SETTING(name) (job->learned->setup.settings.reg[ADALINE_REG_##name])

typedef struct {
    adaline_backend *backend;
    const adaline_dataset *rows;
    const adaline_train_options *options;
    adaline_learned *learned; /* always a whole epoch's */
    adaline_train_report *report;
    adaline_error *error;

    adaline_data data;
    double mean_energy, peak_energy; /* of a row, with its bias input */
    double safe_rate;                /* the rule's plain default for these rows */
    bool nets_may_clamp;
} adaline_job;

static inline bool adaline_is_hard(int activation) {
    return activation == ADALINE_ACTIVATION_STEP || activation == ADALINE_ACTIVATION_LIMITER;
}

static inline enum adaline_error_kind adaline_error_of(const adaline_job *job) {
    return adaline_rule_numbered(SETTING(RULE))->error;
}

static inline bool adaline_has_margin(const adaline_job *job) {
    return adaline_rule_has_margin(adaline_rule_numbered(SETTING(RULE)));
}

static inline bool adaline_learns_from_mistakes(const adaline_job *job) {
    return adaline_rule_learns_from_mistakes(adaline_rule_numbered(SETTING(RULE)));
}

static inline bool adaline_backpropagates(const adaline_job *job) {
    return adaline_rule_has_pass(adaline_rule_numbered(SETTING(RULE)), ADALINE_PASS_BACK);
}

static inline bool adaline_has_no_teacher(const adaline_job *job) {
    return adaline_is_unsupervised(&job->learned->setup.settings);
}

static inline double adaline_given_or(double given, double otherwise) {
    return given == ADALINE_AUTOMATIC ? otherwise : given;
}

static inline int adaline_fail_rate(adaline_error *error, double rate, double better) {
    return adaline_fail(error, ADALINE_EINPUT, "learning diverges at a rate of %g; try `rate` %.2g",
                        rate, better);
}

static inline int adaline_fail_diverged(const adaline_job *job) {
    double rate = job->learned->setup.rate;
    return adaline_fail_rate(job->error, rate, fmin(job->safe_rate, rate / 4));
}

/* Opens the host's backend that gives the same results as the job's. */
static inline int adaline_open_twin(adaline_backend **twin, const adaline_job *job) {
    return adaline_backend_open_host(twin, job->backend->is_float, job->error);
}

#endif
