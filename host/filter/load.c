/* Reads a filter's model file, and trusts nothing in it. */
#include "host/filter/saved.h"
#include "host/filter/upgrade.h"
#include "host/train/names.h"
#include "model/governor.h"

#include <glib.h>
#include <math.h>

#define LARGEST_LEVEL 1e100

static bool read_number(const json_t *value, double least, double *number) {
    *number = json_number_value(value);
    return json_is_number(value) && *number >= least && *number <= LARGEST_LEVEL;
}

static bool read_numbers(const json_t *array, size_t count, double *numbers) {
    for (size_t i = 0; i < count; i++)
        if (!read_number(json_array_get(array, i), -LARGEST_LEVEL, &numbers[i]))
            return false;
    return json_is_array(array) && json_array_size(array) == count;
}

static bool read_stream(adaline_filter *filter, json_t *stream) {
    adaline_setup *setup = &filter->setup;
    json_int_t position, lessons, blind_until = 0;
    int deciding, waiting = 0;
    if (json_unpack(stream, "{sI sI sF sb s?I s?i}", "position", &position, "lessons", &lessons,
                    "rate", &setup->rate, "deciding", &deciding, "blind_until", &blind_until,
                    "waiting", &waiting) ||
        position < 0 || position > INT64_MAX / 2 || lessons < 0 ||
        (size_t)waiting > filter->design.update_delay)
        return false;
    filter->blind_until =
        (uint64_t)(deciding || !filter->design.blind ? blind_until
                                                     : MAX(blind_until, position + 1));
    filter->waiting = (size_t)waiting;
    filter->position = (uint64_t)position;
    filter->lessons = (uint64_t)lessons;
    filter->deciding = filter->design.equalise && deciding;
    filter->remembered =
        MIN(json_array_size(json_object_get(stream, "errors")) / filter->shape.parts,
            FILTER_GUARD_MEMORY);
    adaline_filter_set_stage(filter, setup);
    setup->decay = setup->rate > 0 ? filter->design.leak / setup->rate : 0;
    bool whole = true;
    for (size_t number = 0; number < STRETCHES; number++) {
        stretch part = stretch_numbered(filter, number);
        const json_t *array = json_object_get(stream, part.key);
        whole = whole && json_array_size(array) == part.length * part.ring.width;
        for (size_t i = 0; whole && i < json_array_size(array); i++)
            whole =
                read_number(json_array_get(array, i), -LARGEST_LEVEL, place_in(filter, part, i));
    }
    whole = whole && read_number(json_object_get(stream, "last_desired"), -LARGEST_LEVEL,
                                 &filter->levels.last_desired);
    if (filter->design.secondary)
        whole = whole &&
                read_number(json_object_get(stream, "output_peak"), 0, &filter->levels.output_peak);
#define LOAD(name) read_number(json_object_get(stream, #name), 0, &filter->levels.name) &&
    return FILTER_LEVELS(LOAD) whole;
#undef LOAD
}

static bool read_offsets(adaline_filter *filter, json_t *saved) {
    adaline_filter_offsets *offsets = &filter->offsets;
    const size_t count = filter->shape.width + filter->shape.parts;
    const json_t *strays = json_object_get(saved, "strays"); /* version 1 has none */
    offsets->removed = json_is_true(json_object_get(saved, "removed")) && !filter->design.ahead;
    return read_number(json_object_get(saved, "measured"), 0, &offsets->measured) &&
           read_numbers(json_object_get(saved, "means"), count, offsets->means) &&
           read_numbers(json_object_get(saved, "spreads"), count, offsets->spreads) &&
           (!strays || (read_numbers(strays, count, offsets->strays) &&
                        read_number(json_object_get(saved, "flushing"), 0, &offsets->flushing))) &&
           read_numbers(json_object_get(saved, "lasts"), count, offsets->lasts) &&
           read_numbers(json_object_get(saved, "roughnesses"), count, offsets->roughnesses);
}

static bool read_balance(adaline_filter *filter, const json_t *saved) {
    adaline_filter_balance *balance = &filter->balance;
    const size_t references = filter->design.references, width = filter->shape.width;
    bool whole = read_numbers(json_object_get(saved, "boosts"), references, balance->boosts) &&
                 read_numbers(json_object_get(saved, "energies"), width, balance->energies) &&
                 read_numbers(json_object_get(saved, "peaks"), width, balance->peaks);
    for (size_t k = 0; whole && k < width; k++) {
        int bits;
        whole = frexp(balance->boosts[reference_of(filter, k)], &bits) == 0.5 && bits > 0 &&
                bits <= FILTER_MOST_BOOST_BITS + 1 && balance->energies[k] >= 0 &&
                balance->peaks[k] >= 0;
    }
    return whole;
}

static bool read_governor(adaline_filter *filter, const json_t *saved) {
    const size_t taps = filter->design.taps;
    int32_t raw[ADALINE_GOVERNOR_VARIABLES];
    filter->governor.known = true;
    for (unsigned i = 0; i < ADALINE_GOVERNOR_VARIABLES; i++)
        if (!read_number(json_object_get(saved, adaline_governor_name(i)), -LARGEST_LEVEL,
                         &filter->governor.variables[i]))
            return false;
    adaline_governor_to_raw(filter->setup.format, filter->governor.variables, raw);
    if (adaline_check_governor(raw, NULL))
        return false;
    /* The emphasis lasts, so `float` too must have one that a core can. */
    VARIABLE(filter, EMPHASIS) = adaline_emphasis_share(raw[ADALINE_GOVERNOR_EMPHASIS]);
    return read_numbers(json_object_get(saved, "bold"), taps, filter->taps + taps) &&
           read_numbers(json_object_get(saved, "line"), taps, filter->governor.line);
}

static bool read_predictor(adaline_filter *filter, json_t *saved) {
    json_int_t began;
    int chooses;
    if (json_unpack(saved, "{sb sI}", "chooses", &chooses, "began", &began))
        return false;
    filter->predictor.chooses = chooses;
    filter->predictor.began = (uint64_t)began;
    return filter->predictor.began <= filter->position &&
           read_numbers(json_object_get(saved, "taps"), filter->design.taps,
                        filter->predictor.taps);
}

static bool read_source(adaline_filter_source *source, json_t *root) {
    return !json_unpack(root, "{s{si si}}", "source", "sample_rate", &source->sample_rate,
                        "fraction_bits", &source->fraction_bits) &&
           source->sample_rate >= 0 && source->fraction_bits >= -1 && source->fraction_bits < 32;
}

/* The registers give the shape, and the design says what they cannot. */
static bool read_design(const adaline_envelope *envelope, adaline_filter_design *design) {
    const adaline_settings *settings = &envelope->settings;
    const adaline_rule_traits *rule = adaline_rule_of(settings);
    int ahead, input_delay, equalise, textbook, per_symbol = 1;
    json_int_t blind = 0;
    if (json_unpack(envelope->root, "{s{si si sF sF sF sb sb si si s?i s?i s?I}}", "design",
                    "ahead", &ahead, "input_delay", &input_delay, "rate", &design->rate, "guard",
                    &design->guard, "leak", &design->leak, "equalise", &equalise, "textbook",
                    &textbook, "changes", &design->changes, "offsets", &design->offsets, "symbols",
                    &design->symbols, "samples_per_symbol", &per_symbol, "blind", &blind) ||
        !adaline_is_filter(settings) || per_symbol < 1 || blind < 0)
        return false;
    const size_t parts = adaline_parts(settings),
                 inputs = adaline_entering_values(settings) / parts;
    const size_t second =
        settings->reg[ADALINE_REG_LAYERS] == 2 ? adaline_row_length(settings, 1) : 0;
    design->per_symbol = (size_t)per_symbol;
    design->references = MAX(inputs / design->per_symbol, 1);
    design->is_complex = parts == 2;
    design->taps = settings->reg[ADALINE_REG_INPUTS] / parts / design->references;
    *(rule->error == ADALINE_ERROR_MEASURED ? &design->secondary : &design->feedback) =
        second / parts;
    design->delay = settings->reg[ADALINE_REG_DELAY];
    design->update_delay = settings->reg[ADALINE_REG_UPDATE_DELAY];
    design->rule = adaline_rule_of_form(settings->reg[ADALINE_REG_RULE]);
    design->ahead = (size_t)ahead;
    design->input_delay = (size_t)input_delay;
    design->blind = (size_t)blind;
    design->equalise = equalise;
    design->textbook = textbook;
    return !adaline_filter_check_design(design, NULL) &&
           design->references * design->per_symbol == inputs &&
           adaline_filter_shape_of(design).is_vector == adaline_is_vector_filter(settings) &&
           design->changes >= 0 && design->changes <= (ahead ? ADALINE_YES : 0) &&
           design->offsets >= 0 && design->offsets <= (ahead ? 0 : ADALINE_OPEN);
}

static bool read_row(adaline_filter *filter, const json_t *row, size_t reference, size_t taps) {
    bool whole = json_array_size(row) == taps;
    for (size_t age = 0; whole && age < taps; age++) {
        double *tap = filter->taps + adaline_filter_tap_place(filter, reference, age);
        whole = filter->design.is_complex
                    ? read_numbers(json_array_get(row, age), 2, tap)
                    : read_number(json_array_get(row, age), -LARGEST_LEVEL, tap);
        const double boost =
            reference < filter->design.references ? filter->balance.boosts[reference] : 1;
        tap[0] /= boost;
        if (filter->design.is_complex)
            tap[1] = 0 - tap[1] / boost;
    }
    return whole;
}

static bool read_taps(adaline_filter *filter, const adaline_envelope *envelope) {
    const adaline_filter_design *design = &filter->design;
    const json_t *layers = json_object_get(envelope->root, "weights");
    adaline_format *format = &filter->setup.format;
    filter->setup.settings = envelope->settings;
    bool whole = read_row(filter, json_array_get(json_array_get(layers, 1), 0), design->references,
                          design->feedback + design->secondary);
    for (size_t i = 0; whole && i < design->references; i++)
        whole = read_row(filter, json_array_get(json_array_get(layers, 0), i), i, design->taps);
    return whole &&
           !json_unpack(envelope->root, "{s{si si si}}", "fraction_bits", "input", &format->input,
                        "weight", &format->weight, "net", &format->net) &&
           fabs((double)format->input) + fabs((double)format->net) < 1000 &&
           format->weight == SETTING(&filter->setup, NET_SHIFT) + format->net - format->input;
}

/* Returns the key that is missing or damaged, or NULL. */
static const char *read_filter(adaline_filter **made, const adaline_envelope *envelope) {
    adaline_filter_design design = {0};
    json_t *root = envelope->root;
    if (!read_design(envelope, &design))
        return "design";
    adaline_filter *filter = *made = adaline_filter_create(&design, NULL);
    if (design.references > 1 && !read_balance(filter, json_object_get(root, "balance")))
        return "balance";
    if (!read_taps(filter, envelope))
        return "weights or fraction_bits";
    if (!read_stream(filter, json_object_get(root, "stream")))
        return "stream";
    if (!read_offsets(filter, json_object_get(root, "offsets")))
        return "offsets";
    if (is_governed(filter) && !read_governor(filter, json_object_get(root, "governor")))
        return "governor";
    if (design.ahead && !read_predictor(filter, json_object_get(root, "predictor")))
        return "predictor";
    if (design.secondary &&
        !read_numbers(json_object_get(root, "secondary"), design.secondary, filter->loop.path))
        return "secondary";
    adaline_filter_measure_paths(filter);
    return read_source(&filter->source, root) ? NULL : "source";
}

int adaline_filter_load(adaline_filter **filter, const char *path, adaline_error *error) {
    adaline_envelope envelope;
    *filter = NULL;
    int status = adaline_envelope_load(&envelope, path, FILTER_KIND, error);
    if (status)
        return status;
    const bool is_old = envelope.version == 1;
    if (is_old)
        adaline_upgrade_filter_keys(&envelope);
    const char *damaged = read_filter(filter, &envelope);
    adaline_envelope_free(&envelope);
    if (damaged) {
        g_clear_pointer(filter, adaline_filter_destroy);
        return adaline_fail(error, ADALINE_EINPUT, "%s: the model's %s key is missing or damaged",
                            path, damaged);
    }
    if (is_old)
        adaline_upgrade_filter_rule(*filter);
    return ADALINE_OK;
}
