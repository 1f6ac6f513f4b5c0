"""Bakes a creature's shading, and stains it so that no two faces are quite alike."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from scipy.spatial import KDTree

from ..characters.modelling.bake import Primitive, bake
from ..characters.modelling.paint import Material
from ..characters.modelling.part import Part
from ..characters.space import Array, Triple, smoothstep
from ..places.noise import noise

FIRELIGHT = np.array([0.1, 0.012, 0.001])


def finished(
    part: Part, size: float, stains: Mapping[Material, Triple], blended: bool
) -> list[Primitive]:
    """`size` is how many times a man's it is. A stain is a tint that gathers in patches.

    If `blended`, paints of one material run into each other instead of meeting at a line.
    """
    baked = bake(part.scaled(1 / size), standing=True)
    fires = KDTree(np.concatenate([each.positions for each in baked if each.material.glow]))
    primitives = []
    for each in baked:
        colours = _blend(each) if blended else each.colours
        colours = colours * (1 + 0.2 * noise(each.positions, 0.11))[:, None]
        if stain := stains.get(each.material):
            patch = smoothstep(-0.1, 0.6, noise(each.positions, 0.15, seed=1))
            colours *= 1 + (np.array(stain) - 1) * patch[:, None]
        if not each.material.glow:
            # Glowing faces light nothing, so their light is painted on what lies beside them.
            colours += FIRELIGHT * smoothstep(0.025, 0, fires.query(each.positions)[0])[:, None]
        primitives.append(
            replace(each, positions=each.positions * size, colours=colours.clip(0, 1))
        )
    return primitives


def _blend(primitive: Primitive) -> Array:
    _, point, count = np.unique(
        primitive.positions, axis=0, return_inverse=True, return_counts=True
    )
    totals = np.zeros((len(count), 3))
    np.add.at(totals, point.ravel(), primitive.colours)
    return (totals / count[:, None])[point.ravel()]
