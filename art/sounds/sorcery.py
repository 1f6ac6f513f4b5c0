"""The layers that spells are mixed from."""

import numpy as np

from art.sounds.dsp import (
    RATE,
    Random,
    Signal,
    clock,
    layered,
    noise,
    phase,
    saturated,
    strike,
    swept_band,
    wander,
)
from art.sounds.foley import burst
from art.sounds.instruments import hertz

# The modes of a small glass bell, as multiples of the first.
_GLASS_MODES = (1, 2.32, 4.25, 6.63)


def glide(seconds: float, start: float, end: float, haste: float = 1) -> Signal:
    """A pitch that slides evenly to the ear, or with more `haste` does most of it early."""
    return start * (end / start) ** (1 - (1 - clock(seconds) / seconds) ** haste)


def roar(rng: Random, centre: Signal, flutter: float = 28) -> Signal:
    """Turbulent flame, loudest round the moving pitch `centre`."""
    seconds = len(centre) / RATE
    air = swept_band(swept_band(noise(rng, seconds), centre, 0.8), centre, 0.6)
    return saturated(air * (0.6 + np.abs(wander(rng, seconds, flutter))), 2)


def drone(rng: Random, pitch: Signal, ratios: tuple[float, ...]) -> Signal:
    """A chord on a moving `pitch`, each note a pair that beats."""
    angle = phase(pitch)
    pairs = [
        (np.sin(angle * ratio) + 0.6 * np.sin(angle * ratio * rng.uniform(1.004, 1.012))) / ratio
        for ratio in ratios
    ]
    return np.sum(pairs, axis=0)


def glass(pitch: float, decay: float) -> Signal:
    length = decay * 6
    angle = 2 * np.pi * pitch * clock(length)
    modes = [
        np.sin(angle * ratio) * strike(length, decay / ratio) / ratio
        for ratio in _GLASS_MODES
        if pitch * ratio < 15_000
    ]
    return np.sum(modes, axis=0)


def chimes(notes: tuple[int, ...], gap: float, decay: float) -> Signal:
    return layered(*((n * gap, 1, glass(hertz(note), decay)) for n, note in enumerate(notes)))


def tinkle(rng: Random, seconds: float, count: int) -> Signal:
    """Bits of ice landing, thinning out."""
    return layered(
        *(
            (
                at * seconds,
                rng.uniform(0.3, 1) * (1.05 - at) ** 2,
                glass(rng.uniform(2200, 6500), 0.025),
            )
            for at in rng.beta(1, 2, count)
        )
    )


def crackle(rng: Random, seconds: float, count: int, low: float = 1400) -> Signal:
    """Snaps, thinning out: embers, or with a lower `low`, falling stones."""
    snaps = []
    for at in rng.beta(1.1, 2, count):
        pitch = low * rng.uniform(0.6, 2.2)
        level = (0.2 + rng.uniform() ** 3) * (1.05 - at) ** 1.5
        snaps.append((at * seconds, level, burst(rng, pitch, pitch * 3, 4 / pitch)))
    return layered(*snaps)
