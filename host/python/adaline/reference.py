"""adaline/reference.h: the core's ports on raw integers, as a testbench's oracle."""

from enum import IntEnum
from typing import Any, NamedTuple, cast

import numpy as np

from adaline._library import call, ffi, lib, pointer


def _names(enum: str, prefix: str) -> dict[str, int]:
    values = ffi.typeof(f"enum adaline_{enum}").relements
    return {name.removeprefix(f"ADALINE_{prefix}_"): value for name, value in values.items()}


_ADDRESSES = _names("register", "REG")
del _ADDRESSES["FIRST_SETTING"], _ADDRESSES["END"]
Register = cast(Any, IntEnum)("Register", _ADDRESSES)  # a type checker cannot know the names

_NAMED_VALUES = {
    "RULE": _names("rule", "RULE"),
    "TARGETS": _names("targets", "TARGETS"),
    "HIDDEN_ACTIVATION": _names("activation", "ACTIVATION"),
    "OUTPUT_ACTIVATION": _names("activation", "ACTIVATION"),
    "SYMBOLS": _names("symbols", "SYMBOLS"),
}


def _look_up(kind: str, names: dict[str, int], name: str) -> int:
    if name.upper() not in names:
        raise ValueError(
            f"there is no {kind} {name!r}; choose from {', '.join(names) or 'numbers'}"
        )
    return names[name.upper()]


def _words(name: str, values: Any, count: int, bits: int) -> Any:
    """Signed, or unsigned as a simulator gives them."""
    words = np.ravel(values)
    if words.dtype.kind not in "iub" or words.size != count:
        raise ValueError(f"`{name}` must be {count} integers, not {words.size} of {words.dtype}")
    if words.min() < -(1 << bits - 1) or words.max() >= 1 << bits:
        raise ValueError(f"`{name}` must fit in {bits} bits")
    return words.astype(np.int16 if bits == 16 else np.int32)


class Result(NamedTuple):
    outputs: list[int]  # each result's low half
    verdict: int  # the last one's high half: the winning class or unit, or a filter's error


class Reference:
    """A core at power-up, given these settings and restarted: Reference(rule="nlms", inputs=8)."""

    def __init__(self, **settings: int | str) -> None:
        core = lib.adaline_ref_create()
        if not core:
            raise MemoryError
        self._core = ffi.gc(core, lib.adaline_ref_destroy)
        self._settings = lib.adaline_ref_settings(core)
        for register, value in {**settings, "RESTART": 0}.items():
            self.write(register, value)

    def __reduce__(self) -> Any:
        raise TypeError("a Reference cannot be copied or pickled")

    def write(self, register: int | str, value: int | str = 0) -> None:
        """Writes a setting, RESTART, WEIGHT_FILL or DECAY_COUNT, by its address or its name."""
        if isinstance(register, str):
            register = _look_up("register", _ADDRESSES, register)
        name = Register(register).name
        if isinstance(value, str):
            value = _look_up(name, _NAMED_VALUES.get(name, {}), value)
        word = int(_words(name, value, 1, 24)[0])
        call(lib.adaline_ref_write, self._core, register, word & 0xFFFFFF)

    @property
    def settings(self) -> dict[int, int]:
        """Each setting in force, by its Register. Write them and RESTART to set a core up alike."""
        settings = filter(lib.adaline_setting_name, Register)
        return {register: self._settings.reg[register] for register in settings}

    def step(self, inputs: Any, target: int = 0, learn: bool = True) -> Result:
        """Runs one sample. `inputs` are its beats' values, so a plain filter takes one number."""
        call(lib.adaline_settings_check, self._settings)
        sample = _words("inputs", inputs, lib.adaline_sample_width(self._settings), 16)
        target = int(_words("target", target, 1, 16)[0])
        outputs = ffi.new("int16_t[]", lib.adaline_output_count(self._settings))
        verdict = lib.adaline_ref_step(self._core, pointer(sample), target, bool(learn), outputs)
        return Result(list(outputs), verdict)

    @property
    def weights(self) -> Any:
        """All the 24-bit words, signed, row by row with no padding. Assign to write them."""
        words = np.empty(lib.adaline_weight_count(self._settings), np.int32)
        lib.adaline_ref_read_weights(self._core, pointer(words))
        words.flags.writeable = False  # it is a copy
        return words

    @weights.setter
    def weights(self, values: Any) -> None:
        words = _words("weights", values, lib.adaline_weight_count(self._settings), 24)
        lib.adaline_ref_write_weights(self._core, pointer(words))

    @property
    def saturations(self) -> int:
        return int(lib.adaline_ref_saturations(self._core))

    @property
    def updates(self) -> int:
        return int(lib.adaline_ref_updates(self._core))
