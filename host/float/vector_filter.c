#include "host/float/vector_filter.h"

#include "host/float/operations.h"
#include "model/vector.h"

#include <complex.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Past values, the newest first. A row's are longer than its taps by what a late update needs. */
typedef struct {
    double complex *values;
    size_t length;
} past;

enum { FIRST_ROW, SECOND_ROW, FILTERED, TARGETS, STEPS, PASTS };

struct adaline_float_vector {
    past pasts[PASTS];
    double complex symbol, memory[];
};

static size_t taps_of(const adaline_settings *settings, size_t row) {
    return row < settings->reg[ADALINE_REG_LAYERS]
               ? adaline_row_length(settings, row) / adaline_parts(settings)
               : 0;
}

/* How far a row's line moves while a step waits. */
static size_t lateness(const adaline_settings *settings, size_t row) {
    size_t entering = row == FIRST_ROW ? 1U + settings->reg[ADALINE_REG_EXTRA_INPUTS] : 1;
    return entering * settings->reg[ADALINE_REG_UPDATE_DELAY];
}

struct adaline_float_vector *adaline_float_vector_create(const adaline_settings *settings) {
    const size_t lengths[PASTS] = {
        [FIRST_ROW] = taps_of(settings, FIRST_ROW) + lateness(settings, FIRST_ROW),
        [SECOND_ROW] = taps_of(settings, SECOND_ROW) + lateness(settings, SECOND_ROW) + 1,
        [FILTERED] = taps_of(settings, FIRST_ROW),
        [TARGETS] = settings->reg[ADALINE_REG_DELAY] + 1U,
        [STEPS] = settings->reg[ADALINE_REG_UPDATE_DELAY] + 1U};
    size_t total = 0;
    for (size_t i = 0; i < PASTS; i++)
        total += lengths[i];
    struct adaline_float_vector *state = calloc(1, sizeof *state + total * sizeof *state->memory);
    for (size_t i = 0, used = 0; state && i < PASTS; used += lengths[i++])
        state->pasts[i] = (past){state->memory + used, lengths[i]};
    return state;
}

/* Returns the oldest value that is still there. */
static double complex enter(past *line, double complex value) {
    memmove(line->values + 1, line->values, (line->length - 1) * sizeof value);
    line->values[0] = value;
    return line->values[line->length - 1];
}

static double complex joined(const double *parts, size_t count) {
    return parts[0] + (count == 2 ? parts[1] : 0) * I;
}

static double power(double complex value) {
    return creal(value) * creal(value) + cimag(value) * cimag(value);
}

static double complex net(const adaline_float *core, size_t row) {
    size_t parts = adaline_parts(&core->setup.settings);
    double complex sum = 0;
    for (size_t i = 0, taps = taps_of(&core->setup.settings, row); i < taps; i++)
        sum += conj(joined(core->layers[row].weights + parts * i, parts)) *
               core->vector->pasts[row].values[i];
    return sum;
}

static void update(adaline_float *core, size_t row, const double complex *line,
                   double complex step) {
    size_t parts = adaline_parts(&core->setup.settings), taps = taps_of(&core->setup.settings, row);
    for (size_t i = 0; i < taps; i++) {
        double complex change = conj(step) * line[i];
        core->layers[row].weights[parts * i] += creal(change);
        if (parts == 2)
            core->layers[row].weights[parts * i + 1] += cimag(change);
    }
    core->updates += step != 0 ? parts * parts * taps : 0;
}

static double rate_on(adaline_float *core, const past *line) {
    const adaline_settings *settings = &core->setup.settings;
    if (adaline_rule_of(settings)->gain == ADALINE_GAIN_FIXED)
        return core->setup.rate;
    double energy = 0;
    for (size_t i = 0, taps = taps_of(settings, FIRST_ROW); i < taps; i++)
        energy += power(line->values[i]);
    return adaline_float_varying_rate(core, energy, adaline_entering_values(settings));
}

static double nearest_level(const adaline_float *core, double output) {
    double unit = ldexp(adaline_symbol_unit(SETTING(SYMBOLS)), -core->setup.format.net);
    double outermost = ldexp(8192, -core->setup.format.net) - unit;
    return fmax(-outermost, fmin(unit * (2 * floor(output / (2 * unit)) + 1), outermost));
}

/* The constant-modulus error grows as the output's cube, and without these limits can run away. */
static double limited(double value) {
    return fmax(-2, fmin(value, 2));
}

/* Sets the symbol as well. */
static double complex symbol_error(adaline_float *core, double complex output,
                                   double complex target) {
    double complex *symbol = &core->vector->symbol;
    if (SETTING(TARGETS) == ADALINE_TARGETS_VALUE) {
        *symbol = target;
    } else if (SETTING(SYMBOLS) == ADALINE_SYMBOLS_MODULUS) {
        double one = ldexp(4096, -core->setup.format.net);
        *symbol = 0;
        double complex part = limited(creal(output) / one) + limited(cimag(output) / one) * I;
        return one * part * limited(SETTING(THRESHOLD) / 4096.0 - power(part));
    } else {
        *symbol = nearest_level(core, creal(output));
        if (SETTING(COMPLEX) && adaline_symbols_are_complex(SETTING(SYMBOLS)))
            *symbol += nearest_level(core, cimag(output)) * I;
    }
    double real = adaline_float_filter_error(core, creal(*symbol), creal(output));
    if (!SETTING(COMPLEX))
        return real;
    return real + adaline_float_filter_error(core, cimag(*symbol), cimag(output)) * I;
}

double adaline_float_vector_step(adaline_float *core, const double *inputs, const double *target,
                                 bool learn, double *outputs) {
    const adaline_settings *settings = &core->setup.settings;
    past *pasts = core->vector->pasts;
    size_t parts = adaline_parts(settings);
    for (size_t i = 0; i <= SETTING(EXTRA_INPUTS); i++)
        enter(&pasts[FIRST_ROW], joined(inputs + parts * i, parts));
    double complex given = enter(&pasts[TARGETS], joined(target, parts)), output, error;
    /* The core puts an output's bits in a line as they are. */
    adaline_format format = core->setup.format;
    double complex fed_back = core->vector->symbol * ldexp(1, format.net - format.input);

    if (adaline_rule_of(settings)->error == ADALINE_ERROR_MEASURED) {
        enter(&pasts[SECOND_ROW], inputs[0]);
        enter(&pasts[FILTERED], fed_back);
        output = net(core, FIRST_ROW);
        core->vector->symbol = net(core, SECOND_ROW);
        error = adaline_float_filter_error(core, creal(given), creal(output));
        double rate = rate_on(core, &pasts[FILTERED]);
        update(core, FIRST_ROW, pasts[FILTERED].values, learn ? rate * error : 0);
    } else {
        enter(&pasts[SECOND_ROW], fed_back);
        output = net(core, FIRST_ROW) + net(core, SECOND_ROW);
        error = symbol_error(core, output, given);
        double rate = rate_on(core, &pasts[FIRST_ROW]);
        double complex step = enter(&pasts[STEPS], learn ? rate * error : 0);
        for (size_t row = FIRST_ROW; row <= SECOND_ROW; row++)
            update(core, row, pasts[row].values + lateness(settings, row), step);
    }
    if (learn)
        adaline_float_decay(core);
    outputs[0] = creal(output);
    if (parts == 2)
        outputs[1] = cimag(output);
    return core->last_error = parts == 2 ? cimag(error) : creal(error);
}
