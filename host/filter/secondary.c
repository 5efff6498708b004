/* Active noise control, simulated. The loudspeaker plays the output's negative through the
 * secondary path, and the microphone hears that together with the desired signal. */
#include "host/filter/state.h"

#include <glib.h>
#include <math.h>
#include <string.h>

#define BROADBAND 0.25 /* the least tonality: a tone that starts then grows slowly, if at all */
#define SCALLOP 1.25   /* makes up for a tone that lies between two of the frequencies tried */

enum { TONE_WINDOW = 64 };

void adaline_filter_measure_paths(adaline_filter *filter) {
    const double *estimate = filter->taps + filter->shape.first_row;
    const size_t taps = filter->design.secondary;
    double energy = 0, moment = 0;
    for (size_t k = 0; k < taps; k++) {
        energy += estimate[k] * estimate[k];
        moment += estimate[k] * estimate[k] * (double)k;
    }
    filter->loop.gain = isnormal(energy) ? ldexp(1, ilogb(sqrt(energy)) + 1) : 1;
    filter->loop.power = isnormal(energy) ? energy / pow(filter->loop.gain, 2) : 1;
    filter->loop.lateness = isnormal(energy) ? moment / energy + 1 : 1;
    filter->loop.silent_taps = 0;
    while (filter->loop.silent_taps + 1 < taps && filter->loop.path[filter->loop.silent_taps] == 0)
        filter->loop.silent_taps++;
}

/* The energy of a window's strongest frequency, by Goertzel's recurrence. */
static double strongest_frequency(const double *window, size_t count) {
    double strongest = 0;
    for (size_t k = 0; k <= count; k++) {
        const double turn = 2 * cos(M_PI * (double)k / (double)count);
        double last = 0, before = 0;
        for (size_t i = 0; i < count; i++) {
            const double next = window[i] - before + turn * last;
            before = last;
            last = next;
        }
        strongest = fmax(strongest, last * last + before * before - turn * last * before);
    }
    return strongest / (double)count;
}

double adaline_filter_loop_tonality(const adaline_filter *filter) {
    if (filter->loop.expects_tone)
        return 1;
    const double *estimate = filter->taps + filter->shape.first_row;
    const size_t count = MIN(filter->design.taps, TONE_WINDOW);
    double filtered[TONE_WINDOW] = {0}, energy = 0;
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < filter->design.secondary; k++)
            filtered[i] += estimate[k] * AT(filter, inputs, filter->position - 1 - i - k);
        energy += filtered[i] * filtered[i];
    }
    const double share = energy > 0 ? SCALLOP * strongest_frequency(filtered, count) / energy : 1;
    return CLAMP(share, BROADBAND, 1);
}

void adaline_filter_set_paths(adaline_filter *filter, const double *path, const double *estimate) {
    const size_t bytes = filter->design.secondary * sizeof *path;
    double *row = filter->taps + filter->shape.first_row;
    const bool is_new = memcmp(row, estimate, bytes) != 0;
    memcpy(filter->loop.path, path, bytes);
    memcpy(row, estimate, bytes);
    adaline_filter_measure_paths(filter);
    if (is_new)
        filter->setup = adaline_filter_suited_setup(filter);
}

void adaline_filter_play(adaline_filter *filter, const double *outputs, double *heard,
                         size_t count) {
    const size_t taps = filter->design.secondary;
    const double *restrict path = filter->loop.path;
    double *restrict echoes = filter->echoes.values;
    for (size_t i = 0; i < count; i++) {
        const size_t at = (filter->position + i) & filter->mask;
        const size_t unwrapped = MIN(taps, filter->mask + 1 - at);
        const double output = outputs[i];
        echoes[(at + taps - 1) & filter->mask] = 0;
        for (size_t k = 0; k < unwrapped; k++)
            echoes[at + k] += path[k] * output;
        for (size_t k = unwrapped; k < taps; k++)
            echoes[k - unwrapped] += path[k] * output;
        heard[i] = echoes[at];
        filter->levels.output_peak = MAX(filter->levels.output_peak, fabs(output));
    }
}
