from builders import ase, box
from faults import Fault

BOX = {"box.ase": ase(box())}
WITH_DEPFILE = ["-o", "level.pak", "--depfile", "level.d"]

FAULTS = [
    Fault("cache-unusable", {**BOX, "cache": "a file"}, BOX, ["box.ase", "-o", "level.pak", "--cache", "cache"]),
    Fault("depfile-name", {"a&b.ase": ase(box())}, {"a $#b.ase": ase(box())},
          ["a&b.ase", *WITH_DEPFILE], ["a $#b.ase", *WITH_DEPFILE]),
]
