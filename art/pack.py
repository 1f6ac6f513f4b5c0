"""Shrinks .glb files in place with meshoptimizer's gltfpack: `python -m art.pack FILE...`."""

import argparse
import json
import tempfile
from pathlib import Path

from art import node

_OPTIONS = (
    "-cc",
    # Names, extras and attributes mean something to the game, even where glTF has no use for them.
    "-kn -km -ke -kv",
    # Float positions and UVs need no transform to undo them, so nodes and skins stay as written.
    "-vpf -vtf",
    # Every key and track stays: a clip plays on other models than the one it was saved with.
    "-af 0 -ac -ar 16 -at 20 -as 20",
)
_FINE = "-vp 16 -vc 10"
# A place has a hundred thousand vertices, and nobody sees them move by two millimetres.
_COARSE = "-vp 14 -vc 8 -vt 10 -vn 7"
# Within a quarter of a millimetre on a humanoid. `khr` filters colours, which suits only ten bits.
_MODELS = "-vp 14 -vc 10 -ce khr"
# A piece of a kit is a few metres across, so these bits keep it within two millimetres too.
_KIT = "-vp 12 -vc 8"
_PRECISIONS = {"levels": _COARSE, "models": _MODELS, "abbey": _KIT}


def pack(path: Path) -> None:
    """Leaves a file alone if it is packed already, since each packing rounds it again."""
    plain = path.read_bytes()
    if _is_packed(plain):
        return
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder) / path.name
        precision = _PRECISIONS.get(path.resolve().parent.name, _FINE)
        options = " ".join((*_OPTIONS, precision)).split()
        node.run("node_modules/gltfpack/cli.js", "-i", path.resolve(), "-o", out, *options)
        node.run("gltf/bounds.mjs", out)
        node.run("gltf/tighten.mjs", out)
        packed = out.read_bytes()
    path.write_bytes(packed)
    print(f"{path.name}: packed from {len(plain):,} to {len(packed):,} bytes")


def _is_packed(glb: bytes) -> bool:
    document = json.loads(glb[20 : 20 + int.from_bytes(glb[12:16], "little")])
    return any(name.endswith("_meshopt_compression") for name in document.get("extensionsUsed", ()))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m art.pack", description="Shrink .glb files.")
    parser.add_argument("files", nargs="+", type=Path)
    for path in parser.parse_args().files:
        try:
            pack(path)
        except (OSError, ValueError) as error:
            parser.exit(1, f"{path} is not a readable .glb file: {error}\n")


if __name__ == "__main__":
    main()
