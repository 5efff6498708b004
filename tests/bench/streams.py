"""`adaline learn` beside scikit-learn's partial_fit. Usage: streams.py BUILD [SECTION...]

The defaults were chosen on other streams: planes in 2, 5, 10 and 20 inputs of equal spread, the
digits and the breast-cancer table. None of those here took part: keep it so."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import pandas
from harness import (
    ADALINE,
    SCRATCH,
    goal,
    goal_beside,
    header,
    measure,
    output_of,
    reading,
    row,
    run_sections,
    train,
    write_table,
)
from sklearn.linear_model import SGDClassifier, SGDRegressor
from sklearn.preprocessing import StandardScaler
from tables import Table, read

MODEL = SCRATCH / "stream.json"
STEADY_ROWS, CHANGED_ROWS, SETTLING_ROWS = 1500, 600, 300
SEEDS = range(201, 205)


class Stream(NamedTuple):
    """A learner first sees `known` rows, and then predicts each of the rest before learning it."""

    inputs: Any
    targets: Any
    known: int


def ours(stream: Stream, task: str) -> Any:
    inputs, targets, known = stream
    every_column = ",".join(str(column + 1) for column in range(inputs.shape[1]))
    first = write_table("known", inputs[:known], targets[:known])
    train(first, task, "--keep", every_column, "-o", MODEL)
    rest = write_table("stream", inputs[known:], targets[known:])
    return np.array(output_of(ADALINE, "learn", MODEL, rest).split(), float)


def theirs(stream: Stream, task: str) -> Any:
    inputs, targets, known = stream
    inputs = StandardScaler().fit(inputs[:known]).transform(inputs)
    if task == "--classify":
        model = SGDClassifier(random_state=0)
        model.partial_fit(inputs[:known], targets[:known], classes=np.unique(targets))
    else:
        model = SGDRegressor(random_state=0).partial_fit(inputs[:known], targets[:known])
    predictions = []
    for at in range(known, len(targets)):
        predictions.append(model.predict(inputs[at : at + 1])[0])
        model.partial_fit(inputs[at : at + 1], targets[at : at + 1])
    return np.array(predictions)


def scores(streams: list[Stream], skipped: int, task: str = "--classify") -> list[float]:
    """Ours, then theirs: the per cent right, or the RMS error, after the skipped rows."""
    results = []
    for learner in (ours, theirs):
        misses = np.concatenate(
            [(learner(each, task) - each.targets[each.known :])[skipped:] for each in streams]
        )
        right, rms = 100 * np.mean(misses == 0), np.sqrt(np.mean(misses**2))
        results.append(right if task == "--classify" else rms)
    return results


def plane(seed: int, width: int, degrees: float, flipped: float = 0, known: int = 500) -> Stream:
    """A boundary that turns once, among sensors of different offsets and spreads."""
    random = np.random.default_rng(seed)
    points = random.normal(size=(known + (CHANGED_ROWS if degrees else STEADY_ROWS), width))
    along, across = (points @ np.linalg.qr(random.normal(size=(width, 2)))[0]).T
    angles = np.radians(degrees) * (np.arange(len(points)) >= known)
    sides = along * np.cos(angles) + across * np.sin(angles) > 0
    labels = sides ^ (random.random(len(points)) < flipped)
    readings = points * 10 ** random.uniform(-1, 2, width) + random.uniform(-50, 50, width)
    return Stream(readings, labels.astype(int), known)


def compare(name: str, steady: list[Stream], changed: list[Stream], *least: float) -> None:
    """`least` is just short of the published figures: steady, then changed."""
    calm, peer_calm = scores(steady, 0)
    after, peer_after = scores(changed, SETTLING_ROWS)
    row(
        name,
        goal(f"{name}, steady", f"{calm:.1f}", calm >= least[0]),
        f"{peer_calm:.1f}",
        goal(f"{name}, changed", f"{after:.1f}", after >= least[1]),
        f"{peer_after:.1f}",
    )


COLUMNS = ("Stream", "Steady", "`partial_fit`", "Changed", "`partial_fit`")


def planes() -> None:
    header("Per cent right; after a change, of rows 300 to 600", *COLUMNS)
    for width, degrees, flipped, *least in (
        (2, 90, 0, 96.5, 96),
        (3, 180, 0, 96, 94.5),
        (4, 60, 0, 96, 95),
        (8, 90, 0, 95.5, 94.5),
        (3, 90, 0.05, 90, 88),
    ):
        name = f"{width} inputs, turned {degrees} degrees" + (
            ", 5 % mislabelled" if flipped else ""
        )
        steady = [plane(seed, width, 0, flipped) for seed in SEEDS[:2]]
        changed = [plane(seed, width, degrees, flipped) for seed in SEEDS]
        compare(name, steady, changed, *least)


def real_streams(table: Table) -> Iterator[Stream]:
    """The rows in a random order; and the same, but each class then takes the next one's label."""
    frame = read(table).dropna().sample(frac=1, random_state=1)
    inputs = pandas.get_dummies(frame.iloc[:, :-1]).to_numpy(float)
    labels, classes = pandas.factorize(frame.iloc[:, -1])
    known = min(500, len(frame) - CHANGED_ROWS)
    yield Stream(inputs[: known + STEADY_ROWS], labels[: known + STEADY_ROWS], known)
    moved = (labels + (np.arange(len(labels)) >= known)) % len(classes)
    yield Stream(inputs[: known + CHANGED_ROWS], moved[: known + CHANGED_ROWS], known)


def tables() -> None:
    header("Per cent right on real tables, whose labels are then exchanged", *COLUMNS)
    for table, *least in (
        (Table("mlbench", "Vehicle", "Class"), 70, 59),
        (Table("mlbench", "PimaIndiansDiabetes", "diabetes"), 73, 73),
        (Table("mlbench", "DNA", "Class"), 90, 83),
        (Table("mlbench", "Shuttle", "Class"), 94, 90),
        (Table("mlbench", "Satellite", "classes"), 80, 79),
        (Table("kernlab", "spam", "type"), 89.5, 87),
    ):
        steady, changed = real_streams(table)
        compare(table.name, [steady], [changed], *least)


def slope(seed: int, changes: bool, width: int = 6, known: int = 500) -> Stream:
    random = np.random.default_rng(seed)
    points = random.normal(size=(known + (CHANGED_ROWS if changes else STEADY_ROWS), width))
    before, after = (points @ random.normal(size=(width, 2))).T
    values = np.where(changes & (np.arange(len(points)) >= known), after, before)
    return Stream(points, values + random.normal(size=len(points)), known)


def measurements() -> None:
    header("RMS error, where the noise is 1", *COLUMNS)
    steady = scores([slope(seed, False) for seed in SEEDS[:2]], 0, "--regress")
    changed = scores([slope(seed, True) for seed in SEEDS], SETTLING_ROWS, "--regress")
    cells = [
        (goal("RMS", f"{own:.2f}", own <= 1.1), f"{peer:.2f}") for own, peer in (steady, changed)
    ]
    row("6 inputs, whose weights change", *cells[0], *cells[1])


def speed() -> None:
    """The goals are twice the time in which NumPy reads the file, and a number of megabytes more
    than the idle program's, whose libraries differ between machines."""
    header("From a file", "Rows", "`learn`, rows/s", "Of `predict`'s rate", "Peak memory, MB")
    idle = measure(ADALINE, "--version").megabytes
    for width, rows, most in ((4, 250_000, 4), (4, 1_000_000, 4), (200, 20_000, 45)):
        inputs, labels, _ = plane(1, width, 0, 0.05)
        train(write_table("known", inputs, labels), "--classify", "-o", MODEL)
        names, *lines = (SCRATCH / "known.csv").read_text().splitlines(keepends=True)
        path = SCRATCH / f"long-{rows}.csv"
        path.write_text(names + "".join(lines) * (rows // len(lines)))
        learning, predicting = (
            measure(ADALINE, verb, MODEL, path) for verb in ("learn", "predict")
        )
        quick = learning.seconds <= 2 * reading(path)
        row(
            f"{rows:,} of {width} inputs",
            f"{rows / learning.seconds:,.0f}",
            goal_beside(["NumPy"], "speed", f"{predicting.seconds / learning.seconds:.2f}", quick),
            goal("memory", f"{learning.megabytes:.0f}", learning.megabytes <= idle + most),
        )


if __name__ == "__main__":
    run_sections(planes, tables, measurements, speed)
