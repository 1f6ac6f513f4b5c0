"""Sounds that repeat for as long as an effect lasts. Each is a column of mono samples."""

import numpy as np

from art.sounds.dsp import RATE, Random, Signal, band, clock, layered, noise, normalised, wander
from art.sounds.foley import burst

_PEAK = 0.6
_OVERLAP = 0.5


def fire(rng: Random) -> Signal:
    """A low flutter and a faint hiss, under many small snaps and a few large ones."""
    length = 5 + _OVERLAP
    roar = band(noise(rng, length), 60, 420) * (1 + 0.3 * wander(rng, length, 7))
    hiss = band(noise(rng, length), 1500, 7000) * (1 + 0.4 * wander(rng, length, 13))
    snaps = [
        (
            start,
            0.08 + 0.9 * rng.uniform() ** 5,
            burst(rng, low, low * 3, rng.uniform(0.001, 0.005)),
        )
        for start, low in zip(rng.uniform(0, length, 110), rng.uniform(700, 3500, 110), strict=True)
    ]
    return _looped(layered((0, 0.35, roar), (0, 0.04, hiss), *snaps)[: len(roar)])


def hum(rng: Random) -> Signal:
    """Held power: a beating fifth on D, with a fizz above it."""
    length = 2 + _OVERLAP
    time = clock(length)
    # Every pitch turns a whole number of times in the loop, so the overlap is in phase.
    pitches = (73.5, 147, 148, 220, 221.5, 294, 441)
    chord = np.sum([np.sin(2 * np.pi * pitch * time) / pitch for pitch in pitches], axis=0)
    fizz = band(noise(rng, length), 1800, 5000) * (1 + 0.6 * np.sin(2 * np.pi * 12 * time))
    return _looped(layered((0, 1, chord), (0, 0.12, fizz)))


def _looped(sound: Signal) -> Signal:
    """Fades the tail in over the start, so that the end meets it."""
    count = round(_OVERLAP * RATE)
    rise = np.linspace(0, 1, count)
    start = sound[:count] * rise + sound[-count:] * (1 - rise)
    return _PEAK * normalised(np.concatenate((start, sound[count:-count])))[:, np.newaxis]
