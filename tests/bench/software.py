"""Speed and peak memory, in CPU seconds on one core. Usage: software.py BUILD [SECTION...]"""

import os
import struct
import sys
import wave
from pathlib import Path
from typing import NamedTuple

import numpy as np
from exports import exports
from harness import (
    ADALINE,
    BUILD,
    FASHION_IMAGES,
    FASHION_LABELS,
    SCRATCH,
    Cost,
    goal,
    goal_beside,
    header,
    measure,
    output_of,
    read_fashion,
    row,
    run_sections,
    train,
    write_table,
)
from numpy.typing import NDArray
from simulated import DIGITS, decay, store, waves

WORKLOAD = BUILD / "plain/tests/bench/workload"
SCIKIT = (sys.executable, "-B", Path(__file__).with_name("scikit.py"))
FASHION_ROWS, FASHION_CSV = SCRATCH / "fashion.i16", SCRATCH / "fashion.csv"
RATIO = ("Times as fast", "Goal")
REPORT = SCRATCH / "report.html"
RELEASED = Path(os.environ["RELEASED"])


class Timing(NamedTuple):
    seconds: float
    updates: int  # that a workload counted


class Shape(NamedTuple):
    rule: str
    inputs: int
    hidden: int = 0
    classes: int = 0

    def weights(self) -> int:
        if self.hidden:
            return (self.inputs + 1) * self.hidden + (self.hidden + 1) * self.classes
        return (self.inputs + 1) * self.classes or self.inputs


def timed_inside(*command: object) -> Timing:
    """The best of three runs of a program that prints its own seconds."""
    runs = [output_of(*command).split() for _ in range(3)]
    return min(Timing(float(seconds), sum(map(int, counted))) for seconds, *counted in runs)


def workload(job: str, shape: Shape, rows: int, epochs: int, *data: Path) -> Timing:
    return timed_inside(WORKLOAD, job, *shape, rows, epochs, *data)


def write_fashion() -> None:
    if FASHION_CSV.exists():
        return
    pixels, labels = read_fashion()
    scaled = np.round((pixels - pixels.mean(axis=0)) / 2).clip(-128, 127).astype(np.int16) * 32
    FASHION_ROWS.write_bytes(scaled.tobytes() + labels.astype(np.int16).tobytes())
    write_table(FASHION_CSV.stem, pixels, labels)


def versus(work: str, updates: int, ours: Timing, peer: str, theirs: Timing, least: float) -> None:
    """A peer makes every update, and the reference only those whose step is not zero."""
    ratio = theirs.seconds / ours.seconds
    rates = [
        f"{rate / 1e6:,.0f}" for rate in (ours.updates / ours.seconds, updates / theirs.seconds)
    ]
    verdict = goal_beside([peer], work, f"{least}", ratio >= least)
    row(work, rates[0], peer, rates[1], f"{ratio:.1f}", verdict)


def peers() -> None:
    write_fashion()
    header("The reference beside its peers", "Work", "M updates/s", "Peer", "M updates/s", *RATIO)
    delta = Shape("adaline", 784, 0, 10)
    for epochs in (1, 3):
        work = f"Delta rule, Fashion-MNIST, {epochs} epoch{'s' * (epochs > 1)}"
        updates = 60000 * epochs * delta.weights()
        ours = workload("train", delta, 60000, epochs, FASHION_ROWS)
        theirs = timed_inside(*SCIKIT, FASHION_ROWS, epochs)
        versus(work, updates, ours, "scikit-learn", theirs, 10)
    theirs = workload("float32", delta, 60000, epochs, FASHION_ROWS)
    versus(work, updates, ours, "native float32 loop", theirs, 0.5)

    nlms, samples = Shape("nlms", 256), 2_000_000
    ours, theirs = (workload(job, nlms, samples, 1) for job in ("adapt", "liquid"))
    versus("NLMS, 256 taps", samples * nlms.weights(), ours, "liquid-dsp", theirs, 8)
    network = Shape("backprop", 784, 32, 10)
    ours, theirs = (workload(job, network, 60000, 1, FASHION_ROWS) for job in ("train", "fann"))
    versus("Backpropagation, 784-32-10", 60000 * network.weights(), ours, "FANN", theirs, 5)


def clouds(rows: int, inputs: int) -> Path:
    random = np.random.default_rng(1)
    values = random.normal(random.normal(size=(20, inputs))[np.arange(rows) % 20] * 2).round(2)
    return write_table(f"clouds-{inputs}", values[:, :-1], values[:, -1])


def maps() -> None:
    """R is timed on its learning alone, and we on the whole command, rehearsals included."""
    columns = ("M weights/s", "Peer", "M weights/s", *RATIO)
    header("A 10 x 10 map of 64 inputs, as weights times samples", "Work", *columns)
    rows, epochs = clouds(2000, 64), 250
    script, weights = Path(__file__).with_name("kohonen.R"), 100 * 64 * 2000 * epochs
    theirs = timed_inside("Rscript", script, rows, 10, epochs)
    command = (ADALINE, "train", rows, "--rule", "kohonen", "--map", "10x10", "--epochs", epochs)
    ours = Timing(measure(*command).seconds, weights)
    versus("`train`", weights, ours, "R's kohonen", theirs, 6)


def map_cycles() -> None:
    """The rows fit the sample store, since simulating the link would take far longer."""
    columns = (
        "Inputs",
        "Samples",
        "Cycles a sample",
        "M weights/s",
        "Goal",
        "With the link",
        "Goal",
    )
    header("An 8 x 8 map's whole default run, simulated", "Board", *columns)
    for board, inputs, *goals in (("icebreaker", 32, 290, 190), ("ulx3s-85f", 264, 8300, 650)):
        options = ("--rule", "kohonen", "--map", "8x8", "--backend", "sim", "--board", board)
        result = train(clouds(128, inputs), *options)
        samples = result["epochs"] * result["rows"]
        figures = [f"{samples:,}", f"{result['cycles'] / samples:.1f}"]
        for part, least in zip(("core", "link"), goals, strict=True):
            rate = np.size(result["weights"]) * result[f"{part}_samples_per_second"] / 1e6
            figures += [f"{rate:,.0f}", goal(f"{board} {part}", f"{least:,}", rate >= least)]
        row(board, inputs, *figures)


def cells(cost: Cost) -> tuple[str, str]:
    return f"{cost.seconds:.2f}", f"{cost.megabytes:.0f}"


def commands() -> None:
    write_fashion()
    header("Whole commands on Fashion-MNIST", "Command", "Seconds", "Peak MB", "Goal")
    model = SCRATCH / "model.json"
    theirs = measure(*SCIKIT, FASHION_CSV, 3)
    released = measure(RELEASED, "train", FASHION_CSV, "-o", model)
    ours = measure(ADALINE, "train", FASHION_CSV, "-o", model)
    row("`train`, CSV", *cells(ours), "")
    ratio = theirs.seconds / ours.seconds
    met = ratio >= 3 and ours.megabytes <= theirs.megabytes / 4
    text = f"ours is {ratio:.1f} times as fast (3, in a quarter of the memory)"
    verdict = goal_beside(["pandas", "scikit-learn"], "whole command", text, met)
    row("pandas and scikit-learn: read CSV, 3 epochs, save", *cells(theirs), verdict)
    verdict = goal("first release", "ours is no slower", ours.seconds <= released.seconds)
    row("The first release's `train`, CSV", *cells(released), verdict)
    ours = measure(ADALINE, "train", FASHION_IMAGES, "--labels", FASHION_LABELS)
    row("`train`, gzipped IDX", *cells(ours), "")


def demo() -> None:
    header("The demo beside the first release's", "Measure", "First release", "Now", "Goal")
    job = (DIGITS, "--test", DIGITS.with_name("digits-test.csv"))
    where = ("--backend", "sim", "--board", "icebreaker", "--compare")
    programs = (RELEASED, ADALINE)
    results = [train(*job, *where, program=program) for program in programs]
    accuracy = [100 * result["test_accuracy"] for result in results]
    cycles = [result["cycles"] / (result["epochs"] * result["rows"]) for result in results]
    seconds = [measure(program, "train", *job, *where).seconds for program in programs]
    ratio = seconds[1] / seconds[0]
    for name, figures, text, met in (
        ("Test accuracy, %", accuracy, "95", accuracy[1] >= 95),
        ("Cycles a sample", cycles, "115", cycles[1] <= 115),
        ("CPU seconds", seconds, f"{ratio:.2f} of the time (0.35)", ratio <= 0.35),
    ):
        row(name, *[f"{figure:.2f}" for figure in figures], goal(name, text, met))


def scaling() -> None:
    header("Ten times the work", "Grows", "Seconds before", "Seconds after", "Ratio", "Goal")
    layer, wide = Shape("adaline", 200, 0, 10), Shape("adaline", 2000, 0, 10)
    taps = Shape("nlms", 256)
    for name, before, after in (
        # At 40 MB and more, neither fits a core's share of the cache.
        ("Rows", workload("train", layer, 10**5, 3), workload("train", layer, 10**6, 3)),
        ("Columns", workload("train", layer, 50_000, 3), workload("train", wide, 50_000, 3)),
        ("Filter samples", workload("adapt", taps, 10**6, 1), workload("adapt", taps, 10**7, 1)),
    ):
        ratio = after.seconds / before.seconds
        figures = (f"{before.seconds:.3f}", f"{after.seconds:.3f}", f"{ratio:.1f}")
        row(name, *figures, goal(name, "about 10", ratio < 12.5))


def write_wav(name: str, samples: NDArray[np.float64]) -> Path:
    path = SCRATCH / f"{name}.wav"
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, 48000, 0, "NONE", ""))
        file.writeframes(samples.astype("<i2").tobytes())
    return path


def recordings() -> None:
    header("A filter of 256 taps, from WAV to WAV", "Samples", "Seconds", "Peak MB", "Goal")
    costs = []
    for count in (10**6, 10**7):
        noise = np.random.default_rng(1).normal(0, 3000, count)
        echo = np.convolve(noise, [0.5, -0.3, 0.1])[:count]
        signals = ("--input", write_wav("x", noise), "--desired", write_wav("d", echo))
        job = ("filter", *signals, "--taps", 256, "--error", SCRATCH / "e.wav")
        costs.append(measure(ADALINE, *job))
    short, long = costs
    met = long.seconds < 12.5 * short.seconds and long.megabytes < 1.25 * short.megabytes
    row("1,000,000", *cells(short), "")
    row("10,000,000", *cells(long), goal("recordings", "10 times the time, the same memory", met))
    released = measure(RELEASED, *job)
    met = long.seconds <= 3 * released.seconds and long.megabytes <= 1.5 * released.megabytes
    verdict = goal("first release's filter", "ours takes 3 times its time, 1.5 its memory", met)
    row("The same, by the first release's single filter", *cells(released), verdict)


def memory() -> None:
    """What further rows add to the peak, over their values. A whole byte of it is for noise."""
    header("Memory for a table", "Values", "Options", "Bytes a value", "Goal")
    random, width, counts = np.random.default_rng(1), 100, (20_000, 60_000)
    for kind, scale, plain in (("bytes", 1, 3), ("decimals", 0.37, 11)):
        paths = []
        for rows in counts:
            inputs = scale * random.integers(256, size=(rows, width))
            paths.append(write_table(f"{kind}-{rows}", inputs, np.arange(rows) % 2))
        for options in ("", "--textbook --rate 1e-8", "--backend float", f"--report {REPORT}"):
            job = (ADALINE, "train", "--epochs", 1, *options.split())
            few, many = (measure(*job, path, repeats=1).megabytes for path in paths)
            each = (many - few) * 1e6 / (counts[1] - counts[0]) / width
            most = plain + 8 * bool(options) + 1
            name = " ".join(options.split()[:1])
            row(kind, name, f"{each:.1f}", goal(f"{kind} {name}", f"{most}", each <= most))


def refusals() -> None:
    """Each file is ten times past its limit, or only promises its size."""
    header("Refusals, beside training on the digits", "File", "Seconds", "Peak MB", "Goal")
    base, path = measure(RELEASED, "train", DIGITS, "--epochs", 100), SCRATCH / "refused"
    row("The digits, 100 epochs of the first release", *cells(base), "")
    for name, content in (
        ("A row of 40 MB", b"x,y\n1," + b"2" * 40_000_000),
        ("650,000 columns", (b"1," * 650_000 + b"1\n") * 2),
        ("An IDX header that promises 1 GB", struct.pack(">4I", 0x803, 1_300_000, 28, 28)),
    ):
        path.write_bytes(content)
        cost = measure(ADALINE, "train", path, status=1)
        met = cost.seconds <= 2 * base.seconds and cost.megabytes <= 3 * base.megabytes
        row(name, *cells(cost), goal(name, "twice the time, 3 times the memory", met))


def extras() -> None:
    """Each is beside a plain job of the first release, whose speed cannot change."""
    header("What the extras cost", "Job", "Seconds", "Beside", "Seconds", "Ratio", "Goal")
    rows = np.tile(np.loadtxt(DIGITS, delimiter=",", skiprows=1), (60, 1))
    long, model = write_table("long", rows[:, :-1], rows[:, -1]), SCRATCH / "long.json"
    train(long, "--epochs", 1, "-o", model, program=RELEASED)
    labels = np.arange(8192) % 4096
    inputs = np.random.default_rng(1).normal(np.outer(labels, [1, 2, 3, 4]) % 17)
    classes = (write_table("classes", inputs, labels), "--classify")
    simulated = ("train", DIGITS, "--backend", "sim", "--epochs", 3)
    for name, job, other, plain, most in (
        ("`train --trace` on `sim`", (*simulated, "--trace"), "no trace", simulated, 3),
        (
            "`export --data`, 80,880 rows",
            ("export", model, "--data", long, "-o", SCRATCH / "export"),
            "`predict`",
            ("predict", model, long),
            5.5,
        ),
        (
            "`analyze`, 4,096 classes",
            ("analyze", *classes),
            "one of its five runs",
            ("train", *classes, "--rule", "adaline", "--backend", "float"),
            7,
        ),
    ):
        seconds, base = measure(ADALINE, *job).seconds, measure(RELEASED, *plain).seconds
        ratio = seconds / base
        verdict = goal(name, f"at most {most}", ratio <= most)
        row(name, f"{seconds:.2f}", other, f"{base:.2f}", f"{ratio:.1f}", verdict)


if __name__ == "__main__":
    timed = (peers, maps, commands, demo, scaling, recordings, memory, refusals, extras)
    run_sections(*timed, map_cycles, store, waves, decay, exports)
