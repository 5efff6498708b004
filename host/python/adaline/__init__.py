"""Learning on the adaline core, its simulator or its bit-exact reference. See docs/python.md."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from adaline._library import DeviceError as DeviceError
    from adaline.estimators import Classifier as Classifier
    from adaline.estimators import Map as Map
    from adaline.estimators import Regressor as Regressor
    from adaline.filter import Filter as Filter
    from adaline.loading import from_sklearn as from_sklearn
    from adaline.loading import load as load
    from adaline.reference import Reference as Reference
    from adaline.reference import Register as Register

# Each is imported when first used, so that a testbench does not wait for scikit-learn.
_MODULES = {
    "Classifier": "estimators",
    "DeviceError": "_library",
    "Filter": "filter",
    "Map": "estimators",
    "Reference": "reference",
    "Register": "reference",
    "Regressor": "estimators",
    "from_sklearn": "loading",
    "load": "loading",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name == "__version__":
        return import_module("adaline._declarations").VERSION
    if name not in _MODULES:
        raise AttributeError(f"module 'adaline' has no attribute {name!r}")
    return getattr(import_module(f"adaline.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *_MODULES})
