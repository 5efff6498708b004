"""What the estimators share: checking rows, holding a learner, and its file."""

import warnings
from itertools import count, islice
from numbers import Integral, Real
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.utils import check_random_state
from sklearn.utils.validation import check_is_fitted, validate_data

from adaline._held import FileName
from adaline._learner import Learner

# The library takes NaN as a missing value, and refuses infinities itself.
ROWS = {"dtype": [np.float64, np.uint8], "order": "C", "ensure_all_finite": False}
NOTICES = {
    "clamped": "some values were clamped, being beyond the range that the first rows set",
    "too_large": "some rows were not learned, being so large that a step would raise their error",
}


class Estimator(BaseEstimator):
    backend: str
    epochs: int | None
    random_state: Any
    rate: float | None
    _learner: Learner
    _columns: list[str] = []  # the names to save, if it began with named columns

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_learner")

    def _fitted(self) -> Learner:
        check_is_fitted(self)
        self._learner.backend = self.backend
        return self._learner

    def _forget(self) -> None:
        """This frees the board for the next model."""
        for name in [name for name in vars(self) if name == "_learner" or name.endswith("_")]:
            delattr(self, name)

    def _begin(self, rows: Any, y: Any, targets: int) -> None:
        """Keeps a data frame's names, so that the saved model finds its columns in a table."""
        if len(rows) == 1:
            raise ValueError("1 sample cannot show the inputs' ranges: begin with typical rows")
        inputs = list(getattr(self, "feature_names_in_", ()))
        names = list(getattr(y, "columns", [getattr(y, "name", None)] * targets))
        if not all(isinstance(name, str) and name not in inputs for name in names):
            unused = (name for k in count(1) if (name := f"target{k}") not in inputs)
            names = list(islice(unused, targets))
        self._columns = inputs and inputs + names

    def _positive(self, name: str) -> Any:
        """The library would take 0 as asking for the default."""
        value = getattr(self, name)
        if value is not None and not (isinstance(value, Real) and float(value) > 0):
            raise ValueError(f"`{name}` must be above 0, or None, not {value!r}")
        return value

    def _seed(self) -> int | None:
        """The library's seeds begin at 1, which is its default."""
        if self.random_state is None:
            return None
        generator = check_random_state(self.random_state)
        chosen = self.random_state
        if not isinstance(chosen, Integral):
            chosen = generator.randint(np.iinfo(np.int32).max)
        return int(chosen) % 0xFFFFFFFF + 1

    def _train(self, inputs: Any, targets: Any, **learning: Any) -> None:
        learning |= {name: self._positive(name) for name in ("rate", "epochs")}
        self._learner = Learner.trained(
            self.backend, inputs, targets, seed=self._seed(), **learning
        )

    def _learn(self, inputs: Any, targets: Any, decay: float | None = None) -> Self:
        learner = self._fitted()
        before = learner.tally()
        learner.learn(inputs, targets, self._positive("rate"), decay)
        after = learner.tally()
        for counter, message in NOTICES.items():
            if after[counter] > before[counter]:
                warnings.warn(message, RuntimeWarning, stacklevel=3)
        return self

    def _answer(self, X: Any, with_scores: bool = False) -> tuple[Any, Any]:
        return self._fitted().answer(validate_data(self, X, reset=False, **ROWS), with_scores)

    def _class_names(self) -> list[str]:
        return []

    def save(self, path: FileName) -> None:
        """Writes a model file for adaline.load, the command line and the C library."""
        learner = self._fitted()
        learner.rename(self._columns, self._class_names())
        learner.save(path)

    def close(self) -> None:
        """Releases the board until the next use. The model stays."""
        if self.__sklearn_is_fitted__():
            self._learner.close()
