"""Trims, levels and encodes a finished sound."""

import io
import struct

import numpy as np
import soundfile
from scipy.signal import resample

from art.sounds.dsp import RATE, Signal, band, normalised

_PEAK = 10 ** (-3 / 20)
_ONSET = 10 ** (-34 / 20)
_SILENCE = 10 ** (-50 / 20)
_LONGEST_WRITE = 4 * RATE
_SEAM_TRIES = 16
_SEAM_RAMP = RATE // 100


def encode(sound: Signal, compression: float = 0.4) -> bytes:
    sound = _trimmed(normalised(band(sound, 32, 16_000))) * _PEAK
    # Vorbis moves peaks by up to a decibel, so measure what a player will decode.
    decoded, _ = soundfile.read(io.BytesIO(_vorbis(sound, compression)))
    return _with_fixed_serial(_vorbis(sound * _PEAK / np.abs(decoded).max(), compression))


def encode_loop(sound: Signal, rate: int = RATE, compression: float = 0.9) -> bytes:
    """Keeps the level and every sample, so that the end still meets the start."""
    # Resampling by FFT treats the sound as a loop.
    sound = sound.copy() if rate == RATE else resample(sound, len(sound) * rate // RATE)
    step = sound[0] - sound[-1]
    ramp = np.linspace(0, 1, _SEAM_RAMP) ** 2
    tries = []
    # Vorbis errs differently at the two ends, which clicks, so bend the tail to make up for it.
    for _ in range(_SEAM_TRIES):
        stream = _vorbis(sound, compression, rate)
        decoded, _ = soundfile.read(io.BytesIO(stream), always_2d=True)
        error = decoded[0] - decoded[-1] - step
        tries.append((np.abs(error).max(), stream))
        sound[-_SEAM_RAMP:] += np.outer(ramp, error / 2)
    return _with_fixed_serial(min(tries)[1])


def _trimmed(sound: Signal) -> Signal:
    fade_in = round(0.001 * RATE)
    sound = np.pad(sound, (fade_in, 0))
    start = max(np.flatnonzero(np.abs(sound) > _ONSET)[0] - fade_in, 0)
    sound = sound[start : np.flatnonzero(np.abs(sound) > _SILENCE)[-1]]
    ends = (0, fade_in, len(sound) * 0.9, len(sound) - 1)
    return sound * np.interp(np.arange(len(sound)), ends, (0, 1, 1, 0))


def _vorbis(sound: Signal, compression: float, rate: int = RATE) -> bytes:
    encoded = io.BytesIO()
    channels = 1 if sound.ndim == 1 else sound.shape[1]
    with soundfile.SoundFile(
        encoded, "w", rate, channels, "VORBIS", format="OGG", compression_level=compression
    ) as stream:
        # The encoder keeps each write on the stack, so a long sound goes in pieces.
        for start in range(0, len(sound), _LONGEST_WRITE):
            stream.write(sound[start : start + _LONGEST_WRITE])
    return encoded.getvalue()


def _with_fixed_serial(stream: bytes) -> bytes:
    """The encoder numbers each stream at random, which would change the file on every build."""
    pages = bytearray(stream)
    start = 0
    while start < len(pages):
        body = start + 27 + pages[start + 26]
        end = body + sum(pages[start + 27 : body])
        struct.pack_into("<I", pages, start + 14, 1)
        struct.pack_into("<I", pages, start + 22, 0)
        struct.pack_into("<I", pages, start + 22, _checksum(pages[start:end]))
        start = end
    return bytes(pages)


def _checksum(page: bytearray) -> int:
    """Ogg's CRC-32, which unlike zlib's is not bit-reversed."""
    remainder = 0
    for byte in page:
        remainder ^= byte << 24
        for _ in range(8):
            remainder = remainder << 1 ^ (0x104C11DB7 if remainder >> 31 else 0)
    return remainder
