"""The ground and the targets of the levels that measure speed."""

import numpy as np

from art.characters.glb import Glb
from art.effects.facets import Piece, hull, model, ring
from art.effects.strider import strider


def plain() -> Glb:
    """A slab whose top is 420 m square, at height 0."""
    corners = np.array([[x, y, z] for x in (-210, 210) for y in (-1, 0) for z in (-210, 210)])
    return model("plain", Piece(hull(corners.astype(float)), (0.075, 0.08, 0.07)))


def post() -> Glb:
    """A standing stone that fills a capsule 0.8 m wide and 1.8 m tall."""
    rings = [ring(7, radius, height) for radius, height in ((0.36, 0), (0.4, 1.3), (0.2, 1.8))]
    return model("post", Piece(hull(np.vstack(rings)[:, [0, 2, 1]]), (0.3, 0.29, 0.28)))


MODELS = {make.__name__: make for make in (plain, post, strider)}
