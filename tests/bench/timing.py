"""Runs commands in turn and measures them."""

import resource
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

Words = Sequence[str | Path]


@dataclass(frozen=True)
class Command:
    name: str
    words: Words
    before: Callable[[], object] = lambda: None  # runs ahead of each measurement, untimed


@dataclass
class Timing:
    peak_bytes: int  # of the largest single process
    seconds: list[float] = field(default_factory=list)
    cpu_seconds: list[float] = field(default_factory=list)


def run(words: Words) -> None:
    done = subprocess.run(words, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    if done.returncode != 0:
        raise SystemExit(f"{' '.join(map(str, words))} failed:\n{done.stderr.decode(errors='replace')[-2000:]}")


def peak_bytes(command: Command) -> int:
    """Through GNU time, because a child of this process would inherit Python's own peak."""
    command.before()
    with tempfile.NamedTemporaryFile("r") as report:
        run(["/usr/bin/time", "--format=%M", f"--output={report.name}", *command.words])
        return int(report.read()) * 1024


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(commands: Sequence[Command], rounds: int) -> list[Timing]:
    """The commands take turns, so a noisy spell slows all alike. A first round takes memory and warms the files."""
    timings = [Timing(peak_bytes(command)) for command in commands]
    for _ in range(rounds):
        for command, timing in zip(commands, timings):
            command.before()
            cpu_start, start = children_cpu_seconds(), time.perf_counter()
            run(command.words)
            timing.seconds.append(time.perf_counter() - start)
            timing.cpu_seconds.append(children_cpu_seconds() - cpu_start)
    return timings
