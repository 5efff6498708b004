#include "host/train/units/schedule.h"
#include "model/unsupervised.h"

#include <math.h>

enum { PARTS = 256 };

/* A wide neighbourhood unfolds the map, but moves most of its units at every sample, so those
 * stages are short. The nearest neighbours then keep it in order while they count for less and
 * less, and at last each unit settles alone on the mean of its own rows. */
static const struct stage {
    unsigned start; /* in PARTS of the run */
    unsigned rate_halvings, neighbour_shift;
    double reach; /* the radius is the first one to this power; 0 if this is negative */
} stages[] = {
    {0, 0, 1, 1},  {2, 0, 1, 0.8}, {6, 0, 1, 0.6}, {14, 0, 2, 0.4},
    {30, 1, 1, 0}, {64, 2, 3, 0},  {128, 3, 4, 0}, {192, 4, 0, -1},
};

size_t adaline_unit_stages(const adaline_learned *learned) {
    bool constant = learned->method.constant_rate || adaline_is_art(&learned->setup.settings);
    return constant ? 1 : G_N_ELEMENTS(stages);
}

void adaline_schedule_afresh(adaline_learned *learned) {
    uint16_t *reg = learned->setup.settings.reg, columns = reg[ADALINE_REG_GROUP];
    if (adaline_unit_stages(learned) == 1)
        return;
    reg[ADALINE_REG_RADIUS] = (uint16_t)((reg[ADALINE_REG_NEURONS0] / columns + columns + 2) / 3);
    adaline_setup_rate(&learned->setup, ADALINE_MAP_RATE);
    learned->online = false;
}

uint64_t adaline_unit_stage_start(const adaline_learned *learned, size_t stage, uint64_t samples) {
    return stage < adaline_unit_stages(learned)
               ? (samples * stages[stage].start + PARTS - 1) / PARTS
               : samples;
}

adaline_setup adaline_unit_stage(const adaline_learned *learned, size_t stage) {
    adaline_setup setup = learned->setup;
    uint16_t *reg = setup.settings.reg;
    if (adaline_unit_stages(learned) == 1)
        return setup;
    const struct stage *now = &stages[stage];
    double radius = reg[ADALINE_REG_RADIUS];
    reg[ADALINE_REG_RADIUS] =
        (uint16_t)(now->reach < 0 || radius == 0 ? 0 : lround(pow(radius, now->reach)));
    reg[ADALINE_REG_NEIGHBOUR_SHIFT] = (uint16_t)now->neighbour_shift;
    adaline_setup_rate(&setup, ldexp(setup.rate, -(int)now->rate_halvings));
    return setup;
}
