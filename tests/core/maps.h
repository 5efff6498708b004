/* Maps and ART at the core's ports. */
#ifndef TESTS_CORE_MAPS_H
#define TESTS_CORE_MAPS_H

#include "tests/core/rig.h"

/* Those of docs/unsupervised-arithmetic.md, with no help from the reference. */
void check_map_examples(core_rig *rig);
/* The formula in docs/resources.md. */
void check_map_cycles(core_rig *rig);

#endif
