"""Maps beside MiniSom, and their novelty score beside scikit-learn's isolation forest."""

import json
from typing import Any

import numpy as np
import pandas
from harness import ADALINE, SCRATCH, goal, header, output_of, row, train
from minisom import MiniSom
from sklearn.ensemble import IsolationForest
from sklearn.metrics import roc_auc_score
from tables import TUNED, UNSEEN, Table, read

MODEL = SCRATCH / "map.json"
MAPPED = (
    "digits",
    "breast_cancer",
    "Satellite",
    "wine",
    "Vehicle",
    "Ionosphere",
    "musk",
    "Shuttle",
)
ERRORS = ("Quantisation", "Topographic")
MOST_ROWS = 6000
HALVES = (("Tuned on", TUNED), ("Unseen", UNSEEN))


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


def mapped() -> list[tuple[str, Any]]:
    tables = [table for table in TUNED + UNSEEN if table.name in MAPPED]
    return [(table.name, shuffled(read(table), 0).iloc[:, :-1]) for table in tables]


def maps() -> None:
    header("Errors of a default map, mean of 3 seeds", "Data", *ERRORS, "MiniSom's", "", "Goal")
    for name, inputs in mapped():
        means = np.mean([beside_minisom(inputs, seed) for seed in (1, 2, 3)], axis=0)
        verdict = goal(name, "MiniSom's", all(means[:2] <= means[2:]))
        row(name, *[f"{error:.4f}" for error in means], verdict)


def mean_errors(rows: Any, on: str) -> Any:
    options = ("--rule", "kohonen", "--threshold", 1, "--backend", on)
    runs = [train(rows, *options, "--seed", seed) for seed in range(1, 21)]
    return np.mean([[run["quantisation_error"], run["topographic_error"]] for run in runs], axis=0)


def float_maps() -> None:
    """One different winner sends a map another way, as another seed would. That moves one map's
    topographic error by a tenth or more, so those are compared over all the tables together."""
    header("The same, mean of 20 seeds", "Data", *ERRORS, "On float", "", "Goal")
    results = []
    for name, inputs in mapped():
        path = written("rows.csv", inputs)
        means = np.concatenate([mean_errors(path, on) for on in ("ref", "float")])
        verdict = goal(name, "the first within 2 %", abs(means[0] / means[2] - 1) <= 0.02)
        row(name, *[f"{error:.4f}" for error in means], verdict)
        results.append(means)
    means = np.mean(results, axis=0)
    verdict = goal("float", "both within 2 %", all(abs(means[:2] / means[2:] - 1) <= 0.02))
    row("Mean", *[f"{error:.4f}" for error in means], verdict)


def novelty_scores(frame: Any, seed: int) -> list[float]:
    """The larger half of the classes are normal, and two thirds of their rows are learned. Gives
    the areas under the ROC curve of a map, ART2 and the forest, then the two's false alarms."""
    inputs, labels = frame.iloc[:, :-1], frame.iloc[:, -1]
    sizes = labels.value_counts(sort=False).sort_values(ascending=False, kind="stable")
    is_normal = labels.isin(sizes.index[: len(sizes) // 2])
    normal, strange = shuffled(inputs[is_normal], seed), shuffled(inputs[~is_normal], seed)
    learned, fresh = normal[: 2 * len(normal) // 3], normal[2 * len(normal) // 3 :]
    tested = pandas.concat([fresh, strange])
    truth = np.arange(len(tested)) >= len(fresh)
    areas, alarms = [], []
    for rule in ("kohonen", "art2"):
        train(written("rows.csv", learned), "--rule", rule, "--seed", seed, "-o", MODEL)
        command = (ADALINE, "predict", MODEL, written("tested.csv", tested), "--scores", "--json")
        answers = json.loads(output_of(*command))
        areas.append(roc_auc_score(truth, answers["novelty"]))
        alarms.append(100 * answers["predictions"][: len(fresh)].count("novel") / len(fresh))
    numbers = pandas.get_dummies(pandas.concat([learned, tested])).astype(float)
    numbers = numbers.fillna(numbers[: len(learned)].mean()).to_numpy()
    forest = IsolationForest(random_state=seed).fit(numbers[: len(learned)])
    return [*areas, roc_auc_score(truth, -forest.score_samples(numbers[len(learned) :])), *alarms]


def novelty_of(table: Table) -> Any:
    frame = read(table)
    return np.mean([novelty_scores(frame, seed) for seed in range(1, 6)], axis=0)


def novelty() -> None:
    columns = ("Map", "ART2", "Isolation forest", "Map's false alarms, %", "ART2's, %", "Goal")
    header("Area under the novelty score's ROC curve, mean of 5 splits", "Data", *columns)
    for half, tables in HALVES:
        scores = [novelty_of(table) for table in tables]
        for table, figures in zip(tables, scores, strict=True):
            row(table.name, *[f"{figure:.3f}" for figure in figures], "")
        means = np.mean(scores, axis=0)
        met = means[0] >= means[2] + 0.02 and 0.2 <= means[3] <= 3
        verdict = goal(half, "the forest's and 0.02; 0.2 to 3 %", met)
        row(f"{half}, mean", *[f"{figure:.3f}" for figure in means], verdict)
