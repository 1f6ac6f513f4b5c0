"""The hero's ice."""

from art.sounds.dsp import Random, Signal, layered, reverberated, saturated, strike
from art.sounds.foley import burst, crunch, thump, whoosh
from art.sounds.sorcery import crackle, drone, glass, glide, tinkle


def shard_launch(rng: Random) -> Signal:
    pitch = rng.uniform(1900, 2600)
    dry = layered(
        (0, 0.6, glass(pitch, 0.06)),
        (0, 1, whoosh(rng, 0.26, 0.04, pitch * 2, 4)),
        (0, 0.5, whoosh(rng, 0.2, 0.03, 900, 2)),
    )
    return reverberated(rng, saturated(dry, 1.4), 0.14, 0.06)


def shard_hit(rng: Random) -> Signal:
    dry = layered(
        (0, 1, burst(rng, 2500, 12_000, 0.004)),
        (0, 0.6, thump(rng, 150, 0.02)),
        (0, 0.8, crunch(rng, 1500, 8000, 0.03)),
        (0.015, 0.5, tinkle(rng, 0.28, 12)),
    )
    return reverberated(rng, saturated(dry, 2), 0.12, 0.06)


def frost_cast(rng: Random) -> Signal:
    dry = layered(
        (0, 1, whoosh(rng, 0.6, 0.1, 1500, 5)),
        (0, 0.6, whoosh(rng, 0.4, 0.07, 380, 2)),
        (0, 0.4, glass(1760, 0.12)),
        (0.05, 0.4, tinkle(rng, 0.55, 16)),
    )
    return reverberated(rng, saturated(dry, 1.4), 0.22, 0.09)


def frost_burst(rng: Random) -> Signal:
    """A shatter, then the falling chirps of a lake freezing over."""
    chirps = [
        (at, 0.3 - at * 0.4, drone(rng, glide(0.3, 3400, 380, 3), (1, 1.31)) * strike(0.3, 0.07))
        for at in (0.02, 0.17, 0.29, 0.46)
    ]
    dry = layered(
        (0, 0.9, burst(rng, 2000, 12_000, 0.012)),
        (0, 0.8, thump(rng, 78, 0.075)),
        (0, 0.9, crunch(rng, 900, 7500, 0.13, 420)),
        (0.03, 0.55, tinkle(rng, 1.1, 50)),
        (0.08, 0.4, crackle(rng, 0.9, 50, 1900)),
        *chirps,
    )
    return reverberated(rng, saturated(dry, 2), 0.25)
