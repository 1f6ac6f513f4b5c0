"""The band. Notes are MIDI numbers."""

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
    strike,
    wander,
)
from art.sounds.foley import burst, thump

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


def hertz(note: int) -> float:
    """From a MIDI note number."""
    return 440 * 2 ** ((note - 69) / 12)


def horns(rng: Random, notes: tuple[int, ...], seconds: float, brightness: float) -> Signal:
    """Three players to a note. Like real brass, they scoop into pitch and brighten with force."""
    time = clock(seconds)
    release = np.clip((seconds - time) / (seconds * 0.45), 0, 1)
    force = (1 - np.exp(-time / 0.025)) * (0.8 + 0.2 * np.exp(-time / 0.12)) * release
    sound = np.zeros_like(time)
    for note in np.repeat(notes, 3):
        drift = (
            rng.normal(0, 0.003) + 0.0018 * wander(rng, seconds, 9) - 0.025 * np.exp(-time / 0.025)
        )
        angle = phase(hertz(note) * (1 + drift)) + rng.uniform(0, 2 * np.pi)
        for n in range(1, int(8000 / hertz(note))):
            tone = np.exp(-n * hertz(note) / (200 + brightness * force**2)) / n**0.45
            sound += np.sin(angle * n) * tone * force
    return sound


def drum(rng: Random) -> Signal:
    return layered((0, 1, thump(rng, 68, 0.17)), (0, 0.4, burst(rng, 200, 1800, 0.03)))


def bell(note: int, seconds: float) -> Signal:
    time = clock(seconds)
    sound = np.zeros_like(time)
    for ratio, level, decay in _BELL:
        beating = 1 + 0.25 * np.cos(2 * np.pi * 1.7 * ratio * time)
        sound += (
            level
            * np.sin(2 * np.pi * hertz(note) * ratio * time)
            * beating
            * strike(seconds, decay)
        )
    return sound


def tom(rng: Random) -> Signal:
    return layered((0, 1, thump(rng, 135, 0.06)), (0, 0.5, burst(rng, 400, 3000, 0.016)))


def snare(rng: Random) -> Signal:
    return layered((0, 0.6, thump(rng, 200, 0.025)), (0, 1, burst(rng, 1200, 7000, 0.05)))


def harp(rng: Random, note: int) -> Signal:
    """Plucked a little off centre; the upper partials die first."""
    length = 2.6
    angle = 2 * np.pi * hertz(note) * clock(length)
    partials = [
        np.sin(angle * n) * np.sin(n * 1.1) / n**1.5 * strike(length, 0.9 / n**0.8, 0.002)
        for n in range(1, 12)
    ]
    return layered((0, 1, np.sum(partials, axis=0)), (0, 0.05, burst(rng, 500, 2500, 0.008)))


def strings(rng: Random, notes: tuple[int, ...], level: Signal, brightness: float) -> Signal:
    """Four bows to a note, each with its own vibrato, for as long as the envelope `level`."""
    seconds = len(level) / RATE
    cycle = np.linspace(0, 2 * np.pi, 1024, endpoint=False)
    sound = np.zeros_like(level)
    for note in notes:
        pitch = hertz(note)
        harmonics = np.arange(1, int(7000 / pitch))
        wave = (
            np.exp(-harmonics * pitch / brightness) / harmonics @ np.sin(np.outer(harmonics, cycle))
        )
        for _ in range(4):
            vibrato = 0.003 * np.sin(2 * np.pi * rng.uniform(4.5, 6) * clock(seconds))
            drift = rng.normal(0, 0.002) + vibrato + 0.001 * wander(rng, seconds, 12)
            angle = phase(pitch * (1 + drift)) + rng.uniform(0, 2 * np.pi)
            sound += np.interp(angle, cycle, wave, period=2 * np.pi)
    return sound * level


def flute(rng: Random, note: int, seconds: float) -> Signal:
    time = clock(seconds)
    vibrato = 0.005 * np.sin(2 * np.pi * 5 * time) * np.clip(time / 0.7, 0, 1)
    angle = phase(hertz(note) * (1 + vibrato - 0.012 * np.exp(-time / 0.04)))
    tone = np.sin(angle) + 0.22 * np.sin(2 * angle) + 0.1 * np.sin(3 * angle)
    breath = 0.16 * band(noise(rng, seconds), hertz(note), hertz(note) * 4)
    return (tone + breath) * curve(seconds, (0, 0), (0.07 / seconds, 0.8), (0.5, 1), (1, 0))


def choir(rng: Random, notes: tuple[int, ...], level: Signal) -> Signal:
    """Bright strings heard through the resonances of an open "ah"."""
    throats = strings(rng, notes, level, 5000)
    formants = ((200, 500, 0.3), (600, 820, 1), (1000, 1250, 0.9), (2500, 3000, 0.7))
    return np.sum([gain * band(throats, low, high) for low, high, gain in formants], axis=0)


def great_drum(rng: Random, note: int) -> Signal:
    """A wide tuned skin, which starts sharp because the blow stretches it."""
    length = 1.3
    angle = phase(hertz(note) * (1 + 0.3 * np.exp(-clock(length) / 0.025)))
    modes = [
        np.sin(angle * ratio) * strike(length, 0.24 / ratio, 0.001) / ratio**0.7
        for ratio in (1, 1.5, 1.98, 2.44, 2.9, 3.6)
    ]
    return layered((0, 1, np.sum(modes, axis=0)), (0, 0.45, burst(rng, 150, 1500, 0.025)))
