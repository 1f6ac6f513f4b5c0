"""The music that ends a duel: horns, a war drum and a bell, in D."""

from art.sounds.dsp import RATE, Random, Signal, curve, layered, reverberated
from art.sounds.foley import burst
from art.sounds.instruments import bell, drum, horns

_LENGTH = 2.9


def _in_the_mountains(rng: Random, dry: Signal) -> Signal:
    return reverberated(rng, dry, 0.5, 0.3)[: round(_LENGTH * RATE)] * curve(
        _LENGTH, (0.8, 1), (1, 0)
    )


def victory(rng: Random) -> Signal:
    """B flat, C, D major: the climb out of a minor key."""
    dry = layered(
        (0, 0.5, drum(rng)),
        (0, 0.7, horns(rng, (46, 53, 62, 65), 0.34, 1200)),
        (0.32, 0.5, horns(rng, (48, 55, 64, 67), 0.16, 1300)),
        (0.48, 0.6, horns(rng, (48, 55, 64, 67), 0.17, 1400)),
        (0.48, 0.25, drum(rng)),
        (0.64, 0.6, drum(rng)),
        (0.64, 1, horns(rng, (38, 50, 57, 66, 69, 74), 1.75, 1700)),
        (0.62, 0.1, burst(rng, 3500, 12_000, 0.4, 0.02)),
    )
    return _in_the_mountains(rng, dry)


def defeat(rng: Random) -> Signal:
    """A toll, and a line that sinks by a semitone onto D."""
    dry = layered(
        (0, 0.7, drum(rng)),
        (0, 0.75, bell(62, _LENGTH)),
        (0.03, 0.55, horns(rng, (38, 50, 53), 0.65, 700)),
        (0.55, 0.55, horns(rng, (43, 46, 51), 0.65, 620)),
        (1.08, 0.5, drum(rng)),
        (1.08, 0.7, horns(rng, (38, 45, 50), 1.45, 520)),
    )
    return _in_the_mountains(rng, dry)
