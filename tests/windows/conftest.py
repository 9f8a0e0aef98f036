"""The `wine` fixture: runs a program of the Windows build. tests/run sets Wine up, as `.ci/with-wine pytest` does."""

import os
import subprocess
from pathlib import Path

import pytest

from builders import ROOT

WINDOWS_BUILD = Path(os.environ.get("COOK_WINDOWS", ROOT / "build-windows"))


@pytest.fixture
def wine(tmp_path):
    if "WINEPREFIX" not in os.environ:
        pytest.skip("run it through .ci/with-wine")

    def run(program, *arguments, status=0, **options):
        """`program` is a path in the Windows build folder. It runs in the test's folder."""
        done = subprocess.run(["wine", WINDOWS_BUILD / program, *map(str, arguments)], cwd=tmp_path,
                              capture_output=True, encoding="utf-8", timeout=300, **options)
        assert done.returncode == status, done.stderr + done.stdout[-2000:]
        return done

    return run
