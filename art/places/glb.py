"""Writes meshes and markers as binary glTF, packed with KHR_mesh_quantization."""

import json
import struct
from typing import Any

import numpy as np
from numpy.typing import NDArray

from art.places.grain import grain_jpeg, grain_patch, plain_if_narrow
from art.places.mesh import Array, Face, Material, Mesh, Point, Random

Json = dict[str, Any]

_COMPONENT_TYPES = {"int8": 5120, "uint8": 5121, "uint16": 5123, "float32": 5126}
_VERTEX_BUFFER, _INDEX_BUFFER = 34962, 34963
_LINEAR, _TRILINEAR = 9729, 9987


def _surface(roughness: float, metallic: float = 0.0, **more: Json) -> Json:
    return {
        "pbrMetallicRoughness": {"roughnessFactor": roughness, "metallicFactor": metallic, **more}
    }


def _glow(colour: Point, strength: float) -> Json:
    extension = {"KHR_materials_emissive_strength": {"emissiveStrength": strength}}
    return {**_surface(1), "emissiveFactor": colour, "extensions": extension}


_MATERIALS = {
    Material.STONE: _surface(0.9, baseColorTexture={"index": 0}),
    Material.MATTE: _surface(0.9),
    Material.METAL: _surface(0.5, 0.5),
    Material.EMBER: _glow((1, 0.11, 0.01), 4),
    Material.WINDOW: _glow((1, 0.36, 0.06), 2),
}


class Glb:
    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._binary = bytearray()
        self._tables: dict[str, list[Json]] = {}

    def marker(self, name: str, at: Point, is_turned: bool = False) -> None:
        """An empty node facing +Z, or -Z if turned."""
        turn = {"rotation": [0, 1, 0, 0]} if is_turned else {}
        self._append("nodes", {"name": name, "translation": at, **turn})

    def scenery(self, name: str, mesh: Mesh) -> None:
        packed = [plain_if_narrow(face) for face in mesh.faces]
        groups = [[face for face in packed if face.material is kind] for kind in Material]
        self._node(name, [self._shaded(faces) for faces in groups if faces])

    def solid(self, name: str, mesh: Mesh) -> None:
        """Positions only, welded, for geometry that is never drawn."""
        corners = np.concatenate([face.points for face in mesh.faces]).round(4) + 0.0
        points, welded = np.unique(corners, axis=0, return_inverse=True)
        indices = self._indices(welded.ravel()[_triangles(mesh.faces)])
        self._node(
            name, [{"attributes": {"POSITION": self._positions(points)}, "indices": indices}]
        )

    def encode(self) -> bytes:
        image = {"bufferView": self._view(grain_jpeg(self._rng)), "mimeType": "image/jpeg"}
        document = {
            "asset": {"version": "2.0", "generator": "Quillon art/places"},
            "extensionsUsed": ["KHR_materials_emissive_strength", "KHR_mesh_quantization"],
            "extensionsRequired": ["KHR_mesh_quantization"],
            "scene": 0,
            "scenes": [{"nodes": list(range(len(self._tables["nodes"])))}],
            "materials": [{"name": kind.value, **_MATERIALS[kind]} for kind in Material],
            "images": [image],
            "samplers": [{"magFilter": _LINEAR, "minFilter": _TRILINEAR}],
            "textures": [{"source": 0, "sampler": 0}],
            "buffers": [{"byteLength": len(self._binary)}],
            **self._tables,
        }
        text = json.dumps(document, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        body = struct.pack("<I4s", len(text), b"JSON") + text
        body += struct.pack("<I4s", len(self._binary), b"BIN\0") + self._binary
        return struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body

    def _shaded(self, faces: list[Face]) -> Json:
        material = faces[0].material
        normals = [
            np.tile(face.normal(), (len(face.points), 1)) if face.normals is None else face.normals
            for face in faces
        ]
        columns = [
            np.concatenate([face.points for face in faces]),
            np.rint(np.concatenate(normals) * 127),
            np.rint(np.concatenate([face.colours for face in faces]).clip(0, 1) * 255),
        ]
        if material is Material.STONE:
            patches = [grain_patch(self._rng, face) for face in faces]
            columns.append(np.rint(np.concatenate(patches) * 65535))
        rows = np.hstack(columns)
        # Weld equal vertices but keep their order, which suits the vertex cache.
        _, first, welded = np.unique(rows, axis=0, return_index=True, return_inverse=True)
        kept = np.sort(first)
        rows = rows[kept]
        attributes = {
            "POSITION": self._positions(rows[:, :3]),
            "NORMAL": self._attribute(rows[:, 3:6].astype(np.int8), normalized=True),
            "COLOR_0": self._attribute(rows[:, 6:9].astype(np.uint8), normalized=True),
        }
        if material is Material.STONE:
            attributes["TEXCOORD_0"] = self._attribute(
                rows[:, 9:].astype(np.uint16), normalized=True
            )
        indices = self._indices(np.searchsorted(kept, first[welded.ravel()])[_triangles(faces)])
        return {
            "attributes": attributes,
            "indices": indices,
            "material": list(Material).index(material),
        }

    def _node(self, name: str, primitives: list[Json]) -> None:
        mesh = self._append("meshes", {"name": name, "primitives": primitives})
        self._append("nodes", {"name": name, "mesh": mesh})

    def _positions(self, points: Array) -> int:
        single = points.astype(np.float32)
        return self._attribute(
            single, min=single.min(axis=0).tolist(), max=single.max(axis=0).tolist()
        )

    def _attribute(self, values: NDArray[Any], **more: object) -> int:
        width = values.shape[1]
        # glTF wants each vertex of an attribute to start on a four-byte boundary.
        padded = np.pad(values, ((0, 0), (0, -width % (4 // values.itemsize))))
        stride = padded.shape[1] * values.itemsize
        view = self._view(padded.tobytes(), target=_VERTEX_BUFFER, byteStride=stride)
        return self._accessor(view, values, type=f"VEC{width}", **more)

    def _indices(self, indices: NDArray[Any]) -> int:
        if indices.max() >= 0xFFFF:
            raise ValueError("too many vertices for 16-bit indices: split the mesh")
        short = indices.astype(np.uint16)
        return self._accessor(
            self._view(short.tobytes(), target=_INDEX_BUFFER), short, type="SCALAR"
        )

    def _accessor(self, view: int, values: NDArray[Any], **more: object) -> int:
        component = _COMPONENT_TYPES[values.dtype.name]
        return self._append(
            "accessors",
            {"bufferView": view, "componentType": component, "count": len(values), **more},
        )

    def _view(self, data: bytes, **more: int) -> int:
        view = {"buffer": 0, "byteOffset": len(self._binary), "byteLength": len(data), **more}
        self._binary += data + bytes(-len(data) % 4)
        return self._append("bufferViews", view)

    def _append(self, table: str, entry: Json) -> int:
        entries = self._tables.setdefault(table, [])
        entries.append(entry)
        return len(entries) - 1


def _triangles(faces: list[Face]) -> list[int]:
    """Indices into the faces' corners laid end to end."""
    indices: list[int] = []
    start = 0
    for face in faces:
        indices += [start + corner for triangle in face.triangles() for corner in triangle]
        start += len(face.points)
    return indices
