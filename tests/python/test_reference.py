"""The oracle, against values worked out from docs/arithmetic.md."""

import subprocess
import sys
from typing import Any

import pytest
from adaline import Reference, Register, sources

ZERO, ONE = 128, (1 << 20) + 128


def test_a_step_of_the_delta_rule() -> None:
    oracle = Reference(targets="value", inputs=2, rate=128, rate_shift=15)  # a rate of 1/16
    assert oracle.step([4096, -2048], target=4096).outputs == [0]
    assert list(oracle.weights - ZERO) == [1 << 16, -(1 << 15), 1 << 16]
    assert oracle.step([4096, 0xF800], learn=False).outputs == [4096 * 9 // 64]
    assert (oracle.updates, oracle.saturations) == (3, 0)


def test_weights_are_written_signed_or_as_the_bus_has_them() -> None:
    oracle = Reference(inputs=1, neurons0=2)
    oracle.weights = [(ZERO - (1 << 20)) & 0xFFFFFF, ZERO, ONE, ZERO]
    assert oracle.step(1000, learn=False) == ([-1000, 1000], 1)
    oracle.write("weight_fill", -5)
    assert list(oracle.weights) == [-5] * 4


def test_a_new_shape_waits_for_a_restart() -> None:
    oracle = Reference(inputs=2)
    oracle.write(Register.INPUTS, 3000)
    assert (oracle.settings[Register.INPUTS], len(oracle.weights)) == (2, 3)
    oracle.write("RESTART")
    assert (oracle.settings[Register.INPUTS], len(oracle.weights)) == (3000, 3001)


@pytest.mark.parametrize(
    ("inputs", "cause"),
    [([1], "2 integers"), ([1, 2, 3], "2 integers"), ([0.5, 1], "integers"), ([0, 1 << 16], "16")],
)
def test_a_bad_sample_is_refused(inputs: Any, cause: str) -> None:
    with pytest.raises(ValueError, match=cause):
        Reference(inputs=2).step(inputs)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"rule": "hebb"}, "PERCEPTRON"),
        ({"taps": 3}, "no register 'taps'"),
        ({"rate": 256}, "256"),
        ({"rule": "lms", "targets": "value", "neurons0": 2}, "one neuron"),
    ],
)
def test_a_bad_setting_is_refused(settings: Any, cause: str) -> None:
    with pytest.raises(ValueError, match=cause):
        Reference(**settings)


def test_a_sample_is_refused_while_the_settings_are_undefined() -> None:
    oracle = Reference()
    oracle.write("GROUP", 7)
    with pytest.raises(ValueError, match="GROUP"):
        oracle.step(1)


def test_the_package_carries_the_verilog() -> None:
    assert "share" in sources.INCLUDE.parts and (sources.INCLUDE / "adaline_registers.vh").is_file()
    names = {path.stem for path in sources.VERILOG}
    assert {"adaline_core", "adaline_axi", "adaline_wishbone"} <= names


def test_a_testbench_does_not_import_scikit_learn() -> None:
    code = "import adaline, sys; adaline.Reference(); sys.exit('sklearn' in sys.modules)"
    subprocess.run([sys.executable, "-B", "-c", code], check=True)
