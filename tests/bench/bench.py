"""Times cook beside its peers, both on all cores. Each ratio is to the best time of the row that has none."""

import argparse
import statistics
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from cases import Cases
from timing import Command, measure
from workloads import IMAGE_SUFFIXES, WORKLOADS, prepare

ROOT = Path(__file__).resolve().parents[2]
SIZES = ["tiny", "rooms", "rooms_x10"]

Levels = dict[str, Cases]  # by the workload's name


@dataclass(frozen=True)
class Section:
    title: str
    workloads: list[str]
    run: Callable[[Levels, int], None]  # given the number of rounds too
    columns: Sequence[str] = ("workload", "command", "best ms", "median ms", "CPU ms", "peak MB", "ratio")


def print_row(*cells: str) -> None:
    print("".join(f"{cell:20}" if column < 2 else f"{cell:>10}" for column, cell in enumerate(cells)), flush=True)


def compare(rows: Sequence[tuple[str, Command]], rounds: int) -> None:
    """Times the commands, each with its workload's name, in one interleaved run."""
    timings = measure([command for _, command in rows], rounds)
    for (workload, command), timing in zip(rows, timings):
        times = (min(timing.seconds), statistics.median(timing.seconds), min(timing.cpu_seconds))
        ratio = "" if timing is timings[0] else f"{min(timing.seconds) / min(timings[0].seconds):.2f}x"
        print_row(workload, command.name, *(f"{seconds * 1000:.1f}" for seconds in times),
                  f"{timing.peak_bytes / 1e6:.1f}", ratio)


def each(groups: Callable[[Cases], list[list[Command]]]) -> Callable[[Levels, int], None]:
    def run(levels: Levels, rounds: int) -> None:
        for name, cases in levels.items():
            for group in groups(cases):
                compare([(name, command) for command in group], rounds)
    return run


def scaling(levels: Levels, rounds: int) -> None:
    compare([(name, cases.whole_cook()[0]) for name, cases in levels.items()], rounds)


def sizes(levels: Levels, rounds: int) -> None:
    for name, cases in levels.items():
        for packer, size in cases.packed_sizes().items():
            print_row(name, packer, f"{size:,}")


def library(levels: Levels, rounds: int) -> None:
    for name, cases in levels.items():
        for source in sorted(Path(__file__).parent.glob("bench_*.c")):
            print(f"-- {source.stem} on {name}", flush=True)
            subprocess.run([cases.program.with_name(source.stem), cases.pak], check=True)


def loading(levels: Levels, rounds: int) -> None:
    for name, cases in levels.items():
        calls = subprocess.check_output([cases.program.with_name("bench_runtime"), cases.pak], text=True)
        ours = next(float(line.split()[-2]) for line in calls.splitlines() if "load every room" in line) / 1000
        theirs = min(measure([cases.assimp_import()], rounds)[0].cpu_seconds) * 1000
        print_row(name, "the library", f"{ours:.1f}")
        print_row(name, "assimp", f"{theirs:.1f}", f"{theirs / ours:.2f}x")


def encoders(levels: Levels, rounds: int) -> None:
    for cases in levels.values():
        subprocess.run([cases.program.with_name("encoders"), *cases.files(*IMAGE_SUFFIXES)[:24]], check=True)


SECTIONS = {
    "cook": Section("A whole cook", ["sample", *WORKLOADS], each(lambda cases: [cases.whole_cook()])),
    "scaling": Section("Ten times the input", SIZES[1:], scaling),
    "recook": Section("With --cache", ["rooms_textured"], each(lambda cases: [cases.recook()])),
    "commands": Section("Other commands", ["sample", *SIZES, "many_rooms", "one_image"], each(Cases.other_commands)),
    "size": Section("Packed size", ["rooms"], sizes, ("workload", "packer", "bytes")),
    "load": Section("Loading every room, on one core", ["rooms"], loading, ("workload", "reader", "CPU ms", "ratio")),
    "library": Section("Library calls", [*SIZES, "some_rooms", "many_rooms"], library, ()),
    "encoders": Section("Block encoders", ["textures"], encoders, ()),
}


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="tests/bench/run", description=__doc__)
    parser.add_argument("workloads", nargs="*", help=f"in place of each section's own: sample, {', '.join(WORKLOADS)}")
    parser.add_argument("--only", action="append", choices=SECTIONS,
                        help="a section to run; by default all, or cook alone when workloads are named")
    parser.add_argument("--data", type=Path, help="take each workload from DATA/NAME/world.xml, where that exists")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--cook", type=Path, default=ROOT / "build/cook")
    return parser.parse_args()


def level_folder(name: str, data: Path | None, seed: int) -> Path:
    if data and (data / name / "world.xml").exists():
        return data / name
    if name == "sample":
        return ROOT / "samples/level"
    if name not in WORKLOADS:
        raise SystemExit(f"there is no workload named {name}")
    return prepare(name, seed, ROOT / "build/workloads")


def main() -> None:
    options = parse_options()
    for key in options.only or (["cook"] if options.workloads else SECTIONS):
        section = SECTIONS[key]
        with tempfile.TemporaryDirectory() as scratch:
            levels = {
                name: Cases(options.cook.resolve(), level_folder(name, options.data, options.seed),
                            Path(tempfile.mkdtemp(dir=scratch)))
                for name in options.workloads or section.workloads}
            print(f"\n== {section.title}")
            print_row(*section.columns)
            section.run(levels, options.rounds)


if __name__ == "__main__":
    main()
