"""Bakes damp, moss and ambient occlusion into vertex colours."""

import importlib

import numpy as np

from art.places import palette
from art.places.mesh import Array, Material, Mesh, mix, unit
from art.places.noise import noise

_RAYS = 20
_REACH = 2.6
_SHADOW_TINT = np.array([0.24, 0.26, 0.31])


def weather(mesh: Mesh) -> None:
    flat_normals = [face.normal() for face in mesh.faces]
    sizes = [len(face.points) for face in mesh.faces]
    points = np.concatenate([face.points for face in mesh.faces])
    colours = np.concatenate([face.colours for face in mesh.faces])
    normals = np.repeat(flat_normals, sizes, axis=0)
    centres = np.repeat([face.points.mean(axis=0) for face in mesh.faces], sizes, axis=0)
    is_stone = np.repeat([face.material is Material.STONE for face in mesh.faces], sizes)
    is_flat = np.repeat([face.normals is None for face in mesh.faces], sizes)

    # Corners are often buried in a neighbour, so look from a little way inside the face.
    eyes = points + (centres - points) * 0.15 + normals * 0.025
    shelter = np.zeros((len(points), 1))
    shelter[is_flat, 0] = _occlusion(mesh, sizes, eyes[is_flat], normals[is_flat])

    stained = colours * (1 + 0.2 * noise(points * (1, 0.35, 1), 2.4))[:, None]
    stained *= mix((0.93, 1, 1.08), (1.08, 1, 0.9), 0.5 + noise(points, 5, seed=1)[:, None])
    damp = np.exp(-np.maximum(points[:, 1:2], 0) / 2.2) + np.maximum(normals[:, 1:2], 0) * 0.3
    untrodden = np.clip((np.linalg.norm(points[:, ::2], axis=1, keepdims=True) - 5) / 7, 0.1, 1)
    moss = (noise(points, 2.1, seed=2)[:, None] + shelter * 0.8) * damp * untrodden
    colours[is_stone] = mix(stained, palette.MOSS, np.minimum(moss, 0.7))[is_stone]
    colours *= mix(1, _SHADOW_TINT, shelter * 1.25)
    for face, baked in zip(mesh.faces, np.split(colours, np.cumsum(sizes)[:-1]), strict=True):
        face.colours = baked


def _occlusion(mesh: Mesh, sizes: list[int], eyes: Array, normals: Array) -> list[float]:
    """The share of each eye's sky that nearby geometry hides."""
    importlib.import_module("bpy")  # Puts mathutils on the path.
    from mathutils.bvhtree import BVHTree

    corners = np.concatenate([face.points for face in mesh.faces]).tolist()
    polygons = [
        list(range(end - size, end)) for size, end in zip(sizes, np.cumsum(sizes), strict=True)
    ]
    tree = BVHTree.FromPolygons(corners, polygons)

    # One cosine-weighted spiral for every eye: neighbours then agree, and no grain shows.
    steps = np.arange(_RAYS)
    spread, turn = np.sqrt((steps + 0.5) / _RAYS), steps * np.pi * (3 - 5**0.5)
    spiral = np.column_stack([spread * np.cos(turn), spread * np.sin(turn), np.sqrt(1 - spread**2)])
    tangents = unit(np.cross(normals, (0.31, 0.57, 0.76)))
    frames = np.stack([tangents, np.cross(normals, tangents), normals], axis=1)
    shares = []
    for eye, frame in zip(eyes.tolist(), frames, strict=True):
        hits = (tree.ray_cast(eye, ray, _REACH)[3] for ray in (spiral @ frame).tolist())
        shares.append(sum(1 - (hit / _REACH) ** 2 for hit in hits if hit is not None) / _RAYS)
    return shares
