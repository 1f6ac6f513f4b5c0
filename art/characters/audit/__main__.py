"""`python -m art.characters.audit`: lists the faults in the clips, and fails if there are any."""

import argparse
import sys
from collections import defaultdict
from functools import cache
from pathlib import Path

import numpy as np

from art import ASSETS

from .. import BODIES
from ..clips import library
from ..motion.clip import Clip
from . import measures
from .measures import Finding, Played
from .roles import Role, roles

# Metres, but for `spin`, in degrees.
LIMITS = {"slide": 0.02, "seam": 0.01, "end gap": 0.1, "spin": 90, "pierce": 0.02, "buried": 0.1}
# No one clip can end in three weapons' stances, so this gap is shown but is no fault.
LIMITS["regrip"] = np.inf


@cache
def _clips(body: str | None) -> dict[str, Clip]:
    shared = _clips(None) if body else {}
    return shared | {clip.name: clip for clip in (BODIES[body].clips() if body else library())}


@cache
def _played(body: str, clip: str) -> Played:
    return Played.of(_clips(body)[clip], BODIES[body])


def _findings(role: Role) -> dict[str, Finding]:
    played = _played(role.body, role.clip)
    found = {
        "spin": measures.spin(played),
        "pierce": max(measures.pierce(played, *held) for held in role.held),
    }
    if role.grounded:
        found["slide"] = measures.slide(played, np.array(role.velocity))
        found["buried"] = max(measures.buried(played, *held) for held in role.held)
    if role.after == role.clip:
        found["seam"] = measures.seam(played)
    elif role.after:
        gap = measures.end_gap(played, _played(role.body, role.after), role.upper_body)
        found["regrip" if role.regrips else "end gap"] = gap
    return found


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m art.characters.audit", description=__doc__)
    parser.add_argument("--data", type=Path, default=ASSETS.parent / "data", help="a game's data")
    data = parser.parse_args().data
    cast = roles(data)
    if not cast:
        parser.error(f"{data} has no characters that use the humanoid models")
    sizes = defaultdict(list)
    for role in cast:
        for fault, (size, frame) in _findings(role).items():
            sizes[fault].append(size)
            if size > LIMITS[fault]:
                who = f"{role.body} with {role.held[0][0]}"
                print(f"{fault} {size:.3f}: {who}, {role.clip}, frame {frame:g}")
    over = {fault: sum(size > limit for size in sizes[fault]) for fault, limit in LIMITS.items()}
    print(f"{'':8}{'clips':>7}{'limit':>8}{'over':>6}{'worst':>9}")
    for fault, limit in LIMITS.items():
        worst = max(sizes[fault], default=0)
        print(f"{fault:8}{len(sizes[fault]):7}{limit:8}{over[fault]:6}{worst:9.3f}")
    sys.exit(any(over.values()))


if __name__ == "__main__":
    main()
