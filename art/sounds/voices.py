"""Grunts and snarls: an unsteady throat, shaped by the resonances of a mouth."""

import numpy as np

from art.sounds.dsp import (
    RATE,
    Random,
    Signal,
    band,
    curve,
    echoed,
    layered,
    noise,
    normalised,
    phase,
    reverberated,
    saturated,
    swept_band,
    wander,
)
from art.sounds.foley import crunch

Vowel = tuple[float, float, float, float]
"""The first four formants."""

UH: Vowel = (620, 1150, 2450, 3350)
AH: Vowel = (760, 1250, 2550, 3450)
EH: Vowel = (580, 1650, 2450, 3400)
OO: Vowel = (380, 850, 2300, 3200)


def throat(rng: Random, pitch: Signal, rasp: float, breath: float | Signal) -> Signal:
    seconds = len(pitch) / RATE
    angle = phase(
        pitch * (1 + 0.07 * rasp * wander(rng, seconds, 140) + 0.015 * wander(rng, seconds, 18))
    )
    harmonics = range(1, int(6000 / pitch.max()))
    pulses = normalised(np.sum([np.sin(angle * n) / n**0.9 for n in harmonics], axis=0))
    # Strained folds close unevenly, which adds a tone an octave down.
    pulses *= 1 + rasp * (0.5 * np.sin(angle / 2) + 0.35 * wander(rng, seconds, 90))
    air = band(noise(rng, seconds), 300, 6000) * (0.65 + 0.35 * np.cos(angle))
    return pulses + breath * air


def mouth(source: Signal, vowels: list[Vowel], size: float) -> Signal:
    """Glides through the vowels. A larger `size` is a larger head."""
    progress = np.linspace(0, len(vowels) - 1, len(source))
    voice = 0.25 * band(source, 90, 350)
    for formant, level, sharpness in zip(
        np.transpose(vowels), (1, 0.9, 0.55, 0.35), (5, 8, 12, 13), strict=True
    ):
        centre = np.interp(progress, np.arange(len(vowels)), formant) / size
        voice += level * swept_band(source, centre, sharpness)
    return voice


def pain(rng: Random) -> Signal:
    length, top = rng.uniform(0.22, 0.3), rng.uniform(140, 172)
    pitch = top * curve(length, (0, 0.85), (0.14, 1), (0.5, 0.84), (1, 0.52))
    breath = curve(length, (0, 0.9), (0.12, 0.25), (0.55, 0.3), (1, 1.2))
    opening = (UH, AH, EH)[rng.integers(3)]
    voice = mouth(throat(rng, pitch, 0.5, breath), [opening, UH, OO], 1.06)
    voice *= curve(length, (0, 0), (0.05, 1), (0.35, 0.85), (0.7, 0.25), (1, 0))
    helmeted = band(echoed(saturated(voice, 1.8), 0.0013, 0.42), 110, 3200)
    return reverberated(rng, helmeted, 0.12, 0.07)


def _undead(rng: Random, pitch: Signal, vowels: list[Vowel], level: Signal) -> Signal:
    """Two throats out of tune and a dry hiss, fluttering inside an empty breastplate."""
    seconds = len(pitch) / RATE
    flutter = 1 + 0.5 * np.sin(phase(rng.uniform(24, 32) + 5 * wander(rng, seconds, 12)))
    voice = layered(
        (0, 1, mouth(throat(rng, pitch, 1.2, 0.5), vowels, 1.2) * flutter),
        (0, 0.6, mouth(throat(rng, pitch * 0.53, 0.9, 0.2), vowels, 1.7)),
        (0, 0.3, mouth(band(noise(rng, seconds), 1200, 9000), vowels, 0.75) * flutter),
    )
    return echoed(saturated(voice * level, 2.4), 0.0061, 0.35)


def growl(rng: Random) -> Signal:
    """Swells toward the blow that it warns of."""
    length, crest = rng.uniform(0.55, 0.7), rng.uniform(0.6, 0.75)
    pitch = rng.uniform(72, 92) * curve(length, (0, 0.72), (crest, 1.25), (1, 0.9))
    level = curve(length, (0, 0), (0.03, 0.4), (crest, 1), (0.86, 0.55), (1, 0))
    vowels = [OO, UH, (AH, EH)[rng.integers(2)], AH]
    return reverberated(rng, _undead(rng, pitch, vowels, level), 0.22, 0.12)


def revenant_pain(rng: Random) -> Signal:
    length = rng.uniform(0.3, 0.4)
    pitch = rng.uniform(150, 200) * curve(length, (0, 0.8), (0.12, 1.1), (0.45, 0.8), (1, 0.36))
    level = curve(length, (0, 0), (0.03, 1), (0.3, 0.8), (0.7, 0.22), (1, 0))
    dry = layered(
        (0, 1, _undead(rng, pitch, [EH, AH, OO], level)),
        (0, 0.2, crunch(rng, 1200, 4500, 0.06, 150)),
    )
    return reverberated(rng, dry, 0.2, 0.1)
