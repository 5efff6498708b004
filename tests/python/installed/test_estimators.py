import json
import pickle
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import adaline
import numpy as np
import pandas
import pytest
from adaline import Classifier, Map, Regressor
from sklearn.datasets import load_diabetes, load_digits, load_iris, load_wine
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import GridSearchCV
from sklearn.utils import shuffle
from sklearn.utils.estimator_checks import check_estimator

IRIS, KINDS = shuffle(*load_iris(return_X_y=True), random_state=0)
SPECIES = np.array(["setosa", "versicolor", "virginica"])[KINDS]


@pytest.mark.parametrize("estimator", [Classifier(), Regressor(), Map()], ids=repr)
def test_scikit_learns_checks(estimator: Any) -> None:
    results = check_estimator(estimator, on_fail=None)
    others = {r["check_name"]: r["exception"] for r in results if r["status"] != "passed"}
    assert not others and len(results) >= 40


def test_fit_is_the_commands_training(command: Any, tmp_path: Path) -> None:
    table = load_wine(as_frame=True).frame
    table.to_csv(tmp_path / "wine.csv", index=False)
    command("train", "wine.csv", "--seed", 8, "-o", "theirs.json")
    Classifier(random_state=7).fit(table.iloc[:, :-1], table.target).save(tmp_path / "ours.json")
    ours, theirs = (json.loads((tmp_path / f"{n}.json").read_text()) for n in ("ours", "theirs"))
    for key in ("raw_weights", "registers", "columns", "classes", "target"):
        assert ours[key] == theirs[key]


def test_any_type_and_layout_of_array_gives_the_same_weights() -> None:
    X, y = (array[:200] for array in load_digits(return_X_y=True))
    arrays = [X, X.astype(np.uint8), np.asfortranarray(X, np.uint8), X.astype(">f8"), X.tolist()]
    weights = [Classifier(epochs=2).fit(array, y).coef_ for array in arrays]
    assert weights[0].any() and all(np.array_equal(other, weights[0]) for other in weights)


def test_a_saved_model_keeps_its_names(command: Any, tmp_path: Path) -> None:
    frame = pandas.DataFrame(IRIS, columns=["a", "target1", "größe", "d"])
    model = Classifier().fit(frame, SPECIES)
    before = list(model.predict(frame))
    model.save(tmp_path / "iris.json")
    frame.iloc[:, ::-1].to_csv(tmp_path / "reversed.csv", index=False)
    assert command("predict", "iris.json", "reversed.csv").split() == before
    loaded = adaline.load(tmp_path / "iris.json")
    assert list(loaded.predict(frame)) == list(model.predict(frame)) == before
    with pytest.raises(ValueError, match="same order"):
        loaded.predict(frame.iloc[:, ::-1])


@pytest.mark.parametrize("labels", [[False, True], [-3, 10**17 + 1], [2.0, 7.0], ["1_0", "null"]])
def test_labels_come_back_from_a_file_as_they_were(labels: Any, tmp_path: Path) -> None:
    model = Classifier(epochs=1).fit(IRIS, np.array(labels)[KINDS % 2])
    model.save(tmp_path / "model.json")
    assert repr(adaline.load(tmp_path / "model.json").classes_.tolist()) == repr(labels)


def test_labels_that_a_table_would_confuse_are_not_saved(tmp_path: Path) -> None:
    model = Classifier().fit(IRIS, np.array(["1", "1.0", "x"])[KINDS])
    with pytest.raises(ValueError, match="both be read as '1.0'"):
        model.save(tmp_path / "model.json")
    assert not list(tmp_path.iterdir()) and len(set(model.predict(IRIS))) == 3


def test_a_model_from_a_table_takes_numbers_for_categories(command: Any, tmp_path: Path) -> None:
    rows = [f"{k % 3 + 4 * (k % 2)},{['red', 'blue'][k % 2]},{k % 3}.5" for k in range(60)]
    (tmp_path / "t.csv").write_text("\n".join(["price,colour,size", *rows]))
    command("train", "t.csv", "--target", "price", "--regress", "-o", "model.json")
    model = adaline.load(tmp_path / "model.json")
    row = pandas.DataFrame({"colour": [model.categories_["colour"].index("blue")], "size": [1.5]})
    assert model.predict(row) == pytest.approx([5], abs=0.05)
    model.save(tmp_path / "again.json")
    assert command("predict", "again.json", "t.csv") == command("predict", "model.json", "t.csv")


def test_a_class_that_comes_late_takes_its_sorted_place() -> None:
    early = KINDS > 0
    model = Classifier().partial_fit(IRIS[early], SPECIES[early])
    assert model.decision_function(IRIS).shape == (150,)
    for _ in range(3):
        model.partial_fit(IRIS, SPECIES)
    scores = model.decision_function(IRIS)
    assert list(model.classes_) == sorted(set(SPECIES)) and model.score(IRIS, SPECIES) > 0.9
    assert list(model.classes_[scores.argmax(axis=1)]) == list(model.predict(IRIS))
    nets = IRIS @ model.coef_.T + model.intercept_
    assert np.allclose(nets, scores, atol=0.01 * abs(scores).max())


@pytest.mark.filterwarnings("ignore:some values were clamped")
@pytest.mark.parametrize("one_class", [False, True])
def test_a_stream_is_learned_in_one_pass(one_class: bool) -> None:
    X, y = shuffle(*load_digits(return_X_y=True), random_state=0)
    first = np.flatnonzero(y[:1200] == 3 if one_class else y)[:20]
    model = Classifier().partial_fit(X[first], y[first], classes=range(10))
    for rows in np.split(np.arange(1200), 12):
        model.partial_fit(X[rows], y[rows])
    assert model.score(X[1200:], y[1200:]) > (0.8 if one_class else 0.88)


def test_learning_goes_on_to_the_bit_when_pickled_or_moved() -> None:
    steady = Classifier().fit(IRIS[:50], KINDS[:50]).partial_fit(IRIS, 2 - KINDS)
    moved = Classifier(backend="sim").fit(IRIS[:50], KINDS[:50])
    moved.partial_fit(IRIS[:70], 2 - KINDS[:70]).close()
    moved = pickle.loads(pickle.dumps(moved)).set_params(backend="ref")
    assert np.array_equal(moved.partial_fit(IRIS[70:], 2 - KINDS[70:]).coef_, steady.coef_)
    with pytest.raises(ValueError, match="abacus"):
        moved.set_params(backend="abacus").predict(IRIS)


def test_weights_are_in_the_datas_units() -> None:
    X, y = load_diabetes(return_X_y=True, scaled=False)
    both = np.column_stack([y, 1e-3 * X[:, 2] - 7])
    model = Regressor().fit(X, both)
    assert model.score(X, both) > LinearRegression().fit(X, both).score(X, both) - 0.01
    errors = X @ model.coef_.T + model.intercept_ - model.predict(X)
    assert (abs(errors) < 0.01 * both.std(axis=0)).all()
    network = Regressor(hidden=5, activation="tanh").fit(X, y)
    hidden, last = network.layers_
    values = np.tanh(X @ hidden[:, :-1].T + hidden[:, -1]) @ last[0, :-1] + last[0, -1]
    assert np.allclose(values, network.predict(X), atol=2) and not hasattr(network, "coef_")


def test_rows_that_cannot_be_learned_are_reported() -> None:
    with pytest.warns(RuntimeWarning) as warnings:
        Regressor().fit(IRIS, KINDS).partial_fit(IRIS * 100, KINDS)
    assert [str(w.message).split(",")[0] for w in warnings] == [
        "some values were clamped",
        "some rows were not learned",
    ]


def test_a_map_finds_the_unusual(tmp_path: Path) -> None:
    model = Map(map=(3, 4)).fit(IRIS).partial_fit(IRIS)
    units, strange = model.predict(IRIS), [[4.0, 1.0, 7.0, 0.1]]
    known = units >= 0
    assert model.cluster_centers_.shape == (12, 4) and known.mean() > 0.9
    assert abs(model.cluster_centers_[units[known]] - IRIS[known]).mean() < 0.3
    assert model.predict(strange) == [-1] and model.novelty(strange) > model.novelty(IRIS).max()
    model.save(tmp_path / "map.json")
    assert np.array_equal(adaline.load(tmp_path / "map.json").predict(IRIS), units)


def test_threads_can_share_the_model_that_a_search_found() -> None:
    search = GridSearchCV(Classifier(), {"decay": [0, 0.01]}, cv=2).fit(IRIS, SPECIES)
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(search.decision_function, [np.tile(IRIS, (50, 1))] * 20))
    assert search.best_score_ > 0.9 and all(np.array_equal(a, answers[0]) for a in answers)


@pytest.mark.parametrize(
    "parameters",
    [
        {"rate": 0},
        {"epochs": 0},
        {"epochs": 2.5},
        {"decay": -1},
        {"hidden": (4, 0, 4)},
        {"hidden": (2, 2, 2, 2)},
        {"rule": "kohonen"},
        {"rule": "hebb"},
        {"activation": "relu", "hidden": 3},
    ],
    ids=str,
)
def test_a_bad_parameter_is_named(parameters: Any) -> None:
    with pytest.raises(ValueError, match=next(iter(parameters))):
        Classifier(**parameters).fit(IRIS, KINDS)
