#include "host/analysis/units.h"
#include "host/files/limits.h"
#include "host/train/predict.h"
#include "host/train/samples.h"
#include "host/train/units/schedule.h"
#include "host/train/units/survey.h"
#include "model/unsupervised.h"

#include <math.h>

enum { STEPS_EACH_WAY = 2, TIMED_SAMPLES = 32 };

static int try_one(adaline_unit_trial *trial, adaline_dataset *rows, adaline_train_options options,
                   adaline_error *error) {
    adaline_backend *host = NULL;
    g_auto(adaline_learned) learned = {0};
    g_auto(adaline_survey) survey = {0};
    adaline_train_report report;
    options.threshold = ADALINE_NO_THRESHOLD; /* and so no rehearsals for one */
    int status = adaline_backend_open_host(&host, false, error);
    if (!status)
        status = adaline_train(host, rows, &options, &learned, &report, error);
    if (!status)
        status = adaline_survey_rows(&survey, host, &learned, rows, error);
    adaline_backend_close(host);
    if (status)
        return status;
    const uint16_t *reg = learned.setup.settings.reg;
    *trial = (adaline_unit_trial){
        .lines = reg[ADALINE_REG_NEURONS0] / reg[ADALINE_REG_GROUP],
        .columns = reg[ADALINE_REG_GROUP],
        .vigilance = learned.vigilance,
        .units = adaline_units_in_use(&learned),
        .full = report.turned_away > 0,
        .quantisation_error = survey.quantisation_error,
        .topographic_error = survey.topographic_error,
        .accuracy = survey.labelled ? (double)survey.right / (double)survey.labelled : NAN};
    return ADALINE_OK;
}

static size_t scaled_side(size_t side, double factor) {
    return side == 1 ? 1 : (size_t)fmax(round((double)side * factor), 1);
}

/* A step makes each side of a map half as long again, or takes a third off ART's mismatch. Returns
 * whether there is such a model. */
static bool take_steps(adaline_train_options *options, const adaline_unit_trial *from, int steps,
                       size_t width) {
    adaline_unit_options *units = &options->units;
    double factor = pow(1.5, steps);
    if (adaline_rule_asked(options)->gain == ADALINE_GAIN_VIGILANT) {
        units->vigilance = 1 - (1 - from->vigilance) / factor;
        return units->vigilance >= 0 && units->vigilance != from->vigilance;
    }
    units->lines = scaled_side(from->lines, factor);
    units->columns = scaled_side(from->columns, factor);
    size_t count = units->lines * units->columns;
    return count != from->units && count <= MIN(ADALINE_MAX_NEURONS, ADALINE_MAX_WEIGHTS / width);
}

int adaline_try_units(GArray *trials, adaline_dataset *rows, const adaline_train_options *options,
                      adaline_error *error) {
    adaline_unit_trial chosen = {0};
    int status = try_one(&chosen, rows, *options, error);
    chosen.chosen = true;
    for (int steps = -STEPS_EACH_WAY; !status && steps <= STEPS_EACH_WAY; steps++) {
        adaline_train_options other = *options;
        adaline_unit_trial trial = chosen;
        if (steps && !take_steps(&other, &chosen, steps, rows->width))
            continue;
        if (steps)
            status = try_one(&trial, rows, other, error);
        g_array_append_val(trials, trial);
    }
    return status;
}

static int time_stage(adaline_backend *sim, const adaline_setup *setup, const adaline_data *data,
                      double *cycles) {
    adaline_counters before = {0}, after = {0};
    adaline_pass pass = {0, data->raw.count / TIMED_SAMPLES | 1, TIMED_SAMPLES, true};
    pass.stride %= data->raw.count;
    bool failed = sim->tune(sim, setup, NULL) || sim->counters(sim, &before, NULL) ||
                  adaline_run_rows(sim, data, &pass, 0, NULL, NULL) ||
                  sim->counters(sim, &after, NULL);
    *cycles = (double)(after.cycles - before.cycles) / TIMED_SAMPLES;
    return failed;
}

/* The last stage comes first, since the early ones would crumple the trained map. */
double adaline_unit_cycles(const char *board, const adaline_learned *learned,
                           const adaline_dataset *rows) {
    enum { WHOLE_RUN = 1 << 16 };
    adaline_backend *sim = NULL;
    g_auto(adaline_sample_set) set = {0};
    int failed = adaline_backend_open(
                     &sim, &(adaline_backend_options){.name = "sim", .board = board}, NULL) ||
                 adaline_samples_prepare(&set, rows, &learned->setup, learned->method.unscaled,
                                         true, NULL) ||
                 adaline_load(sim, &learned->setup, learned->weights, NULL);
    double mean = 0;
    for (size_t stage = adaline_unit_stages(learned); !failed && stage-- > 0;) {
        adaline_setup setup = adaline_unit_stage(learned, stage);
        double cycles;
        failed = time_stage(sim, &setup, &set.data, &cycles);
        uint64_t length = adaline_unit_stage_start(learned, stage + 1, WHOLE_RUN) -
                          adaline_unit_stage_start(learned, stage, WHOLE_RUN);
        mean += cycles * (double)length / WHOLE_RUN;
    }
    adaline_backend_close(sim);
    return failed ? 0 : mean;
}
