#include "host/train/train.h"

adaline_train_options adaline_train_defaults(void) {
    return (adaline_train_options){.rule = ADALINE_AUTOMATIC,
                                   .activation = ADALINE_AUTOMATIC,
                                   .rate = ADALINE_AUTOMATIC,
                                   .threshold = ADALINE_AUTOMATIC,
                                   .decay = ADALINE_AUTOMATIC,
                                   .seed = 1,
                                   .units = {.radius = ADALINE_AUTOMATIC,
                                             .vigilance = ADALINE_AUTOMATIC,
                                             .noise_floor = ADALINE_AUTOMATIC}};
}

const adaline_rule_traits *adaline_rule_asked(const adaline_train_options *options) {
    return options->resume ? adaline_rule_of(&options->resume->setup.settings)
                           : adaline_rule_numbered((unsigned)options->rule);
}

void adaline_learned_free(adaline_learned *learned) {
    g_clear_pointer(&learned->weights, g_free);
    g_clear_pointer(&learned->class_weights, g_free);
    g_clear_pointer(&learned->unit_labels, g_free);
}
