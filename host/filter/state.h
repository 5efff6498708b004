/* The inside of a filter, shared by the files of this folder. */
#ifndef ADALINE_FILTER_STATE_H
#define ADALINE_FILTER_STATE_H

#include "host/backend/governor.h"
#include "host/filter/filter.h"
#include "host/filter/lateness.h"
#include "host/filter/levels.h"

enum {
    FILTER_CHUNK = 16384, /* the most values in one call to the backend */
    /* The plain guard forgets 1/64 a sample, so none of its 48 bits depends on an older error. */
    FILTER_GUARD_MEMORY = 4096,
};

#define SETTING(setup, name) ((setup)->settings.reg[ADALINE_REG_##name])
#define VARIABLE(filter, name) ((filter)->governor.variables[ADALINE_GOVERNOR_##name])

/* The latest samples of a signal, indexed by their positions in the stream. */
typedef struct {
    double *values;
    size_t width;
} adaline_filter_ring;
/* The first value of the sample at a position. Any others follow it. */
#define AT(filter, ring, position)                                                                 \
    ((filter)->ring.values[((position) & (filter)->mask) * (filter)->ring.width])

/* Calls an inline function with the filter's shape, which for one real input is a constant. */
#define SHAPED(function, filter, ...)                                                              \
    ((filter)->shape.width == 1                                                                    \
         ? function(filter, (adaline_filter_shape){.width = 1, .parts = 1}, __VA_ARGS__)           \
         : function(filter, (filter)->shape, __VA_ARGS__))

struct adaline_filter {
    adaline_filter_design design;
    adaline_filter_shape shape;
    adaline_filter_method method;
    adaline_filter_source source;
    adaline_filter_levels levels;
    adaline_filter_offsets offsets;
    adaline_filter_balance balance;
    adaline_setup setup;
    adaline_filter_tally tally;
    adaline_backend *backend;

    double *taps;    /* both rows, in the units of the desired signal and the raised inputs */
    bool taps_stale; /* the core has learned since they were read */
    struct {
        bool known; /* otherwise the core starts as from power-up */
        double variables[ADALINE_GOVERNOR_VARIABLES], *line;
    } governor;
    struct {
        bool chooses;   /* between levels and changes */
        uint64_t began; /* the position of the series' first reading */
        double *taps;   /* those that forecasts are made with */
    } predictor;
    struct {
        double *path;       /* the true secondary path; the second row is its estimate */
        size_t silent_taps; /* that lead the path */
        double gain;        /* a power of two that the estimate's norm is below */
        double power;       /* of the estimate, once it is divided by that */
        double lateness;    /* of the error behind the output, by the estimate */
        bool expects_tone;  /* whatever the noise has been so far */
    } loop;
    adaline_curve uncentred;  /* the curve, were no offset to be left out of it */
    adaline_opening *opening; /* or NULL */

    bool frozen, only_applies, deciding, is_float;
    double last_decision[2];
    uint64_t blind_until; /* the position at which a blind equaliser starts to decide */
    size_t waiting;       /* the latest samples whose updates are still to come */
    bool fixed;           /* no register changes, as in a design with no host */
    bool direct;          /* the samples go to the core as they are */
    uint64_t diverged_at; /* 0 unless it has */
    uint64_t lessons;     /* learning samples since the stream began, which time the leak */
    uint64_t started_us;
    adaline_counters counted; /* the backend's totals when the tally last took from them */

    /* The last `remembered` errors rebuild the plain guard, and the updates that are waiting. */
    uint64_t position, mask;
    adaline_filter_ring series;                  /* the input, less its offset */
    adaline_filter_ring inputs, desired, errors; /* a delayed input is there early */
    adaline_filter_ring bases;                   /* the offset that each desired sample lost */
    adaline_filter_ring forecasts; /* each as a rise from the last value that it knew */
    adaline_filter_ring symbols;   /* that an equaliser feeds back */
    adaline_filter_ring echoes;    /* of the outputs so far, at the error microphone */
    size_t remembered;

    struct {
        int16_t raw_inputs[FILTER_CHUNK], raw_targets[FILTER_CHUNK], raw_outputs[FILTER_CHUNK];
        double inputs[FILTER_CHUNK], targets[FILTER_CHUNK];
    } chunk;
};

static inline bool is_governed(const adaline_filter *filter) {
    return adaline_filter_gain(&filter->design) == ADALINE_GAIN_GOVERNED;
}

static inline bool is_normalised(const adaline_filter *filter) {
    return adaline_filter_gain(&filter->design) == ADALINE_GAIN_NORMALISED;
}

/* Whether the core decides between levels of its own, to which the symbols must be scaled. */
static inline bool has_levels(const adaline_filter *filter) {
    return filter->design.equalise && filter->shape.is_vector;
}

static inline bool is_blind(const adaline_filter *filter) {
    return filter->design.blind && !filter->deciding;
}

static inline bool keeps_modulus(const adaline_filter *filter) {
    return SETTING(&filter->setup, SYMBOLS) == ADALINE_SYMBOLS_MODULUS;
}

/* The past inputs on which the core's state depends. */
static inline size_t line_memory(const adaline_filter *filter) {
    return filter->shape.span + filter->design.update_delay + filter->design.secondary;
}

/* The reference that one of a sample's input values comes from. */
static inline size_t reference_of(const adaline_filter *filter, size_t value) {
    return value / filter->shape.parts % filter->design.references;
}

static inline size_t chunk_room(const adaline_filter *filter) {
    return FILTER_CHUNK / (filter->shape.width + filter->shape.parts - 1);
}

static inline size_t lag_of(const adaline_filter *filter) {
    return filter->design.ahead + filter->design.input_delay;
}

/* A sample, or for LMS a line energy, above one of these needs a new setup first. */
typedef struct {
    double input, desired, line_energy;
} adaline_filter_limits;

/* setup.c: from the levels to the registers. */
adaline_setup adaline_filter_suited_setup(const adaline_filter *filter);
adaline_filter_limits adaline_filter_limits_of(const adaline_filter *filter);
/* Sets the registers that say where the targets come from. */
void adaline_filter_set_stage(const adaline_filter *filter, adaline_setup *setup);
/* A plain rule's automatic rate, for the signals so far. */
double adaline_filter_safe_rate(const adaline_filter *filter);
/* Makes the setup hold signals that many times as large as any so far. */
void adaline_filter_make_headroom(adaline_filter *filter, double gain);

/* taps.c. How much larger a row's weights are in the core than in the signals' units. */
double adaline_filter_row_gain(const adaline_filter *filter, size_t row, adaline_format format);
/* Where a tap's real part is among the taps; see adaline_filter_tap. */
size_t adaline_filter_tap_place(const adaline_filter *filter, size_t reference, size_t age);
double adaline_filter_tap_norm(const adaline_filter *filter);
/* Sets the taps that a filter starts from when none are given. */
void adaline_filter_clear_taps(adaline_filter *filter);
/* Makes any bold row a copy of the steady one. */
void adaline_filter_match_rows(adaline_filter *filter);

/* offsets.c. Puts the samples from the present position on in the rings, less their offsets.
 * Returns how many: it stops where adaline_filter_forget_step has work to do. */
size_t adaline_filter_centre(adaline_filter *filter, const double *inputs, const double *desired,
                             size_t count);
int adaline_filter_forget_step(adaline_filter *filter, adaline_error *error);
static inline bool adaline_filter_judges_offsets(const adaline_filter *filter) {
    return filter->design.offsets == ADALINE_OPEN && !filter->fixed && !filter->direct &&
           !filter->only_applies;
}
/* Gives the desired signal's offset back to the outputs or to the errors. */
void adaline_filter_restore_offset(const adaline_filter *filter, double *outputs, double *errors,
                                   size_t count);
/* Whether the governor has found offsets of its own, and what they are. */
bool adaline_filter_governor_offsets(const adaline_filter *filter, double *input, double *desired);
/* Decides whether the source's samples are `direct`, and if so leaves its offsets to the core. */
void adaline_filter_choose_direct(adaline_filter *filter);
/* Rounds the offsets to the formats; they then stay as they are. */
void adaline_filter_fix_offsets(adaline_filter *filter);

/* balance.c. Adds `count` samples of the inputs' ring to what is known of each reference. */
void adaline_filter_weigh_references(adaline_filter *filter, uint64_t position, size_t count);
/* Suits the boosts to the samples so far, and to one that is `waiting` in the ring, or NULL. The
 * taps must have been fetched. Returns whether any changed, and the core then needs a reload. */
bool adaline_filter_rebalance(adaline_filter *filter, const double *waiting);

/* core.c: traffic with the backend. */
int adaline_filter_send(adaline_filter *filter, size_t count, bool learn, double *outputs,
                        adaline_error *error);
/* Reads the taps, and the governor's state. */
int adaline_filter_fetch(adaline_filter *filter, adaline_error *error);
int adaline_filter_count(adaline_filter *filter, bool tallied, adaline_error *error);
/* Gives the core the filter's setup and state. */
int adaline_filter_load_core(adaline_filter *filter, adaline_error *error);
/* The same, for a new setup in the middle of a stream. The state must have been fetched. */
int adaline_filter_reload(adaline_filter *filter, adaline_setup setup, adaline_error *error);

/* Changes to this setup, by a reload only if that is needed. The same must have been fetched. */
int adaline_filter_retune(adaline_filter *filter, adaline_setup setup, adaline_error *error);

/* symbols.c. Half the distance between two levels, in the signals' units. */
double adaline_filter_symbol_unit(const adaline_filter *filter);
/* In the square of that: the symbols' mean power, and the power that a blind start aims at. */
double adaline_symbol_power(int symbols);
double adaline_symbol_modulus(int symbols);
/* From the energies of the decisions and of the outputs' distances from them. */
bool adaline_eye_is_open(int symbols, adaline_energies energies);
/* Starts a blind equaliser whose taps are zero, with one that passes its input on. */
void adaline_filter_begin_blind(adaline_filter *filter);
/* The value of SYMBOLS at this position, and the samples before a blind start changes it. */
int adaline_filter_stage_symbols(const adaline_filter *filter);
uint64_t adaline_filter_until_stage(const adaline_filter *filter);
/* Moves a blind start on to its next stage, if that is due. */
int adaline_filter_follow_blind(adaline_filter *filter, adaline_error *error);
/* Gives the symbol that is nearest to an output, and tallies it if that is a decision. */
void adaline_filter_slice(adaline_filter *filter, const double *output, const double *sent,
                          double *symbol);

/* secondary.c. Works out the rest of `loop` from the two paths. */
void adaline_filter_measure_paths(adaline_filter *filter);
/* The most of the filtered line's energy that one frequency may hold, going by its
 * latest values. */
double adaline_filter_loop_tonality(const adaline_filter *filter);
/* Plays the outputs from the present position on, and gives what they take from the microphone. */
void adaline_filter_play(adaline_filter *filter, const double *outputs, double *heard,
                         size_t count);

/* scale.c: changes of scale, between samples. */
int adaline_filter_widen(adaline_filter *filter, adaline_filter_limits needed,
                         adaline_error *error);
/* Sets the line's energy from its inputs, and raises the input's peak to theirs. */
void adaline_filter_measure_line(adaline_filter *filter);
/* Forgets all levels but those of the samples that the core still holds. */
void adaline_filter_forget_levels(adaline_filter *filter);
size_t adaline_filter_until_reading(const adaline_filter *filter);
int adaline_filter_read_taps(adaline_filter *filter, adaline_error *error);
/* Judges the samples since the last reading, as if `to_come` more with no error followed them. */
void adaline_filter_notice_divergence(adaline_filter *filter, size_t to_come);

/* changes.c. Makes the core's inputs from `count` samples of the series, from `position` on. */
void adaline_filter_derive_inputs(adaline_filter *filter, uint64_t position, size_t count);
/* Turns a predictor's next samples, which are in the rings, into its targets. */
void adaline_filter_derive_targets(adaline_filter *filter, size_t count);
size_t adaline_filter_until_choice(const adaline_filter *filter);
int adaline_filter_choose_changes(adaline_filter *filter, adaline_error *error);

/* forecast.c. Makes the core's present taps those that forecasts are made with. */
int adaline_filter_renew_forecaster(adaline_filter *filter, adaline_error *error);
/* Whether a predictor's outputs are the core's, made by taps that have seen later samples. */
bool adaline_filter_looks_ahead(const adaline_filter *filter);
/* Turns the core's results from the present position on into predictions of `series`,
 * and scores them. */
void adaline_filter_predict(adaline_filter *filter, const double *series, double *outputs,
                            double *errors, size_t count);

#endif
