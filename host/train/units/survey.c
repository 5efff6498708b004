#include "host/train/units/survey.h"
#include "model/unsupervised.h"

#include <math.h>
#include <stdlib.h>

/* The core gives no runner-up, so the host finds it, for as many rows as this work allows. */
enum { RUNNER_UP_WORK = 1 << 26, FEWEST_RUNNERS_UP = 256 };

double adaline_squared_distance(const double *a, const double *b, size_t width) {
    double sum = 0;
    for (size_t i = 0; i < width; i++)
        sum += (a[i] - b[i]) * (a[i] - b[i]);
    return sum;
}

static size_t runner_up(const adaline_learned *learned, const double *inputs, size_t winner) {
    const adaline_settings *settings = &learned->setup.settings;
    size_t width = adaline_row_length(settings, 0), best = winner;
    double least = INFINITY;
    for (size_t unit = 0; unit < adaline_layer_neurons(settings, 0); unit++) {
        double distance = adaline_squared_distance(inputs, learned->weights + unit * width, width);
        if (unit != winner && distance < least) {
            least = distance;
            best = unit;
        }
    }
    return best;
}

static double topographic_error(const adaline_learned *learned, const adaline_dataset *rows,
                                const adaline_placing *placings) {
    const adaline_settings *settings = &learned->setup.settings;
    size_t count =
        MIN(rows->count, MAX(RUNNER_UP_WORK / adaline_weight_count(settings), FEWEST_RUNNERS_UP));
    long columns = settings->reg[ADALINE_REG_GROUP];
    g_autofree double *inputs = g_new0(double, rows->width);
    size_t apart = 0;
    for (size_t k = 0; k < count; k++) {
        size_t row = k * rows->count / count;
        adaline_dataset_reals(rows, row, inputs);
        long first = placings[row].unit, second = (long)runner_up(learned, inputs, (size_t)first);
        apart += labs(first / columns - second / columns) > 1 ||
                 labs(first % columns - second % columns) > 1;
    }
    return (double)apart / (double)count;
}

int adaline_survey_rows(adaline_survey *survey, adaline_backend *backend,
                        const adaline_learned *learned, const adaline_dataset *rows,
                        adaline_error *error) {
    const adaline_settings *settings = &learned->setup.settings;
    *survey = (adaline_survey){.rows = rows->count,
                               .placings = g_new0(adaline_placing, rows->count),
                               .hits = g_new0(size_t, adaline_layer_neurons(settings, 0))};
    int status = adaline_place_rows(backend, learned, rows, survey->placings, error);
    if (status)
        return status;
    for (size_t row = 0; row < rows->count; row++) {
        adaline_placing placing = survey->placings[row];
        int label = learned->unit_labels ? rows->targets[row] : ADALINE_LABEL_GAP;
        survey->hits[placing.unit]++;
        survey->novel += placing.novel;
        survey->quantisation_error += placing.distance / (double)rows->count;
        survey->labelled += label >= 0;
        survey->right += label >= 0 && label == learned->unit_labels[placing.unit];
        survey->strangers += label == ADALINE_LABEL_UNKNOWN;
        survey->novel_strangers += label == ADALINE_LABEL_UNKNOWN && placing.novel;
    }
    survey->topographic_error =
        adaline_is_art(settings) ? NAN : topographic_error(learned, rows, survey->placings);
    return ADALINE_OK;
}

void adaline_survey_free(adaline_survey *survey) {
    g_clear_pointer(&survey->placings, g_free);
    g_clear_pointer(&survey->hits, g_free);
}

int adaline_label_units(adaline_learned *learned, const adaline_learned *before,
                        adaline_backend *backend, const adaline_dataset *rows,
                        adaline_error *error) {
    size_t units = adaline_layer_neurons(&learned->setup.settings, 0), classes = rows->classes;
    g_autofree adaline_placing *placings = g_new0(adaline_placing, rows->count);
    g_autofree uint32_t *votes = g_new0(uint32_t, (units * classes));
    int status = adaline_place_rows(backend, learned, rows, placings, error);
    for (size_t row = 0; row < rows->count; row++)
        if (rows->targets[row] >= 0)
            votes[placings[row].unit * classes + (size_t)rows->targets[row]]++;
    size_t inherited = before && before->unit_labels ? adaline_units_in_use(before) : 0;
    learned->unit_labels = g_new(int, units);
    for (size_t unit = 0; unit < units; unit++) {
        learned->unit_labels[unit] =
            unit < inherited ? before->unit_labels[unit] : ADALINE_NO_LABEL;
        uint32_t most = 0;
        for (size_t k = 0; k < classes; k++)
            if (votes[unit * classes + k] > most) {
                most = votes[unit * classes + k];
                learned->unit_labels[unit] = (int)k;
            }
    }
    return status;
}
