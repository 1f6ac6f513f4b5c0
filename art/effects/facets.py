"""Flat-shaded models, as arrays of triangles' corners."""

from typing import NamedTuple

import numpy as np
from scipy.spatial import ConvexHull

from art.characters.glb import VERTICES, Glb
from art.places.mesh import Array, Point


class Piece(NamedTuple):
    faces: Array
    colour: Point
    glow: Point = (0, 0, 0)


def normals(faces: Array) -> Array:
    across = np.cross(faces[:, 1] - faces[:, 0], faces[:, 2] - faces[:, 0])
    return across / np.linalg.norm(across, axis=1, keepdims=True)


def hull(points: Array) -> Array:
    shell = ConvexHull(points)
    faces = points[shell.simplices]
    is_inside_out = (normals(faces) * shell.equations[:, :3]).sum(axis=1) < 0
    faces[is_inside_out] = faces[is_inside_out, ::-1]
    return faces


def ring(sides: int, radius: float, z: float) -> Array:
    """Points round the Z axis."""
    turns = np.arange(sides) * 2 * np.pi / sides
    return np.stack([np.cos(turns) * radius, np.sin(turns) * radius, np.full(sides, z)], axis=1)


def model(name: str, *pieces: Piece) -> Glb:
    glb = Glb()
    glb.document["asset"]["generator"] = "Quillon art.effects"
    primitives = []
    for faces, colour, glow in pieces:
        attributes = {
            "POSITION": glb.bounded_accessor(faces.reshape(-1, 3).astype(np.float32), VERTICES),
            "NORMAL": glb.accessor(normals(faces).repeat(3, axis=0).astype(np.float32), VERTICES),
        }
        surface = {"baseColorFactor": [*colour, 1], "metallicFactor": 0, "roughnessFactor": 0.8}
        material = glb.add("materials", {"pbrMetallicRoughness": surface, "emissiveFactor": glow})
        primitives.append({"attributes": attributes, "material": material})
    mesh = glb.add("meshes", {"primitives": primitives})
    glb.add("scenes", {"nodes": [glb.add("nodes", {"name": name, "mesh": mesh})]})
    return glb
