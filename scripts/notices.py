"""Writes NOTICES.txt: the licences of all that is compiled into the program, on any system.

With --check it only fails if the file is out of date.
"""

import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
TARGETS = [
    "x86_64-unknown-linux-gnu",
    "x86_64-pc-windows-msvc",
    "aarch64-apple-darwin",
    "wasm32-unknown-unknown",
]
PAPER = re.compile(r"licen[cs]e|copying|copyright|notice|^[ou]fl|^hack-regular\.txt", re.IGNORECASE)
COPYRIGHT = re.compile(r"\s*(portions )?copyright (\(c\)|©|\d{4})", re.IGNORECASE)
# For crates that come with no text of their own: whose text of the same licence serves.
STAND_INS = {"MIT": "LICENSE-MIT", "Apache-2.0": "LICENSE-APACHE"}

Package = dict[str, Any]


def packages() -> list[Package]:
    """What the program links. Macros, build scripts and tests leave nothing in it."""
    flags = [flag for target in TARGETS for flag in ("--filter-platform", target)]
    command = ["cargo", "metadata", "--locked", "--format-version", "1", *flags]
    metadata = json.loads(subprocess.check_output(command, cwd=ROOT))
    by_id = {package["id"]: package for package in metadata["packages"]}
    needs = {node["id"]: node["deps"] for node in metadata["resolve"]["nodes"]}
    found: set[str] = set()
    waiting = [metadata["resolve"]["root"]]
    while waiting:
        own = waiting.pop()
        if own in found or any("proc-macro" in target["kind"] for target in by_id[own]["targets"]):
            continue
        found.add(own)
        linked = (need for need in needs[own] if any(k["kind"] is None for k in need["dep_kinds"]))
        waiting += [need["pkg"] for need in linked]
    return sorted((by_id[own] for own in found), key=lambda own: (own["name"], own["version"]))


def papers(package: Package) -> list[Path]:
    """Its licence files. Where MIT is one of a choice, the others are left out."""
    folder, terms = Path(package["manifest_path"]).parent, package["license"] or ""
    files = folder.glob("LICENSE*") if folder == ROOT else folder.rglob("*")
    found = sorted(
        file
        for file in files
        if file.is_file() and PAPER.search(file.name) and file.suffix not in {".rs", ".py", ".toml"}
    )
    if "MIT" in terms and "AND" not in terms and any("MIT" in f.name.upper() for f in found):
        found = [
            file for file in found if not re.search("apache|zlib|unlicense", file.name.lower())
        ]
    return found


def split(text: str) -> tuple[str, list[str]]:
    """A licence's terms, and its copyright lines."""
    lines = [line.rstrip() for line in text.splitlines()]
    terms = "\n".join(line for line in lines if not COPYRIGHT.match(line))
    owners = [line.strip() for line in lines if COPYRIGHT.match(line)]
    return re.sub(r"\n{3,}", "\n\n", terms).strip(), owners


def notices() -> str:
    texts: dict[str, str] = {}
    users: dict[str, list[str]] = defaultdict(list)
    unpapered = []
    for package in packages():
        title = f"{package['name']} {package['version']} ({package['license']})"
        title += f", {package['repository']}" if package["repository"] else ""
        found = [split(file.read_text("utf-8", "replace")) for file in papers(package)]
        stand_in = next((own for name, own in STAND_INS.items() if name in title), None)
        if not found and stand_in:
            found = [(split((ROOT / stand_in).read_text("utf-8"))[0], [])]
        if not found:
            unpapered.append(title)
        for terms, owners in found:
            key = re.sub(r"\W", "", terms).lower()
            texts.setdefault(key, terms)
            entry = "\n    ".join([title, *owners])
            users[key] += [entry] * (entry not in users[key])
    parts = [
        "This program is built on Quillon and the libraries below, none of them modified.\n"
        "Each is followed by its licence, and by where its source is published.\n"
        "A game's own files are not covered here.",
        *("\n".join(users[key]) + "\n\n" + terms for key, terms in texts.items()),
    ]
    if unpapered:
        parts.append(
            "These come with no text. Their licences are as named:\n" + "\n".join(unpapered)
        )
    return f"\n\n{'=' * 79}\n\n".join(parts) + "\n"


def main() -> None:
    file, text = ROOT / "NOTICES.txt", notices()
    if "--check" not in sys.argv:
        file.write_text(text, "utf-8", newline="\n")
    elif file.read_text("utf-8") != text:
        sys.exit("NOTICES.txt is out of date; run `python3 scripts/notices.py`")


if __name__ == "__main__":
    main()
