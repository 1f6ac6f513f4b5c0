"""An armoured body on flagstones."""

from art.sounds.dsp import Random, Signal, layered, reverberated, saturated
from art.sounds.foley import blade, burst, cloth, crunch, mail, plate, rattle, thump, whoosh


def _boot(rng: Random, weight: float) -> Signal:
    return layered(
        (0, 0.65, thump(rng, 115 / weight**0.5, 0.014 * weight)),
        (0, 1, burst(rng, 240, rng.uniform(900, 1400), 0.011 * weight)),
        (0, 0.4, burst(rng, 1400, 5000, 0.004)),
        (0.003, 0.16, crunch(rng, 1800, 7000, 0.022 * weight)),
    )


def _crash(rng: Random, pitch: float, decay: float) -> Signal:
    """A piece of armour meeting the ground."""
    return layered(
        (0, 1, plate(rng, pitch * rng.uniform(0.85, 1.15), decay)),
        (0, 0.6, burst(rng, 200, 1400, decay * 0.3)),
        (0, 0.4, crunch(rng, 1200, 7000, decay * 0.35)),
    )


def step(rng: Random) -> Signal:
    dry = layered(
        (0, 1, _boot(rng, 1)),
        (rng.uniform(0.032, 0.055), rng.uniform(0.3, 0.45), _boot(rng, 0.7)),
        (0.008, 0.2, rattle(rng, 0.07, 2)),
        (0.015, 0.09, mail(rng, 0.14, 9)),
    )
    return reverberated(rng, saturated(dry, 1.4), 0.1, 0.06)


def jump(rng: Random) -> Signal:
    dry = layered(
        (0, 0.8, _boot(rng, 1.1)),
        (0.01, 0.35, crunch(rng, 900, 5000, 0.04)),
        (0.02, 0.45, cloth(rng, 0.3)),
        (0.02, 0.4, whoosh(rng, 0.3, 0.11, 620, 1.4)),
        (0.02, 0.28, rattle(rng, 0.12, 3)),
        (0.03, 0.2, mail(rng, 0.25, 18)),
    )
    return reverberated(rng, saturated(dry, 1.3), 0.1, 0.07)


def land(rng: Random) -> Signal:
    dry = layered(
        (0, 1, _boot(rng, 2.2)),
        (rng.uniform(0.02, 0.04), 0.75, _boot(rng, 1.6)),
        (0.005, 0.45, thump(rng, 62, 0.055)),
        (0.025, 0.5, rattle(rng, 0.16, 5)),
        (0.03, 0.2, mail(rng, 0.28, 24)),
        (0.02, 0.15, cloth(rng, 0.25)),
    )
    return reverberated(rng, saturated(dry, 1.8), 0.15, 0.09)


def roll(rng: Random) -> Signal:
    shoulder, hip, feet = rng.uniform((0.08, 0.21, 0.39), (0.12, 0.27, 0.45))
    dry = layered(
        (0, 0.4, _boot(rng, 0.9)),
        (0, 0.4, cloth(rng, 0.55)),
        (0, 0.35, whoosh(rng, 0.45, 0.14, 480, 1.3)),
        (shoulder, 0.42, thump(rng, 80, 0.035)),
        (shoulder, 0.6, _crash(rng, 380, 0.04)),
        (shoulder, 0.22, crunch(rng, 700, 4500, 0.11)),
        (shoulder, 0.4, rattle(rng, 0.38, 9)),
        (hip, 0.32, thump(rng, 95, 0.028)),
        (0.04, 0.2, mail(rng, 0.6, 40)),
        (feet, 0.55, _boot(rng, 1.3)),
    )
    return reverberated(rng, saturated(dry, 1.5), 0.12, 0.08)


def collapse(rng: Random) -> Signal:
    """Knees, then the body, then the sword and a loose plate bouncing to rest."""
    body = rng.uniform(0.28, 0.36)
    layers = [
        (0, 0.55, _crash(rng, 420, 0.05)),
        (0, 0.28, thump(rng, 85, 0.035)),
        (0.03, 0.3, rattle(rng, 0.3, 6)),
        (0.02, 0.12, mail(rng, 0.9, 50)),
        (body, 0.5, thump(rng, 60, 0.08)),
        (body, 1.0, _crash(rng, 230, 0.1)),
        (body + 0.07, 0.6, _crash(rng, 360, 0.07)),
        (body + 0.04, 0.45, rattle(rng, 0.45, 10)),
        (body + 0.17, 0.3, blade(rng, rng.uniform(420, 520), 0.14)),
    ]
    at, gap, loose_plate = body + 0.24, rng.uniform(0.17, 0.21), _crash(rng, 700, 0.05)
    for bounce in range(7):
        layers.append((at + gap * (1 - 0.68**bounce) / 0.32, 0.42 * 0.7**bounce, loose_plate))
    return reverberated(rng, saturated(layered(*layers), 1.9), 0.22, 0.13)


def brace(rng: Random) -> Signal:
    """Armour shifting, as a guard comes up or its wearer does."""
    dry = layered(
        (0, 0.7, cloth(rng, 0.18)),
        (0, 0.6, whoosh(rng, 0.16, 0.05, 1500, 2)),
        (0.02, 1, rattle(rng, 0.11, 3)),
        (0.02, 0.3, mail(rng, 0.18, 10)),
    )
    return reverberated(rng, saturated(dry, 1.5), 0.08, 0.04)


def grab(rng: Random) -> Signal:
    """A gauntlet closes on a collar."""
    dry = layered(
        (0, 0.8, thump(rng, 130, 0.022)),
        (0, 1, burst(rng, 350, 2400, 0.014)),
        (0.01, 0.45, rattle(rng, 0.09, 3)),
        (0.02, 0.5, cloth(rng, 0.2)),
        (0.03, 0.2, mail(rng, 0.18, 12)),
    )
    return reverberated(rng, saturated(dry, 1.6), 0.1, 0.06)


def body_slam(rng: Random) -> Signal:
    """All of a body meets stone at once."""
    dry = layered(
        (0, 1, thump(rng, 56, 0.085)),
        (0, 0.75, _crash(rng, 300, 0.05)),
        (0.004, 0.5, crunch(rng, 200, 2200, 0.06, 300)),
        (0.05, 0.25, rattle(rng, 0.22, 5)),
        (0.04, 0.12, mail(rng, 0.3, 16)),
    )
    return reverberated(rng, saturated(dry, 2.4), 0.18, 0.09)
