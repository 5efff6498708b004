#include "host/train/online.h"
#include "host/files/limits.h"
#include "host/train/plan.h"
#include "host/train/traits.h"
#include "host/train/units/schedule.h"
#include "host/train/units/shape.h"

#include <math.h>
#include <string.h>

#define REGISTER(name) (learned->setup.settings.reg[ADALINE_REG_##name])

enum {
    UNSTABLE_MULTIPLE = 8, /* of the plain rate, which is 1/4 over a row's mean energy */
    /* A margin rule's weights are this many steps long, and forget over this many rows. */
    STEPS_IN_WEIGHTS = 16,
    REMEMBERED_ROWS = 16384,
};

static const adaline_rule_traits *rule_of(const adaline_learned *learned) {
    return adaline_rule_of(&learned->setup.settings);
}

/* Such a rule's steps are all of one size, and its weights may be of any. */
static bool has_no_scale(const adaline_learned *learned) {
    return adaline_rule_has_margin(rule_of(learned)) &&
           !adaline_rule_has_pass(rule_of(learned), ADALINE_PASS_BACK);
}

/* The root mean square of the lengths of the last layer's rows. */
static double weight_length(const adaline_learned *learned) {
    const adaline_settings *settings = &learned->setup.settings;
    size_t neurons = adaline_output_count(settings);
    size_t count = neurons * adaline_row_length(settings, REGISTER(LAYERS) - 1U);
    const double *weights = learned->weights + adaline_weight_count(settings) - count;
    double squares = 0;
    for (size_t i = 0; i < count; i++)
        squares += weights[i] * weights[i];
    return sqrt(squares / (double)neurons);
}

/* A margin rule's plain rate is 1 over a row's mean energy. So its root is 1 over a row's length,
 * and a step at `multiple` times that rate moves its row's net by `multiple`. */
static void follow_with_margin(adaline_setup *setup, const adaline_learned *learned) {
    const double plain = learned->plain_rate;
    double multiple = fmax(weight_length(learned) / sqrt(plain) / STEPS_IN_WEIGHTS, 0.25);
    double widest_step = ldexp(0.99, setup->format.input - setup->format.weight - 1);
    double widest_margin = ldexp(INT16_MAX / 4.0, -setup->format.net);
    multiple = fmin(multiple, fmin(widest_step / plain, widest_margin));
    setup->rate = multiple * plain;
    adaline_setup_threshold(setup, fmax(setup->threshold, multiple));
}

/* Scaling puts an input's largest value at 1, where the bias input always is. So most of a step
 * would go to the bias, and shake the boundary rather than turn it. */
bool adaline_inputs_are_too_small(const adaline_learned *learned) {
    double mean_square = (1 / learned->plain_rate - 1) / REGISTER(INPUTS);
    return !learned->online && !learned->method.unscaled && has_no_scale(learned) &&
           REGISTER(LAYERS) == 1 && mean_square > 0 && mean_square <= 0.5;
}

void adaline_magnify_inputs(adaline_learned *learned, double factor) {
    size_t length = adaline_row_length(&learned->setup.settings, 0);
    for (size_t i = 0, count = adaline_weight_count(&learned->setup.settings); i < count; i++)
        learned->weights[i] /= (i + 1) % length ? factor : 1;
    learned->plain_rate = 1 / (1 + (1 / learned->plain_rate - 1) * factor * factor);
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
    const bool chooses = !learned->online && !learned->method.constant_rate;
    *setup = learned->setup;
    if (rate != ADALINE_AUTOMATIC)
        setup->rate = rate;
    else if (chooses && has_no_scale(learned))
        follow_with_margin(setup, learned);
    else if (chooses)
        setup->rate = learned->plain_rate / 2;
    if (decay != ADALINE_AUTOMATIC)
        setup->decay = decay;
    else if (chooses && has_no_scale(learned))
        setup->decay = 1 / (setup->rate * REMEMBERED_ROWS);

    const double held = adaline_setup_rate(setup, setup->rate);
    if (rate > UNSTABLE_MULTIPLE * learned->plain_rate && !has_no_scale(learned))
        return adaline_fail_rate(error, rate, learned->plain_rate / 2);
    if (!(held > 0 && fabs(held - setup->rate) <= setup->rate / 16))
        return adaline_fail(error, ADALINE_EINPUT,
                            "this model's number formats cannot hold a `rate` of %g", setup->rate);
    adaline_setup_decay(setup, learned->method.plain_rules);
    return adaline_check_decay(setup, error);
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
