"""Bakes damp, moss and ambient occlusion into vertex colours."""

import importlib
from collections.abc import Sequence

import numpy as np

from art.places import palette
from art.places.mesh import Array, Material, Mesh, mix, unit
from art.places.noise import noise

_RAYS = 16
_REACH = 2.6
_SHADOW_TINT = np.array([0.3, 0.32, 0.38])
_STAINED = (Material.STONE, Material.ASHLAR)
_SHADED = (*_STAINED, Material.MATTE, Material.METAL, Material.LEAF)


def weather(
    mesh: Mesh, neighbours: Sequence[tuple[Mesh, Array]], moss: float, is_standing: bool
) -> None:
    """`neighbours` are the other meshes that shade it, each with its frame."""
    sizes = [len(face.points) for face in mesh.faces]
    points = np.concatenate([face.points for face in mesh.faces])
    colours = np.concatenate([face.colours for face in mesh.faces])
    normals = np.repeat([face.normal() for face in mesh.faces], sizes, axis=0)
    centres = np.repeat([face.points.mean(axis=0) for face in mesh.faces], sizes, axis=0)
    is_stone = np.repeat([face.material in _STAINED for face in mesh.faces], sizes)
    is_shaded = np.repeat([f.normals is None and f.material in _SHADED for f in mesh.faces], sizes)

    blockers = [(mesh, np.eye(4)), *neighbours]
    if is_standing:
        ground = Mesh()
        ground.face([(-99, -0.02, -99), (0, -0.02, 99), (99, -0.02, -99)], palette.EARTH)
        blockers.append((ground, np.eye(4)))
    # Corners are often buried in a neighbour, so look from a little way inside the face.
    eyes = points + (centres - points) * 0.15 + normals * 0.025
    shelter = np.zeros((len(points), 1))
    shelter[is_shaded, 0] = _occlusion(blockers, eyes[is_shaded], normals[is_shaded])

    stained = colours * (1 + 0.2 * noise(points * (1, 0.35, 1), 2.4))[:, None]
    stained *= mix((0.93, 1, 1.08), (1.08, 1, 0.9), 0.5 + noise(points, 5, seed=1)[:, None])
    damp = 0.2 + 0.35 * np.exp(-np.abs(points[:, 1:2]) / 2.2) + shelter
    growth = (noise(points, 2.1, seed=2)[:, None] + shelter * 0.7 - 0.1) * damp * moss
    colours[is_stone] = mix(stained, palette.MOSS, np.minimum(growth, 0.7))[is_stone]
    colours *= mix(1, _SHADOW_TINT, shelter * 1.2)
    for face, baked in zip(mesh.faces, np.split(colours, np.cumsum(sizes)[:-1]), strict=True):
        face.colours = baked


def _occlusion(blockers: Sequence[tuple[Mesh, Array]], eyes: Array, normals: Array) -> list[float]:
    """The share of each eye's sky that nearby geometry hides."""
    importlib.import_module("bpy")  # Puts mathutils on the path.
    from mathutils.bvhtree import BVHTree

    soups = {id(mesh): mesh for mesh, _ in blockers}
    corners = {
        key: np.concatenate([face.points for face in mesh.faces])[mesh.triangles().ravel()]
        for key, mesh in soups.items()
    }
    placed = np.concatenate([corners[id(mesh)] @ at[:3, :3].T + at[:3, 3] for mesh, at in blockers])
    tree = BVHTree.FromPolygons(placed.tolist(), np.arange(len(placed)).reshape(-1, 3).tolist())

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
