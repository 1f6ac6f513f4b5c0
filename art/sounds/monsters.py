"""The hound's voice, and the colossus's feet and bell."""

from art.sounds.dsp import Random, Signal, curve, layered, reverberated, saturated, strike
from art.sounds.foley import burst, crunch, plate, thump
from art.sounds.instruments import bell
from art.sounds.sorcery import crackle
from art.sounds.voices import AH, EH, OO, UH, mouth, throat


def howl(rng: Random) -> Signal:
    pitch = 440 * curve(1.15, (0, 0.5), (0.14, 0.93), (0.3, 1), (0.7, 0.96), (1, 0.66))
    level = curve(1.15, (0, 0), (0.06, 0.6), (0.25, 1), (0.7, 0.8), (1, 0))
    dry = layered(
        (0, 1, mouth(throat(rng, pitch, 0.08, 0.1), [AH, UH, OO, OO], 0.9) * level),
        (0, 0.35, mouth(throat(rng, pitch * 0.354, 0.8, 0.3), [AH, UH, OO], 1.2) * level),
    )
    return reverberated(rng, saturated(dry, 1.5), 0.35, 0.12)


def yelp(rng: Random) -> Signal:
    pitch = rng.uniform(520, 640) * curve(0.2, (0, 0.7), (0.18, 1.1), (0.5, 0.9), (1, 0.45))
    voice = mouth(throat(rng, pitch, 0.45, 0.3), [EH, AH, OO], 0.85)
    level = curve(0.2, (0, 0), (0.06, 1), (0.45, 0.7), (1, 0))
    return reverberated(rng, saturated(voice * level, 2), 0.14, 0.06)


def tread(rng: Random) -> Signal:
    dry = layered(
        (0, 1, thump(rng, 46, 0.1)),
        (0, 0.6, crunch(rng, 140, 1400, 0.07, 170)),
        (0.08, 0.15, crackle(rng, 0.4, 10, 600)),
    )
    return reverberated(rng, saturated(dry, 2.2), 0.2, 0.08)


def toll(rng: Random) -> Signal:
    """The hammer's bell, tuned to the D that the colossus's music stands on."""
    dry = layered(
        (0, 0.5, burst(rng, 700, 6000, 0.006)),
        (0, 0.5, plate(rng, 330, 0.08)),
        (0, 1, bell(50, 2) * strike(2, 2)),
    )
    return reverberated(rng, saturated(dry, 1.5), 0.2, 0.08)


def stone_break(rng: Random) -> Signal:
    """A crack, the mass giving way, and its pieces landing."""
    dry = layered(
        (0, 0.9, burst(rng, 900, 7000, 0.008)),
        (0, 0.3, plate(rng, 240, 0.09)),
        (0.02, 1, thump(rng, 52, 0.11)),
        (0.02, 0.8, crunch(rng, 160, 2600, 0.12, 220)),
        (0.12, 0.35, crackle(rng, 0.8, 26, 500)),
        (0.5, 0.5, thump(rng, 70, 0.05)),
        (0.5, 0.3, crunch(rng, 200, 1800, 0.06, 200)),
    )
    return reverberated(rng, saturated(dry, 2), 0.22, 0.1)
