#!/bin/sh
# Equalises QPSK with 7 complex taps whose updates come 9 symbols late, as in a pipelined design.
# Writes in the current folder. Arguments go to `adaline filter`.
set -eu

"$(dirname "$0")/transmit" 2 1
adaline filter --input received.cf32 --desired sent.cf32 --equalise --taps 7 --delay 5 --rule lms \
    --update-delay 9 --training 1000 -o pipelined.json "$@"
