"""Turns a part into triangles with creased normals, and shading baked into vertex colours."""

from collections import defaultdict
from dataclasses import dataclass

import bpy  # noqa: F401  (importing it is what makes mathutils available)
import numpy as np
from mathutils.bvhtree import BVHTree

from ..space import Array, across, smoothstep, unit
from .paint import Material
from .part import Part

OCCLUSION_REACH = 0.22
OCCLUSION_RAYS = 32
UNDERSIDE_SHADE = 0.3
# Crevices go blue instead of grey, like everything else lit by the evening sky.
CREVICE_TINT = np.array([0.16, 0.17, 0.27])
# Darker boots pull the eye up to the head and shoulders.
GROUND_TINT = np.array([0.56, 0.56, 0.64])


@dataclass(frozen=True)
class Primitive:
    material: Material
    positions: Array
    normals: Array
    colours: Array
    weights: Array
    triangles: Array


def bake(part: Part, standing: bool) -> list[Primitive]:
    """One primitive for each material. A `standing` model darkens towards its feet."""
    areas = part.face_normals()
    vertices = _creased_vertices(part, areas)
    openness = _Openness(part, unit(areas))
    primitives = []
    for material in dict.fromkeys(paint.material for paint in part.paints):
        positions: list[Array] = []
        normals, colours, weights = [], [], []
        numbers: dict[tuple[int, int], int] = {}
        for point, faces in vertices:
            paint = part.paints[faces[0]]
            if paint.material != material:
                continue
            numbers |= {(face, point): len(positions) for face in faces}
            # The root of the area lets broad faces outweigh their bevels without going flat.
            sizes = np.linalg.norm(areas[faces], axis=1, keepdims=True)
            normal = unit((unit(areas[faces]) * np.sqrt(sizes)).sum(0))
            light = np.mean([openness.at(point, face) for face in faces])
            colour = paint.linear() * (CREVICE_TINT + (1 - CREVICE_TINT) * light)
            if standing:
                height = smoothstep(0, 1.4, part.points[point, 1])
                shade = GROUND_TINT + (1 - GROUND_TINT) * height
                shade *= 1 - UNDERSIDE_SHADE * (1 - normal[1]) / 2
                # Metal gets the same from the sky and ground that it reflects.
                colour *= shade ** (1 - 0.8 * material.metallic)
            positions.append(part.points[point])
            normals.append(normal)
            colours.append(colour)
            weights.append(part.weights[point])
        triangles = [
            [numbers[index, point] for point in (face[0], face[corner], face[corner + 1])]
            for index, face in enumerate(part.faces)
            if part.paints[index].material == material
            for corner in range(1, len(face) - 1)
        ]
        arrays = (np.array(values) for values in (positions, normals, colours, weights, triangles))
        primitives.append(Primitive(material, *arrays))
    return primitives


def _creased_vertices(part: Part, areas: Array) -> list[tuple[int, list[int]]]:
    """Split each point into groups of faces that share a paint and meet without a crease."""
    normals = unit(areas)
    groups: dict[int, list[list[int]]] = defaultdict(list)
    for index, face in enumerate(part.faces):
        crease_cosine = np.cos(np.radians(part.paints[index].material.crease))
        for point in face:
            for group in groups[point]:
                smooth = (normals[group] @ normals[index]).max() > crease_cosine
                if smooth and part.paints[group[0]] == part.paints[index]:
                    group.append(index)
                    break
            else:
                groups[point].append([index])
    return [(point, group) for point, split in groups.items() for group in split]


class _Openness:
    """How much of the sky a corner of a face can see."""

    def __init__(self, part: Part, normals: Array) -> None:
        self._part = part
        self._normals = normals
        self._tree = BVHTree.FromPolygons(part.points.tolist(), part.faces)
        # A sunflower spiral lifted onto the hemisphere: even, cosine-weighted and repeatable.
        order = np.arange(OCCLUSION_RAYS) + 0.5
        radius, angle = np.sqrt(order / OCCLUSION_RAYS), order * np.pi * (3 - np.sqrt(5))
        self._rays = np.column_stack(
            [radius * np.cos(angle), radius * np.sin(angle), np.sqrt(1 - radius**2)]
        )

    def at(self, point: int, face: int) -> float:
        normal = self._normals[face]
        centre = self._part.points[list(self._part.faces[face])].mean(0)
        # Sampling inside the face stops a corner buried under a plate from blackening all of it.
        origin = (0.7 * self._part.points[point] + 0.3 * centre + normal * 0.003).tolist()
        tangent = across(np.array([0.53, 0.71, 0.46]), normal)
        rays = self._rays @ np.array([tangent, np.cross(normal, tangent), normal])
        hits = (self._tree.ray_cast(origin, ray, OCCLUSION_REACH)[3] for ray in rays.tolist())
        blocked = sum(1 - (hit / OCCLUSION_REACH) ** 2 for hit in hits if hit is not None)
        return 1 - blocked / OCCLUSION_RAYS
