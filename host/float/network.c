/* One sample through the layers, in double precision. */
#include "host/float/operations.h"
#include "model/rules.h"

#include <math.h>
#include <string.h>

static double activate(int activation, double net) {
    switch (activation) {
    case ADALINE_ACTIVATION_RAMP:
        return fmax(-1, fmin(net, 1));
    case ADALINE_ACTIVATION_STEP:
        return net >= 0;
    case ADALINE_ACTIVATION_LIMITER:
        return net >= 0 ? 1 : -1;
    case ADALINE_ACTIVATION_TANH:
        return tanh(net);
    case ADALINE_ACTIVATION_BIPOLAR:
        return tanh(net / 2);
    case ADALINE_ACTIVATION_SIGMOID:
        return 1 / (1 + exp(-net));
    default:
        return net;
    }
}

static double slope(int activation, double net, double output) {
    switch (activation) {
    case ADALINE_ACTIVATION_LINEAR:
        return 1;
    case ADALINE_ACTIVATION_RAMP:
        return net >= -1 && net < 1;
    case ADALINE_ACTIVATION_TANH:
        return 1 - output * output;
    case ADALINE_ACTIVATION_BIPOLAR:
        return (1 - output * output) / 2;
    case ADALINE_ACTIVATION_SIGMOID:
        return output * (1 - output);
    default:
        return 0;
    }
}

static void forward(adaline_float_layer *layer, int activation) {
    for (size_t n = 0; n < layer->neurons; n++) {
        layer->nets[n] = dot(layer->weights + n * layer->length, layer->inputs, layer->length);
        layer->outputs[n] = activate(activation, layer->nets[n]);
    }
}

static size_t strongest(const double *nets, size_t count) {
    size_t best = 0;
    double most = nets[0];
    for (size_t n = 1; n < count; n++)
        if (nets[n] > most) {
            most = nets[n];
            best = n;
        }
    return best;
}

static double unit_of(const adaline_float *core) {
    return ldexp(SETTING(UNIT), -core->setup.format.net);
}

static double target_of(const adaline_float *core, bool own_class, const double *values, size_t n,
                        double net, double unit) {
    switch (SETTING(TARGETS)) {
    case ADALINE_TARGETS_VALUE:
        return values[0];
    case ADALINE_TARGETS_VALUES:
        return values[n];
    case ADALINE_TARGETS_DECISION:
        return net >= 0 ? unit : -unit;
    default:
        if (own_class)
            return unit;
        return SETTING(OUTPUT_ACTIVATION) == ADALINE_ACTIVATION_SIGMOID ? 0 : -unit;
    }
}

static double own_error(const adaline_float *core, const adaline_float_layer *last, size_t n,
                        bool own_class, double target) {
    size_t group = SETTING(GROUP);
    double net = last->nets[n], output = last->outputs[n];
    switch (adaline_rule_of(&core->setup.settings)->error) {
    case ADALINE_ERROR_MARGIN:
        return (own_class ? net : -net) <= core->setup.threshold ? target : 0;
    case ADALINE_ERROR_MADALINE:
        if (own_class == (net >= 0) ||
            (own_class && strongest(last->nets + n - n % group, group) != n % group))
            return 0;
        return target - output;
    case ADALINE_ERROR_SLOPED:
        return (target - output) * slope(SETTING(OUTPUT_ACTIVATION), net, output);
    default:
        return target - output;
    }
}

static void own_errors(const adaline_float *core, adaline_float_layer *last, int class,
                       const double *values) {
    const double unit = unit_of(core);
    const long group = SETTING(GROUP), first_own = (class - SETTING(FIRST_CLASS)) * group;
    for (size_t n = 0; n < last->neurons; n++) {
        bool own_class = (long)n >= first_own && (long)n < first_own + group;
        double target = target_of(core, own_class, values, n, last->nets[n], unit);
        last->errors[n] = own_error(core, last, n, own_class, target);
    }
}

static void rival_errors(const adaline_float *core, adaline_float_layer *last, int class) {
    size_t own = (size_t)(class - SETTING(FIRST_CLASS)), rival = own == 0;
    memset(last->errors, 0, last->neurons * sizeof *last->errors);
    if (own >= last->neurons || last->neurons == 1)
        return;
    for (size_t n = 0; n < last->neurons; n++)
        if (n != own && last->nets[n] > last->nets[rival])
            rival = n;
    if (last->nets[own] - last->nets[rival] <= core->setup.threshold) {
        last->errors[own] = unit_of(core);
        last->errors[rival] = -unit_of(core);
    }
}

static void pass_errors_down(const adaline_float_layer *above, adaline_float_layer *below,
                             int activation) {
    memset(below->errors, 0, below->neurons * sizeof *below->errors);
    for (size_t k = 0; k < above->neurons; k++)
        add_scaled(below->errors, above->errors[k], above->weights + k * above->length,
                   below->neurons);
    for (size_t j = 0; j < below->neurons; j++)
        below->errors[j] *= slope(activation, below->nets[j], below->outputs[j]);
}

static void update(adaline_float *core, adaline_float_layer *layer, double rate) {
    for (size_t n = 0; n < layer->neurons; n++) {
        add_scaled(layer->weights + n * layer->length, rate * layer->errors[n], layer->inputs,
                   layer->length);
        core->updates += layer->errors[n] != 0 ? layer->length : 0;
    }
}

static void learn_from(adaline_float *core, uint16_t label, const double *values) {
    const adaline_settings *settings = &core->setup.settings;
    adaline_float_layer *layer = core->layers + SETTING(LAYERS) - 1;
    int class = label & ((1 << ADALINE_CLASS_BITS) - 1);
    double rate = ldexp(core->setup.rate, SETTING(BALANCE) ? -(label >> ADALINE_CLASS_BITS) : 0);
    if (adaline_rule_of(settings)->error == ADALINE_ERROR_RIVAL)
        rival_errors(core, layer, class);
    else
        own_errors(core, layer, class, values);
    for (; layer > core->layers + adaline_first_learning_layer(settings); layer--) {
        pass_errors_down(layer, layer - 1, SETTING(HIDDEN_ACTIVATION));
        update(core, layer, rate);
    }
    update(core, layer, rate);
    adaline_float_decay(core);
}

int adaline_float_network_step(adaline_float *core, uint16_t label, const double *values,
                               bool learn) {
    adaline_float_layer *layer = core->layers, *last = layer + SETTING(LAYERS) - 1;
    for (; layer < last; layer++) {
        forward(layer, SETTING(HIDDEN_ACTIVATION));
        memcpy(layer[1].inputs, layer->outputs, layer->neurons * sizeof *layer->outputs);
    }
    forward(last, SETTING(OUTPUT_ACTIVATION));

    if (learn)
        learn_from(core, label, values);
    size_t best = strongest(last->nets, last->neurons);
    if (SETTING(TARGETS) == ADALINE_TARGETS_BINARY && last->nets[best] < 0)
        return 0;
    return SETTING(FIRST_CLASS) + (int)(best / SETTING(GROUP));
}
