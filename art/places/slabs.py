"""Dressed stones of which one face shows: flagstones and the facing of walls."""

import numpy as np

from art.places.mesh import Array, Mesh, Random, kept_corners, unit
from art.places.shapes import EDGE_WEAR

_JOINT_SHADE = 0.55


def rectangle(left: float, bottom: float, right: float, top: float) -> Array:
    return np.array([(left, bottom), (right, bottom), (right, top), (left, top)])


def area(outline: Array) -> float:
    if len(outline) < 3:
        return 0.0
    following = np.roll(outline, -1, axis=0)
    return float(outline[:, 0] @ following[:, 1] - outline[:, 1] @ following[:, 0]) / 2


def clipped(outline: Array, normal: Array, offset: float) -> Array:
    """The part of a 2D outline where `point @ normal >= offset`."""
    points = np.array(list(kept_corners(outline, outline @ normal - offset))).reshape(-1, 2)
    # Very short edges would turn inside out when bevelled.
    return points[np.linalg.norm(points - np.roll(points, 1, axis=0), axis=1) > 0.06]


def within(outline: Array, bounds: Array) -> Array:
    """The part of an outline that is inside convex `bounds`."""
    inward = unit(np.roll(bounds, -1, axis=0) - bounds)[:, ::-1] * (-1, 1) * np.sign(area(bounds))
    for corner, normal in zip(bounds, inward, strict=True):
        if (outline @ normal < corner @ normal - 1e-6).any():
            outline = clipped(outline, normal, float(corner @ normal))
    return outline


def inset(outline: Array, distance: float | Array) -> Array:
    along = unit(np.roll(outline, -1, axis=0) - outline)
    inward = along[:, ::-1] * (-1, 1)
    previous = np.roll(inward, 1, axis=0)
    mitre = np.maximum(1 + (inward * previous).sum(axis=1, keepdims=True), 0.25)
    return outline + (inward + previous) / mitre * distance


def slab(
    rng: Random,
    outline: Array,
    colour: Array,
    rise: float,
    bevel: float,
    chips: float = 0.15,
    tilt: float = 0.012,
) -> Mesh:
    """Raises an anticlockwise XY outline toward +Z. `chips` is the share of broken corners."""
    count = len(outline)
    top = inset(outline, bevel * rng.uniform(0.7, 1.35, (count, 1)))
    centre = top.mean(axis=0)
    slope = rng.uniform(-tilt, tilt, 2)
    corners = []
    for i, point in enumerate(top):
        edges = np.array([top[i - 1], top[(i + 1) % count]]) - point
        lengths = np.linalg.norm(edges, axis=1, keepdims=True)
        is_sharp = np.prod(unit(edges), axis=0).sum() > -0.6
        cut = point[None]
        if is_sharp and rng.random() < chips:
            cut = point + unit(edges) * np.minimum(rng.uniform(0.04, 0.19, (2, 1)), lengths * 0.3)
        corners.append(np.column_stack([cut, rise + (cut - centre) @ slope]))

    mesh = Mesh()
    face = np.concatenate(corners)
    fade = 1 + (face[:, :2] - centre) @ rng.uniform(-0.16, 0.16, (2, 1))
    mesh.face(face, colour * fade)
    foot = np.column_stack([outline, np.zeros(count)])
    joint, edge = colour * _JOINT_SHADE, colour * EDGE_WEAR
    for i, corner in enumerate(corners):
        mesh.face([foot[i - 1], foot[i], corner[0], corners[i - 1][-1]], [joint, joint, edge, edge])
        if len(corner) == 2:
            mesh.face([foot[i], corner[1], corner[0]], [joint * 0.6, colour, colour])
    return mesh


def divisions(rng: Random, start: float, end: float, size: float) -> Array:
    """Uneven cuts about `size` apart, both ends included."""
    widths = rng.uniform(0.65, 1.35, max(1, round((end - start) / size)))
    return start + (end - start) * np.concatenate([[0], np.cumsum(widths)]) / widths.sum()
