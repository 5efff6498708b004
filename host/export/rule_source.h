/* Copies the reference's own source for a filter's rule into an exported header. */
#ifndef ADALINE_EXPORT_RULE_SOURCE_H
#define ADALINE_EXPORT_RULE_SOURCE_H

#include "host/export/bundle.h"
#include "model/rules.h"

/* Sets C_GOVERNOR, C_RULE and C_LINES for `body`, whose other fields must all be set already. */
void adaline_describe_rule(adaline_bundle *bundle, const adaline_rule_traits *rule,
                           const char *body);

#endif
