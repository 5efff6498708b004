/* adaline/fir.h: a filter of host/filter, with a backend of its own. */
#include "adaline/fir.h"
#include "host/filter/filter.h"
#include "host/library/arguments.h"

#include <glib.h>
#include <string.h>

enum { BLOCK = 4096, AUDIO_BITS = 15 };

struct adaline_fir {
    adaline_backend *backend;
    adaline_filter *filter;
    adaline_fir_sizes sizes;
    size_t symbols_due; /* training symbols that the delay has yet to bring to the output */
    double *zeros, *unwanted_outputs, *unwanted_errors; /* a block of each */
};

static int read_rule(adaline_filter_design *design, const char *name, adaline_error *error) {
    design->rule = adaline_can_govern(design) ? ADALINE_RULE_GOVERNED : ADALINE_RULE_NLMS;
    if (!name || (g_str_equal(name, "governed") && adaline_can_govern(design)))
        return ADALINE_OK;
    if (g_str_equal(name, "governed"))
        return adaline_fail(error, ADALINE_EUSAGE,
                            "`rule` governed takes no `ahead`, `equalise` or `rate`");
    if (!g_str_equal(name, "lms") && !g_str_equal(name, "nlms"))
        return adaline_fail(error, ADALINE_EUSAGE, "`rule` must be governed, nlms or lms, not '%s'",
                            name);
    design->rule = g_str_equal(name, "lms") ? ADALINE_RULE_LMS : ADALINE_RULE_NLMS;
    return ADALINE_OK;
}

static const char *misuse(const adaline_fir_design *given) {
    if (given->taps < 1 || given->taps > ADALINE_MAX_TAPS)
        return "`taps` must be from 1 to 65535";
    if (given->delay < -ADALINE_MAX_LAG || given->delay > ADALINE_MAX_LAG ||
        given->ahead > ADALINE_MAX_LAG)
        return "`delay` and `ahead` reach at most 65535 samples";
    if (given->ahead && (given->delay || given->equalise))
        return "a predictor (`ahead`) takes no `delay` or `equalise`";
    if (given->rate != 0 && !(given->rate >= 1e-60 && given->rate <= 1e60))
        return "`rate` must be 0, or from 1e-60 to 1e60";
    if (given->leak != 0 && !(given->leak >= ADALINE_MIN_LEAK && given->leak <= ADALINE_MAX_LEAK))
        return "`leak` must be 0, or from 1.2e-7 to 0.03";
    return NULL;
}

static int read_design(adaline_filter_design *design, const adaline_fir_design *given,
                       adaline_error *error) {
    if (misuse(given))
        return adaline_fail(error, ADALINE_EUSAGE, "%s", misuse(given));
    long delay = given->equalise && !given->delay ? (long)given->taps / 2 : given->delay;
    *design = (adaline_filter_design){.taps = given->taps,
                                      .delay = (size_t)MAX(delay, 0),
                                      .input_delay = (size_t)MAX(-delay, 0),
                                      .ahead = given->ahead,
                                      .rate = given->rate,
                                      .guard = -1,
                                      .leak = given->leak,
                                      .equalise = given->equalise,
                                      .changes = ADALINE_OPEN,
                                      .offsets = ADALINE_OPEN};
    return read_rule(design, given->rule, error);
}

static adaline_fir_sizes sizes_of(const adaline_filter_design *design) {
    const adaline_filter_shape shape = adaline_filter_shape_of(design);
    return (adaline_fir_sizes){shape.width, shape.parts, shape.first_row};
}

static int check_samples(const char *name, const double *samples, size_t count,
                         adaline_error *error) {
    return adaline_check_numbers((adaline_numbers){name, samples, count, ADALINE_MAX_SAMPLE, false},
                                 error);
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
    adaline_filter_design own = {0};
    if (adaline_require(design, "design", error) || read_design(&own, design, error))
        return ADALINE_EUSAGE;
    if (design->init && check_samples("init", design->init, sizes_of(&own).taps, error))
        return ADALINE_EINPUT;
    adaline_filter *filter = adaline_filter_create(&own, design->init);
    if (design->audio)
        adaline_filter_set_source(
            filter, (adaline_filter_source){.fraction_bits = AUDIO_BITS, .is_audio = true});
    return start(fir, filter, backend, error);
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
    int status = adaline_filter_finish(fir->filter, error);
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
    const bool deciding = !has_symbols && fir->symbols_due == 0;
    if (has_symbols) {
        fir->symbols_due = adaline_filter_design_of(fir->filter)->delay;
    } else if (!deciding) {
        *count = MIN(*count, fir->symbols_due);
        fir->symbols_due -= *count;
    }
    return adaline_filter_decide(fir->filter, deciding, error);
}

int adaline_fir_run(adaline_fir *fir, const double *inputs, const double *desired, size_t count,
                    double *outputs, double *errors, adaline_error *error) {
    if (adaline_require(fir, "fir", error))
        return ADALINE_EUSAGE;
    const adaline_filter_design *design = adaline_filter_design_of(fir->filter);
    if (design->ahead && desired)
        return adaline_fail(error, ADALINE_EUSAGE, "a predictor takes no `desired`");
    int status = check_samples("inputs", inputs, count * fir->sizes.input, error);
    if (!status && (desired || !(design->ahead || design->equalise)))
        status = check_samples("desired", desired, count * fir->sizes.output, error);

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
               ? adaline_filter_finish(fir->filter, error)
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
    int status = adaline_filter_finish(fir->filter, error);
    if (!status)
        memcpy(taps, adaline_filter_taps(fir->filter), fir->sizes.taps * sizeof *taps);
    return status;
}
