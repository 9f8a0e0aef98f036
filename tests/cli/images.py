"""Image files for tests, and cooked textures read back through Pillow."""

import io
import random
import struct

from PIL import Image

from builders import ase, box, material, world

BLOCK_SIZES = {"bc1": 8, "bc2": 16, "bc3": 16, "bc5": 16, "bc7": 16}
CODES = {"bc1": b"DXT1", "bc2": b"DXT3", "bc3": b"DXT5", "bc5": b"ATI2"}
DXGI_FORMATS = {"bc1": 71, "bc2": 74, "bc3": 77, "bc5": 83, "bc7": 98}


def picture(size, texel, mode="RGB"):
    """An image whose texel at (x, y) is texel(x, y)."""
    image = Image.new(mode, size)
    image.putdata([texel(x, y) for y in range(size[1]) for x in range(size[0])])
    return image


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def noise(count, seed=1):
    return random.Random(seed).randbytes(count)


def dds_header(size, code=bytes(4), mips=1, dxgi=None, flags=4, bits=0, masks=(0, 0, 0, 0), caps2=0):
    header = struct.pack("<4s7I44x", b"DDS ", 124, 0x21007, size[1], size[0], 0, 0, mips)
    header += struct.pack("<2I4s5I2I12x", 32, flags, b"DX10" if dxgi else code, bits, *masks, 0x1000, caps2)
    return header + (struct.pack("<5I", dxgi, 3, 0, 1, 0) if dxgi else b"")


def random_blocks(kind, size, mips=1):
    """Random blocks for every mip. BC7's take each mode in turn, and in each mode every partition."""
    count = sum(-(-max(size[0] >> mip, 1) // 4) * -(-max(size[1] >> mip, 1) // 4) for mip in range(mips))
    blocks = bytearray(noise(count * BLOCK_SIZES[kind]))
    for block in range(count if kind == "bc7" else 0):
        mode, partition = block % 8, block // 8 % 64
        rest = struct.unpack_from("<H", blocks, 16 * block)[0] >> mode + 7
        struct.pack_into("<H", blocks, 16 * block, (rest << 7 | partition << 1 | 1) << mode)
    return bytes(blocks)


def dds(kind, size, blocks, mips=1):
    return dds_header(size, CODES.get(kind, b""), mips, None if kind in CODES else DXGI_FORMATS[kind]) + blocks


def map_block(slot, bitmap, inside=""):
    return f'\t\t*MAP_{slot} {{\n\t\t\t*BITMAP "{bitmap}"\n{inside}\t\t}}\n'


def write_level(cook, files, materials, rules=""):
    """A world of one room, with a box for each material."""
    boxes = [box(f"Box{i}", (2 * i, 0, 0), (2 * i + 1, 1, 1), material_ref=i) for i in range(len(materials))]
    room = ase(*boxes, materials=materials)
    cook.write({**files, "room.ase": room, "world.xml": world({0: "room.ase"}, inside=rules)})


class Cooked:
    """A level, cooked to level.pak."""

    def __init__(self, cook, files, materials, *options, rules=""):
        self.cook = cook
        write_level(cook, files, materials, rules)
        self.stderr = cook("world.xml", "-o", "level.pak", *options).stderr
        summary = cook.json("--inspect", "level.pak")
        self.textures, self.materials = summary["textures"], summary["materials"]

    def extract(self, output, *options, name=None):
        self.cook("--extract", "level.pak", "--texture", name or self.textures[0]["name"], "-o", output, *options)
        return self.cook.read(output)

    def mip(self, level=0, name=None):
        return Image.open(io.BytesIO(self.extract("mip.png", "--mip", level, name=name))).convert("RGBA")

    def last_texel(self):
        return self.mip(self.textures[0]["mips"] - 1).getpixel((0, 0))

    def shape(self):
        return tuple(self.textures[0][key] for key in ("width", "height", "mips", "format"))


def cook_image(cook, content, *options, slot="DIFFUSE", name="image.png", rule="", inside=""):
    """A level whose one material has this image, or these bytes, in one slot."""
    files = {name: content if isinstance(content, bytes) else saved(content)}
    rules = f'<texture name="{name}" {rule}/>' if rule else ""
    return Cooked(cook, files, [material(inside=map_block(slot, name, inside))], *options, rules=rules)
