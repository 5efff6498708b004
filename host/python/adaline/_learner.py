"""adaline.h on NumPy arrays. A class is known here by its place among the neurons, from 0."""

import os
from itertools import count, takewhile
from typing import Any, NamedTuple

import numpy as np

from adaline._held import FileName, Held
from adaline._library import amount, call, doubles, ffi, lib, pointer, structure, text

CLASSIFIER, REGRESSOR, MAP = lib.ADALINE_CLASSIFIER, lib.ADALINE_REGRESSOR, lib.ADALINE_MAP


class Shape(NamedTuple):
    kind: int
    rule: str
    activation: str
    inputs: int
    neurons: list[int]
    labels: Any
    outputs: int
    scores: int
    weights: int


class Names(NamedTuple):
    inputs: list[str]
    categories: dict[str, list[str]]  # of the inputs that have them
    classes: list[str]


class Learner(Held):
    _tuning: tuple[float | None, float | None] = (None, None)

    def _open(self, function: Any, *arguments: Any) -> Any:
        """A handle with the model that the function gives it."""
        opened = ffi.new("adaline_learner **")
        call(lib.adaline_learner_open, opened, str(self.backend).encode())
        handle = ffi.gc(opened[0], lib.adaline_learner_close)
        try:
            call(function, handle, *arguments)
        except BaseException:
            ffi.release(handle)  # the traceback may live on, and must not hold the board
            raise
        return handle

    def _load(self, path: bytes) -> Any:
        return self._open(lib.adaline_learner_load, path)

    def _save(self, handle: Any, path: bytes) -> None:
        call(lib.adaline_learner_save, handle, path)

    @classmethod
    def trained(cls, backend: str, inputs: Any, targets: Any, **learning: Any) -> "Learner":
        """`inputs` are contiguous doubles or bytes."""
        learner, are_bytes = cls(backend), inputs.dtype == np.uint8
        train = lib.adaline_learner_train_bytes if are_bytes else lib.adaline_learner_train
        targets = None if targets is None else doubles(targets).reshape(len(inputs), -1)
        width = None if targets is None else targets.shape[1]
        options = structure("adaline_learning", targets=width, **learning)
        arrays = pointer(inputs), pointer(targets)
        learner._handle = learner._open(train, *arrays, *inputs.shape, options)
        return learner

    @classmethod
    def loaded(cls, backend: str, path: FileName) -> "Learner":
        learner = cls(backend)
        learner._handle = learner._load(os.fsencode(path))
        return learner

    @classmethod
    def imported(cls, backend: str, layers: list[Any], typical: Any, **shape: Any) -> "Learner":
        """Each layer is [neuron][inputs..., bias]. With none, `shape` gives the `neurons`."""
        learner, typical, weights = cls(backend), doubles(typical), None
        if layers:
            shape["neurons"] = [len(layer) for layer in layers]
            weights = doubles(np.concatenate([layer.ravel() for layer in layers]))
            widths = [typical.shape[1], *shape["neurons"][:-1]]
            if [layer.shape[1] - 1 for layer in layers] != widths:
                raise ValueError(f"the weights do not suit rows of {widths[0]} inputs")
        described = structure("adaline_shape", inputs=typical.shape[1], **shape)
        given = pointer(weights), pointer(typical), len(typical)
        learner._handle = learner._open(lib.adaline_learner_import, described, *given)
        return learner

    def shape(self) -> Shape:
        with self._opened() as handle:
            shape = lib.adaline_learner_shape(handle)
            return Shape(
                shape.kind,
                text(shape.rule),
                text(shape.activation),
                shape.inputs,
                list(takewhile(bool, shape.neurons)),
                np.array([shape.labels[k] for k in range(shape.classes)]),
                shape.outputs,
                shape.scores,
                shape.weights,
            )

    def names(self) -> Names:
        with self._opened() as handle:
            shape = self.shape()
            inputs = [text(lib.adaline_learner_input_name(handle, i)) for i in range(shape.inputs)]
            categories = {}
            for i, name in enumerate(inputs):
                found = (lib.adaline_learner_category(handle, i, number) for number in count())
                if words := [text(word) for word in takewhile(bool, found)]:
                    categories[name] = words
            classes = [text(lib.adaline_learner_class_name(handle, k)) for k in shape.labels]
            return Names(inputs, categories, classes)

    def rename(self, columns: list[str], classes: list[str]) -> None:
        """An empty list leaves those names as they are."""
        kept = [[ffi.new("char[]", n.encode()) for n in names] for names in (columns, classes)]
        with self._opened() as handle:
            call(lib.adaline_learner_name, handle, *(names or ffi.NULL for names in kept))

    def add_class(self) -> None:
        with self._opened() as handle:
            before = lib.adaline_learner_shape(handle).classes
            names = (f"class {k}".encode() for k in count(before))
            while lib.adaline_learner_shape(handle).classes == before:  # the name may be taken
                call(lib.adaline_learner_add_class, handle, next(names), ffi.NULL)

    def weights(self) -> Any:
        """All of them in a row, in the inputs' and targets' own units."""
        with self._opened() as handle:
            weights = np.empty(self.shape().weights)
            call(lib.adaline_learner_export, handle, pointer(weights))
            return weights

    def answer(self, inputs: Any, with_scores: bool = False) -> tuple[Any, Any]:
        """The predictions and the scores, each with a row for each row."""
        with self._opened() as handle:
            shape = self.shape()
            inputs = doubles(inputs).reshape(len(inputs), shape.inputs)
            predictions = np.empty((len(inputs), shape.outputs))
            scores = np.empty((len(inputs), shape.scores)) if with_scores else None
            results = pointer(predictions), pointer(scores)
            call(lib.adaline_learner_score, handle, pointer(inputs), len(inputs), *results)
        if shape.kind == CLASSIFIER:
            order = np.argsort(shape.labels)
            predictions = order[np.searchsorted(shape.labels, predictions, sorter=order)]
        return predictions, scores

    def learn(self, inputs: Any, targets: Any, rate: float | None, decay: float | None) -> None:
        with self._opened() as handle:
            shape, rows = self.shape(), len(inputs)
            inputs = doubles(inputs).reshape(rows, shape.inputs)
            if targets is not None:
                targets = shape.labels[targets] if shape.kind == CLASSIFIER else targets
                targets = doubles(targets).reshape(rows, -1)
                if targets.shape[1] != shape.outputs:
                    raise ValueError(f"the model has {shape.outputs} targets in each row")
            if (rate, decay) != self._tuning:  # tuning sends all the weights to a board again
                call(lib.adaline_learner_tune, handle, rate or 0, amount(decay) or 0)
                self._tuning = rate, decay
            arrays = pointer(inputs), pointer(targets)
            call(lib.adaline_learner_learn, handle, *arrays, rows, ffi.NULL, ffi.NULL)

    def tally(self) -> dict[str, int]:
        with self._opened() as handle:
            tally = lib.adaline_learner_tally(handle)
            return {name: getattr(tally, name) for name, _ in ffi.typeof(tally).fields}
