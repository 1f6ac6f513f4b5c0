"""The attacks of the colossus. Their wind-ups are tall, wide, one-legged and crouched."""

from ...characters.motion.clip import Clip
from ..motion import Step, keyed, loop, plus, wave
from ..posing import Pose, pose
from .skeleton import LEFT, PLANTED, READY, RIG, RIGHT, STANDING, body, fist, hammer

_OVERHEAD = hammer((-1.5, 5.9, -0.5), 8, 138) | fist(2.1, 3.5, 1.9)
# The bell's mouth flat on the ground, 4.3 m ahead.
_STRUCK = hammer((-0.5, 1.2, 2.15), 12, -4) | fist(2.5, 2.2, -0.7)

_CASTING = (
    body((0, -0.22, -0.15), -22, -9, 7, -4)
    | hammer((-2.45, 1.95, -0.5), -48, -14)
    | fist(2.5, 5.2, 1.8, -20)
    | pose(jaw=(0, 12, 0), tremor=1.5)
    | PLANTED
)


def _slam() -> Clip:
    return keyed(
        RIG,
        "slam",
        {
            1: READY,
            8: body((-0.1, -0.36, -0.1), -18, 17, 5) | hammer((-2.3, 2.0, 0.5), -28, 2),
            17: body((-0.15, -0.2, -0.2), -26, 0, -6) | hammer((-2.5, 4.1, 1.0), -18, 70),
            26: body((-0.1, -0.14, -0.3), -30, -14, -12) | _OVERHEAD | pose(jaw=(0, 4, 0)),
            33: body((-0.1, -0.14, -0.3), -33, -19, -13) | hammer((-1.4, 5.9, -0.9), 8, 156),
            36: body((0, -0.22, -0.15), -12, -2, -9)
            | hammer((-1.3, 6.0, 0.9), 8, 122)
            | fist(2.3, 3.3, 1.5),
            38: body((0, -0.42, -0.1), 8, 20, 0) | hammer((-0.9, 4.1, 2.9), 10, 62),
            40: body((0, -0.64, -0.2), 20, 38, 9) | _STRUCK | pose(jaw=(0, 22, 0), tremor=0),
            42: body((0, -0.76, -0.2), 22, 43, 11, 8) | _STRUCK | pose(tremor=4),
            50: body((0, -0.66, -0.22), 21, 39, 10) | pose(tremor=0),
            60: body((0, -0.62, -0.28), 18, 36, 8)
            | _STRUCK
            | fist(2.3, 1.6, 0)
            | pose(jaw=(0, 4, 0)),
            70: body((-0.05, -0.36, -0.25), 0, 14, -3) | hammer((-1.5, 2.1, 1.2), -6, -8),
            84: READY,
        },
        [Step("foot_l", 24, 39, LEFT, 0.55)],
    )


def _sweep() -> Clip:
    """The bell skims the floor from right to left, low enough to be jumped."""
    return keyed(
        RIG,
        "sweep",
        {
            1: READY,
            10: body((-0.2, -0.42, -0.1), -36, 18, 4) | hammer((-2.6, 1.9, -0.6), -84, -6, 40),
            20: body((-0.35, -0.66, -0.15), -66, 26, 10)
            | hammer((-2.6, 1.7, -1.3), -104, -2, 90)
            | fist(0.5, 2.6, 2.5),
            28: body((-0.38, -0.72, -0.15), -74, 28, 12) | hammer((-2.4, 1.7, -1.6), -122, 0, 90),
            31: body((-0.3, -0.8, -0.15), -48, 34, 16) | hammer((-2.6, 1.2, -0.5), -102, -5, 90),
            33: body((-0.2, -0.85, -0.2), -22, 38, 18)
            | hammer((-2.4, 1.0, 1.0), -68, -4, 90)
            | fist(1.9, 2.7, 1.5),
            35: body((0, -0.88, -0.05), 8, 41, 18) | hammer((-1.1, 1.0, 2.15), -22, -3, 90),
            37: body((0.15, -0.88, -0.05), 36, 41, 16) | hammer((0.45, 1.06, 2.45), 22, -3, 90),
            39: body((0.25, -0.82, -0.2), 56, 38, 12)
            | hammer((1.6, 1.15, 2.15), 60, -4, 90)
            | fist(1.4, 2.7, -2.0),
            43: body((0.32, -0.7, -0.15), 70, 32, 6) | hammer((2.2, 1.55, 1.65), 92, -6, 80),
            54: body((0.28, -0.62, -0.15), 62, 29, 5)
            | hammer((1.75, 1.6, 1.9), 80, -5, 60)
            | fist(1.3, 1.9, -1.6),
            66: body((0.1, -0.36, -0.1), 24, 17) | hammer((-0.6, 2.0, 1.9), 24, -7, 15),
            80: READY,
        },
    )


def _stomp() -> Clip:
    raised, down = (
        RIGHT.moved(0.25, 1.55, 1.5, yaw=-12, pitch=-16),
        RIGHT.moved(0.85, 0, 1.6, yaw=-4),
    )
    wings = hammer((-3.0, 3.2, 0), -62, 22) | fist(3.3, 3.0, 0.3)
    return keyed(
        RIG,
        "stomp",
        {
            1: READY,
            7: body((0.35, -0.34, 0.1), -6, 15, -3) | PLANTED,
            17: body((0.6, -0.14, 0.1), 8, -8, -12, 14)
            | wings
            | pose(foot_r=raised.moved(y=-0.25)),
            24: body((0.62, -0.1, 0.1), 12, -14, -14, 18)
            | plus(wings, hand_r=(0.1, 0.4), hand_l=(0, 0.3))
            | pose(foot_r=raised),
            26: pose(foot_r=down.moved(y=0.9, pitch=-10), jaw=(0, 0, 0)),
            28: body((0.15, -0.55, 0.45), 14, 18, 4, 10) | pose(foot_r=down, tremor=0),
            31: body((0.1, -0.7, 0.5), 14, 27, 6, 12)
            | hammer((-2.5, 1.7, 0.9), -46, -8)
            | fist(2.5, 1.5, 0.4)
            | pose(jaw=(0, 18, 0), tremor=3),
            42: body((0.2, -0.5, 0.4), 10, 20, 2) | pose(tremor=0),
            50: body((0.4, -0.26, 0.15), 0, 11, -5),
            62: STANDING,
        },
        [Step("foot_r", 43, 57, RIGHT, 0.35)],
    )


def _leap() -> Clip:
    far = 6
    left, right = LEFT.moved(ahead=far), RIGHT.moved(ahead=far)
    return keyed(
        RIG,
        "leap",
        {
            1: READY,
            14: body((0, -0.85, -0.35), -14, 38)
            | hammer((-2.3, 1.7, -0.6), -50, 8)
            | fist(1.7, 1.25, 1.9),
            24: body((0, -1.0, -0.4), -18, 44)
            | hammer((-2.4, 2.0, -0.8), -54, 30)
            | fist(1.7, 1.15, 1.9)
            | pose(travel=0, tremor=2),
            28: body((0, -0.25, 0), -20, 16, -5) | PLANTED | pose(travel=0.5, tremor=0),
            33: body((0, 1.5, 0), -26, -6, -10)
            | plus(_OVERHEAD, hand_r=(0, 1.6), hand_l=(0, 1.6))
            | pose(foot_l=LEFT.moved(0, 2.1, 0, pitch=20, ahead=2),
                   foot_r=RIGHT.moved(0, 1.8, -0.5, pitch=45, ahead=2), travel=2),
            40: body((0, 2.1, 0), -30, -16, -12)
            | hammer((-1.4, 8.1, -0.6), 8, 154)
            | fist(2.3, 5.6, 1.6)
            | pose(foot_l=LEFT.moved(0, 2.9, 0.2, ahead=4.1),
                   foot_r=RIGHT.moved(0, 2.6, 0, pitch=30, ahead=4.1), travel=4.1),
            44: body((0, 1.1, 0), -8, 4, -6) | hammer((-1.15, 7.0, 0.9), 8, 112),
            46: body((0, 0.25, -0.1), 8, 22, 0) | hammer((-0.9, 4.7, 2.9), 10, 58),
            48: body((0, -0.66, -0.2), 20, 38, 9)
            | _STRUCK
            | pose(foot_l=left, foot_r=right, travel=far, jaw=(0, 24, 0), tremor=0),
            51: body((0, -1.0, -0.2), 22, 47, 11, 10) | _STRUCK | pose(tremor=5),
            62: body((0, -0.8, -0.22), 21, 42, 10) | pose(tremor=0),
            74: body((0, -0.66, -0.28), 18, 37, 8) | _STRUCK | fist(2.3, 1.6, 0),
            84: body((-0.05, -0.36, -0.25), 0, 14, -3) | hammer((-1.5, 2.1, 1.2), -6, -8),
            98: STANDING,
        },
    )  # fmt: skip


def _roar() -> Clip:
    flung = hammer((-3.5, 4.3, -0.3), -72, 52) | fist(3.6, 4.4, 0, -20) | pose(jaw=(0, 34, 0))
    return keyed(
        RIG,
        "roar",
        {
            1: READY,
            14: body((0, -0.6, -0.2), 0, 36, 0, 34)
            | hammer((-1.7, 1.7, 1.3), -14, -8)
            | fist(1.0, 2.0, 1.9)
            | pose(jaw=(0, 0, 0), tremor=1),
            19: body((0, -0.4, -0.1), 0, 14, 0, 10) | hammer((-2.8, 2.7, 1.0), -44, 14),
            25: body((0, -0.2, 0.1), 0, -20, 0, -34) | flung | pose(tremor=4),
            40: body((0, -0.24, 0.1), 7, -23, 3, -36)
            | plus(flung, hand_l=(0, 0.2), hand_r=(0, 0.2)),
            54: body((0, -0.4, 0), -6, 8, -2, -14)
            | hammer((-3.2, 2.8, -0.4), -66, 20)
            | fist(3.3, 2.7, -0.3)
            | pose(jaw=(0, 30, 0), tremor=3),
            74: READY,
        },
    )


def _cast() -> list[Clip]:
    """It holds its fist aloft for as long as is wanted, and hurls what it gathered."""

    def straining(phase: float) -> Pose:
        pulse = wave(phase) - 1
        return plus(_CASTING, chest=(0, pulse, 0), hand_l=(0, -0.05 * pulse, 0.05 * pulse))

    thrown = body((0, -0.52, 0.15), -36, 24, -4) | fist(0.45, 2.7, 3.5)
    return [
        loop(RIG, "cast", 30, straining),
        keyed(
            RIG,
            "cast_release",
            {
                1: _CASTING,
                7: body((0, -0.2, -0.3), 10, -16, 9) | fist(3.3, 5.4, 0.1, -30),
                10: body((0, -0.34, -0.05), -16, 6, 3) | fist(1.7, 4.6, 2.5),
                12: thrown | pose(jaw=(0, 26, 0), tremor=3),
                15: body((0, -0.6, 0.2), -40, 29, -5) | fist(0.3, 2.2, 3.4),
                24: body((0, -0.52, 0.15), -34, 25, -4) | fist(0.5, 2.1, 3.1) | pose(tremor=0),
                42: READY,
            },
        ),
    ]


def clips() -> list[Clip]:
    return [_slam(), _sweep(), _stomp(), _leap(), _roar(), *_cast()]
