/* Misuse that the FLAGS register must report. */
#ifndef TESTS_CORE_FLAGS_H
#define TESTS_CORE_FLAGS_H

#include "tests/core/rig.h"

/* Each setting takes the ends of its range in this build, and refuses the values beyond them. */
void check_range_flag(core_rig *rig);
/* A model raises FIT exactly when adaline_check_fit refuses it. */
void check_fit_flag(core_rig *rig);
void check_vector_fit_flag(core_rig *rig);
/* Under any values that the registers take, samples finish, so that the flags can be read. */
void check_any_settings(core_rig *rig);

#endif
