"""Every rule through every interface. Usage: interfaces.py BUILD [SECTION...]"""

import json
import re
import subprocess
import sys
from functools import cache
from pathlib import Path
from typing import Any

import adaline
import numpy as np
from harness import (
    ADALINE,
    BUILD,
    SCRATCH,
    goal,
    header,
    measure,
    reading,
    row,
    run_sections,
    seconds,
)
from jobs import Data, Job, Size, data, jobs

MODEL, SECONDARY = SCRATCH / "job.json", SCRATCH / "secondary.csv"
SMALL = Size("small", rows=130, inputs=5, classes=3, hidden=4, samples=1_000, taps=12)
LARGE = Size("large", rows=11_000, inputs=117, classes=7, hidden=33, samples=150_000, taps=1_002)
# Much of what an iCEBreaker holds, for as many samples as a simulation runs in about a second.
FULL = Size("large", rows=300, inputs=57, classes=10, hidden=21, samples=1_100, taps=402)
REPEATS = 2
PAGE = Path(__file__).parents[2] / "docs/figures.md"
COLUMNS = ("C library", "Command", "Python", "Simulator", "Virtual board")
# What starting NumPy took beside the published times, and how far a time may exceed its own.
PUBLISHED_START_MS, MOST_RATIO, NOISE_MS = 106, 2.5, 10

Times = list[float]  # CPU seconds to learn, and to apply what was learned


def commands(job: Job, given: Data) -> list[list[object]]:
    """Those that learn and apply. The files say whether signals are complex, and how many."""
    options: list[object] = []
    for name, value in job.options.items():
        if name == "secondary":
            SECONDARY.write_text("".join(f"{tap}\n" for tap in value))
            value = SECONDARY
        if name not in ("is_complex", "references"):
            options += [f"--{name}"] if value is True else [f"--{name}", value]
    if "taps" not in job.options:
        learn = [ADALINE, "train", *given.arguments, *options, "-o", MODEL]
        return [learn, [ADALINE, "predict", MODEL, given.text]]
    signals = [ADALINE, "filter", *given.arguments]
    return [[*signals, *options, "-o", MODEL], [*signals, "--resume", MODEL, "--freeze", 0]]


def through_command(job: Job, given: Data) -> Times:
    return [measure(*command, repeats=REPEATS).seconds for command in commands(job, given)]


def through_library(job: Job, given: Data) -> Times:
    fields = [
        f"{name}={','.join(map(str, np.ravel(value)))}" for name, value in job.options.items()
    ]
    shape = given.inputs.view(float).shape
    command = [f"{BUILD}/plain/tests/bench/library", *map(str, shape), *fields]
    samples = b"".join(array.tobytes() for array in given[:2] if array is not None)
    runs = [subprocess.check_output(command, input=samples).split()[:2] for _ in range(REPEATS)]
    return list(np.array(runs, float).min(axis=0))


def once_in_python(job: Job, given: Data) -> Times:
    if "taps" not in job.options:
        model: Any = (adaline.Map if given.targets is None else adaline.Classifier)(**job.options)
        return [seconds(model.fit, *given[:2]), seconds(model.predict, given.inputs)]
    model = adaline.Filter(**job.options)
    learning = seconds(model.run, *given[:2])
    model.frozen = True
    return [learning, seconds(model.run, *given[:2])]


def through_python(job: Job, given: Data) -> Times:
    return list(np.min([once_in_python(job, given) for _ in range(REPEATS)], axis=0))


def milliseconds(times: Times) -> str:
    return " / ".join(f"{1000 * each:,.{1 if each < 0.01 else 0}f}" for each in times)


@cache
def starting() -> float:
    return measure(sys.executable, "-c", "import numpy", repeats=5).seconds


def allowed(job: Job, size: Size, column: str) -> float:
    """The seconds that learning may take: its published time, scaled to this machine."""
    found = re.search(rf"^\| `{job.rule}` \|(.*)", PAGE.read_text(), re.MULTILINE)
    if not found:
        return 0  # a new rule misses its goal until the page has its times
    cell = found[1].split("|")[COLUMNS.index(column)]
    published = float(cell.split("/")[size != SMALL].replace(",", ""))
    return (MOST_RATIO * published + NOISE_MS) / PUBLISHED_START_MS * starting()


def within(name: str, times: Times, most: Times) -> str:
    return goal(name, milliseconds(times), all(np.less_equal(times, most)))


def host() -> None:
    """Applying a model has no published time, and may take that of learning and reading."""
    interfaces = dict(
        zip(COLUMNS, (through_library, through_command, through_python), strict=False)
    )
    title = "Default runs on `ref`: CPU milliseconds to learn / to apply"
    header(title, "Rule", "Size", *interfaces, "NumPy's start")
    for size in (SMALL, LARGE):
        for job in jobs(size):
            given, cells = data(job.kind, size), []
            for column, through in interfaces.items():
                if "textbook" in job.options and column != "Command":  # which alone offers it
                    cells.append("")
                    continue
                most = allowed(job, size, column)
                limits = [most, min(most, 7 * starting()) + reading(given.text)]
                cells.append(
                    within(f"{size.name} {job.rule} {column}", through(job, given), limits)
                )
            row(job.rule, size.name, *cells, milliseconds([starting()]))


def simulated() -> None:
    columns = ("Size", "Core's cycles", *COLUMNS[3:], "NumPy's start")
    header("One epoch on an iCEBreaker: CPU milliseconds", "Rule", *columns)
    for size in (SMALL, FULL):
        for job in jobs(size):
            given = data(job.kind, size)
            if "taps" not in job.options:
                job = job._replace(options=job.options | {"epochs": 1})
            learn = commands(job, given)[0]
            simulator = measure(*learn, "--json", "--backend", "sim", repeats=REPEATS)
            board = measure(
                BUILD / "adaline-virtual-board", "--", *learn, "--backend", "usb", repeats=REPEATS
            )
            cycles = json.loads(simulator.printed)["cycles"]
            cells = [
                within(f"{size.name} {job.rule}", [cost.seconds], [allowed(job, size, column)])
                for cost, column in zip((simulator, board), COLUMNS[3:], strict=True)
            ]
            row(job.rule, size.name, f"{cycles:,}", *cells, milliseconds([starting()]))


if __name__ == "__main__":
    run_sections(host, simulated)
