/* The golden model: the core's ports as C calls, on raw integers. Needs only libc. */
#ifndef ADALINE_REFERENCE_H
#define ADALINE_REFERENCE_H

#include "adaline/core.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct adaline_ref adaline_ref;

/* A core at power-up, or NULL without memory. */
adaline_ref *adaline_ref_create(void);
void adaline_ref_destroy(adaline_ref *ref);

/* Writes a setting, RESTART, WEIGHT_FILL or DECAY_COUNT. Weights outlive a restart unless the
 * shape changed. */
int adaline_ref_write(adaline_ref *ref, enum adaline_register address, uint32_t value,
                      adaline_error *error);
/* Writes every setting, then RESTART. */
int adaline_ref_configure(adaline_ref *ref, const adaline_settings *settings, adaline_error *error);
/* The settings in force, without those that wait for RESTART. */
const adaline_settings *adaline_ref_settings(const adaline_ref *ref);

/* Runs one sample; `outputs` may be NULL. Returns the winning class, or a filter's error. */
int16_t adaline_ref_step(adaline_ref *ref, const int16_t *inputs, int16_t target, bool learn,
                         int16_t *outputs);
/* The real part of a vector filter's last error. If it is complex, a step returns the other. */
int16_t adaline_ref_real_error(const adaline_ref *ref);
void adaline_ref_run(adaline_ref *ref, const adaline_samples *samples, const adaline_pass *pass,
                     const adaline_results *results);

void adaline_ref_write_weights(adaline_ref *ref, const int32_t *weights);
void adaline_ref_read_weights(const adaline_ref *ref, int32_t *weights);
/* A filter's delay line: INPUTS values, the newest first. */
void adaline_ref_read_line(const adaline_ref *ref, int16_t *line);
/* The GOVERNED rule's ADALINE_GOVERNOR_VARIABLES, in the order of enum adaline_governor. */
void adaline_ref_read_governor(const adaline_ref *ref, int32_t *variables);
int adaline_ref_write_governor(adaline_ref *ref, const int32_t *variables, adaline_error *error);
uint64_t adaline_ref_saturations(const adaline_ref *ref);
uint64_t adaline_ref_updates(const adaline_ref *ref);

#ifdef __cplusplus
}
#endif

#endif
