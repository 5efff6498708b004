#include "host/selftest/device_runner.h"

#include "adaline/reference.h"
#include "driver/digest.h"
#include "host/backend/governor.h"

#include <glib.h>
#include <inttypes.h>

typedef struct {
    adaline_device *device;
    adaline_ref *ref;
    const random_case *model;
    adaline_error *error;
} pair;

#define DIFFER(both, ...) adaline_fail((both)->error, ADALINE_EMISMATCH, __VA_ARGS__)

static int load(const pair *both) {
    const random_case *model = both->model;
    int status = adaline_ref_configure(both->ref, &model->settings, both->error);
    if (status)
        return status;
    adaline_ref_write_weights(both->ref, model->weights);
    status = adaline_device_configure(both->device, &model->settings, both->error);
    if (!status)
        status = adaline_device_write_weights(both->device, model->weights, both->error);
    if (!status && model->has_governor)
        status = adaline_ref_write_governor(both->ref, model->governor, both->error);
    if (!status && model->has_governor)
        status = adaline_device_write_governor(both->device, model->governor, both->error);
    return status ? status
                  : adaline_device_keep(both->device, model->kept ? &model->samples : NULL,
                                        both->error);
}

/* The chip's CRC of results, on which comparing rests when samples run from the store. */
static int compare_digest(const pair *both, const adaline_results *results, size_t samples) {
    const size_t outputs = adaline_output_count(&both->model->settings);
    uint32_t got, wanted = ADALINE_CLEAR_DIGEST;
    for (size_t k = 0; k < samples; k++)
        wanted = adaline_digest_add_sample(wanted, results->outputs + k * outputs, outputs,
                                           results->verdicts[k]);
    int status = adaline_device_digest(both->device, &got, both->error);
    return status || got == wanted
               ? status
               : DIFFER(both, "the results are right, but their digest is 0x%08x, not 0x%08x", got,
                        wanted);
}

static int compare_pass(const pair *both, adaline_pass pass) {
    const adaline_settings *settings = &both->model->settings;
    const size_t outputs = adaline_output_count(settings), size = pass.count * (outputs + 1);
    g_autofree int16_t *values = g_new(int16_t, 2 * size + 1);
    const adaline_results got = {values + pass.count, values};
    const adaline_results wanted = {got.outputs + size, got.verdicts + size};
    const bool digests = adaline_device_holds(both->device, &both->model->samples);
    if (digests)
        adaline_device_clear_digest(both->device);
    int status = adaline_device_run(both->device, &both->model->samples, &pass, &got, both->error);
    if (status || pass.count == 0)
        return status;
    adaline_ref_run(both->ref, &both->model->samples, &pass, &wanted);
    for (size_t k = 0; k < pass.count; k++) {
        const size_t sample = pass.first + k + 1;
        for (size_t at = k * outputs; at < (k + 1) * outputs; at++)
            if (got.outputs[at] != wanted.outputs[at])
                return DIFFER(both, "sample %zu, output %zu is %d, not %d", sample,
                              at % outputs + 1, got.outputs[at], wanted.outputs[at]);
        if (got.verdicts[k] != wanted.verdicts[k])
            return DIFFER(both, "sample %zu, the %s is %d, not %d", sample,
                          adaline_is_filter(settings) ? "error" : "winner", got.verdicts[k],
                          wanted.verdicts[k]);
    }
    return digests ? compare_digest(both, &wanted, pass.count) : ADALINE_OK;
}

/* As word * lanes + lane. */
static size_t place_of_weight(const adaline_capacity *core, const adaline_settings *settings,
                              size_t index) {
    for (size_t layer = 0;; layer++) {
        const size_t length = adaline_row_length(settings, layer);
        if (index < adaline_layer_neurons(settings, layer) * length)
            return adaline_row_place(core, settings, layer, index / length) + index % length;
        index -= adaline_layer_neurons(settings, layer) * length;
    }
}

static int compare_weights(const pair *both) {
    const adaline_capacity *core = adaline_device_capacity(both->device);
    const size_t count = adaline_weight_count(&both->model->settings);
    g_autofree int32_t *got = g_new(int32_t, count), *wanted = g_new(int32_t, count);
    int status = adaline_device_read_weights(both->device, got, both->error);
    if (status)
        return status;
    adaline_ref_read_weights(both->ref, wanted);
    size_t wrong = 0, first = 0;
    for (size_t i = 0; i < count; i++)
        if (got[i] != wanted[i] && wrong++ == 0)
            first = i;
    if (!wrong)
        return ADALINE_OK;
    const size_t place = place_of_weight(core, &both->model->settings, first);
    return DIFFER(both,
                  "the weight in word %zu, lane %zu is 0x%06x, not 0x%06x (%zu of %zu differ)",
                  place / core->lanes, place % core->lanes, (uint32_t)got[first] & 0xFFFFFF,
                  (uint32_t)wanted[first] & 0xFFFFFF, wrong, count);
}

static int compare_governor(const pair *both) {
    int32_t got[ADALINE_GOVERNOR_VARIABLES], wanted[ADALINE_GOVERNOR_VARIABLES];
    int status = adaline_device_read_governor(both->device, got, both->error);
    adaline_ref_read_governor(both->ref, wanted);
    for (unsigned i = 0; !status && i < ADALINE_GOVERNOR_VARIABLES; i++)
        if (got[i] != wanted[i])
            return DIFFER(both, "the governor's %s is %d, not %d", adaline_governor_name(i), got[i],
                          wanted[i]);
    return status;
}

static int compare_counters(const pair *both, const adaline_counters *before) {
    const bool counts =
        adaline_device_capacity(both->device)->features >> ADALINE_FEATURE_UPDATES & 1;
    adaline_counters after = *before;
    int status = adaline_device_counters(both->device, &after, both->error);
    const struct {
        const char *name;
        uint64_t got, wanted;
    } counters[] = {
        {"SATURATIONS", after.saturations - before->saturations,
         adaline_ref_saturations(both->ref)},
        {"UPDATES", after.updates - before->updates, counts ? adaline_ref_updates(both->ref) : 0},
    };
    for (size_t i = 0; !status && i < G_N_ELEMENTS(counters); i++)
        if (counters[i].got != counters[i].wanted)
            return DIFFER(both, "%s rose by %" PRIu64 ", not %" PRIu64, counters[i].name,
                          counters[i].got, counters[i].wanted);
    /* No sample takes less than a clock, or as long as 2^20 of them. */
    const uint64_t cycles = after.cycles - before->cycles, samples = both->model->samples.count;
    if (!status && (cycles < samples || cycles > samples << 20))
        return DIFFER(both, "CYCLES rose by %" PRIu64 " in %" PRIu64 " samples", cycles, samples);
    return status;
}

static int compare(const pair *both) {
    const random_case *model = both->model;
    const size_t unlearned = model->unlearned;
    adaline_counters before;
    int status = adaline_device_counters(both->device, &before, both->error);
    if (!status)
        status = load(both);
    if (!status)
        status = compare_pass(both, (adaline_pass){0, 1, unlearned, false});
    if (!status)
        status = compare_pass(both,
                              (adaline_pass){unlearned, 1, model->samples.count - unlearned, true});
    if (!status)
        status = compare_weights(both);
    if (!status && adaline_is_governed(&model->settings))
        status = compare_governor(both);
    return status ? status : compare_counters(both, &before);
}

static void run(case_runner *base, const random_case *model) {
    device_runner *self = (device_runner *)base;
    if (self->status)
        return;
    adaline_error cause;
    const pair both = {self->device, adaline_ref_create(), model, &cause};
    self->cases++;
    self->status = both.ref ? compare(&both)
                            : adaline_fail(&cause, ADALINE_ENOMEM, "no memory for the reference");
    adaline_ref_destroy(both.ref);
    adaline_device_keep(self->device, NULL, NULL);
    if (!self->status)
        return;

    const adaline_settings *settings = &model->settings;
    g_autoptr(GString) shape = g_string_new("");
    for (size_t layer = 0; layer < settings->reg[ADALINE_REG_LAYERS]; layer++)
        g_string_append_printf(shape, "-%zu", adaline_layer_neurons(settings, layer));
    adaline_fail(self->error, self->status, "case %zu (%s %u%s): %s", self->cases,
                 adaline_rule_of(settings)->name, settings->reg[ADALINE_REG_INPUTS], shape->str,
                 cause.message);
}

device_runner device_runner_create(adaline_device *device, random_dice *dice,
                                   adaline_error *error) {
    return (device_runner){
        .base = {adaline_device_capacity(device), dice, run}, .device = device, .error = error};
}
