"""A second pak reader, written from docs/format.md and docs/format/ alone, to keep those pages true and complete.

Change it only from what the pages say, never from the C. It asserts the container's rules and the sizes of things,
but is not meant for damaged paks.
"""

import ctypes
import io
import itertools
import math
import struct
from types import SimpleNamespace

NONE = 0xFFFFFFFF
WORD = 0xFFFFFFFF
LEAF = 0x80000000

_zstd = ctypes.CDLL("libzstd.so.1").ZSTD_decompress
_zstd.argtypes, _zstd.restype = [ctypes.c_char_p, ctypes.c_size_t] * 2, ctypes.c_size_t
_xxh3 = ctypes.CDLL("libxxhash.so.0").XXH3_64bits
_xxh3.argtypes, _xxh3.restype = [ctypes.c_char_p, ctypes.c_size_t], ctypes.c_uint64

# A layout lists its fields as name:type, or name:type*count. A field with no type is a u32.
LAYOUTS = {
    "box": "min:vec3 max:vec3",
    "bounds": "min:vec3 max:vec3 box_centre:sphere centroid:sphere minimal:sphere",
    "volume": "min:vec3 max:vec3 sphere:sphere",
    "map": "texture:index sampler:index transform:f32*6",
    "aim": "forward:vec3 up:vec3 target:index target_distance:f32",
    "SUMM": "axes sphere depth properties:range bounds:bounds",
    "ROOM": "id:string file:string objects:range doors:range properties:range triangles bounds:bounds volume:volume",
    "DOOR": "to properties:range",
    "OBJS": "name:string room geometry meshes:range instance:index flags triangles bounds:bounds volume:volume "
            "margin:f32",
    "PROP": "name:string value:string",
    "GEOM": "meshes:range vertex_count colour_count tangent_count index_bytes",
    "MESH": "first_vertex vertex_count first_colour:index first_tangent:index index_offset index_count index_size "
            "node draws:range",
    "DRAW": "first_index index_count material",
    "MATL": "name:string method two_sided diffuse:vec3 opacity:f32 specular:vec3 glossiness:f32 "
            "self_illumination:f32 maps:map*3",
    "SAMP": "address_u address_v filter border:f32*4",
    "TEXS": "name:string source:string width height mip_count format flags",
    "HIER": "nodes:range animated start:f32 end:f32",
    "NODE": "name:string parent:index root:index descendants kind settings:index animation:index bounding flags "
            "local:matrix exported:matrix box:box sphere:sphere",
    "ANIM": "position:range rotation:range scale:range shear:range",
    "KEYS": "time:f32 value:f32*4",
    "LITE": "kind flags colour:vec3 intensity:f32 hotspot:f32 falloff:f32 aspect:f32 fade:f32*2 aim:aim",
    "CAMS": "field_of_view:f32 near_clip:f32 far_clip:f32 aim:aim",
    "MODL": "id:string file:string bounds:bounds",
    "INST": "model object bounding properties:range placement:matrix",
    "OPEN": "rooms:u32*2 flags box:box",
    "ZONE": "room:index portals:range contents:range",
    "PORT": "to opening:index box:box normal:vec3 distance:f32",
    "CONT": "object box:box",
    "CRAK": "zone ends:vec3*2 width:f32 normal:vec3 depth:f32",
    "SPLT": "normal:vec3 distance:f32 children:u32*2",
    "RIDX": "box:box item:index next",
    "FLOR": "room corners:vec3*3",
}
ARRAYS = {"vec3": "f32*3", "sphere": "f32*4", "matrix": "vec3*4"}
TABLES = [tag for tag in LAYOUTS if tag.isupper()]

# For each texture format: its name, the side of a unit in texels, and the bytes in one.
FORMATS = [("rgba8", 1, 4), ("bc1", 4, 8), ("bc2", 4, 16), ("bc3", 4, 16), ("bc5", 4, 16), ("bc7", 4, 16)]


def read_value(kind, stream, text):
    kind, _, count = ARRAYS.get(kind, kind).partition("*")
    if count:
        return [read_value(kind, stream, text) for _ in range(int(count))]
    if kind in LAYOUTS:
        fields = (field.partition(":") for field in LAYOUTS[kind].split())
        return SimpleNamespace(**{name: read_value(of or "u32", stream, text) for name, _, of in fields})
    (value,) = struct.unpack("<f" if kind == "f32" else "<I", stream.read(4))
    if kind == "string":
        return text[value:text.index(0, value)].decode()
    if kind == "range":
        return slice(value, value + read_value("u32", stream, text))
    return None if kind == "index" and value == NONE else value


def read_chunks(data):
    """{tag: [payloads]}"""
    magic, version, count, size, checksum = struct.unpack_from("<8sIIQQ", data)
    assert (magic, version, size) == (b"\x89COOK\r\n\x1a", 1, len(data))
    end = 32 + 40 * count
    directory = data[32:end]
    assert _xxh3(directory, len(directory)) == checksum and directory.startswith(b"WRLD")
    chunks = {b"WRLD": [], b"GEOM": [], b"TEXR": []}
    for tag, flags, offset, stored_size, payload_size, checksum in struct.iter_unpack("<4sI4Q", directory):
        assert offset == end
        end += stored_size
        stored, payload = data[offset:end], ctypes.create_string_buffer(payload_size)
        assert _xxh3(stored, len(stored)) == checksum
        if tag in chunks:
            assert _zstd(payload, payload_size, stored, len(stored)) == payload_size
            chunks[tag].append(payload.raw)
        else:
            assert not flags & 1
    assert end == len(data)
    return chunks


def read_tables(world):
    """{tag: (record size, bytes)}"""
    (count,) = struct.unpack_from("<Q", world)
    tables = {}
    for tag, size, records, offset in struct.iter_unpack("<4s3I", world[8:8 + 16 * count]):
        assert offset % 8 == 0 and offset + size * records <= len(world)
        tables[tag.decode()] = size, world[offset:offset + size * records]
    return tables


def read_leb128(stream):
    number = 0
    for shift in range(0, 35, 7):
        (byte,) = stream.read(1)
        number |= (byte & 127) << shift
        if byte < 128:
            return number
    raise ValueError("a number of over five bytes")


def read_triangles(stream, mesh):
    indices, following = [], 0
    for _ in range(mesh.index_count):
        back = read_leb128(stream)
        assert back <= following
        indices.append(following - back)
        following += back == 0
    assert following == mesh.vertex_count
    return list(zip(indices[0::3], indices[1::3], indices[2::3]))


def predictors(triangles):
    """For each vertex, (a, b, c): its guess is word a + word b - word c. Word -1 stands for 0."""
    edges, found = [(0, 0, 0)] * 256, []
    for a, b, c in triangles:
        corners = (a, b, c), (b, c, a), (c, a, b)
        for vertex, after, last in corners:
            if vertex == len(found):
                start, end, opposite = edges[(5 * last + 18 * after) % 256]
                if vertex > 0 and (start, end) == (last, after):
                    found.append((last, after, opposite))
                else:
                    found.append((last if last < vertex else after if after < vertex else vertex - 1, -1, -1))
        for corner in corners:
            edges[(5 * corner[0] + 18 * corner[1]) % 256] = corner
    return found


def unfold(residual):
    return -(residual + 1) // 2 if residual & 1 else residual // 2


def predict(residuals, sources, mask):
    words = [0] * (len(residuals) + 1)
    for vertex, (residual, (a, b, c)) in enumerate(zip(residuals, sources)):
        words[vertex] = (words[a] + words[b] - words[c] + unfold(residual)) & mask
    return words[:-1]


def predict_words(planes, sources):
    return predict([a | b << 8 | c << 16 | d << 24 for a, b, c, d in zip(*planes)], sources, WORD)


def predict_bytes(planes, sources):
    return list(zip(*(predict(plane, sources, 255) for plane in planes)))


def signed(word):
    return ((word + 2**31) & WORD) - 2**31


def cross(p, q):
    return [p[1] * q[2] - p[2] * q[1], p[2] * q[0] - p[0] * q[2], p[0] * q[1] - p[1] * q[0]]


def face_normal(a, b, c):
    return cross([q - p for p, q in zip(a, b)], [q - p for p, q in zip(a, c)])


def predict_normals(planes, points, triangles):
    sums = [(0, 0, 0)] * len(points)
    for triangle in triangles:
        normal = face_normal(*(points[corner] for corner in triangle))
        for corner in triangle:
            sums[corner] = [total + part for total, part in zip(sums[corner], normal)]
    words = []
    for total, residual in zip(sums, zip(*planes)):
        x, y, z = (float(signed(part)) for part in total)
        scale = 127.5 / math.sqrt(x * x + y * y + z * z) if x or y or z else 0
        guess = [0x3F, *(math.floor(part * scale + 127.75) for part in (x, y, z))]
        words.append([(byte + unfold(rest)) & 255 for byte, rest in zip(guess, residual)])
    return words


def floats(words, grid):
    shape = f"<{len(words)}f"
    if not grid:
        return struct.unpack(shape, struct.pack(f"<{len(words)}I", *words))
    # Dividing two f32 in f64, then rounding, gives the quotient that f32 would.
    steps = struct.unpack(shape, struct.pack(shape, *map(signed, words)))
    return struct.unpack(shape, struct.pack(shape, *(step / grid for step in steps)))


def direction(word):
    """x, y, z and the top two bits."""
    low, x, y, z = word
    return (x << 2 | low & 3) / 511 - 1, (y << 2 | low >> 2 & 3) / 511 - 1, (z << 2 | low >> 4 & 3) / 511 - 1, low >> 6


def decode_mesh(mesh, channels, tails):
    """`channels` has the geometry's four planes for each channel, and `tails` stands at this mesh's."""
    position_grid, uv_grid = struct.unpack("<2f", tails.read(8))
    triangles = read_triangles(tails, mesh)
    sources = predictors(triangles) if position_grid else [(v - 1, -1, -1) for v in range(mesh.vertex_count)]
    x, y, z, normal, u, v, colour, tangent = (
        [] if first is None else [plane[first:first + mesh.vertex_count] for plane in planes]
        for planes, first in zip(channels, [mesh.first_vertex] * 6 + [mesh.first_colour, mesh.first_tangent])
    )
    x, y, z, u, v = (predict_words(planes, sources) for planes in (x, y, z, u, v))
    normal = predict_normals(normal, list(zip(x, y, z)), triangles) if position_grid else predict_bytes(normal, sources)
    return SimpleNamespace(
        triangles=triangles,
        positions=list(zip(*(floats(words, position_grid) for words in (x, y, z)))),
        uvs=list(zip(floats(u, uv_grid), floats(v, uv_grid))),
        normals=[direction(word) for word in normal],
        colours=predict_bytes(colour, sources),
        tangents=[direction(word) for word in predict_bytes(tangent, sources)],
    )


class Pak:
    """Each table is an attribute named by its tag: a list of records, whose ranges are slices."""

    def __init__(self, data):
        self.chunks = read_chunks(data)
        (world,) = self.chunks[b"WRLD"]
        self.tables = read_tables(world)
        _, text = self.tables["TEXT"]
        assert text[0] == text[-1] == 0
        for tag in TABLES:
            size, content = self.tables.get(tag, (1, b""))
            stream = io.BytesIO(content)
            setattr(self, tag, [read_value(tag, stream, text) for _ in range(len(content) // size)])
            assert not stream.read(), f"records of {tag} are longer than documented"
        assert (len(self.chunks[b"GEOM"]), len(self.chunks[b"TEXR"])) == (len(self.GEOM), len(self.TEXS))

    def meshes(self, number):
        """The decoded meshes of a geometry, in order."""
        geometry, stream = self.GEOM[number], io.BytesIO(self.chunks[b"GEOM"][number])
        lengths = [geometry.vertex_count] * 6 + [geometry.colour_count, geometry.tangent_count]
        channels = list(zip(*([stream.read(length) for length in lengths] for _ in range(4))))
        meshes = [decode_mesh(mesh, channels, stream) for mesh in self.MESH[geometry.meshes]]
        assert not stream.read()
        return meshes

    def mips(self, number):
        """The bytes of each mip of a texture, as a GPU takes them."""
        texture, payload = self.TEXS[number], self.chunks[b"TEXR"][number]
        name, side, unit_size = FORMATS[texture.format]
        if name == "bc1":
            half = len(payload) // 2
            payload = b"".join(payload[i:i + 4] + payload[half + i:half + i + 4] for i in range(0, half, 4))
        sizes = [
            unit_size * math.prod(math.ceil(max(1, size >> mip) / side) for size in (texture.width, texture.height))
            for mip in range(texture.mip_count)
        ]
        assert sum(sizes) == len(payload)
        return [payload[end - size:end] for size, end in zip(sizes, itertools.accumulate(sizes))]

    def zone_at(self, point):
        child = 0 if self.SPLT else LEAF
        while child < LEAF:
            split = self.SPLT[child]
            child = split.children[sum(n * p for n, p in zip(split.normal, point)) > split.distance]
        return self.ZONE[child - LEAF]
