"""Projectiles at their true size. Each points along +Z, with its point at the origin."""

import numpy as np

from art.characters.glb import Glb
from art.effects.facets import Piece, hull, model, normals, ring
from art.places.mesh import Array


def _shaft(radius: float, length: float) -> Array:
    return hull(np.vstack([ring(5, radius, -0.05), ring(5, radius, -length)]))


def _head(width: float, length: float) -> Array:
    shoulders = ring(4, width / 2, -0.7 * length) * (1, 0.55, 1)
    return hull(np.vstack([[[0, 0, 0], [0, 0, -length]], shoulders]))


def _vanes(span: float, front: float, back: float) -> Array:
    """Three feathers, each a thin wedge."""
    vanes = []
    for out in ring(3, span, 0):
        thickness = np.cross(out, (0, 0, 0.06))
        roots = np.array([[0, 0, -front], thickness - (0, 0, back), -thickness - (0, 0, back)])
        tips = out - np.array([[0, 0, (front + back) / 2], [0, 0, back]])
        vanes.append(hull(np.vstack([roots, tips])))
    return np.concatenate(vanes)


def bolt() -> Glb:
    return model(
        "bolt",
        Piece(_head(0.06, 0.1), (0.7, 0.7, 0.75), (0.6, 0.42, 0.18)),
        Piece(_shaft(0.012, 0.45), (0.3, 0.16, 0.06)),
        Piece(_vanes(0.045, 0.31, 0.44), (0.04, 0.14, 0.75), (0.01, 0.04, 0.25)),
    )


def arrow() -> Glb:
    """Its head and feathers glow in the hostile colours, so that it is seen coming."""
    return model(
        "arrow",
        Piece(_head(0.075, 0.14), (0.1, 0.02, 0.1), (0.6, 0.04, 1)),
        Piece(_shaft(0.011, 0.8), (0.06, 0.04, 0.05)),
        Piece(_vanes(0.055, 0.59, 0.79), (0.25, 0.005, 0.015), (0.25, 0, 0.01)),
    )


def shard() -> Glb:
    waist = ring(6, 0.055, -0.27) + np.resize([[0, 0, 0.025], [0, 0, -0.025]], (6, 3))
    faces = hull(np.vstack([[[0, 0, 0], [0, 0, -0.4]], waist]))
    is_bright = np.sin(np.arctan2(*normals(faces).T[:2]) * 3 + 0.5) > 0
    return model(
        "shard",
        Piece(faces[is_bright], (0.6, 0.8, 1), (0.55, 0.85, 1)),
        Piece(faces[~is_bright], (0.1, 0.35, 0.9), (0.04, 0.3, 1)),
    )


MODELS = {make.__name__: make for make in (bolt, arrow, shard)}
