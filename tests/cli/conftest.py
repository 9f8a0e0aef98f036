"""The `cook` fixture: runs the built program in a fresh folder."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from builders import PROGRAM


class Cook:
    def __init__(self, folder):
        self.folder = folder

    def write(self, files):
        """Writes {relative path: text or bytes} into the folder."""
        for name, content in files.items():
            path = self.folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)

    def read(self, name):
        return (self.folder / name).read_bytes()

    def __call__(self, *arguments, status=0, cwd=".", env=None, **options):
        """Runs cook and checks its exit status, unless that is None. Its output must be UTF-8."""
        run = subprocess.run(
            [PROGRAM, *map(str, arguments)],
            cwd=self.folder / cwd,
            env={**os.environ, **(env or {})},
            capture_output=True,
            encoding="utf-8",
            timeout=300,
            **options,
        )
        assert run.returncode in ((0, 1, 2, 3) if status is None else (status,)), run.stderr + run.stdout[-2000:]
        assert "Sanitizer" not in run.stderr and "runtime error:" not in run.stderr, run.stderr
        return run

    def json(self, *arguments, **options):
        return json.loads(self(*arguments, "--format", "json", **options).stdout)

    def codes(self, *arguments, status=None):
        return [finding["code"] for finding in self.json(*arguments, status=status)["diagnostics"]]


@pytest.fixture
def cook(tmp_path: Path):
    return Cook(tmp_path)
