"""Runs the Khronos validator: `python -m art.validate [FILE]...`, by default on all of assets/."""

import argparse
from pathlib import Path

from art import ASSETS, node


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m art.validate", description="Check .glb files.")
    parser.add_argument("files", nargs="*", type=Path, help="default: every one in assets/")
    node.run("gltf/validate.mjs", *(parser.parse_args().files or sorted(ASSETS.rglob("*.glb"))))


if __name__ == "__main__":
    main()
