"""Small faceted models, each about a metre long, which scripts scale."""

from typing import Any

import numpy as np
from scipy.spatial import ConvexHull

from art.characters.glb import VERTICES, Glb
from art.places.mesh import Array, Point


def _hull(name: str, points: Array, colour: Point, glow: Point = (0, 0, 0)) -> Glb:
    hull = ConvexHull(points)
    corners, normals = points[hull.simplices], hull.equations[:, :3]
    winding = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    is_inside_out = (winding * normals).sum(axis=1) < 0
    corners[is_inside_out] = corners[is_inside_out, ::-1]

    glb = Glb()
    glb.document["asset"]["generator"] = "Quillon art.effects"
    attributes = {
        "POSITION": glb.bounded_accessor(corners.reshape(-1, 3).astype(np.float32), VERTICES),
        "NORMAL": glb.accessor(normals.repeat(3, axis=0).astype(np.float32), VERTICES),
    }
    surface = {"baseColorFactor": [*colour, 1], "metallicFactor": 0, "roughnessFactor": 0.8}
    material = glb.add("materials", {"pbrMetallicRoughness": surface, "emissiveFactor": glow})
    mesh = glb.add("meshes", {"primitives": [{"attributes": attributes, "material": material}]})
    glb.add("scenes", {"nodes": [glb.add("nodes", {"name": name, "mesh": mesh})]})
    return glb


def _lump(seed: int, count: int, size: Point) -> Array:
    points = np.random.default_rng(seed).normal(size=(count, 3))
    return points / np.linalg.norm(points, axis=1, keepdims=True) * size


def rock() -> Glb:
    return _hull("rock", _lump(3, 15, (0.58, 0.42, 0.5)), (0.24, 0.23, 0.23))


def splinter() -> Glb:
    ends = np.array([[0.02, 0, 0.5], [0, 0.03, -0.5]])
    return _hull("splinter", np.vstack([_lump(5, 6, (0.13, 0.06, 0.3)), ends]), (0.5, 0.3, 0.13))


def crystal() -> Glb:
    """Its pivots are its top and its bottom."""
    turns = np.arange(6) * np.pi / 3
    waist = np.stack([np.cos(turns) * 0.2, np.resize([0.14, 0.06], 6), np.sin(turns) * 0.2], axis=1)
    ends = np.array([[0, 0.5, 0], [0, -0.5, 0]])
    glb = _hull("crystal", np.vstack([waist, ends]), (0.25, 0.55, 0.9), (0.05, 0.3, 0.7))
    roots: list[Any] = glb.document["scenes"][0]["nodes"]
    for number, end in enumerate(ends.tolist(), start=1):
        roots.append(glb.add("nodes", {"name": f"altpivot_{number:02}", "translation": end}))
    return glb
