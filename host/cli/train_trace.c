/* The textbook's table: one line for each sample learned from. */
#include "host/cli/train.h"
#include "host/files/text.h"
#include "model/unsupervised.h"

enum { LEAST_WIDTH = 9, MOST_DIGITS = 5 };

/* --json keeps standard output to itself. */
static FILE *trace_stream(void) {
    return cli_shared.json ? stderr : stdout;
}

__attribute__((format(printf, 2, 3))) static void print_heading(GArray *widths, const char *format,
                                                                ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *heading = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *printable = adaline_printable(heading);
    int length = (int)g_utf8_strlen(printable, -1), width = MAX(length, LEAST_WIDTH);
    fprintf(trace_stream(), " %*s%s", width - length, "", printable);
    g_array_append_val(widths, width);
}

static void print_numbered(GArray *widths, const char *stem, size_t count) {
    if (count == 1)
        print_heading(widths, "%s", stem);
    for (size_t i = 1; count > 1 && i <= count; i++)
        print_heading(widths, "%s%zu", stem, i);
}

/* w1, w2, b for a lone neuron. Otherwise w1.2 is neuron 1's second weight, and neurons are counted
 * through the layers. */
static void print_weight_headings(GArray *widths, const adaline_settings *settings) {
    bool biased = !adaline_is_unsupervised(settings);
    bool alone = adaline_weight_count(settings) == adaline_row_length(settings, 0);
    size_t neuron = 1;
    for (size_t layer = 0; layer < settings->reg[ADALINE_REG_LAYERS]; layer++) {
        for (size_t n = 0; n < adaline_layer_neurons(settings, layer); n++, neuron++) {
            g_autofree char *number = alone ? g_strdup("") : g_strdup_printf("%zu", neuron);
            for (size_t i = 1; i <= adaline_row_length(settings, layer) - biased; i++)
                print_heading(widths, "w%s%s%zu", number, alone ? "" : ".", i);
            if (biased)
                print_heading(widths, "b%s", number);
        }
    }
}

static void explain(const adaline_recipe *recipe) {
    if (!recipe->unscaled)
        cli_say("note: the trace shows scaled values and shuffled rows; --textbook keeps your own");
    if (recipe->unsupervised)
        return;
    if (recipe->class_count == 2 && !g_str_equal(recipe->classes[1], "1"))
        cli_say("note: a target of 1 is the class '%s'", recipe->classes[1]);
    if (recipe->class_count > 2) {
        g_autofree char *classes = adaline_list(recipe->classes);
        cli_say("note: the outputs and targets are those of the classes %s", classes);
    }
}

static GArray *print_headings(const adaline_model *model, const adaline_trace_step *step) {
    GArray *widths = g_array_new(FALSE, FALSE, sizeof(int));
    g_auto(GStrv) features = adaline_feature_names(&model->recipe);
    explain(&model->recipe);
    fputs("epoch   row", trace_stream());
    for (char **name = features; *name; name++)
        print_heading(widths, "%s", *name);
    const char *net = step->targets                                    ? "net"
                      : adaline_is_art(&model->learned.setup.settings) ? "match"
                                                                       : "D";
    print_numbered(widths, net, step->neurons);
    print_numbered(widths, "z", step->units ? step->neurons : 0);
    print_numbered(widths, step->targets ? "output" : "winner", step->output_count);
    print_numbered(widths, "target", step->targets ? step->output_count : 0);
    print_weight_headings(widths, &model->learned.setup.settings);
    fputc('\n', trace_stream());
    return widths;
}

/* A small number gives up digits to stay within its column. Returns the next column's width. */
static const int *append_values(GString *line, const int *width, const double *values,
                                size_t count) {
    for (size_t i = 0; i < count; i++, width++) {
        char text[G_ASCII_DTOSTR_BUF_SIZE];
        int digits = MOST_DIGITS;
        int length;
        while ((length = snprintf(text, sizeof text, "%.*g", digits, values[i] + 0.0)) > *width)
            digits--;
        for (int gap = *width - length; gap >= 0; gap--)
            g_string_append_c(line, ' ');
        g_string_append_len(line, text, length);
    }
    return width;
}

void cli_show_step(const adaline_trace_step *step, void *context) {
    cli_training *run = context;
    if (!run->trace_widths)
        run->trace_widths = print_headings(&run->model, step);
    g_autoptr(GString) line = g_string_new(NULL);
    g_string_printf(line, "%5u %5u", step->epoch,
                    g_array_index(run->training.view.rows, uint32_t, step->row) + 1);
    const int *width = &g_array_index(run->trace_widths, int, 0);
    width = append_values(line, width, step->inputs, step->input_count);
    width = append_values(line, width, step->nets, step->neurons);
    width = append_values(line, width, step->units, step->units ? step->neurons : 0);
    width = append_values(line, width, step->outputs, step->output_count);
    width = append_values(line, width, step->targets, step->targets ? step->output_count : 0);
    append_values(line, width, step->weights, step->weight_count);
    fputs(g_string_append_c(line, '\n')->str, trace_stream());
}
