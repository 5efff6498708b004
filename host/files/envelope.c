#include "host/files/envelope.h"
#include "host/files/atomic.h"
#include "host/files/limits.h"

#include <errno.h>
#include <glib.h>
#include <math.h>
#include <string.h>
#include <sys/stat.h>

#define FORMAT_NAME "adaline model"

json_t *adaline_numbers_json(const double *numbers, size_t count) {
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(array, json_real(numbers[i]));
    return array;
}

json_t *adaline_weights_json(const adaline_settings *settings, const double *weights) {
    json_t *layers = json_array();
    for (size_t layer = 0; layer < settings->reg[ADALINE_REG_LAYERS]; layer++) {
        json_t *rows = json_array();
        for (size_t neuron = 0; neuron < adaline_layer_neurons(settings, layer); neuron++) {
            json_t *row = json_array();
            for (size_t i = 0; i < adaline_row_length(settings, layer); i++, weights++) {
                bool whole = fabs(*weights) < 0x1p53 && *weights == floor(*weights);
                json_array_append_new(row, whole ? json_integer((json_int_t)*weights)
                                                 : json_real(*weights));
            }
            json_array_append_new(rows, row);
        }
        json_array_append_new(layers, rows);
    }
    return layers;
}

json_t *adaline_envelope_create(const char *kind, const adaline_settings *settings,
                                const double *weights) {
    json_t *values = json_object();
    for (unsigned address = 0; address < G_N_ELEMENTS(settings->reg); address++)
        if (adaline_setting_name(address))
            json_object_set_new(values, adaline_setting_name(address),
                                json_integer(settings->reg[address]));
    return json_pack("{ss si si ss so so}", "format", FORMAT_NAME, "version", ADALINE_MODEL_VERSION,
                     "arithmetic", ADALINE_ARITHMETIC_VERSION, "kind", kind, "registers", values,
                     "raw_weights", adaline_weights_json(settings, weights));
}

json_t *adaline_envelope_from_words(const char *kind, const adaline_settings *settings,
                                    const int32_t *weights) {
    size_t count = adaline_weight_count(settings);
    g_autofree double *values = g_new0(double, count);
    for (size_t i = 0; i < count; i++)
        values[i] = weights[i];
    return adaline_envelope_create(kind, settings, values);
}

int adaline_envelope_save(json_t *root, const char *path, adaline_error *error) {
    adaline_atomic file;
    int status = adaline_atomic_open(&file, path, error);
    if (!status && json_dumpf(root, file.stream, 0) && !ferror(file.stream)) {
        adaline_atomic_discard(&file);
        status = adaline_fail(error, ADALINE_ENOMEM, "no memory to write %s", path);
    }
    if (!status) {
        fputc('\n', file.stream);
        status = adaline_atomic_commit(&file, error);
    }
    json_decref(root);
    return status;
}

/* A parsed value takes far more memory than its text, so both are counted on the way in. */
typedef struct {
    FILE *stream;
    size_t bytes, values, containers;
} metered_stream;

static bool over_limit(const metered_stream *input) {
    return input->bytes > ADALINE_MAX_MODEL_BYTES || input->values > 3 * ADALINE_MAX_WEIGHTS ||
           input->containers > 32 * ADALINE_MAX_COLUMNS;
}

static size_t read_metered(void *buffer, size_t size, void *context) {
    metered_stream *input = context;
    size_t count = fread(buffer, 1, size, input->stream);
    input->bytes += count;
    for (const char *c = buffer; c < (char *)buffer + count; c++) {
        input->values += *c == ',';
        input->containers += *c == '[' || *c == '{' || *c == '"';
    }
    return over_limit(input) ? (size_t)-1 : count;
}

/* So that a file past the limits is refused before any of it is built in memory. */
static void meter_ahead(metered_stream *input) {
    struct stat file;
    char block[1 << 16];
    if (fstat(fileno(input->stream), &file) || !S_ISREG(file.st_mode))
        return;
    if (file.st_size > ADALINE_MAX_MODEL_BYTES)
        input->bytes = (size_t)file.st_size;
    while (read_metered(block, sizeof block, input) == sizeof block)
        continue;
    if (!over_limit(input) && fseek(input->stream, 0, SEEK_SET) == 0)
        *input = (metered_stream){.stream = input->stream};
}

static int parse(json_t **root, const char *path, adaline_error *error) {
    metered_stream input = {.stream = fopen(path, "re")};
    if (!input.stream)
        return adaline_fail(error, ADALINE_EINPUT, "%s", strerror(errno));
    meter_ahead(&input);
    json_error_t fault;
    *root = json_load_callback(read_metered, &input, JSON_REJECT_DUPLICATES, &fault);
    int read_error = ferror(input.stream) ? errno : 0;
    fclose(input.stream);
    if (read_error)
        return adaline_fail(error, ADALINE_EINPUT, "%s", strerror(read_error));
    if (over_limit(&input))
        return adaline_fail(error, ADALINE_EINPUT,
                            "past the limit for a model, of %d weights and %d MiB",
                            ADALINE_MAX_WEIGHTS, ADALINE_MAX_MODEL_BYTES >> 20);
    if (input.bytes == 0)
        return adaline_fail(error, ADALINE_EINPUT, "the file is empty");
    if (*root)
        return ADALINE_OK;
    bool cut = input.containers && (size_t)fault.position + 1 >= input.bytes;
    return adaline_fail(error, ADALINE_EINPUT, "%s (line %d, column %d: %s)",
                        cut ? "the model is cut off" : "not an adaline model", fault.line,
                        fault.column, fault.text);
}

static int read_header(adaline_envelope *envelope, const char *kind, adaline_error *error) {
    const char *format;
    json_int_t version;
    if (json_unpack(envelope->root, "{ss sI}", "format", &format, "version", &version) ||
        strcmp(format, FORMAT_NAME) != 0)
        return adaline_fail(error, ADALINE_EINPUT, "not an adaline model");
    json_int_t arithmetic = json_integer_value(json_object_get(envelope->root, "arithmetic"));
    if (version < 1 || version > ADALINE_MODEL_VERSION || arithmetic != ADALINE_ARITHMETIC_VERSION)
        return adaline_fail(error, ADALINE_EINPUT,
                            "the model is version %lld with arithmetic %lld, but this program "
                            "reads versions 1 to %d with arithmetic %d",
                            version, arithmetic, ADALINE_MODEL_VERSION, ADALINE_ARITHMETIC_VERSION);
    envelope->version = (int)version;
    if (json_unpack(envelope->root, "{ss}", "kind", &envelope->kind))
        return adaline_fail(error, ADALINE_EINPUT, "the model has no kind");
    if (kind && strcmp(kind, envelope->kind) != 0)
        return adaline_fail(error, ADALINE_EINPUT,
                            "this is a %.40s model, and a %s model is needed%s", envelope->kind,
                            kind,
                            g_str_equal(envelope->kind, "core")
                                ? "; read the core again, `like` the MODEL that it runs"
                                : "");
    return ADALINE_OK;
}

static int read_settings(adaline_envelope *envelope, adaline_error *error) {
    json_t *values = json_object_get(envelope->root, "registers");
    for (unsigned address = 0; address < G_N_ELEMENTS(envelope->settings.reg); address++) {
        const char *name = adaline_setting_name(address);
        json_int_t value;
        if (!name)
            continue;
        /* A file may predate the settings after these, each of which changes nothing at 0. */
        unsigned last_known = envelope->version == 1 ? ADALINE_REG_GUARD : ADALINE_REG_BALANCE;
        if (address > last_known && (envelope->version == 1 || !json_object_get(values, name)))
            continue;
        if (json_unpack(values, "{sI}", name, &value) || value < 0 || value > UINT16_MAX)
            return adaline_fail(error, ADALINE_EINPUT, "register %s is missing or out of range",
                                name);
        envelope->settings.reg[address] = (uint16_t)value;
    }
    return adaline_settings_check(&envelope->settings, error);
}

static bool append_layer(GArray *weights, const json_t *rows, size_t neurons, size_t length) {
    for (size_t neuron = 0; neuron < neurons; neuron++) {
        const json_t *row = json_array_get(rows, neuron);
        if (json_array_size(row) != length)
            return false;
        for (size_t i = 0; i < length; i++) {
            double value = json_number_value(json_array_get(row, i));
            if (!json_is_number(json_array_get(row, i)))
                return false;
            g_array_append_val(weights, value);
        }
    }
    return json_array_size(rows) == neurons;
}

double *adaline_weights_from_json(const adaline_settings *settings, const json_t *layers) {
    GArray *weights = g_array_new(FALSE, FALSE, sizeof(double));
    bool whole = json_array_size(layers) == settings->reg[ADALINE_REG_LAYERS];
    for (size_t layer = 0; whole && layer < json_array_size(layers); layer++)
        whole = append_layer(weights, json_array_get(layers, layer),
                             adaline_layer_neurons(settings, layer),
                             adaline_row_length(settings, layer));
    return (double *)g_array_free(weights, !whole);
}

static int read_weights(adaline_envelope *envelope, adaline_error *error) {
    envelope->weights = adaline_weights_from_json(&envelope->settings,
                                                  json_object_get(envelope->root, "raw_weights"));
    return envelope->weights
               ? ADALINE_OK
               : adaline_fail(error, ADALINE_EINPUT,
                              "raw_weights are not numbers in the shape that the registers give");
}

int adaline_envelope_load(adaline_envelope *envelope, const char *path, const char *kind,
                          adaline_error *error) {
    adaline_error cause;
    *envelope = (adaline_envelope){0};
    if (parse(&envelope->root, path, &cause) || read_header(envelope, kind, &cause) ||
        read_settings(envelope, &cause) || read_weights(envelope, &cause)) {
        adaline_envelope_free(envelope);
        return adaline_fail(error, ADALINE_EINPUT, "%s: %s", path, cause.message);
    }
    return ADALINE_OK;
}

void adaline_envelope_free(adaline_envelope *envelope) {
    json_decref(envelope->root);
    g_free(envelope->weights);
    *envelope = (adaline_envelope){0};
}
