import os
import subprocess
from collections.abc import Callable
from pathlib import Path

import pytest


@pytest.fixture
def command(tmp_path: Path) -> Callable[..., str]:
    """Runs the command line in the test's own folder, and gives what it printed."""

    def run(*words: object) -> str:
        line = [os.environ["ADALINE_PROGRAM"], *map(str, words)]
        return subprocess.check_output(line, cwd=tmp_path, text=True)

    return run
