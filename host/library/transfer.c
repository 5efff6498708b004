#include "host/library/transfer.h"
#include "host/library/learner.h"
#include "host/train/predict.h"

#include <math.h>
#include <string.h>

enum {
    WORD_BITS = 15, /* of a net, or of a weight's top, without the sign */
    MOST_NET_SHIFT = 15,
    FEWEST_BITS = 4, /* after the point, below which no model is worth running */
};
#define HEADROOM 1.5 /* for rows beyond the typical ones, and for learning */
#define STEEPEST 340 /* with that room, the largest weight that leaves 6 bits after the point */

static size_t first_neurons(const adaline_model *model) {
    return adaline_layer_neurons(&model->learned.setup.settings, 0);
}

/* The weights of the last layer's first neuron, and the length of each such row. */
static double *last_layer(const adaline_settings *settings, double *weights, size_t *length) {
    *length = adaline_row_length(settings, settings->reg[ADALINE_REG_LAYERS] - 1U);
    return weights + adaline_weight_count(settings) - adaline_output_count(settings) * *length;
}

int adaline_learner_export(const adaline_learner *learner, double *weights, adaline_error *error) {
    if (adaline_learner_check_model(learner, error) || adaline_require(weights, "weights", error))
        return ADALINE_EUSAGE;
    const adaline_recipe *recipe = &learner->model.recipe;
    if (!recipe->unscaled && (recipe->products || recipe->coding == ADALINE_POSITIVE))
        return adaline_fail(
            error, ADALINE_EUSAGE,
            "the weights have no units of yours, since the model %s its scaled inputs",
            recipe->products ? "takes products of" : "normalises");
    memcpy(weights, adaline_learner_weights(learner, NULL),
           learner->shape.weights * sizeof *weights);
    const adaline_input_range range = adaline_input_range_of(recipe);
    const double one = ldexp(range.one * range.step, -ADALINE_SCALED_BITS);
    const size_t width = adaline_recipe_width(recipe);
    const bool scaled = !recipe->unscaled, map = recipe->unsupervised;
    for (size_t i = 0; scaled && map && i < learner->shape.weights; i++)
        weights[i] =
            recipe->scales[i % width].centre + weights[i] * recipe->scales[i % width].spread;
    for (size_t n = 0; scaled && !map && n < first_neurons(&learner->model); n++) {
        double *row = weights + n * (width + 1);
        for (size_t i = 0; i < width; i++) {
            const adaline_scale scale = recipe->scales[i];
            row[i] = scale.spread > 0 ? row[i] * one / scale.spread : 0;
            row[width] -= row[i] * scale.centre;
        }
    }
    size_t length;
    double *row = last_layer(&learner->model.learned.setup.settings, weights, &length);
    for (size_t n = 0; !recipe->classes && n < recipe->target_count; n++, row += length) {
        for (size_t i = 0; i < length; i++)
            row[i] *= recipe->target_scales[n].spread;
        row[length - 1] += recipe->target_scales[n].centre;
    }
    return ADALINE_OK;
}

/* An input that is constant in the typical rows may yet vary, and must then count. If it has
 * weights, its spread is its own size or 1, unless that would make them the largest. */
void adaline_spread_constants(adaline_recipe *recipe, const double *weights, size_t neurons) {
    const size_t width = recipe->input_count;
    g_autofree double *sizes = g_new0(double, width);
    double largest = 0;
    for (size_t i = 0; i < width; i++) {
        for (size_t n = 0; weights && n < neurons; n++)
            sizes[i] = fmax(sizes[i], fabs(weights[n * (width + 1) + i]));
        largest = fmax(largest, sizes[i] * recipe->scales[i].spread);
    }
    for (size_t i = 0; i < width; i++) {
        adaline_scale *scale = &recipe->scales[i];
        double natural = fmax(fabs(scale->centre), 1);
        if (scale->spread == 0 && sizes[i] > 0)
            scale->spread =
                largest > 0 && sizes[i] * natural > largest ? largest / sizes[i] : natural;
    }
}

static void scale_first_layer(adaline_model *model) {
    const size_t width = model->recipe.input_count;
    for (size_t n = 0; n < first_neurons(model); n++) {
        double *row = model->learned.weights + n * (width + 1);
        for (size_t i = 0; i < width; i++) {
            row[width] += row[i] * model->recipe.scales[i].centre;
            row[i] *= model->recipe.scales[i].spread;
        }
    }
}

/* Each target is scaled as training would scale the network's own outputs. */
static void scale_targets(adaline_model *model, const double *outputs, size_t rows) {
    const size_t targets = model->recipe.target_count;
    size_t length;
    double *row = last_layer(&model->learned.setup.settings, model->learned.weights, &length);
    for (size_t n = 0; n < targets; n++, row += length) {
        adaline_scale scale = {0, 0, 0};
        for (size_t r = 0; r < rows; r++)
            scale.centre += outputs[r * targets + n] / (double)rows;
        row[length - 1] -= scale.centre;
        for (size_t r = 0; r < rows; r++)
            scale.spread = fmax(scale.spread, fabs(outputs[r * targets + n] - scale.centre));
        /* Outputs that hardly vary say nothing of what the weights can give. */
        scale.spread = fmax(scale.spread, adaline_largest_magnitude(row, length) / 16);
        scale.spread = scale.spread > 0 ? scale.spread : 1;
        for (size_t i = 0; i < length; i++)
            row[i] /= scale.spread;
        model->recipe.target_scales[n] = scale;
    }
}

/* The fraction bits of a word that holds this size with room to spare, up to `most`. */
static int bits_for(double size, int most) {
    return size > 0 ? MIN(most, WORD_BITS - 1 - ilogb(size * HEADROOM)) : most;
}

/* A factor on all the scores changes no winner, so scores that would be lost in the nets' last
 * bits, or would pass their range, are doubled or halved. Returns the largest score or weight, as
 * it then is. */
static double scale_scores(adaline_learned *learned, double peak, int fewest_bits) {
    const adaline_settings *settings = &learned->setup.settings;
    size_t length;
    double *row = last_layer(settings, learned->weights, &length);
    const size_t count = adaline_output_count(settings) * length;
    peak = fmax(peak, adaline_largest_magnitude(row, count));
    int doublings =
        peak > 0 && peak < 0.5 ? -ilogb(peak) : bits_for(peak, fewest_bits) - fewest_bits;
    for (size_t i = 0; i < count; i++)
        row[i] = ldexp(row[i], doublings);
    return ldexp(peak, doublings);
}

/* A network that learned from unscaled inputs has hidden neurons so steep that each is a step, and
 * their weights would leave the others no precision. They are made less steep, unless that changes
 * the class of more than one typical row in a hundred. */
static int soften_steps(adaline_model *model, const adaline_dataset *rows, adaline_backend *exact,
                        const double *classes, adaline_error *error) {
    const size_t length = model->recipe.input_count + 1, count = first_neurons(model) * length;
    double *weights = model->learned.weights;
    if (adaline_largest_magnitude(weights, count) <= STEEPEST)
        return ADALINE_OK;
    g_autofree double *given = g_memdup2(weights, count * sizeof *weights);
    for (size_t first = 0; first < count; first += length) {
        double excess = fmax(1, adaline_largest_magnitude(given + first, length) / STEEPEST);
        for (size_t i = first; i < first + length; i++)
            weights[i] /= excess;
    }
    g_autofree double *softened = g_new(double, rows->count);
    int status = adaline_predict(exact, &model->learned, rows, softened, error);
    size_t changed = 0;
    for (size_t row = 0; !status && row < rows->count; row++)
        changed += softened[row] != classes[row];
    if (changed > rows->count / 100)
        memcpy(weights, given, count * sizeof *weights);
    return status;
}

/* Widens the formats that training would take until they hold the model. Hidden layers need the
 * nets' format to stay as it is. */
static int fit_formats(adaline_model *model, const adaline_dataset *rows, adaline_backend *exact,
                       adaline_error *error) {
    adaline_learned *learned = &model->learned;
    adaline_setup *setup = &learned->setup;
    const size_t count = rows->count * MAX(rows->classes, adaline_target_count(rows));
    g_autofree double *predictions = g_new(double, count), *scores = g_new(double, count);
    adaline_learned linear = *learned; /* so that its scores are its nets */
    linear.setup.settings.reg[ADALINE_REG_OUTPUT_ACTIVATION] = ADALINE_ACTIVATION_LINEAR;
    int status = adaline_predict_verdicts(exact, &linear, rows,
                                          (adaline_verdicts){predictions, scores}, error);
    if (!status && rows->classes && setup->settings.reg[ADALINE_REG_LAYERS] > 1)
        status = soften_steps(model, rows, exact, predictions, error);
    if (status)
        return status;
    adaline_format format = setup->format;
    if (rows->classes) {
        int fewest = setup->settings.reg[ADALINE_REG_LAYERS] > 1 ? format.net : FEWEST_BITS;
        double peak = scale_scores(learned, adaline_largest_magnitude(scores, count), fewest);
        format.net = bits_for(peak, format.net);
    } else {
        scale_targets(model, predictions, rows->count);
    }
    double largest =
        adaline_largest_magnitude(learned->weights, adaline_weight_count(&setup->settings));
    format.weight =
        MIN(bits_for(largest, format.weight), MOST_NET_SHIFT + format.net - format.input);
    if (format.weight < FEWEST_BITS)
        return adaline_fail(error, ADALINE_EINPUT,
                            "with its inputs scaled to 1, the network has a weight of %g, which is "
                            "too large for the core",
                            largest);
    adaline_setup_format(setup, format);
    adaline_setup_rate(setup, setup->rate);
    adaline_setup_threshold(setup, setup->threshold);
    return ADALINE_OK;
}

int adaline_transfer_weights(adaline_model *model, const double *weights,
                             const adaline_dataset *rows, adaline_backend *exact,
                             adaline_error *error) {
    memcpy(model->learned.weights, weights,
           adaline_weight_count(&model->learned.setup.settings) * sizeof *weights);
    scale_first_layer(model);
    return fit_formats(model, rows, exact, error);
}
