/* The shape of a vector filter, and its symbols: see docs/vector-arithmetic.md. */
#ifndef ADALINE_MODEL_VECTOR_H
#define ADALINE_MODEL_VECTOR_H

#include "model/rules.h"

enum { ADALINE_MAX_KEPT_VALUES = 256, ADALINE_MAX_ENTERING = 16 };

static inline bool adaline_is_vector_filter(const adaline_settings *settings) {
    return adaline_rule_of(settings)->input == ADALINE_INPUT_LINES;
}

/* 2 for a complex filter, and otherwise 1. */
static inline size_t adaline_parts(const adaline_settings *settings) {
    return adaline_is_vector_filter(settings) && settings->reg[ADALINE_REG_COMPLEX] ? 2 : 1;
}

/* The values that a sample puts in a filter's first line. */
static inline size_t adaline_entering_values(const adaline_settings *settings) {
    size_t extra = adaline_is_vector_filter(settings) ? settings->reg[ADALINE_REG_EXTRA_INPUTS] : 0;
    return (1 + extra) * adaline_parts(settings);
}

/* The parts of one sample's inputs, symbol and step, which wait for a late update. */
static inline size_t adaline_kept_values(const adaline_settings *settings) {
    return adaline_entering_values(settings) +
           adaline_parts(settings) * settings->reg[ADALINE_REG_LAYERS];
}

/* A decision is an odd multiple of this. */
static inline int adaline_symbol_unit(unsigned symbols) {
    return symbols == ADALINE_SYMBOLS_QAM64                                      ? 1024
           : symbols == ADALINE_SYMBOLS_PAM4 || symbols == ADALINE_SYMBOLS_QAM16 ? 2048
                                                                                 : 4096;
}

static inline bool adaline_symbols_are_complex(unsigned symbols) {
    return symbols != ADALINE_SYMBOLS_BPSK && symbols != ADALINE_SYMBOLS_PAM4;
}

#endif
