/* What a filter is asked to be, and all that follows from that alone. */
#ifndef ADALINE_FILTER_DESIGN_H
#define ADALINE_FILTER_DESIGN_H

#include "model/vector.h"

enum { ADALINE_MAX_TAPS = 65535, ADALINE_MAX_LAG = 65535, ADALINE_MAX_UPDATE_DELAY = 63 };
/* In one sample: its inputs, and the values of those when they are complex. */
enum { ADALINE_MAX_SAMPLE_INPUTS = 8, ADALINE_MAX_WIDTH = 2 * ADALINE_MAX_SAMPLE_INPUTS };
#define ADALINE_MIN_LEAK 1.2e-7
#define ADALINE_MAX_LEAK 0.03

/* A choice that is left open is settled by the samples. */
enum { ADALINE_NO, ADALINE_YES, ADALINE_OPEN };

typedef struct {
    size_t taps;               /* of each reference */
    size_t references;         /* 0 is taken as 1 */
    bool is_complex;           /* both signals and the taps are */
    size_t delay, input_delay; /* of the desired signal, and of the input */
    size_t ahead;     /* above 0, the filter predicts its input from this many samples before */
    size_t secondary; /* above 0, filtered-x: the taps in the path from its output to its error */
    int rule;         /* one whose input is LINE; the core may run its vector form */
    double rate;      /* 0 is automatic */
    double guard;     /* k in docs/filters.md; negative is the default */
    double leak;      /* the share of each tap that a learning sample takes away */
    size_t update_delay;
    bool textbook;
    int changes; /* whether a predictor works on its series' changes */
    int offsets; /* whether any other filter removes its signals' offsets */

    bool equalise;     /* the desired signal is symbols, and a sample is one symbol */
    int symbols;       /* ADALINE_SYMBOLS_BPSK to _QAM64 */
    size_t per_symbol; /* each reference's inputs in one symbol; 0 is taken as 1 */
    size_t feedback;   /* taps on the symbols before */
    size_t blind;      /* symbols on which it starts by the constant-modulus rule */
} adaline_filter_design;

/* In the order of their numbers, then NULL. */
extern const char *const adaline_symbol_names[];
/* On each axis: 2, 4 or 8. */
static inline int adaline_symbol_levels(int symbols) {
    return 8192 / adaline_symbol_unit((unsigned)symbols);
}

/* Every choice open. */
adaline_filter_design adaline_filter_default_design(size_t taps);
/* Both delays as the one number that users give, which is negative for the input's. */
static inline long adaline_signed_delay(const adaline_filter_design *design) {
    return (long)design->delay - (long)design->input_delay;
}
static inline void adaline_set_signed_delay(adaline_filter_design *design, long delay) {
    design->delay = delay > 0 ? (size_t)delay : 0;
    design->input_delay = delay < 0 ? 0 - (size_t)delay : 0;
}
/* The delay that suits an equaliser whose channel is unknown, and its length of blind start. */
size_t adaline_equaliser_delay(const adaline_filter_design *design);
size_t adaline_blind_symbols(const adaline_filter_design *design);
/* The last symbols of a blind start, which are decided as if they were QPSK. */
size_t adaline_upright_symbols(const adaline_filter_design *design);
bool adaline_can_govern(const adaline_filter_design *design);
/* ADALINE_EUSAGE, with the cause, unless a filter can be made to this design. */
int adaline_filter_check_design(const adaline_filter_design *design, adaline_error *error);

static inline enum adaline_gain_kind adaline_filter_gain(const adaline_filter_design *design) {
    return adaline_rule_numbered((unsigned)design->rule)->gain;
}
/* Sets the registers that give the rule and the shape. */
void adaline_filter_shape_settings(const adaline_filter_design *design, adaline_settings *settings);

/* Complex values have two parts, the real one first. A sample's inputs are in the order of time,
 * and those of one time in the order of the references. */
typedef struct {
    size_t parts, width; /* the values in a sample's output, and in its inputs */
    size_t span;         /* the samples in the delay line */
    /* Weights. The second row is a governor's bold one, the feedback taps or the secondary path. */
    size_t first_row, second_row;
    bool is_vector;
} adaline_filter_shape;
adaline_filter_shape adaline_filter_shape_of(const adaline_filter_design *design);

/* How a design runs: the defaults of its use, or the textbook's way. See docs/filters.md. */
typedef struct {
    double rate, deciding_rate, blind_rate; /* of normalised LMS, unless the design gives one */
    double guard;
    double tonality; /* the most of the line's energy that one mode may hold, for a late update */
    double epsilon;  /* as a share of the line's mean energy; 0 is the least that the core has */
    double input_room, desired_room; /* the most that their peaks may take of 16 bits */
    int finest_net_shift;
    bool studies_signals; /* settles open offsets and changes from the samples */
    bool primes_line;     /* a predictor starts by repeating, and learns once its line is full */
    bool makes_forecasts; /* a predictor's outputs are not the core's, which see later samples */
    bool doubts_taps;     /* those that have lowered no error shrink as the input grows */
    bool balances;        /* raises weak references to the level of the loudest */
    bool gathers_leak, notes_rounding;
} adaline_filter_method;
adaline_filter_method adaline_filter_method_of(const adaline_filter_design *design);

#endif
