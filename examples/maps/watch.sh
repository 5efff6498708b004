#!/bin/sh
# Learns a simulated pump's normal readings, then watches a run in which its inlet clogs.
# Writes in the current folder. Arguments go to `adaline train` and `adaline predict`.
set -eu

pump="$(dirname "$0")/pump.awk"
awk -v rows=3000 -v seed=12345 -v fault=0 -f "$pump" > normal.csv
awk -v rows=1000 -v seed=67890 -v fault=701 -f "$pump" > later.csv

adaline train normal.csv --rule kohonen -o pump.json "$@"
adaline predict pump.json later.csv "$@" > verdicts.txt

echo
echo "The inlet clogs at second 701, which shows whenever the pump is under load."
awk '$1 == "novel" { novel++ }
    NR % 100 == 0 {
        printf "Seconds %4d to %4d: %3d novel%s\n", NR - 99, NR, novel, (novel >= 10 ? "  FAULT" : "")
        novel = 0
    }' verdicts.txt
