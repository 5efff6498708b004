/* Cross-correlation with the phase transform: every frequency counts alike, so that speech gives as
 * sharp a peak as noise. */
#include "host/filter/lateness.h"

#include <complex.h>
#include <glib.h>
#include <math.h>

#define CLEAR_PEAK 12.0 /* times the correlation's root mean square */

void adaline_opening_add(adaline_opening *opening, const double *inputs, const double *desired,
                         size_t count) {
    for (size_t i = 0; i < count && opening->count < ADALINE_OPENING_SAMPLES; i++) {
        for (size_t part = 0; part < opening->parts; part++)
            opening->inputs[part][opening->count] = (float)inputs[i * opening->width + part];
        opening->desired[opening->count] = (float)desired[i * opening->parts];
        opening->count += opening->count > 0 || inputs[i * opening->width] != 0;
    }
}

/* A discrete Fourier transform in place, of a power of two points. */
static void transform(double complex *points, size_t count) {
    for (size_t i = 1, reversed = 0; i < count; i++) {
        size_t bit = count / 2;
        for (; reversed & bit; bit /= 2)
            reversed ^= bit;
        reversed |= bit;
        double complex point = points[i];
        if (i < reversed) {
            points[i] = points[reversed];
            points[reversed] = point;
        }
    }
    for (size_t half = 1; half < count; half *= 2) {
        const double complex turn = cexp(-I * M_PI / (double)half);
        for (double complex *low = points; low < points + count; low += 2 * half) {
            double complex twiddle = 1;
            for (size_t i = 0; i < half; i++, twiddle *= turn) {
                double complex high = low[half + i] * twiddle;
                low[half + i] = low[i] - high;
                low[i] += high;
            }
        }
    }
}

/* Adds a signal's changes, which have no offset, at a power of 1. They fade in and out, since the
 * two signals' common ends would pass for an echo. */
static void add_signal(double complex *points, const float *signal, size_t count,
                       double complex axis) {
    double energy = 0;
    for (size_t i = 1; i < count; i++)
        energy += pow((double)signal[i] - signal[i - 1], 2);
    for (size_t i = 1; energy > 0 && i < count; i++)
        points[i] += axis * (((double)signal[i] - signal[i - 1]) / sqrt(energy) *
                             fmin(1, 16.0 * (double)MIN(i, count - i) / (double)count));
}

static bool find_echo(const adaline_opening *opening, size_t part, long most, long *lateness) {
    most = MIN(most, (long)opening->count / 2);
    const size_t count = (size_t)1 << g_bit_storage(opening->count + (size_t)most);
    g_autofree double complex *points = g_new0(double complex, count);
    /* One transform serves both, as they are real. */
    add_signal(points, opening->inputs[part], opening->count, 1);
    add_signal(points, opening->desired, opening->count, I);
    transform(points, count);
    for (size_t k = 0; k <= count / 2; k++) {
        size_t mirror = (count - k) % count;
        double complex input = points[k] + conj(points[mirror]);
        double complex desired = -I * (points[k] - conj(points[mirror]));
        double complex cross = input * conj(desired);
        points[k] = cross == 0 ? 0 : cross / cabs(cross);
        points[mirror] = conj(points[k]);
    }
    transform(points, count);
    double peak = 0;
    for (long lag = -most; lag <= most; lag++) {
        double size = fabs(creal(points[(size_t)lag & (count - 1)]));
        if (size > peak) {
            peak = size;
            *lateness = lag;
        }
    }
    return peak > CLEAR_PEAK * sqrt((double)count);
}

bool adaline_opening_lateness(const adaline_opening *opening, long most, long *lateness) {
    return find_echo(opening, 0, most, lateness) ||
           (opening->parts == 2 && find_echo(opening, 1, most, lateness));
}
