#include "tests/core/rig.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* Longer than the slowest sample under the heaviest stalls. */
enum { PATIENCE = 100000, WEIGHT_SIGN = 1 << 23 };

const core_model *core_models;

const core_model *rig_find_model(const char *name) {
    const core_model *model = core_models;
    while (model && strcmp(model->name, name) != 0)
        model = model->next;
    return model;
}

void rig_open(core_rig *self, const core_model *model, FILE *trace) {
    *self =
        (core_rig){.model = model, .core = model->create(), .dice = dice_seeded(0), .trace = trace};
    rig_reset(self);
    adaline_capacity *capacity = &self->capacity;
    const uint32_t version = rig_read(self, ADALINE_REG_VERSION);
    capacity->rules = rig_read(self, ADALINE_REG_RULES);
    capacity->lanes = rig_read(self, ADALINE_REG_LANES);
    capacity->weight_words = rig_read(self, ADALINE_REG_WEIGHT_WORDS);
    capacity->input_words = rig_read(self, ADALINE_REG_INPUT_WORDS);
    capacity->max_delay = rig_read(self, ADALINE_REG_MAX_DELAY);
    capacity->features = rig_read(self, ADALINE_REG_FEATURES);
    capacity->port_lanes = rig_read(self, ADALINE_REG_PORT_LANES);
    if (version != ADALINE_ARITHMETIC_VERSION)
        RIG_FAIL(self, "the core reports arithmetic version %u", version);
}

void rig_close(core_rig *self) {
    self->model->destroy(self->core);
    free(self->beats);
}

bool rig_failed(const core_rig *self) {
    return self->fault.message[0] != '\0';
}

static bool stalls(core_rig *self, int32_t percent) {
    return percent && roll(&self->dice, 1, 100) <= percent;
}

static void keep_beat(core_rig *self) {
    if (self->beat_count == self->beat_room) {
        self->beat_room = 2 * self->beat_room + 256;
        self->beats = reallocarray(self->beats, self->beat_room, sizeof *self->beats);
    }
    self->beats[self->beat_count++] = (rig_beat){self->out.m_data, self->out.m_last};
}

static void trace_pins(const core_rig *self) {
    const core_inputs *in = &self->in;
    const core_outputs *out = &self->out;
    fprintf(self->trace, "%d %d %d %x %x %d %x ", in->rst, in->bus_valid, in->bus_write,
            in->bus_address, in->bus_wdata, in->s_valid, in->s_user);
    for (size_t i = self->model->port_lanes; i-- > 0;)
        fprintf(self->trace, "%04x", (uint16_t)in->s_data[i]);
    fprintf(self->trace, " %d %d %d %x %d %d %d %x\n", in->m_ready, out->busy, out->bus_ready,
            out->bus_rdata, out->s_ready, out->m_valid, out->m_last, out->m_data);
}

void rig_clock(core_rig *self) {
    core_inputs *in = &self->in;
    const core_outputs before = self->out;
    in->m_ready = self->clocks >= self->sink_sleeps_until && !stalls(self, self->sink_stalls);
    if (before.m_valid && in->m_ready)
        keep_beat(self);
    self->model->clock(self->core, in, &self->out);
    self->clocks++;
    if (self->trace)
        trace_pins(self);

    const core_outputs *after = &self->out;
    if (before.m_valid && !in->m_ready && !in->rst &&
        !(after->m_valid && after->m_data == before.m_data && after->m_last == before.m_last))
        RIG_FAIL(self, "a stalled result changed");
    if (after->bus_ready && (!in->bus_valid || before.bus_ready))
        RIG_FAIL(self, "bus_ready came with no request");
    if (after->s_ready && in->bus_valid)
        RIG_FAIL(self, "a bus request did not hold the stream off");
}

static void clock_until_ready(core_rig *self, const bool *ready, const char *what) {
    for (int waited = 0; !*ready && !rig_failed(self); waited++) {
        if (waited == PATIENCE)
            RIG_FAIL(self, "the core never took %s", what);
        rig_clock(self);
    }
}

void rig_reset(core_rig *self) {
    self->in.rst = true;
    self->in.bus_valid = self->in.s_valid = false;
    rig_clock(self);
    self->in.rst = false;
    self->beat_count = 0;
}

static uint32_t access_bus(core_rig *self, bool write, unsigned address, uint32_t value) {
    core_inputs *in = &self->in;
    in->bus_valid = true;
    in->bus_write = write;
    in->bus_address = (uint8_t)address;
    in->bus_wdata = value & (2 * WEIGHT_SIGN - 1);
    clock_until_ready(self, &self->out.bus_ready, "a bus request");
    uint32_t answer = self->out.bus_rdata;
    rig_clock(self);

    /* An idle bus carries noise. */
    in->bus_valid = false;
    in->bus_write = one_in(&self->dice, 2);
    in->bus_address = (uint8_t)roll(&self->dice, 0, 63);
    in->bus_wdata = (uint32_t)roll(&self->dice, 0, 2 * WEIGHT_SIGN - 1);
    return answer;
}

uint32_t rig_read(core_rig *self, unsigned address) {
    return access_bus(self, false, address, self->in.bus_wdata);
}

void rig_write(core_rig *self, unsigned address, uint32_t value) {
    access_bus(self, true, address, value);
}

void rig_configure(core_rig *self, const adaline_settings *settings) {
    self->listed = adaline_is_filter(settings) ? adaline_sample_width(settings) - 1
                                               : adaline_trailing_targets(settings);
    /* From anywhere in the list, so that any write may come after any other. */
    enum { COUNT = ADALINE_REG_END - ADALINE_REG_FIRST_SETTING };
    unsigned first = (unsigned)(self->clocks % COUNT);
    for (unsigned i = 0; i < COUNT; i++) {
        unsigned address = ADALINE_REG_FIRST_SETTING + (first + i) % COUNT;
        rig_write(self, address, settings->reg[address]);
    }
    rig_write(self, ADALINE_REG_RESTART, 0);
}

void rig_move_weights(core_rig *self, const adaline_settings *settings, int32_t *weights,
                      bool write) {
    size_t lanes = self->capacity.lanes, word = 0;
    for (size_t layer = 0; layer < settings->reg[ADALINE_REG_LAYERS]; layer++) {
        size_t length = adaline_row_length(settings, layer), words = (length + lanes - 1) / lanes;
        size_t first_lane = adaline_is_filter(settings) ? words * lanes - length : 0;
        for (size_t row = 0; row < adaline_layer_neurons(settings, layer); row++, word += words) {
            rig_write(self, ADALINE_REG_WEIGHT_SEEK, (uint32_t)(word * 256 + first_lane));
            for (size_t i = 0; i < length; i++, weights++) {
                if (write)
                    rig_write(self, ADALINE_REG_WEIGHT_DATA, (uint32_t)*weights);
                else
                    *weights = (int32_t)(rig_read(self, ADALINE_REG_WEIGHT_DATA) ^ WEIGHT_SIGN) -
                               WEIGHT_SIGN;
            }
        }
    }
}

void rig_move_governor(core_rig *self, int32_t *variables, bool write) {
    /* Any variable may come first, so that a seek is tested as well as the pointer's steps. */
    size_t first = (size_t)roll(&self->dice, 0, ADALINE_GOVERNOR_VARIABLES - 1);
    for (size_t done = 0; done < ADALINE_GOVERNOR_VARIABLES; done++) {
        size_t i = (first + done) % ADALINE_GOVERNOR_VARIABLES;
        if (i == first || i == 0)
            rig_write(self, ADALINE_REG_GOVERNOR_SEEK, (uint32_t)i);
        if (write) {
            rig_write(self, ADALINE_REG_GOVERNOR_DATA, (uint32_t)variables[i]);
            rig_write(self, ADALINE_REG_GOVERNOR_DATA, (uint32_t)variables[i] >> 16);
        } else {
            uint32_t low = rig_read(self, ADALINE_REG_GOVERNOR_DATA);
            variables[i] = (int32_t)(rig_read(self, ADALINE_REG_GOVERNOR_DATA) << 16 | low);
        }
    }
}

static void scramble_stream(core_rig *self) {
    self->in.s_user = (uint32_t)roll(&self->dice, 0, 0x1FFFF);
    for (size_t i = 0; i < self->model->port_lanes; i++)
        self->in.s_data[i] = (int16_t)roll(&self->dice, INT16_MIN, INT16_MAX);
}

void rig_send_beat(core_rig *self, const int16_t *values, size_t count, bool last) {
    core_inputs *in = &self->in;
    while (stalls(self, self->source_stalls))
        rig_clock(self);
    memcpy(in->s_data, values, count * sizeof *values);
    if (last && self->model->framed)
        in->s_user |= 1U << 17;
    in->s_valid = true;
    clock_until_ready(self, &self->out.s_ready, "a beat");
    rig_clock(self);
    in->s_valid = false;
    scramble_stream(self);
}

void rig_send(core_rig *self, const int16_t *values, size_t count, int16_t target, bool learn) {
    size_t inputs = count > self->listed ? count - self->listed : count;
    for (size_t at = 0, size; at < count; at += size) {
        size = at < inputs ? MIN(self->model->port_lanes, inputs - at) : 1;
        bool last = at + size == count;
        if (last)
            self->in.s_user = (uint32_t)learn << 16 | (uint16_t)target;
        rig_send_beat(self, values + at, size, last);
    }
}

void rig_drain(core_rig *self) {
    for (int waited = 0; (self->out.busy || self->out.m_valid) && !rig_failed(self); waited++) {
        if (waited == PATIENCE)
            RIG_FAIL(self, "the core never finished");
        rig_clock(self);
    }
}
