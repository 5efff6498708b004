import os
import pickle
import subprocess
import sys
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from adaline import Filter

ECHO = [0.5, -0.25, 0.125, 0]
RANDOM = np.random.default_rng(1)
NOISE = RANDOM.normal(size=2000).round(3)
HEARD = np.convolve(NOISE, ECHO)[: len(NOISE)].round(6)


def test_it_finds_an_echo_as_the_command_does(command: Any, tmp_path: Path) -> None:
    canceller = Filter(4)
    output, error = canceller.run(NOISE, HEARD)
    assert np.allclose(canceller.taps, ECHO, atol=0.002)
    assert np.allclose(output + error, HEARD, atol=0.001) and error[-500:].std() < 0.002

    np.savetxt(tmp_path / "x.csv", NOISE)
    np.savetxt(tmp_path / "d.csv", HEARD)
    command("filter", "--input", "x.csv", "--desired", "d.csv", "--taps", 4, "-o", "f.json")
    assert np.array_equal(Filter.load(tmp_path / "f.json").taps, canceller.taps)


def test_a_stream_outlives_pickling_closing_saving_and_moving(tmp_path: Path) -> None:
    whole = Filter(4).run(NOISE, HEARD).error
    blocks = zip(np.split(NOISE, 5), np.split(HEARD, 5), strict=True)
    canceller = Filter(4)
    errors = [canceller.run(*next(blocks)).error]
    canceller = pickle.loads(pickle.dumps(canceller))
    errors.append(canceller.run(*next(blocks)).error)
    canceller.close()
    errors.append(canceller.run(*next(blocks)).error)
    canceller.save(tmp_path / "f.json")
    canceller = Filter.load(tmp_path / "f.json")
    errors.append(canceller.run(*next(blocks)).error)
    canceller.backend = "sim"
    errors.append(canceller.run(*next(blocks)).error)
    assert np.array_equal(np.concatenate(errors), whole)


def test_any_layout_of_an_array_gives_the_same() -> None:
    both = np.column_stack([NOISE, HEARD]).astype(">f8")
    assert np.array_equal(Filter(4).run(*both.T), Filter(4).run(list(NOISE), HEARD))
    assert Filter(4).run([], []).output.size == 0


def test_a_frozen_filter_keeps_its_taps_and_a_reset_one_loses_them() -> None:
    fixed = Filter(4, rule="nlms", init=ECHO)
    fixed.frozen = True
    assert np.allclose(fixed.run(NOISE, -HEARD).output, HEARD, atol=0.005)
    assert np.allclose(fixed.taps, ECHO, atol=0.001)
    learned = Filter(4)
    learned.run(NOISE, HEARD)
    learned.reset()
    assert not learned.taps.any()


def test_each_reference_has_a_row_of_complex_taps(tmp_path: Path) -> None:
    paths = np.array([[0.5j, 0.25, 0], [0, -0.5, 0.25 - 0.25j]])
    inputs = np.random.default_rng(2).normal(size=(3000, 2, 2)) @ [1, 1j]
    heard = sum(np.convolve(x, path)[:3000] for x, path in zip(inputs.T, paths, strict=True))
    canceller = Filter(3, references=2, is_complex=True)
    output, error = canceller.run(inputs, heard)
    assert np.allclose(output + error, heard, atol=0.01) and abs(error[-200:]).max() < 0.01
    canceller.save(tmp_path / "f.json")
    assert np.allclose(Filter.load(tmp_path / "f.json").taps, paths, atol=0.005)
    with pytest.raises(ValueError, match="a row of 2"):
        canceller.run(inputs.T, heard)


def test_an_equaliser_goes_on_from_its_own_decisions() -> None:
    sent = np.random.default_rng(3).choice([-1, 1], (2000, 2)) @ [1, 1j]
    received = np.convolve(sent.repeat(2), [1, 0, 0.4j])[:4000]
    options: Any = {"symbols": "qpsk", "samples_per_symbol": 2, "feedback_taps": 2, "delay": 1}
    equaliser = Filter(8, is_complex=True, **options)
    equaliser.run(received[:2000], sent[:1000])
    assert abs(equaliser.run(received[2000:]).output - sent[999:-1]).max() < 0.3
    assert (equaliser.taps.shape, equaliser.feedback.shape) == ((8,), (2,))
    with pytest.raises(ValueError, match="within a symbol"):
        equaliser.run(received[:3])


def test_an_equaliser_can_be_asked_for_no_delay() -> None:
    sent = np.sign(NOISE + 1e-6)
    assert np.allclose(
        Filter(8, equalise=True, delay=0).run(sent, sent).output[-9:], sent[-9:], atol=0.05
    )


def test_audio_past_full_scale_is_refused_and_not_clipped() -> None:
    samples = (NOISE * 4000).astype(np.int16)
    canceller = Filter(4, audio=True)
    with pytest.raises(ValueError, match="32768"):
        canceller.run(samples, samples)
    assert abs(canceller.run(samples / 32768, samples / -65536).error[-100:]).max() < 0.001


def test_filtered_x_allows_for_the_secondary_path() -> None:
    path = [0, 0.5]
    canceller = Filter(4, secondary=path)
    canceller.run(NOISE, np.convolve(HEARD, path)[: len(NOISE)])
    assert np.allclose(abs(canceller.taps), np.abs(ECHO), atol=0.05)


def test_a_predictor_needs_no_desired_signal() -> None:
    tone = np.sin(np.arange(2000) * 0.3)
    assert Filter(8, ahead=1).run(tone).error[-200:].std() < 0.01


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"taps": 0}, "taps"),
        ({"taps": -1}, "taps"),
        ({"taps": 2.5}, "taps"),
        ({"taps": 4, "rule": "rls"}, "rls"),
        ({"taps": 4, "rate": 0}, "rate"),
        ({"taps": 4, "init": [1]}, "init"),
    ],
)
def test_a_bad_option_is_named(options: Any, cause: str) -> None:
    with pytest.raises(ValueError, match=cause):
        Filter(**options)


@pytest.mark.parametrize(
    ("signals", "cause"),
    [
        ((NOISE, HEARD[1:]), "desired"),
        ((NOISE,), "desired"),
        ((NOISE.reshape(-1, 2), HEARD[:1000]), "input"),
        ((NOISE * 1j, HEARD), "complex"),
        (([1, np.nan], [1, 2]), "NaN"),
    ],
)
def test_a_bad_signal_is_refused_and_teaches_nothing(signals: Any, cause: str) -> None:
    canceller = Filter(4)
    with pytest.raises(ValueError, match=cause):
        canceller.run(*signals)
    assert not canceller.taps.any()


def test_a_board_is_held_until_it_is_closed() -> None:
    script = """
import adaline, pytest
first = adaline.Filter(4, init=[0.5, 0, 0, 0], backend="usb")
with pytest.raises(adaline.DeviceError):
    adaline.Filter(4, backend="usb")
first.close()
adaline.Filter(4, backend="usb").close()
assert first.run([1], [0.5]).output == pytest.approx([0.5], abs=0.001)
"""
    board = os.environ["ADALINE_PROGRAM"] + "-virtual-board"
    subprocess.run([board, "--", sys.executable, "-B", "-c", script], check=True)


def test_a_backend_that_fails_loses_nothing() -> None:
    canceller = Filter(4, init=ECHO)
    canceller.backend = "sim:abacus"
    with pytest.raises(ValueError, match="abacus"):
        canceller.run(NOISE, HEARD)
    canceller.backend = "ref"
    assert np.allclose(canceller.taps, ECHO, atol=0.001)
