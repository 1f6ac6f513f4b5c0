"""Hostile magic. It is built on tritones, where the hero's is on fifths."""

import numpy as np

from art.sounds.dsp import (
    Random,
    Signal,
    curve,
    echoed,
    layered,
    phase,
    reverberated,
    saturated,
    strike,
)
from art.sounds.foley import burst, crunch, thump, whoosh
from art.sounds.sorcery import crackle, drone, glide, roar


def moan(rng: Random, pitch: Signal) -> Signal:
    chord = drone(rng, pitch, (1, 1.414, 2, 2.12, 2.83, 4, 5.66))
    return saturated(chord, 2.5) * (1 + 0.45 * np.sin(phase(pitch / 9)))


def hex_charge(rng: Random) -> Signal:
    """Whispers over a climbing moan."""
    swell = curve(0.95, (0, 0), (0.05, 0.4), (0.85, 1), (1, 0))
    whispers = [
        (at, 0.35 + at * 0.5, whoosh(rng, 0.22, 0.1, rng.uniform(1800, 4800), 6))
        for at in np.arange(6) * 0.13
    ]
    dry = layered((0, 1, moan(rng, glide(0.95, 82, 165)) * swell), *whispers)
    return reverberated(rng, dry, 0.3, 0.09)


def hex_launch(rng: Random) -> Signal:
    dry = layered(
        (0, 0.7, thump(rng, 85, 0.04)),
        (0, 0.9, moan(rng, glide(0.55, rng.uniform(300, 360), 95, 2)) * strike(0.55, 0.17, 0.01)),
        (0, 0.8, echoed(whoosh(rng, 0.45, 0.06, 1500, 2), 0.004, 0.75)),
    )
    return reverberated(rng, saturated(dry, 1.5), 0.2, 0.08)


def hex_hit(rng: Random) -> Signal:
    dry = layered(
        (0, 0.8, burst(rng, 1000, 8000, 0.007)),
        (0, 0.8, thump(rng, 76, 0.06)),
        (0, 0.9, echoed(crunch(rng, 400, 4500, 0.07, 350), rng.uniform(0.005, 0.007), 0.7)),
        (0, 0.5, moan(rng, glide(0.45, 210, 60, 2)) * strike(0.45, 0.13)),
    )
    return reverberated(rng, saturated(dry, 2.4), 0.2, 0.08)


def eruption(rng: Random) -> Signal:
    """The ground splits, and something howls up through it."""
    dry = layered(
        (0, 0.8, burst(rng, 800, 8000, 0.01)),
        (0, 1, thump(rng, 52, 0.14)),
        (0, 0.9, crunch(rng, 200, 3000, 0.12, 220)),
        (0.02, 0.8, roar(rng, glide(1.1, 250, 1900, 2)) * strike(1.1, 0.26, 0.03)),
        (0.02, 0.45, moan(rng, glide(1.1, 110, 260, 3)) * strike(1.1, 0.3, 0.05)),
        (0.25, 0.25, crackle(rng, 0.9, 30, 480)),
    )
    return reverberated(rng, saturated(dry, 2.2), 0.25)
