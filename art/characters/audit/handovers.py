"""Reads from the game's data where one clip blends into another, and plays those blends."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from ..motion.clip import FPS
from ..space import Array
from .played import SAMPLES, Played, play
from .roles import Fighter, Table, read

Frames = tuple[float, float]

TICK_RATE = FPS * SAMPLES


@dataclass(frozen=True)
class Layer:
    """A move, as far as its pose goes."""

    name: str
    clip: str
    upper_body: bool
    speed: float
    blend_in: float
    blend_out: float
    strikes: bool
    blow: float | None
    """The frame on which it first strikes, shoots or fires."""

    @staticmethod
    def of(name: str, move: Table) -> "Layer":
        blows = [
            entry.get("at", entry.get("from", 1))
            for entry in move.get("timeline", ())
            if entry.keys() & {"strike", "shoot", "fire"}
        ]
        return Layer(
            name,
            move.get("clip", name),
            move.get("upper_body", False),
            move.get("speed", 1),
            move.get("blend_in", 2 / FPS),
            move.get("blend_out", 0.15),
            any("strike" in entry for entry in move.get("timeline", ())),
            min(blows, default=None),
        )


@dataclass(frozen=True)
class Handover:
    """From one move to the next. Where either is missing, it is the fighter's stance."""

    fighter: Fighter
    before: Layer | None
    after: Layer | None
    frames: Frames = (np.inf, np.inf)
    """The first and last frames on which `before` may give way. It has none past its end."""

    def __str__(self) -> str:
        return " into ".join(move.name if move else "stance" for move in (self.before, self.after))

    def blends(self) -> Iterator[tuple[float, Played]]:
        """For each frame that it may start on, the pose on each tick until the blend is over."""
        body, before, after = self.fighter.body, self.before, self.after
        seconds = after.blend_in if after else before.blend_out if before else 0
        ticks = np.arange(np.ceil(max(seconds * TICK_RATE - 1e-6, 1)) + 1)
        stance = play(body, self.fighter.character["locomotion"]["idle"]).at(ticks)
        if carry := self.fighter.weapon.get("carry"):
            stance = stance.blended(play(body, carry).at(ticks), np.ones_like(ticks), True)
        end = 1 + (len(play(body, before.clip)) - 1) / SAMPLES if before else 1
        first, last = np.minimum(self.frames, end)
        for frame in np.arange(first, last + 0.5):
            shown = stance
            if before:
                # It stands still under a move of the whole body, and otherwise plays on and fades.
                since = ticks * (after is None or after.upper_body)
                fading = play(body, before.clip).at((frame - 1) * SAMPLES + since)
                shown = shown.blended(fading, 1 - _ramp(since, before.blend_out), before.upper_body)
            if after:
                rising = play(body, after.clip).at(ticks * after.speed)
                shown = shown.blended(rising, _ramp(ticks, after.blend_in), after.upper_body)
            yield frame, shown


def _ramp(ticks: Array, seconds: float) -> Array:
    return np.minimum(ticks / max(seconds * TICK_RATE, 1), 1)


def handovers(fighter: Fighter, data: Path) -> Iterator[Handover]:
    moves = fighter.moves()
    layers = {name: Layer.of(name, move) for name, move in moves.items()}
    for name, move in moves.items():
        own = Handover(fighter, layers[name], None)
        # A parry works from its first tick, so it snaps into place on purpose.
        parries = any("parry" in entry for entry in move.get("timeline", ()))
        if ("input" in move or "double_tap" in move) and not parries:
            yield Handover(fighter, None, layers[name])
        sequels = list(_sequels(move, data))
        for follower, frames in (*sequels, *_chained(move)):
            if follower in layers:
                yield replace(own, after=layers[follower], frames=frames)
        if not sequels and name not in ("death", "victory"):
            yield own


def _sequels(move: Table, data: Path) -> Iterator[tuple[str, Frames]]:
    if "then" in move:
        yield move["then"], (np.inf, np.inf)
    if "skill" in move:
        for section in read(data / "skills" / f"{move['skill']}.toml")["sections"]:
            if "move" in section:
                yield section["move"], (1, np.inf)


def _chained(move: Table) -> Iterator[tuple[str, Frames]]:
    windows = [entry for entry in move.get("timeline", ()) if "cancel" in entry]
    if opens := [entry.get("from", 1) for entry in windows if "chain" in entry["cancel"]]:
        for follower in dict.fromkeys(move.get("chain", {}).values()):
            yield follower, (min(opens), np.inf)
