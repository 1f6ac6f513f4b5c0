"""Rebuilds assets/: `python -m art [PACKAGE]...` from the repository root."""

import argparse
import importlib
from pathlib import Path

from art import ASSETS
from art.pack import pack

PACKAGES = ("characters", "effects", "lettering", "monsters", "places", "props", "sounds")


def _models() -> set[tuple[Path, int]]:
    return {(path, path.stat().st_mtime_ns) for path in ASSETS.rglob("*.glb")}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m art", description="Rebuild assets/.")
    parser.add_argument("packages", nargs="*", help=f"any of {', '.join(PACKAGES)} (default: all)")
    chosen = parser.parse_args().packages or PACKAGES
    for name in chosen:
        if name not in PACKAGES:
            parser.error(f"unknown package {name!r}: choose from {', '.join(PACKAGES)}")
    before = _models()
    for name in chosen:
        # Imported late, so that rebuilding the sounds does not need Blender.
        importlib.import_module(f"art.{name}").build(ASSETS)
    for path, _ in sorted(_models() - before):
        pack(path)


if __name__ == "__main__":
    main()
