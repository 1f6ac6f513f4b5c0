"""Where a piece of music is laid out and mixed."""

from collections.abc import Iterator

import numpy as np

from art.sounds.dsp import RATE, Random, Signal, band, noise, normalised, strike

Tune = tuple[tuple[tuple[int, float], ...], ...]
"""Notes and their lengths in beats, bar by bar."""


class Track:
    """A stereo mix in which whatever rings past the end comes back in at the start."""

    def __init__(self, beats: int, beat_seconds: float) -> None:
        self._beat_seconds = beat_seconds
        self._mix = np.zeros((round(beats * beat_seconds * RATE), 2))

    def add(self, beat: float, level: float, sound: Signal, pan: float = 0) -> None:
        at = (round(beat * self._beat_seconds * RATE) + np.arange(len(sound))) % len(self._mix)
        self._mix[at] += np.outer(level * normalised(sound), np.sqrt([1 - pan, 1 + pan]))

    def timed(self, tune: Tune, beat: float = 0) -> Iterator[tuple[float, int, float]]:
        """Each note's beat, pitch and seconds, when the tune starts on `beat`."""
        for bar in tune:
            for note, beats in bar:
                yield beat, note, beats * self._beat_seconds
                beat += beats

    def mastered(self, rng: Random, wet: float, loudness: float) -> Signal:
        """Set in a hall, at a `loudness` in decibels RMS. Convolving by FFT wraps the echo too."""
        length = len(self._mix)
        channels = []
        for dry in self._mix.T:
            hall = band(noise(rng, 3), 180, 3800) * strike(3, 0.45, 0.04)
            response = np.fft.rfft(hall * wet / np.linalg.norm(hall), length) + 1
            channels.append(np.fft.irfft(np.fft.rfft(dry) * response, length))
        mix = np.column_stack(channels)
        mix -= mix.mean(0)
        return 0.8 * np.tanh(mix / mix.std() * 10 ** (loudness / 20) / 0.8)
