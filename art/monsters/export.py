"""Lays a creature out as one glTF file: its skeleton, its skinned mesh and its clips."""

from pathlib import Path
from typing import Any

import numpy as np

from ..characters.export import _add_mesh, _floats
from ..characters.glb import Glb
from ..characters.modelling.bake import Primitive
from ..characters.motion.clip import FPS, Clip, continuous
from ..characters.space import quaternion
from .rig import Rig


def creature(rig: Rig, body: list[Primitive], clips: list[Clip], path: Path) -> None:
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
    glb.add("scenes", {"nodes": [0, model]})
    for clip in clips:
        _add_clip(glb, rig, clip)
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
