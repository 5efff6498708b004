/* How adaline_lms folds a filter onto its multipliers, and how fast it then runs: docs/lms.md. */
#ifndef ADALINE_FOLDING_H
#define ADALINE_FOLDING_H

#include "adaline/core.h"

#include <glib.h>

enum { ADALINE_LMS_MOST_WEIGHTS = 2048 };

/* The parameters of one adaline_lms. */
typedef struct {
    adaline_settings settings; /* of VECTOR_LMS, with one input and one row */
    uint32_t multipliers;
    bool decisions, blind;
    const int32_t *weights;
} adaline_lms;

typedef struct {
    uint32_t multipliers;     /* those that it uses, the blind rule's included */
    uint32_t samples, clocks; /* at full speed, it takes so many samples in so many clocks */
    uint32_t latency;         /* clocks from taking a sample to offering its result */
} adaline_folding;

adaline_folding adaline_lms_fold(const adaline_lms *lms);
uint32_t adaline_lms_address_bits(const adaline_lms *lms);
/* Appends ".TAPS(7), .COMPLEX(1), ..." for an instance, in lines that begin with `indent`. */
void adaline_lms_append_parameters(const adaline_lms *lms, const char *indent, GString *text);

#endif
