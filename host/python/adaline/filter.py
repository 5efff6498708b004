"""adaline/fir.h on NumPy arrays: an adaptive filter, as `adaline filter` runs it."""

import os
from typing import Any, NamedTuple, Self

import numpy as np

from adaline._held import FileName, Held
from adaline._library import call, doubles, ffi, lib, pointer, structure

# By the doubles in one number.
_NUMBERS = {1: np.float64, 2: np.complex128}


def _signal(name: str, values: Any, sizes: Any, columns: int = 1) -> Any:
    """A row of doubles for each sample."""
    if np.iscomplexobj(values) and sizes.output == 1:
        raise ValueError(f"`{name}` is complex, and the filter was made without `is_complex`")
    samples = np.ascontiguousarray(values, _NUMBERS[sizes.output])
    if (samples.shape[1:] or (1,)) != (columns,):
        raise ValueError(
            f"`{name}` has the shape {samples.shape}, and needs a row of {columns} for each sample"
        )
    return samples.reshape(-1, columns).view(np.float64)


class Filtered(NamedTuple):
    output: Any
    error: Any  # the desired signal less the output: what a canceller leaves


class Filter(Held):
    """An adaptive FIR filter. No result depends on how a stream is cut into calls of `run`.

    An option that is left out is chosen as `adaline filter` does. While `frozen` is set, the filter
    runs and learns nothing.
    """

    frozen = False

    def __init__(
        self,
        taps: int,
        *,
        rule: str | None = None,
        rate: float | None = None,
        leak: float | None = None,
        delay: int | None = None,
        ahead: int | None = None,
        audio: bool = False,
        init: Any = None,
        references: int | None = None,
        is_complex: bool = False,
        update_delay: int | None = None,
        equalise: bool = False,
        symbols: str | None = None,
        samples_per_symbol: int | None = None,
        feedback_taps: int | None = None,
        blind: bool = False,
        secondary: Any = None,
        backend: str = "ref",
    ) -> None:
        super().__init__(backend)
        if rate == 0:
            raise ValueError("`rate` must be above 0; to learn nothing, set `frozen`")
        if init is not None and (init := doubles(init)).size != taps:
            raise ValueError(f"`init` has {init.size} taps, where the filter has {taps}")
        design = structure(
            "adaline_fir_design",
            taps=taps,
            rule=rule,
            rate=rate,
            leak=leak,
            delay=delay,
            ahead=ahead,
            audio=audio,
            init=init,
            references=references,
            is_complex=is_complex,
            update_delay=update_delay,
            equalise=equalise,
            symbols=symbols,
            samples_per_symbol=samples_per_symbol,
            feedback_taps=feedback_taps,
            blind=blind,
            no_delay=delay == 0,
            secondary=None if secondary is None else doubles(secondary),
            secondary_taps=None if secondary is None else np.size(secondary),
        )
        self._handle = self._open(lib.adaline_fir_open, design)

    @classmethod
    def load(cls, path: FileName, backend: str = "ref") -> Self:
        """Carries on from the very sample at which `save` or `adaline filter` left off."""
        loaded = cls.__new__(cls)
        Held.__init__(loaded, backend)
        loaded._handle = loaded._load(os.fsencode(path))
        return loaded

    def _open(self, function: Any, source: Any) -> Any:
        opened = ffi.new("adaline_fir **")
        call(function, opened, str(self.backend).encode(), source)
        return ffi.gc(opened[0], lib.adaline_fir_close)

    def _load(self, path: bytes) -> Any:
        return self._open(lib.adaline_fir_load, path)

    def _save(self, handle: Any, path: bytes) -> None:
        call(lib.adaline_fir_save, handle, path)

    def run(self, input: Any, desired: Any = None) -> Filtered:
        """Filters the next samples, and learns from each. Several references are `input`'s columns.

        A predictor takes no `desired`, and an equaliser without it learns from its own decisions.
        """
        with self._opened() as handle:
            sizes = lib.adaline_fir_sizes_of(handle)
            inputs = _signal("input", input, sizes, sizes.references)
            count, left_over = divmod(inputs.size, sizes.input)
            if left_over:
                raise ValueError("`input` ends within a symbol: give whole `samples_per_symbol`")
            if desired is not None and len(desired := _signal("desired", desired, sizes)) != count:
                raise ValueError(f"`desired` has {len(desired)} samples, where {count} are needed")
            results = [np.empty(count * sizes.output) for _ in Filtered._fields]
            lib.adaline_fir_freeze(handle, self.frozen)
            signals = pointer(inputs), pointer(desired)
            call(lib.adaline_fir_run, handle, *signals, count, *map(pointer, results))
            return Filtered(*(result.view(_NUMBERS[sizes.output]) for result in results))

    def _rows(self) -> tuple[Any, Any]:
        with self._opened() as handle:
            sizes = lib.adaline_fir_sizes_of(handle)
            parts = np.empty(sizes.taps)
            call(lib.adaline_fir_taps, handle, pointer(parts))
        taps = parts.view(_NUMBERS[sizes.output])
        forward, feedback = np.split(taps, [len(taps) - sizes.feedback_taps])
        return forward.reshape(sizes.references, -1) if sizes.references > 1 else forward, feedback

    @property
    def taps(self) -> Any:
        """In the signals' own units, the newest sample's first. Each of several references has a
        row."""
        return self._rows()[0]

    @property
    def feedback(self) -> Any:
        """An equaliser's taps on the symbols before."""
        return self._rows()[1]

    def reset(self) -> None:
        """Forgets all that it has learned."""
        with self._opened() as handle:
            call(lib.adaline_fir_reset, handle)
