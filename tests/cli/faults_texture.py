from builders import image, textured_box, world
from faults import Fault


def level(picture, name="wall.png"):
    return {"box.ase": textured_box(name), name: picture}


def ruled(name):
    return {**level(image()), "world.xml": world({0: "box.ase"}, inside=f'<texture name="{name}" address="clamp"/>')}


FAULTS = [
    Fault("texture-unreadable", level(image(kind="TGA")[:40], "wall.tga"), level(image(kind="TGA"), "wall.tga")),
    Fault("texture-too-large", level(image(size=(16385, 1))), level(image(size=(16384, 1)))),
    Fault("texture-oversized", level(image(size=(512, 512))), level(image(size=(512, 256)))),
    Fault("texture-rule-unused", ruled("walls.png"), ruled("WALL.*")),
]
