/* The reference core's registers, memory and ports. */
#include "host/reference/governor.h"
#include "host/reference/map.h"

#include <stdlib.h>
#include <string.h>

enum { CACHE_LINE = 64 };

/* Hands out aligned pieces of one allocation. With no base it only adds up their sizes. */
typedef struct {
    char *base;
    size_t used;
} arena;

static void *take(arena *memory, size_t count, size_t size) {
    void *piece = memory->base ? memory->base + memory->used : NULL;
    memory->used += (count * size + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
    return piece;
}

static size_t input_capacity(const adaline_settings *settings, size_t layer) {
    return adaline_row_length(settings, layer) + ADALINE_BLOCK;
}

static void lay_out(adaline_ref_layer *layers, const adaline_settings *settings, arena *memory) {
    for (size_t l = 0; l < settings->reg[ADALINE_REG_LAYERS]; l++) {
        adaline_ref_layer *layer = &layers[l];
        size_t neurons = layer->neurons = adaline_layer_neurons(settings, l);
        layer->length = adaline_row_length(settings, l);
        size_t blocks = (layer->length + ADALINE_BLOCK - 1) / ADALINE_BLOCK;
        size_t rows = neurons + adaline_is_unsupervised(settings); /* ART's work row is the last */
        layer->rows = take(memory, rows, sizeof *layer->rows);
        layer->nets = take(memory, neurons, sizeof(int16_t));
        layer->outputs = take(memory, neurons, sizeof(int16_t));
        layer->slopes = take(memory, neurons, sizeof(int16_t));
        layer->errors = take(memory, neurons, sizeof(int16_t));
        layer->backward = take(memory, blocks * ADALINE_BLOCK, sizeof(int32_t));
        layer->inputs = take(memory, input_capacity(settings, l), sizeof(int16_t));
        for (size_t n = 0; n < rows; n++) {
            adaline_row row = {.length = layer->length, .blocks = blocks};
            row.top = take(memory, blocks * ADALINE_BLOCK, sizeof(int16_t));
            row.low = take(memory, blocks * ADALINE_BLOCK, sizeof(int16_t));
            if (layer->rows)
                layer->rows[n] = row;
        }
    }
}

static bool allocate_layers(adaline_ref *ref, const adaline_settings *settings) {
    adaline_ref_layer measured[MAX_LAYERS];
    arena memory = {0};
    lay_out(measured, settings, &memory);
    memory.base = aligned_alloc(CACHE_LINE, memory.used);
    if (!memory.base)
        return false;
    memset(memory.base, 0, memory.used);
    free(ref->memory);
    ref->memory = memory.base;
    memory.used = 0;
    lay_out(ref->layers, settings, &memory);
    return true;
}

static adaline_line take_line(arena *memory, size_t length) {
    return (adaline_line){take(memory, line_capacity(length), sizeof(int16_t)), length, 0};
}

static adaline_ring take_ring(arena *memory, size_t length) {
    return (adaline_ring){take(memory, length + 1, sizeof(int16_t)), length, 0};
}

static adaline_ref_history lay_out_history(const adaline_settings *settings, arena *memory) {
    adaline_ref_history history = {.memory = memory->base};
    size_t rows = adaline_is_filter(settings) ? settings->reg[ADALINE_REG_LAYERS] : 0;
    for (size_t row = 0; row < rows; row++)
        for (size_t part = 0; part < adaline_parts(settings); part++) {
            size_t length = adaline_row_length(settings, row);
            history.lines[row][part] = take_line(memory, length);
            history.learning_lines[row][part] = take_line(memory, length);
        }
    history.targets = take_ring(memory, settings->reg[ADALINE_REG_DELAY] * adaline_parts(settings));
    history.late =
        take_ring(memory, settings->reg[ADALINE_REG_UPDATE_DELAY] * adaline_kept_values(settings));
    return history;
}

static bool same_shape(const adaline_settings *a, const adaline_settings *b) {
    bool same = a->reg[ADALINE_REG_LAYERS] == b->reg[ADALINE_REG_LAYERS] &&
                adaline_is_filter(a) == adaline_is_filter(b) &&
                adaline_is_unsupervised(a) == adaline_is_unsupervised(b);
    for (size_t l = 0; same && l < a->reg[ADALINE_REG_LAYERS]; l++)
        same = adaline_layer_neurons(a, l) == adaline_layer_neurons(b, l) &&
               adaline_row_length(a, l) == adaline_row_length(b, l);
    return same;
}

/* Takes every `stride`th value, so 0 repeats one. Only the low 24 bits count, as on the bus. */
static void store_weights(adaline_ref *ref, const int32_t *weights, size_t stride) {
    for (adaline_ref_layer *layer = ref->layers; layer < ref->layers + SETTING(LAYERS); layer++)
        for (adaline_row *row = layer->rows; row < layer->rows + layer->neurons; row++) {
            for (size_t i = 0; i < layer->length; i++, weights += stride) {
                row->top[i] = (int16_t)(*weights >> 8);
                row->low[i] = (int16_t)(*weights & 255);
            }
            row->headroom = 0;
        }
}

static int restart(adaline_ref *ref, adaline_error *error) {
    const adaline_settings *settings = &ref->written;
    int status = adaline_settings_check(settings, error);
    if (status)
        return status;
    bool reshaped = !ref->memory || !same_shape(settings, &ref->live);
    arena history = {0};
    lay_out_history(settings, &history);
    history = (arena){.base = calloc(history.used, 1)};
    if (!history.base || (reshaped && !allocate_layers(ref, settings))) {
        free(history.base);
        return adaline_fail(error, ADALINE_ENOMEM, "no memory for %zu weights",
                            adaline_weight_count(settings));
    }
    ref->live = *settings;
    ref->rule = adaline_rule_of(settings);
    ref->decay_count = 0;
    if (reshaped)
        store_weights(ref, &(int32_t){ADALINE_WEIGHT_ZERO}, 0);
    free(ref->history.memory);
    ref->history = lay_out_history(settings, &history);
    ref->history.rule.settings = ref->live.reg;
    ref->history.rule.entering = (int)adaline_entering_values(settings);
    adaline_governor_restart(ref);
    for (size_t l = 0; l < SETTING(LAYERS); l++) {
        adaline_ref_layer *layer = &ref->layers[l];
        memset(layer->inputs, 0, input_capacity(settings, l) * sizeof *layer->inputs);
        if (ref->rule->input == ADALINE_INPUT_LAYERS)
            layer->inputs[layer->length - 1] = (int16_t)SETTING(BIAS);
    }
    return ADALINE_OK;
}

adaline_ref *adaline_ref_create(void) {
    adaline_ref *ref = calloc(1, sizeof *ref);
    if (!ref)
        return NULL;
    ref->written = adaline_settings_default();
    ref->kernels = adaline_kernels_available(0);
    adaline_tanh_table_fill(&ref->tanh);
    if (restart(ref, NULL) == ADALINE_OK)
        return ref;
    adaline_ref_destroy(ref);
    return NULL;
}

void adaline_ref_destroy(adaline_ref *ref) {
    if (!ref)
        return;
    free(ref->history.memory);
    free(ref->memory);
    free(ref);
}

void adaline_ref_use_kernels(adaline_ref *ref, const adaline_kernels *kernels) {
    ref->kernels = kernels;
}

static bool waits_for_restart(const adaline_ref *ref, enum adaline_register address,
                              uint32_t value) {
    /* Columns that do not divide this map's units can only be meant for the next one. */
    if (address == ADALINE_REG_GROUP)
        return adaline_is_unsupervised(&ref->live) && SETTING(NEURONS0) % value != 0;
    /* VALUES targets lengthen the sample, so coming to them or leaving them changes its shape. */
    if (address == ADALINE_REG_TARGETS)
        return value == ADALINE_TARGETS_VALUES || SETTING(TARGETS) == ADALINE_TARGETS_VALUES;
    return address == ADALINE_REG_RULE || address == ADALINE_REG_BIAS ||
           address == ADALINE_REG_DELAY || address == ADALINE_REG_UPDATE_DELAY ||
           (address >= ADALINE_REG_EXTRA_INPUTS && address <= ADALINE_REG_SECOND_INPUTS) ||
           (address >= ADALINE_REG_LAYERS && address <= ADALINE_REG_NEURONS3);
}

int adaline_ref_write(adaline_ref *ref, enum adaline_register address, uint32_t value,
                      adaline_error *error) {
    if (address == ADALINE_REG_RESTART || address == ADALINE_REG_WEIGHT_FILL) {
        int status = restart(ref, error);
        if (status == ADALINE_OK && address == ADALINE_REG_WEIGHT_FILL)
            store_weights(ref, &(int32_t){(int32_t)value}, 0);
        return status;
    }
    if (address == ADALINE_REG_DECAY_COUNT &&
        adaline_setting_allows(ADALINE_REG_DECAY_GAP, value)) {
        ref->decay_count = value;
        return ADALINE_OK;
    }
    if (!adaline_setting_allows(address, value))
        return adaline_fail(error, ADALINE_EINPUT, "register %d cannot be set to %u", address,
                            value);
    ref->written.reg[address] = (uint16_t)value;
    if (!waits_for_restart(ref, address, value))
        ref->live.reg[address] = (uint16_t)value;
    return ADALINE_OK;
}

int adaline_ref_configure(adaline_ref *ref, const adaline_settings *settings,
                          adaline_error *error) {
    adaline_settings before = ref->written;
    ref->written = *settings;
    int status = restart(ref, error);
    if (status)
        ref->written = before;
    return status;
}

const adaline_settings *adaline_ref_settings(const adaline_ref *ref) {
    return &ref->live;
}

static void decay_if_due(adaline_ref *ref) {
    bool due = ref->decay_count >= SETTING(DECAY_GAP);
    ref->decay_count = due ? 0 : ref->decay_count + 1;
    if (!due || SETTING(DECAY) == 0)
        return;
    size_t layers = adaline_is_filter(&ref->live) ? 1 : SETTING(LAYERS); /* the first row alone */
    for (size_t l = adaline_first_learning_layer(&ref->live); l < layers; l++)
        for (size_t n = 0; n < ref->layers[l].neurons; n++)
            ref->kernels->decay(&ref->layers[l].rows[n], (int16_t)SETTING(DECAY));
}

int16_t adaline_ref_step(adaline_ref *ref, const int16_t *inputs, int16_t target, bool learn,
                         int16_t *outputs) {
    if (ref->rule->input == ADALINE_INPUT_UNITS)
        return (int16_t)(adaline_is_art(&ref->live)
                             ? adaline_ref_art_step(ref, inputs, learn, outputs)
                             : adaline_ref_map_step(ref, inputs, learn, outputs));
    int16_t verdict =
        (int16_t)(ref->rule->input == ADALINE_INPUT_LINE
                      ? adaline_ref_filter_step(ref, inputs[0], target, learn, outputs)
                  : ref->rule->input == ADALINE_INPUT_LINES
                      ? adaline_ref_vector_step(ref, inputs, target, learn, outputs)
                      : adaline_ref_network_step(ref, inputs, target, learn, outputs));
    if (learn)
        decay_if_due(ref);
    return verdict;
}

void adaline_ref_run(adaline_ref *ref, const adaline_samples *samples, const adaline_pass *pass,
                     const adaline_results *results) {
    if (samples->count == 0)
        return;
    size_t width = adaline_sample_width(&ref->live), outputs = adaline_output_count(&ref->live);
    size_t at = pass->first % samples->count, stride = pass->stride % samples->count;
    adaline_results to = results ? *results : (adaline_results){0};
    for (size_t k = 0; k < pass->count; k++) {
        size_t next = at + stride < samples->count ? at + stride : at + stride - samples->count;
        /* A shuffled order defeats the CPU's own prefetching. */
        for (size_t i = 0; i < width; i += CACHE_LINE / sizeof(int16_t))
            __builtin_prefetch(samples->inputs + next * width + i);
        /* A row seldom starts a cache line, so its end is in one more. */
        __builtin_prefetch(samples->inputs + next * width + width - 1);
        if (samples->targets)
            __builtin_prefetch(samples->targets + next);
        int16_t verdict =
            adaline_ref_step(ref, samples->inputs + at * width,
                             (int16_t)(samples->targets ? samples->targets[at] : 0), pass->learn,
                             to.outputs ? to.outputs + k * outputs : NULL);
        if (to.verdicts)
            to.verdicts[k] = verdict;
        at = next;
    }
}

void adaline_ref_write_weights(adaline_ref *ref, const int32_t *weights) {
    store_weights(ref, weights, 1);
}

void adaline_ref_read_weights(const adaline_ref *ref, int32_t *weights) {
    for (size_t l = 0; l < SETTING(LAYERS); l++) {
        const adaline_ref_layer *layer = &ref->layers[l];
        for (const adaline_row *row = layer->rows; row < layer->rows + layer->neurons; row++)
            for (size_t i = 0; i < layer->length; i++)
                *weights++ = row->top[i] * 256 + row->low[i];
    }
}

uint64_t adaline_ref_saturations(const adaline_ref *ref) {
    return ref->saturations;
}

uint64_t adaline_ref_updates(const adaline_ref *ref) {
    return ref->updates;
}
