#include "host/cli/model_options.h"
#include "host/files/limits.h"
#include "host/train/names.h"

enum { MOST_EPOCHS = 100000000 };

static struct {
    char **targets, *target, *ignore, *keep, *categories, *lags;
    char *rule, *hidden, *activation, *association, *rate, *threshold, *decay, *epochs, *seed;
    char *map, *radius, *vigilance, *clusters, *noise_floor;
    int regress, classify, products, balance, textbook;
} given;

static struct poptOption column_options[] = {
    {"target", 0, POPT_ARG_ARGV, &given.targets, 0,
     "the column to learn (default the last), or several of numbers", "COLUMN"},
    CLI_TEXT("ignore", given.ignore, "leave these columns out", "COLUMNS"),
    CLI_TEXT("keep", given.keep, "use these, though they look like ids or dates", "COLUMNS"),
    CLI_TEXT("categories", given.categories, "read these as categories, not numbers", "COLUMNS"),
    CLI_FLAG("regress", given.regress, "the target holds measurements"),
    CLI_FLAG("classify", given.classify, "the target holds classes"),
    CLI_FLAG("products", given.products, "add the product of each pair of inputs, and squares"),
    CLI_TEXT("lags", given.lags, "add the target's N previous values as inputs", "N"),
    POPT_TABLEEND,
};

static struct poptOption learning_options[] = {
    CLI_TEXT("rule", given.rule,
             ADALINE_LAYERS_RULE_NAMES " (default rival for classes, and adaline for values); "
                                       "without labels, " ADALINE_UNITS_RULE_NAMES,
             "NAME"),
    CLI_TEXT("hidden", given.hidden, "sizes of the hidden layers; alone, it means backprop",
             "N,..."),
    CLI_TEXT("activation", given.activation,
             "tanh, bipolar, sigmoid, ramp, linear, limiter or step", "NAME"),
    CLI_TEXT("association", given.association, "put N fixed random units before the layer", "N"),
    CLI_TEXT("rate", given.rate, "the learning rate (default automatic)", "RATE"),
    CLI_TEXT("threshold", given.threshold,
             "the margin of the perceptron and the rival rule, or the distance above which a row "
             "is novel",
             "THETA"),
    CLI_TEXT("decay", given.decay,
             "each sample shrinks the weights by R times the rate (default automatic)", "R"),
    CLI_FLAG("balance", given.balance, "give every class the same weight, whatever its size"),
    CLI_TEXT("epochs", given.epochs, "passes over the rows (default automatic)", "N"),
    CLI_TEXT("seed", given.seed, "of the order, the holdout and random weights (default 1)", "N"),
    CLI_FLAG("textbook", given.textbook, "the plain rule: no scaling, file order, constant rate"),
    POPT_TABLEEND,
};

static struct poptOption unit_options[] = {
    CLI_TEXT("map", given.map, "the map's units: a grid such as 6x6, or a line of N", "SIZE"),
    CLI_TEXT("radius", given.radius, "the steps from the winner within which units learn, at first",
             "N"),
    CLI_TEXT("vigilance", given.vigilance, "how well a row must match an ART cluster, from 0 to 1",
             "R"),
    CLI_TEXT("clusters", given.clusters, "the most clusters that ART may begin", "N"),
    CLI_TEXT("noise-floor", given.noise_floor, "ART2 drops a normalised input up to this size",
             "THETA"),
    POPT_TABLEEND,
};

struct poptOption cli_model_table[] = {
    CLI_TABLE(learning_options, "Learning:"),
    CLI_TABLE(unit_options, "Maps and ART (each automatic by default):"),
    CLI_TABLE(column_options, "Columns:"),
    POPT_TABLEEND,
};

static int parse_hidden(size_t *hidden, adaline_error *error) {
    if (!given.hidden)
        return ADALINE_OK;
    g_auto(GStrv) sizes = g_strsplit(given.hidden, ",", -1);
    if (!sizes[0] || g_strv_length(sizes) > ADALINE_MAX_HIDDEN)
        return adaline_fail(error, ADALINE_EUSAGE, "--hidden takes 1 to %d layers, not %u",
                            ADALINE_MAX_HIDDEN, g_strv_length(sizes));
    for (size_t i = 0; sizes[i]; i++)
        if (cli_count("each size in --hidden", g_strstrip(sizes[i]), 1, ADALINE_MAX_NEURONS,
                      &hidden[i], error))
            return ADALINE_EUSAGE;
    return ADALINE_OK;
}

static int parse_map(adaline_unit_options *units, adaline_error *error) {
    if (!given.map)
        return ADALINE_OK;
    g_auto(GStrv) sides = g_strsplit_set(given.map, "xX", -1);
    size_t count = g_strv_length(sides);
    if (count < 1 || count > 2)
        return adaline_fail(error, ADALINE_EUSAGE, "--map takes one or two sides, as in 20 or 6x6");
    units->lines = 1;
    if (cli_count("each side of --map", count == 2 ? g_strstrip(sides[0]) : NULL, 1,
                  ADALINE_MAX_NEURONS, &units->lines, error) ||
        cli_count("each side of --map", g_strstrip(sides[count - 1]), 1, ADALINE_MAX_NEURONS,
                  &units->columns, error))
        return ADALINE_EUSAGE;
    return ADALINE_OK;
}

static int parse_units(adaline_unit_options *units, adaline_error *error) {
    long radius = units->radius;
    if (cli_integer("--radius", given.radius, 0, ADALINE_MAX_NEURONS, &radius, error) ||
        cli_count("--clusters", given.clusters, 1, ADALINE_MAX_NEURONS, &units->clusters, error) ||
        cli_real("--vigilance", given.vigilance, 0, 1, &units->vigilance, error) ||
        cli_real("--noise-floor", given.noise_floor, 0, 1, &units->noise_floor, error))
        return ADALINE_EUSAGE;
    units->radius = (int)radius;
    return parse_map(units, error);
}

static int parse_learning(adaline_train_options *learning, adaline_error *error) {
    const char *activations[ADALINE_ACTIVATION_SIGMOID + 2] = {0};
    for (int i = 0; i <= ADALINE_ACTIVATION_SIGMOID; i++)
        activations[i] = adaline_activation_name(i);
    *learning = adaline_train_defaults();
    long epochs = 0, seed = learning->seed;
    if ((given.rule && adaline_choose_rule(given.rule, false, &learning->rule, error)) ||
        cli_choice("--activation", given.activation, activations, &learning->activation, error) ||
        cli_real("--rate", given.rate, 1e-12, 1e12, &learning->rate, error) ||
        cli_real("--threshold", given.threshold, 0, 1e12, &learning->threshold, error) ||
        cli_real("--decay", given.decay, 0, 1e12, &learning->decay, error) ||
        cli_integer("--epochs", given.epochs, 1, MOST_EPOCHS, &epochs, error) ||
        cli_integer("--seed", given.seed, 0, UINT32_MAX, &seed, error) ||
        cli_count("--association", given.association, 1, ADALINE_MAX_NEURONS,
                  &learning->association, error) ||
        parse_hidden(learning->hidden, error) || parse_units(&learning->units, error))
        return ADALINE_EUSAGE;
    learning->epochs = (uint32_t)epochs;
    learning->seed = (uint32_t)seed;
    learning->balance = given.balance;
    learning->method = adaline_method_for(given.textbook);
    return ADALINE_OK;
}

int cli_read_model_options(adaline_recipe_options *columns, adaline_train_options *learning,
                           adaline_error *error) {
    size_t lags = 0;
    if (parse_learning(learning, error) ||
        cli_count("--lags", given.lags, 1, ADALINE_MAX_COLUMNS - 1, &lags, error))
        return ADALINE_EUSAGE;
    if (given.regress && given.classify)
        return adaline_fail(error, ADALINE_EUSAGE, "give --regress or --classify, not both");
    given.target = given.targets ? g_strjoinv(",", given.targets) : NULL;
    *columns = (adaline_recipe_options){given.target,
                                        given.ignore,
                                        given.keep,
                                        given.categories,
                                        given.regress,
                                        given.classify,
                                        given.products,
                                        learning->method.unscaled,
                                        lags,
                                        adaline_asks_unsupervised(learning),
                                        adaline_coding_for(adaline_rule_asked(learning))};
    return ADALINE_OK;
}

bool cli_seed_given(void) {
    return given.seed;
}
