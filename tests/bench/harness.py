"""What the speed and accuracy measurements share."""

import gzip
import json
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

FASHION = Path("/usr/share/datasets/fashion-mnist")
FASHION_IMAGES = FASHION / "train-images-idx3-ubyte.gz"
FASHION_LABELS = FASHION / "train-labels-idx1-ubyte.gz"
BUILD = Path(sys.argv[1])
ADALINE = BUILD / "adaline"
SCRATCH = BUILD / "bench"
# The peers' Debian packages, and the versions that docs/figures.md compares with.
PUBLISHED_PEERS = {
    "scikit-learn": ("python3-sklearn", "1.2."),
    "pandas": ("python3-pandas", "1.5."),
    "liquid-dsp": ("libliquid-dev", "1.5."),
    "FANN": ("libfann-dev", "2.2."),
    "R's kohonen": ("r-cran-kohonen", "3.0."),
    "native float32 loop": ("gcc", "4:12."),
    "NumPy": ("python3-numpy", "1:1.24."),
}

missed: list[str] = []


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    printed: str


def output_of(*command: object, status: int = 0) -> str:
    parts = [str(part) for part in command]
    done = subprocess.run(parts, capture_output=True, text=True)
    if done.returncode != status:
        sys.exit(f"{' '.join(parts)}\n{done.stderr}")
    return done.stdout


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(*command: object, repeats: int = 3, status: int = 0) -> Cost:
    """The best of a few runs. GNU time is the parent, so that our own memory is not counted."""
    usage, costs = SCRATCH / "usage", []
    for _ in range(repeats):
        start = children_seconds()
        printed = output_of("time", "-q", "-f", "%M", "-o", usage, *command, status=status)
        costs.append(Cost(children_seconds() - start, int(usage.read_text()) * 1024 / 1e6, printed))
    return min(costs)


@cache
def reading(path: Path) -> float:
    """A yardstick of this machine: the seconds of a NumPy script that only reads the file."""
    script = "import numpy, sys; numpy.loadtxt(sys.argv[1], delimiter=',', skiprows=1)"
    return measure(sys.executable, "-c", script, path, repeats=2).seconds


def seconds(function: Callable[..., object], *arguments: object) -> float:
    start = time.process_time()
    function(*arguments)
    return time.process_time() - start


def train(*arguments: object, program: Path = ADALINE) -> Any:
    return json.loads(output_of(program, "train", *arguments, "--json"))


def write_table(name: str, inputs: Any, targets: Any) -> Path:
    """Whole or not at all, since a large one is kept for the next run."""
    partial = SCRATCH / f"{name}.partial"
    names = ",".join([f"x{column}" for column in range(inputs.shape[1])] + ["target"])
    values = np.column_stack([inputs, targets])
    np.savetxt(partial, values, fmt="%.10g", delimiter=",", header=names, comments="")
    return partial.replace(partial.with_suffix(".csv"))


def read_fashion() -> tuple[Any, Any]:
    pixels = np.frombuffer(gzip.decompress(FASHION_IMAGES.read_bytes()), np.uint8, offset=16)
    labels = np.frombuffer(gzip.decompress(FASHION_LABELS.read_bytes()), np.uint8, offset=8)
    return pixels.reshape(len(labels), -1), labels


def header(title: str, *columns: str) -> None:
    print(f"\n{title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def goal(name: str, text: str, met: bool) -> str:
    if not met:
        missed.append(name)
    return text if met else f"{text}: MISSED"


def goal_beside(peers: list[str], name: str, text: str, met: bool) -> str:
    """A later version of a peer may be faster, which is no fault of ours."""
    for package, version in (PUBLISHED_PEERS[peer] for peer in peers):
        if not output_of("dpkg-query", "-W", "-f", "${Version}", package).startswith(version):
            return f"{text}: not judged beside this version of {package}"
    return goal(name, text, met)


def run_sections(*sections: Callable[[], None]) -> None:
    """Runs those named after the build folder, or all. Exits with 1 if a goal was missed."""
    chosen = {section.__name__: section for section in sections}
    if unknown := set(sys.argv[2:]) - set(chosen):
        sys.exit(f"no section {', '.join(unknown)}; choose from {', '.join(chosen)}")
    SCRATCH.mkdir(exist_ok=True)
    for name in sys.argv[2:] or chosen:
        chosen[name]()
    if missed:
        sys.exit("missed: " + "; ".join(missed))
