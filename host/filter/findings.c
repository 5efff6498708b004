#include "host/filter/findings.h"
#include "host/files/text.h"
#include "host/filter/state.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#define NO_GAIN_DB 0.1
#define LITTLE_GAIN_DB 6.0
#define NO_SHARE 0.01 /* of the outermost symbol's power */

enum { STUCK_DECISIONS = 1000 };

char *adaline_filter_size_words(const adaline_filter_design *design) {
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%zu %staps", design->taps, design->is_complex ? "complex " : "");
    if (design->references > 1)
        g_string_append_printf(text, " on each of %zu references", design->references);
    if (design->per_symbol > 1)
        g_string_append_printf(text, ", %zu to a symbol", design->per_symbol);
    if (design->feedback)
        g_string_append_printf(text, ", %zu of feedback", design->feedback);
    if (design->secondary)
        g_string_append(text, ", filtered-x");
    if (design->update_delay)
        g_string_append_printf(text, ", updated %zu late", design->update_delay);
    return g_string_free(text, FALSE);
}

char **adaline_filter_facts(const adaline_filter *filter) {
    const adaline_filter_tally *tally = &filter->tally;
    GPtrArray *facts = g_ptr_array_new();
    if (tally->forecasts) {
        double db =
            adaline_reduction_db((adaline_energies){tally->repeat_error, tally->forecast_error});
        adaline_note(facts, "Prediction");
        adaline_note(facts, "%.1f dB %s than repeating the last value", fabs(db),
                     db < 0 ? "worse" : "better");
    }
    if (filter->design.ahead) {
        double forecast = adaline_filter_forecast(filter);
        double digits = 3 + log10(fabs(forecast) / sqrt(adaline_curve_mse(&tally->curve)));
        adaline_note(facts, "Forecast");
        adaline_note(facts, "%.*g, %zu sample%s past the end", (int)fmin(fmax(digits, 6), 15),
                     forecast, filter->design.ahead, adaline_plural(filter->design.ahead));
    }
    if (filter->design.equalise) {
        double db = adaline_curve_final_db(&tally->curve);
        adaline_note(facts, "Error vector");
        adaline_note(facts, "%.1f dB, or %.1f %%, at the end; the symbols are %s", -db,
                     100 * pow(10, -db / 20), adaline_symbol_names[filter->design.symbols]);
    }
    if (tally->checked_decisions) {
        adaline_note(facts, "Wrong decisions");
        adaline_note(facts, "%" PRIu64 " of %" PRIu64, tally->wrong_decisions,
                     tally->checked_decisions);
    }
    g_ptr_array_add(facts, NULL);
    return (char **)g_ptr_array_free(facts, FALSE);
}

static void note_arithmetic(GPtrArray *notes, const adaline_filter *filter) {
    const adaline_filter_design *design = &filter->design;
    const adaline_filter_tally *tally = &filter->tally;
    if (filter->method.notes_rounding && tally->rate != design->rate)
        adaline_note(notes, "The core holds the rate as %g, not %g.", tally->rate, design->rate);
    if (filter->method.notes_rounding && tally->counters.saturations)
        adaline_note(notes,
                     "%" PRIu64 " values saturated, so this is not quite the textbook's result; "
                     "--backend float gives that.",
                     tally->counters.saturations);
    if (!filter->is_float && 10 * tally->dwarfed > 9 * tally->samples)
        adaline_note(notes, "Most of the input is so far below an earlier peak that 16 bits cannot "
                            "hold both. Remove the peak, or give --reset after it.");
    double input[ADALINE_MAX_WIDTH], desired[2];
    adaline_filter_offsets_of(filter, input, desired);
    if (tally->clamped)
        adaline_note(notes,
                     "%" PRIu64 " of %" PRIu64 " samples were clamped: the filter is fixed for an "
                     "input of %g +/-%g and a desired signal of %g +/-%g. Give more --headroom.",
                     tally->clamped, tally->samples, *input,
                     ldexp(32768, -filter->setup.format.input), *desired,
                     32768 / adaline_filter_net_scale(filter));
}

static char *listed(const double *values, size_t count) {
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < count; i++)
        g_string_append_printf(text, i ? " %.6g" : "%.6g", values[i]);
    return g_string_free(text, FALSE);
}

static void note_offsets(GPtrArray *notes, const adaline_filter *filter) {
    double inputs[ADALINE_MAX_WIDTH], desired[2];
    if (!adaline_filter_all_offsets(filter, inputs, desired))
        return;
    g_autofree char *input = listed(inputs, filter->shape.width);
    g_autofree char *target = listed(desired, filter->shape.parts);
    if (filter->design.equalise)
        adaline_note(notes, "An offset of %s was removed from the input.", input);
    else
        adaline_note(notes,
                     "The taps leave out offsets: %s in the input, and %s in the desired signal.",
                     input, target);
}

static void note_reach(GPtrArray *notes, const adaline_filter *filter) {
    const adaline_filter_design *design = &filter->design;
    const adaline_curve *curve = &filter->tally.curve;
    const adaline_filter_tally *tally = &filter->tally;
    /* An equaliser's decisions can agree with its outputs, and yet with nothing that was sent. */
    const double best_db = tally->decisions
                               ? tally->trained_db
                               : fmax(adaline_curve_whole_db(curve), adaline_curve_final_db(curve));
    const long taps = (long)filter->shape.span, first = -adaline_signed_delay(design);
    long lateness;
    if (MIN(tally->learned, tally->samples - tally->decisions) <= 4 * filter->shape.first_row ||
        design->blind || best_db >= LITTLE_GAIN_DB ||
        adaline_curve_sum(curve, 0, ADALINE_CURVE_BINS).desired == 0)
        return;
    bool found =
        filter->opening && adaline_opening_lateness(filter->opening, ADALINE_MAX_LAG, &lateness);
    /* The strongest echo need not be the first, so a few taps go before it. */
    const long before = design->equalise ? (long)adaline_equaliser_delay(design) : taps / 8;
    if (found && (lateness < first || lateness >= first + taps))
        adaline_note(notes,
                     "The desired signal %s the input by %ld samples, where the taps do not reach. "
                     "Give --delay %ld.",
                     lateness < 0 ? "leads" : "follows", labs(lateness),
                     MIN(before - lateness, ADALINE_MAX_LAG));
    else if (!found && best_db < NO_GAIN_DB)
        adaline_note(notes, "The input explains next to nothing of the desired signal.%s",
                     design->equalise ? " Is --samples-per-symbol right?" : "");
}

static void note_use(GPtrArray *notes, const adaline_filter *filter) {
    const adaline_filter_design *design = &filter->design;
    const adaline_filter_tally *tally = &filter->tally;
    if (design->changes == ADALINE_YES)
        adaline_note(
            notes, "The taps weigh the series' changes, and their sum is added to its last value.");
    if (design->ahead && !tally->learned && !filter->frozen && !adaline_filter_keeps_taps(filter))
        adaline_note(
            notes,
            "The series is too short to learn from: %zu taps and --ahead %zu need %zu samples.",
            design->taps, design->ahead, design->taps + design->ahead);
    if (adaline_filter_looks_ahead(filter) && tally->learned)
        adaline_note(notes, "The taps learn from each sample at once, so the output and its error "
                            "look better than forecasts would. The prediction's score is of true "
                            "forecasts, and so is the output after a --freeze.");
}

/* Feedback taps can keep a pattern of decisions going by themselves, with no error at all. */
static bool ignores_input(const adaline_filter *filter) {
    const adaline_filter_shape shape = filter->shape;
    double gain = 0;
    for (size_t i = 0; i < shape.first_row; i++)
        gain += filter->taps[i] * filter->taps[i];
    const double input_power =
        filter->levels.line_energy * (double)shape.parts / (double)shape.first_row;
    return filter->design.feedback &&
           gain * input_power < NO_SHARE * pow(filter->levels.desired_peak, 2);
}

static void note_decisions(GPtrArray *notes, const adaline_filter *filter) {
    const adaline_filter_design *design = &filter->design;
    const adaline_filter_tally *tally = &filter->tally;
    const adaline_energies at_end = {pow(10, adaline_curve_final_db(&tally->curve) / 10), 1};
    if (tally->decisions == 0)
        adaline_note(notes, "The %s lasted to the end; give --training N to decide after N.",
                     design->blind ? "blind start" : "training symbols");
    else if (tally->like_decisions >= STUCK_DECISIONS)
        adaline_note(notes,
                     "The last %" PRIu64 " decisions were all alike, so the equaliser has probably "
                     "lost the signal.",
                     tally->like_decisions);
    else if (ignores_input(filter))
        adaline_note(notes, "The last decisions came from the feedback taps alone, so the "
                            "equaliser has lost the signal.");
    else if (!adaline_eye_is_open(design->symbols, at_end))
        adaline_note(notes, "The eye is not open, so many decisions are wrong. Try more --training "
                            "or --taps, another --delay, or --feedback-taps.");
}

GPtrArray *adaline_filter_notes(const adaline_filter *filter) {
    GPtrArray *notes = g_ptr_array_new_with_free_func(g_free);
    note_arithmetic(notes, filter);
    note_offsets(notes, filter);
    note_use(notes, filter);
    if (filter->design.equalise)
        note_decisions(notes, filter);
    note_reach(notes, filter);
    return notes;
}
