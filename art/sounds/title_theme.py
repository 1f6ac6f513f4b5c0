"""The title's slow waltz in D minor: a lone horn asks, and the whole band answers."""

from art.sounds import instruments as play
from art.sounds.dsp import Random, Signal, curve
from art.sounds.foley import burst
from art.sounds.track import Track, Tune

_BEAT = 60 / 72
_BAR = 3 * _BEAT
# Each bar's bass note, the chord held above it, and how loudly they are played.
_BARS = (
    (38, (53, 57, 62), 0.55),
    (38, (55, 59, 62), 0.55),
    (38, (53, 57, 62), 0.55),
    (33, (52, 57, 60), 0.5),
    (34, (53, 58, 62), 0.6),
    (41, (53, 57, 60), 0.65),
    (43, (55, 58, 62), 0.7),
    (45, (52, 57, 61), 0.8),
    (34, (58, 62, 65), 0.95),
    (36, (55, 60, 64), 1.0),
    (41, (57, 60, 65), 1.1),
    (45, (57, 60, 64), 1.0),
    (43, (55, 58, 62), 0.9),
    (45, (53, 57, 62), 0.8),
    (33, (52, 55, 61), 0.7),
    (38, (50, 57, 62), 0.55),
)
# Every phrase opens with a leap, each aimed higher, and steps down from it.
_QUESTION: Tune = (
    ((62, 1), (69, 2)),
    ((71, 1.5), (69, 0.5), (67, 1)),
    ((69, 2), (65, 0.5), (62, 0.5)),
    ((64, 3),),
    ((62, 1), (70, 2)),
    ((72, 1.5), (70, 0.5), (69, 1)),
    ((67, 1.5), (69, 0.5), (70, 1)),
    ((69, 3),),
)
_ANSWER: Tune = (
    ((65, 1), (74, 2)),
    ((76, 1.5), (74, 0.5), (72, 1)),
    ((77, 2), (76, 0.5), (74, 0.5)),
    ((72, 2), (69, 1)),
    ((70, 1), (74, 2)),
    ((69, 1.5), (67, 0.5), (65, 1)),
    ((64, 1.5), (65, 0.5), (64, 1)),
    ((62, 3),),
)
_UNDER_ANSWER: Tune = (
    ((62, 2), (58, 1)),
    ((55, 2), (60, 1)),
    ((57, 2), (60, 1)),
    ((64, 2), (60, 1)),
    ((62, 2), (58, 1)),
    ((53, 2), (57, 1)),
    ((55, 2), (49, 1)),
    ((50, 3),),
)
# The flute fills the horn's two long notes, starting on these beats.
_ECHOES: dict[int, Tune] = {
    10: (((76, 0.5), (81, 1.5)),),
    22: (((73, 0.5), (76, 0.5), (81, 1)),),
}


def _accompany(rng: Random, track: Track) -> None:
    swell = curve(_BAR * 1.25, (0, 0), (0.2, 1), (0.8, 1), (1, 0))
    for bar, (bass, chord, force) in enumerate(_BARS):
        start = 3 * bar
        track.add(start - 0.35, 0.2 * force, play.strings(rng, (bass, bass + 12), swell, 420))
        for pan in (-0.8, 0.8):
            track.add(start - 0.35, 0.13 * force, play.strings(rng, chord, swell, 800), pan)
        if 8 <= bar < 15:
            above = tuple(note + 12 for note in chord)
            track.add(start - 0.35, 0.15 * force, play.choir(rng, above, swell), 0.1)
        low, middle, high = chord
        for step, note in enumerate((bass + 12, middle, high, low + 12, middle + 12, high)):
            level = (0.26 if step == 0 else 0.16) * force**0.5 * rng.uniform(0.85, 1.1)
            beat = start + step / 2 + abs(rng.normal(0, 0.008))
            track.add(beat, level, play.harp(rng, note), step / 8 - 0.6)


def _sing(rng: Random, track: Track) -> None:
    for beat, note, seconds in track.timed(_QUESTION):
        track.add(beat, 0.3, play.horns(rng, (note,), seconds + 0.4, 650), 0.2)
    for start, echo in _ECHOES.items():
        for beat, note, seconds in track.timed(echo, start):
            track.add(beat, 0.09, play.flute(rng, note, seconds + 0.15), -0.4)
    for beat, note, seconds in track.timed(_ANSWER, 24):
        length = seconds + 0.25
        bow = curve(length, (0, 0), (0.1 / length, 0.85), (0.5, 1), (1 - 0.3 / length, 0.8), (1, 0))
        force = _BARS[int(beat // 3)][2]
        track.add(beat - 0.04, 0.46 * force, play.strings(rng, (note, note + 12), bow, 2400), -0.2)
        track.add(beat, 0.09 * force, play.flute(rng, note + 12, length), 0.2)
    for beat, note, seconds in track.timed(_UNDER_ANSWER, 24):
        track.add(beat, 0.2, play.horns(rng, (note,), seconds + 0.4, 600), 0.4)


def title(rng: Random) -> Signal:
    track = Track(3 * len(_BARS), _BEAT)
    _accompany(rng, track)
    _sing(rng, track)
    for beat, note in ((0, 62), (12, 62), (36, 67), (45, 62)):
        track.add(beat, 0.12, play.bell(note, 4), -0.4)
    # A roll and a cymbal lift the band into the answer.
    for stroke in range(12):
        track.add(22 + stroke / 6, 0.03 + 0.011 * stroke, play.great_drum(rng, 45))
    track.add(24, 0.05, burst(rng, 3000, 9000, 0.6, 0.03), 0.3)
    for beat, note in ((24, 34), (30, 41), (36, 43), (45, 38)):
        track.add(beat, 0.3, play.great_drum(rng, note))
    return track.mastered(rng, wet=0.65, loudness=-20)
