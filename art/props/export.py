"""Writes a mesh of the places' kit as a small model with no textures."""

from collections.abc import Mapping

import numpy as np

from art.characters.glb import INDICES, VERTICES, Glb
from art.places.materials import MATERIALS, TEXTURE_METRES, Json
from art.places.mesh import Face, Material, Mesh, Point

Swelling = Mapping[int, Point]
"""The whole model's scale at frames counted from 1."""

_FPS = 30


def model(name: str, mesh: Mesh, death: Swelling | None = None, solid: Mesh | None = None) -> Glb:
    glb = Glb()
    glb.document["asset"]["generator"] = "Quillon art.props"
    groups: dict[Material, list[Face]] = {}
    for face in mesh.faces:
        kind = Material.MATTE if face.material in TEXTURE_METRES else face.material
        groups.setdefault(kind, []).append(face)
    primitives = [_primitive(glb, kind, faces) for kind, faces in groups.items()]
    node = glb.add("nodes", {"name": name, "mesh": glb.add("meshes", {"primitives": primitives})})
    nodes = [node]
    if solid:
        shape = glb.add("meshes", {"primitives": [_primitive(glb, Material.MATTE, solid.faces)]})
        nodes.append(glb.add("nodes", {"name": "collision", "mesh": shape}))
    glb.add("scenes", {"nodes": nodes})
    if extensions := {name for kind in groups for name in MATERIALS[kind].get("extensions", ())}:
        glb.document["extensionsUsed"] = sorted(extensions)
    if death:
        glb.add("animations", {"name": "death", **_scaling(glb, node, death)})
    return glb


def _primitive(glb: Glb, kind: Material, faces: list[Face]) -> Json:
    sizes = [len(face.points) for face in faces]
    points = np.concatenate([face.points for face in faces])
    normals = np.repeat([face.normal() for face in faces], sizes, axis=0)
    colours = np.concatenate([face.colours for face in faces]).clip(0, 1)
    attributes = {
        "POSITION": glb.bounded_accessor(points.astype(np.float32), VERTICES),
        "NORMAL": glb.accessor(normals.astype(np.float32), VERTICES),
        "COLOR_0": glb.accessor(colours.astype(np.float32), VERTICES),
    }
    # With no alphas to pin it, wind would sway all of a flame.
    material = {key: value for key, value in MATERIALS[kind].items() if key != "extras"}
    return {
        "attributes": attributes,
        "indices": glb.accessor(Mesh(faces).triangles().ravel().astype(np.uint16), INDICES),
        "material": glb.add("materials", {"name": kind.value, **material}),
    }


def _scaling(glb: Glb, node: int, keys: Swelling) -> Json:
    times = glb.bounded_accessor((np.array(list(keys), np.float32) - 1) / _FPS)
    scales = glb.accessor(np.array(list(keys.values()), np.float32))
    return {
        "samplers": [{"input": times, "output": scales}],
        "channels": [{"sampler": 0, "target": {"node": node, "path": "scale"}}],
    }
