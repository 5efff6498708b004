/* The state that all rules in double precision share, and its decay. */
#include "host/float/float.h"
#include "host/float/operations.h"
#include "host/float/vector_filter.h"
#include "model/governor.h"
#include "model/vector.h"

#include <math.h>
#include <stdlib.h>

int adaline_float_configure(adaline_float *core, const adaline_setup *setup, adaline_error *error) {
    const adaline_settings *settings = &setup->settings;
    int status = adaline_settings_check(settings, error);
    if (status)
        return status;
    size_t weights = adaline_weight_count(settings);
    size_t total = weights + settings->reg[ADALINE_REG_DELAY];
    for (size_t l = 0; l < settings->reg[ADALINE_REG_LAYERS]; l++)
        total += adaline_row_length(settings, l) + 3 * adaline_layer_neurons(settings, l);
    double *memory = calloc(total, sizeof *memory);
    bool has_vector = adaline_is_vector_filter(settings);
    struct adaline_float_vector *vector = has_vector ? adaline_float_vector_create(settings) : NULL;
    if (!memory || (has_vector && !vector)) {
        free(memory);
        free(vector);
        return adaline_fail(error, ADALINE_ENOMEM, "no memory for %zu weights", weights);
    }

    adaline_float_free(core);
    *core = (adaline_float){.setup = *setup,
                            .weights = memory,
                            .vector = vector,
                            .updates = core->updates,
                            .turned_away = core->turned_away};
    double *spare = memory + weights;
    for (size_t l = 0; l < SETTING(LAYERS); l++) {
        adaline_float_layer *layer = &core->layers[l];
        layer->neurons = adaline_layer_neurons(settings, l);
        layer->length = adaline_row_length(settings, l);
        layer->weights = memory;
        layer->inputs = spare;
        layer->nets = layer->inputs + layer->length;
        layer->outputs = layer->nets + layer->neurons;
        layer->errors = layer->outputs + layer->neurons;
        memory += layer->neurons * layer->length;
        spare = layer->errors + layer->neurons;
        if (adaline_rule_of(settings)->input == ADALINE_INPUT_LAYERS)
            layer->inputs[layer->length - 1] = ldexp(SETTING(BIAS), -setup->format.input);
    }
    core->delayed_targets = spare;
    core->governor[ADALINE_GOVERNOR_EMPHASIS] = 1;
    core->governor[ADALINE_GOVERNOR_FADE] = ADALINE_FULL_FADE;
    core->governor[ADALINE_GOVERNOR_UNREST] = ADALINE_MOST_UNREST;
    core->governor[ADALINE_GOVERNOR_SHIFT] = SETTING(NET_SHIFT);
    core->governor[ADALINE_GOVERNOR_CAUTION] = 2 * SETTING(GUARD);
    return ADALINE_OK;
}

void adaline_float_free(adaline_float *core) {
    free(core->weights);
    free(core->vector);
}

void adaline_float_decay(adaline_float *core) {
    const adaline_setup *setup = &core->setup;
    bool due = core->decay_count >= SETTING(DECAY_GAP);
    core->decay_count = due ? 0 : core->decay_count + 1;
    if (!due || setup->decay == 0)
        return;
    double kept = 1 - setup->rate * setup->decay * (SETTING(DECAY_GAP) + 1);
    double *end = core->weights + (adaline_is_filter(&setup->settings)
                                       ? core->layers[0].neurons * core->layers[0].length
                                       : adaline_weight_count(&setup->settings));
    for (double *weight = core->layers[adaline_first_learning_layer(&setup->settings)].weights;
         weight < end; weight++)
        *weight *= kept;
}
