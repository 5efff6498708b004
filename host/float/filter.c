/* One sample through the delay line, in double precision. */
#include "host/float/governor.h"
#include "host/float/operations.h"
#include "model/governor.h"

#include <math.h>
#include <string.h>

double adaline_float_filter_error(const adaline_float *core, double wanted, double output) {
    if (adaline_rule_of(&core->setup.settings)->error == ADALINE_ERROR_MEASURED)
        return wanted;
    return wanted - output;
}

/* The registers count the guard and epsilon in integer units of the error and the input. */
double adaline_float_varying_rate(adaline_float *core, double energy, size_t entered) {
    adaline_format format = core->setup.format;
    for (; entered > 0; entered--) {
        core->guard -= core->guard / 64;
        if (SETTING(GUARD) != 0)
            core->guard += ldexp(core->last_error * core->last_error,
                                 SETTING(GUARD) - 1 + 2 * (format.net - format.input));
    }
    return core->setup.rate /
           (energy + ldexp(1, SETTING(EPSILON_SHIFT) - 2 * format.input) + core->guard);
}

/* Returns the error. */
static double single_row_step(adaline_float *core, double target, bool learn) {
    adaline_float_layer *layer = core->layers;
    bool fixed = adaline_rule_of(&core->setup.settings)->gain == ADALINE_GAIN_FIXED;
    double rate =
        fixed
            ? core->setup.rate
            : adaline_float_varying_rate(core, dot(layer->inputs, layer->inputs, layer->length), 1);
    double net = layer->outputs[0] = dot(layer->weights, layer->inputs, layer->length);
    if (SETTING(TARGETS) == ADALINE_TARGETS_DECISION)
        target = ldexp(net >= 0 ? SETTING(UNIT) : -SETTING(UNIT), -core->setup.format.net);
    double error = adaline_float_filter_error(core, target, net);
    if (learn)
        add_scaled(layer->weights, rate * error, layer->inputs, layer->length);
    return error;
}

double adaline_float_filter_step(adaline_float *core, double input, double target, bool learn) {
    adaline_float_layer *layer = core->layers;
    bool governed = adaline_is_governed(&core->setup.settings);
    memmove(layer->inputs + 1, layer->inputs, (layer->length - 1) * sizeof input);
    layer->inputs[0] = governed ? adaline_float_whiten(core, input) : input;
    if (SETTING(DELAY) != 0) {
        double delayed = core->delayed_targets[core->oldest_target];
        core->delayed_targets[core->oldest_target] = target;
        core->oldest_target = (core->oldest_target + 1) % SETTING(DELAY);
        target = delayed;
    }
    if (governed)
        layer->outputs[0] = adaline_float_govern(core, target, learn);
    core->last_error = governed ? target - layer->outputs[0] : single_row_step(core, target, learn);
    if (learn) {
        core->updates += core->last_error != 0 ? layer->length : 0;
        adaline_float_decay(core);
    }
    return core->last_error;
}
