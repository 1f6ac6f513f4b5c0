"""Rebuilds assets/: `python -m art [PACKAGE]...` from the repository root."""

import argparse
import importlib
from pathlib import Path

PACKAGES = ("characters", "effects", "places", "sounds")
ASSETS = Path(__file__).resolve().parent.parent / "assets"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m art", description="Rebuild assets/.")
    parser.add_argument("packages", nargs="*", help=f"any of {', '.join(PACKAGES)} (default: all)")
    chosen = parser.parse_args().packages or PACKAGES
    for name in chosen:
        if name not in PACKAGES:
            parser.error(f"unknown package {name!r}: choose from {', '.join(PACKAGES)}")
    for name in chosen:
        # Imported late, so that rebuilding the sounds does not need Blender.
        importlib.import_module(f"art.{name}").build(ASSETS)


if __name__ == "__main__":
    main()
