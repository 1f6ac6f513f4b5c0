"""Reads from the game's data who plays each clip, holding what, and what comes after it."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from .. import BODIES
from ..space import Array, Z, turn

Table = dict[str, Any]


@dataclass(frozen=True)
class Role:
    body: str
    clip: str
    held: tuple[tuple[str, str], ...]
    """Each model that it holds, and the joint that holds it."""
    after: str | None
    """The clip that it gives way to: itself for a loop, and none if it holds its last frame."""
    velocity: tuple[float, ...] = (0, 0, 0)
    """What the game adds to its root motion."""
    upper_body: bool = False
    grounded: bool = True
    regrips: bool = False
    """Any weapon plays it, one-handed, and the game then blends into a two-handed carry."""


def roles(data: Path) -> list[Role]:
    found: dict[tuple[str, str, Any], Role] = {}
    for path in sorted((data / "characters").glob("[!_]*.toml")):
        character = _read(path)
        if Path(character["model"]).stem in BODIES:
            for name in character.get("weapons", ()):
                for role in _played(character, _read(data / "weapons" / f"{name}.toml")):
                    found.setdefault((role.body, role.clip, role.held), role)
    return list(found.values())


def _read(path: Path) -> Table:
    table = tomllib.loads(path.read_text())
    return _merged(_read(path.with_stem(table["extends"])), table) if "extends" in table else table


def _merged(base: Table, over: Table) -> Table:
    return base | {
        key: _merged(base[key], value) if isinstance(value, dict) and key in base else value
        for key, value in over.items()
    }


def _velocity(gait: Table) -> Array:
    return turn(gait.get("direction", 0)) @ Z * gait["speed"]


def _played(character: Table, weapon: Table) -> Iterator[Role]:
    body, locomotion = Path(character["model"]).stem, character["locomotion"]
    hangers = (weapon, *character.get("hangers", {}).values())
    held = tuple((Path(hanger["model"]).stem, hanger["hook"]) for hanger in hangers)
    stance = weapon.get("carry", locomotion["idle"])
    yield Role(body, stance, held, stance)
    if "carry" not in weapon:
        for gait in locomotion["gaits"]:
            yield Role(body, gait["clip"], held, gait["clip"], tuple(np.round(_velocity(gait), 6)))

    moves = character["moves"] | weapon.get("moves", {})
    is_hero = body == "knight"
    ai = str(character.get("ai", ""))
    for name, move in moves.items():
        # Of the shared moves that take a button, an enemy plays only those that its AI names.
        is_pressed = "input" in move or "double_tap" in move or name == "victory"
        if is_pressed and not (is_hero or f"'{name}'" in ai or name in weapon.get("moves", {})):
            continue
        clip = move.get("clip", name)
        is_aloft = move.get("when") == "air" or "until_landing" in move or name == "jump"
        dives = any(entry.get("leap", 0) < 0 for entry in move.get("timeline", ()))
        if "then" in move:
            after = moves[move["then"]].get("clip", move["then"])
        elif str(move.get("input")).startswith("hold") and "," not in move["input"]:
            after = clip
        elif name in ("death", "victory"):
            after = None
        elif name == "blocked":
            after = moves["guard"].get("clip", "guard")
        else:
            after = (
                locomotion["fall"] if is_aloft and not dives and "carry" not in weapon else stance
            )
        upper = move.get("upper_body", False) or (
            is_aloft and "carry" in weapon and after == stance
        )
        regrips = after == weapon.get("carry") and name not in weapon.get("moves", {})
        yield Role(
            body, clip, held, after, upper_body=upper, grounded=not is_aloft, regrips=regrips
        )
