"""Two loops over the same eight bars in D minor, so that one can fade into the other anywhere."""

from art.sounds import instruments as play
from art.sounds.dsp import Random, Signal, curve, strike
from art.sounds.foley import burst, plate
from art.sounds.track import Track, Tune

_BEAT = 60 / 105
_BAR = 4 * _BEAT
# Each bar's bass note, its third in semitones, and the chord held above it.
_BARS = (
    (38, 3, (57, 62, 65)),
    (38, 3, (57, 62, 65)),
    (34, 4, (58, 62, 65)),
    (36, 4, (55, 60, 64)),
    (38, 3, (57, 62, 65)),
    (41, 4, (57, 60, 65)),
    (43, 3, (58, 62, 67)),
    (33, 4, (57, 61, 64)),
)
_TUNE: Tune = (
    ((62, 1.5), (69, 2.5)),
    ((67, 0.5), (65, 0.5), (64, 1), (62, 2)),
    ((65, 1.5), (70, 1.5), (69, 1)),
    ((67, 3), (64, 1)),
    ((62, 1.5), (69, 1.5), (74, 1)),
    ((72, 2), (69, 2)),
    ((70, 1.5), (69, 0.5), (67, 2)),
    ((69, 2), (64, 1), (61, 1)),
)


def _hold_chords(rng: Random, track: Track, level: float, brightness: float) -> None:
    swell = curve(_BAR * 1.25, (0, 0), (0.2, 1), (0.8, 1), (1, 0))
    for bar, (bass, _, chord) in enumerate(_BARS):
        track.add(4 * bar - 0.5, level * 0.7, play.strings(rng, (bass, bass + 12), swell, 450))
        for pan in (-0.8, 0.8):
            track.add(4 * bar - 0.5, level * 0.6, play.strings(rng, chord, swell, brightness), pan)


def calm(rng: Random) -> Signal:
    track = Track(4 * len(_BARS), _BEAT)
    _hold_chords(rng, track, 0.3, 900)
    for bar, (bass, third, _) in enumerate(_BARS):
        for step, interval in enumerate((0, 7, 12, 12 + third, 19, 12 + third, 12, 7)):
            level = (0.3 if step == 0 else 0.19) * rng.uniform(0.85, 1.1)
            beat = 4 * bar + step / 2 + rng.normal(0, 0.01)
            track.add(beat, level, play.harp(rng, bass + 12 + interval), interval / 20 - 0.5)
    for beat, note, seconds in track.timed(_TUNE):
        track.add(beat, 0.15, play.flute(rng, note + 12, seconds + 0.15), 0.2)
    track.add(0, 0.12, play.bell(62, 4), -0.4)
    return track.mastered(rng, wet=0.6, loudness=-22)


def fight(rng: Random) -> Signal:
    track = Track(4 * len(_BARS), _BEAT)
    _hold_chords(rng, track, 0.24, 2000)
    bow = strike(_BEAT * 0.5, 0.075, 0.006)
    for bar, (bass, third, _) in enumerate(_BARS):
        # Sixteenths grouped 3 + 3 + 2, which the drums follow.
        figure = (12, 0, 0, 12, 0, 0, 7, 0, 12, 0, 0, 12 + third, 0, 0, 7, 12)
        for step, interval in enumerate(figure):
            beat, is_accent = 4 * bar + step / 4, step % 8 in (0, 3, 6)
            notes = (bass + 12 + interval, bass + 24 + interval)
            track.add(beat, 0.42 if is_accent else 0.26, play.strings(rng, notes, bow, 2600), -0.35)
            track.add(beat, 0.07 if step % 2 else 0.04, burst(rng, 4500, 9000, 0.018), 0.6)
            if is_accent:
                track.add(beat, 0.3, play.strings(rng, (bass,), bow, 900))
                track.add(beat, 0.5 if step % 8 == 0 else 0.28, play.drum(rng))
            if step in (4, 12):
                track.add(beat, 0.34, play.snare(rng), 0.15)
            if step >= (10 if bar % 4 == 3 else 14):
                track.add(beat, 0.1 + step / 80, play.tom(rng), (step - 13) / 5)
    for beat, note, seconds in track.timed(_TUNE):
        track.add(beat, 0.55, play.horns(rng, (note - 12, note), seconds + 0.2, 1400), 0.25)
    for beat in (0, 16):
        track.add(beat, 0.14, burst(rng, 3000, 10_000, 0.5, 0.004), -0.3)
        track.add(beat, 0.2, plate(rng, 150, 0.6, 50), 0.3)
    return track.mastered(rng, wet=0.32, loudness=-18)
