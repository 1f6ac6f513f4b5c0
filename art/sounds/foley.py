"""The layers that physical sounds are mixed from."""

import numpy as np

from art.sounds.dsp import (
    Random,
    Signal,
    band,
    clock,
    curve,
    layered,
    noise,
    phase,
    saturated,
    strike,
    swept_band,
    wander,
)

# The bending modes of a free bar, as multiples of the first.
_BAR_MODES = (1, 2.756, 5.404, 8.933, 13.34, 18.64, 24.81)


def burst(rng: Random, low: float, high: float, decay: float, attack: float = 0.0006) -> Signal:
    length = (decay + attack) * 7
    return band(noise(rng, length), low, high) * strike(length, decay, attack)


def thump(rng: Random, pitch: float, decay: float) -> Signal:
    """Weight: a low tone that drops fast, roughened so that it does not sound like a drum."""
    length = decay * 7
    falling = pitch * rng.uniform(0.9, 1.1) * (1 + 1.3 * np.exp(-clock(length) / 0.014))
    tone = np.sin(phase(falling)) * strike(length, decay, 0.001)
    return saturated(
        layered((0, 1, tone), (0, 0.7, burst(rng, pitch, pitch * 6, decay * 0.7))), 1.6
    )


def plate(rng: Random, lowest: float, decay: float, modes: int = 28) -> Signal:
    """Struck sheet steel: many unrelated modes, too dense to have a pitch."""
    length = decay * 7
    time = clock(length)
    sound = np.zeros_like(time)
    for ratio in np.geomspace(1, min(14, 13_000 / lowest), modes) * rng.uniform(0.92, 1.08, modes):
        life = decay * rng.uniform(0.5, 1.2) / ratio**0.35
        tone = np.sin(2 * np.pi * lowest * ratio * time + rng.uniform(0, 2 * np.pi))
        sound += tone * strike(length, life, 0.0002) * rng.uniform(0.3, 1) / ratio**0.25
    return sound


def blade(rng: Random, lowest: float, decay: float) -> Signal:
    """A ringing sword: a bar's modes in close pairs that beat, bent both flat and edgewise."""
    length = decay * 6
    time = clock(length)
    sound = np.zeros_like(time)
    for pitch in np.outer((1, 1.47, 2.31), _BAR_MODES).ravel() * lowest:
        if pitch < 13_000:
            level = rng.uniform(0.4, 1) * np.exp(-(np.log(pitch / 3200) ** 2) / 1.6)
            centre = pitch * rng.uniform(0.98, 1.02)
            pair = np.sin(2 * np.pi * centre * time)
            pair += 0.5 * np.sin(2 * np.pi * (centre + rng.uniform(3, 13)) * time)
            sound += level * pair * strike(length, decay * min(1.1, (2000 / pitch) ** 0.6), 0.0002)
    return sound


def timber(rng: Random, lowest: float, decay: float) -> Signal:
    """Knocked wood: a few low modes that die almost at once."""
    length = decay * 7
    time = clock(length)
    sound = np.zeros_like(time)
    for ratio in np.array([1, 1.58, 2.57, 3.9, 5.2, 7.1]) * rng.uniform(0.95, 1.05, 6):
        tone = np.sin(2 * np.pi * lowest * ratio * time)
        sound += tone * strike(length, decay / ratio**0.7, 0.0003) / ratio**0.4
    return sound


def crunch(rng: Random, low: float, high: float, decay: float, rate: float = 700) -> Signal:
    """Noise torn into grains: buckling steel, or grit under a boot."""
    length = decay * 6
    grains = np.abs(wander(rng, length, rate)) ** 2.5
    return saturated(band(noise(rng, length) * grains, low, high) * strike(length, decay), 2)


def mail(rng: Random, seconds: float, links: int) -> Signal:
    """Small rings shaken together, thinning out."""
    starts = rng.beta(1.3, 2.8, links) * seconds
    return layered(
        *(
            (
                at,
                rng.uniform(0.2, 1) * (1.05 - at / seconds),
                plate(rng, rng.uniform(2600, 5600), 0.012, 5),
            )
            for at in starts
        )
    )


def rattle(rng: Random, seconds: float, knocks: int) -> Signal:
    """Strapped plates knocking against each other."""
    starts = (np.arange(knocks) + rng.uniform(0, 0.8, knocks)) * seconds / knocks
    return layered(
        *(
            (
                at,
                rng.uniform(0.5, 1) * (1.1 - at / seconds),
                plate(rng, rng.uniform(520, 1300), rng.uniform(0.014, 0.03)),
            )
            for at in starts
        )
    )


def cloth(rng: Random, seconds: float) -> Signal:
    flutter = 0.4 + np.abs(wander(rng, seconds, 55))
    return (
        band(noise(rng, seconds), 280, 2400)
        * flutter
        * curve(seconds, (0, 0.3), (0.25, 1), (1, 0)) ** 2
    )


def whoosh(rng: Random, seconds: float, peak: float, pitch: float, sharpness: float) -> Signal:
    """Air round something that is fastest `peak` seconds in. Pitch and level follow its speed."""
    time = clock(seconds)
    width = np.where(time < peak, peak * 0.75, (seconds - peak) * 0.48)
    speed = np.exp(-(((time - peak) / width) ** 2))
    air = swept_band(noise(rng, seconds), pitch * (0.3 + 0.7 * speed), sharpness)
    return (
        band(air, 40, min(pitch * 3.5, 15_000))
        * speed
        * curve(seconds, (0, 0), (0.02, 1), (0.85, 1), (1, 0))
    )
