"""Writes a place as binary glTF."""

import json
import struct
from collections import Counter, defaultdict
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.transform import Rotation

from art.places import textures
from art.places.assembly import Assembly, Light, Piece
from art.places.materials import MATERIALS, TEXTURE_METRES, Json
from art.places.mesh import Array, Face, Material, Mesh

_COMPONENT_TYPES = {"uint32": 5125, "float32": 5126}
_VERTEX_BUFFER, _INDEX_BUFFER = 34962, 34963
_LINEAR, _TRILINEAR = 9729, 9987
_LIGHTS = "KHR_lights_punctual"
_CELL = 48.0
"""Scenery is cut into squares of this many metres, so that what is out of sight is not drawn."""


def encode(place: Assembly) -> bytes:
    glb = _Glb()
    cells: dict[tuple[float, ...], Mesh] = defaultdict(Mesh)
    for face in place.scenery.faces:
        cells[tuple(np.round(face.points[0, ::2] / _CELL))].faces.append(face)
    for mesh in cells.values():
        glb.node(Piece("scenery", mesh), np.eye(4))
    glb.solid("collision", place.solid)
    glb.solid("barrier", place.barrier)
    for node in place.nodes:
        glb.node(*node)
    return glb.encode()


class _Glb:
    def __init__(self) -> None:
        self._rng = np.random.default_rng(0)
        self._binary = bytearray()
        self._tables: dict[str, list[Json]] = {}
        self._meshes: dict[Piece, int] = {}
        self._lights: dict[Light, int] = {}
        self._markers: Counter[str] = Counter()

    def node(self, content: Piece | Light | str, frame: Array) -> None:
        entry: Json
        if isinstance(content, Piece):
            if content not in self._meshes:
                self._meshes[content] = self._scenery(content.mesh)
            entry = {"name": content.name, "mesh": self._meshes[content]}
        elif isinstance(content, Light):
            light = self._lights.setdefault(content, len(self._lights))
            entry = {"name": content.name, "extensions": {_LIGHTS: {"light": light}}}
            entry["extras"] = {"flicker": content.flicker}
        else:
            self._markers[content] += 1
            entry = {"name": content.replace("#", str(self._markers[content]))}
        self._append("nodes", entry | _transform(frame, isinstance(content, Piece)))

    def solid(self, name: str, mesh: Mesh) -> None:
        """Positions only, for geometry that is never drawn."""
        corners = np.concatenate([face.points for face in mesh.faces])
        primitive = self._primitive(mesh.faces, {"POSITION": corners})
        self._append(
            "nodes", {"name": name, "mesh": self._append("meshes", {"primitives": [primitive]})}
        )

    def encode(self) -> bytes:
        images = [self._view(image) for image in textures.images()]
        lights = [
            {"type": "point", "color": each.colour, "intensity": each.candela, "range": each.reach}
            for each in self._lights
        ]
        document = {
            "asset": {"version": "2.0", "generator": "Quillon art/places"},
            "extensionsUsed": ["KHR_materials_emissive_strength", "KHR_materials_unlit", _LIGHTS],
            "extensions": {_LIGHTS: {"lights": lights}},
            "scene": 0,
            "scenes": [{"nodes": list(range(len(self._tables["nodes"])))}],
            "materials": [{"name": kind.value, **MATERIALS[kind]} for kind in Material],
            "images": [{"bufferView": view, "mimeType": "image/jpeg"} for view in images],
            "samplers": [{"magFilter": _LINEAR, "minFilter": _TRILINEAR}],
            "textures": [{"source": index, "sampler": 0} for index in range(len(images))],
            "buffers": [{"byteLength": len(self._binary)}],
            **self._tables,
        }
        text = json.dumps(document, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        body = struct.pack("<I4s", len(text), b"JSON") + text
        body += struct.pack("<I4s", len(self._binary), b"BIN\0") + self._binary
        return struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body

    def _scenery(self, mesh: Mesh) -> int:
        plain = textures.with_plain_bevels(mesh.faces)
        groups = [[face for face in plain if face.material is kind] for kind in Material]
        return self._append("meshes", {"primitives": [self._shaded(g) for g in groups if g]})

    def _shaded(self, faces: list[Face]) -> Json:
        material = faces[0].material
        normals = [
            np.tile(face.normal(), (len(face.points), 1)) if face.normals is None else face.normals
            for face in faces
        ]
        colours = [
            np.column_stack([face.colours, np.broadcast_to(face.alphas, len(face.points))])
            for face in faces
        ]
        columns = {
            "POSITION": np.concatenate([face.points for face in faces]),
            "NORMAL": np.concatenate(normals),
            "COLOR_0": np.concatenate(colours).clip(0, 1),
        }
        if material in TEXTURE_METRES:
            patches = [textures.coordinates(self._rng, face) for face in faces]
            columns["TEXCOORD_0"] = np.concatenate(patches)
        return self._primitive(faces, columns) | {"material": list(Material).index(material)}

    def _primitive(self, faces: list[Face], columns: dict[str, Array]) -> Json:
        """Every corner is written; packing welds the equal ones."""
        attributes = {}
        for name, column in columns.items():
            values = (column.round(5) + 0.0).astype(np.float32)
            attributes[name] = self._accessor(values, _VERTEX_BUFFER, f"VEC{values.shape[1]}")
            bounds = {"min": values.min(axis=0).tolist(), "max": values.max(axis=0).tolist()}
            self._tables["accessors"][-1].update(bounds)
        indices = self._accessor(Mesh(faces).triangles().ravel(), _INDEX_BUFFER, "SCALAR")
        return {"attributes": attributes, "indices": indices}

    def _accessor(self, values: NDArray[Any], target: int, shape: str) -> int:
        view = self._view(values.tobytes(), target=target)
        component = _COMPONENT_TYPES[values.dtype.name]
        entry = {"bufferView": view, "componentType": component, "count": len(values)}
        return self._append("accessors", {**entry, "type": shape})

    def _view(self, data: bytes, **more: int) -> int:
        view = {"buffer": 0, "byteOffset": len(self._binary), "byteLength": len(data), **more}
        self._binary += data + bytes(-len(data) % 4)
        return self._append("bufferViews", view)

    def _append(self, table: str, entry: Json) -> int:
        entries = self._tables.setdefault(table, [])
        entries.append(entry)
        return len(entries) - 1


def _transform(frame: Array, is_scaled: bool) -> Json:
    scale = np.linalg.norm(frame[:3, :3], axis=0)
    parts = {
        "translation": (frame[:3, 3], (0, 0, 0)),
        "rotation": (Rotation.from_matrix(frame[:3, :3] / scale).as_quat(True), (0, 0, 0, 1)),
        "scale": (scale if is_scaled else np.ones(3), (1, 1, 1)),
    }
    return {
        name: (value.round(6) + 0.0).tolist()
        for name, (value, usual) in parts.items()
        if not np.allclose(value, usual)
    }
