#!/bin/sh
# Equalises 16-QAM that was sampled twice a symbol, and draws its constellation before and after.
# Writes in the current folder. Arguments go to `adaline filter`.
set -eu

"$(dirname "$0")/transmit" 4 2
adaline filter --input received.cf32 --desired sent.cf32 --equalise --symbols qam16 \
    --samples-per-symbol 2 --taps 32 --training 1000 --output equalised.sigmf-data \
    --report qam.html "$@"
echo "The constellations are in $PWD/qam.html" >&2
