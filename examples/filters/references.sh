#!/bin/sh
# Buries real speech in the noise of three machines, and cancels it with a sensor on each.
# Writes in the current folder. Arguments go to `adaline filter`.
set -eu

sox /usr/share/sounds/alsa/*_*.wav --rate 16000 --no-dither speech.wav
sox -R speech.wav --channels 3 machines.wav channels 3 synth whitenoise whitenoise whitenoise vol 0.25
# Each reaches the microphone by a path of its own.
sox -R machines.wav noise.wav delay 3s 9s 17s remix 1v0.7,2v-0.5,3v0.6 lowpass 5000 \
    trim 0 "$(soxi -s speech.wav)s"
sox -R --combine mix --volume 1 speech.wav --volume 1 noise.wav noisy.wav

adaline filter --input machines.wav --input-channel 1,2,3 --desired noisy.wav --taps 32 \
    --error cleaned.wav "$@"
echo "The speech stays in the error, so listen: $PWD/noisy.wav, then cleaned.wav" >&2
