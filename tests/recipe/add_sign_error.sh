#!/bin/sh
# Gives the sources in this folder a new error, that of sign-error LMS: UNIT, with the sign of the
# target less the output. It goes in the four places that "Adding a rule" names.
set -eu

# after FILE PATTERN: puts standard input after the one line that matches.
after() {
    if [ "$(grep -c "$2" "$1")" != 1 ]; then
        echo "$0: $1 needs exactly one line that matches $2" >&2
        exit 1
    fi
    sed -i "/$2/r /dev/stdin" "$1"
}

after spec/rules.toml '^\[choices.error\]' << 'END'
SIGN = "`UNIT`, with the sign of the target less the output"
END

after rtl/core/adaline_error.v '^ *wire .* rule = ' << 'END'
    wire by_sign;
    adaline_trait #(RULES, `ADALINE_WITH_ERROR_SIGN) sign_trait (clk, rule, by_sign);
END
after rtl/core/adaline_error.v '^ *error <= .*;' << 'END'
        if (by_sign) error <= wanted == y ? 17'd0 : $signed(wanted) > $signed(y) ? {1'b0, unit} : -{1'b0, unit};
END

after host/reference/rule/errors.h '^#include .*operations.h' << 'END'

static inline int32_t rule_sign_error(const rule_state *state, int part) {
    int32_t difference = (int32_t)state->wanted[part] - state->outputs[part];
    return RULE_SETTING(UNIT) * ((difference > 0) - (difference < 0));
}
END

after host/float/filter.c '^double adaline_float_filter_error(.*{' << 'END'
    if (adaline_rule_of(&core->setup.settings)->error == ADALINE_ERROR_SIGN)
        return ldexp(SETTING(UNIT), -core->setup.format.net) * ((wanted > output) - (wanted < output));
END
