"""`python -m art.characters.audit`: lists the faults in the clips, and fails if there are any."""

import argparse
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from art import ASSETS

from .. import BODIES
from . import measures
from .handovers import Handover, handovers
from .measures import Finding
from .played import play
from .roles import Role, fighters, roles

# Metres, but for `spin`, in degrees; `blend`, a ratio; and `late`, in frames.
LIMITS = {"slide": 0.02, "seam": 0.01, "end gap": 0.1, "spin": 90, "pierce": 0.02, "buried": 0.1}
LIMITS |= {"blend": 1, "late": 0}


def _in_clip(role: Role) -> dict[str, Finding]:
    played = play(role.body, role.clip)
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
        found["end gap"] = measures.end_gap(played, play(role.body, role.after), role.upper_body)
    return found


def _in_blend(handover: Handover) -> dict[str, Finding]:
    found = {"blend": measures.blend(handover)}
    if handover.after and handover.after.blow:
        found["late"] = measures.late(handover.after)
    if handover.fighter.body in BODIES:
        found["pierce"] = max(
            (measures.pierce(shown, *held)[0], frame)
            for frame, shown in handover.blends()
            for held in handover.fighter.held
        )
    return found


def _findings(data: Path) -> Iterator[tuple[str, dict[str, Finding]]]:
    # Characters that extend one another play the same clips, which are measured once.
    clips: dict[str, Role] = {}
    blends: dict[str, Handover] = {}
    for fighter in fighters(data):
        who = " with ".join([fighter.body, *(model for model, _ in fighter.held[:1])])
        blends |= {f"{who}, {handover}": handover for handover in handovers(fighter, data)}
        if fighter.body in BODIES:
            clips = {f"{who}, {role.clip}": role for role in roles(fighter)} | clips
    yield from ((name, _in_clip(role)) for name, role in clips.items())
    yield from ((name, _in_blend(handover)) for name, handover in blends.items())


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m art.characters.audit", description=__doc__)
    parser.add_argument("--data", type=Path, default=ASSETS.parent / "data", help="a game's data")
    data = parser.parse_args().data
    sizes = defaultdict(list)
    for name, found in _findings(data):
        for fault, (size, frame) in found.items():
            sizes[fault].append(size)
            if size > LIMITS[fault]:
                print(f"{fault} {size:.3f}: {name}, frame {frame:g}")
    if not sizes:
        parser.error(f"{data} has no characters that use the demo's models")
    over = {fault: sum(size > limit for size in sizes[fault]) for fault, limit in LIMITS.items()}
    print(f"{'':8}{'cases':>7}{'limit':>8}{'over':>6}{'worst':>9}")
    for fault, limit in LIMITS.items():
        worst = max(sizes[fault], default=0)
        print(f"{fault:8}{len(sizes[fault]):7}{limit:8}{over[fault]:6}{worst:9.3f}")
    sys.exit(any(over.values()))


if __name__ == "__main__":
    main()
