#include "host/train/units/shape.h"
#include "host/files/limits.h"
#include "model/unsupervised.h"

/* A default model has between these many units, unless it has very few rows. It is no larger than
 * the smallest board holds, unless that would leave it fewer than the least. */
enum { FEWEST_UNITS = 16, MOST_MAP_UNITS = 100, MOST_CLUSTERS = 32 };

int adaline_check_unit_options(const adaline_train_options *options, adaline_error *error) {
    const adaline_rule_traits *rule = adaline_rule_asked(options);
    const adaline_unit_options *units = &options->units;
    bool map = rule->gain == ADALINE_GAIN_NEIGHBOURLY, art = rule->gain == ADALINE_GAIN_VIGILANT;
    bool art1 = rule->error == ADALINE_ERROR_OVERLAP, taught = !map && !art;
    const char *teacher = "rules that learn a target";
    const struct {
        const char *name, *meant_for;
        bool given, suits;
    } checks[] = {
        {"map", "the rule kohonen", units->columns, map},
        {"radius", "the rule kohonen", units->radius != ADALINE_AUTOMATIC, map},
        {"clusters", "the rules art1 and art2", units->clusters, art},
        {"vigilance", "the rules art1 and art2", units->vigilance != ADALINE_AUTOMATIC, art},
        {"noise_floor", "the rule art2", units->noise_floor != ADALINE_AUTOMATIC, art && !art1},
        {"hidden", teacher, options->hidden[0], taught},
        {"association", teacher, options->association, taught},
        {"activation", teacher, options->activation != ADALINE_AUTOMATIC, taught},
        {"decay", teacher, options->decay > 0, taught},
        {"balance", teacher, options->balance, taught},
        {"init", "other rules, since ART starts with no clusters", options->init, !art},
        {"rate", "other rules, since ART1 learns a row in one step", options->rate > 0, !art1},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(checks); i++)
        if (checks[i].given && !checks[i].suits)
            return adaline_fail(error, ADALINE_EUSAGE, "`%s` is for %s", checks[i].name,
                                checks[i].meant_for);
    if (!taught && options->rate != ADALINE_AUTOMATIC &&
        !(options->rate >= ldexp(1, -15) && options->rate <= 1))
        return adaline_fail(error, ADALINE_EUSAGE,
                            "`rate` is the part of the way to a row that a unit moves, so it must "
                            "be from 1/32768 to 1");
    return ADALINE_OK;
}

static void set_units(adaline_job *job, size_t lines, size_t columns) {
    SETTING(NEURONS0) = (uint16_t)(lines * columns);
    SETTING(GROUP) = (uint16_t)columns;
}

/* As near to a square as leaves it no more than this many units. ART has a single column. */
static void arrange(adaline_job *job, size_t units) {
    size_t side = (size_t)sqrt((double)units);
    if (adaline_is_art(&job->learned->setup.settings))
        set_units(job, units, 1);
    else
        set_units(job, side, side + (side * (side + 1) <= units));
}

static void choose_size(adaline_job *job) {
    const adaline_settings *settings = &job->learned->setup.settings;
    /* A map's unit should have a few rows to itself. */
    double rows = (double)job->rows->count;
    size_t wanted = adaline_is_art(settings)
                        ? MOST_CLUSTERS
                        : (size_t)CLAMP(fmin(2.5 * sqrt(rows), rows / 2), 2, MOST_MAP_UNITS);
    wanted = MIN(wanted, ADALINE_MAX_WEIGHTS / job->rows->width);
    for (size_t units = wanted; units >= FEWEST_UNITS; units--) {
        arrange(job, units);
        if (!adaline_choose_image(adaline_board_at(0), settings, &(size_t){0}, NULL))
            return;
    }
    arrange(job, wanted);
}

static size_t count_rows(const char *init) {
    g_auto(GStrv) rows = g_strsplit(init, ";", -1);
    size_t count = 0;
    for (char **row = rows; *row; row++)
        count += *g_strstrip(*row) != '\0';
    return MAX(count, 1);
}

int adaline_plan_unit_shape(adaline_job *job) {
    const adaline_train_options *options = job->options;
    size_t lines = options->units.clusters ? options->units.clusters : MAX(options->units.lines, 1);
    size_t columns = options->units.clusters ? 1 : options->units.columns;
    if (!columns && options->init)
        columns = count_rows(options->init);
    size_t width = job->rows->width;
    if (width == 1 && adaline_rule_has_pass(adaline_rule_asked(options), ADALINE_PASS_NORMALISE))
        return adaline_fail(
            job->error, ADALINE_EINPUT,
            "ART2 sees only a row's direction, and one input has none; use `rule` kohonen");
    if (lines > ADALINE_MAX_NEURONS || columns > ADALINE_MAX_NEURONS / lines ||
        lines * columns * width > ADALINE_MAX_WEIGHTS)
        return adaline_fail(job->error, ADALINE_EINPUT,
                            "%.0f units of %zu inputs are past the limit of %d units or %d weights",
                            (double)lines * (double)columns, width, ADALINE_MAX_NEURONS,
                            ADALINE_MAX_WEIGHTS);
    job->learned->setup.settings = adaline_settings_default();
    SETTING(RULE) = (uint16_t)options->rule;
    SETTING(INPUTS) = (uint16_t)width;
    if (columns)
        set_units(job, lines, columns);
    else
        choose_size(job);
    return ADALINE_OK;
}
