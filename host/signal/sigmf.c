#include "host/signal/sigmf.h"

#include <jansson.h>
#include <math.h>
#include <sndfile.h>
#include <string.h>

enum { MOST_CHANNELS = 512 };

static char *with_extension(const char *path, const char *extension) {
    if (!path || adaline_encoding_of(path, ADALINE_ENCODING_AUDIO) != ADALINE_ENCODING_SIGMF)
        return NULL;
    return g_strdup_printf("%.*s%s", (int)(strrchr(path, '.') - path), path, extension);
}

char *adaline_samples_path(const char *path) {
    char *samples = with_extension(path, ".sigmf-data");
    return samples ? samples : g_strdup(path);
}

char *adaline_metadata_path(const char *path) {
    return with_extension(path, ".sigmf-meta");
}

/* libsndfile's format for what follows a datatype's "c" or "r", or 0. */
static int sound_format_of(const char *type) {
    static const struct {
        const char *name;
        int format;
    } samples[] = {{"f32", SF_FORMAT_FLOAT},  {"f64", SF_FORMAT_DOUBLE}, {"i32", SF_FORMAT_PCM_32},
                   {"i16", SF_FORMAT_PCM_16}, {"i8", SF_FORMAT_PCM_S8},  {"u8", SF_FORMAT_PCM_U8}};
    for (size_t i = 0; i < G_N_ELEMENTS(samples); i++) {
        if (!g_str_has_prefix(type, samples[i].name))
            continue;
        const char *order = type + strlen(samples[i].name);
        if (g_str_equal(order, "_be"))
            return SF_FORMAT_RAW | SF_ENDIAN_BIG | samples[i].format;
        if (g_str_equal(order, "_le") || (!*order && order[-1] == '8'))
            return SF_FORMAT_RAW | SF_ENDIAN_LITTLE | samples[i].format;
    }
    return 0;
}

static bool holds_only_samples(const json_t *root) {
    const json_t *global = json_object_get(root, "global"), *capture;
    size_t i;
    json_array_foreach(json_object_get(root, "captures"), i, capture) {
        if (json_number_value(json_object_get(capture, "core:header_bytes")) != 0)
            return false;
    }
    return json_number_value(json_object_get(global, "core:trailing_bytes")) == 0;
}

int adaline_sigmf_read(const char *path, adaline_signal_format *format, int *channels,
                       adaline_error *error) {
    g_autofree char *name = adaline_metadata_path(path);
    json_error_t fault;
    json_auto_t *root = json_load_file(name, 0, &fault);
    const char *type;
    double rate = 0;
    json_int_t count = 1;
    if (!root || json_unpack_ex(root, &fault, 0, "{s{ss s?F s?I}}", "global", "core:datatype",
                                &type, "core:sample_rate", &rate, "core:num_channels", &count))
        return adaline_fail(error, ADALINE_EINPUT, "%s is no SigMF metadata: %s", name, fault.text);
    format->is_complex = *type == 'c';
    format->sound_format = *type == 'c' || *type == 'r' ? sound_format_of(type + 1) : 0;
    if (!format->sound_format)
        return adaline_fail(error, ADALINE_EINPUT,
                            "%s: the datatype '%.20s' is not one of f32, f64, i32, i16, i8 or u8, "
                            "written as in cf32_le",
                            name, type);
    if (count < 1 || count > MOST_CHANNELS)
        return adaline_fail(error, ADALINE_EINPUT, "%s: core:num_channels must be from 1 to %d",
                            name, MOST_CHANNELS);
    if (!holds_only_samples(root))
        return adaline_fail(error, ADALINE_EINPUT,
                            "%s: the dataset has headers or trailing bytes among its samples",
                            name);
    format->sample_rate = rate >= 1 && rate <= INT_MAX ? (int)lround(rate) : 0;
    *channels = (int)count;
    return ADALINE_OK;
}

void adaline_sigmf_write(FILE *stream, const adaline_signal_format *format) {
    json_auto_t *root = json_pack("{s{ss ss so*} s[{si}] s[]}", "global", "core:datatype",
                                  format->is_complex ? "cf32_le" : "rf32_le", "core:version",
                                  "1.0.0", "core:sample_rate",
                                  format->sample_rate ? json_integer(format->sample_rate) : NULL,
                                  "captures", "core:sample_start", 0, "annotations");
    json_dumpf(root, stream, JSON_INDENT(2));
    fputc('\n', stream);
}
