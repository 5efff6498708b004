/* Drives a core's ports as a design would, with random stalls, and checks its handshakes. */
#ifndef TESTS_CORE_RIG_H
#define TESTS_CORE_RIG_H

#include "host/selftest/random_case.h"
#include "tests/core/model.h"

#include <stdio.h>

typedef struct {
    uint32_t data;
    bool last;
} rig_beat;

typedef struct {
    const core_model *model;
    void *core;
    adaline_capacity capacity; /* as the core reports it */
    core_inputs in;
    core_outputs out;
    uint64_t clocks;
    uint64_t sample_clocks; /* those of the last case, without moving its weights in and out */
    size_t listed; /* values at the end of a sample that take a beat each, as last configured */

    random_dice dice;
    int32_t source_stalls, sink_stalls; /* percent of clocks */
    uint64_t sink_sleeps_until;

    rig_beat *beats; /* every result taken since `beat_count` was last zeroed */
    size_t beat_count, beat_room;
    FILE *trace;         /* if set, gets one line of pins a clock */
    adaline_error fault; /* the first; every call returns at once after it */
} core_rig;

/* The first model with this name, or NULL. */
const core_model *rig_find_model(const char *name);
void rig_open(core_rig *rig, const core_model *model, FILE *trace);
void rig_close(core_rig *rig);
bool rig_failed(const core_rig *rig);
#define RIG_FAIL(rig, ...) (rig_failed(rig) ? 0 : adaline_fail(&(rig)->fault, 0, __VA_ARGS__))

void rig_clock(core_rig *rig);
void rig_reset(core_rig *rig);
uint32_t rig_read(core_rig *rig, unsigned address);
void rig_write(core_rig *rig, unsigned address, uint32_t value);
void rig_configure(core_rig *rig, const adaline_settings *settings);
void rig_move_weights(core_rig *rig, const adaline_settings *settings, int32_t *weights,
                      bool write);
void rig_move_governor(core_rig *rig, int32_t *variables, bool write);
/* The rest of the beat, and its target and learn bit, are noise. */
void rig_send_beat(core_rig *rig, const int16_t *values, size_t count, bool last);
/* Sends the values of a sample, or of its start. It does not wait for results. */
void rig_send(core_rig *rig, const int16_t *values, size_t count, int16_t target, bool learn);
/* Runs until the core is no longer busy and has no result left. */
void rig_drain(core_rig *rig);

#endif
