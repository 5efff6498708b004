#include "host/train/stages.h"
#include "host/train/defaults.h"
#include "host/train/units/schedule.h"

static uint64_t start_of(const adaline_job *job, uint64_t stage, uint64_t samples) {
    if (adaline_has_no_teacher(job))
        return adaline_unit_stage_start(job->learned, stage, samples);
    uint64_t stages = adaline_stage_count(job);
    return (stage * samples + stages - 1) / stages;
}

uint64_t adaline_stage_at(const adaline_job *job, uint64_t sample, uint64_t samples,
                          uint64_t *left) {
    uint64_t stage = 0;
    while (start_of(job, stage + 1, samples) <= sample)
        stage++;
    *left = start_of(job, stage + 1, samples) - sample;
    return stage;
}

adaline_setup adaline_stage_setup(const adaline_job *job, uint64_t stage) {
    if (adaline_has_no_teacher(job))
        return adaline_unit_stage(job->learned, stage);
    adaline_setup setup = job->learned->setup;
    adaline_setup_rate(&setup, ldexp(setup.rate, -(int)stage));
    adaline_setup_decay(&setup, job->learned->method.plain_rules);
    return setup;
}
