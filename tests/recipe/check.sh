#!/bin/sh
# Follows "Adding a rule" in docs/architecture.md, in a copy of the sources: rows are added to the
# table of rules, one of them with a new error, and each new rule must then work everywhere.
set -eu
mkdir -p "$1"
git ls-files -z | xargs -0 cp --parents --preserve=timestamps -t "$1"
cd "$1"
cat tests/recipe/rules.toml >> spec/rules.toml
tests/recipe/add_sign_error.sh
${MAKE:-make} generate
${MAKE:-make} BUILD=build SIM_BOARDS=icebreaker SIM_OPTIMISE=-O1 build/adaline
PATH=$PWD/build:$PATH
set -x

for rule in new_layer new_filter new_vector new_measured new_error new_map; do
    adaline selftest --backend sim --part "$rule"
done

# holds CONDITION, in Python, of the JSON `result` on standard input.
holds() {
    python3 -c "import json, sys; result = json.load(sys.stdin); assert $1"
}

# learns ROW COMMAND...
learns() {
    row=$1
    shift
    adaline "$@" --backend float > /dev/null
    adaline "$@" --backend sim --compare -o "$row.json" > /dev/null
    number=$(sed -n "s/^| \([0-9]*\) | \`$row\` .*/\1/p" docs/rules.md)
    grep -q "\"RULE\": $number," "$row.json"
    adaline export "$row.json" -o "$row" > /dev/null
}
learns NEW_LAYER train examples/data/wine.csv --epochs 2 --rule new-layer
learns NEW_MAP train examples/data/wine.csv --epochs 2 --rule new-map

awk 'BEGIN { srand(1); for (i = 0; i < 2000; i++) { before = x; x = rand() - 0.5; print x "," before / 2 } }' > pairs.csv
printf '%s\n' 0.9 0.1 > path.csv
signals='--input pairs.csv --input-channel 1 --desired pairs.csv --desired-channel 2'

# filters ROW RUNNER OPTIONS...: it also finds the echo, and its header gives the reference's errors and outputs.
# shellcheck disable=SC2086  # $signals is several words
filters() {
    row=$1 runner=$2
    shift 2
    learns "$row" filter $signals --taps 8 "$@"
    adaline filter $signals --taps 8 "$@" --json | holds 'result["final_reduction_db"] > 20'
    adaline export "$row.json" -o "$row" $signals > /dev/null
    cc -std=c99 -pedantic -Wall -Wextra -Wconversion -Wshadow -Werror -I"$row" "tests/export/$runner.c" -o "$row/run"
    steps=$(sed -n 's/^#define MODEL_\(OUTPUT\|ERROR\)_STEP //p' "$row/model.h" | xargs)
    "$row/run" < "$row/model_readings.hex" | awk -v steps="$steps" '
        BEGIN { last = split(steps, step) }
        { printf "1_%04x_%04x\n", ($2 / step[last] + 65536) % 65536, ($1 / step[1] + 65536) % 65536 }' |
        cmp - "$row/model_expected.hex"
}
filters NEW_FILTER run_filter --rule new-filter
filters NEW_VECTOR run_vector --rule new-filter --update-delay 1
filters NEW_MEASURED run_vector --rule lms --secondary path.csv
filters NEW_ERROR run_filter --rule new-error --rate 0.02

# Each of these samples moves the tap by the rate. Plain LMS would leave it at 0.375.
printf '%s\n' 1,1 1,0.75 > pairs.csv
for backend in ref float sim; do
    # shellcheck disable=SC2086
    adaline filter $signals --taps 1 --rule new-error --textbook --rate 0.25 --backend $backend --json |
        holds 'abs(result["weights"][0][0][0] - 0.5) < 0.001'
done
