"""Estimators from elsewhere: a model file, or a model that scikit-learn has trained."""

import json
import warnings
from contextlib import suppress
from typing import Any

import numpy as np
from sklearn import linear_model, svm
from sklearn.base import is_classifier
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.validation import check_is_fitted, validate_data

from adaline._base import ROWS
from adaline._held import FileName
from adaline._learner import CLASSIFIER, MAP, REGRESSOR, Learner
from adaline.estimators import Classifier, Map, Regressor

# Others have a coef_ that means something else, such as one row for each pair of classes.
LINEAR_MODELS = (
    linear_model.ElasticNet,
    linear_model.LinearRegression,
    linear_model.LogisticRegression,
    linear_model.Perceptron,
    linear_model.Ridge,
    linear_model.RidgeClassifier,
    linear_model.SGDClassifier,
    linear_model.SGDRegressor,
    svm.LinearSVC,
)
ACTIVATIONS = {"tanh": "tanh", "logistic": "sigmoid"}
USUAL_AGREEMENT = 0.99


def _labels(names: list[str]) -> Any:
    """A file has only text. It is taken for numbers or truth values if all of it spells them."""
    if sorted(names) == ["False", "True"]:
        return np.array(names) == "True"
    with suppress(ValueError, TypeError):
        numbers = np.array([json.loads(name) for name in names])
        distinct = numbers.shape == np.unique(numbers).shape
        if numbers.dtype.kind in "if" and distinct and np.isfinite(numbers).all():
            return numbers
    return np.array(names)


def load(path: FileName, backend: str = "ref") -> Classifier | Regressor | Map:
    """Opens a file from `save`, `adaline train` or the C library."""
    learner = Learner.loaded(backend, path)
    shape, names = learner.shape(), learner.names()
    layers: dict[str, Any] = {"hidden": tuple(shape.neurons[:-1]), "backend": backend}
    layers["activation"] = shape.activation or None
    estimator: Classifier | Regressor | Map
    if shape.kind == MAP:
        estimator = Map(shape.rule, backend=backend)
    elif shape.kind == CLASSIFIER:
        estimator = Classifier(**layers)
        estimator._know(_labels(names.classes))
    else:
        estimator = Regressor(**layers)
        estimator._target_shape = (shape.outputs,) if shape.outputs > 1 else ()
    estimator._learner = learner
    estimator.n_features_in_ = shape.inputs
    estimator.categories_ = names.categories
    if names.inputs != [f"column{i + 1}" for i in range(shape.inputs)]:
        estimator.feature_names_in_ = np.array(names.inputs, object)
    return estimator


def _layers(model: Any) -> tuple[list[Any], str | None]:
    """Each as [neuron][inputs..., bias], and the hidden layers' activation."""
    if isinstance(model, LINEAR_MODELS):
        sparse = hasattr(model.coef_, "toarray")
        rows = np.atleast_2d(model.coef_.toarray() if sparse else model.coef_)
        return [np.column_stack([rows, np.broadcast_to(model.intercept_, len(rows))])], None
    if not isinstance(model, MLPClassifier | MLPRegressor):
        known = ", ".join(kind.__name__ for kind in (*LINEAR_MODELS, MLPClassifier, MLPRegressor))
        raise TypeError(f"a {type(model).__name__} cannot be loaded; these can: {known}")
    pairs = zip(model.coefs_, model.intercepts_, strict=True)
    layers = [np.column_stack([weights.T, biases]) for weights, biases in pairs]
    if len(layers) > 1 and model.activation not in ACTIVATIONS:
        raise ValueError(f"the core has no {model.activation}: train with activation='tanh'")
    if model.out_activation_ == "exp":
        raise ValueError("the core has no exponential output: train with loss='squared_error'")
    return layers, ACTIVATIONS[model.activation] if len(layers) > 1 else None


def _steps(model: Any) -> list[Any]:
    if isinstance(model, Pipeline):
        return [inner for _, step in model.steps for inner in _steps(step)]
    return [] if model is None or model == "passthrough" else [model]


def _unscaled(layer: Any, scaler: Any) -> Any:
    """The same first layer, for inputs that have not been through the scaler."""
    if not isinstance(scaler, StandardScaler):
        raise TypeError(
            f"only a StandardScaler can be folded into the weights, not a {type(scaler).__name__}: "
            "give the pipeline's last step, and rows that the others have transformed"
        )
    weights = layer[:, :-1].astype(np.float64) / (scaler.scale_ if scaler.with_std else 1)
    shift = weights @ scaler.mean_ if scaler.with_mean else 0
    return np.column_stack([weights, layer[:, -1] - shift])


def from_sklearn(model: Any, X: Any, **parameters: Any) -> Classifier | Regressor:
    """Takes a fitted model, alone or after a StandardScaler, so that `partial_fit` can tune it.

    `X` is typical rows, which set the number formats. `parameters` are the new estimator's.
    """
    check_is_fitted(model)
    *scalers, last = _steps(model)
    layers, activation = _layers(last)
    for scaler in reversed(scalers):
        layers[0] = _unscaled(layers[0], scaler)
    theirs = model.predict(X)  # which also checks that these are its columns, in its order
    if is_classifier(last) and theirs.ndim > 1:
        raise ValueError("the core gives one class for each row, and this model gives several")

    parameters |= {"hidden": tuple(len(layer) for layer in layers[:-1]), "activation": activation}
    estimator: Classifier | Regressor
    if is_classifier(last):
        estimator = Classifier(**parameters)
        estimator._know(last.classes_)
        shape = {"kind": CLASSIFIER, "classes": len(last.classes_)}
    else:
        estimator = Regressor(**parameters)
        estimator._target_shape = theirs.shape[1:]
        shape = {"kind": REGRESSOR}
    rows = validate_data(estimator, X, **ROWS)
    estimator._begin(rows, None, theirs[:1].size)
    estimator._learner = Learner.imported(
        estimator.backend, layers, rows, activation=activation, **shape
    )
    agreement = estimator.score(X, theirs)
    if agreement < USUAL_AGREEMENT:
        message = f"in the core's numbers, the model scores only {agreement:.3f} against its own"
        warnings.warn(f"{message} predictions", RuntimeWarning, stacklevel=2)
    return estimator
