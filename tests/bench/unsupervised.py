"""Maps beside MiniSom, and their novelty score beside scikit-learn's isolation forest."""

import json
import math
from itertools import product
from typing import Any

import numpy as np
import pandas
from harness import ADALINE, SCRATCH, goal, header, output_of, row, train
from minisom import MiniSom
from scipy.stats import sem
from sklearn.ensemble import IsolationForest
from sklearn.metrics import roc_auc_score
from tables import TUNED, UNSEEN, Table, read

MODEL = SCRATCH / "map.json"
# The published quantisation and topographic errors.
MAPPED = {
    "digits": (2.174, 0.214),
    "breast_cancer": (0.448, 0.299),
    "Satellite": (0.582, 0.101),
    "wine": (0.547, 0.144),
    "Vehicle": (0.406, 0.271),
    "Ionosphere": (1.117, 0.237),
    "musk": (2.120, 0.139),
    "Shuttle": (0.139, 0.319),
}
# A map's measured area under the ROC curve.
AREAS = {
    "iris": 1.000,
    "LetterRecognition": 0.815,
    "Satellite": 0.869,
    "digits": 0.972,
    "wine": 0.917,
    "breast_cancer": 0.957,
    "Glass": 0.724,
    "Sonar": 0.684,
    "Soybean": 0.960,
    "spam": 0.820,
    "Vehicle": 0.739,
    "Vowel": 0.913,
    "Ionosphere": 0.971,
    "PimaIndiansDiabetes": 0.714,
    "DNA": 0.498,
    "Shuttle": 0.996,
    "HouseVotes84": 0.826,
    "Zoo": 0.997,
    "crabs": 0.809,
    "musk": 0.629,
}
ERRORS = ("Quantisation", "Topographic")
LARGEST = ("LetterRecognition", "Satellite", "spam", "Shuttle")
SCORERS = ("kohonen", "art2")
MOST_ROWS, JUDGED_ROWS, MOST_SEEDS = 6000, 2000, 3000
HALVES = (("Tuned on", TUNED, 0.86), ("Unseen", UNSEEN, 0.80))


def shuffled(frame: Any, seed: int) -> Any:
    return frame.sample(min(len(frame), MOST_ROWS), random_state=seed)


def written(name: str, frame: Any) -> Any:
    frame.to_csv(SCRATCH / name, index=False, na_rep="NA")
    return SCRATCH / name


def beside_minisom(inputs: Any, seed: int) -> list[float]:
    """Our quantisation and topographic errors, then MiniSom's. It measures both, on the rows as
    adaline scales them."""
    ours = train(written("rows.csv", inputs), "--rule", "kohonen", "--seed", seed, "-o", MODEL)
    scaling = json.loads(MODEL.read_text())["scaling"]
    centres, spreads = np.array([scale[:2] for scale in scaling["features"]]).T
    rows = (inputs[ours["inputs"]].to_numpy(float) - centres) / spreads
    rows = rows.clip(-scaling["limit"], scaling["limit"])
    peer = MiniSom(*ours["map"], rows.shape[1], random_seed=seed)
    peer.random_weights_init(rows)
    peer.train(rows, ours["epochs"] * len(rows), random_order=True)
    errors = []
    for weights in (ours["weights"], peer.get_weights().copy()):
        peer.get_weights()[:] = np.reshape(weights, peer.get_weights().shape)
        errors += [peer.quantization_error(rows), peer.topographic_error(rows)]
    return errors


def mapped(tables: tuple[Table, ...]) -> list[tuple[str, Any]]:
    chosen = [table for table in tables if table.name in MAPPED]
    return [(table.name, shuffled(read(table), 0).iloc[:, :-1]) for table in chosen]


def maps() -> None:
    header("Errors of a default map, mean of 3 seeds", "Data", *ERRORS, "MiniSom's", "", "Goal")
    for name, inputs in mapped(TUNED + UNSEEN):
        means = np.mean([beside_minisom(inputs, seed) for seed in (1, 2, 3)], axis=0)
        most = np.multiply(MAPPED[name], (1.01, 1.12))
        verdict = goal(name, "near the published", all(means[:2] <= most))
        row(name, *[f"{error:.4f}" for error in means], verdict)


def map_errors(rows: Any, seed: int) -> Any:
    """As [backend][error]. The threshold is given, since its rehearsals would double the time."""
    options = ("--rule", "kohonen", "--threshold", 1, "--seed", seed)
    runs = [train(rows, *options, "--backend", on) for on in ("ref", "float")]
    return np.array([[run["quantisation_error"], run["topographic_error"]] for run in runs])


def float_maps() -> None:
    """One different winner sends a map another way, as another seed would, and that moves its
    topographic error by a tenth or more. So seeds are added until the mean gap's standard error
    is 1 %, and then until the gap is that far from the goal, on either side."""
    columns = ("Seeds", *ERRORS, "On float", "", "Gap, %", "Gap and its standard error, %", "Goal")
    header("The same beside `float`", "Data", *columns)
    for name, inputs in mapped(TUNED):
        path, clear = written("rows.csv", inputs), False
        runs: list[Any] = []
        while not clear and len(runs) < MOST_SEEDS:
            runs += [map_errors(path, len(runs) + seed) for seed in range(1, 51)]
            means = np.mean(runs, axis=0)
            gaps = np.array([100 * (fixed - exact) / means[1] for fixed, exact in runs])
            gap, uncertainty = gaps.mean(axis=0), sem(gaps[:, 1])
            clear = uncertainty <= min(1, abs(gap[1] - 2))
        cells = (f"{gap[0]:+.2f}", f"{gap[1]:+.1f} ± {uncertainty:.1f}")
        verdict = goal(name, "at most 0.2 and 2", all(gap <= (0.2, 2)))
        row(name, len(runs), *[f"{error:.4f}" for error in means.flat], *cells, verdict)


def by_normality(frame: Any) -> tuple[Any, Any]:
    """The inputs of the larger half of the classes, which count as normal, and of the rest."""
    inputs, labels = frame.iloc[:, :-1], frame.iloc[:, -1]
    sizes = labels.value_counts(sort=False).sort_values(ascending=False, kind="stable")
    is_normal = labels.isin(sizes.index[: len(sizes) // 2])
    return inputs[is_normal], inputs[~is_normal]


def areas_under_curve(frame: Any, seed: int) -> list[float]:
    """Of a map, ART2 and the forest, which learn two thirds of the normal rows."""
    normal, strange = (shuffled(rows, seed) for rows in by_normality(frame))
    learned, fresh = normal[: 2 * len(normal) // 3], normal[2 * len(normal) // 3 :]
    tested = pandas.concat([fresh, strange])
    truth, path = np.arange(len(tested)) >= len(fresh), written("tested.csv", tested)
    areas, rows = [], written("rows.csv", learned)
    for rule in SCORERS:
        train(rows, "--rule", rule, "--seed", seed, "-o", MODEL)
        answers = json.loads(output_of(ADALINE, "predict", MODEL, path, "--scores", "--json"))
        areas.append(roc_auc_score(truth, answers["novelty"]))
    numbers = pandas.get_dummies(pandas.concat([learned, tested])).astype(float)
    numbers = numbers.fillna(numbers[: len(learned)].mean()).to_numpy()
    forest = IsolationForest(random_state=seed).fit(numbers[: len(learned)])
    return [*areas, roc_auc_score(truth, -forest.score_samples(numbers[len(learned) :]))]


def novelty() -> None:
    columns = ("Map", "ART2", "Isolation forest", "Goal")
    header("Area under the novelty score's ROC curve, mean of 5 splits", "Data", *columns)
    for half, tables, least in HALVES:
        scores = [
            np.mean([areas_under_curve(read(table), seed) for seed in range(1, 6)], axis=0)
            for table in tables
        ]
        for table, figures in zip(tables, scores, strict=True):
            own = AREAS[table.name] - 0.025
            verdict = goal(table.name, f"{own:.3f}", figures[0] >= own)
            row(table.name, *[f"{figure:.3f}" for figure in figures], verdict)
        means = np.mean(scores, axis=0)
        met = means[0] >= least and means[1] >= 0.75
        verdict = goal(half, f"{least}; 0.75", met)
        row(f"{half}, mean", *[f"{figure:.3f}" for figure in means], verdict)


def flagged(normal: Any, learned: int, fresh: int, seed: int, *rules: str) -> list[float]:
    """The per cent of fresh normal rows that each rule's default threshold flags."""
    rows = normal.sample(learned + fresh, random_state=seed)
    files = (written("rows.csv", rows[:learned]), "--test", written("tested.csv", rows[learned:]))
    runs = [train(*files, "--rule", rule, "--seed", seed) for rule in rules]
    return [100 * run["test_novel"] / fresh for run in runs]


def in_band(percent: Any) -> Any:
    return (percent >= 0.2) & (percent <= 3)


def false_alarms() -> None:
    """A rate of 1 % cannot be told from 0 or 3 on a few rows, so a small table is split more."""
    header("Fresh normal rows flagged, %", "Data", "Rows learned", "Splits", "Map", "ART2", "Goal")
    for table in TUNED + UNSEEN:
        normal = by_normality(read(table))[0]
        count = min(len(normal), MOST_ROWS)
        learned = 2 * count // 3
        seeds = range(1, 1 + max(3, math.ceil(JUDGED_ROWS / (count - learned))))
        rates = [flagged(normal, learned, count - learned, seed, *SCORERS) for seed in seeds]
        means = np.mean(rates, axis=0)
        verdict = goal(table.name, "0.2 to 1.6, and to 3", all(in_band(means)) and means[0] <= 1.6)
        row(table.name, learned, len(seeds), *[f"{mean:.2f}" for mean in means], verdict)

    title = "Single maps of a few rows from the four largest tables, each judged on 2,000 others"
    header(title, "Rows learned", "Mean flagged, %", "Most", "From 0.2 to 3 %", "Goal")
    normals = [by_normality(read(table))[0] for table in TUNED + UNSEEN if table.name in LARGEST]
    for learned, usual, least, most in ((33, 2, 24, 12), (100, 1.4, 45, 5), (300, 1.2, 45, 3.5)):
        cases = product(normals, range(1, 16))
        own = np.array(
            [flagged(rows, learned, JUDGED_ROWS, seed, "kohonen") for rows, seed in cases]
        )
        met = 0.2 <= own.mean() <= usual and in_band(own).sum() >= least and own.max() <= most
        text = f"a mean of 0.2 to {usual}, {least} maps, at most {most}"
        verdict = goal(f"{learned} rows", text, met)
        share = f"{in_band(own).sum()} of {len(own)}"
        row(learned, f"{own.mean():.2f}", f"{own.max():.1f}", share, verdict)
