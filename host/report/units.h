/* The parts of a map's or ART's page. */
#ifndef ADALINE_REPORT_UNITS_H
#define ADALINE_REPORT_UNITS_H

#include "host/report/report.h"

/* How many units to draw side by side: a grid's columns, or else up to `most`. */
size_t adaline_units_across(const adaline_learned *learned, size_t most);
void adaline_report_unit_weights(adaline_page *page, const adaline_training_story *story);

#endif
