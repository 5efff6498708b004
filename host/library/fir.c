/* adaline/fir.h: a filter of host/filter, with a backend of its own. */
#include "adaline/fir.h"
#include "host/filter/filter.h"
#include "host/filter/training.h"
#include "host/library/arguments.h"
#include "host/library/fir_design.h"

#include <complex.h>
#include <glib.h>

enum { BLOCK = 4096 };

struct adaline_fir {
    adaline_backend *backend;
    adaline_filter *filter;
    adaline_fir_sizes sizes;
    adaline_training_check training;
    double *zeros, *unwanted_outputs, *unwanted_errors; /* a block of each */
};

static adaline_fir_sizes sizes_of(const adaline_filter_design *design) {
    const adaline_filter_shape shape = adaline_filter_shape_of(design);
    return (adaline_fir_sizes){shape.width, shape.parts,
                               shape.first_row + design->feedback * shape.parts, design->references,
                               design->feedback};
}

/* Takes the filter over. */
static int start(adaline_fir **started, adaline_filter *filter, const char *backend,
                 adaline_error *error) {
    adaline_fir *fir = g_new0(adaline_fir, 1);
    fir->filter = filter;
    fir->sizes = sizes_of(adaline_filter_design_of(filter));
    const size_t block = BLOCK * fir->sizes.output;
    fir->zeros = g_new0(double, 3 * block);
    fir->unwanted_outputs = fir->zeros + block;
    fir->unwanted_errors = fir->unwanted_outputs + block;
    int status = adaline_backend_open_named(&fir->backend, backend, error);
    if (!status)
        status = adaline_filter_start(filter, fir->backend, error);
    if (status)
        adaline_fir_close(fir);
    else
        *started = fir;
    return status;
}

int adaline_fir_open(adaline_fir **fir, const char *backend, const adaline_fir_design *design,
                     adaline_error *error) {
    if (adaline_require(fir, "fir", error))
        return ADALINE_EUSAGE;
    *fir = NULL;
    adaline_filter *filter = NULL;
    int status = adaline_filter_for(&filter, design, error);
    return status ? status : start(fir, filter, backend, error);
}

int adaline_fir_load(adaline_fir **fir, const char *backend, const char *path,
                     adaline_error *error) {
    if (adaline_require(fir, "fir", error))
        return ADALINE_EUSAGE;
    *fir = NULL;
    adaline_filter *filter = NULL;
    int status = adaline_require(path, "path", error);
    if (!status)
        status = adaline_filter_load(&filter, path, error);
    return status ? status : start(fir, filter, backend, error);
}

int adaline_fir_save(adaline_fir *fir, const char *path, adaline_error *error) {
    if (adaline_require(fir, "fir", error) || adaline_require(path, "path", error))
        return ADALINE_EUSAGE;
    int status = adaline_filter_catch_up(fir->filter, error);
    return status ? status : adaline_filter_save(fir->filter, path, error);
}

void adaline_fir_close(adaline_fir *fir) {
    if (!fir)
        return;
    adaline_filter_destroy(fir->filter);
    adaline_backend_close(fir->backend);
    g_free(fir->zeros);
    g_free(fir);
}

adaline_fir_sizes adaline_fir_sizes_of(const adaline_fir *fir) {
    return fir ? fir->sizes : (adaline_fir_sizes){0};
}

/* An equaliser decides once its last training symbol has come through. Lowers *count to that. */
static int choose_teacher(adaline_fir *fir, bool has_symbols, size_t *count, adaline_error *error) {
    const size_t due = has_symbols ? *count : adaline_filter_symbols_due(fir->filter);
    if (due > 0)
        *count = MIN(*count, due);
    return adaline_filter_decide(fir->filter, due == 0, error);
}

static int check_desired(adaline_fir *fir, const double *desired, size_t count,
                         adaline_error *error) {
    const adaline_filter_design *design = adaline_filter_design_of(fir->filter);
    if (desired && (design->ahead || design->blind))
        return adaline_fail(error, ADALINE_EUSAGE,
                            "a predictor or a blind equaliser takes no `desired`");
    if (!desired && (design->ahead || design->equalise))
        return ADALINE_OK;
    int status =
        adaline_check_signal(fir->filter, "desired", desired, count * fir->sizes.output, error);
    if (status || !design->equalise)
        return status;
    adaline_training_check training = fir->training;
    adaline_error cause;
    size_t good = adaline_check_training(&training, design, desired, count, &cause);
    if (good < count)
        return adaline_fail(error, ADALINE_EINPUT, "symbol %zu of `desired` %s", good,
                            cause.message);
    fir->training = training;
    return ADALINE_OK;
}

int adaline_fir_run(adaline_fir *fir, const double *inputs, const double *desired, size_t count,
                    double *outputs, double *errors, adaline_error *error) {
    if (adaline_require(fir, "fir", error))
        return ADALINE_EUSAGE;
    const adaline_filter_design *design = adaline_filter_design_of(fir->filter);

    int status =
        adaline_check_signal(fir->filter, "inputs", inputs, count * fir->sizes.input, error);
    if (!status)
        status = check_desired(fir, desired, count, error);

    for (size_t done = 0, span; !status && done < count; done += span) {
        const size_t at = done * fir->sizes.output;
        span = MIN(count - done, BLOCK);
        if (design->equalise && !design->blind)
            status = choose_teacher(fir, desired, &span, error);
        if (!status)
            status = adaline_filter_run(fir->filter, inputs + done * fir->sizes.input,
                                        desired ? desired + at : fir->zeros, span,
                                        outputs ? outputs + at : fir->unwanted_outputs,
                                        errors ? errors + at : fir->unwanted_errors, error);
    }
    return !status && adaline_filter_diverged(fir->filter)
               ? adaline_filter_catch_up(fir->filter, error)
               : status;
}

void adaline_fir_freeze(adaline_fir *fir, bool frozen) {
    if (fir)
        adaline_filter_freeze(fir->filter, frozen);
}

int adaline_fir_reset(adaline_fir *fir, adaline_error *error) {
    return adaline_require(fir, "fir", error) ? ADALINE_EUSAGE
                                              : adaline_filter_reset(fir->filter, error);
}

int adaline_fir_taps(adaline_fir *fir, double *taps, adaline_error *error) {
    if (adaline_require(fir, "fir", error) || adaline_require(taps, "taps", error))
        return ADALINE_EUSAGE;
    int status = adaline_filter_catch_up(fir->filter, error);
    const adaline_filter_design *design = adaline_filter_design_of(fir->filter);
    for (size_t i = 0; !status && i < fir->sizes.taps / fir->sizes.output; i++) {
        size_t line = MIN(i / design->taps, design->references);
        double complex tap = adaline_filter_tap(fir->filter, line, i - line * design->taps);
        *taps++ = creal(tap);
        if (design->is_complex)
            *taps++ = cimag(tap);
    }
    return status;
}
