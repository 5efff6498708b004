from typing import Any

import numpy as np
import pytest
from adaline import from_sklearn
from sklearn.base import clone
from sklearn.datasets import load_breast_cancer, load_diabetes, load_digits, load_iris
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression, PoissonRegressor, Ridge
from sklearn.model_selection import train_test_split
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
NETWORK = MLPClassifier((12,), "tanh", max_iter=40, learning_rate_init=0.01, random_state=0)
SIGMOID = {"activation": "logistic", "solver": "lbfgs", "max_iter": 30, "random_state": 0}
IRIS, KINDS = load_iris(return_X_y=True)


@pytest.mark.filterwarnings("ignore:some values were clamped")
@pytest.mark.parametrize("load", [load_digits, load_breast_cancer])
@pytest.mark.parametrize("scaled", [False, True])
@pytest.mark.parametrize("kind", [LogisticRegression(), NETWORK], ids=["logistic", "tanh"])
def test_a_classifier_agrees_and_can_be_tuned(kind: Any, scaled: bool, load: Any) -> None:
    X, new_X, y, new_y = train_test_split(*load(return_X_y=True), random_state=0)
    theirs = make_pipeline(StandardScaler(), clone(kind)) if scaled else clone(kind)
    theirs.fit(X, y)
    on_ref, on_sim = (from_sklearn(theirs, X, backend=name) for name in ("ref", "sim"))
    assert on_sim.score(new_X, theirs.predict(new_X)) >= 0.99

    # The first two classes change places, which only learning can follow.
    y, new_y = (np.where(labels < 2, 1 - labels, labels) for labels in (y, new_y))
    swapped = new_X[new_y < 2], new_y[new_y < 2]
    assert on_sim.score(*swapped) < 0.5
    for ours in (on_ref, on_sim):
        ours.partial_fit(X, y).partial_fit(X, y)
    assert on_sim.score(*swapped) > 0.8
    assert all(map(np.array_equal, on_sim.layers_, on_ref.layers_))


@pytest.mark.parametrize(
    "kind",
    [Ridge(), MLPRegressor(hidden_layer_sizes=(6, 4), **SIGMOID)],
)
def test_a_regressor_agrees(kind: Any) -> None:
    X, y = load_diabetes(return_X_y=True, scaled=False)
    theirs = make_pipeline(StandardScaler(with_mean=False), kind).fit(X, y / 100)
    assert from_sklearn(theirs, X).score(X, theirs.predict(X)) > 0.999


@pytest.mark.filterwarnings("ignore:in the core's numbers")
def test_large_weights_that_cancel_are_not_softened() -> None:
    base, slight = np.random.default_rng(0).uniform(-1, 1, (2, 300))
    X = np.column_stack([base, base + slight / 300])
    theirs = MLPClassifier(1, "tanh", max_iter=1).fit(X, slight > 0)
    theirs.coefs_ = [np.array([[-640.0], [640.0]]), np.array([[1.0]])]
    theirs.intercepts_ = [np.zeros(1), np.array([-0.7])]
    assert from_sklearn(theirs, X).layers_[0][0, 1] == pytest.approx(640, rel=0.01)


def test_names_are_kept() -> None:
    frame = load_iris(as_frame=True).data
    theirs = LogisticRegression().fit(frame, np.array(["c", "a", "b"])[KINDS])
    ours = from_sklearn(theirs, frame)
    assert list(ours.feature_names_in_) == list(frame)
    assert list(ours.predict(frame)) == list(theirs.predict(frame))


@pytest.mark.parametrize(
    ("theirs", "y", "cause"),
    [
        (MLPClassifier(3, max_iter=2), KINDS, "no relu"),
        (MLPClassifier(3, "tanh", max_iter=2), np.eye(3)[KINDS], "several"),
        (SVC(kernel="linear"), KINDS, "SVC cannot"),
        (PoissonRegressor(), KINDS, "PoissonRegressor cannot"),
        (make_pipeline(PCA(), Ridge()), KINDS, "not a PCA"),
    ],
)
def test_what_the_core_cannot_compute_is_refused(theirs: Any, y: Any, cause: str) -> None:
    with pytest.raises((TypeError, ValueError), match=cause):
        from_sklearn(theirs.fit(IRIS, y), IRIS)


def test_a_model_that_rounding_spoils_is_reported() -> None:
    X = np.array([[-1000], *np.linspace([-0.01], [0.01], 100), [1000]])
    theirs = LogisticRegression().fit(X, X[:, 0] > 0)
    with pytest.warns(RuntimeWarning, match="scores only"):
        from_sklearn(theirs, X)
