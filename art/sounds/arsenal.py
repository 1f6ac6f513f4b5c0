"""The saw-blade, the bows, and the sounds of making ready."""

import numpy as np

from art.sounds.dsp import (
    RATE,
    Random,
    Signal,
    band,
    clock,
    curve,
    layered,
    noise,
    phase,
    reverberated,
    saturated,
    strike,
    swept_band,
    wander,
)
from art.sounds.foley import blade, burst, cloth, crunch, plate, rattle, thump, timber, whoosh


def _chain(rng: Random, teeth: Signal) -> Signal:
    """A rasp of so many `teeth` a second, with a whine far above it."""
    seconds = len(teeth) / RATE
    angle = phase(teeth * (1 + 0.03 * wander(rng, seconds, 60)))
    buzz = np.sum([np.sin(angle * n) / n**0.7 for n in range(1, 28)], axis=0)
    clatter = band(noise(rng, seconds), 1500, 7000) * (0.5 + 0.5 * np.cos(angle)) ** 4
    whine = swept_band(noise(rng, seconds), teeth * 17, 25)
    return saturated(layered((0, 1, buzz), (0, 0.9, clatter), (0, 0.4, whine)), 2.2)


def _latch(rng: Random, pitch: float) -> Signal:
    return layered((0, 1, plate(rng, pitch, 0.012, 10)), (0, 0.6, burst(rng, 2000, 9000, 0.002)))


def saw_swing(rng: Random) -> Signal:
    length, crest = 0.6, rng.uniform(0.24, 0.3)
    teeth = rng.uniform(105, 130) * curve(length, (0, 0.55), (crest, 1.2), (0.5, 0.85), (1, 0.45))
    level = curve(length, (0, 0), (0.03, 0.4), (crest, 1), (0.6, 0.35), (1, 0))
    dry = layered(
        (0, 0.7, _chain(rng, teeth) * level),
        (0, 1, whoosh(rng, 0.5, length * crest, rng.uniform(380, 480), 2.6)),
        (0, 0.7, whoosh(rng, 0.56, length * crest, 130, 2.2)),
    )
    return reverberated(rng, saturated(dry, 1.7), 0.14, 0.09)


def saw_hit(rng: Random) -> Signal:
    """The chain bogs down as it bites, and each tooth rings on the armour."""
    length = 0.36
    teeth = rng.uniform(140, 170) * curve(length, (0, 1.1), (0.25, 0.6), (1, 0.85))
    bites = [(0.034 * n, 0.8 * 0.75**n, plate(rng, rng.uniform(500, 1100), 0.03)) for n in range(6)]
    dry = layered(
        (0, 0.9, burst(rng, 1200, 11_000, 0.006)),
        (0, 0.8, thump(rng, 74, 0.07)),
        (0, 0.7, _chain(rng, teeth) * strike(length, 0.17)),
        (0, 0.7, crunch(rng, 600, 6500, 0.09, 260)),
        *bites,
    )
    return reverberated(rng, saturated(dry, 2.6), 0.18)


def _twang(pitch: float, length: float, decay: float) -> Signal:
    angle = phase(pitch * (1 + 0.7 * np.exp(-clock(length) / 0.015)))
    partials = [np.sin(angle * n) / n * strike(length, decay / n**0.5) for n in range(1, 14)]
    return np.sum(partials, axis=0)


def crossbow(rng: Random) -> Signal:
    twang = _twang(rng.uniform(135, 165), 0.3, 0.08)
    dry = layered(
        (0, 0.6, _latch(rng, 1700)),
        (0.012, 0.8, twang),
        (0.016, 1, timber(rng, rng.uniform(330, 400), 0.022)),
        (0.016, 0.5, thump(rng, 105, 0.025)),
        (0.02, 0.4, whoosh(rng, 0.26, 0.03, rng.uniform(3200, 4200), 5)),
    )
    return reverberated(rng, saturated(dry, 2), 0.15, 0.09)


def bow_draw(rng: Random) -> Signal:
    """An arrow is nocked, and the stave creaks faster and higher as it bends."""
    creaks = [
        (
            0.08 + 0.55 * share**0.7,
            rng.uniform(0.4, 1) * (0.5 + share),
            timber(rng, 420 + 330 * share, 0.005),
        )
        for share in np.linspace(0, 1, 34) + rng.uniform(0, 0.015, 34)
    ]
    dry = layered(
        (0, 0.6, timber(rng, 900, 0.01)),
        (0, 1, layered(*creaks)),
        (0.05, 0.2, whoosh(rng, 0.6, 0.45, 3400, 3)),
    )
    return reverberated(rng, saturated(dry, 1.8), 0.1, 0.06)


def bow_loose(rng: Random) -> Signal:
    dry = layered(
        (0, 0.6, burst(rng, 900, 6000, 0.004)),
        (0, 1, _twang(rng.uniform(98, 118), 0.35, 0.1)),
        (0, 0.5, timber(rng, rng.uniform(220, 270), 0.018)),
        (0.01, 0.55, whoosh(rng, 0.34, 0.06, rng.uniform(2400, 3100), 8)),
    )
    return reverberated(rng, saturated(dry, 1.8), 0.12, 0.07)


def bolt_hit(rng: Random) -> Signal:
    length = 0.3
    quiver = (0.5 + 0.5 * np.sin(2 * np.pi * rng.uniform(34, 46) * clock(length))) ** 3
    dry = layered(
        (0, 0.9, burst(rng, 1800, 10_000, 0.003)),
        (0, 0.7, thump(rng, 135, 0.024)),
        (0, 1, plate(rng, rng.uniform(600, 850), 0.026)),
        (0.003, 0.5, crunch(rng, 900, 5000, 0.022)),
        (0.02, 0.4, band(noise(rng, length), 250, 900) * quiver * strike(length, 0.09)),
    )
    return reverberated(rng, saturated(dry, 2.2), 0.13, 0.08)


def switch(rng: Random) -> Signal:
    dry = layered(
        (0, 0.4, cloth(rng, 0.22)),
        (0, 0.4, rattle(rng, 0.1, 3)),
        (0.02, 0.55, whoosh(rng, 0.2, 0.13, rng.uniform(4500, 5500), 9)),
        (0.16, 1, _latch(rng, rng.uniform(800, 1000))),
        (0.16, 0.4, thump(rng, 140, 0.02)),
        (0.16, 0.35, blade(rng, rng.uniform(700, 850), 0.1)),
    )
    return reverberated(rng, saturated(dry, 1.5), 0.12, 0.08)


def charge(rng: Random) -> Signal:
    """A fifth that climbs two octaves to D, fluttering ever faster. Dry, to last one second."""
    climb = clock(1)
    angle = phase(146.83 * 4**climb)
    chord = [np.sin(angle * ratio) / ratio for ratio in (0.5, 1, 1.006, 1.5, 2, 3.01, 4.02)]
    flutter = 1 + 0.35 * np.sin(phase(7 + 22 * climb))
    dry = layered(
        (0, 1, np.sum(chord, axis=0) * flutter),
        (0, 0.8, swept_band(noise(rng, 1), 500 * 12**climb, 4)),
    )
    return saturated(dry, 1.4) * curve(1, (0, 0), (0.02, 0.15), (0.5, 0.4), (0.94, 1), (1, 0.4))


def lock(rng: Random) -> Signal:
    """Two ticks, the second with a small chime on D."""
    chime = np.sin(2 * np.pi * 1174.7 * clock(0.25)) * strike(0.25, 0.045)
    dry = layered((0, 0.6, _latch(rng, 1500)), (0.05, 1, _latch(rng, 2200)), (0.05, 0.5, chime))
    return reverberated(rng, dry, 0.08, 0.05)


def refused(rng: Random) -> Signal:
    """Two muffled knocks, the second lower."""
    knocks = layered(
        (0, 1, timber(rng, 210, 0.022)),
        (0, 0.5, thump(rng, 130, 0.02)),
        (0.085, 0.8, timber(rng, 165, 0.032)),
    )
    return band(knocks, 70, 700)
