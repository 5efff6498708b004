#include "host/train/online.h"
#include "host/files/limits.h"
#include "host/train/units/schedule.h"
#include "host/train/units/shape.h"

#include <math.h>
#include <string.h>

#define REGISTER(name) (learned->setup.settings.reg[ADALINE_REG_##name])

enum { UNSTABLE_MULTIPLE = 8 }; /* of the plain rate, which is 1/4 over a row's mean energy */

static const adaline_rule_traits *rule_of(const adaline_learned *learned) {
    return adaline_rule_of(&learned->setup.settings);
}

static bool has_margin(const adaline_learned *learned) {
    return rule_of(learned)->error == ADALINE_ERROR_MARGIN ||
           rule_of(learned)->error == ADALINE_ERROR_RIVAL;
}

/* How far the last layer's weights stand from zero, as the nets that they give a usual row that
 * points their way. */
static double weight_size(const adaline_learned *learned) {
    const adaline_settings *settings = &learned->setup.settings;
    size_t neurons = adaline_output_count(settings);
    size_t count = neurons * adaline_row_length(settings, REGISTER(LAYERS) - 1U);
    const double *weights = learned->weights + adaline_weight_count(settings) - count;
    double squares = 0;
    for (size_t i = 0; i < count; i++)
        squares += weights[i] * weights[i];
    return sqrt(squares / (double)neurons / learned->plain_rate);
}

static double tracking_rate(const adaline_learned *learned) {
    if (learned->method.constant_rate)
        return learned->setup.rate;
    if (has_margin(learned) && !adaline_rule_has_pass(rule_of(learned), ADALINE_PASS_BACK))
        return learned->plain_rate * fmax(1, weight_size(learned) / 16);
    return learned->plain_rate / 4;
}

static double tracking_decay(const adaline_learned *learned) {
    return learned->setup.decay;
}

static int set_rate(adaline_setup *setup, const adaline_learned *learned, double rate,
                    adaline_error *error) {
    bool always_stable = has_margin(learned) && REGISTER(LAYERS) == 1;
    if (rate != learned->setup.rate && rate > UNSTABLE_MULTIPLE * learned->plain_rate &&
        !always_stable)
        return adaline_fail(error, ADALINE_EINPUT,
                            "learning diverges at a rate of %g; try `rate` %.2g", rate,
                            learned->plain_rate);
    double held = adaline_setup_rate(setup, rate);
    if (!(fabs(held - rate) <= rate / 16))
        return adaline_fail(error, ADALINE_EINPUT,
                            "this model's number formats cannot hold a rate of %g; try `rate` %.2g",
                            rate, learned->plain_rate);
    return ADALINE_OK;
}

static int tune_units(adaline_setup *setup, const adaline_learned *learned, double rate,
                      double decay, adaline_error *error) {
    adaline_train_options options = adaline_train_defaults();
    options.resume = learned;
    options.rate = rate;
    options.decay = decay;
    int status = adaline_check_unit_options(&options, error);
    *setup = adaline_settled_setup(learned);
    if (!status && rate != ADALINE_AUTOMATIC)
        adaline_setup_rate(setup, rate);
    return status;
}

static int tune_layers(adaline_setup *setup, const adaline_learned *learned, double rate,
                       double decay, adaline_error *error) {
    *setup = learned->setup;
    if (rate == ADALINE_AUTOMATIC)
        rate = learned->online ? setup->rate : tracking_rate(learned);
    if (decay == ADALINE_AUTOMATIC)
        decay = learned->online ? setup->decay : tracking_decay(learned);
    int status = set_rate(setup, learned, rate, error);
    if (status)
        return status;
    if (rate * decay > 1.0 / 32)
        return adaline_fail(error, ADALINE_EINPUT,
                            "a sample can take at most 1/32 of a weight away, so at a rate of %.3g "
                            "`decay` must be below %.2g",
                            rate, 1 / (32 * rate));
    setup->decay = decay;
    adaline_setup_decay(setup, learned->method.plain_rules);
    return ADALINE_OK;
}

int adaline_go_online(adaline_learned *learned, double rate, double decay, adaline_error *error) {
    adaline_setup setup;
    int status = adaline_is_unsupervised(&learned->setup.settings)
                     ? tune_units(&setup, learned, rate, decay, error)
                     : tune_layers(&setup, learned, rate, decay, error);
    if (status)
        return status;
    learned->setup = setup;
    learned->online = true;
    learned->epochs_planned = learned->epochs_done; /* no unbroken run gives these weights */
    return ADALINE_OK;
}

/* A step of the delta rule multiplies its row's error by 1 - rate * energy. Other rules have
 * bounded errors or bounded inputs, and a textbook's takes every row. */
bool adaline_step_overshoots(const adaline_learned *learned, const adaline_dataset *rows,
                             size_t row) {
    return REGISTER(LAYERS) == 1 && rule_of(learned)->error == ADALINE_ERROR_DELTA &&
           !learned->method.plain_rules &&
           learned->setup.rate * (1 + adaline_row_energy(rows, row, false)) > 2;
}

/* The first of two classes has had no neuron. It gets the second's negative, or for MADALINE, whose
 * negative is no group of units, a net of 0, which the second's had to reach. */
static void part_two_classes(adaline_learned *learned, double *last_layer, size_t class_length) {
    memcpy(last_layer + class_length, last_layer, class_length * sizeof *last_layer);
    for (size_t i = 0; i < class_length; i++)
        last_layer[i] = REGISTER(GROUP) == 1 ? -last_layer[i] : 0;
    REGISTER(TARGETS) = ADALINE_TARGETS_CLASS;
    REGISTER(FIRST_CLASS) = 0;
    /* For two classes the perceptron is the rival rule, which can also learn a class in between. */
    if (REGISTER(RULE) == ADALINE_RULE_PERCEPTRON && !learned->method.plain_rules)
        REGISTER(RULE) = ADALINE_RULE_RIVAL;
}

int adaline_grow_class(adaline_learned *grown, const adaline_learned *learned, size_t classes,
                       adaline_error *error) {
    const adaline_settings *settings = &learned->setup.settings;
    size_t last = REGISTER(LAYERS) - 1U, neurons = (classes + 1) * REGISTER(GROUP);
    size_t class_length = REGISTER(GROUP) * adaline_row_length(settings, last);
    size_t old_count = adaline_weight_count(settings);
    size_t below = old_count - adaline_output_count(settings) / REGISTER(GROUP) * class_length;
    size_t count = below + (classes + 1) * class_length;
    if (neurons > ADALINE_MAX_NEURONS || count > ADALINE_MAX_WEIGHTS)
        return adaline_fail(error, ADALINE_EINPUT,
                            "another class would pass the limit of %d neurons in a layer, or of %d "
                            "weights",
                            ADALINE_MAX_NEURONS, ADALINE_MAX_WEIGHTS);

    *grown = *learned;
    grown->setup.settings.reg[ADALINE_REG_NEURONS0 + last] = (uint16_t)neurons;
    grown->weights = memcpy(g_new0(double, count), learned->weights, old_count * sizeof(double));
    double *last_layer = grown->weights + below, *added = last_layer + classes * class_length;
    if (REGISTER(TARGETS) == ADALINE_TARGETS_BINARY)
        part_two_classes(grown, last_layer, class_length);
    /* The mean of the other classes' nets never exceeds the largest, and is not far behind it. */
    for (size_t i = 0; i < classes * class_length; i++)
        added[i % class_length] += last_layer[i] / (double)classes;
    if (learned->class_weights) {
        grown->class_weights = g_new(double, classes + 1);
        memcpy(grown->class_weights, learned->class_weights, classes * sizeof(double));
        grown->class_weights[classes] = 1;
    }
    return ADALINE_OK;
}
