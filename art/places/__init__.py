"""The demo's levels. Everything here is in glTF space: metres, Y up, north along +Z, west +X."""

from pathlib import Path

from art.places import courtyard


def build(assets: Path) -> None:
    path = assets / "levels" / "courtyard.glb"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(courtyard.build())
    print(f"{path.name}: {path.stat().st_size:,} bytes")
