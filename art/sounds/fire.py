"""The hero's fire and light."""

import numpy as np

from art.sounds.dsp import Random, Signal, curve, layered, phase, reverberated, saturated, strike
from art.sounds.foley import burst, crunch, thump, whoosh
from art.sounds.sorcery import crackle, drone, glass, glide, roar


def _blast(rng: Random, pitch: float, decay: float) -> Signal:
    length = decay * 5
    layers = layered(
        (0, 0.7, burst(rng, 900, 9000, 0.012)),
        (0.004, 0.8, thump(rng, pitch, decay * 0.55)),
        (0, 0.6, crunch(rng, 300, 3500, decay * 0.4, 300)),
        (0, 1, roar(rng, glide(length, 1900, 110, 3)) * strike(length, decay, 0.004)),
    )
    return saturated(layers, 2.6)


def cast_charge(rng: Random) -> Signal:
    """An indrawn breath and a rising fifth, to suit any of the hero's spells."""
    swell = curve(0.7, (0, 0.05), (0.1, 0.3), (0.7, 1), (1, 0))
    chord = drone(rng, glide(0.7, 220, 293.7, 2), (0.5, 1, 1.5, 2, 3, 4, 6))
    dry = layered(
        (0, 0.7, chord * swell * (1 + 0.3 * np.sin(phase(glide(0.7, 9, 24))))),
        (0, 1, whoosh(rng, 0.7, 0.5, 2200, 3)),
        (0, 0.25, glass(1174.7, 0.1)),
    )
    return reverberated(rng, dry, 0.25, 0.09)


def fireball_launch(rng: Random) -> Signal:
    flame = roar(rng, glide(0.65, rng.uniform(1300, 1700), 240, 2), 45) * strike(0.65, 0.2, 0.025)
    dry = layered(
        (0, 0.6, thump(rng, 88, 0.05)),
        (0, 1, flame),
        (0, 0.4, whoosh(rng, 0.35, 0.06, 2800, 1.5)),
        (0.03, 0.3, crackle(rng, 0.5, 16)),
    )
    return reverberated(rng, saturated(dry, 1.7), 0.14, 0.08)


def fireball_burst(rng: Random) -> Signal:
    dry = layered((0, 1, _blast(rng, 62, 0.22)), (0.15, 0.25, crackle(rng, 0.9, 30)))
    return reverberated(rng, dry, 0.22)


def meteor_fall(rng: Random) -> Signal:
    """A roar that nears for a second, under a falling howl."""
    nearing = curve(1.15, (0, 0.25), (0.5, 0.6), (0.87, 1), (1, 0)) ** 2
    dry = layered(
        (0, 1, roar(rng, glide(1.15, 260, 900), 40) * nearing),
        (0, 0.7, roar(rng, glide(1.15, 70, 130)) * nearing),
        (0, 0.22, drone(rng, glide(1.15, 1500, 420), (1, 1.13, 1.5)) * nearing**0.6),
    )
    return reverberated(rng, saturated(dry, 1.6), 0.2, 0.08)


def meteor_burst(rng: Random) -> Signal:
    dry = layered(
        (0, 1, _blast(rng, 44, 0.45)),
        (0.11, 0.5, _blast(rng, 70, 0.16)),
        (0.35, 0.35, crackle(rng, 1.6, 60, 420)),
        (0.3, 0.15, crackle(rng, 1.7, 40)),
    )
    return reverberated(rng, saturated(dry, 1.3), 0.3, 0.2)


def ray_start(rng: Random) -> Signal:
    """It leaps up to the D that the ray then hums."""
    chord = drone(rng, glide(0.8, 110, 293.7, 14), (0.5, 1, 1.5, 2, 2.52, 3, 4, 6, 8))
    dry = layered(
        (0, 0.5, thump(rng, 100, 0.05)),
        (0, 1, saturated(chord, 2) * strike(0.8, 0.26, 0.015)),
        (0, 0.5, burst(rng, 2500, 9000, 0.1, 0.01)),
        (0.04, 0.35, glass(2349.3, 0.14)),
    )
    return reverberated(rng, dry, 0.25, 0.09)


def ray_hit(rng: Random) -> Signal:
    dry = layered(
        (0, 1, crunch(rng, 1800, 7000, 0.04, 1500)),
        (0, 0.6, burst(rng, 300, 1200, 0.025, 0.003)),
        (0, 0.4, thump(rng, 150, 0.018)),
    )
    return reverberated(rng, saturated(dry, 1.5), 0.08, 0.04)
