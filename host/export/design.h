/* What the exports of a table's model and of a filter share: the loaded core, and its vectors. */
#ifndef ADALINE_DESIGN_H
#define ADALINE_DESIGN_H

#include "adaline/reference.h"
#include "host/export/export.h"

typedef struct {
    adaline_bundle *bundle;
    adaline_settings settings;
    adaline_ref *ref;
    int32_t *weights;
    adaline_capacity core; /* with no lanes, unless the design has one */
    int reading_bits;
    GString *readings, *inputs, *expected; /* the vectors' files, once begun */
    size_t reading_beats, samples;
} adaline_design;

/* Describes the weights and settings. Free the design even if this fails. */
int adaline_design_open(adaline_design *design, adaline_bundle *bundle, const adaline_setup *setup,
                        const double *weights, adaline_error *error);
/* Sizes a core by the options' board or lanes, and adds its files. */
int adaline_design_add_core(adaline_design *design, const adaline_export_options *options,
                            adaline_error *error);
void adaline_design_free(adaline_design *design);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(adaline_design, adaline_design_free)

/* Adds the header, the top module, and a testbench if there are vectors. With a core, `top_body` is
 * only what goes before it; otherwise it is the whole module. */
void adaline_design_finish(adaline_design *design, const char *header_body, const char *top_body);

void adaline_vectors_begin(adaline_design *design);
/* One beat of the top module's stream. The first reading is in the lowest bits. */
void adaline_vectors_add_beat(adaline_design *design, unsigned user, const int64_t *readings,
                              size_t count);
/* Runs one sample through the reference. Returns the winner, or the first output if there are no
 * classes. */
int adaline_vectors_add_sample(adaline_design *design, const int16_t *inputs, int16_t target,
                               bool learn);

#endif
