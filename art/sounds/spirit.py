"""Life taken and given, the familiar, and spells that turn back or fail."""

import numpy as np

from art.sounds.dsp import Random, Signal, clock, curve, layered, reverberated, saturated, strike
from art.sounds.foley import blade, burst, crunch, thump, whoosh
from art.sounds.sorcery import chimes, crackle, drone, glass, glide, tinkle


def _chirp(rng: Random, seconds: float, start: float, end: float) -> Signal:
    trill = 1 + 0.05 * np.sin(2 * np.pi * 38 * clock(seconds))
    tone = drone(rng, glide(seconds, start, end, 2) * trill, (1, 2, 3))
    return tone * strike(seconds, seconds / 3, 0.004)


def drain(rng: Random) -> Signal:
    """A heartbeat, and a breath dragged out."""
    pull = curve(0.75, (0, 0.2), (0.55, 1), (1, 0)) ** 2
    dry = layered(
        (0, 0.9, thump(rng, 66, 0.05)),
        (0.16, 0.7, thump(rng, 56, 0.06)),
        (0, 0.5, drone(rng, glide(0.75, 130, 220), (1, 1.19, 2, 2.38, 3, 4.76)) * pull),
        (0, 0.8, whoosh(rng, 0.75, 0.42, 1100, 6)),
        (0, 0.4, whoosh(rng, 0.75, 0.45, 2700, 7)),
    )
    return reverberated(rng, saturated(dry, 1.6), 0.25, 0.09)


def heal(rng: Random) -> Signal:
    dry = layered(
        (0, 1, chimes((74, 78, 81), 0.07, 0.2)),
        (0, 0.6, drone(rng, np.full_like(clock(0.9), 293.7), (1, 1.5, 2)) * strike(0.9, 0.22, 0.1)),
        (0, 0.12, whoosh(rng, 0.6, 0.2, 5000, 2)),
    )
    return reverberated(rng, dry, 0.35)


def familiar_appear(rng: Random) -> Signal:
    """A run of bells, and it says hello."""
    dry = layered(
        (0, 0.5, whoosh(rng, 0.45, 0.12, 1800, 2.5)),
        (0, 0.8, chimes((74, 81, 86, 88, 93), 0.05, 0.15)),
        (0.36, 0.5, _chirp(rng, 0.12, 900, 1500)),
        (0.47, 0.6, _chirp(rng, 0.24, 1100, 2350)),
        (0.1, 0.15, tinkle(rng, 0.7, 14)),
    )
    return reverberated(rng, dry, 0.3)


def familiar_bolt(rng: Random) -> Signal:
    dry = layered(
        (0, 1, _chirp(rng, 0.2, rng.uniform(1900, 2400), 620)),
        (0, 0.5, whoosh(rng, 0.2, 0.03, 3800, 3)),
    )
    return reverberated(rng, dry, 0.18, 0.05)


def familiar_hit(rng: Random) -> Signal:
    buzz = 1.2 + np.sign(np.sin(2 * np.pi * rng.uniform(95, 130) * clock(0.24)))
    dry = layered(
        (0, 1, crunch(rng, 1500, 8000, 0.04, 1200) * buzz),
        (0, 0.6, thump(rng, 190, 0.018)),
        (0, 0.45, glass(rng.choice([1174.7, 1318.5, 1760]), 0.05)),
    )
    return reverberated(rng, saturated(dry, 1.8), 0.12, 0.05)


def reflect(rng: Random) -> Signal:
    """Steel rings, and the shot whines away."""
    dry = layered(
        (0, 0.9, burst(rng, 2000, 12_000, 0.005)),
        (0, 0.6, thump(rng, 120, 0.03)),
        (0, 1, blade(rng, 880, 0.17)),
        (0.02, 0.5, _chirp(rng, 0.5, 600, 2350)),
        (0.02, 0.5, whoosh(rng, 0.4, 0.08, 2400, 3)),
    )
    return reverberated(rng, saturated(dry, 1.8), 0.22, 0.09)


def fizzle(rng: Random) -> Signal:
    sputter = (1 + np.sin(2 * np.pi * 21 * clock(0.42))) * strike(0.42, 0.15)
    dry = layered(
        (0, 0.7, thump(rng, 170, 0.015)),
        (0, 0.7, drone(rng, glide(0.42, 590, 110, 2), (1, 1.41, 2, 3)) * sputter),
        (0, 0.5, burst(rng, 2500, 8000, 0.08, 0.005)),
        (0, 0.6, crackle(rng, 0.4, 14)),
    )
    return reverberated(rng, saturated(dry, 1.4), 0.12, 0.06)


def slow_motion(rng: Random) -> Signal:
    """A glint, and then the world winds down."""
    level = curve(1.1, (0, 0), (0.04, 1), (0.4, 0.6), (1, 0)) ** 1.5
    dry = layered(
        (0, 0.3, glass(1760, 0.14)),
        (0, 0.7, whoosh(rng, 0.9, 0.08, 1100, 2)),
        (0, 0.8, drone(rng, glide(1.1, 330, 55, 3), (1, 1.5, 2)) * level),
        (0.03, 0.8, thump(rng, 48, 0.13)),
    )
    return reverberated(rng, dry, 0.35, 0.14)
