"""Signals, envelopes and filters. Times are in seconds and frequencies in hertz."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import signal as filters

Signal = NDArray[np.floating[Any]]
Random = np.random.Generator
RATE = 44_100


def clock(seconds: float) -> Signal:
    return np.arange(round(seconds * RATE)) / RATE


def noise(rng: Random, seconds: float) -> Signal:
    return rng.normal(size=len(clock(seconds)))


def wander(rng: Random, seconds: float, rate: float) -> Signal:
    """A random line of about unit size that turns `rate` times a second."""
    knots = rng.normal(size=int(seconds * rate) + 2)
    return np.interp(clock(seconds) * rate, np.arange(len(knots)), knots)


def curve(seconds: float, *points: tuple[float, float]) -> Signal:
    """Straight lines through (share of the length, value) points."""
    shares, values = zip(*points, strict=True)
    return np.interp(clock(seconds) / seconds, shares, values)


def strike(seconds: float, decay: float, attack: float = 0.0006) -> Signal:
    """A fast rise and an exponential fall that reaches zero at the end."""
    time = clock(seconds)
    ending = curve(seconds, (0.75, 1), (1, 0))
    return (1 - np.exp(-time / attack)) * np.exp(-time / decay) * ending


def phase(pitch: Signal) -> Signal:
    return 2 * np.pi * np.cumsum(pitch) / RATE


def band(sound: Signal, low: float, high: float) -> Signal:
    return filters.sosfilt(filters.butter(2, (low, high), "bandpass", fs=RATE, output="sos"), sound)


def swept_band(sound: Signal, centre: Signal, sharpness: float) -> Signal:
    """A resonant band-pass whose centre moves: a trapezoidal state-variable filter."""
    output = np.empty_like(sound)
    first = second = 0.0
    gains = np.tan(np.pi * centre / RATE).tolist()
    for i, (sample, gain) in enumerate(zip(sound.tolist(), gains, strict=True)):
        passed = (first + gain * (sample - second)) / (1 + gain * (gain + 1 / sharpness))
        first, second = 2 * passed - first, second + 2 * gain * passed
        output[i] = passed
    return output / sharpness


def normalised(sound: Signal) -> Signal:
    return sound / np.abs(sound).max()


def saturated(sound: Signal, drive: float) -> Signal:
    """Rounds off peaks, which adds weight and lets bass carry on small speakers."""
    return np.tanh(normalised(sound) * drive)


def layered(*layers: tuple[float, float, Signal]) -> Signal:
    """Mixes (start, peak level, sound) layers."""
    starts = [round(start * RATE) for start, _, _ in layers]
    mixed = np.zeros(max(at + len(layer[2]) for at, layer in zip(starts, layers, strict=True)))
    for at, (_, level, sound) in zip(starts, layers, strict=True):
        mixed[at : at + len(sound)] += level * normalised(sound)
    return mixed


def echoed(sound: Signal, delay: float, feedback: float) -> Signal:
    """A comb of quick echoes: the hollow ring of a helmet or a rib cage."""
    poles = np.zeros(round(delay * RATE) + 1)
    poles[0], poles[-1] = 1, -feedback
    return filters.lfilter([1], poles, np.pad(sound, (0, len(poles) * 10)))


def reverberated(rng: Random, sound: Signal, wet: float, decay: float = 0.11) -> Signal:
    """Adds the courtyard: a diffuse tail whose highs die first, and slaps off the walls."""
    length = decay * 7
    tail = band(noise(rng, length), 160, 1800) * strike(length, decay, 0.02)
    tail += 0.5 * band(noise(rng, length), 1800, 7000) * strike(length, decay * 0.55, 0.02)
    tail /= np.linalg.norm(tail)
    for delay, level in ((0.047, 0.05), (0.079, 0.04)):
        tail[round(delay * RATE) :][:9] += level * np.hanning(9)
    response = np.pad(tail * wet, (round(0.012 * RATE), 0))
    response[0] = 1
    return filters.fftconvolve(sound, response)
