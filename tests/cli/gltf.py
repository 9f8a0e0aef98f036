"""Reads a .glb as the glTF 2.0 specification tells a viewer to."""

import io
import json
import struct

import numpy as np
from PIL import Image

COMPONENTS = {5123: "<u2", 5125: "<u4", 5126: "<f4"}
WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4}


def unit(vectors):
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def local_matrix(node):
    *axis, w = unit(np.array(node.get("rotation", [0, 0, 0, 1]), float))
    cross = np.cross(np.eye(3), axis)
    matrix = np.eye(4)
    matrix[:3, :3] = (np.eye(3) + 2 * w * cross + 2 * cross @ cross) * node.get("scale", 1)
    matrix[:3, 3] = node.get("translation", 0)
    return matrix


class Gltf:
    def __init__(self, data):
        magic, version, size, json_size, kind = struct.unpack_from("<4sIII4s", data)
        assert (magic, version, size, kind, json_size % 4) == (b"glTF", 2, len(data), b"JSON", 0)
        self.json = json.loads(data[20:][:json_size])
        self.buffer = data[28 + json_size:]

    def view(self, index):
        view = self.json["bufferViews"][index]
        return self.buffer[view["byteOffset"]:view["byteOffset"] + view["byteLength"]]

    def accessor(self, index):
        accessor = self.json["accessors"][index]
        width = WIDTHS[accessor["type"]]
        values = np.frombuffer(self.view(accessor["bufferView"]), COMPONENTS[accessor["componentType"]],
                               accessor["count"] * width, accessor.get("byteOffset", 0))
        assert self.json["bufferViews"][accessor["bufferView"]].get("byteStride") in (None, values.itemsize * width)
        return values.reshape(-1, width)

    def image(self, reference):
        image = self.json["images"][self.json["textures"][reference["index"]]["source"]]
        return np.asarray(Image.open(io.BytesIO(self.view(image["bufferView"]))).convert("RGBA")).astype(int)

    def nodes_at(self, time):
        nodes = [dict(node) for node in self.json["nodes"]]
        for animation in self.json.get("animations", []) if time is not None else []:
            for channel in animation["channels"]:
                sampler, target = animation["samplers"][channel["sampler"]], channel["target"]
                times, values = self.accessor(sampler["input"])[:, 0], self.accessor(sampler["output"])
                assert times[0] >= 0 and (np.diff(times) > 0).all()
                nodes[target["node"]][target["path"]] = [np.interp(time, times, column) for column in values.T]
        return nodes

    def placed(self, time=None):
        """(node, matrix to the world) for each node of the scene."""
        nodes = self.nodes_at(time)
        pending = [(index, np.eye(4)) for index in self.json["scenes"][self.json["scene"]]["nodes"]]
        for index, above in pending:
            matrix = above @ local_matrix(nodes[index])
            pending += [(child, matrix) for child in nodes[index].get("children", [])]
            yield nodes[index], matrix

    def corners(self, time=None):
        """{attribute: triangles x 3 x width} of the whole scene in the world, with front faces counter-clockwise."""
        found = {}
        for node, matrix in self.placed(time):
            linear = matrix[:3, :3]
            for primitive in self.json["meshes"][node["mesh"]]["primitives"] if "mesh" in node else []:
                faces = self.accessor(primitive["indices"]).reshape(-1, 3)[:, :: int(np.sign(np.linalg.det(linear)))]
                values = {name: self.accessor(index)[faces] for name, index in primitive["attributes"].items()}
                if "TANGENT" in values:
                    across = np.cross(values["NORMAL"], values["TANGENT"][..., :3]) * values["TANGENT"][..., 3:]
                    values["BITANGENT"] = unit(across @ linear.T)
                    values["TANGENT"] = unit(values["TANGENT"][..., :3] @ linear.T)
                values["POSITION"] = values["POSITION"] @ linear.T + matrix[:3, 3]
                values["NORMAL"] = unit(values["NORMAL"] @ np.linalg.inv(linear))
                for name, value in values.items():
                    found.setdefault(name, []).append(value)
        return {name: np.concatenate(values) for name, values in found.items()}
