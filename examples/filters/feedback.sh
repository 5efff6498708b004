#!/bin/sh
# Sends PAM-4 through a channel with a null, which no linear equaliser can undo. Decision feedback
# takes the echoes away instead.
# Writes in the current folder. Arguments go to `adaline filter`.
set -eu

awk 'BEGIN {
    srand(1)
    for (n = 0; n < 20000; n++) {
        s2 = s1; s1 = s0; s0 = 2 * int(4 * rand()) - 3
        noise = 0.1 * sqrt(-2 * log(1 - rand())) * cos(6.2832 * rand())
        print s0 > "sent.csv"
        print s0 + 0.6 * s1 + 0.98 * s2 + noise > "received.csv"
    }
}'

equalise() {
    adaline filter --input received.csv --desired sent.csv --equalise --symbols pam4 \
        --training 2000 "$@"
}
echo "With 15 forward taps:" >&2
equalise --taps 15 | grep -e Wrong -e vector >&2
echo "With 11 forward taps and 4 of feedback:" >&2
equalise --taps 11 --feedback-taps 4 --output equalised.csv "$@"
