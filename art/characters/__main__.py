"""Rebuild the characters: `python -m art.characters`, from the repository root."""

from pathlib import Path

from . import build

build(Path("assets"))
