"""Menus, prompts and rewards. Whatever has a pitch is in D, like the music."""

from art.sounds import instruments as play
from art.sounds.dsp import Random, Signal, band, curve, layered, reverberated, saturated, strike
from art.sounds.foley import blade, burst, plate, thump, timber, whoosh
from art.sounds.sorcery import chimes, drone, glass, glide, tinkle


def _pluck(rng: Random, note: int, decay: float) -> Signal:
    """A harp string, damped by the hand."""
    damping = strike(decay * 5, decay)
    return play.harp(rng, note)[: len(damping)] * damping


def menu_move(rng: Random) -> Signal:
    dry = layered((0, 1, timber(rng, 880, 0.012)), (0, 0.45, glass(play.hertz(93), 0.02)))
    return reverberated(rng, dry, 0.08, 0.03)


def menu_accept(rng: Random) -> Signal:
    """The rising fifth that opens the title's tune, with a touch of steel."""
    dry = layered(
        (0, 0.35, thump(rng, 147, 0.02)),
        (0, 0.8, _pluck(rng, 74, 0.09)),
        (0.06, 1, _pluck(rng, 81, 0.16)),
        (0.06, 0.2, blade(rng, 880, 0.08)),
    )
    return reverberated(rng, dry, 0.18, 0.07)


def menu_back(rng: Random) -> Signal:
    dry = layered(
        (0, 0.3, timber(rng, 440, 0.012)),
        (0, 1, _pluck(rng, 69, 0.06)),
        (0.06, 0.9, _pluck(rng, 62, 0.1)),
    )
    return reverberated(rng, dry, 0.14, 0.05)


def menu_refuse(rng: Random) -> Signal:
    """A locked door tried twice."""
    knock = layered(
        (0, 1, plate(rng, 190, 0.025)),
        (0, 0.7, _pluck(rng, 50, 0.04)),
        (0, 0.7, _pluck(rng, 51, 0.04)),
    )
    return band(saturated(layered((0, 1, knock), (0.1, 0.8, knock)), 1.8), 90, 1600)


def menu_grade(rng: Random) -> Signal:
    """A seal stamped down. It has no third, so it suits a poor grade as well as a fine one."""
    dry = layered(
        (0, 0.6, burst(rng, 900, 8000, 0.008)),
        (0, 0.9, play.great_drum(rng, 38)),
        (0, 0.5, plate(rng, 290, 0.07)),
        (0.01, 0.7, play.horns(rng, (50, 57, 62, 69), 0.7, 1500)),
        (0.02, 0.35, chimes((86, 93), 0.05, 0.2)),
    )
    return reverberated(rng, saturated(dry, 1.4), 0.3, 0.13)


def prompt(rng: Random) -> Signal:
    dry = layered(
        (0, 0.2, whoosh(rng, 0.2, 0.05, 2600, 2)), (0.02, 1, chimes((81, 88), 0.09, 0.11))
    )
    return reverberated(rng, dry, 0.25, 0.07)


def style_up(rng: Random) -> Signal:
    dry = layered(
        (0, 0.6, whoosh(rng, 0.25, 0.11, 4200, 4)),
        (0.02, 1, chimes((81, 86, 93), 0.045, 0.09)),
        (0.11, 0.45, blade(rng, 1175, 0.1)),
    )
    return reverberated(rng, saturated(dry, 1.4), 0.2, 0.07)


def checkpoint(rng: Random) -> Signal:
    """A flame catches, and a warm chord opens over it."""
    glow = curve(1.5, (0, 0), (0.2, 1), (0.45, 0.6), (1, 0)) ** 1.5
    dry = layered(
        (0, 0.5, whoosh(rng, 0.5, 0.1, 520, 1.2)),
        (0.05, 0.6, play.choir(rng, (62, 69, 74, 78), glow)),
        *(
            (0.05 + 0.08 * n, 0.6, _pluck(rng, note, 0.3))
            for n, note in enumerate((62, 69, 74, 78))
        ),
        (0.37, 0.4, glass(play.hertz(86), 0.22)),
    )
    return reverberated(rng, dry, 0.35)


def unlock(rng: Random) -> Signal:
    """A catch springs, and the horns call the title's first two notes."""
    dry = layered(
        (0, 0.6, plate(rng, 900, 0.02)),
        (0, 0.4, thump(rng, 110, 0.03)),
        (0.08, 0.6, play.horns(rng, (50, 62), 0.24, 1300)),
        (0.28, 0.9, play.horns(rng, (50, 57, 66, 69), 1.05, 1600)),
        (0.28, 0.5, chimes((81, 86, 90, 93, 98), 0.06, 0.16)),
    )
    return reverberated(rng, dry, 0.35, 0.12)


def pickup_health(rng: Random) -> Signal:
    """Low and round, like a draught swallowed."""
    gulp = drone(rng, glide(0.14, 190, 440), (1, 2)) * strike(0.14, 0.05, 0.008)
    dry = layered(
        (0, 0.7, gulp),
        *((0.05 + 0.055 * n, 0.8, _pluck(rng, note, 0.14)) for n, note in enumerate((66, 69, 74))),
    )
    return reverberated(rng, dry, 0.22, 0.07)


def drink(rng: Random) -> Signal:
    """A cork is drawn, and three gulps follow, each higher as the flask empties."""
    cork = drone(rng, glide(0.07, 820, 480), (1, 2.7)) * strike(0.07, 0.016)

    def gulp(pitch: float) -> Signal:
        return drone(rng, glide(0.13, pitch, pitch * 2.2), (1, 2)) * strike(0.13, 0.045, 0.012)

    dry = layered(
        (0, 0.8, cork),
        (0, 0.3, burst(rng, 1200, 5000, 0.008)),
        (0.02, 0.15, glass(play.hertz(90), 0.06)),
        *((0.3 + 0.17 * n, 1 - 0.1 * n, gulp(pitch)) for n, pitch in enumerate((150, 172, 200))),
    )
    return reverberated(rng, dry, 0.12, 0.05)


def pickup_mana(rng: Random) -> Signal:
    """High and glassy."""
    shimmer = drone(rng, glide(0.4, 587, 1175, 4), (1, 1.5)) * strike(0.4, 0.1, 0.02)
    dry = layered(
        (0, 0.5, shimmer),
        (0.02, 1, chimes((86, 88, 93), 0.05, 0.1)),
        (0.08, 0.2, tinkle(rng, 0.35, 8)),
    )
    return reverberated(rng, dry, 0.25, 0.07)


def wave(rng: Random) -> Signal:
    """Two drums, and a war horn that leans on the semitone above."""
    dry = layered(
        (0, 0.6, play.great_drum(rng, 38)),
        (0.18, 0.8, play.great_drum(rng, 38)),
        (0.18, 0.8, play.horns(rng, (39, 51, 58), 0.42, 1300)),
        (0.5, 1, play.horns(rng, (38, 50, 57), 1.0, 1500)),
    )
    return reverberated(rng, saturated(dry, 1.3), 0.4, 0.14)


def alerted(rng: Random) -> Signal:
    """A stab of brass that rises a semitone, out of the key."""
    dry = layered(
        (0, 0.6, play.tom(rng)),
        (0, 0.7, play.horns(rng, (62, 69), 0.1, 1800)),
        (0.09, 1, play.horns(rng, (63, 69, 75), 0.3, 2400)),
    )
    return reverberated(rng, dry, 0.2, 0.09)
