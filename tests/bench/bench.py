"""Times cook beside its peers, both on all cores, and prints Markdown. Each time is the best of several rounds."""

import argparse
import re
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from cases import CORES, Cases
from tables import figure, megabytes, milliseconds, print_by_workload, print_head, print_row, ratio
from timing import measure
from workloads import IMAGE_SUFFIXES, WORKLOADS, prepare

ROOT = Path(__file__).resolve().parents[2]

Levels = dict[str, Cases]  # by the workload's name


@dataclass(frozen=True)
class Section:
    title: str
    workloads: list[str]
    run: Callable[[Levels, int], None]  # given the most rounds too
    note: str = ""


def whole_cooks(levels: Levels, rounds: int) -> None:
    print_head("Workload", "cook, ms", "assimp, ms", "nvcompress, ms", "Ratio to the longer", "cook, MB", "Its MB")
    for name, cases in levels.items():
        ours, *peers = measure([cases.whole_cook(), *cases.peers()], rounds)
        longer = max(peers, key=lambda peer: peer.seconds)
        times = [*(milliseconds(timing.seconds) for timing in (ours, *peers)), ""][:3]
        print_row(f"`{name}`", *times, ratio(longer.seconds, ours.seconds), megabytes(ours.peak_bytes),
                  megabytes(longer.peak_bytes))


def scaling(levels: Levels, rounds: int) -> None:
    timings = measure([cases.whole_cook() for cases in levels.values()], rounds)
    print_head("Workload", "cook, ms", "Against the first", "cook, MB")
    for name, timing in zip(levels, timings):
        print_row(f"`{name}`", milliseconds(timing.seconds), ratio(timing.seconds, timings[0].seconds),
                  megabytes(timing.peak_bytes))


def recooks(levels: Levels, rounds: int) -> None:
    def column(cases: Cases) -> dict[str, str]:
        first, idle, *cold = measure(cases.recooks(), 2 * rounds)  # a time so short needs more
        return {
            **{timing.name: milliseconds(timing.seconds) for timing in (first, idle)},
            **{timing.name: f"{milliseconds(timing.seconds)} ({ratio(timing.seconds, first.seconds)})"
               for timing in cold},
            "With `--watch` and `--cache`, from a save to the pak": milliseconds(cases.watch(rounds))}

    print_by_workload("A cook, ms", ((name, column(cases)) for name, cases in levels.items()))


def commands(levels: Levels, rounds: int) -> None:
    print_by_workload("Command, ms", (
        (name, {timing.name: milliseconds(timing.seconds) for timing in measure(cases.other_commands(), rounds)})
        for name, cases in levels.items()))


def sizes(levels: Levels, rounds: int) -> None:
    for name, cases in levels.items():
        print_head(f"Packer of `{name}`", "Bytes")
        for packer, size in cases.packed_sizes().items():
            print_row(packer, f"{size:,}")


def microseconds(cases: Cases, *programs: str) -> dict[str, float]:
    """The programs print a line for each call that they time, which ends in its time and unit."""
    text = "".join(subprocess.check_output([cases.program.with_name(name), cases.pak], text=True) for name in programs)
    calls = re.findall(r"^(.+?):? +([\d.]+) ([um]s)$", re.sub(r", \d+ triangles", "", text), re.MULTILINE)
    assert len(calls) == len(text.splitlines()), text
    return {re.sub(r"^\w+_\w+", r"`\g<0>`", name): float(value) * (1000 if unit == "ms" else 1)
            for name, value, unit in calls}


def calls(*programs: str) -> Callable[[Levels, int], None]:
    def run(levels: Levels, rounds: int) -> None:
        print_by_workload("Call, microseconds", (
            (name, {call: figure(value) for call, value in microseconds(cases, *programs).items()})
            for name, cases in levels.items()))
    return run


def loading(levels: Levels, rounds: int) -> None:
    print_head("Workload", "The library, CPU ms", "assimp's import of the ASE files, CPU ms", "Ratio")
    for name, cases in levels.items():
        ours = microseconds(cases, "bench_runtime")["open and load every room"] / 1e6
        theirs = measure([cases.assimp_import()], rounds)[0].cpu_seconds
        print_row(f"`{name}`", milliseconds(ours), milliseconds(theirs), ratio(theirs, ours))


def encoders(levels: Levels, rounds: int) -> None:
    for cases in levels.values():
        print(flush=True)
        subprocess.run([cases.program.with_name("encoders"), *cases.files(*IMAGE_SUFFIXES)[:100]], check=True)


SIZES = ["tiny", "sample", "rooms", "rooms_x10", "many_rooms"]
SECTIONS = {
    "cook": Section("A whole cook", [*(name for name in WORKLOADS if name != "rooms_x10"), "sample"], whole_cooks),
    "scaling": Section("Ten times the input", ["rooms", "rooms_x10"], scaling),
    "recook": Section("Recooking", ["rooms_textured", "rooms_large_images"], recooks),
    "size": Section("Size", ["rooms"], sizes),
    "encoders": Section("Block encoders", ["textures"], encoders),
    "commands": Section("Other commands", [*SIZES, "instances", "one_image"], commands),
    "load": Section("Loading every room, on one core", ["rooms"], loading),
    "library": Section("The library", [*SIZES, "instances"], calls("bench_runtime", "bench_calls"),
                       " A call that makes something is timed with the one that frees it, and `cook_query_follow`\n"
                       "with a run after the game has moved every rig."),
    "rasteriser": Section("The rasteriser alone", ["sample", "rooms"], calls("bench_preview")),
}


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="tests/bench/run", description=__doc__)
    parser.add_argument("workloads", nargs="*", help=f"in place of each section's own: sample, {', '.join(WORKLOADS)}")
    parser.add_argument("--only", action="append", choices=SECTIONS,
                        help="a section to run; by default all, or cook alone when workloads are named")
    parser.add_argument("--data", type=Path, help="take each workload from DATA/NAME/world.xml, where that exists")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=7, help="at most; slow commands get as few as two")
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
    start = time.monotonic()
    for key in options.only or (["cook"] if options.workloads else SECTIONS):
        section = SECTIONS[key]
        with tempfile.TemporaryDirectory() as scratch:
            levels = {
                name: Cases(options.cook.resolve(), level_folder(name, options.data, options.seed),
                            Path(tempfile.mkdtemp(dir=scratch)))
                for name in options.workloads or section.workloads}
            print(f"## {section.title}\n\n`--only {key}`.{section.note}")
            section.run(levels, options.rounds)
            print()
    print(f"Seed {options.seed}, on {CORES} cores, in {time.monotonic() - start:.0f} s.")


if __name__ == "__main__":
    main()
