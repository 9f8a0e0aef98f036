"""A small level that puts a record in every table of the pak, and a texture in every format."""

from builders import ase, box, image, material, mesh
from images import dds, map_block, picture, random_blocks, saved

WORLD = """<world num_rooms="3" textures="art">
  <property name="title" value="Caf\u00e9"/>
  <model id="fan" file="fan.ase"/>
  <texture name="sign.png" format="rgba8" address_u="clamp" address_v="border" border="1 0 0" filter="point"/>
  <room id="hall" file="hall.ase">
    <property name="echo" value="0.4"/>
    <object name="Rug" margin="0.25"/>
    <instance model="fan" name="fan1" position="5 5 6" rotation="0 0 30" scale="-1 1 1">
      <property name="speed" value="2"/>
    </instance>
  </room>
  <room id="den" file="den.ase"/>
  <room id="loft" file="loft.ase"/>
  <doors room="hall"><door to="den"><property name="key" value="brass"/></door></doors>
  <doors room="den"><door to="hall"/><door to="loft"/></doors>
  <doors room="loft"><door to="den"/></doors>
</world>
"""

PLACED = "*NODE_TM {{\n*TM_ROW0 1 0 0\n*TM_ROW1 0 1 0\n*TM_ROW2 0 0 1\n*TM_ROW3 {}\n}}\n"
SPIN = (
    '*TM_ANIMATION {\n*NODE_NAME "Blade"\n*CONTROL_ROT_TRACK {\n'
    "*CONTROL_ROT_SAMPLE 0 0 0 1 0\n*CONTROL_ROT_SAMPLE 4800 0 0 1 0.4\n}\n}\n"
)
LIGHT = (
    f'*LIGHTOBJECT {{\n*NODE_NAME "Lamp"\n*LIGHT_TYPE Omni\n{PLACED.format("5 5 9")}'
    "*LIGHT_SETTINGS {\n*LIGHT_COLOR 1 0.9 0.8\n*LIGHT_INTENS 1.5\n}\n}\n"
)
CAMERA = (
    f'*CAMERAOBJECT {{\n*NODE_NAME "Start"\n*CAMERA_TYPE Free\n{PLACED.format("1 1 2")}'
    "*CAMERA_SETTINGS {\n*CAMERA_NEAR 0.1\n*CAMERA_FAR 100\n*CAMERA_FOV 0.8\n}\n}\n"
)
COLOURS = (
    "*MESH_CVERTLIST {\n*MESH_VERTCOL 0 1 0 0\n*MESH_VERTCOL 1 0 0.5 1\n}\n"
    "*MESH_CFACELIST {\n*MESH_CFACE 0 0 1 0\n*MESH_CFACE 1 0 1 1\n}\n"
)


def rug():
    points = [(2, 2, 0.125), (4.5, 2, 0.125), (4.5, 4, 0.25), (2, 4, 0.125)]
    uvs = [(0, 0), (2.5, 0), (2.5, 1), (0, 1)]
    return mesh("Rug", points, [(0, 1, 2), (2, 3, 0)], uvs, material_ref=1, inside=COLOURS)


def showcase():
    wall = material("wall", "wall.png")
    woven = material("woven", "wall.png", inside=map_block("BUMP", "weave.png"))
    crates = [material(name, name) for name in ("sign.png", "glass.png", "bc2.dds", "bc3.dds")]
    hall = ase(
        box("Shell", (0, 0, 0), (10, 10, 10), inward=True, without=[5], material_ref=0),
        rug(),
        *(box(f"Crate{i}", (1 + 2 * i, 7, 0), (2 + 2 * i, 8, 1), material_ref=2 + i) for i in range(len(crates))),
        LIGHT,
        CAMERA,
        materials=[wall, woven, *crates],
    )
    hub = f'*HELPEROBJECT {{\n*NODE_NAME "Hub"\n{PLACED.format("0 0 0")}}}\n'
    blade = box("Blade", (-2, -0.25, 0), (2, 0.25, 0.125), after=f'*NODE_PARENT "Hub"\n{PLACED.format("0 0 0")}{SPIN}')
    return {
        "world.xml": WORLD,
        "hall.ase": hall,
        "den.ase": ase(box("Shell", (10, 0, 0), (20, 10, 10), inward=True, without=[4])),
        "loft.ase": ase(box("Platform", (14, 2, 4), (18, 8, 5)), box("Rail", (14, 2, 5.0002), (14.25, 8, 6))),
        "fan.ase": ase(hub, blade),
        "art/wall.png": saved(picture((8, 8), lambda x, y: (30 * x, 30 * y, 90))),
        "art/weave.png": saved(picture((8, 4), lambda x, y: (60 * (x % 4),) * 3)),
        "art/sign.png": saved(picture((3, 2), lambda x, y: (100 * x, 200 * y, 7))),
        "art/glass.png": image((90, 160, 200, 100)),
        **{f"art/{kind}.dds": dds(kind, (4, 4), random_blocks(kind, (4, 4), 3), 3) for kind in ("bc2", "bc3")},
    }
