"""The demo's levels. Everything here is in glTF space: metres, Y up, north along +Z, west +X."""

from pathlib import Path

from art.places import courtyard, hall, ramparts
from art.places.glb import encode

PLACES = {"courtyard": courtyard.build, "ramparts": ramparts.build, "hall": hall.build}


def build(assets: Path) -> None:
    folder = assets / "levels"
    folder.mkdir(parents=True, exist_ok=True)
    for name, assemble in PLACES.items():
        (folder / f"{name}.glb").write_bytes(encode(assemble()))
