/* A filter's impulse and frequency responses, with a trace for each reference. */
#ifndef ADALINE_REPORT_RESPONSES_H
#define ADALINE_REPORT_RESPONSES_H

#include "host/filter/filter.h"
#include "host/report/page.h"

/* `sample_rate` is that of the outputs, or 0. */
void adaline_response_sections(adaline_page *page, const adaline_filter *filter, int sample_rate);

#endif
