#include "host/export/units.h"
#include "host/train/units/place.h"
#include "host/train/units/schedule.h"
#include "model/unsupervised.h"

#include <inttypes.h>

static void describe_schedule(adaline_bundle *bundle, const adaline_learned *model,
                              uint32_t learned) {
    GString *schedule = adaline_field(bundle, "VERILOG_SCHEDULE");
    long stages = 0;
    for (size_t stage = 0; stage < adaline_unit_stages(model); stage++) {
        uint64_t samples = adaline_unit_stage_start(model, stage + 1, learned) -
                           adaline_unit_stage_start(model, stage, learned);
        if (samples == 0)
            continue;
        const adaline_settings settings = adaline_unit_stage(model, stage).settings;
        g_autofree char *line = g_strdup_printf(
            "            32'd%" PRIu64 ", 16'd%u, 16'd%u, 16'd%u%s\n", samples,
            settings.reg[ADALINE_REG_RADIUS], settings.reg[ADALINE_REG_NEIGHBOUR_SHIFT],
            settings.reg[ADALINE_REG_RATE_SHIFT], stages++ ? "," : "");
        g_string_prepend(schedule, line);
    }
    adaline_field_number(bundle, "STAGES", stages);
    adaline_field_number(bundle, "LEARNED_ROWS", learned);
    g_string_append(adaline_field(bundle, "CORE"), learned ? "core_" : "");
}

void adaline_describe_units(adaline_design *design, const adaline_model *model, uint32_t learned) {
    adaline_bundle *bundle = design->bundle;
    const adaline_settings *settings = &design->settings;
    bool art = adaline_is_art(settings);
    bool by_overlap = adaline_rule_of(settings)->error == ADALINE_ERROR_OVERLAP;
    size_t units = adaline_units_in_use(&model->learned);
    adaline_field_number(bundle, "UNITS_IN_USE", (long)units);
    adaline_field_number(bundle, "BY_OVERLAP", by_overlap);
    adaline_field_number(bundle, "BY_DIRECTION", art && !by_overlap);
    g_string_append(adaline_field(bundle, "C_SEARCH"), art ? "find" : "nearest_unit");
    GString *classes = adaline_field(bundle, "C_UNIT_CLASSES");
    for (size_t unit = 0; unit < units; unit++)
        g_string_append_printf(classes, "%s%d,", unit % 20 == 19 ? "\n    " : " ",
                               model->learned.unit_labels ? model->learned.unit_labels[unit] : -1);
    g_string_append_printf(
        adaline_field(bundle, "LEGEND"),
        "// A design's result has the winner, from 0, in bits 27:16; bit 28 set if "
        "the row is novel;\n// and the distance times 2^%d in the low half.\n",
        model->learned.setup.format.net);
    describe_schedule(bundle, &model->learned, learned);
    adaline_bundle_fill(bundle, adaline_units_header_template, adaline_field(bundle, "C_UNITS"));
}

bool adaline_vectors_add_unit_sample(adaline_design *design, const adaline_learned *model,
                                     uint32_t learned, const int16_t *inputs) {
    static const enum adaline_register scheduled[] = {
        ADALINE_REG_RATE_SHIFT, ADALINE_REG_NEIGHBOUR_SHIFT, ADALINE_REG_RADIUS};
    bool learn = design->samples < learned;
    for (size_t stage = 0; learn && stage < adaline_unit_stages(model); stage++)
        if (adaline_unit_stage_start(model, stage, learned) == design->samples) {
            const adaline_settings settings = adaline_unit_stage(model, stage).settings;
            for (size_t i = 0; i < G_N_ELEMENTS(scheduled); i++)
                adaline_ref_write(design->ref, scheduled[i], settings.reg[scheduled[i]], NULL);
        }
    adaline_vectors_add_sample(design, inputs, 0, learn);
    bool held = true;
    for (size_t i = 0; i < design->settings.reg[ADALINE_REG_INPUTS]; i++)
        held &= ABS(inputs[i]) < 1 << (ADALINE_MAP_INPUT_BITS - 1);
    return held;
}
