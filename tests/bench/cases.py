"""The command lines that the benchmark times on one level: cook's own, and its peers' for the same work."""

import itertools
import json
import os
import random
import shutil
import subprocess
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from timing import Command, Words, run
from workloads import IMAGE_SUFFIXES

CORES = len(os.sched_getaffinity(0))


@dataclass(frozen=True)
class Cases:
    program: Path
    level: Path  # its folder, which is only read
    scratch: Path

    @property
    def world(self) -> Path:
        return self.level / "world.xml"

    @cached_property
    def pak(self) -> Path:
        run([self.program, self.world, "-o", self.scratch / "cooked.pak"])
        return self.scratch / "cooked.pak"

    @cached_property
    def contents(self) -> Any:
        return json.loads(subprocess.check_output([self.program, "--inspect", self.pak, "--format", "json"]))

    def files(self, *suffixes: str) -> list[Path]:
        return sorted(path for path in self.level.rglob("*") if path.suffix.lower() in suffixes)

    def cook(self, name: str, *words: str | Path, output: str = "") -> Command:
        target: Words = ["-o", self.scratch / output] if output else []
        return Command(name, [self.program, *words, *target])

    def for_each(self, name: str, program: Words, calls: Sequence[Words], cores: int = CORES) -> Command:
        listing = self.scratch / f"{name}.calls"
        listing.write_text("".join(f"{word}\0" for call in calls for word in call))
        return Command(name, ["xargs", "-0", "-a", listing, f"-P{cores}", f"-n{len(calls[0])}", *program])

    def assimp(self, kind: str) -> Command:
        """Joins vertices, orders them for the cache and makes the missing normals, as cook does."""
        return self.for_each("assimp", ["assimp", "export"], [
            [path, self.scratch / f"{i}.{kind}", "-jiv", "-icl", "-gsn"] for i, path in enumerate(self.files(".ase"))])

    def assimp_import(self) -> Command:
        """Reads each file and does no more, on one core."""
        return self.for_each("assimp", ["assimp", "info"], [[path, "-r"] for path in self.files(".ase")], cores=1)

    def nvcompress(self) -> Command:
        return self.for_each("nvcompress", ["nvcompress", "-fast", "-nocuda", "-bc1"], [
            [path, self.scratch / f"{i}.dds"] for i, path in enumerate(self.files(*IMAGE_SUFFIXES))])

    def whole_cook(self) -> Command:
        return self.cook("cook", self.world, output="level.pak")

    def peers(self) -> list[Command]:
        """For the meshes, then for the images if there are any."""
        return [self.assimp("assbin"), *([self.nvcompress()] if self.files(*IMAGE_SUFFIXES) else [])]

    def other_commands(self) -> list[Command]:
        low, high = (self.contents["rooms"][0]["bounds"][corner] for corner in ("min", "max"))
        camera = ["--eye", ",".join(str(0.7 * a + 0.3 * b) for a, b in zip(low, high)),
                  "--look", ",".join(map(str, [*high[:2], low[2]]))]
        readers: list[tuple[str, Words, str]] = [
            ("--inspect", ["--format", "json"], ""), ("--check", [], ""), ("--visible", camera, ""),
            ("--preview", camera, "shot.png"), ("--diff", [self.pak], ""), ("--report", [], "report.html"),
            ("--export", [], "level.glb")]
        commands = [
            self.cook("A cook with `--depfile`", self.world, "--depfile", self.scratch / "level.d", output="level.pak"),
            self.cook("A cook with `--grid 0.03`", self.world, "--grid", "0.03", output="level.pak"),
            self.cook("A copy of a pak", self.pak, output="level.pak"),
            *(self.cook(f"`{name}` on {kind}", name, file, *words, output=output)
              for name, words, output in readers for kind, file in (("sources", self.world), ("a pak", self.pak))),
            replace(self.assimp("glb"), name="`assimp export` to glb, with no images"),
            self.cook("`--init`", "--init", self.level, "--force", output="draft.xml"),
            *(self.cook(f"`{name}`", name) for name in ("--explain", "--help", "--version")),
        ]
        if self.contents["textures"]:
            largest = max(self.contents["textures"], key=lambda texture: int(texture["width"] * texture["height"]))
            commands += [
                self.cook("A cook with `--texture-format bc7`", self.world, "--texture-format=bc7", output="level.pak"),
                *(self.cook(f"`--extract` to {kind.upper()}", "--extract", self.pak, "--texture", largest["name"],
                            output=f"texture.{kind}") for kind in ("png", "dds"))]
        return commands

    @cached_property
    def copy(self) -> Path:
        """Of the level, to be edited."""
        return Path(shutil.copytree(self.level, self.scratch / "copy", copy_function=shutil.copyfile))

    @cached_property
    def edits(self) -> Iterator[Path]:
        return itertools.cycle(sorted(self.copy.rglob("*.ase")))

    def edit_a_room(self) -> None:
        """Moves a vertex of the next room a little, to where it has all but surely not been."""
        with open(next(self.edits), "r+b") as file:
            text = file.read()
            file.seek(text.index(b".", text.rindex(b"*MESH_VERTEX_LIST")) + 1)
            file.write(b"%03d" % random.randrange(1000))

    def cook_copy(self, *options: str | Path) -> Words:
        return [self.program, self.copy / "world.xml", "-o", self.scratch / "level.pak", *options]

    def recooks(self) -> list[Command]:
        """A cook after one room has changed, beside cold ones."""
        warm, empty = self.cook_copy("--cache", self.scratch / "warm"), self.scratch / "empty"
        run(warm)
        return [
            Command("With `--cache`, after an edit to one room", warm, self.edit_a_room),
            Command("With `--cache`, after no edit", warm),
            Command("With an empty cache", self.cook_copy("--cache", empty),
                    lambda: shutil.rmtree(empty, ignore_errors=True)),
            Command("With no cache", self.cook_copy()),
        ]

    def watch(self, rounds: int) -> float:
        """The least seconds from an edit to the new pak."""
        words = self.cook_copy("--cache", self.scratch / "warm", "--watch")
        with subprocess.Popen(words, stderr=subprocess.PIPE, text=True) as process:
            try:
                assert process.stderr
                endings = (line for line in process.stderr if "watching for changes" in line)
                next(endings)
                times = []
                for _ in range(rounds):
                    self.edit_a_room()
                    start = time.perf_counter()
                    assert "wrote" in next(endings)
                    times.append(time.perf_counter() - start)
                return min(times)
            finally:
                process.kill()

    def packed_sizes(self) -> dict[str, int]:
        """In bytes. The grid is gltfpack's own: 14 bits across a file, taken from the finest room."""
        step = min(max(b - a for a, b in zip(room["bounds"]["min"], room["bounds"]["max"]))
                   for room in self.contents["rooms"]) / (2 ** 14 - 1)
        snapped = f"cook --grid {step:.4g}"
        run(self.cook("", self.world, *snapped.split()[1:], output="grid.pak").words)
        run(self.assimp("glb").words)
        theirs = 0
        for index in range(len(self.files(".ase"))):
            run(["gltfpack", "-cc", "-kn", "-i", self.scratch / f"{index}.glb", "-o", self.scratch / "packed.glb"])
            theirs += len(subprocess.check_output(["zstd", "-c", self.scratch / "packed.glb"]))
        return {"`cook`": self.pak.stat().st_size, f"`{snapped}`": (self.scratch / "grid.pak").stat().st_size,
                "`assimp export` to glb, `gltfpack -cc -kn`, then `zstd`": theirs}
