"""The music that ends a duel: horns, a war drum and a bell, in D."""

import numpy as np

from art.sounds.dsp import (
    RATE,
    Random,
    Signal,
    clock,
    curve,
    layered,
    phase,
    reverberated,
    strike,
    wander,
)
from art.sounds.foley import burst, thump

_LENGTH = 2.9
# Ratio, level and decay of a church bell's partials. The minor third is what makes it mournful.
_BELL = (
    (0.5, 0.5, 1.2),
    (1, 0.8, 0.9),
    (1.19, 0.7, 0.7),
    (1.5, 0.3, 0.5),
    (2, 1, 0.6),
    (2.51, 0.3, 0.3),
    (3.01, 0.45, 0.3),
    (4.1, 0.3, 0.18),
    (5.43, 0.2, 0.1),
)


def _hertz(note: int) -> float:
    """From a MIDI note number."""
    return 440 * 2 ** ((note - 69) / 12)


def _horns(rng: Random, notes: tuple[int, ...], seconds: float, brightness: float) -> Signal:
    """Three players to a note. Like real brass, they scoop into pitch and brighten with force."""
    time = clock(seconds)
    release = np.clip((seconds - time) / (seconds * 0.45), 0, 1)
    force = (1 - np.exp(-time / 0.025)) * (0.8 + 0.2 * np.exp(-time / 0.12)) * release
    sound = np.zeros_like(time)
    for note in np.repeat(notes, 3):
        drift = (
            rng.normal(0, 0.003) + 0.0018 * wander(rng, seconds, 9) - 0.025 * np.exp(-time / 0.025)
        )
        angle = phase(_hertz(note) * (1 + drift)) + rng.uniform(0, 2 * np.pi)
        for n in range(1, int(8000 / _hertz(note))):
            tone = np.exp(-n * _hertz(note) / (200 + brightness * force**2)) / n**0.45
            sound += np.sin(angle * n) * tone * force
    return sound


def _drum(rng: Random) -> Signal:
    return layered((0, 1, thump(rng, 68, 0.17)), (0, 0.4, burst(rng, 200, 1800, 0.03)))


def _bell(note: int) -> Signal:
    time = clock(_LENGTH)
    sound = np.zeros_like(time)
    for ratio, level, decay in _BELL:
        beating = 1 + 0.25 * np.cos(2 * np.pi * 1.7 * ratio * time)
        sound += (
            level
            * np.sin(2 * np.pi * _hertz(note) * ratio * time)
            * beating
            * strike(_LENGTH, decay)
        )
    return sound


def _in_the_mountains(rng: Random, dry: Signal) -> Signal:
    return reverberated(rng, dry, 0.5, 0.3)[: round(_LENGTH * RATE)] * curve(
        _LENGTH, (0.8, 1), (1, 0)
    )


def victory(rng: Random) -> Signal:
    """B flat, C, D major: the climb out of a minor key."""
    dry = layered(
        (0, 0.5, _drum(rng)),
        (0, 0.7, _horns(rng, (46, 53, 62, 65), 0.34, 1200)),
        (0.32, 0.5, _horns(rng, (48, 55, 64, 67), 0.16, 1300)),
        (0.48, 0.6, _horns(rng, (48, 55, 64, 67), 0.17, 1400)),
        (0.48, 0.25, _drum(rng)),
        (0.64, 0.6, _drum(rng)),
        (0.64, 1, _horns(rng, (38, 50, 57, 66, 69, 74), 1.75, 1700)),
        (0.62, 0.1, burst(rng, 3500, 12_000, 0.4, 0.02)),
    )
    return _in_the_mountains(rng, dry)


def defeat(rng: Random) -> Signal:
    """A toll, and a line that sinks by a semitone onto D."""
    dry = layered(
        (0, 0.7, _drum(rng)),
        (0, 0.75, _bell(62)),
        (0.03, 0.55, _horns(rng, (38, 50, 53), 0.65, 700)),
        (0.55, 0.55, _horns(rng, (43, 46, 51), 0.65, 620)),
        (1.08, 0.5, _drum(rng)),
        (1.08, 0.7, _horns(rng, (38, 45, 50), 1.45, 520)),
    )
    return _in_the_mountains(rng, dry)
