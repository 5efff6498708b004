/* What the export of a map or of ART adds to a table's. */
#ifndef ADALINE_EXPORT_UNITS_H
#define ADALINE_EXPORT_UNITS_H

#include "host/export/design.h"

/* Fills the header's search, and the schedule of a design that learns its first `learned` rows. */
void adaline_describe_units(adaline_design *design, const adaline_model *model, uint32_t learned);
/* Runs the next row of the vectors through the reference, as that design would. Returns whether
 * the model's format holds the row. */
bool adaline_vectors_add_unit_sample(adaline_design *design, const adaline_learned *model,
                                     uint32_t learned, const int16_t *inputs);

#endif
