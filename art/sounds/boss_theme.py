"""The colossus's music: seven quick beats to the bar, so that it limps as he does.

Three strains of eight bars: a riff under tolling bells, the title's tune soured by an E flat, and a
choir that climbs while the bells ring changes.
"""

from art.sounds import instruments as play
from art.sounds.dsp import Random, Signal, curve, strike
from art.sounds.foley import burst, plate
from art.sounds.track import Track, Tune

_BEAT = 0.2
_METRE = 7
_STRAIN = 8 * _METRE
_ACCENTS = (0, 2, 4)
# Each bar's bass note and its third in semitones.
_BARS = (
    *((38, 3), (38, 3), (38, 3), (39, 4), (38, 3), (38, 3), (36, 3), (39, 4)),
    *((38, 3), (39, 4), (38, 3), (36, 3), (34, 4), (36, 3), (39, 4), (33, 4)),
    *((43, 3), (43, 3), (39, 4), (39, 4), (41, 3), (41, 3), (33, 4), (33, 4)),
)
_PEAL: Tune = (
    ((74, 4), (69, 3)),
    ((74, 2), (75, 2), (74, 3)),
    ((69, 7),),
    ((70, 4), (67, 3)),
    ((74, 4), (69, 3)),
    ((74, 2), (77, 2), (74, 3)),
    ((72, 4), (67, 3)),
    ((70, 2), (67, 2), (63, 3)),
)
_TUNE: Tune = (
    ((62, 2), (69, 5)),
    ((70, 3), (69, 1), (67, 3)),
    ((69, 4), (65, 2), (62, 1)),
    ((63, 7),),
    ((62, 2), (70, 5)),
    ((72, 3), (70, 1), (67, 3)),
    ((75, 4), (74, 2), (70, 1)),
    ((73, 4), (69, 3)),
)
_CLIMB: Tune = (
    ((67, 7),),
    ((70, 4), (69, 3)),
    ((70, 7),),
    ((75, 4), (74, 3)),
    ((72, 7),),
    ((77, 4), (75, 3)),
    ((76, 7),),
    ((73, 4), (69, 3)),
)
# The order in which four bells ring. Neighbours swap from bar to bar.
_CHANGES = ((3, 2, 1, 0), (2, 3, 0, 1), (2, 0, 3, 1), (0, 2, 1, 3))


def _drive(rng: Random, track: Track) -> None:
    bow = strike(_BEAT * 1.4, 0.1, 0.005)
    for bar, (bass, third) in enumerate(_BARS):
        turn = 1 if bass == 38 else third
        riff = (0, 0, 12, 0, 7, turn, 0) if bar % 2 == 0 else (0, 0, 12, 0, 12 + turn, 12, 7)
        for step, interval in enumerate(riff):
            beat, is_accent = _METRE * bar + step, step in _ACCENTS
            notes = (bass + interval, bass + 12 + interval)
            track.add(beat, 0.46 if is_accent else 0.32, play.strings(rng, notes, bow, 2400), -0.3)
            track.add(beat, 0.07 if is_accent else 0.04, burst(rng, 4000, 9000, 0.02), 0.6)
            if is_accent:
                track.add(beat, 0.62 if step == 0 else 0.4, play.great_drum(rng, bass))
                track.add(beat, 0.36 if step == 0 else 0.24, play.drum(rng))
            elif step > 4 or bar >= 8:
                track.add(beat, 0.24, play.tom(rng), 0.5 if step % 2 else -0.5)
            if step == 4 and bar >= 4:
                track.add(beat, 0.28, play.snare(rng), 0.1)
                track.add(beat, 0.16, plate(rng, 620, 0.09), 0.4)
            if bar % 8 == 7 or (bar % 4 == 3 and step > 3):
                track.add(beat + 0.5, 0.16 + step / 40, play.tom(rng), (step - 3) / 5)


def _ring(rng: Random, track: Track) -> None:
    for bar in range(0, len(_BARS), 2):
        bass, third = _BARS[bar]
        # A bell sounds a minor third, which would fight a major chord.
        if third == 3:
            track.add(_METRE * bar, 0.36, play.bell(bass + 12, 3.5), 0.15)
    for beat, note, _ in track.timed(_PEAL):
        track.add(beat, 0.42, play.bell(note, 2), 0.35)
    for bar, (bass, third) in enumerate(_BARS[16:]):
        bells = (36, 36 + third, 43, 48)
        for step, which in zip((0, 2, 4, 6), _CHANGES[bar % 4], strict=True):
            beat = 2 * _STRAIN + _METRE * bar + step
            track.add(beat, 0.22, play.bell(bass + bells[which], 1.1), which / 2.5 - 0.6)
    for strain in range(3):
        track.add(strain * _STRAIN, 0.13, burst(rng, 3000, 10_000, 0.5, 0.004), -0.3)
        track.add(strain * _STRAIN, 0.22, plate(rng, 110, 0.6, 50), 0.3)


def _sing(rng: Random, track: Track) -> None:
    swell = curve(_METRE * _BEAT * 1.2, (0, 0), (0.15, 1), (0.83, 1), (1, 0))
    for bar, (bass, third) in enumerate(_BARS):
        start = _METRE * bar
        if bar >= 8:
            chord = (bass + 19, bass + 24, bass + 24 + third)
            for pan in (-0.8, 0.8):
                track.add(
                    start - 0.5, 0.13 if bar < 16 else 0.2, play.choir(rng, chord, swell), pan
                )
        if 4 <= bar < 8 or bar >= 16:
            for step, seconds in ((0, 0.6), (4, 0.5)):
                track.add(
                    start + step, 0.36, play.horns(rng, (bass + 12, bass + 19), seconds, 1200)
                )
    for beat, note, seconds in track.timed(_TUNE, _STRAIN):
        track.add(beat, 0.62, play.horns(rng, (note - 12, note), seconds + 0.2, 1600), 0.2)
    for beat, note, seconds in track.timed(_CLIMB, 2 * _STRAIN):
        breath = curve(seconds + 0.15, (0, 0), (0.1, 0.9), (0.8, 1), (1, 0))
        track.add(beat, 0.4, play.choir(rng, (note - 12, note), breath), 0.15)
        track.add(beat, 0.32, play.strings(rng, (note, note + 12), breath, 2800), -0.25)


def boss(rng: Random) -> Signal:
    track = Track(_METRE * len(_BARS), _BEAT)
    _drive(rng, track)
    _ring(rng, track)
    _sing(rng, track)
    return track.mastered(rng, wet=0.36, loudness=-17.5)
