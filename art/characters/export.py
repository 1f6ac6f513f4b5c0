"""Lays characters, weapons and clips out as glTF files."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from .glb import INDICES, VERTICES, Glb
from .modelling.bake import Primitive, bake
from .modelling.paint import Material
from .models.weapons import Weapon
from .motion.clip import FPS, Clip
from .physique import Physique
from .skeleton import EXTRAS, INDEX, JOINTS, PLUME
from .space import Array, Frame, quaternion

_GLOW = "KHR_materials_emissive_strength"


def character(physique: Physique, path: Path) -> None:
    glb, body = Glb(), physique.mesh()
    names = [name for name in JOINTS if name not in EXTRAS or body.weights[:, INDEX[name]].any()]
    _add_skeleton(glb, {name: physique.local(name) for name in names})
    kept = replace(body, weights=body.weights[:, [INDEX[name] for name in names]])
    mesh = _add_mesh(glb, bake(kept, standing=True), skinned=True)
    rest = physique.rest()
    skin = _add_skin(glb, [rest[name] for name in names])
    node = glb.add("nodes", {"name": path.stem, "mesh": mesh, "skin": skin})
    glb.add("scenes", {"nodes": [INDEX["root"], node]})
    for clip in physique.clips():
        _add_animation(glb, clip, names)
    glb.write(path)


def weapon(model: Weapon, path: Path) -> None:
    glb = Glb()
    markers = []
    for name, at in model.markers.items():
        marker: dict[str, Any] = {"name": name, "translation": at}
        if name in model.turns:
            marker["rotation"] = quaternion(model.turns[name]).round(8).tolist()
        markers.append(glb.add("nodes", marker))
    mesh = _add_mesh(glb, bake(model.shape, standing=False), skinned=False)
    node = glb.add("nodes", {"name": path.stem, "mesh": mesh, "children": markers})
    glb.add("scenes", {"nodes": [node]})
    glb.write(path)


def clips(library: list[Clip], path: Path) -> None:
    glb = Glb()
    names = [name for name in JOINTS if name not in PLUME]
    _add_skeleton(glb, {name: JOINTS[name].local for name in names})
    glb.add("scenes", {"nodes": [INDEX["root"]]})
    for clip in library:
        _add_animation(glb, clip, names)
    glb.write(path)


def _floats(values: Array) -> Array:
    # Rounding drops the last-bit noise that differs between maths libraries; adding 0 drops -0.
    return (np.round(values, 6) + 0.0).astype(np.float32)


def _add_skeleton(glb: Glb, joints: dict[str, Frame]) -> None:
    for name, local in joints.items():
        node: dict[str, Any] = {"name": name}
        if local.position.any():
            node["translation"] = local.position.round(6).tolist()
        if not np.allclose(local.rotation, np.eye(3)):
            node["rotation"] = quaternion(local.rotation).round(8).tolist()
        if children := [
            index for index, child in enumerate(joints) if JOINTS[child].parent == name
        ]:
            node["children"] = children
        glb.add("nodes", node)


def _add_skin(glb: Glb, rest: Sequence[Frame]) -> int:
    column_major = np.tile(np.eye(4), (len(rest), 1, 1))
    for matrix, frame in zip(column_major, rest, strict=True):
        matrix[:3, :3] = frame.inverse().rotation.T
        matrix[3, :3] = frame.inverse().position
    binds = glb.accessor(_floats(column_major))
    return glb.add("skins", {"joints": list(range(len(rest))), "inverseBindMatrices": binds})


def _add_material(glb: Glb, material: Material) -> int:
    entry: dict[str, Any] = {
        "name": material.name,
        "pbrMetallicRoughness": {
            "metallicFactor": material.metallic,
            "roughnessFactor": material.roughness,
        },
        # Plates and cloth are open shells whose insides show as the limbs move.
        "doubleSided": True,
    }
    if material.glow:
        entry["emissiveFactor"] = material.glow
        entry["extensions"] = {_GLOW: {"emissiveStrength": material.glow_strength}}
        glb.document["extensionsUsed"] = [_GLOW]
    return glb.add("materials", entry)


def _influences(weights: Array) -> tuple[Array, Array]:
    """Each vertex's four strongest joints, with byte weights that sum to exactly 255."""
    joints = np.argsort(-weights, axis=1, kind="stable")[:, :4]
    shares = np.take_along_axis(weights, joints, axis=1)
    quantised = np.floor(shares / shares.sum(1, keepdims=True) * 255).astype(int)
    quantised[:, 0] += 255 - quantised.sum(1)
    return np.where(quantised > 0, joints, 0).astype(np.uint8), quantised.astype(np.uint8)


def _add_mesh(glb: Glb, primitives: list[Primitive], skinned: bool) -> int:
    entries = []
    for primitive in primitives:
        opaque = np.column_stack([primitive.colours, np.ones(len(primitive.colours))])
        colours = np.round(opaque * 65535).astype(np.uint16)
        attributes = {
            "POSITION": glb.bounded_accessor(_floats(primitive.positions), VERTICES),
            "NORMAL": glb.accessor(_floats(primitive.normals), VERTICES),
            "COLOR_0": glb.accessor(colours, VERTICES, normalized=True),
        }
        if skinned:
            joints, weights = _influences(primitive.weights)
            attributes["JOINTS_0"] = glb.accessor(joints, VERTICES)
            attributes["WEIGHTS_0"] = glb.accessor(weights, VERTICES, normalized=True)
        entries.append(
            {
                "attributes": attributes,
                "indices": glb.accessor(primitive.triangles.astype(np.uint16).ravel(), INDICES),
                "material": _add_material(glb, primitive.material),
            }
        )
    return glb.add("meshes", {"primitives": entries})


def _add_animation(glb: Glb, clip: Clip, names: Sequence[str]) -> None:
    times = glb.bounded_accessor((np.arange(len(clip.frames)) / FPS).astype(np.float32))
    samplers: list[dict[str, int]] = []
    channels = []
    for node, name in enumerate(names):
        if name in PLUME:
            continue
        positions, rotations = clip.local_track(name, JOINTS[name].parent)
        rest = JOINTS[name].local
        # A joint with no track stays at rest. The root always has one, to give the clip a length.
        tracks = {}
        if np.abs(rotations @ quaternion(rest.rotation)).min() < 1 - 1e-9:
            tracks["rotation"] = rotations
        if name == "root" or not np.allclose(positions, rest.position, atol=1e-6):
            tracks["translation"] = positions
        for path, values in tracks.items():
            channels.append({"sampler": len(samplers), "target": {"node": node, "path": path}})
            samplers.append({"input": times, "output": glb.accessor(_floats(values))})
    glb.add("animations", {"name": clip.name, "samplers": samplers, "channels": channels})
