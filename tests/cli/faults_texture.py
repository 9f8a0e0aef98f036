from builders import ase, box, image, material, textured_box, world
from faults import Fault
from images import map_block


def level(picture, name="wall.png"):
    return {"box.ase": textured_box(name), name: picture}


def ruled(name):
    return {**level(image()), "world.xml": world({0: "box.ase"}, inside=f'<texture name="{name}" address="clamp"/>')}


def with_map(slot):
    glass = material(bitmap="wall.png", inside=map_block(slot, "wall.png"))
    return {"box.ase": ase(box(material_ref=0), materials=[glass]), "wall.png": image((9, 9, 9, 99))}


FAULTS = [
    Fault("alpha-assumed", level(image((9, 9, 9, 99))), with_map("OPACITY")),
    Fault("map-skipped", with_map("SELFILLUM"), with_map("OPACITY")),
    Fault("texture-unreadable", level(image(kind="TGA")[:40], "wall.tga"), level(image(kind="TGA"), "wall.tga")),
    Fault("texture-too-large", level(image(size=(16385, 1))), level(image(size=(16384, 1)))),
    Fault("texture-oversized", level(image(size=(512, 512))), level(image(size=(512, 256)))),
    Fault("texture-rule-unused", ruled("walls.png"), ruled("WALL.*")),
]
