from builders import image, textured_box
from faults import Fault


def level(picture, name="wall.png"):
    return {"box.ase": textured_box(name), name: picture}


FAULTS = [
    Fault("texture-unreadable", level(image(kind="TGA")[:40], "wall.tga"), level(image(kind="TGA"), "wall.tga")),
    Fault("texture-too-large", level(image(size=(16385, 1))), level(image(size=(16384, 1)))),
]
