"""Rebuild the characters: `python -m art.characters [FILE]...`, from the repository root."""

import argparse

from art import ASSETS
from art.pack import pack

from . import FILES, build, path_of

parser = argparse.ArgumentParser(prog="python -m art.characters")
parser.add_argument("files", nargs="*", help=f"any of {', '.join(FILES)} (default: all)")
chosen = parser.parse_args().files or FILES
for name in chosen:
    if name not in FILES:
        parser.error(f"unknown file {name!r}: choose from {', '.join(FILES)}")
build(ASSETS, chosen)
for name in chosen:
    pack(path_of(ASSETS, name))
