"""A kit for a snowbound ruin, on a grid of 4 m. A wall runs along X, with its middle on the origin.

The pieces store no normals and share their corners, which keeps the whole kit under 40 KB.
"""

import itertools
from pathlib import Path
from typing import NamedTuple

import numpy as np

from art.characters.glb import INDICES, VERTICES, Glb
from art.places.kit.masonry import Arch
from art.places.materials import MATERIALS, Json
from art.places.mesh import Array, Material, Mesh, Random, mix, unit
from art.places.palette import WAX, linear, varied
from art.places.shapes import Box, box, lathe, prism, solids, tube
from art.places.slabs import divisions, inset, rectangle

_STONE, _DRESSED, _MORTAR = linear(0x6C727C), linear(0x858A92), linear(0x2A2E36)
_SNOW, _BARK = linear(0xC4CEDC), linear(0x2C2A2C)
_HALF, _THICK = 2.0, 0.4
_DOOR = Arch(0, 1.25, 2.0)


class Piece(NamedTuple):
    mesh: Mesh
    solid: Mesh | None = None
    is_doubled: bool = False
    """The mesh is the half towards +Z, and is shown again turned about."""


def _stone(rng: Random, outline: Array, base: float, joint: Array, colour: Array) -> Mesh:
    """A bevelled face that stands out from z = `base`."""
    top = inset(outline, rng.uniform(0.04, 0.075, (len(outline), 1)))
    face = np.insert(top, 2, base + rng.uniform(0.045, 0.075, len(top)), axis=1)
    foot = np.insert(outline, 2, base, axis=1)
    shades = varied(rng, colour, 0.2) * rng.uniform(0.82, 1.18, (len(top), 1))
    mesh = Mesh()
    mesh.face(face, shades)
    for i in range(len(top)):
        mesh.face(
            [foot[i - 1], foot[i], face[i], face[i - 1]], [joint, joint, shades[i], shades[i - 1]]
        )
    return mesh


def _courses(rng: Random, rows: list[tuple[float, float]], height: float) -> Mesh:
    """One face of a wall. Each row is the span of a course, from the ground up."""
    mesh = Mesh()
    for row, span in enumerate(rows):
        for left, right in itertools.pairwise(divisions(rng, *span, 1.0 + 0.35 * (row % 2))):
            outline = rectangle(left, row * height, right, (row + 1) * height)
            mesh.add(_stone(rng, outline, _THICK - 0.06, _MORTAR, _STONE))
    return mesh


def _snowed(mesh: Mesh) -> Mesh:
    for face in mesh.faces:
        if face.normal()[1] > 0.6:
            face.colours[:] = _SNOW
    return mesh


def _core(x: tuple[float, float], y: tuple[float, float]) -> Mesh:
    """What shows at the ends and the top of a wall. It ends just under a floor that it carries."""
    return _snowed(box((x[0], y[0], 0), (x[1], y[1] - 0.02, _THICK - 0.07), _STONE * 0.6))


def _slab(height: float) -> Mesh:
    return solids(Box((-_HALF, _HALF), (0, height), (-_THICK, _THICK)))


def floor(rng: Random) -> Piece:
    """Flagstones with snow in their joints. Their tops are at the origin's height."""
    mesh = Mesh()
    for near, far in itertools.pairwise(divisions(rng, -_HALF, _HALF, 0.8)):
        for left, right in itertools.pairwise(divisions(rng, -_HALF, _HALF, 1.1)):
            mesh.add(
                _stone(rng, rectangle(left, near, right, far), -0.06, _SNOW * 0.6, _STONE * 0.7)
            )
    span = (-_HALF, _HALF)
    return Piece(mesh.placed(pitch=-90), solids(Box(span, (-0.4, 0), span)))


def snow(rng: Random) -> Piece:
    """Level ground, 16 m square. Its drifts show through a floor that is laid on it."""
    count = 12
    cells = np.column_stack([rng.uniform(-0.4, 0.4, (count**2, 2)), rng.random(count**2)])
    # The last row and column repeat the first, so that copies meet.
    cells = np.pad(cells.reshape(count, count, 3), ((0, 1), (0, 1), (0, 0)), mode="wrap")
    cells[[0, -1], :, 0] = cells[:, [0, -1], 1] = 0
    x, z = np.meshgrid(*[np.linspace(-8, 8, count + 1)] * 2, indexing="ij")
    depth = cells[..., 2]
    points = np.stack([x + cells[..., 0], 0.2 * depth**2 - 0.12, z + cells[..., 1]], axis=-1)
    colours = mix(_SNOW * 0.62, _SNOW * 0.8, depth[..., None])
    mesh = Mesh()
    for i, j in itertools.product(range(count), repeat=2):
        corners = ([i, i, i + 1, i + 1], [j, j + 1, j + 1, j])
        mesh.face(points[corners], colours[corners])
    return Piece(mesh, solids(Box((-8, 8), (-0.4, 0), (-8, 8))))


def wall(rng: Random) -> Piece:
    mesh = _courses(rng, [(-_HALF, _HALF)] * 7, 4 / 7).add(_core((-_HALF, _HALF), (0, 4)))
    return Piece(mesh, _slab(4), True)


def parapet(rng: Random) -> Piece:
    """A wall 1.2 m high."""
    coping = np.array([(0.9, 0), (0.9, 0.48), (1.08, 0.48), (1.2, 0.2), (1.2, 0)])
    mesh = _courses(rng, [(-_HALF, _HALF)] * 2, 0.45).add(_core((-_HALF, _HALF), (0, 0.9)))
    return Piece(mesh.add(_snowed(prism(coping, 0, (-_HALF, _HALF), _DRESSED))), _slab(1.2), True)


def arch(rng: Random) -> Piece:
    """A wall with a pointed doorway, 2.5 m wide and 3.6 m high."""
    radius = _DOOR.half_width + _DOOR.point
    angles = np.linspace(0, np.arccos(_DOOR.point / radius), 5)

    def edge(margin: float) -> Array:
        jamb = [(_DOOR.half_width + margin, y) for y in (0, 0.7, 1.35)]
        curve = np.column_stack([np.cos(angles), np.sin(angles)]) * (radius + margin)
        points = np.vstack([jamb, np.add(curve, (-_DOOR.point, _DOOR.spring))])
        points[-1, 0] = 0
        return points

    inner, outer = edge(0), edge(0.36)
    side = Mesh()
    for i in range(len(inner) - 1):
        outline = np.array([inner[i], outer[i], outer[i + 1], inner[i + 1]])
        side.add(_stone(rng, outline, _THICK, _MORTAR, _DRESSED))
        low, high = inner[i : i + 2]
        side.face([(*low, 0), (*low, _THICK), (*high, _THICK), (*high, 0)], _STONE * 0.8)
        top = 4.0 if i == len(inner) - 2 else outer[i + 1, 1]
        beside = [outer[i], (_HALF, outer[i, 1]), (_HALF, top), (outer[i + 1, 0], top)]
        side.face(np.insert(np.array(beside), 2, _THICK, axis=1), varied(rng, _STONE * 0.85, 0.2))
    side.face([(_HALF, 0, 0), (_HALF, 4, 0), (_HALF, 4, _THICK), (_HALF, 0, _THICK)], _STONE * 0.6)
    side.face([(0, 4, 0), (0, 4, _THICK), (_HALF, 4, _THICK), (_HALF, 4, 0)], _SNOW)
    mirrored = Mesh()
    for face in side.faces:
        mirrored.face(face.points[::-1] * (-1, 1, 1), face.colours[::-1])
    depth = (-_THICK, _THICK)
    jambs = [Box(x, (0, 4), depth) for x in ((-_HALF, -1.25), (1.25, _HALF))]
    return Piece(side.add(mirrored), solids(*jambs, Box((-1.25, 1.25), (3.2, 4), depth)), True)


def pillar(_: Random) -> Piece:
    """4 m high, and wide enough to cover the corner of two walls."""
    profile = [(0.85, 0), (0.85, 0.4), (0.62, 0.6), (0.6, 3.4), (0.85, 3.75), (0.85, 4)]
    mesh = lathe(profile, 8, _DRESSED * 0.8)
    for face in mesh.faces:
        face.colours *= mix(0.55, 1, face.points[:, 1:2] / 3.4)
    return Piece(_snowed(mesh), lathe([(0.7, 0), (0.7, 4)], 8, _STONE))


def spire(_: Random) -> Piece:
    """A pinnacle for the top of a pillar."""
    return Piece(lathe([(0.6, 0), (0.6, 0.7), (0.75, 0.8), (0.42, 1.1), (0, 4)], 8, _STONE * 0.7))


def stairs(rng: Random) -> Piece:
    """They rise 2 m towards +Z."""
    mesh = Mesh()
    for step in range(10):
        near, y = step * 0.4 - _HALF, (step + 1) * 0.2
        stone = varied(rng, _STONE * 0.8)
        edges = [(y - 0.2, near, stone * 0.4), (y, near, stone), (y, near + 0.4, _SNOW * 0.7)]
        for (y0, z0, low), (y1, z1, high) in itertools.pairwise(edges):
            corners = [(_HALF, y0, z0), (-_HALF, y0, z0), (-_HALF, y1, z1), (_HALF, y1, z1)]
            mesh.face(corners, [low, low, high, high])
    steps = [Box((-_HALF, _HALF), (0, (i + 1) * 0.2), (i * 0.4 - _HALF, _HALF)) for i in range(10)]
    return Piece(mesh, solids(*steps))


def graves(rng: Random) -> Piece:
    """Three leaning headstones in a row."""
    outline = np.array([(-0.36, -0.2), (0.36, -0.2), (0.36, 0.9), (0.2, 1.15), (0, 1.22)])
    outline = np.vstack([outline, outline[3:1:-1] * (-1, 1)])
    slab = prism(outline, 2, (-0.09, 0.09), _STONE * 0.8)
    cross = box((-0.1, -0.2, -0.09), (0.1, 1.7, 0.09), _DRESSED * 0.7)
    cross.add(box((-0.45, 1.08, -0.08), (0.45, 1.3, 0.08), _DRESSED * 0.7))
    mesh = Mesh()
    for x, stone in ((-1.3, slab), (0, cross), (1.3, slab)):
        mesh.add(_snowed(stone).placed((x, 0, rng.uniform(-0.2, 0.2)), *rng.uniform(-11, 11, 3)))
    return Piece(mesh, solids(Box((-1.7, 1.7), (0, 1), (-0.25, 0.25))))


def tree(rng: Random) -> Piece:
    """It is dead, and about 7 m high."""
    mesh = Mesh()

    def grow(start: Array, heading: Array, length: float, radius: float, forks: int) -> None:
        middle = start + heading * length / 2 + rng.normal(0, length * 0.08, 3)
        end = start + heading * length
        radii = (radius, radius * 0.72, radius * 0.55 if forks else 0)
        mesh.add(tube([start, middle, end], radii, 5 if forks > 2 else 3, _BARK, Material.MATTE))
        branches = (0, 2, 2, 3)[forks]
        for angle in rng.uniform(0, 6.3) + np.arange(branches) * 6.3 / max(branches, 1):
            spread = np.array([np.sin(angle), 0.15, np.cos(angle)]) * 0.85
            grow(
                end,
                unit(heading + spread),
                length * rng.uniform(0.6, 0.8),
                radius * 0.55,
                forks - 1,
            )

    grow(np.array([0, -0.2, 0]), unit((0.1, 1, 0)), 3, 0.42, 3)
    return Piece(mesh, lathe([(0.4, 0), (0.4, 2.6)], 5, _BARK))


def window(rng: Random) -> Piece:
    """Pale glass that fills an `arch`, and glows. A few panes are lost."""
    mesh = Mesh()
    for x, y in itertools.product(np.arange(-1.25, 1.25, 0.5), np.arange(0, 3.6, 0.45)):
        pane = np.insert(rectangle(x + 0.04, y + 0.02, x + 0.46, y + 0.43), 2, 0, axis=1)
        colour = mix(linear(0x2F5C8C), linear(0xB4E0F0), rng.random() * (0.3 + y / 4))
        if rng.random() < 0.88:
            mesh.face(pane, colour, Material.GLASS)
    return Piece(mesh)


def candles(rng: Random) -> Piece:
    mesh = Mesh()
    for x, z, height in rng.uniform((-0.4, -0.25, 0.12), (0.4, 0.25, 0.5), (6, 3)):
        flame = [(0, height), (0.028, height + 0.04), (0, height + 0.13)]
        candle = lathe([(0.055, 0), (0.045, height)], 5, WAX)
        mesh.add(candle.add(lathe(flame, 3, WAX, Material.FLAME)).placed((x, 0, z)))
    return Piece(mesh)


def _shape(glb: Glb, mesh: Mesh) -> Json:
    points = np.concatenate([face.points for face in mesh.faces]).round(3) + 0.0
    return {
        "attributes": {"POSITION": glb.bounded_accessor(points.astype(np.float32), VERTICES)},
        "indices": glb.accessor(mesh.triangles().ravel().astype(np.uint16), INDICES),
    }


def _drawn(glb: Glb, mesh: Mesh) -> Json:
    primitives = []
    for kind in dict.fromkeys(face.material for face in mesh.faces):
        part = Mesh([face for face in mesh.faces if face.material is kind])
        colours = np.concatenate([face.colours for face in part.faces]).clip(0, 1)
        # The kit has no textures, and no alphas to pin a flame against the wind.
        material = dict(MATERIALS[Material.MATTE if kind is Material.STONE else kind])
        material.pop("extras", None)
        if extensions := material.get("extensions"):
            glb.document["extensionsUsed"] = list(extensions)
        primitive = _shape(glb, part)
        primitive["material"] = glb.add("materials", material)
        primitive["attributes"]["COLOR_0"] = glb.accessor(colours.astype(np.float32), VERTICES)
        primitives.append(primitive)
    return {"primitives": primitives}


def build(folder: Path) -> None:
    masonry = (floor, wall, parapet, arch, window, pillar, spire, stairs)
    for make in (*masonry, snow, graves, tree, candles):
        piece, glb = make(np.random.default_rng(3)), Glb()
        mesh = glb.add("meshes", _drawn(glb, piece.mesh))
        nodes: list[Json] = [{"mesh": mesh}]
        if piece.is_doubled:
            nodes.append({"mesh": mesh, "rotation": [0, 1, 0, 0]})
        if piece.solid:
            solid = glb.add("meshes", {"primitives": [_shape(glb, piece.solid)]})
            nodes.append({"name": "collision", "mesh": solid})
        glb.add("scenes", {"nodes": [glb.add("nodes", node) for node in nodes]})
        glb.write(folder / f"{make.__name__}.glb")
