"""Accuracy of the default settings. Usage: accuracy.py BUILD [SECTION...]"""

from statistics import mean
from typing import Any

import numpy as np
from harness import (
    FASHION,
    FASHION_IMAGES,
    FASHION_LABELS,
    goal,
    header,
    read_fashion,
    row,
    run_sections,
    train,
    write_table,
)
from sklearn import datasets
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import StratifiedKFold
from sklearn.neural_network import MLPClassifier
from tables import REGRESSIONS, TUNED, UNSEEN, Table, peer_score, splits
from unsupervised import false_alarms, float_maps, maps, novelty

SEEDS = (1, 2, 3)
FASHION_FILES = (
    *(FASHION_IMAGES, "--labels", FASHION_LABELS),
    *("--test", FASHION / "t10k-images-idx3-ubyte.gz"),
    *("--test-labels", FASHION / "t10k-labels-idx1-ubyte.gz"),
)
Run = tuple[object, ...]
# As measured, for one layer and for 24 hidden units. No goal depends on a peer's score.
ACCURACY = {
    "iris": (96.0, 96.3),
    "LetterRecognition": (78.0, 85.0),
    "Satellite": (86.0, 90.2),
    "digits": (96.5, 97.6),
    "wine": (98.0, 98.0),
    "breast_cancer": (97.5, 97.4),
    "Glass": (65.7, 70.3),
    "Sonar": (76.0, 84.9),
    "Soybean": (93.9, 93.3),
    "spam": (92.9, 94.4),
    "Vehicle": (79.7, 81.7),
    "Vowel": (61.3, 93.0),
    "Ionosphere": (87.9, 88.9),
    "PimaIndiansDiabetes": (76.8, 74.9),
    "DNA": (95.1, 95.6),
    "Shuttle": (97.1, 99.7),
    "HouseVotes84": (96.1, 95.9),
    "Zoo": (94.0, 96.0),
    "crabs": (95.0, 96.8),
    "musk": (84.0, 93.1),
}
MOST_LOST, LEAST_MEAN = 1.2, (87.1, 90.7)
LEAST_HALF_MEANS = {"Tuned on": (87.6, 90.2), "Unseen": (86.2, 91.0)}
MOST_ERROR = {"swiss": 69, "mtcars": 9.8, "airquality": 435}


def our_scores(table: Table, *options: object) -> list[float]:
    """On ref, then on float."""
    key, task = ("test_mse", "--regress") if table.regress else ("test_accuracy", "--classify")
    return [
        mean(
            train(split.training, "--test", split.test, task, *options, "--backend", on)[key]
            for split in splits(table)
        )
        for on in ("ref", "float")
    ]


def beside(peer: Any, tables: tuple[Table, ...], *options: object) -> Any:
    """Prints and returns each table's accuracy on ref, on float and with the peer."""
    title = " ".join(map(str, options)) or "default settings"
    header(f"Test accuracy with {title}, %", "Data", "ref", "float", peer, "Goal")
    results = []
    for table in tables:
        scores = 100 * np.array([*our_scores(table, *options), peer_score(table, peer)])
        least = ACCURACY[table.name][bool(options)] - MOST_LOST
        verdict = goal(table.name, f"{least:.1f}", scores[0] >= least)
        row(table.name, *[f"{score:.1f}" for score in scores], verdict)
        results.append(scores)
    return np.array(results)


def against(peer: Any, *options: object) -> None:
    halves = [beside(peer, tables, *options) for tables in (TUNED, UNSEEN)]
    header("Their means", "Tables", "ref", "float", peer, "Goal")
    for (name, floors), scores in zip(LEAST_HALF_MEANS.items(), halves, strict=True):
        means, least = scores.mean(axis=0), floors[bool(options)]
        row(name, *[f"{score:.2f}" for score in means], goal(name, f"{least}", means[0] >= least))
    fixed, exact, _ = means = np.vstack(halves).mean(axis=0)
    least = LEAST_MEAN[bool(options)]
    met = min(fixed, exact) >= least and fixed >= exact - 0.5
    verdict = goal(f"{peer}", f"{least}, and within 0.5 of float", met)
    row("All", *[f"{score:.2f}" for score in means], verdict)


def layers() -> None:
    against(LogisticRegression(max_iter=1000))


def networks() -> None:
    against(MLPClassifier((24,), random_state=1), "--hidden", 24)


def ridge() -> None:
    header("Test squared error with --hidden 24", "Data", "ref", "float", "Ridge", "Goal")
    for table in REGRESSIONS:
        errors = [*our_scores(table, "--hidden", 24), peer_score(table, Ridge())]
        most = MOST_ERROR[table.name]
        verdict = goal(table.name, f"{most:.4g}", errors[0] <= most)
        row(table.name, *[f"{error:.4g}" for error in errors], verdict)


def folds(name: str) -> list[Run]:
    inputs, targets = getattr(datasets, f"load_{name}")(return_X_y=True)
    runs: list[Run] = []
    for seed in SEEDS:
        splits = StratifiedKFold(5, shuffle=True, random_state=seed).split(inputs, targets)
        for learned, held in splits:
            first = write_table(f"{name}-{len(runs)}", inputs[learned], targets[learned])
            second = write_table(f"{name}-{len(runs)}-test", inputs[held], targets[held])
            runs.append((first, "--test", second, "--seed", seed))
    return runs


def classify(name: str, runs: list[Run], options: str, least: float, gap: float = 0.5) -> None:
    fixed, exact = (
        100 * mean(train(*run, *options.split(), "--backend", on)["test_accuracy"] for run in runs)
        for on in ("ref", "float")
    )
    met = min(fixed, exact) >= least and fixed >= exact - gap
    row(
        name,
        f"`{options}`" if options else "",
        f"{fixed:.2f}",
        f"{exact:.2f}",
        goal(f"{name} {options}", f"{least}", met),
    )


def small() -> None:
    header("Five-fold validation, mean of 3 seeds, %", "Data", "Options", "ref", "float", "Goal")
    for name, *floors in (("wine", 96.5, 98), ("breast_cancer", 97, 95.3), ("digits", 95.3, 93)):
        runs = folds(name)
        for rule, least in zip(("perceptron", "adaline"), floors, strict=True):
            classify(name, runs, f"--rule {rule}", least)
    classify("digits", runs, "--rule madaline", 96, gap=1)
    classify("digits", runs, "--hidden 24", 97)
    classify("digits", runs, "--hidden 24 --rule rival", 96.5)
    # A long run with no decay drives the nets hardest towards their clamp.
    classify("digits", runs, "--hidden 24 --rule rival --epochs 200 --decay 0", 96.5)
    hinge = train(*runs[0], "--hidden", 24, "--rule", "rival", "--epochs", 40)
    weights = sum(np.size(layer) for layer in hinge["weights"])
    share = 100 * hinge["updates"] / (weights * hinge["epochs"] * hinge["rows"])
    row("digits", "The same: updates made", f"{share:.2f}", "", goal("updates", "10", share <= 10))


def fashion() -> None:
    header("Test accuracy, mean of 3 seeds, %", "Data", "Options", "ref", "float", "Goal")
    runs: list[Run] = [(*FASHION_FILES, "--seed", seed) for seed in SEEDS]
    for options, least in (
        ("", 84),
        ("--rule perceptron", 83.5),
        ("--rule adaline", 80.5),
        ("--hidden 32", 86),
    ):
        classify("Fashion-MNIST", runs, options, least)


def mean_errors(*arguments: object) -> list[float]:
    return [
        mean(train(*arguments, "--seed", seed, "--backend", on)["test_mse"] for seed in SEEDS)
        for on in ("ref", "float")
    ]


def regression() -> None:
    header("Regression, mean of 3 seeds", "Data", "Measure", "ref", "float", "Goal")
    inputs, targets = datasets.load_diabetes(return_X_y=True, scaled=False)
    with_bias = np.column_stack([inputs, np.ones(len(inputs))])
    optimum = np.linalg.lstsq(with_bias, targets, rcond=None)[1][0] / len(inputs)
    path = write_table("diabetes", inputs, targets)
    excess = [100 * (error / optimum - 1) for error in mean_errors(path, "--test", path)]
    cells = [f"{value:.2f}" for value in excess]
    row("diabetes", "% above least squares", *cells, goal("diabetes", "0.4", max(excess) <= 0.4))

    between = np.linspace(-1, 1, 997)[:, None]
    test = write_table("sine-test", between, np.sin(np.pi * between))
    for points, *most in ((21, 0.02, 0.02), (201, 0.012, 0.003), (2001, 0.02, 0.02)):
        x = np.linspace(-1, 1, points)[:, None]
        path = write_table("sine", x, np.sin(np.pi * x))
        rms = [error**0.5 for error in mean_errors(path, "--hidden", 16, "--test", test)]
        name = f"sin(pi x), {points} points"
        row(
            name,
            "RMS error of 1-16-1",
            *[f"{value:.4f}" for value in rms],
            goal(name, f"{most[0]} and {most[1]}", all(np.less_equal(rms, most))),
        )


def compare(board: str, options: str, *data: object) -> None:
    where = ("--backend", "sim", "--board", board, "--compare")
    result = train(*data, "--epochs", 1, *where, *options.split())
    verdict = goal(board, "every bit equal", result["match"])
    row(board, f"`{options}`", result["rows"], f"{result['cycles']:,}", verdict)


def simulator() -> None:
    """The 85F's model is too slow for a whole epoch; a few rows show that the network fits."""
    header("Fashion-MNIST in the simulator", "Board", "Options", "Rows", "Cycles", "Comparison")
    pixels, labels = read_fashion()
    compare("ulx3s-85f", "--hidden 32", write_table("fashion-start", pixels[:300], labels[:300]))
    compare("icebreaker", "--rule adaline", FASHION_IMAGES, "--labels", FASHION_LABELS)


if __name__ == "__main__":
    supervised = (layers, networks, ridge, small, regression, fashion)
    run_sections(*supervised, maps, float_maps, novelty, false_alarms, simulator)
