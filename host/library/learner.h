/* The inside of a learner, for the files of this folder. The command line also takes the recipe
 * from here, to read a table with, and the backend, to say what a run cost. */
#ifndef ADALINE_LIBRARY_LEARNER_H
#define ADALINE_LIBRARY_LEARNER_H

#include "adaline.h"
#include "host/library/arguments.h"
#include "host/model/model.h"
#include "host/model/scaler.h"

/* A numeric input that has been constant so far, and so has no spread. */
typedef struct {
    size_t input, feature;
} adaline_dormant;

struct adaline_learner {
    adaline_backend *backend;
    /* Learns beside a core, which can be unplugged with the weights in it; or NULL. */
    adaline_backend *standby;
    adaline_model model; /* its weights are NULL until there is one */
    bool loaded;         /* the backend holds the model */
    bool ahead;          /* and has learned since the model's weights were read from it */

    adaline_shape shape;
    GArray *labels;      /* of double, one a class */
    GHashTable *classes; /* from a label to its class, plus 1 */
    char **input_names;
    adaline_feature_gain *gains;
    GArray *dormant; /* of adaline_dormant */

    adaline_tally tally;
    adaline_clamps clamped; /* the row of the first counts from the start of the tally */
};

/* Takes the backend over. */
adaline_learner *adaline_learner_on(adaline_backend *backend);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(adaline_learner, adaline_learner_close)

/* ADALINE_EUSAGE for a NULL learner; and for one with no model. */
int adaline_learner_check_open(const adaline_learner *learner, adaline_error *error);
int adaline_learner_check_model(const adaline_learner *learner, adaline_error *error);
/* Takes the model over, and leaves `model` empty. */
void adaline_learner_take(adaline_learner *learner, adaline_model *model);

/* Takes over the weights that adaline_grow_class made. */
void adaline_learner_take_class(adaline_learner *learner, adaline_learned grown, const char *name);

/* Gives the backend the model, unless it has it. */
int adaline_learner_prime(adaline_learner *learner, adaline_error *error);
/* Brings the model's weights up to date. They are whole even if this fails. */
int adaline_learner_settle(adaline_learner *learner, adaline_error *error);
/* For when the backend has failed, or is about to get other work. The model keeps all that the
 * passes which succeeded have taught it. */
void adaline_learner_unload(adaline_learner *learner);

/* Whether a dormant input varies in this row. If so, the second gives it a spread, so that it can
 * be learned, and leaves the row's prediction as it was. */
bool adaline_learner_would_wake(const adaline_learner *learner, const double *row);
int adaline_learner_wake(adaline_learner *learner, const double *row, adaline_error *error);

/* A label's class, or -1. */
long adaline_learner_class_of(const adaline_learner *learner, double label);

#endif
