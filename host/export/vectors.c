/* Stimulus and expected results, one stream beat a line. */
#include "host/export/design.h"
#include "model/vector.h"

enum { WORD_DIGITS = 4, WORD_LINE = sizeof "0_0000_0000\n" - 1 };

/* The files have a line for every number, and printf would take most of an export's time. */
static char *put_hex(char *at, uint64_t value, size_t digits) {
    for (size_t i = digits; i-- > 0; value >>= 4)
        at[i] = "0123456789abcdef"[value & 15];
    return at + digits;
}

static char *extend(GString *text, size_t count) {
    g_string_set_size(text, text->len + count);
    return text->str + text->len - count;
}

static char *put_word_line(char *at, bool flag, int16_t side, int16_t word) {
    *at++ = flag ? '1' : '0';
    *at++ = '_';
    at = put_hex(at, (uint16_t)side, WORD_DIGITS);
    *at++ = '_';
    at = put_hex(at, (uint16_t)word, WORD_DIGITS);
    *at++ = '\n';
    return at;
}

void adaline_vectors_begin(adaline_design *design) {
    design->readings = adaline_bundle_file(design->bundle, "_readings.hex");
    design->inputs = adaline_bundle_file(design->bundle, "_inputs.hex");
    design->expected = adaline_bundle_file(design->bundle, "_expected.hex");
}

void adaline_vectors_add_beat(adaline_design *design, unsigned user, const int64_t *readings,
                              size_t count) {
    size_t user_digits = (g_bit_storage(user) + 3) / 4, digits = (size_t)design->reading_bits / 4;
    char *at = extend(design->readings, user_digits + count * (1 + digits) + 1);
    at = put_hex(at, user, user_digits);
    while (count-- > 0) {
        *at++ = '_';
        at = put_hex(at, (uint64_t)readings[count], digits);
    }
    *at = '\n';
    design->reading_beats++;
}

int adaline_vectors_add_sample(adaline_design *design, const int16_t *inputs, int16_t target,
                               bool learn) {
    size_t count = adaline_output_count(&design->settings);
    g_autofree int16_t *outputs = g_new0(int16_t, count);
    int16_t verdict = adaline_ref_step(design->ref, inputs, target, learn, outputs);
    size_t width = adaline_sample_width(&design->settings);
    char *at = extend(design->inputs, width * WORD_LINE);
    for (size_t i = 0; i < width; i++)
        at = put_word_line(at, learn, target, inputs[i]);
    at = extend(design->expected, count * WORD_LINE);
    bool is_complex = adaline_parts(&design->settings) == 2;
    for (size_t n = 0; n + 1 < count; n++)
        at = put_word_line(
            at, false, (int16_t)(is_complex ? adaline_ref_real_error(design->ref) : 0), outputs[n]);
    put_word_line(at, true, verdict, outputs[count - 1]);
    design->samples++;
    return adaline_has_classes(&design->settings) ? verdict : outputs[0];
}
