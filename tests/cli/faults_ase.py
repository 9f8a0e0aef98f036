from builders import ase, box, material
from faults import Fault

BOX = ase(box())


def changed(code, old, new, sound=BOX):
    assert old in sound
    return Fault(code, {"box.ase": sound.replace(old, new, 1)}, {"box.ase": sound})


CHILD = ase(box("Parent"), box("Child", (2, 0, 0), (3, 1, 1), after='\t*NODE_PARENT "Parent"\n'))
FRAMES = "\t*MESH_ANIMATION {\n\t\t*MESH {\n\t\t}\n\t}\n"

FAULTS = [
    changed("ase-syntax", "*MESH_VERTEX 1\t1", "*MESH_VERTEX 1\t1.#QNAN"),
    changed("ase-value", "*MESH_TVERT 1\t1", "*MESH_TVERT 1\t1.#QNAN"),
    changed("ase-corners", "*MESH_TFACE 1\t2", "*MESH_TFACE 1\t4"),
    changed("ase-incomplete", "*MESH_NUMFACES 12", "*MESH_NUMFACES 13"),
    changed("material-unknown", "*MATERIAL_REF 0", "*MATERIAL_REF 1", ase(box(material_ref=0), materials=[material()])),
    Fault("not-cooked", {"box.ase": ase(box(after=FRAMES))}, {"box.ase": ase(box(after="\t*TM_ANIMATION {\n\t}\n"))}),
    changed("parent-missing", '*NODE_NAME "Parent"', '*NODE_NAME "Other"', CHILD),
    changed("parent-cycle", '*NODE_NAME "Parent"', '*NODE_NAME "Parent"\n\t*NODE_PARENT "Child"', CHILD),
]
