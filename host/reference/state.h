/* What the reference core remembers. */
#ifndef ADALINE_REFERENCE_STATE_H
#define ADALINE_REFERENCE_STATE_H

#include "host/reference/activation.h"
#include "host/reference/governor/variables.h"
#include "host/reference/line.h"
#include "host/reference/rule/state.h"
#include "model/vector.h"

#define SETTING(name) (ref->live.reg[ADALINE_REG_##name])

enum { MAX_LAYERS = 4 };

typedef struct {
    size_t neurons, length; /* weights in a row, without padding */
    adaline_row *rows;
    int16_t *inputs; /* padded */
    int16_t *nets, *outputs, *slopes, *errors;
    int32_t *backward; /* one sum for each input */
} adaline_ref_layer;

typedef struct {
    void *memory;                      /* all that the lines and rings point to */
    adaline_line lines[2][2];          /* for each row, the plain line and the turned one */
    adaline_line learning_lines[2][2]; /* the same, late or filtered */
    adaline_ring targets, late;
    rule_state rule;
    int16_t filtered;   /* what enters the filtered line next */
    int16_t real_error; /* the rule's last error is the imaginary part of a complex one */
} adaline_ref_history;

struct adaline_ref {
    adaline_settings written, live; /* they differ in what waits for RESTART */
    adaline_ref_layer layers[MAX_LAYERS];
    void *memory; /* all that the layers point to */
    adaline_ref_history history;
    governor_variables governor;
    const adaline_rule_traits *rule;
    uint32_t decay_count; /* learning samples since the last decay */
    uint64_t saturations, updates;
    const adaline_kernels *kernels;
    adaline_tanh_table tanh;
};

static inline int16_t net_of(adaline_ref *ref, const adaline_row *row, const int16_t *inputs) {
    return narrow(ref->kernels->dot(row, inputs), SETTING(NET_SHIFT), 16, &ref->saturations);
}

static inline int16_t error_of(adaline_ref *ref, int target, int16_t output) {
    return narrow(target - output, 0, 16, &ref->saturations);
}

/* Returns whether any weight saturated. */
static inline bool take_step(adaline_ref *ref, adaline_row *row, const int16_t *inputs,
                             adaline_step step) {
    if (step.size == 0)
        return false;
    bool saturated = ref->kernels->update(row, inputs, step);
    ref->saturations += saturated;
    ref->updates += row->length;
    return saturated;
}

int16_t adaline_ref_network_step(adaline_ref *ref, const int16_t *inputs, int16_t target,
                                 bool learn, int16_t *outputs);
int16_t adaline_ref_filter_step(adaline_ref *ref, int16_t input, int16_t target, bool learn,
                                int16_t *output);
int16_t adaline_ref_vector_step(adaline_ref *ref, const int16_t *values, int16_t target, bool learn,
                                int16_t *outputs);

#endif
