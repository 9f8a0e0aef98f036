"""Times cook beside its peers, both on all cores, and prints the best and median times, peak memory and ratios."""

import argparse
import os
import statistics
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from timing import Command, Timing, Words, measure
from workloads import IMAGE_SUFFIXES, WORKLOADS, prepare

BUILD = Path(__file__).resolve().parents[2] / "build"
CORES = len(os.sched_getaffinity(0))


@dataclass(frozen=True)
class Bench:
    cook: Path
    level: Path  # its folder, which is only read
    scratch: Path

    def files(self, *suffixes: str) -> list[Path]:
        return sorted(path for path in self.level.rglob("*") if path.suffix.lower() in suffixes)

    def on_all_cores(self, name: str, program: Words, calls: Sequence[Words]) -> Command:
        listing = self.scratch / f"{name}.calls"
        listing.write_text("".join(f"{word}\0" for call in calls for word in call))
        return Command(name, ["xargs", "-0", "-a", listing, f"-P{CORES}", f"-n{len(calls[0])}", *program])

    def assimp(self) -> Command:
        """Joins vertices, orders them for the cache and makes the missing normals, as cook does."""
        return self.on_all_cores("assimp", ["assimp", "export"], [
            [path, self.scratch / f"{i}.assbin", "-jiv", "-icl", "-gsn"] for i, path in enumerate(self.files(".ase"))])

    def nvcompress(self) -> Command:
        return self.on_all_cores("nvcompress", ["nvcompress", "-fast", "-nocuda", "-bc1"], [
            [path, self.scratch / f"{i}.dds"] for i, path in enumerate(self.files(*IMAGE_SUFFIXES))])

    def whole_cook(self) -> list[Command]:
        sizes = [sum(path.stat().st_size for path in self.files(*kind)) for kind in (IMAGE_SUFFIXES, [".ase"])]
        peer = self.nvcompress() if sizes[0] > sizes[1] else self.assimp()
        return [Command("cook", [self.cook, self.level / "world.xml", "-o", self.scratch / "level.pak"]), peer]


def print_row(*cells: str) -> None:
    print("{:18} {:12} {:>9} {:>9} {:>9} {:>8} {:>8}".format(*cells), flush=True)


def print_timings(workload: str, commands: Sequence[Command], timings: Sequence[Timing]) -> None:
    """Each ratio is to the first command's best time."""
    for command, timing in zip(commands, timings):
        times = (min(timing.seconds), statistics.median(timing.seconds), min(timing.cpu_seconds))
        ratio = "" if timing is timings[0] else f"{min(timing.seconds) / min(timings[0].seconds):.2f}x"
        print_row(workload, command.name, *(f"{seconds * 1000:.1f}" for seconds in times),
                  f"{timing.peak_bytes / 1e6:.1f}", ratio)


def main() -> None:
    parser = argparse.ArgumentParser(prog="tests/bench/run", description=__doc__)
    parser.add_argument("workloads", nargs="*", default=["rooms", "one_file", "rooms_no_normals", "textures"],
                        help=f"any of {', '.join(WORKLOADS)}")
    parser.add_argument("--data", type=Path, help="take each workload from DATA/NAME/world.xml, where that exists")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--cook", type=Path, default=BUILD / "cook")
    options = parser.parse_args()

    print_row("workload", "command", "best ms", "median ms", "CPU ms", "peak MB", "ratio")
    for name in options.workloads:
        ready = options.data and (options.data / name / "world.xml").exists()
        if not ready and name not in WORKLOADS:
            parser.error(f"there is no workload named {name}")
        level = options.data / name if ready else prepare(name, options.seed, BUILD / "workloads")
        with tempfile.TemporaryDirectory() as scratch:
            commands = Bench(options.cook.resolve(), level, Path(scratch)).whole_cook()
            print_timings(name, commands, measure(commands, options.rounds))


if __name__ == "__main__":
    main()
