/* Exports a model from `adaline train`. */
#include "host/export/readings.h"
#include "host/export/units.h"
#include "host/model/answers.h"
#include "host/reference/activation.h"
#include "host/train/predict.h"
#include "host/train/samples.h"
#include "host/train/units/schedule.h"

#include <string.h>

/* Every curve is level over each such stretch of nets. */
enum { STRETCH = 64 };
enum { MOST_VECTOR_INPUTS = 1 << 26 }; /* each is a line of a file */

/* The curves are tabulated from the reference, so the header holds no second copy of them. */
static void add_activation(GString *code, int activation, const char *name) {
    adaline_tanh_table tanh_table;
    adaline_tanh_table_fill(&tanh_table);
    int least = adaline_activate(&tanh_table, activation, INT16_MIN).output;
    int most = adaline_activate(&tanh_table, activation, INT16_MAX).output;
    if (activation == ADALINE_ACTIVATION_LINEAR || activation == ADALINE_ACTIVATION_RAMP) {
        g_string_append_printf(code, "        return (int16_t)%s_limit(net, %d, %d);\n", name,
                               least, most);
        return;
    }
    int first = INT16_MIN, last = INT16_MAX + 1 - STRETCH;
    while (adaline_activate(&tanh_table, activation, (int16_t)(first + STRETCH)).output == least)
        first += STRETCH;
    while (adaline_activate(&tanh_table, activation, (int16_t)(last - STRETCH)).output == most)
        last -= STRETCH;
    g_string_append(code, "        static const int16_t curve[] = {");
    for (int net = first; net <= last; net += STRETCH)
        g_string_append_printf(code, "%s%d,",
                               (net - first) % (12 * STRETCH) ? " " : "\n            ",
                               adaline_activate(&tanh_table, activation, (int16_t)net).output);
    g_string_append_printf(
        code, "\n        };\n        return curve[(%s_limit(net, %d, %d) + %d) / %d];\n", name,
        first, last, -first, STRETCH);
}

static void describe_layers(adaline_bundle *bundle, const adaline_settings *settings) {
    const uint16_t *reg = settings->reg;
    GString *widths = adaline_field(bundle, "C_WIDTHS");
    size_t widest = 0;
    g_string_printf(widths, "%u", reg[ADALINE_REG_INPUTS]);
    for (size_t layer = 0; layer < reg[ADALINE_REG_LAYERS]; layer++) {
        g_string_append_printf(widths, ", %zu", adaline_layer_neurons(settings, layer));
        widest = MAX(widest, adaline_layer_neurons(settings, layer));
    }
    adaline_field_number(bundle, "WIDEST", (long)widest);

    GString *code = adaline_field(bundle, "C_ACTIVATIONS");
    g_string_append(code, "    if (last_layer) {\n");
    add_activation(code, reg[ADALINE_REG_OUTPUT_ACTIVATION], bundle->name);
    g_string_append(code, "    } else {\n");
    add_activation(code, reg[ADALINE_REG_HIDDEN_ACTIVATION], bundle->name);
    g_string_append(code, "    }\n");

    GString *answer = adaline_field(bundle, "C_ANSWER");
    if (!adaline_has_classes(settings))
        g_string_append(answer, adaline_trailing_targets(settings) ? "(void)best, inputs[0]"
                                                                   : "inputs[best]");
    else
        g_string_printf(answer, "%s%u + best / %u",
                        reg[ADALINE_REG_TARGETS] == ADALINE_TARGETS_BINARY ? "best_net < 0 ? 0 : "
                                                                           : "",
                        reg[ADALINE_REG_FIRST_CLASS], reg[ADALINE_REG_GROUP]);
}

static void describe_values(adaline_bundle *bundle, const adaline_recipe *recipe, int net_bits) {
    GString *legend = adaline_field(bundle, "LEGEND");
    adaline_field_number(bundle, "SEVERAL_TARGETS", recipe->target_count > 1);
    adaline_field_number(bundle, "MEASURED", recipe->target_count && !recipe->classes);
    for (size_t n = 0; n < recipe->target_count; n++) {
        adaline_scale scale = recipe->target_scales[n];
        g_string_append_printf(adaline_field(bundle, "TARGET_SCALES"), "\n        {%.17e, %.17e},",
                               scale.centre, scale.spread);
        if (recipe->classes)
            continue;
        g_string_append_printf(legend, "// Output %zu: ", n);
        adaline_append_quoted(legend, recipe->columns[recipe->targets[n]]);
        g_string_append_printf(legend, " is %.17g + %.17g * output / 2^%d\n", scale.centre,
                               scale.spread, net_bits);
    }
}

static void describe_balance(adaline_bundle *bundle, const adaline_model *model) {
    GString *cases = adaline_field(bundle, "VERILOG_HALVINGS");
    const double *weights = model->learned.class_weights;
    for (size_t k = 0; weights && k < model->recipe.class_count; k++)
        g_string_append_printf(cases, "        16'd%zu: halvings = 4'd%d;\n", k,
                               adaline_nearest_halvings(weights[k]));
}

static void describe_recipe(adaline_bundle *bundle, const adaline_recipe *recipe) {
    adaline_field_number(bundle, "READINGS", (long)recipe->input_count);
    adaline_field_number(bundle, "PLAIN", (long)adaline_recipe_plain_width(recipe));
    adaline_field_number(bundle, "FEATURES", (long)adaline_recipe_width(recipe));
    adaline_field_number(bundle, "PRODUCTS", recipe->products);
    adaline_field_number(bundle, "ROUNDED_PRODUCTS", recipe->products && !recipe->unscaled);
    adaline_field_number(bundle, "EXACT_PRODUCTS", recipe->products && recipe->unscaled);
    adaline_field_number(bundle, "CHANGES", 0);
    adaline_field_number(bundle, "WIDE_OUTPUT", 0);
    adaline_field_number(bundle, "CLASS_COUNT", (long)recipe->class_count);
    adaline_field_number(bundle, "READINGS_A_BEAT", 1);
    adaline_field_number(bundle, "USER_BITS", 18);

    GString *legend = adaline_field(bundle, "LEGEND"), *list = adaline_field(bundle, "C_CLASSES");
    for (size_t i = 0; i < recipe->class_count; i++) {
        adaline_append_quoted(g_string_append(list, "\n    "), recipe->classes[i]);
        g_string_append_c(list, ',');
        g_string_append_printf(legend, "// Class %zu is ", i);
        adaline_append_quoted(legend, recipe->classes[i]);
        g_string_append_c(legend, '\n');
    }
}

/* --textbook multiplies the values before it rounds them, and a design only has the readings. */
static bool products_follow_from_factors(const adaline_recipe *recipe, adaline_format format,
                                         const int16_t *inputs) {
    size_t plain = adaline_recipe_plain_width(recipe);
    const int16_t *product = inputs + plain;
    for (size_t i = 0; recipe->products && i < plain; i++)
        for (size_t j = i; j < plain; j++)
            if (*product++ != adaline_quantise(inputs[i] * inputs[j], -format.input))
                return false;
    return true;
}

static int add_vectors(adaline_design *design, const adaline_exported_feature *features,
                       const adaline_model *model, const adaline_view *view, uint32_t learned_rows,
                       adaline_error *error) {
    bool layered = !model->recipe.unsupervised;
    const adaline_format format = model->learned.setup.format;
    size_t width = adaline_recipe_width(&model->recipe);
    if (view->rows->len * width > MOST_VECTOR_INPUTS)
        return adaline_fail(error, ADALINE_EINPUT,
                            "%s: test vectors have a line for each of a row's %zu inputs, so give "
                            "--data at most %zu rows",
                            view->sheet->name, width, MOST_VECTOR_INPUTS / width);
    g_auto(adaline_dataset) rows = {0};
    g_autofree double *answers = g_new0(double, (view->rows->len * model->recipe.target_count));
    g_autofree int16_t *inputs = g_new0(int16_t, adaline_sample_width(&design->settings));
    adaline_backend *host = NULL;
    int status = adaline_backend_open_host(&host, false, error);
    if (!status)
        status = adaline_scale_rows(&rows, view, view->rows, false, false, NULL, error);
    if (!status && layered)
        status = adaline_predict(host, &model->learned, &rows, answers, error);
    adaline_backend_close(host);

    adaline_vectors_begin(design);
    for (size_t r = 0; !status && r < rows.count; r++) {
        size_t row = g_array_index(view->rows, uint32_t, r);
        memcpy(inputs, rows.inputs + r * rows.width, rows.width * sizeof *inputs);
        for (size_t i = 0; model->recipe.unscaled && i < rows.width; i++)
            inputs[i] = adaline_quantise(rows.real_inputs[r * rows.width + i], format.input);
        bool as_predicted =
            layered
                ? ldexp(adaline_vectors_add_sample(design, inputs, 0, false),
                        rows.classes ? 0 : -format.net) == answers[r * model->recipe.target_count]
                : adaline_vectors_add_unit_sample(design, &model->learned, learned_rows, inputs);
        /* Only for a --textbook model does `predict` change the formats to suit the rows. */
        if (!as_predicted)
            return adaline_fail(error, ADALINE_EINPUT,
                                "%s goes beyond this --textbook model's number formats, which an "
                                "export cannot widen; train it with rows as large",
                                view->sheet->name);
        if (model->recipe.unscaled && !products_follow_from_factors(&model->recipe, format, inputs))
            return adaline_fail(error, ADALINE_EINPUT,
                                "%s: row %zu is finer than a reading's %d binary places, so its "
                                "products differ; round it, or train without --textbook",
                                view->sheet->name, row + 1, format.input);
        status = adaline_export_row(design, features, view, row, error);
    }
    return status;
}

int adaline_export_table(adaline_bundle *bundle, const adaline_model *saved,
                         const adaline_view *view, const adaline_export_options *options,
                         adaline_error *error) {
    adaline_model exported = *saved, *model = &exported;
    if (options->learned_rows)
        adaline_schedule_afresh(&exported.learned);
    bool layered = !model->recipe.unsupervised;
    const adaline_setup settled =
        layered ? model->learned.setup : adaline_settled_setup(&model->learned);
    const adaline_setup *setup = &settled;
    g_auto(adaline_design) design = {0};
    g_autofree adaline_exported_feature *features = NULL;
    int status = adaline_design_open(&design, bundle, setup, model->learned.weights, error);
    if (!status)
        status = adaline_design_add_core(&design, options, error);
    if (!status)
        status = adaline_export_readings(&features, &design, model, MAX(options->fraction_bits, 0),
                                         error);
    if (!status && view)
        status = add_vectors(&design, features, model, view, options->learned_rows, error);
    if (status)
        return status;
    bool plain = model->recipe.target_count <= 1 && !options->learned_rows;
    adaline_field_number(bundle, "PLAIN_STREAM", plain);
    adaline_field_number(bundle, "PLAIN_TARGET", plain && !model->learned.class_weights);
    adaline_field_number(bundle, "LAYERED", layered);
    adaline_field_number(bundle, "OUTPUTS", (long)adaline_output_count(&setup->settings));
    describe_recipe(bundle, &model->recipe);
    if (layered)
        describe_layers(bundle, &setup->settings);
    else
        adaline_describe_units(&design, model, options->learned_rows);
    describe_values(bundle, &model->recipe, setup->format.net);
    describe_balance(bundle, model);
    adaline_design_finish(&design, adaline_table_header_template, adaline_table_top_template);
    return ADALINE_OK;
}
