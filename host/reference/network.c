/* One sample through the layers: docs/arithmetic.md, "Layers". */
#include "host/reference/state.h"

#include <string.h>

static void forward(adaline_ref *ref, adaline_ref_layer *layer, const int16_t *inputs,
                    int activation) {
    memcpy(layer->inputs, inputs, (layer->length - 1) * sizeof *inputs);
    for (size_t n = 0; n < layer->neurons; n++)
        layer->nets[n] = net_of(ref, &layer->rows[n], layer->inputs);
    for (size_t n = 0; n < layer->neurons; n++) {
        adaline_response response = adaline_activate(&ref->tanh, activation, layer->nets[n]);
        layer->outputs[n] = response.output;
        layer->slopes[n] = response.slope;
    }
}

/* The first with the largest net, of those from `first` up to `end`. */
static size_t strongest(const adaline_ref_layer *layer, size_t first, size_t end) {
    size_t best = first;
    for (size_t n = first + 1; n < end && n < layer->neurons; n++)
        if (layer->nets[n] > layer->nets[best])
            best = n;
    return best;
}

static int16_t winner(const adaline_ref *ref, const adaline_ref_layer *last) {
    size_t best = strongest(last, 0, last->neurons);
    if (SETTING(TARGETS) == ADALINE_TARGETS_BINARY && last->nets[best] < 0)
        return 0;
    return (int16_t)(SETTING(FIRST_CLASS) + best / SETTING(GROUP));
}

/* What a sample asks of the last layer. */
typedef struct {
    const int16_t *values; /* one for each neuron, or NULL */
    int16_t target;
    size_t first, end; /* the neurons of its class, which may lie past the layer */
    rule_gain gain;
} lesson;

static lesson lesson_of(const adaline_ref *ref, const int16_t *inputs, int16_t target) {
    lesson taught = {.target = target, .gain = {SETTING(RATE), SETTING(RATE_SHIFT)}};
    if (SETTING(TARGETS) == ADALINE_TARGETS_VALUES)
        taught.values = inputs + SETTING(INPUTS);
    size_t class = (uint16_t)target & 0xfffU;
    if (class >= SETTING(FIRST_CLASS)) {
        taught.first = (class - SETTING(FIRST_CLASS)) * SETTING(GROUP);
        taught.end = taught.first + SETTING(GROUP);
    }
    if (SETTING(BALANCE))
        taught.gain.shift += (uint16_t)target >> 12;
    if (taught.gain.shift > 63)
        taught.gain.shift = 63;
    return taught;
}

static bool in_class(const lesson *taught, size_t neuron) {
    return neuron >= taught->first && neuron < taught->end;
}

static int neuron_target(const adaline_ref *ref, const lesson *taught, size_t neuron, int16_t net) {
    if (taught->values)
        return taught->values[neuron];
    if (SETTING(TARGETS) == ADALINE_TARGETS_VALUE)
        return taught->target;
    if (SETTING(TARGETS) == ADALINE_TARGETS_DECISION)
        return net >= 0 ? SETTING(UNIT) : -SETTING(UNIT);
    if (in_class(taught, neuron))
        return SETTING(UNIT);
    return SETTING(OUTPUT_ACTIVATION) == ADALINE_ACTIVATION_SIGMOID ? 0 : -SETTING(UNIT);
}

/* For the rules in which a neuron's error does not depend on the others. */
static int16_t own_error(adaline_ref *ref, const adaline_ref_layer *last, const lesson *taught,
                         size_t neuron) {
    int16_t net = last->nets[neuron], output = last->outputs[neuron];
    int wanted = neuron_target(ref, taught, neuron, net);
    bool own_class = in_class(taught, neuron);
    switch (ref->rule->error) {
    case ADALINE_ERROR_MARGIN:
        return (int16_t)((own_class ? net <= SETTING(THRESHOLD) : net >= -SETTING(THRESHOLD))
                             ? wanted
                             : 0);
    case ADALINE_ERROR_MADALINE:
        return (int16_t)(own_class == (net >= 0) ? 0 : error_of(ref, wanted, output));
    case ADALINE_ERROR_SLOPED:
        return (int16_t)round_shift((int64_t)error_of(ref, wanted, output) * last->slopes[neuron],
                                    12);
    default:
        return error_of(ref, wanted, output);
    }
}

/* Returns whether any error is set. */
static bool rival_errors(const adaline_ref *ref, adaline_ref_layer *last, const lesson *taught) {
    size_t own = taught->first, rival = own == 0;
    if (!in_class(taught, own) || own >= last->neurons || last->neurons == 1)
        return false;
    for (size_t n = rival + 1; n < last->neurons; n++)
        if (n != own && last->nets[n] > last->nets[rival])
            rival = n;
    if (last->nets[own] - last->nets[rival] > SETTING(THRESHOLD))
        return false;
    memset(last->errors, 0, last->neurons * sizeof *last->errors);
    last->errors[own] = (int16_t)SETTING(UNIT);
    last->errors[rival] = (int16_t)-SETTING(UNIT);
    return true;
}

static void pass_errors_down(adaline_ref *ref, const adaline_ref_layer *above,
                             adaline_ref_layer *below) {
    for (size_t j = 0; j < below->neurons; j++)
        above->backward[j] = 16;
    for (size_t k = 0; k < above->neurons; k++)
        if (above->errors[k] != 0)
            ref->kernels->add_backward(&above->rows[k], above->errors[k], above->backward);
    for (size_t j = 0; j < below->neurons; j++) {
        int16_t sum = narrow(above->backward[j] >> 5, 0, 16, &ref->saturations);
        below->errors[j] = (int16_t)round_shift((int64_t)sum * below->slopes[j], 12);
    }
}

/* Of the neurons from `first` up to `end`, only the strongest is updated. */
static void update_layer(adaline_ref *ref, adaline_ref_layer *layer, rule_gain gain, size_t first,
                         size_t end) {
    size_t chosen = strongest(layer, first, end);
    for (size_t n = 0; n < layer->neurons; n++) {
        if (layer->errors[n] == 0)
            continue;
        adaline_step step = step_from(layer->errors[n], gain, &ref->saturations);
        if (n < first || n >= end || n == chosen)
            take_step(ref, &layer->rows[n], layer->inputs, step);
    }
}

static void learn_from(adaline_ref *ref, adaline_ref_layer *layer, const lesson *taught) {
    if (ref->rule->error != ADALINE_ERROR_RIVAL)
        for (size_t n = 0; n < layer->neurons; n++)
            layer->errors[n] = own_error(ref, layer, taught, n);
    else if (!rival_errors(ref, layer, taught))
        return;

    for (; adaline_rule_has_pass(ref->rule, ADALINE_PASS_BACK) && layer > ref->layers; layer--) {
        pass_errors_down(ref, layer, layer - 1);
        update_layer(ref, layer, taught->gain, 0, 0);
    }
    bool ranked = ref->rule->error == ADALINE_ERROR_MADALINE;
    update_layer(ref, layer, taught->gain, taught->first, ranked ? taught->end : taught->first);
}

int16_t adaline_ref_network_step(adaline_ref *ref, const int16_t *inputs, int16_t target,
                                 bool learn, int16_t *outputs) {
    const lesson taught = lesson_of(ref, inputs, target);
    adaline_ref_layer *last = &ref->layers[SETTING(LAYERS) - 1];
    for (adaline_ref_layer *layer = ref->layers; layer < last; layer++) {
        forward(ref, layer, inputs, SETTING(HIDDEN_ACTIVATION));
        inputs = layer->outputs;
    }
    forward(ref, last, inputs, SETTING(OUTPUT_ACTIVATION));
    if (outputs)
        memcpy(outputs, last->outputs, last->neurons * sizeof *outputs);
    if (learn)
        learn_from(ref, last, &taught);
    return winner(ref, last);
}
