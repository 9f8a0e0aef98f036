from builders import ase, box, corridor
from faults import Fault

BOX = {"box.ase": ase(box())}


def patched_pak(offset):
    def prepare(cook, raising):
        cook("box.ase", "-o", "level.pak")
        pak = bytearray(cook.read("level.pak"))
        pak[offset] += raising
        cook.write({"level.pak": bytes(pak)})

    return prepare


def huge_world(cook, raising):
    if raising:
        with open(cook.folder / "world.xml", "ab") as file:
            file.truncate(65 << 20)


FAULTS = [
    Fault("usage", BOX, BOX, ["box.ase", "--output"], ["box.ase", "--output", "level.pak"]),
    Fault("system", BOX, BOX, ["box.ase", "-o", "absent/level.pak"], ["box.ase", "-o", "level.pak"]),
    Fault("file-missing", {"world.xml": corridor()["world.xml"]}, corridor()),
    Fault("limit-exceeded", corridor(), corridor(), prepare=huge_world),
    Fault("room-empty", {**corridor(), "room1.ase": ase('*HELPEROBJECT {\n\t*NODE_NAME "Dummy01"\n}\n')}, corridor()),
    Fault("pak-damaged", BOX, BOX, ["--inspect", "level.pak"], prepare=patched_pak(40)),
    Fault("pak-version", BOX, BOX, ["--inspect", "level.pak"], prepare=patched_pak(8)),
]
