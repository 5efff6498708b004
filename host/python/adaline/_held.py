"""What a learner and a filter share: a backend that is held only while it is needed."""

import os
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import RLock
from typing import Any

from adaline._library import ffi

FileName = str | os.PathLike[str]


class Held(ABC):
    """An object of the C library. Once closed or pickled it is the bytes of its model file, and it
    opens its backend again when it is next used."""

    def __init__(self, backend: str) -> None:
        self._backend = backend
        self._handle: Any = None
        self._file = b""
        self._lock = RLock()  # a call releases the GIL, and the library takes one at a time

    @abstractmethod
    def _load(self, path: bytes) -> Any:
        """Returns a handle that frees itself."""

    @abstractmethod
    def _save(self, handle: Any, path: bytes) -> None: ...

    @contextmanager
    def _opened(self) -> Iterator[Any]:
        with self._lock:
            if self._handle is None:
                with _scratch_file() as path:
                    path.write_bytes(self._file)
                    self._handle = self._load(bytes(path))
                self._file = b""
            yield self._handle

    def _contents(self) -> bytes:
        with self._lock:
            if self._handle is None:
                return self._file
            with _scratch_file() as path:
                self._save(self._handle, bytes(path))
                return path.read_bytes()

    @property
    def backend(self) -> str:
        """Setting it moves the model there."""
        return self._backend

    @backend.setter
    def backend(self, name: str) -> None:
        with self._lock:
            if name != self._backend:
                self.close()
                self._backend = name

    def save(self, path: FileName) -> None:
        """Writes a model file that the command line and the C library read."""
        with self._opened() as handle:
            self._save(handle, os.fsencode(path))

    def close(self) -> None:
        """Releases the board until the next use. Nothing that was learned is lost."""
        with self._lock:
            self._file = self._contents()
            if self._handle is not None:
                ffi.release(self._handle)
                self._handle = None

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_file": self._contents(), "_handle": None, "_lock": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state, _lock=RLock())


@contextmanager
def _scratch_file() -> Iterator[Path]:
    with TemporaryDirectory(prefix="adaline-") as folder:
        yield Path(folder, "model.json")
