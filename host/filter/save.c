#include "host/filter/save.h"
#include "host/filter/saved.h"
#include "model/governor.h"

#include <complex.h>
#include <glib.h>

static json_t *row_json(const adaline_filter *filter, size_t reference, size_t taps) {
    json_t *row = json_array();
    for (size_t age = 0; age < taps; age++) {
        double complex tap = adaline_filter_tap(filter, reference, age);
        json_array_append_new(row, filter->design.is_complex
                                       ? json_pack("[ff]", creal(tap), cimag(tap))
                                       : json_real(creal(tap)));
    }
    return row;
}

json_t *adaline_filter_weights_json(const adaline_filter *filter) {
    const adaline_filter_design *design = &filter->design;
    const size_t second = design->feedback + design->secondary;
    json_t *rows = json_array();
    for (size_t reference = 0; reference < design->references; reference++)
        json_array_append_new(rows, row_json(filter, reference, design->taps));
    return second ? json_pack("[o[o]]", rows, row_json(filter, design->references, second))
                  : json_pack("[o]", rows);
}

static json_t *design_json(const adaline_filter_design *design) {
    return json_pack("{si si sf sf sf sb sb si si si si sI}", "ahead", (int)design->ahead,
                     "input_delay", (int)design->input_delay, "rate", design->rate, "guard",
                     design->guard, "leak", design->leak, "equalise", design->equalise, "textbook",
                     design->textbook, "changes", design->changes, "offsets", design->offsets,
                     "symbols", design->symbols, "samples_per_symbol", (int)design->per_symbol,
                     "blind", (json_int_t)design->blind);
}

static json_t *stream_json(const adaline_filter *filter) {
    json_t *stream = json_pack("{sI sI sf sb sI si}", "position", (json_int_t)filter->position,
                               "lessons", (json_int_t)filter->lessons, "rate", filter->setup.rate,
                               "deciding", filter->deciding, "blind_until",
                               (json_int_t)filter->blind_until, "waiting", (int)filter->waiting);
    for (size_t number = 0; number < STRETCHES; number++) {
        stretch part = stretch_numbered(filter, number);
        json_t *array = json_array();
        for (size_t i = 0; i < part.length * part.ring.width; i++)
            json_array_append_new(array, json_real(*place_in(filter, part, i)));
        json_object_set_new(stream, part.key, array);
    }
#define SAVE(name) json_object_set_new(stream, #name, json_real(filter->levels.name));
    FILTER_LEVELS(SAVE)
    SAVE(last_desired)
    SAVE(output_peak)
#undef SAVE
    return stream;
}

static json_t *offsets_json(const adaline_filter *filter) {
    const adaline_filter_offsets *offsets = &filter->offsets;
    const size_t count = filter->shape.width + filter->shape.parts;
    return json_pack("{sb sf sf so so so so so}", "removed", offsets->removed, "flushing",
                     offsets->flushing, "measured", offsets->measured, "means",
                     adaline_numbers_json(offsets->means, count), "spreads",
                     adaline_numbers_json(offsets->spreads, count), "strays",
                     adaline_numbers_json(offsets->strays, count), "lasts",
                     adaline_numbers_json(offsets->lasts, count), "roughnesses",
                     adaline_numbers_json(offsets->roughnesses, count));
}

static json_t *balance_json(const adaline_filter *filter) {
    const adaline_filter_balance *balance = &filter->balance;
    return json_pack("{so so so}", "boosts",
                     adaline_numbers_json(balance->boosts, filter->design.references), "energies",
                     adaline_numbers_json(balance->energies, filter->shape.width), "peaks",
                     adaline_numbers_json(balance->peaks, filter->shape.width));
}

static json_t *governor_json(const adaline_filter *filter) {
    const size_t taps = filter->design.taps;
    json_t *governor = json_pack("{so so}", "bold", adaline_numbers_json(filter->taps + taps, taps),
                                 "line", adaline_numbers_json(filter->governor.line, taps));
    for (unsigned i = 0; i < ADALINE_GOVERNOR_VARIABLES; i++)
        json_object_set_new(governor, adaline_governor_name(i),
                            json_real(filter->governor.variables[i]));
    return governor;
}

static json_t *predictor_json(const adaline_filter *filter) {
    return json_pack("{sb sI so}", "chooses", filter->predictor.chooses, "began",
                     (json_int_t)filter->predictor.began, "taps",
                     adaline_numbers_json(filter->predictor.taps, filter->design.taps));
}

/* Only `float` can outgrow the format. A bold row that has strayed past it is clamped. */
static adaline_setup holding_setup(const adaline_filter *filter, double *weights, int32_t *words) {
    adaline_setup steady = filter->setup;
    SETTING(&steady, NEURONS0) = 1;
    adaline_filter_core_taps(filter, weights);
    return adaline_weights_to_raw(&steady, weights, words, NULL)
               ? adaline_filter_suited_setup(filter)
               : filter->setup;
}

int adaline_filter_save(const adaline_filter *filter, const char *path, adaline_error *error) {
    const adaline_filter_design *design = &filter->design;
    const size_t count = adaline_weight_count(&filter->setup.settings);
    g_autofree int32_t *words = g_new(int32_t, count);
    g_autofree double *weights = g_new(double, count);
    const adaline_setup setup = holding_setup(filter, weights, words);
    for (size_t i = 0; i < count; i++)
        words[i] = (int32_t)adaline_raw_weight(&setup, weights[i]);
    json_t *root = adaline_envelope_from_words(FILTER_KIND, &setup.settings, words);
    json_object_update_new(
        root,
        json_pack(
            "{so s{si si si} so s{si si} so so so* so* so* so*}", "weights",
            adaline_filter_weights_json(filter), "fraction_bits", "input", setup.format.input,
            "weight", setup.format.weight, "net", setup.format.net, "design", design_json(design),
            "source", "sample_rate", filter->source.sample_rate, "fraction_bits",
            filter->source.fraction_bits, "stream", stream_json(filter), "offsets",
            offsets_json(filter), "balance", design->references > 1 ? balance_json(filter) : NULL,
            "governor", is_governed(filter) ? governor_json(filter) : NULL, "predictor",
            design->ahead ? predictor_json(filter) : NULL, "secondary",
            design->secondary ? adaline_numbers_json(filter->loop.path, design->secondary) : NULL));
    return adaline_envelope_save(root, path, error);
}
