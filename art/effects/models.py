"""Small faceted models, each about a metre long, which scripts scale."""

from itertools import pairwise
from typing import Any

import numpy as np
from scipy.spatial.transform import Rotation

from art.characters.glb import Glb
from art.effects.facets import Piece, hull, model, normals, ring
from art.places.mesh import Array, Point


def _hull(name: str, points: Array, colour: Point, glow: Point = (0, 0, 0)) -> Glb:
    return model(name, Piece(hull(points), colour, glow))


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


def meteor() -> Glb:
    """Slabs of black crust, with fire between them."""
    size = (0.5, 0.44, 0.54)
    surface, seeds = _lump(2, 90, size), _lump(11, 7, size)
    nearest = np.linalg.norm(surface[:, np.newaxis] - seeds, axis=2).argmin(axis=1)
    slabs = [hull(np.vstack([surface[nearest == n], seed * 0.2])) for n, seed in enumerate(seeds)]
    core = Piece(hull(_lump(4, 16, size) * 0.86), (0, 0, 0), (1, 0.13, 0.008))
    return model("meteor", core, Piece(np.concatenate(slabs), (0.012, 0.009, 0.01)))


def spikes() -> Glb:
    """A pale cluster of crystals that stands on its origin and leans towards +Z."""
    crystals = []
    for turn, lean, height in (
        (0, 20, 1),
        (75, 42, 0.62),
        (-65, 45, 0.7),
        (170, 28, 0.5),
        (10, 62, 0.48),
    ):
        upright = np.vstack([ring(4, 0.07, -0.1), ring(4, 0.14, 0.55), [[0, 0, 1]]]) * height
        place = Rotation.from_euler("zxy", (turn, lean - 90, turn), degrees=True)
        crystals.append(hull(place.apply(upright)))
    faces = np.concatenate(crystals)
    # Faces glow by turns, so that the facets show in any light.
    is_lit = normals(faces) @ (0.7, 0.6, 0.3) > 0.25
    return model(
        "spikes",
        Piece(faces[is_lit], (0.8, 0.8, 0.8), (0.55, 0.55, 0.55)),
        Piece(faces[~is_lit], (0.35, 0.4, 0.6), (0.05, 0.09, 0.2)),
    )


def rod() -> Glb:
    """A bar of light along +Z, a tenth as wide as it is long."""
    return model(
        "rod", Piece(hull(np.vstack([ring(8, 0.05, 0), ring(8, 0.05, 1)])), (0, 0, 0), (1, 1, 1))
    )


def lightning() -> Glb:
    """A jagged thread from the origin to (0, 0, 1)."""
    rng = np.random.default_rng(6)
    reach = np.linspace(0, 1, 13)
    swerve = (
        rng.uniform(-0.2, 0.2, (13, 3)) * (1, 1, 0.1) * np.sin(reach * np.pi)[:, np.newaxis] ** 0.5
    )
    joints = [ring(3, 0.014, z) + offset for z, offset in zip(reach, swerve, strict=True)]
    faces = np.concatenate([hull(np.vstack(pair)) for pair in pairwise(joints)])
    return model("lightning", Piece(faces, (0, 0, 0), (1, 1, 1)))


MODELS = {make.__name__: make for make in (rock, splinter, crystal, meteor, spikes, rod, lightning)}
