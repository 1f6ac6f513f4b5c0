"""Reads from the game's data who plays each clip, holding what, and what comes after it."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ..space import Array, Z, turn
from .played import PERFORMERS

Table = dict[str, Any]


@dataclass(frozen=True)
class Role:
    body: str
    clip: str
    held: tuple[tuple[str, str], ...]
    """Each model that it holds, and the joint that holds it."""
    after: str | None
    """The clip that it gives way to: itself for a loop, and none if it need not meet one."""
    velocity: tuple[float, ...] = (0, 0, 0)
    """What the game adds to its root motion."""
    upper_body: bool = False
    grounded: bool = True


@dataclass(frozen=True)
class Fighter:
    """A character with one of its weapons."""

    character: Table
    weapon: Table

    @property
    def body(self) -> str:
        return Path(self.character["model"]).stem

    @property
    def held(self) -> tuple[tuple[str, str], ...]:
        hangers = (self.weapon, *self.character.get("hangers", {}).values())
        return tuple((Path(own["model"]).stem, own["hook"]) for own in hangers if "model" in own)

    def moves(self) -> dict[str, Table]:
        """Of the shared moves that take a button, an enemy plays only those that its AI names."""
        ai = str(self.character.get("ai", ""))
        return {
            name: move
            for name, move in self.character["moves"].items()
            if self.body == "knight"
            or f"'{name}'" in ai
            or not ("input" in move or "double_tap" in move or name == "victory")
        } | self.weapon.get("moves", {})


def fighters(data: Path) -> Iterator[Fighter]:
    for path in sorted((data / "characters").glob("[!_]*.toml")):
        character = read(path)
        if Path(character["model"]).stem in PERFORMERS:
            for name in character.get("weapons", ()):
                yield Fighter(character, read(data / "weapons" / f"{name}.toml"))


def read(path: Path) -> Table:
    table = tomllib.loads(path.read_text())
    return _merged(read(path.with_stem(table["extends"])), table) if "extends" in table else table


def _merged(base: Table, over: Table) -> Table:
    return base | {
        key: _merged(base[key], value) if isinstance(value, dict) and key in base else value
        for key, value in over.items()
    }


def _velocity(gait: Table) -> Array:
    return turn(gait.get("direction", 0)) @ Z * gait["speed"]


def roles(fighter: Fighter) -> Iterator[Role]:
    body, held, weapon = fighter.body, fighter.held, fighter.weapon
    locomotion = fighter.character["locomotion"]
    stance = weapon.get("carry", locomotion["idle"])
    yield Role(body, stance, held, stance)
    if "carry" not in weapon:
        for gait in locomotion["gaits"]:
            yield Role(body, gait["clip"], held, gait["clip"], tuple(np.round(_velocity(gait), 6)))

    moves = fighter.moves()
    for name, move in moves.items():
        clip = move.get("clip", name)
        is_aloft = move.get("when") == "air" or "until_landing" in move or name == "jump"
        dives = any(entry.get("leap", 0) < 0 for entry in move.get("timeline", ()))
        is_held = str(move.get("input")).startswith("hold") and "," not in move["input"]
        is_casting = "skill" in move and not any("fire" in entry for entry in move["timeline"])
        if "then" in move:
            after = moves[move["then"]].get("clip", move["then"])
        elif is_held or is_casting:
            after = clip
        elif name in ("death", "victory"):
            after = None
        elif name == "blocked":
            after = fighter.character["moves"]["guard"].get("clip", "guard")
        else:
            after = (
                locomotion["fall"] if is_aloft and not dives and "carry" not in weapon else stance
            )
        upper = move.get("upper_body", False) or (
            is_aloft and "carry" in weapon and after == stance
        )
        # No one clip can end in three weapons' stances. Its blend out is measured instead.
        if after == weapon.get("carry") and name not in weapon.get("moves", {}):
            after = None
        yield Role(body, clip, held, after, upper_body=upper, grounded=not is_aloft)
