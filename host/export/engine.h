/* Chooses what runs an exported filter, and at what size, from the clocks that a sample has. */
#ifndef ADALINE_ENGINE_H
#define ADALINE_ENGINE_H

#include "host/export/folding.h"

enum { ADALINE_MOST_LANES = 256, ADALINE_MOST_WORDS = 4096 };

typedef struct {
    bool is_lms;          /* or else adaline_core */
    const char *why_core; /* what adaline_lms cannot do for this filter */
    uint32_t size;        /* MULTIPLIERS or LANES */
    uint32_t multipliers; /* all that it uses */
    double clocks;        /* that a sample takes; on the core, at most */
    uint32_t latency;     /* with adaline_lms, from a reading to its result */
    uint64_t memory_bits; /* of its weights and delay lines; a core's are known once it is sized */
} adaline_engine;

/* `filter` is as adaline_lms would have it, with any rule and no multipliers yet. `changes` says
 * that it predicts changes. Both engines give the same bits, so no setting is altered to make one
 * fit. */
int adaline_choose_engine(adaline_engine *engine, const adaline_lms *filter, bool changes,
                          double clocks, adaline_error *error);
/* With only the rule and the features that the settings need. */
adaline_capacity adaline_largest_core(const adaline_settings *settings, uint32_t lanes);

#endif
