"""Checks a routed filter's size and sample rate against its goals."""

import argparse
import json
import sys
from pathlib import Path

from check_bitstream import check_limits

SHOWN = ("ICESTORM_LC", "ICESTORM_RAM", "ICESTORM_DSP", "TRELLIS_COMB", "TRELLIS_FF", "MULT18X18D")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("report", type=Path, help="from a run that met its clock")
    parser.add_argument("--clocks-a-sample", type=float, required=True)
    parser.add_argument("--least-rate", type=float, default=0, help="in samples a second")
    parser.add_argument("limits", nargs="*", metavar="CELL=MOST")
    arguments = parser.parse_intermixed_args()

    report = json.loads(arguments.report.read_text())
    used = {cell: counts["used"] for cell, counts in report["utilization"].items()}
    (clock,) = report["fmax"].values()
    # nextpnr rounds the period to whole picoseconds.
    rate = round(clock["constraint"]) * 1e6 / arguments.clocks_a_sample
    print(*(f"{used[cell]} {cell}," for cell in SHOWN if cell in used), f"{rate:,.0f} samples/s")

    check_limits(arguments.report, arguments.limits)
    if rate < arguments.least_rate:
        sys.exit(f"Misses its goal of {arguments.least_rate:,.0f} samples/s")


if __name__ == "__main__":
    main()
