#include "host/train/shape.h"
#include "host/files/limits.h"
#include "host/train/names.h"
#include "host/train/units/shape.h"

enum {
    MAX_INPUTS = ADALINE_MAX_COLUMNS - 1,
    DEFAULT_HIDDEN = 24,     /* with 64 inputs and 10 classes, the most that an iCEBreaker holds */
    DEFAULT_CLASS_UNITS = 2, /* likewise */
};

static size_t hidden_layers(const adaline_train_options *options) {
    size_t count = 0;
    while (count < ADALINE_MAX_HIDDEN && options->hidden[count])
        count++;
    return count;
}

static const char *misuse(const adaline_job *job) {
    const adaline_train_options *options = job->options;
    bool madaline = adaline_error_of(job) == ADALINE_ERROR_MADALINE;
    bool single_layer = !madaline && !adaline_backpropagates(job);
    if (adaline_is_filter(&job->learned->setup.settings))
        return ADALINE_LINE_RULE_NAMES " are rules for `adaline filter`";
    if (job->rows->classes == 0 && adaline_learns_from_mistakes(job))
        return "the perceptron, the rival rule and MADALINE learn classes, and the target holds "
               "measurements: use `rule` adaline or backprop";
    if (job->rows->classes == 0 && options->balance)
        return "`balance` is for classes, and the target holds measurements";
    if (single_layer && hidden_layers(options) > 0)
        return "the perceptron and ADALINE cannot teach hidden layers: use `rule` backprop or "
               "madaline with `hidden`, or a fixed layer with `association`";
    if (madaline && hidden_layers(options) > 1)
        return "MADALINE has one hidden layer, so `hidden` takes one number";
    if (!single_layer && options->association)
        return "`association` is for the perceptron, the rival rule and ADALINE";
    if (!adaline_has_margin(job) && options->threshold != ADALINE_AUTOMATIC)
        return "`threshold` is for the perceptron and the rival rule";
    return NULL;
}

/* Why the rule cannot learn through the activation, or NULL. */
static const char *obstacle(const adaline_job *job, int activation) {
    bool hard = adaline_is_hard(activation);
    if (activation == ADALINE_AUTOMATIC || job->options->association)
        return NULL;
    if (adaline_backpropagates(job))
        return hard ? "its slope is zero, so no error would reach the hidden layers; use tanh, "
                      "bipolar, sigmoid, ramp or linear"
                    : NULL;
    /* A step and a hard limiter make the same decisions. */
    if (adaline_learns_from_mistakes(job))
        return hard ? NULL
                    : "the rule corrects hard decisions; use limiter or step, or `rule` backprop";
    if (activation == ADALINE_ACTIVATION_LINEAR || (hard && job->rows->classes > 0))
        return NULL;
    return "the rule takes its error from the net, before any activation; use linear, or `rule` "
           "backprop";
}

static int set_layers(adaline_job *job, const size_t *neurons, size_t layers) {
    adaline_settings *settings = &job->learned->setup.settings;
    SETTING(INPUTS) = (uint16_t)job->rows->width;
    SETTING(LAYERS) = (uint16_t)layers;
    for (size_t l = 0; l < layers; l++) {
        if (neurons[l] > ADALINE_MAX_NEURONS)
            return adaline_fail(job->error, ADALINE_EINPUT,
                                "layer %zu would have %zu neurons, and the limit is %d", l + 1,
                                neurons[l], ADALINE_MAX_NEURONS);
        settings->reg[ADALINE_REG_NEURONS0 + l] = (uint16_t)neurons[l];
    }
    if (adaline_weight_count(settings) > ADALINE_MAX_WEIGHTS)
        return adaline_fail(job->error, ADALINE_EINPUT,
                            "the model would have %zu weights, and the limit is %d",
                            adaline_weight_count(settings), ADALINE_MAX_WEIGHTS);
    return ADALINE_OK;
}

static int choose_layers(adaline_job *job) {
    const adaline_train_options *options = job->options;
    size_t neurons[ADALINE_MAX_HIDDEN + 1], layers = 0, group = 1;
    int activation = options->activation;
    if (adaline_backpropagates(job)) {
        neurons[layers++] = options->hidden[0] ? options->hidden[0] : DEFAULT_HIDDEN;
        for (; layers < hidden_layers(options); layers++)
            neurons[layers] = options->hidden[layers];
        activation = activation == ADALINE_AUTOMATIC ? ADALINE_ACTIVATION_TANH : activation;
        if (job->rows->classes > 0 && !adaline_rule_numbered(SETTING(RULE))->linear)
            SETTING(OUTPUT_ACTIVATION) = (uint16_t)activation;
    } else if (adaline_error_of(job) == ADALINE_ERROR_MADALINE) {
        group = options->hidden[0] ? options->hidden[0] : DEFAULT_CLASS_UNITS;
    } else if (options->association) {
        neurons[layers++] = options->association;
        activation = activation == ADALINE_AUTOMATIC ? ADALINE_ACTIVATION_LIMITER : activation;
    }
    if (layers > 0)
        SETTING(HIDDEN_ACTIVATION) = (uint16_t)activation;
    SETTING(GROUP) = (uint16_t)group;
    size_t groups = job->rows->classes > 2 ? job->rows->classes : adaline_target_count(job->rows);
    neurons[layers++] = group > ADALINE_MAX_NEURONS ? group : group * groups;
    return set_layers(job, neurons, layers);
}

/* A rate, an activation or starting weights mean something only for one rule, which is ADALINE
 * unless another is named. */
static int named_rule(const adaline_train_options *options, size_t classes) {
    if (options->rule != ADALINE_AUTOMATIC)
        return options->rule;
    if (hidden_layers(options) > 0)
        return ADALINE_RULE_BACKPROP;
    bool adaline = !classes || options->method.plain_rules || options->init ||
                   options->rate != ADALINE_AUTOMATIC || options->activation != ADALINE_AUTOMATIC;
    return adaline ? ADALINE_RULE_ADALINE : ADALINE_RULE_RIVAL;
}

int adaline_usual_rule(const adaline_train_options *options, size_t classes) {
    int rule = named_rule(options, classes);
    bool network = hidden_layers(options) > 0;
    /* Two classes share a neuron, whose rival is its own negative. */
    if (rule == ADALINE_RULE_RIVAL && classes == 2)
        rule = network ? ADALINE_RULE_BACKPROP : ADALINE_RULE_PERCEPTRON;
    if (rule == ADALINE_RULE_RIVAL && network)
        return ADALINE_RULE_RIVAL_BACKPROP;
    /* Values have a linear output, whose slope is 1 anyway. */
    if (rule == ADALINE_RULE_BACKPROP && classes && options->method.plain_rules)
        return ADALINE_RULE_SLOPED_BACKPROP;
    return rule;
}

int adaline_plan_shape(adaline_job *job) {
    const adaline_train_options *options = job->options;
    size_t classes = job->rows->classes;
    if (job->rows->width == 0 || job->rows->width > MAX_INPUTS)
        return adaline_fail(job->error, ADALINE_EINPUT,
                            "the rows have %zu inputs, and a model takes 1 to %d", job->rows->width,
                            MAX_INPUTS);
    if (adaline_asks_unsupervised(options))
        return adaline_plan_unit_shape(job);
    job->learned->setup.settings = adaline_settings_default();
    SETTING(RULE) = (uint16_t)job->learned->choice.rule;

    const char *reason = misuse(job);
    if (reason)
        return adaline_fail(job->error, ADALINE_EUSAGE, "%s", reason);
    if ((reason = obstacle(job, options->activation)))
        return adaline_fail(
            job->error, ADALINE_EUSAGE, "%s cannot learn through the %s activation: %s",
            adaline_rule_name(SETTING(RULE)), adaline_activation_name(options->activation), reason);
    if (classes == 1)
        return adaline_fail(job->error, ADALINE_EINPUT,
                            "every row has the same class, and learning needs two or more");

    SETTING(TARGETS) = classes > 2               ? ADALINE_TARGETS_CLASS
                       : classes                 ? ADALINE_TARGETS_BINARY
                       : job->rows->more_targets ? ADALINE_TARGETS_VALUES
                                                 : ADALINE_TARGETS_VALUE;
    SETTING(FIRST_CLASS) = classes == 2;
    return choose_layers(job);
}

int adaline_check_shape(const adaline_train_options *options, size_t width, size_t classes,
                        adaline_error *error) {
    adaline_dataset no_rows = {.width = width, .classes = classes};
    adaline_learned learned = {.choice.rule = adaline_usual_rule(options, classes)};
    return adaline_plan_shape(
        &(adaline_job){.rows = &no_rows, .options = options, .learned = &learned, .error = error});
}
