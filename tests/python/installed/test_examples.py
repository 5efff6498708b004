"""The cocotb example and the manual's, as a user runs them."""

import doctest
import subprocess
import sys
from pathlib import Path

import adaline
import pytest

ROOT = Path(__file__).parents[3]
TESTBENCH = (ROOT / "examples/cocotb/lockstep.py").read_text()


def test_the_package_is_the_installed_one() -> None:
    assert Path(adaline.__file__).is_relative_to(sys.prefix)


@pytest.mark.parametrize("fault", ["", "; oracle.write('RATE', 129)"], ids=["same", "other rate"])
def test_the_testbench_passes_only_if_the_core_matches(fault: str, tmp_path: Path) -> None:
    step = "oracle.step(inputs, target)"
    (tmp_path / "lockstep.py").write_text(TESTBENCH.replace(step, step + fault))
    run = subprocess.run([sys.executable, "lockstep.py"], cwd=tmp_path, stdout=subprocess.PIPE)
    assert (b"PASS=0 FAIL=1" if fault else b"PASS=1 FAIL=0") in run.stdout
    assert run.returncode == bool(fault)


def test_the_manual_quotes_what_python_prints(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.chdir(tmp_path)
    page = (ROOT / "docs/python.md").read_text().replace("```", "")
    examples = doctest.DocTestParser().get_doctest(page, {}, "python.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert not failed and attempted >= 15
