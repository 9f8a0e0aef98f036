"""The command lines that the benchmark times on one level: cook's own, and its peers' for the same work."""

import json
import os
import shutil
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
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

    def whole_cook(self) -> list[Command]:
        """Beside the peer for what the level has most of."""
        images, meshes = (sum(path.stat().st_size for path in self.files(*kind)) for kind in (IMAGE_SUFFIXES, [".ase"]))
        peer = self.nvcompress() if images > meshes else self.assimp("assbin")
        return [self.cook("cook", self.world, output="level.pak"), peer]

    def other_commands(self) -> list[list[Command]]:
        """Each command, with its peer if it has one."""
        low, high = (self.contents["rooms"][0]["bounds"][corner] for corner in ("min", "max"))
        camera = ["--eye", ",".join(str(0.7 * a + 0.3 * b) for a, b in zip(low, high)),
                  "--look", ",".join(map(str, [*high[:2], low[2]]))]
        alone = [
            self.cook("--inspect xml", "--inspect", self.world),
            self.cook("--inspect pak", "--inspect", self.pak, "--format", "json"),
            self.cook("--check xml", "--check", self.world),
            self.cook("--check pak", "--check", self.pak),
            self.cook("--visible pak", "--visible", self.pak, *camera),
            self.cook("--preview xml", "--preview", self.world, *camera, output="shot.png"),
            self.cook("--preview pak", "--preview", self.pak, *camera, output="shot.png"),
            self.cook("--diff", "--diff", self.pak, self.world),
            self.cook("--report", "--report", self.world, output="report.html"),
            self.cook("--init", "--init", self.level, "--force", output="draft.xml"),
            self.cook("--explain", "--explain"),
        ]
        if self.contents["textures"]:
            largest = max(self.contents["textures"], key=lambda texture: int(texture["width"] * texture["height"]))
            alone.append(self.cook("--extract", "--extract", self.pak, "--texture", largest["name"], output="a.png"))
        export = self.cook("--export", "--export", self.world, output="level.glb")
        return [[command] for command in alone] + [[export, self.assimp("glb")]]

    def recook(self) -> list[Command]:
        """A cook after one room has changed, beside cold ones. The edits are made to a copy."""
        copy = Path(shutil.copytree(self.level, self.scratch / "copy", copy_function=shutil.copyfile))
        rooms = sorted(copy.rglob("*.ase"))

        def edit_a_room() -> None:
            rooms.append(rooms.pop(0))
            with open(rooms[0], "r+b") as file:
                text = file.read()
                digit = text.index(b".", text.rindex(b"*MESH_VERTEX_LIST")) + 1
                file.seek(digit)
                file.write(b"%d" % ((int(text[digit:digit + 1]) + 1) % 10))

        words: Words = [self.program, copy / "world.xml", "-o", self.scratch / "level.pak"]
        warm: Words = [*words, "--cache", self.scratch / "warm"]
        run(warm)
        return [
            Command("one room edited", warm, edit_a_room),
            Command("nothing edited", warm),
            Command("no cache", words),
            Command("empty cache", [*words, "--cache", self.scratch / "empty"],
                    lambda: shutil.rmtree(self.scratch / "empty", ignore_errors=True)),
        ]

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
        return {"gltfpack -cc, zstd": theirs, "cook": self.pak.stat().st_size,
                snapped: (self.scratch / "grid.pak").stat().st_size}
