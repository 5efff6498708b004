#!/bin/sh
# Opens QPSK with no training symbols: first by the constant-modulus rule, and then by decisions.
# Writes in the current folder. Arguments go to `adaline filter`.
set -eu

"$(dirname "$0")/transmit" 2 1
adaline filter --input received.cf32 --equalise --blind --taps 15 --output equalised.cf32 \
    --report blind.html "$@"
echo "The constellations are in $PWD/blind.html" >&2
