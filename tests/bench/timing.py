"""Runs commands in turn and measures them."""

import os
import resource
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

ENOUGH_SECONDS = 6  # after which no further round starts

Words = Sequence[str | Path]


@dataclass(frozen=True)
class Command:
    name: str
    words: Words
    before: Callable[[], object] = lambda: None  # runs ahead of each measurement, untimed


@dataclass(frozen=True)
class Timing:
    name: str
    seconds: float
    cpu_seconds: float
    peak_bytes: int  # of the largest single process


def run(words: Words) -> None:
    done = subprocess.run(words, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    if done.returncode != 0:
        raise SystemExit(f"{' '.join(map(str, words))} failed:\n{done.stderr.decode(errors='replace')[-2000:]}")


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def time_once(command: Command, with_peak: bool) -> Timing:
    """The peak comes through GNU time, because a child of this process would inherit Python's own."""
    command.before()
    with tempfile.NamedTemporaryFile("r") as report:
        meter = ["/usr/bin/time", "--format=%M", f"--output={report.name}"] if with_peak else []
        cpu_start, start = children_cpu_seconds(), time.perf_counter()
        run([*meter, *command.words])
        return Timing(command.name, time.perf_counter() - start, children_cpu_seconds() - cpu_start,
                      int(report.read() or 0) * 1024)


def measure(commands: Sequence[Command], rounds: int) -> list[Timing]:
    """The best of each. The commands take turns, so a noisy spell slows all alike, and all get as many rounds."""
    os.sync()  # or what was written earlier goes to disk meanwhile
    end = time.monotonic() + ENOUGH_SECONDS
    done = [[time_once(command, with_peak=True) for command in commands]]
    while len(done) < 2 or (len(done) < rounds and time.monotonic() < end):
        done.append([time_once(command, with_peak=False) for command in commands])
    return [replace(own[0], seconds=min(timing.seconds for timing in own),
                    cpu_seconds=min(timing.cpu_seconds for timing in own)) for own in zip(*done)]
