"""Lays a creature out as one glTF file: its skeleton, its skinned mesh and its clips."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from ..characters.export import _add_mesh, _floats
from ..characters.glb import Glb
from ..characters.modelling.bake import Primitive
from ..characters.motion.clip import FPS, Clip, continuous
from ..characters.space import quaternion
from .rig import Rig


def creature(
    rig: Rig,
    body: list[Primitive],
    clips: list[Clip],
    path: Path,
    pieces: Mapping[str, tuple[str, list[Primitive]]] | None = None,
) -> None:
    """Each of `pieces` is a rigid node of its own on a joint, which the game can hide."""
    glb = Glb()
    names = list(rig.joints)
    for name in names:
        node: dict[str, Any] = {"name": name, "translation": rig.offset(name).round(6).tolist()}
        if children := [index for index, child in enumerate(names) if rig.parent(child) == name]:
            node["children"] = children
        glb.add("nodes", node)
    binds = np.tile(np.eye(4), (len(names), 1, 1))
    binds[:, 3, :3] = [-rig.rest(name) for name in names]
    skin = {"joints": list(range(len(names))), "inverseBindMatrices": glb.accessor(_floats(binds))}
    mesh = _add_mesh(glb, body, skinned=True)
    model = glb.add("nodes", {"name": path.stem, "mesh": mesh, "skin": glb.add("skins", skin)})
    for name, (joint, shape) in (pieces or {}).items():
        piece = glb.add("nodes", {"name": name, "mesh": _add_mesh(glb, shape, skinned=False)})
        glb.document["nodes"][names.index(joint)].setdefault("children", []).append(piece)
    glb.add("scenes", {"nodes": [0, model]})
    for clip in clips:
        _add_clip(glb, rig, clip)
    glb.write(path)


def debris(shape: list[Primitive], path: Path) -> None:
    """A rigid model about its own middle, for an effect to throw."""
    points = np.concatenate([each.positions for each in shape])
    middle = (points.min(0) + points.max(0)) / 2
    glb = Glb()
    centred = [replace(each, positions=each.positions - middle) for each in shape]
    node = glb.add("nodes", {"name": path.stem, "mesh": _add_mesh(glb, centred, skinned=False)})
    glb.add("scenes", {"nodes": [node]})
    glb.write(path)


def _add_clip(glb: Glb, rig: Rig, clip: Clip) -> None:
    times = glb.bounded_accessor((np.arange(len(clip.frames)) / FPS).astype(np.float32))
    samplers: list[dict[str, int]] = []
    channels = []
    for node, name in enumerate(rig.joints):
        parent = rig.parent(name)
        local = [at[parent].inverse().then(at[name]) if parent else at[name] for at in clip.frames]
        tracks = {}
        if parent:
            tracks["rotation"] = continuous(np.array([quaternion(at.rotation) for at in local]))
        if name in ("root", "hips"):
            tracks["translation"] = np.array([at.position for at in local])
        for path, values in tracks.items():
            channels.append({"sampler": len(samplers), "target": {"node": node, "path": path}})
            samplers.append({"input": times, "output": glb.accessor(_floats(values))})
    glb.add("animations", {"name": clip.name, "samplers": samplers, "channels": channels})
