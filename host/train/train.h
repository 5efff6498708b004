/* From scaled rows to trained weights, on any backend. */
#ifndef ADALINE_TRAIN_H
#define ADALINE_TRAIN_H

#include "host/train/dataset.h"
#include "host/train/method.h"
#include "model/rules.h"

#include <signal.h>

enum {
    ADALINE_MAX_HIDDEN = 3,
    ADALINE_JUDGED_ROWS = 1024, /* at most, for the scores of a run under way */
    ADALINE_AUTOMATIC = -1,
};

/* What rehearsals settle about a new model. */
typedef struct {
    int rule;                    /* enum adaline_rule */
    bool on_ladder;              /* or else the run has its rule's plain defaults, and no decay */
    int rung;                    /* 0 is the standard one; see defaults.h */
    uint32_t start;              /* which of the seed's sets of starting weights */
    double vigilance, threshold; /* of ART, and of novelty; or 0 */
} adaline_choice;

/* All that training learns and a model file must keep. */
typedef struct {
    adaline_setup setup; /* its rate is the schedule's first */
    double *weights;     /* [adaline_weight_count], for g_free; save all 17 digits */
    adaline_method method;
    adaline_choice choice; /* of this run; it is not saved */
    /* With BALANCE, how much a row of each class counts, up to 1; for g_free. Otherwise NULL. */
    double *class_weights;
    /* For a map or ART whose rows had classes, each unit's, or -1; for g_free. Otherwise NULL. */
    int *unit_labels;
    double vigilance; /* ART's */
    uint32_t seed;
    uint32_t rows_checksum; /* tells the rows of an interrupted run from new ones */
    uint32_t epochs_done, epochs_planned;
    double plain_rate;    /* the rule's for the training rows, which says how large they were */
    bool online;          /* its rate and decay are the constant ones of online.h */
    uint64_t online_rows; /* learned so, which says when a decay is due */
} adaline_learned;

void adaline_learned_free(adaline_learned *learned);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(adaline_learned, adaline_learned_free)

typedef struct {
    uint32_t epoch, epochs; /* the epoch under way, from 1, and the most that will run */
    double fraction;        /* of the whole run */
    double accuracy, mse;   /* last judged on some training rows, in scaled units, or NaN */
    double holdout_accuracy, holdout_mse; /* on the held-out rows; classes have no mse there */
    bool judged;                          /* the epoch has just ended, and the scores are its own */
    const double *weights;                /* that epoch's, if judged */
} adaline_progress;

/* One sample's learning, in real numbers. */
typedef struct {
    uint32_t epoch;
    size_t row; /* from 0, in the order given */
    const double *inputs;
    const double *nets;              /* of the last layer's neurons */
    const double *units;             /* their decisions, where these feed MADALINE's OR; or NULL */
    const double *outputs, *targets; /* a perceptron outputs -1, 0 or 1 */
    /* A map's nets are its squared distances, and ART's one net is the winner's match. Their output
     * is the winner, from 1, or 0 if ART learns nothing; they have no targets. */
    const double *weights; /* after the update */
    size_t input_count, neurons, output_count, weight_count;
} adaline_trace_step;

/* For the rules that learn without labels. */
typedef struct {
    size_t lines, columns; /* of a map, which has one line if that is 0; no columns is automatic */
    size_t clusters;       /* the most that ART may begin; 0 is automatic */
    int radius;            /* a map's first, or automatic */
    double vigilance, noise_floor; /* or automatic */
} adaline_unit_options;

typedef struct {
    int rule;                      /* enum adaline_rule, or automatic */
    int activation;                /* enum adaline_activation of the hidden layers, or automatic */
    double rate, threshold, decay; /* or automatic */
    uint32_t epochs;               /* 0 is automatic */
    uint32_t seed;
    size_t hidden[ADALINE_MAX_HIDDEN]; /* ends at the first 0; for MADALINE, units in each class */
    size_t association;                /* units in a fixed random layer, or 0 */
    bool balance;                      /* every class counts the same, whatever its size */
    adaline_unit_options units;
    adaline_method method;
    const adaline_choice *choice;   /* to take in place of rehearsing; or NULL */
    const char *init;               /* "w1,w2,b;w1,w2,b": one row a neuron; or NULL */
    const adaline_learned *resume;  /* or NULL */
    const adaline_dataset *holdout; /* rows that choose the best epoch, and stop the run; or NULL */
    bool has_new_inputs;            /* that were constant when `resume` was trained */
    bool judge_every_epoch;

    void (*progress)(const adaline_progress *progress, void *context); /* often; or NULL */
    void (*trace)(const adaline_trace_step *step, void *context);      /* each sample; or NULL */
    void *context;
    GPtrArray *notes; /* gets sentences for the user, whatever the status; or NULL */
    const volatile sig_atomic_t *stop; /* set it to interrupt; or NULL */
} adaline_train_options;

adaline_train_options adaline_train_defaults(void);
/* The rule that is resumed or named. If neither, it has no traits. */
const adaline_rule_traits *adaline_rule_asked(const adaline_train_options *options);
static inline bool adaline_asks_unsupervised(const adaline_train_options *options) {
    return adaline_rule_asked(options)->input == ADALINE_INPUT_UNITS;
}
/* Refuses a new model as training would, before any memory is spent on its rows. */
int adaline_check_shape(const adaline_train_options *options, size_t width, size_t classes,
                        adaline_error *error);

typedef struct {
    uint32_t epochs;     /* run by this call */
    uint32_t best_epoch; /* whose weights were kept, given held-out rows; otherwise 0 */
    bool converged;   /* no row is wrong (perceptron, MADALINE), or the weights stopped changing */
    uint64_t samples; /* learned from, over all epochs */
    /* For the nets, the errors passed back, and the rows really updated, so that
     * use = multiplications / (lanes * cycles). */
    uint64_t multiplications;
    adaline_counters counters; /* of the training samples alone */
    uint64_t link_us; /* from the first sample sent to the last weight read; 0 without a core */
    /* The settings that were rehearsed, and the held-out rows that judged each; 0 if none were. */
    uint32_t rehearsed;
    size_t rehearsal_rows;
    uint64_t turned_away; /* samples that found every one of ART's units taken */
} adaline_train_report;

/* Always free `learned`. If this fails and learned->weights is not NULL, the run was cut short (by
 * `stop` or by the device), and `learned` holds its last whole epoch: save it for --resume. */
int adaline_train(adaline_backend *backend, adaline_dataset *rows,
                  const adaline_train_options *options, adaline_learned *learned,
                  adaline_train_report *report, adaline_error *error);

#endif
