from builders import ase, box, corridor, image, textured_box, world
from faults import Fault

WALL = {"box.ase": textured_box("C:\\art\\wall.png")}


def edited(old, new):
    files = corridor()
    return {**files, "world.xml": files["world.xml"].replace(old, new, 1)}


def twins(written):
    return {**edited("room0.ase", written), "ROOM0.ase": corridor()["room0.ase"]}


def furnished(inside):
    """One room with `inside` in its element, and a model named crate."""
    xml = f'<world>\n<model id="crate" file="crate.ase"/>\n<room id="0" file="room0.ase">\n{inside}</room></world>'
    return {**corridor(1), "crate.ase": ase(box()), "world.xml": xml}


FAULTS = [
    Fault("xml-syntax", edited("<room", "<!-- a -- b --><room"), edited("<room", "<!-- a - b --><room")),
    Fault("xml-attribute", corridor(attributes='depth="two"'), corridor(attributes='depth=" 2 "')),
    Fault("xml-unknown", corridor(attributes='num_roms="2"'), corridor(attributes='Num-Rooms="2"')),
    Fault("xml-duplicate", corridor(inside='<property name="fog"/><property name="fog"/>'),
          corridor(inside='<property name="fog"/><property name="Fog"/>')),
    Fault("model-unknown", furnished('<instance model="crates"/>'), furnished('<instance model="crate"/>')),
    Fault("world-empty", {"world.xml": world({})}, corridor(1)),
    Fault("room-count", corridor(attributes='num_rooms="3"'), corridor(attributes='num_rooms="2"')),
    Fault("room-duplicate", edited('id="1"', 'id="0"'), edited('id="1"', 'id="00"')),
    Fault("room-unreachable", corridor(3, {0: [1], 1: [0]}), corridor(3, {0: [1], 1: [0, 2]})),
    Fault("door-unknown-room", corridor(2, {0: [1, 2], 1: [0]}), edited('to="1"', 'to=" 1 "')),
    Fault("door-one-way", corridor(2, {0: [1]}),
          corridor(2, {}, inside='<doors room="0"><door to="1" one_way="true"/></doors>')),
    Fault("door-self", corridor(2, {0: [0, 1], 1: [0]}), corridor()),
    Fault("door-duplicate", corridor(2, {0: [1, 1], 1: [0]}), corridor()),
    Fault("file-ambiguous", twins("Room0.ase"), twins("ROOM0.ase")),
    Fault("folder-missing", corridor(attributes='textures="Art"'),
          {**corridor(attributes='textures="Art"'), "art/wall.png": image()}),
    Fault("texture-missing", {**WALL, "wall2.png": image()}, {**WALL, "maps/WALL.bmp": image(kind="BMP")}),
    Fault("texture-shadowed", {**WALL, "wall.png": image(), "art/wall.png": image((1, 2, 3))},
          {**WALL, "wall.png": image(), "art/wall.png": image()}),
    Fault("texture-ambiguous", {**WALL, "a/wall.png": image(), "b/wall.png": image((1, 2, 3))},
          {**WALL, "a/wall.png": image(), "b/art/wall.png": image((1, 2, 3))}),
]
