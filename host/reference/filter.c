/* One sample through the delay line: docs/arithmetic.md, "Filters". */
#include "host/reference/filter.h"

#include "host/reference/governor.h"

static int16_t governed_step(adaline_ref *ref, int16_t input, int16_t target, bool learn,
                             int16_t *output) {
    adaline_line *line = &ref->history.lines[0][0];
    enter_measured(ref, line, adaline_governor_whiten(ref, input));
    int16_t wanted = ring_delay(&ref->history.targets, target);
    int16_t estimate = adaline_governor_step(ref, wanted, learn);
    if (output)
        *output = estimate;
    return (int16_t)clamp(wanted - estimate, 16);
}

int16_t adaline_ref_filter_step(adaline_ref *ref, int16_t input, int16_t target, bool learn,
                                int16_t *output) {
    if (ref->rule->gain == ADALINE_GAIN_GOVERNED)
        return governed_step(ref, input, target, learn, output);
    adaline_row *row = ref->layers[0].rows;
    adaline_line *line = &ref->history.lines[0][0];
    enter_measured(ref, line, input);
    rule_state *state = &ref->history.rule;
    state->wanted[0] = ring_delay(&ref->history.targets, target);
    rule_gain gain = filter_gain(ref);

    state->outputs[0] = net_of(ref, row, line_values(line));
    if (SETTING(TARGETS) == ADALINE_TARGETS_DECISION)
        state->wanted[0] = rule_sign_decision(state);
    int16_t error = state->last_error = filter_error(ref, 0);
    if (learn)
        take_step(ref, row, line_values(line), step_from(error, gain, &ref->saturations));
    if (output)
        *output = state->outputs[0];
    return error;
}

void adaline_ref_read_line(const adaline_ref *ref, int16_t *line) {
    memcpy(line, line_values(&ref->history.lines[0][0]), SETTING(INPUTS) * sizeof *line);
}
