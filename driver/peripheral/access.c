/* Opening the core, waiting for it, and its registers one at a time. */
#include "driver/peripheral/access.h"

#include "model/rules.h"

enum { MOST_WEIGHT_WORDS = 4096, BOTH_WAYS = ADALINE_SENDS_SAMPLES | ADALINE_TAKES_RESULTS };

unsigned adaline_peripheral_status(const adaline_peripheral *core) {
    return get(core, ADALINE_REG_STATUS);
}

void adaline_peripheral_interrupt_on(const adaline_peripheral *core, unsigned conditions) {
    put(core, ADALINE_REG_INTERRUPT, conditions);
}

unsigned adaline_await(const adaline_peripheral *core, unsigned conditions, unsigned absent) {
    /* A poll takes at least 4 clocks, so these outlast the wrappers' default TIMEOUT. */
    uint32_t polls = 4096 + 256 * core->capacity.weight_words;
    unsigned status;
    do
        status = adaline_peripheral_status(core);
    while ((!(status & conditions) || status & absent) && --polls);
    if (status & WAS_REFUSED)
        put(core, ADALINE_REG_STATUS, 0);
    return status;
}

int adaline_check_refusals(const adaline_peripheral *core) {
    return adaline_peripheral_status(core) & WAS_REFUSED ? ADALINE_EDEVICE : ADALINE_OK;
}

int adaline_pause(const adaline_peripheral *core, unsigned absent) {
    put(core, ADALINE_REG_ROUTE, core->route | ADALINE_SENDS_SAMPLES);
    if ((adaline_await(core, IS_IDLE, absent) & (IS_IDLE | absent)) == IS_IDLE)
        return ADALINE_OK;
    put(core, ADALINE_REG_ROUTE, core->route);
    return ADALINE_EBUSY;
}

int adaline_resume(const adaline_peripheral *core) {
    put(core, ADALINE_REG_ROUTE, core->route);
    return adaline_check_refusals(core);
}

/* Once the stream is paused, only the samples already in the core can give results: two, each with
 * at most one for each word of weights, besides the 64 in its FIFO. */
static void drop_results(const adaline_peripheral *core) {
    for (int left = 2 * MOST_WEIGHT_WORDS + 64;
         left > 0 && adaline_await(core, HAS_RESULT | IS_IDLE, 0) & HAS_RESULT; left--)
        get(core, ADALINE_REG_RESULT);
}

static void identify(adaline_peripheral *core) {
    core->capacity = (adaline_capacity){.rules = get(core, ADALINE_REG_RULES),
                                        .lanes = get(core, ADALINE_REG_LANES),
                                        .weight_words = get(core, ADALINE_REG_WEIGHT_WORDS),
                                        .input_words = get(core, ADALINE_REG_INPUT_WORDS),
                                        .max_delay = get(core, ADALINE_REG_MAX_DELAY),
                                        .features = get(core, ADALINE_REG_FEATURES),
                                        .port_lanes = get(core, ADALINE_REG_PORT_LANES)};
    for (unsigned address = ADALINE_REG_FIRST_SETTING; address < ADALINE_REG_END; address++)
        core->settings.reg[address] = (uint16_t)get(core, address);
}

int adaline_peripheral_attach(adaline_peripheral *core, adaline_peripheral_bus bus,
                              unsigned route) {
    *core = (adaline_peripheral){
        .bus = bus, .capacity = {.weight_words = MOST_WEIGHT_WORDS}, .route = route};
    if (route > BOTH_WAYS)
        return ADALINE_EUSAGE;
    /* A wrapper keeps two bits of this, and memory or an empty bus would not. */
    unsigned paused = route | ADALINE_SENDS_SAMPLES;
    put(core, ADALINE_REG_ROUTE, paused | ~(unsigned)BOTH_WAYS);
    if (get(core, ADALINE_REG_ROUTE) != paused)
        return ADALINE_EDEVICE;
    if (route & ADALINE_TAKES_RESULTS)
        drop_results(core);

    int status = adaline_pause(core, 0);
    if (status)
        return status;
    bool known = get(core, ADALINE_REG_VERSION) == ADALINE_ARITHMETIC_VERSION;
    identify(core);
    /* An earlier program may have stopped within a sample. */
    if (route & ADALINE_SENDS_SAMPLES)
        put(core, ADALINE_REG_RESTART, 0);
    status = adaline_resume(core);
    return known ? status : ADALINE_EDEVICE;
}

static uint32_t read_memory(void *base, unsigned address) {
    return ((volatile uint32_t *)base)[address];
}

static void write_memory(void *base, unsigned address, uint32_t value) {
    ((volatile uint32_t *)base)[address] = value;
}

int adaline_peripheral_open(adaline_peripheral *core, volatile void *base, unsigned route) {
    return adaline_peripheral_attach(
        core, (adaline_peripheral_bus){read_memory, write_memory, (void *)base}, route);
}

static bool is_the_cores(enum adaline_register address) {
    return address < ADALINE_REG_STATUS ||
           (address >= ADALINE_REG_FIRST_SETTING && address < ADALINE_REG_END);
}

int adaline_peripheral_read(adaline_peripheral *core, enum adaline_register address,
                            uint32_t *value) {
    int status = is_the_cores(address) ? adaline_pause(core, 0) : ADALINE_EUSAGE;
    if (status)
        return status;
    *value = get(core, address);
    return adaline_resume(core);
}

int adaline_peripheral_write(adaline_peripheral *core, enum adaline_register address,
                             uint32_t value) {
    bool is_setting = address >= ADALINE_REG_FIRST_SETTING;
    if (!is_the_cores(address))
        return ADALINE_EUSAGE;
    if (is_setting && !adaline_setting_allows(address, value))
        return ADALINE_EINPUT;
    int status = adaline_pause(core, address == ADALINE_REG_RULE ? HAS_RESULT : 0);
    if (status)
        return status;
    put(core, address, value);
    if (is_setting)
        core->settings.reg[address] = (uint16_t)get(core, address);
    status = adaline_resume(core);
    return !status && is_setting && core->settings.reg[address] != value ? ADALINE_EINPUT : status;
}
