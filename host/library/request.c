#include "host/library/request.h"

#include <math.h>

adaline_request adaline_request_rest(const adaline_learner *learner, adaline_request all,
                                     size_t done) {
    const adaline_shape *shape = &learner->shape;
    return (adaline_request){
        all.inputs + done * shape->inputs,
        all.targets ? all.targets + done * shape->outputs : NULL,
        all.rows - done,
        {all.to.predictions ? all.to.predictions + done * shape->outputs : NULL,
         all.to.scores ? all.to.scores + done * shape->scores : NULL},
        all.learn};
}

static int check_categories(const adaline_learner *learner, const adaline_request *asked,
                            adaline_error *error) {
    const adaline_recipe *recipe = &learner->model.recipe;
    for (size_t i = 0; i < recipe->input_count; i++) {
        size_t categories = recipe->inputs[i].category_count;
        for (size_t row = 0; categories > 1 && row < asked->rows; row++) {
            size_t at = row * recipe->input_count + i;
            double number = asked->inputs[at];
            if (!isnan(number) &&
                (number < 0 || number >= (double)categories || number != floor(number)))
                return adaline_fail(error, ADALINE_EINPUT,
                                    "`inputs`[%zu] is %g, and '%.60s' has categories 0 to %zu", at,
                                    number, learner->input_names[i], categories - 1);
        }
    }
    return ADALINE_OK;
}

bool adaline_brings_class(const adaline_learner *learner, const adaline_request *asked,
                          size_t row) {
    return asked->learn && learner->shape.kind == ADALINE_CLASSIFIER &&
           !isnan(asked->targets[row]) &&
           adaline_learner_class_of(learner, asked->targets[row]) < 0;
}

int adaline_check_request(const adaline_learner *learner, const adaline_request *asked,
                          adaline_error *error) {
    const adaline_shape *shape = &learner->shape;
    int status = adaline_check_values("inputs", asked->inputs, asked->rows * shape->inputs, error);
    if (!status && asked->learn && shape->kind != ADALINE_MAP)
        status =
            adaline_check_values("targets", asked->targets, asked->rows * shape->outputs, error);
    if (!status && asked->to.scores && !shape->scores)
        return adaline_fail(error, ADALINE_EUSAGE, "a model of measurements has no `scores`");
    for (size_t row = 0; !status && asked->to.scores && row < asked->rows; row++)
        if (adaline_brings_class(learner, asked, row))
            return adaline_fail(error, ADALINE_EUSAGE,
                                "`scores` has no room for the new class %g; add it first",
                                asked->targets[row]);
    return status ? status : check_categories(learner, asked, error);
}
