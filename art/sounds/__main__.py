"""Rebuilds only some sounds: `python -m art.sounds NAME...`."""

import argparse

from art import ASSETS
from art.sounds import NAMES, build


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m art.sounds", description="Rebuild sounds.")
    parser.add_argument("names", nargs="*", help="recipes, such as swing (default: all)")
    chosen = parser.parse_args().names or NAMES
    for name in chosen:
        if name not in NAMES:
            parser.error(f"unknown sound {name!r}: choose from {', '.join(NAMES)}")
    build(ASSETS, chosen)


if __name__ == "__main__":
    main()
