#!/bin/sh
# Active noise control in a duct. It first measures the path from the loudspeaker to the error
# microphone, and then plays the noise's opposite through that path.
# Writes in the current folder. Arguments go to the second `adaline filter`.
set -eu

# The true path, which only the simulated duct knows: 6 samples of delay, and then a short response.
printf '%s\n' 0 0 0 0 0 0 0.5 0.3 -0.15 0.08 -0.03 > duct.csv
# SoX centres a filter on its middle tap; the leading zeros make this one causal.
through_duct="fir 0 0 0 0 0 0 0 0 0 0 $(cat duct.csv)"

sox -R --null --rate 8000 --bits 16 sound.wav synth 13 whitenoise vol 0.4
sox sound.wav probe.wav trim 0 2
sox -R sound.wav hiss.wav trim 2 2 vol 0.02
# shellcheck disable=SC2086 # the taps are separate words
sox -R probe.wav response.wav $through_duct
sox -R --combine mix --volume 1 response.wav --volume 1 hiss.wav measured.wav
echo "Identifying the secondary path:" >&2
adaline filter --input probe.wav --desired measured.wav --taps 16 -o secondary.json >&2

# The fan's noise reaches the microphone later than the loudspeaker's sound does.
sox sound.wav fan.wav trim 5
sox -R fan.wav noise.wav delay 14s lowpass 2500 echo 1 0.7 2 0.4 trim 0 "$(soxi -s fan.wav)s"
echo "Cancelling through it:" >&2
adaline filter --input fan.wav --desired noise.wav --secondary duct.csv \
    --secondary-estimate secondary.json --taps 64 --error heard.wav "$@"
echo "Listen at the microphone: $PWD/noise.wav, then heard.wav" >&2
