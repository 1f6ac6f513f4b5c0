"""Creatures with skeletons of their own. Each file holds its model and its clips."""

from pathlib import Path

from . import colossus, hound


def build(assets: Path) -> None:
    hound.build(assets / "models")
    colossus.build(assets)
