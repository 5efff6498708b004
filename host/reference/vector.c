/* One sample through a vector filter: docs/vector-arithmetic.md. */
#include "host/reference/filter.h"

enum { REAL, IMAGINARY };

static void enter_parts(adaline_line lines[2], size_t parts, int16_t real, int16_t imaginary) {
    if (parts == 2) {
        line_enter(&lines[REAL], imaginary);
        line_enter(&lines[IMAGINARY], (int16_t)clamp(-real, 16));
        line_enter(&lines[IMAGINARY], imaginary);
    }
    line_enter(&lines[REAL], real);
}

/* A value enters a row's lines now, and the lines that the row learns on UPDATE_DELAY later. */
static void enter(adaline_ref *ref, size_t row, size_t parts, const int16_t *value) {
    adaline_ref_history *history = &ref->history;
    if (row == 0)
        for (size_t part = 0; part < parts; part++) {
            const adaline_line *plain = &history->lines[0][REAL];
            exchange_energy(ref, value[part], line_values(plain)[plain->length - 1 - part]);
        }
    enter_parts(history->lines[row], parts, value[REAL], value[parts - 1]);
    if (history->late.length == 0)
        return;
    int16_t late[2];
    for (size_t part = 0; part < parts; part++)
        late[part] = ring_delay(&history->late, value[part]);
    enter_parts(history->learning_lines[row], parts, late[REAL], late[parts - 1]);
}

static int16_t decide(const adaline_ref *ref, int part) {
    if (SETTING(SYMBOLS) == ADALINE_SYMBOLS_MODULUS ||
        (part == IMAGINARY && !adaline_symbols_are_complex(SETTING(SYMBOLS))))
        return 0;
    return rule_level_decision(&ref->history.rule, part, adaline_symbol_unit(SETTING(SYMBOLS)));
}

static adaline_step delayed_step(adaline_ring *late, adaline_step step) {
    int16_t packed = ring_delay(late, (int16_t)(2 * step.size + (step.position == FINE)));
    return (adaline_step){(int16_t)(packed >> 1), packed & 1 ? FINE : COARSE};
}

static void update_rows(adaline_ref *ref, size_t rows, size_t parts, const adaline_step *steps) {
    if (steps[REAL].size == 0 && steps[parts - 1].size == 0)
        return;
    adaline_ref_history *history = &ref->history;
    unsigned saturated = 0;
    for (size_t r = 0; r < rows; r++) {
        adaline_row *row = ref->layers[r].rows;
        const adaline_line *lines =
            history->late.length ? history->learning_lines[r] : history->lines[r];
        const int16_t *plain = line_values(&lines[REAL]);
        saturated |=
            parts == 1
                ? ref->kernels->update(row, plain, steps[REAL])
                : ref->kernels->update_complex(row, plain, line_values(&lines[IMAGINARY]), steps);
        ref->updates += parts * row->length;
    }
    ref->saturations += (saturated & 1) + (saturated >> 1);
}

static int16_t symbol_step(adaline_ref *ref, const int16_t *values, int16_t target, bool learn) {
    adaline_ref_history *history = &ref->history;
    rule_state *state = &history->rule;
    size_t parts = SETTING(COMPLEX) ? 2 : 1, rows = SETTING(LAYERS);
    for (size_t input = 0; input <= SETTING(EXTRA_INPUTS); input++, values += parts)
        enter(ref, 0, parts, values);
    if (rows == 2) /* the symbol of the sample before */
        enter(ref, 1, parts, state->wanted);
    rule_gain gain = filter_gain(ref);

    bool decides = SETTING(TARGETS) == ADALINE_TARGETS_DECISION;
    for (int part = 0; part < (int)parts; part++) {
        int64_t sum = 0;
        for (size_t row = 0; row < rows; row++)
            sum +=
                ref->kernels->dot(ref->layers[row].rows, line_values(&history->lines[row][part]));
        state->outputs[part] = narrow(sum, SETTING(NET_SHIFT), 16, &ref->saturations);
        int16_t given = ring_delay(&history->targets, (int16_t)(part == REAL ? target : *values));
        state->wanted[part] = (int16_t)(decides ? decide(ref, part) : given);
    }

    bool blind = decides && SETTING(SYMBOLS) == ADALINE_SYMBOLS_MODULUS;
    int32_t shortfall = blind ? rule_shortfall(state) : 0;
    int16_t errors[2];
    for (int part = 0; part < (int)parts; part++)
        errors[part] =
            (int16_t)(blind ? rule_modulus_error(state, part, shortfall) : filter_error(ref, part));
    adaline_step steps[2];
    for (size_t part = 0; part < parts; part++)
        steps[part] = delayed_step(&history->late, step_from((int16_t)(learn ? errors[part] : 0),
                                                             gain, &ref->saturations));
    update_rows(ref, rows, parts, steps);
    history->real_error = errors[REAL];
    return errors[parts - 1];
}

static int16_t filtered_x_step(adaline_ref *ref, int16_t input, int16_t target, bool learn) {
    adaline_ref_history *history = &ref->history;
    rule_state *state = &history->rule;
    adaline_line *filtered = &history->learning_lines[0][REAL];
    for (size_t row = 0; row < 2; row++)
        line_enter(&history->lines[row][REAL], input);
    enter_measured(ref, filtered, history->filtered);
    rule_gain gain = filter_gain(ref);

    state->outputs[REAL] = net_of(ref, ref->layers[0].rows, line_values(&history->lines[0][REAL]));
    history->filtered = net_of(ref, ref->layers[1].rows, line_values(&history->lines[1][REAL]));
    state->wanted[REAL] = ring_delay(&history->targets, target);
    int16_t error = filter_error(ref, REAL);
    if (learn)
        take_step(ref, ref->layers[0].rows, line_values(filtered),
                  step_from(error, gain, &ref->saturations));
    return error;
}

int16_t adaline_ref_real_error(const adaline_ref *ref) {
    if (adaline_parts(&ref->live) == 1)
        return ref->history.rule.last_error;
    return ref->history.real_error;
}

int16_t adaline_ref_vector_step(adaline_ref *ref, const int16_t *values, int16_t target, bool learn,
                                int16_t *outputs) {
    rule_state *state = &ref->history.rule;
    state->last_error = (int16_t)(ref->rule->error == ADALINE_ERROR_MEASURED
                                      ? filtered_x_step(ref, *values, target, learn)
                                      : symbol_step(ref, values, target, learn));
    if (outputs)
        outputs[REAL] = state->outputs[REAL];
    if (outputs && SETTING(COMPLEX))
        outputs[IMAGINARY] = state->outputs[IMAGINARY];
    return state->last_error;
}
