"""Figures of the simulator, which are counts and so the same on every machine."""

from pathlib import Path
from typing import Any

from harness import SCRATCH, goal, header, row, train

DATA = Path(__file__).parents[2] / "examples/data"
DIGITS = DATA / "digits-train.csv"
CLOCK_HZ = 48e6


def simulate(*arguments: object) -> Any:
    return train(*arguments, "--backend", "sim", "--board", "icebreaker")


def store() -> None:
    """Two runs differ only in their epochs, so sending the rows and scoring them cancel out."""
    header("Further epochs of the digits, from the store", "Options", "Core's share, %", "Goal")
    for options, least in (((), 97), (("--compare",), 90)):
        runs = [simulate(DIGITS, "--epochs", epochs, *options) for epochs in (4, 44)]
        seconds = [run["epochs"] * run["rows"] / run["link_samples_per_second"] for run in runs]
        share = 100 * (runs[1]["cycles"] - runs[0]["cycles"]) / CLOCK_HZ / (seconds[1] - seconds[0])
        row(*options or [""], f"{share:.1f}", goal(f"store {options}", f"{least}", share >= least))


def waves() -> None:
    header("A trace of the digits", "Clocks", "Bytes a clock", "Goal")
    path, clocks, most = SCRATCH / "waves.fst", 200_000, 20
    simulate(DIGITS, "--epochs", 2, "--waves", path, "--wave-clocks", clocks)
    size = path.stat().st_size / clocks
    row(f"{clocks:,}", f"{size:.1f}", goal("waves", f"{most}", size <= most))


def decay() -> None:
    """Both runs have the rule and the rate that the defaults chose."""
    header("What the default weight decay costs", "Data", "Rule", "More cycles, %", "Goal")
    for data in (DATA / "wine.csv", DIGITS):
        for shape in ((), ("--hidden", 24)):
            chosen = train(data, *shape)
            job = (data, *shape, "--rule", chosen["rule"], "--rate", chosen["rate"], "--epochs", 2)
            cycles = [simulate(*job, "--decay", each)["cycles"] for each in (0, chosen["decay"])]
            more = 100 * (cycles[1] / cycles[0] - 1)
            row(data.stem, chosen["rule"], f"{more:.1f}", goal("decay", "5", more <= 5))
