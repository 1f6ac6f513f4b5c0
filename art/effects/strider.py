"""A five-legged walker of 41 joints, every one of which turns and slides in both of its clips."""

import numpy as np

from art.characters.glb import VERTICES, Glb
from art.characters.space import Array
from art.effects.facets import hull, normals, ring

LEGS = 5
LINKS = 8
LINK_LENGTH = 0.17
HIP_HEIGHT = 1.05
KEYS = 31
# Radians from hanging straight down at the hip, and back towards it at each later joint.
SPLAY = 1.25
CURL = -0.19


def _turn(yaw: float, pitch: Array) -> Array:
    """Quaternions that pitch about X, and then yaw about Y."""
    (sy, cy), (sp, cp) = ((np.sin(angle / 2), np.cos(angle / 2)) for angle in (yaw, pitch))
    return np.stack([cy * sp, sy * cp, -sy * sp, cy * cp], axis=-1)


def _limb(leg: int, link: int, sway: Array) -> tuple[Array, Array]:
    """A joint's translations and rotations."""
    yaw, pitch = (2 * np.pi * leg / LEGS, SPLAY) if link == 0 else (0.0, CURL)
    drop = (LINK_LENGTH if link else 0.05) + 0.01 * sway
    return np.outer(drop, [0, -1, 0]), _turn(yaw, pitch + 0.12 * sway)


def _clip(glb: Glb, name: str, stride: float) -> None:
    times = np.linspace(0, 1, KEYS)
    keys = glb.bounded_accessor(times.astype(np.float32))
    bob = np.sin(2 * np.pi * times)
    joints = [(np.outer(HIP_HEIGHT + 0.03 * bob, [0, 1, 0]), _turn(0, 0.05 * bob))]
    for leg, link in np.ndindex(LEGS, LINKS):
        phase = 2 * np.pi * (times + 2 * leg / LEGS) - 0.4 * link
        joints.append(_limb(leg, link, stride * np.sin(phase)))
    samplers: list[dict[str, int]] = []
    channels = []
    for node, tracks in enumerate(joints):
        for path, values in zip(("translation", "rotation"), tracks, strict=True):
            channels.append({"sampler": len(samplers), "target": {"node": node, "path": path}})
            samplers.append({"input": keys, "output": glb.accessor(values.astype(np.float32))})
    glb.add("animations", {"name": name, "samplers": samplers, "channels": channels})


def _tube(radii: tuple[float, float], top: float, bottom: float) -> Array:
    rings = [ring(5, radius, height) for radius, height in zip(radii, (top, bottom), strict=True)]
    return hull(np.vstack(rings)[:, [0, 2, 1]])


def _skin(glb: Glb) -> None:
    """Each piece is made in its own joint's space, so the skin needs no bind matrices."""
    taper = [(0.06 - 0.006 * link, 0.054 - 0.006 * link) for link in range(LINKS)]
    pieces = [_tube((0.1, 0.24), 0.4, -0.1)] + [_tube(own, 0, -LINK_LENGTH) for own in taper] * LEGS
    faces = np.vstack(pieces)
    owners = np.repeat(np.arange(len(pieces)), [3 * len(piece) for piece in pieces])
    first = np.array([1, 0, 0, 0])
    attributes = {
        "POSITION": glb.bounded_accessor(faces.reshape(-1, 3).astype(np.float32), VERTICES),
        "NORMAL": glb.accessor(normals(faces).repeat(3, axis=0).astype(np.float32), VERTICES),
        "JOINTS_0": glb.accessor(np.outer(owners, first).astype(np.uint8), VERTICES),
        "WEIGHTS_0": glb.accessor(np.tile(first, (len(owners), 1)).astype(np.float32), VERTICES),
    }
    surface = {"baseColorFactor": [0.5, 0.3, 0.12, 1], "metallicFactor": 0, "roughnessFactor": 0.6}
    material = glb.add("materials", {"pbrMetallicRoughness": surface})
    mesh = glb.add("meshes", {"primitives": [{"attributes": attributes, "material": material}]})
    skin = glb.add("skins", {"joints": list(range(len(pieces)))})
    node = glb.add("nodes", {"name": "strider", "mesh": mesh, "skin": skin})
    glb.add("scenes", {"nodes": [0, node]})


def strider() -> Glb:
    glb = Glb()
    glb.document["asset"]["generator"] = "Quillon art.effects"
    hips = list(range(1, LEGS * LINKS, LINKS))
    glb.add("nodes", {"name": "body", "translation": [0, HIP_HEIGHT, 0], "children": hips})
    for leg, link in np.ndindex(LEGS, LINKS):
        translation, rotation = (track[0].tolist() for track in _limb(leg, link, np.zeros(1)))
        node = {"name": f"leg_{leg}_{link}", "translation": translation, "rotation": rotation}
        below = {"children": [2 + leg * LINKS + link]} if link + 1 < LINKS else {}
        glb.add("nodes", node | below)
    _skin(glb)
    _clip(glb, "idle", 0.3)
    _clip(glb, "walk", 1.0)
    return glb
