"""The figures of docs/export.md: the clocks of the scaling, and the size of the test vectors."""

from contextlib import chdir
from pathlib import Path

import numpy as np
from harness import ADALINE, SCRATCH, goal, header, measure, output_of, row, train, write_table

RTL = Path(__file__).resolve().parents[2] / "rtl"
LATENCY = Path(__file__).resolve().with_name("latency.v")
MODEL, FOLDER = SCRATCH / "exported.json", SCRATCH / "exported"
EXPORT = (ADALINE, "export", MODEL, "-o", FOLDER)


def first_figure(*watchers: Path) -> float:
    """The first number that the export's testbench or a watcher prints, with no gaps or stalls."""
    folders = ("core", "primitives", "scaling", "lms")
    sources = [*watchers, *(path for folder in folders for path in (RTL / folder).glob("*.v"))]
    tops = [f"-s{name}" for name in ("model_testbench", *(path.stem for path in watchers))]
    with chdir(FOLDER):
        output_of("iverilog", "-I", RTL / "core", *tops, *Path().glob("*.v"), *sources)
        return float(output_of("vvp", "-n", "a.out", "+flat_out").split()[0])


def random_table(rows: int, inputs: int) -> Path:
    values = np.random.default_rng(1).normal(size=(rows, inputs)).round(2)
    return write_table(f"exported-{rows}", values, values[:, 0] > 0)


def at_most(name: str, figure: float, most: float) -> None:
    row(name, f"{figure:.4g}", goal(name, f"{most}", figure <= most))


def table_scaling() -> None:
    """The core is far quicker than the scaling, and so adds nothing to a row's clocks."""
    inputs, reading_bits = 3, 32
    rows = random_table(8, inputs)
    for name, options, products in (("", (), 0), (" and their products", ("--products",), 6)):
        train(rows, *options, "--epochs", 1, "-o", MODEL)
        output_of(*EXPORT, "--data", rows, "--lanes", 1)
        most = inputs * (reading_bits + 40) + products * 106
        at_most(f"Clocks to scale {inputs} features{name}", first_figure(), most)


def filter_scaling() -> None:
    rows = random_table(8, 1)
    signals = ("--input", rows, "--input-channel", 1, "--desired", rows, "--desired-channel", 2)
    output_of(ADALINE, "filter", *signals, "--taps", 4, "--rule", "lms", "-o", MODEL)
    output_of(*EXPORT, *signals, "--clock", 48e6, "--sample-rate", 48e3)
    at_most("Clocks of latency in a filter's scaling", first_figure(LATENCY), 2)


def vector_bytes() -> None:
    """What further rows add to the peak memory and to the files."""
    inputs, counts = 100, (10_000, 40_000)
    train(random_table(100, inputs), "--epochs", 1, "-o", MODEL)
    sizes = []
    for rows in counts:
        cost = measure(*EXPORT, "--data", random_table(rows, inputs), repeats=1)
        sizes.append((cost.megabytes * 1e6, sum(path.stat().st_size for path in FOLDER.iterdir())))
    memory, disk = np.subtract(sizes[1], sizes[0]) / (counts[1] - counts[0]) / inputs
    at_most("Bytes of memory for each input of the vectors", memory, 38)
    at_most("Bytes of disk for the same", disk, 25)


def exports() -> None:
    header("Exports", "What", "Measured", "Goal")
    table_scaling()
    filter_scaling()
    vector_bytes()
