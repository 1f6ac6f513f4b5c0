"""What a level does: props that break, gates, a lift, wards, traps, and the dead rising."""

import numpy as np

from art.sounds.dsp import (
    Random,
    Signal,
    band,
    curve,
    echoed,
    layered,
    noise,
    phase,
    reverberated,
    saturated,
    strike,
    swept_band,
    wander,
)
from art.sounds.foley import burst, crunch, plate, rattle, thump, timber, whoosh
from art.sounds.hexes import moan
from art.sounds.sorcery import crackle, drone, glass, glide, roar, tinkle


def _debris(rng: Random, count: int, low: float, high: float, decay: float) -> Signal:
    """Pieces landing over half a second, thinning out."""
    return layered(
        *(
            (
                0.6 * at,
                rng.uniform(0.4, 1) * (1.05 - at),
                timber(rng, rng.uniform(low, high), decay),
            )
            for at in rng.beta(1.2, 2, count)
        )
    )


def _winch(rng: Random, seconds: float, gap: float) -> Signal:
    """A chain over a ratchet, and iron dragged along a groove in the stone."""
    clanks = [
        (at + rng.uniform(0, 0.012), rng.uniform(0.55, 1), plate(rng, rng.uniform(380, 520), 0.025))
        for at in np.arange(0, seconds, gap)
    ]
    drag = band(noise(rng, seconds), 70, 700) * (0.4 + np.abs(wander(rng, seconds, 45)))
    level = curve(seconds, (0, 0), (0.15, 1), (0.85, 1), (1, 0))
    return layered((0, 0.8, layered(*clanks)), (0, 0.8, drag * level))


def break_urn(rng: Random) -> Signal:
    dry = layered(
        (0, 0.9, burst(rng, 1500, 9000, 0.008)),
        (0, 0.7, timber(rng, rng.uniform(230, 300), 0.035)),
        (0, 0.9, plate(rng, rng.uniform(1000, 1300), 0.03, 12)),
        (0.005, 0.7, crunch(rng, 1200, 6500, 0.06, 260)),
        (0.05, 0.6, _debris(rng, 26, 1300, 3000, 0.016)),
    )
    return reverberated(rng, saturated(dry, 2), 0.16, 0.07)


def break_crate(rng: Random) -> Signal:
    dry = layered(
        (0, 0.7, burst(rng, 900, 6000, 0.006)),
        (0, 0.7, thump(rng, 95, 0.04)),
        (0, 1, timber(rng, rng.uniform(160, 200), 0.05)),
        (0.005, 0.9, crunch(rng, 500, 4000, 0.07, 160)),
        (0.05, 0.6, crackle(rng, 0.18, 10, 900)),
        (0.1, 0.6, _debris(rng, 11, 240, 620, 0.03)),
    )
    return reverberated(rng, saturated(dry, 2.2), 0.16, 0.07)


def gate_open(rng: Random) -> Signal:
    dry = layered(
        (0, 0.8, plate(rng, 170, 0.07)),
        (0, 0.6, thump(rng, 75, 0.05)),
        (0.1, 0.9, _winch(rng, 1.05, 0.085)),
        (1.15, 0.7, plate(rng, 230, 0.07)),
        (1.15, 0.5, thump(rng, 85, 0.04)),
    )
    return reverberated(rng, saturated(dry, 1.7), 0.25, 0.09)


def gate_shut(rng: Random) -> Signal:
    dry = layered(
        (0, 0.45, _winch(rng, 0.28, 0.035)),
        (0.28, 0.7, burst(rng, 800, 7000, 0.01)),
        (0.28, 1, thump(rng, 52, 0.13)),
        (0.28, 1, plate(rng, 120, 0.2, 44)),
        (0.38, 0.3, rattle(rng, 0.35, 6)),
    )
    return reverberated(rng, saturated(dry, 2.4), 0.28, 0.12)


def lift(rng: Random) -> Signal:
    """The brake comes off, the chains run for the 2.5 s of a journey, and the deck bumps home."""
    dry = layered(
        (0, 0.7, plate(rng, 150, 0.06)),
        (0, 0.6, timber(rng, 120, 0.06)),
        (0.1, 0.8, _winch(rng, 2.3, 0.14)),
        (2.45, 0.8, timber(rng, 105, 0.07)),
        (2.45, 0.6, thump(rng, 66, 0.06)),
        (2.5, 0.25, rattle(rng, 0.25, 5)),
    )
    return reverberated(rng, saturated(dry, 1.6), 0.2, 0.08)


def pendulum(rng: Random) -> Signal:
    """The axle knocks as a swing starts, and the air is loudest as the blade passes, 0.75 s in."""
    dry = layered(
        (0, 0.3, timber(rng, rng.uniform(130, 160), 0.05)),
        (0.03, 0.15, plate(rng, rng.uniform(300, 360), 0.04)),
        (0.2, 1, whoosh(rng, 1.1, 0.55, rng.uniform(380, 440), 2)),
        (0.45, 0.35, whoosh(rng, 0.6, 0.3, 2200, 9)),
    )
    return reverberated(rng, saturated(dry, 1.4), 0.16, 0.07)


def _ward(rng: Random, pitch: Signal) -> Signal:
    chord = drone(rng, pitch, (1, 1.414, 2, 3, 4, 5.66, 8))
    return layered(
        (0, 1, chord * (1 + 0.3 * np.sin(phase(pitch / 11)))),
        (0, 0.6, swept_band(rng.normal(size=len(pitch)), pitch * 14, 5)),
    )


def ward_up(rng: Random) -> Signal:
    """It climbs, and locks with a thud."""
    level = curve(1.1, (0, 0.1), (0.3, 1), (0.5, 0.45), (1, 0)) ** 1.5
    dry = layered(
        (0, 1, _ward(rng, glide(1.1, 55, 146.8, 7)) * level),
        (0.32, 0.7, thump(rng, 73, 0.07)),
        (0.32, 0.3, glass(830.6, 0.14)),
        (0.32, 0.3, glass(587.3, 0.14)),
    )
    return reverberated(rng, saturated(dry, 1.6), 0.28, 0.09)


def ward_down(rng: Random) -> Signal:
    """It cracks, sinks, and leaves a clean fifth."""
    dry = layered(
        (0, 0.6, crunch(rng, 1500, 7000, 0.04)),
        (0, 1, _ward(rng, glide(0.9, 146.8, 45, 1.5)) * strike(0.9, 0.28, 0.01)),
        (0.02, 0.35, tinkle(rng, 0.6, 16)),
        (0.2, 0.35, glass(1174.7, 0.16)),
        (0.3, 0.35, glass(1760, 0.16)),
    )
    return reverberated(rng, saturated(dry, 1.4), 0.28, 0.09)


def enemy_spawn(rng: Random) -> Signal:
    swell = curve(0.8, (0, 0.15), (0.55, 1), (1, 0)) ** 2
    dry = layered(
        (0, 0.7, moan(rng, glide(0.8, 58, 124)) * swell),
        (0, 0.7, echoed(whoosh(rng, 0.7, 0.42, 1300, 3), 0.006, 0.6)),
        (0, 0.35, crackle(rng, 0.5, 16, 500)),
        (0.44, 0.7, thump(rng, 70, 0.06)),
        (0.46, 0.3, rattle(rng, 0.2, 4)),
    )
    return reverberated(rng, saturated(dry, 1.6), 0.22, 0.08)


def vent_warn(rng: Random) -> Signal:
    """A hiss and a whistle that rise, while the grate chatters ever faster."""
    swell = curve(0.9, (0, 0), (0.04, 0.4), (0.9, 1), (1, 0))
    chatter = [(0.85 * n**0.65, 0.5 + n, plate(rng, 700, 0.012)) for n in np.linspace(0, 1, 14)]
    dry = layered(
        (0, 0.8, swept_band(noise(rng, 0.9), glide(0.9, 1800, 4800), 1.5) * swell),
        (0, 0.7, swept_band(noise(rng, 0.9), glide(0.9, 650, 1400), 30) * swell),
        (0, 0.5, layered(*chatter)),
    )
    return reverberated(rng, saturated(dry, 1.4), 0.12, 0.05)


def vent_fire(rng: Random) -> Signal:
    level = curve(1.2, (0, 0), (0.03, 1), (0.5, 0.75), (1, 0)) ** 1.5
    dry = layered(
        (0, 0.8, thump(rng, 64, 0.07)),
        (0, 1, roar(rng, glide(1.2, 1300, 380, 2), 40) * level),
        (0, 0.6, roar(rng, glide(1.2, 170, 110)) * level),
        (0.1, 0.3, crackle(rng, 1, 24)),
    )
    return reverberated(rng, saturated(dry, 1.8), 0.16, 0.07)
